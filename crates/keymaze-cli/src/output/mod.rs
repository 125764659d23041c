//! The one way in which commands write files.
//!
//! | the file | is replaced |
//! | --- | --- |
//! | an input | never |
//! | named by the user | unless it is read-only |
//! | named by keymaze | only with `--force`. One that would get the same bytes is left alone |
//!
//! Every file is checked against this table, and then written under a temporary name, before any is replaced.

mod replace;

use std::io::Write;
use std::path::{Path, PathBuf};

use keymaze::frontend::{Sources, printable};

use self::replace::Staged;
pub use self::replace::{Mode, is_stream, replace};
use crate::report::{Failure, counted};
use crate::signals::{Held, Reason};

/// The most files that a refusal names.
const MAX_NAMED: usize = 5;

/// Files that are written together or not at all.
pub struct Output {
    inputs: Sources,
    is_forced: bool,
    advice: Option<Advice>,
    files: Vec<File>,
}

struct File {
    path: PathBuf,
    bytes: Vec<u8>,
    is_named_by_user: bool,
    is_script: bool,
}

/// Why a file that exists is not replaced.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    Input,
    Folder,
    ReadOnly,
    NotForced,
}

/// A command's own way to get past an obstacle.
pub type Advice = (Obstacle, &'static str);

impl Output {
    /// `inputs` may go on growing until the files are written. In them, `-` is standard input.
    pub fn new(inputs: &Sources, is_forced: bool) -> Output {
        Output { inputs: inputs.clone(), is_forced, advice: None, files: Vec::new() }
    }

    pub fn advising(self, advice: Advice) -> Output {
        Output { advice: Some(advice), ..self }
    }

    /// Adds a file that the user has named. `-` is standard output.
    pub fn add_chosen(&mut self, path: &Path, bytes: impl Into<Vec<u8>>) -> &mut Self {
        self.files.push(File {
            path: path.into(),
            bytes: bytes.into(),
            is_named_by_user: true,
            is_script: false,
        });
        self
    }

    /// Adds a file that keymaze has named. Its folder is made where it is missing.
    pub fn add(&mut self, path: PathBuf, bytes: impl Into<Vec<u8>>) {
        self.files.push(File { path, bytes: bytes.into(), is_named_by_user: false, is_script: false });
    }

    /// As [`add`](Self::add), for a file that can be run.
    pub fn add_script(&mut self, path: PathBuf, text: String) {
        self.files.push(File { path, bytes: text.into(), is_named_by_user: false, is_script: true });
    }

    /// Writes the files that have been added, and returns how many of them were there with other bytes.
    pub fn write(&mut self) -> Result<usize, Failure> {
        let mut files = std::mem::take(&mut self.files);
        files.retain(|file| file.is_named_by_user || !file.is_there());
        let inputs = self.inputs.paths();
        let may_replace = |file: &File| file.is_named_by_user || self.is_forced;
        refuse(
            files
                .iter()
                .filter_map(|file| Some((obstacle(&file.path, &inputs, may_replace(file))?, &*file.path))),
            self.advice,
        )?;
        let replaced = files.iter().filter(|file| file.path.exists()).count();
        let (streams, regular): (Vec<_>, Vec<_>) =
            files.iter().partition(|file| is_stdout(&file.path) || is_stream(&file.path));
        let held = Held::new(Reason::TemporaryFile);
        let mut staged = Vec::new();
        for file in regular {
            if let Some(folder) = file.path.parent().filter(|_| !file.is_named_by_user) {
                make_folder(folder)?;
            }
            let mode = Mode { may_replace: may_replace(file), is_script: file.is_script };
            staged.push((
                file,
                Staged::new(&file.path, &file.bytes, mode).map_err(|error| file.failure(&error))?,
            ));
        }
        for (file, staged) in staged {
            staged.commit().map_err(|error| file.failure(&error))?;
        }
        // A pipe may wait for its reader, and must not hold back Ctrl-C.
        drop(held);
        streams.into_iter().try_for_each(File::write_through)?;
        Ok(replaced)
    }
}

impl File {
    fn write_through(&self) -> Result<(), Failure> {
        if is_stdout(&self.path) {
            let mut out = std::io::stdout();
            return Ok(out.write_all(&self.bytes).and_then(|()| out.flush())?);
        }
        replace::write_through(&self.path, &self.bytes).map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &std::io::Error) -> Failure {
        Failure::usage(format!("cannot write {}: {error}", shown(&self.path)))
    }

    fn is_there(&self) -> bool {
        self.path.metadata().is_ok_and(|old| old.is_file() && old.len() == self.bytes.len() as u64)
            && std::fs::read(&self.path).is_ok_and(|old| old == self.bytes)
    }
}

/// Writes the one file that the user has named.
pub fn write(path: &Path, bytes: impl Into<Vec<u8>>, inputs: &Sources) -> Result<(), Failure> {
    Output::new(inputs, false).add_chosen(path, bytes).write().map(drop)
}

/// Refuses a file that the user has named, before any long work is done for it.
pub fn check(path: &Path, inputs: &Sources, advice: Option<Advice>) -> Result<(), Failure> {
    refuse(obstacle(path, &inputs.paths(), true).map(|obstacle| (obstacle, path)).into_iter(), advice)
}

/// The ending of a file that keymaze names, for one level in the format of this name.
pub fn ending_for(format: &str) -> &'static str {
    match format {
        "native" | "toml" => "toml",
        "json" | "jsonl" => "json",
        "tiled" => "tmx",
        _ => "txt",
    }
}

