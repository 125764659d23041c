//! The folder that gets a file for each level.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use keymaze::{Format, Level, ReadOptions, Reader, Writer, printable};

use crate::output;
use crate::report::{Failure, counted};

pub struct Folder {
    path: PathBuf,
    format: Format,
    ending: &'static str,
    /// What is added to a level's number in the name of its file, and the least digits there.
    offset: u64,
    digits: usize,
    /// The level files that were there before and have not been replaced, each with its number.
    older: Vec<(u64, PathBuf)>,
    replaced: Vec<PathBuf>,
    appends: bool,
}

impl Folder {
    /// For `count` levels. Where it `appends`, they are numbered on from the last that is there.
    pub fn open(
        path: &Path,
        format: Format,
        ending: &'static str,
        count: u64,
        appends: bool,
    ) -> Result<Folder, Failure> {
        make(path)?;
        let entries = path
            .read_dir()
            .map_err(|error| Failure::usage(format!("cannot list {}: {error}", shown(path))))?;
        let mut older: Vec<_> = entries
            .flatten()
            .filter_map(|entry| Some((digits_of(&entry.path())?.parse().ok()?, entry.path())))
            .collect();
        older.sort();
        let last = older.last().filter(|_| appends);
        let offset: u64 = last.map_or(0, |last| last.0);
        let highest =
            offset.checked_add(count).ok_or_else(|| Failure::usage("the files' numbers would pass 2^64"))?;
        let digits =
            last.and_then(|last| digits_of(&last.1)).map_or(0, str::len).max(highest.to_string().len());
        Ok(Folder { path: path.into(), format, ending, offset, digits, older, replaced: Vec::new(), appends })
    }

    /// The ids of the levels that are appended to, so that none is made again.
    pub fn ids(&self, options: &ReadOptions) -> HashSet<String> {
        let readers =
            self.older.iter().filter(|_| self.appends).flat_map(|(_, path)| Reader::open(path, options));
        readers.flatten().flatten().map(|level| level.id()).collect()
    }

    pub fn write(&mut self, number: u64, level: &Level) -> Result<(), Failure> {
        let path =
            self.path.join(format!("level-{:01$}.{2}", self.offset + number, self.digits, self.ending));
        let mut writer = Writer::new(&self.format);
        output::write(&path, (writer.level(level)? + writer.ending()).as_bytes())?;
        if let Ok(index) = self.older.binary_search(&(self.offset + number, path)) {
            self.replaced.push(self.older.remove(index).1);
        }
        Ok(())
    }

    /// Says what has become of the files that were there.
    pub fn report(&self) {
        let mut err = std::io::stderr();
        let names = match self.replaced.as_slice() {
            [] => None,
            [only] => Some(shown(only)),
            [first, .., last] => Some(format!("{} to {}", shown(first), shown(last))),
        };
        if let Some(names) = names {
            let _ = writeln!(
                err,
                "note: replaced {}: {names}; --append would have kept all",
                counted(self.replaced.len() as u64, "file")
            );
        }
        if !self.appends && !self.older.is_empty() {
            let _ = writeln!(
                err,
                "note: {} also has {} from before",
                shown(&self.path),
                counted(self.older.len() as u64, "level file")
            );
        }
    }
}

/// The `007` of `level-007.toml`.
fn digits_of(path: &Path) -> Option<&str> {
    path.file_stem()?
        .to_str()?
        .strip_prefix("level-")
        .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

pub fn make(path: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(path)
        .map_err(|error| Failure::usage(format!("cannot make the folder {}: {error}", shown(path))))
}
