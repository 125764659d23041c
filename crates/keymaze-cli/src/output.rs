//! Files that commands write: never over an input, and never half of one.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use keymaze::printable;

use crate::report::Failure;
use crate::signals;

/// Whether two paths lead to one existing file, through any links.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    same_file::is_same_file(first, second).unwrap_or(false)
}

/// Refuses to write `path` where it is one of `inputs`, in which `-` is standard input.
pub fn spare_inputs(path: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    let is_stdin =
        || path.is_file() && same_file::Handle::stdin().ok() == same_file::Handle::from_path(path).ok();
    if inputs.iter().any(|input| if input == Path::new("-") { is_stdin() } else { is_same_file(input, path) })
    {
        let name = printable(&path.to_string_lossy()).into_owned();
        return Err(Failure::usage(format!(
            "{name} is an input, and will not be overwritten\nhelp: choose another name"
        )));
    }
    Ok(())
}

/// Replaces `path` in one step, so that a failure or an interruption leaves it as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace(path, bytes).map_err(|error| {
        Failure::usage(format!("cannot write {}: {error}", printable(&path.to_string_lossy())))
    })
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (old, path) = (path.metadata().ok(), path.canonicalize().unwrap_or_else(|_| path.into()));
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced.
        return std::fs::write(path, bytes);
    }
    let _held = signals::Held::new();
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let create = |path: &Path| std::fs::File::create_new(path);
    // The library's own errors name the temporary file, which means nothing to a user.
    let made = tempfile::Builder::new().prefix(".keymaze-").make_in(folder, create);
    let mut file = made.map_err(|error| io::Error::from(error.kind()))?;
    file.as_file_mut().write_all(bytes)?;
    old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.persist(&path).map(|_| ()).map_err(|error| error.error)
}
