//! The folder that gets a file for each level.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use keymaze::{Error, Format, Level, Limits, ReadOptions, Reader, Stop, Writer};

use crate::output::{Obstacle, Output, shown};
use crate::report::{Failure, counted};

pub struct Folder {
    path: PathBuf,
    format: Format,
    ending: &'static str,
    /// What is added to a level's number in the name of its file, and the least digits there.
    offset: u64,
    digits: usize,
    /// The level files that were there before and that no new level has the name of, each with its number.
    older: Vec<(u64, PathBuf)>,
    appends: bool,
    /// The levels that wait until none that follows can be refused, and their bytes.
    waiting: Output,
    waiting_bytes: usize,
    /// The last number whose file is there already.
    last_taken: u64,
    replaced: usize,
}

impl Folder {
    /// For `count` levels. Where it `appends`, they are numbered on from the last that is there.
    pub fn open(
        path: &Path,
        (format, ending): (Format, &'static str),
        count: u64,
        appends: bool,
        output: Output,
    ) -> Result<Folder, Failure> {
        let entries = path.exists().then(|| path.read_dir()).transpose();
        let entries =
            entries.map_err(|error| Failure::usage(format!("cannot list {}: {error}", shown(path))))?;
        let mut older: Vec<_> = (entries.into_iter().flatten().flatten())
            .filter_map(|entry| Some((digits_of(&entry.path())?.parse().ok()?, entry.path())))
            .collect();
        older.sort();
        let last = older.last().filter(|_| appends);
        let offset: u64 = last.map_or(0, |last| last.0);
        let highest =
            offset.checked_add(count).ok_or_else(|| Failure::usage("the files' numbers would pass 2^64"))?;
        let digits =
            last.and_then(|last| digits_of(&last.1)).map_or(0, str::len).max(highest.to_string().len());
        let taken =
            older.iter().map(|&(number, _)| number).filter(|&number| number > offset && number <= highest);
        Ok(Folder {
            path: path.into(),
            format,
            ending,
            offset,
            digits,
            last_taken: taken.max().unwrap_or(0),
            older,
            appends,
            waiting: output
                .advising((Obstacle::NotForced, "--append keeps every file, and numbers on from the last")),
            waiting_bytes: 0,
            replaced: 0,
        })
    }

    /// The ids of the levels that are appended to, so that none is made again.
    pub fn ids(&self, options: &ReadOptions) -> HashSet<String> {
        let readers =
            self.older.iter().filter(|_| self.appends).flat_map(|(_, path)| Reader::open(path, options));
        readers.flatten().flatten().map(|level| level.id()).collect()
    }

    pub fn add(&mut self, number: u64, level: &Level, limits: &Limits) -> Result<(), Failure> {
        let number = self.offset + number;
        let path = self.path.join(format!("level-{number:00$}.{1}", self.digits, self.ending));
        let mut writer = Writer::new(&self.format);
        let text = writer.level(level)? + writer.ending();
        if let Ok(index) = self.older.binary_search(&(number, path.clone())) {
            self.older.remove(index);
        }
        self.waiting_bytes += text.len() + path.as_os_str().len();
        self.waiting.add(path, text);
        match number < self.last_taken {
            true if limits.allows(2 * self.waiting_bytes) => Ok(()),
            true => Err(Error::from(Stop::Memory).into()),
            false => self.write(),
        }
    }

    pub fn has_waiting(&self) -> bool {
        self.waiting_bytes > 0
    }

    fn write(&mut self) -> Result<(), Failure> {
        self.waiting_bytes = 0;
        self.replaced += self.waiting.write()?;
        Ok(())
    }

    /// Writes the levels that wait, and says what has become of the files that were there.
    pub fn finish(mut self) -> Result<(), Failure> {
        self.write()?;
        let mut err = std::io::stderr();
        if self.replaced > 0 {
            let _ = writeln!(err, "note: replaced {}", counted(self.replaced as u64, "file"));
        }
        if !self.appends && !self.older.is_empty() {
            let older = counted(self.older.len() as u64, "level file");
            let _ = writeln!(err, "note: {} also has {older} from before", shown(&self.path));
        }
        Ok(())
    }
}

/// The `007` of `level-007.toml`.
fn digits_of(path: &Path) -> Option<&str> {
    path.file_stem()?
        .to_str()?
        .strip_prefix("level-")
        .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
}
