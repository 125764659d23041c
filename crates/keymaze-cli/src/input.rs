//! The files named on the command line, as one stream of levels.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use keymaze::{Error, Format, Level, Pending, ReadOptions, Reader};

use crate::args::ReadArgs;
use crate::batch::Source;
use crate::report::{Exit, Failure, Problem};

/// Where a level came from.
#[derive(Clone)]
pub struct Origin {
    pub source: Arc<str>,
    /// Its number in its file, from 1.
    pub index: usize,
    /// `None` where the file could not be opened.
    pub format: Option<Format>,
}

/// A level on its way to a worker.
pub struct Job {
    pub origin: Origin,
    content: Content,
    /// The time that reading it has taken.
    spent: Duration,
}

enum Content {
    Pending(Pending),
    Read(Result<Box<Level>, Problem>),
}

impl Job {
    pub fn failed(origin: Origin, problem: Problem) -> Job {
        Job { origin, content: Content::Read(Err(problem)), spent: Duration::ZERO }
    }

    /// The level, and the moment from which its timeout counts.
    pub fn open(self) -> (Origin, Result<Level, Problem>, Instant) {
        let now = Instant::now();
        let level = match self.content {
            Content::Pending(pending) => pending.finish().map_err(Problem::from),
            Content::Read(level) => level.map(|level| *level),
        };
        (self.origin, level, now.checked_sub(self.spent).unwrap_or(now))
    }
}

/// Which levels of a file to take.
#[derive(Clone)]
enum Choice {
    All,
    Number(usize),
    Title(String),
}

struct OpenFile {
    reader: Reader<'static>,
    origin: Origin,
    size: u64,
}

pub struct Levels {
    paths: std::vec::IntoIter<PathBuf>,
    options: ReadOptions,
    choice: Choice,
    file: Option<OpenFile>,
    bytes_before: u64,
}

impl Levels {
    /// No path, or the path `-`, is standard input.
    pub fn new(mut paths: Vec<PathBuf>, args: &ReadArgs, options: ReadOptions) -> Levels {
        if paths.is_empty() {
            paths.push("-".into());
        }
        let choice = match &args.level {
            None => Choice::All,
            Some(name) => name.parse().map_or_else(|_| Choice::Title(name.clone()), Choice::Number),
        };
        Levels { paths: paths.into_iter(), options, choice, file: None, bytes_before: 0 }
    }

    pub fn from_args(paths: Vec<PathBuf>, args: &ReadArgs) -> Result<Levels, Failure> {
        Ok(Levels::new(paths, args, args.options()?))
    }

    fn open(&mut self, path: &Path) -> Result<OpenFile, Box<Job>> {
        let is_stdin = path == Path::new("-");
        let source: Arc<str> = if is_stdin { "<stdin>".into() } else { path.to_string_lossy().into() };
        let reader = match is_stdin {
            true => Reader::new(std::io::stdin(), &source, &self.options),
            false => Reader::open(path, &self.options),
        };
        match reader {
            Ok(reader) => {
                let origin = Origin { source, index: 0, format: Some(reader.format().clone()) };
                Ok(OpenFile { reader, origin, size: file_size(path).unwrap_or(0) })
            }
            Err(error) => Err(Box::new(Job::failed(
                Origin { source, index: 1, format: self.options.format.clone() },
                error.into(),
            ))),
        }
    }
}

impl Source for Levels {
    fn is_ready(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.reader.is_ready())
    }

    fn position(&self) -> u64 {
        self.bytes_before + self.file.as_ref().map_or(0, |file| file.reader.progress())
    }

    fn total(&self) -> Option<u64> {
        self.paths.as_slice().iter().map(|path| file_size(path)).sum()
    }
}

impl Iterator for Levels {
    type Item = Job;

    fn next(&mut self) -> Option<Job> {
        let mut opening = Duration::ZERO;
        loop {
            if let Some(file) = &mut self.file {
                let job = file.next(&self.choice, opening);
                if job.is_none() || !matches!(self.choice, Choice::All) {
                    self.bytes_before += file.size;
                    self.file = None;
                }
                if job.is_some() {
                    return job;
                }
            }
            let path = self.paths.next()?;
            let started = Instant::now();
            match self.open(&path) {
                Ok(file) => (self.file, opening) = (Some(file), started.elapsed()),
                Err(job) => return Some(*job),
            }
        }
    }
}

impl OpenFile {
    fn next(&mut self, choice: &Choice, opening: Duration) -> Option<Job> {
        let (mut unreadable, mut last_skipped): (Option<Error>, Option<Pending>) = (None, None);
        while let (started, from, Some(pending)) =
            (Instant::now(), self.reader.progress(), self.reader.next_pending())
        {
            // The time of a small level is mostly that of waiting for it.
            let from = if self.origin.index == 0 { 0 } else { from };
            let spent = if self.reader.progress() - from > 1 << 20 {
                opening + started.elapsed()
            } else {
                Duration::ZERO
            };
            self.origin.index += 1;
            if let Some(warning) = self.reader.warning() {
                let _ = writeln!(
                    std::io::stderr(),
                    "warning: {}: {warning}",
                    keymaze::printable(&self.origin.source)
                );
            }
            let content = match choice {
                Choice::Number(number) if *number != self.origin.index => {
                    last_skipped = Some(pending);
                    continue;
                }
                Choice::All | Choice::Number(_) => Content::Pending(pending),
                Choice::Title(title) => match pending.finish() {
                    Ok(level) if level.notes().title.as_ref() == Some(title) => {
                        Content::Read(Ok(Box::new(level)))
                    }
                    other => {
                        unreadable = unreadable.or(other.err());
                        continue;
                    }
                },
            };
            return Some(Job { origin: self.origin.clone(), content, spent });
        }
        let (source, count) = (keymaze::printable(&self.origin.source), self.origin.index);
        let mut message = match choice {
            Choice::All => return None,
            Choice::Number(number) => {
                format!("{source}: there is no level {number}: expected a number from 1 to {count}")
            }
            Choice::Title(title) => {
                format!("{source}: no level has the title `{}`", keymaze::printable(title))
            }
        };
        let unreadable = unreadable.or_else(|| last_skipped?.finish().err());
        if let Some(error) = unreadable {
            if error.stop().is_some() {
                return Some(Job::failed(self.origin.clone(), error.into()));
            }
            message += &format!(", unless it is this one, which cannot be read:\n{error}");
        }
        Some(Job::failed(
            Origin { index: count + 1, ..self.origin.clone() },
            Problem::new(Exit::BadInput, message),
        ))
    }
}

fn file_size(path: &Path) -> Option<u64> {
    path.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
}
