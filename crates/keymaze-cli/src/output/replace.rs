//! Putting bytes in a file, so that a failure, an interruption or a power cut leaves either the old ones or the new.

use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::signals::{Held, Reason};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Clone, Copy)]
pub struct Mode {
    /// Without it, a file that has appeared in the meantime is an error.
    pub may_replace: bool,
    pub is_script: bool,
}

/// A file that is ready to be written, and that has not been touched yet.
pub(super) struct Staged<'a> {
    path: PathBuf,
    bytes: &'a [u8],
    mode: Mode,
    /// The new file, beside the old. Without one, the old file is overwritten where it lies.
    temporary: Option<TempPath>,
}

/// Writes the file that `path` leads to. A pipe, a device or an open stream such as `/dev/stdout` is written through.
pub fn replace(path: &Path, bytes: &[u8], mode: Mode) -> io::Result<()> {
    if is_stream(path) {
        return write_through(path, bytes);
    }
    let _held = Held::new(Reason::TemporaryFile);
    Staged::new(path, bytes, mode)?.commit()
}

impl<'a> Staged<'a> {
    /// Does all that is likely to fail. The caller holds back the signals, so that no temporary file is left behind.
    pub fn new(path: &Path, bytes: &'a [u8], mode: Mode) -> io::Result<Staged<'a>> {
        let path = target_of(path).unwrap_or_else(|| path.into());
        if is_read_only(&path) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        let old = path.metadata().ok();
        let temporary = match write_beside(&path, bytes, old.as_ref(), mode) {
            // The file may be writable where its folder is not.
            Err(error) if old.is_some() && mode.may_replace && forbids_renaming(&error) => None,
            other => Some(other?),
        };
        Ok(Staged { path, bytes, mode, temporary })
    }

    pub fn commit(self) -> io::Result<()> {
        match self.temporary.map(|temporary| match self.mode.may_replace {
            true => temporary.persist(&self.path),
            false => temporary.persist_noclobber(&self.path),
        }) {
            Some(Ok(())) => Ok(()),
            Some(Err(failed)) if !(self.mode.may_replace && forbids_renaming(&failed.error)) => {
                Err(failed.error)
            }
            // It has no temporary file, or is mounted by itself as in a container.
            _ => overwrite(&self.path, self.bytes),
        }
    }
}

/// Writes over a file where it lies. The room for a longer one is taken first, so a full disk leaves the old bytes.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = OpenOptions::new().write(true).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    let (over_the_old, past_the_old) = bytes.split_at(old_length.min(bytes.len() as u64) as usize);
    if let Err(error) = file.write_all(past_the_old).and_then(|()| file.sync_all()) {
        return file.set_len(old_length).and(Err(error));
    }
    file.rewind()?;
    file.write_all(over_the_old)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Whether it is a pipe, a device or an open stream, and so cannot be replaced.
pub fn is_stream(path: &Path) -> bool {
    target_of(path).is_none()
}

/// Whether it is a file that may not be written. The superuser could, and keeps to its permissions all the same.
pub(super) fn is_read_only(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| {
        let is_denied = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
        file.is_file()
            && (file.permissions().readonly()
                || OpenOptions::new().write(true).open(path).is_err_and(is_denied))
    })
}

fn forbids_renaming(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem | ErrorKind::ResourceBusy
    )
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Where any links lead, whether or not a file is there. `None` for a stream.
fn target_of(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = folder_of(&path);
        if folder.canonicalize().is_ok_and(|real| real.starts_with("/proc") || real.starts_with("/dev/fd")) {
            return None;
        }
        let Ok(next) = path.read_link() else {
            return path.metadata().ok().is_none_or(|file| file.is_file()).then_some(path);
        };
        path = folder.join(next);
    }
    None
}

/// A second opening of standard output would have a position of its own, and overwrite what the first has written.
pub(super) fn write_through(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = OpenOptions::new().append(true).open(path)?;
    if same_file::Handle::stdout().ok() == Some(same_file::Handle::from_file(file.try_clone()?)?) {
        return io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
    }
    file.write_all(bytes)
}

/// A synced file beside `path`, which is removed unless it is renamed.
fn write_beside(path: &Path, bytes: &[u8], old: Option<&Metadata>, mode: Mode) -> io::Result<TempPath> {
    let create = |path: &Path| File::create_new(path);
    let made = tempfile::Builder::new().prefix(".keymaze-").make_in(folder_of(path), create);
    // The library's own errors name the temporary file, which means nothing to a user.
    let mut temporary = made.map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::new(ErrorKind::NotFound, "its folder does not exist"),
        kind => kind.into(),
    })?;
    set_access(temporary.as_file(), old, mode.is_script)?;
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    Ok(temporary.into_temp_path())
}

/// Gives `file` the owner and the permissions of the `old` one, as far as the system lets it.
#[cfg(unix)]
fn set_access(file: &File, old: Option<&Metadata>, is_script: bool) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    if let Some(old) = old {
        let _ =
            fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    }
    let own = file.metadata()?.mode();
    let kept = old.map_or(own, MetadataExt::mode);
    // Whoever may read a script may run it.
    let wanted = if is_script { kept | (kept & 0o444) >> 2 } else { kept };
    if wanted == own { Ok(()) } else { file.set_permissions(PermissionsExt::from_mode(wanted)) }
}

#[cfg(not(unix))]
fn set_access(_: &File, _: Option<&Metadata>, _: bool) -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_is_overwritten_by_a_longer_and_by_a_shorter_one() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for text in ["first", "a longer one", "short"] {
            super::overwrite(file.path(), text.as_bytes()).unwrap();
            assert_eq!(std::fs::read_to_string(file.path()).unwrap(), text);
        }
    }
}
