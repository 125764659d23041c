//! The files named on the command line, as one stream of levels.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use keymaze::frontend::report::Origin;
use keymaze::frontend::{Pending, printable};
use keymaze::{Error, Level, ReadOptions, Reader};

use crate::report::{Exit, Failure, Problem};
use crate::settings::{Choice, Settings};

/// Reading counts towards the timeout only for a level of more bytes than this. The time taken to read a
/// smaller one is mostly spent waiting for input.
const TIMED_BYTES: u64 = 1 << 20;

/// A stream of jobs.
pub trait Source: Iterator<Item: Send> + Send + 'static {
    /// Whether the next job can be had without waiting.
    fn is_ready(&self) -> bool;
    /// How far the stream has come, in the unit of [`total`](Self::total).
    fn position(&self) -> u64;
    fn total(&self) -> Option<u64>;
}

/// A level, and the moment from which its timeout counts.
pub type Opened = (Origin, Result<Level, Problem>, Instant);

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

    pub fn open(self) -> Opened {
        let now = Instant::now();
        let level = match self.content {
            Content::Pending(pending) => pending.finish().map_err(Problem::from),
            Content::Read(level) => level.map(|level| *level),
        };
        (self.origin, level, now.checked_sub(self.spent).unwrap_or(now))
    }
}

/// The chosen levels of each file in turn. A file that cannot be opened, or lacks the level, is a failed job.
pub struct Levels {
    paths: std::vec::IntoIter<PathBuf>,
    options: ReadOptions,
    choice: Choice,
    /// The file whose every level is being taken, and its size.
    current: Option<(OpenFile, u64)>,
    bytes_before: u64,
}

impl Levels {
    /// No path, or the path `-`, is standard input.
    pub fn new(mut paths: Vec<PathBuf>, settings: &Settings) -> Levels {
        if paths.is_empty() {
            paths.push("-".into());
        }
        paths.iter().for_each(|path| settings.inputs().add(path));
        let (options, choice) = (settings.options.clone(), settings.choice.clone());
        Levels { paths: paths.into_iter(), options, choice, current: None, bytes_before: 0 }
    }

    /// The one level that there must be.
    pub fn only(mut self) -> Result<Opened, Failure> {
        let (origin, level, began) =
            self.next().ok_or_else(|| Failure::usage("expected a level, but there is none"))?.open();
        if level.is_err() || self.next().is_none() {
            return Ok((origin, level, began));
        }
        let message = format!(
            "{}: expected one level, but there are several\nhelp: choose one with --level N or --level TITLE",
            printable(&origin.source)
        );
        Ok((origin, Err(Problem::new(Exit::BadInput, message)), began))
    }

    /// The level with this `number`, or else the first with this `title`.
    fn choose(&self, path: &Path, number: Option<usize>, title: &str) -> Result<Job, Box<Job>> {
        let open = || OpenFile::open(path, &self.options);
        // Comparing titles means parsing every level, which a file that can be read twice is spared at first.
        let is_read_twice = number.is_some() && file_size(path).is_some();
        if is_read_twice && let Ok(job) = open()?.find(number, None) {
            return Ok(job);
        }
        let mut file = open()?;
        Ok(file
            .find(number, Some(title))
            .unwrap_or_else(|unreadable| file.missing(number, title, unreadable)))
    }
}

impl Source for Levels {
    fn is_ready(&self) -> bool {
        self.current.as_ref().is_some_and(|(file, _)| file.reader.is_ready())
    }

    fn position(&self) -> u64 {
        self.bytes_before + self.current.as_ref().map_or(0, |(file, _)| file.reader.progress())
    }

    fn total(&self) -> Option<u64> {
        self.paths.as_slice().iter().map(|path| file_size(path)).sum()
    }
}

impl Iterator for Levels {
    type Item = Job;

    fn next(&mut self) -> Option<Job> {
        loop {
            if let Some((file, size)) = &mut self.current {
                if let Some((pending, spent)) = file.next() {
                    return Some(file.job(Content::Pending(pending), spent));
                }
                self.bytes_before += *size;
                self.current = None;
            }
            let path = self.paths.next()?;
            let size = file_size(&path).unwrap_or(0);
            let only_job = match &self.choice {
                Choice::Title(title) => self.choose(&path, None, title),
                Choice::Number { number, digits } => self.choose(&path, Some(*number), digits),
                Choice::All => match OpenFile::open(&path, &self.options) {
                    Ok(file) => {
                        self.current = Some((file, size));
                        continue;
                    }
                    Err(failed) => Err(failed),
                },
            };
            self.bytes_before += size;
            return Some(only_job.unwrap_or_else(|failed| *failed));
        }
    }
}

