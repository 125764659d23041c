//! The flags that commands share, and their checked forms.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;
use keymaze::{Edge, Format, Goal, Ground, Limits, Mapping, Position, ReadOptions, RuleChanges, Trigger};

/// What the process needs before it reads anything, which `--max-memory` includes.
const PROCESS_MEMORY: usize = 4 << 20;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Reading levels")]
pub struct ReadArgs {
    /// The files' format: a name such as swipe-bo, or a .toml file that describes one [default: detected]
    #[arg(long, value_name = "FORMAT")]
    pub format: Option<String>,
    /// A TOML file that says what the tiles and objects of a Tiled or LDtk file are
    #[arg(long, value_name = "FILE")]
    pub mapping: Option<PathBuf>,
    /// Take only this level of each file: its number from 1, or its title
    #[arg(long, value_name = "N|NAME")]
    pub level: Option<String>,
    /// Start here, in place of the map's own start
    #[arg(long, value_name = "ROW:COLUMN")]
    pub start: Option<Position>,
    /// Print one JSON object a line, one line a level
    #[arg(long, help_heading = None)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl ReadArgs {
    /// `file`, and the other files that these flags read.
    pub fn inputs(&self, file: &Path) -> Vec<PathBuf> {
        self.format.iter().map(PathBuf::from).chain(self.mapping.clone()).chain([file.into()]).collect()
    }

    pub fn options(&self) -> Result<ReadOptions, keymaze::Error> {
        let mut options = ReadOptions::default();
        options.format = self.format.as_deref().map(str::parse::<Format>).transpose()?;
        options.mapping = self.mapping.as_ref().map(Mapping::open).transpose()?;
        options.rules = self.rules.changes();
        options.start = self.start;
        options.limits = self.limits.limits();
        Ok(options)
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Rules (each overrides the level's own)")]
pub struct RuleArgs {
    /// What `.` is
    #[arg(long, value_name = "floor|ice")]
    ground: Option<Ground>,
    /// What lies past the map
    #[arg(long, value_name = "wall|deadly|wrap")]
    edge: Option<Edge>,
    /// Every gem and then an exit, or every gem and key
    #[arg(long, value_name = "exit|collect")]
    goal: Option<Goal>,
    /// Whether the goal counts at any cell of a move, or only where it ends
    #[arg(long, value_name = "touch|stop")]
    finish: Option<Trigger>,
    /// Whether a portal acts when entered, or only when a move ends on it
    #[arg(long, value_name = "touch|stop")]
    portals: Option<Trigger>,
    /// Whether diagonal moves are allowed
    #[arg(long, value_name = "4|8", value_parser = directions)]
    directions: Option<u8>,
    /// How many starts a level has
    #[arg(long, value_name = "1-4", value_parser = clap::value_parser!(u8).range(1..=4))]
    walkers: Option<u8>,
}

impl RuleArgs {
    pub fn changes(&self) -> RuleChanges {
        let mut changes = RuleChanges::default();
        (changes.ground, changes.edge, changes.goal) = (self.ground, self.edge, self.goal);
        (changes.finish, changes.portals) = (self.finish, self.portals);
        (changes.directions, changes.walkers) = (self.directions, self.walkers);
        changes
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// How many levels to work on at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,
    /// The most memory for the whole run, such as 512MB [default: half of the machine's]
    #[arg(long, value_name = "SIZE")]
    pub max_memory: Option<ByteSize>,
    /// The most time for each level, such as 500ms or 2m; a bare number is seconds
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    timeout: Option<Duration>,
}

impl LimitArgs {
    pub fn threads(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from).min(256)
    }

    /// Sets the allocator for these limits. Under a gigabyte, some megabytes more or less could matter.
    pub fn tune_allocator(&self) {
        let given =
            self.max_memory.map_or(usize::MAX, |size| usize::try_from(size.as_u64()).unwrap_or(usize::MAX));
        crate::allocator::tune(Limits::default().with_memory(given).memory() < 1 << 30);
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        if let Some(size) = self.max_memory {
            let bytes = usize::try_from(size.as_u64()).unwrap_or(usize::MAX);
            limits = limits.with_memory(bytes - PROCESS_MEMORY.min(bytes / 2));
        }
        self.timeout.map_or(limits.clone(), |timeout| limits.with_timeout(timeout))
    }
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected 1 or more")
}

fn directions(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|count| matches!(count, 4 | 8)).ok_or("expected 4 or 8")
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| humantime::parse_duration(text).ok()).ok_or("expected a time such as 500ms, 10s or 2m")
}