/// Whether `-o` names a folder: one that is there, or a path that ends in a separator.
pub fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

pub fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn make_folder(path: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(path)
        .map_err(|error| Failure::usage(format!("cannot make the folder {}: {error}", shown(path))))
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

fn obstacle(path: &Path, inputs: &[PathBuf], may_replace: bool) -> Option<Obstacle> {
    // A link that leads nowhere is in the way too.
    path.symlink_metadata().ok().filter(|_| !is_stdout(path))?;
    if path.is_file() && inputs.iter().any(|input| is_same_file(input, path)) {
        Some(Obstacle::Input)
    } else if path.is_dir() {
        Some(Obstacle::Folder)
    } else if replace::is_read_only(path) {
        Some(Obstacle::ReadOnly)
    } else {
        (!may_replace).then_some(Obstacle::NotForced)
    }
}

/// Whether an input leads to this regular file, through any links.
pub fn is_same_file(input: &Path, file: &Path) -> bool {
    match input == Path::new("-") {
        true => same_file::Handle::stdin()
            .is_ok_and(|stdin| same_file::Handle::from_path(file).ok() == Some(stdin)),
        // To compare a pipe would be to open it, and to wait.
        false => input.is_file() && same_file::is_same_file(input, file).unwrap_or(false),
    }
}

/// Fails with the gravest obstacle, and the files that have it.
fn refuse<'a>(
    obstacles: impl Iterator<Item = (Obstacle, &'a Path)>,
    other_way: Option<Advice>,
) -> Result<(), Failure> {
    let obstacles: Vec<_> = obstacles.collect();
    let Some(gravest) = obstacles.iter().map(|&(obstacle, _)| obstacle).min() else { return Ok(()) };
    let paths: Vec<&Path> =
        obstacles.iter().filter(|(own, _)| *own == gravest).map(|&(_, path)| path).collect();
    let mut names: Vec<String> = paths.iter().take(MAX_NAMED).map(|path| shown(path)).collect();
    if paths.len() > MAX_NAMED {
        names.push(format!("and {}", counted((paths.len() - MAX_NAMED) as u64, "other file")));
    }
    let (what, advice) = match gravest {
        Obstacle::Input => ("an input", "give -o another name"),
        Obstacle::Folder => ("a folder", "give -o another name"),
        Obstacle::ReadOnly => ("a read-only file", "make it writable, or give -o another name"),
        Obstacle::NotForced => {
            ("a file that has other content", "add --force to replace it, or give -o another name")
        }
    };
    let other_way = other_way
        .filter(|&(obstacle, _)| obstacle == gravest)
        .map(|(_, way)| format!("; {way}"))
        .unwrap_or_default();
    Err(Failure::usage(format!("will not overwrite {what}: {}\nhelp: {advice}{other_way}", names.join(", "))))
}