struct OpenFile {
    reader: Reader<'static>,
    /// The origin of the level that was read last.
    origin: Origin,
    /// The time that opening it took, which is part of reading its first level.
    opening: Duration,
}

impl OpenFile {
    fn open(path: &Path, options: &ReadOptions) -> Result<OpenFile, Box<Job>> {
        let (started, is_stdin) = (Instant::now(), path == Path::new("-"));
        let source: Arc<str> = if is_stdin { "<stdin>".into() } else { path.to_string_lossy().into() };
        let reader = match is_stdin {
            true => Reader::new(std::io::stdin(), &source, options),
            false => Reader::open(path, options),
        };
        match reader {
            Ok(reader) => {
                let origin = Origin { source, index: 0, format: Some(reader.format().clone()) };
                Ok(OpenFile { reader, origin, opening: started.elapsed() })
            }
            Err(error) => {
                let origin = Origin { source, index: 1, format: options.format.clone() };
                Err(Box::new(Job::failed(origin, error.into())))
            }
        }
    }

    /// The next level, and the time to take from its timeout.
    fn next(&mut self) -> Option<(Pending, Duration)> {
        let (from, opening) = match self.origin.index {
            0 => (0, self.opening),
            _ => (self.reader.progress(), Duration::ZERO),
        };
        let started = Instant::now();
        let pending = self.reader.next_pending()?;
        self.origin.index += 1;
        let is_timed = self.reader.progress() - from > TIMED_BYTES;
        Some((pending, if is_timed { opening + started.elapsed() } else { Duration::ZERO }))
    }

    fn job(&self, content: Content, spent: Duration) -> Job {
        Job { origin: self.origin.clone(), content, spent }
    }

    /// The level with this `number`, or else the first with this `title`. Where there is neither, the
    /// error of an unreadable level that may be the one wanted, or may hide it.
    fn find(&mut self, number: Option<usize>, title: Option<&str>) -> Result<Job, Option<Error>> {
        let (mut titled, mut unreadable) = (None, None);
        while let Some((pending, spent)) = self.next() {
            if number == Some(self.origin.index) {
                return Ok(self.job(Content::Pending(pending), spent));
            }
            if title.is_none() {
                continue;
            }
            if number.is_some() {
                // Only an error in the last level can have hidden the levels with higher numbers.
                unreadable = None;
            }
            match pending.finish() {
                Ok(level) if titled.is_none() && level.notes().title.as_deref() == title => {
                    titled = Some(self.job(Content::Read(Ok(Box::new(level))), spent));
                }
                Ok(_) => {}
                // A limit outweighs a fault, since the level may be sound.
                Err(error) if unreadable.is_none() || error.stop().is_some() => unreadable = Some(error),
                Err(_) => {}
            }
            if titled.is_some() && number.is_none_or(|number| number < self.origin.index) {
                break;
            }
        }
        titled.ok_or(unreadable)
    }

    /// The failed job for a file that was read to its end and lacks the chosen level.
    fn missing(&self, number: Option<usize>, title: &str, unreadable: Option<Error>) -> Job {
        let (source, title, count) = (printable(&self.origin.source), printable(title), self.origin.index);
        let mut message = match number {
            Some(_) => format!("{source}: there is no level {title}: expected a number from 1 to {count}"),
            None => format!("{source}: no level has the title `{title}`"),
        };
        match unreadable {
            Some(error) if error.stop().is_some() => return Job::failed(self.origin.clone(), error.into()),
            Some(error) => {
                let cause = Problem::from(error).text;
                message += &format!(", unless it is this one, which cannot be read:\n{cause}");
            }
            None => {}
        }
        Job::failed(Origin { index: count + 1, ..self.origin.clone() }, Problem::new(Exit::BadInput, message))
    }
}

/// `None` for standard input, and for all else that is not a regular file.
fn file_size(path: &Path) -> Option<u64> {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file() && path != Path::new("-"))?;
    Some(metadata.len())
}
