//! The flags that commands share, as they are typed. `settings` checks them.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;
use keymaze::{Crowd, Edge, ExitAt, Expect, Gems, Goal, Ground, Level, Position, Push, TileEntry, Trigger};

const RULES_HEADING: &str = "Rules (each overrides the level's own)";

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Reading levels")]
pub struct ReadArgs {
    /// The files' format: a name such as swipe-bo, or a .toml file that describes one [default: detected]
    #[arg(long, value_name = "FORMAT")]
    pub format: Option<String>,
    /// A TOML file that says what the tiles and objects of a Tiled, LDtk or Godot file are
    #[arg(long, value_name = "FILE")]
    pub mapping: Option<PathBuf>,
    /// Take only this level of each file: its number from 1, or else its title
    #[arg(long, value_name = "N|NAME")]
    pub level: Option<String>,
    /// Take only the level with this title, even where that is also a level's number
    #[arg(long, value_name = "TITLE", conflicts_with = "level")]
    pub title: Option<String>,
    /// Start here, in place of the map's own start
    #[arg(long, value_name = "ROW:COLUMN")]
    pub start: Option<Position>,
    /// Put an exit here, in place of the map's own; `border` is every open cell of the border. May be repeated
    #[arg(long, value_name = "ROW:COLUMN|border")]
    pub exit: Vec<ExitAt>,
    /// Add to the legend, or replace an entry: 1=ground, ' =ground', G=exit. May be repeated
    #[arg(long, value_name = "CHARACTER=TILE", allow_hyphen_values = true)]
    pub tile: Vec<TileEntry>,
    /// Print one JSON object a line, one line a level
    #[arg(long, help_heading = None)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    // Apart from the other rules, since `generate` has a `--gems` of its own.
    /// How many gems the goal needs
    #[arg(long, value_name = "N|all", help_heading = RULES_HEADING)]
    pub gems: Option<Gems>,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = RULES_HEADING)]
pub struct RuleArgs {
    /// What `.` is
    #[arg(long, value_name = "floor|ice")]
    pub ground: Option<Ground>,
    /// What lies past the map
    #[arg(long, value_name = "wall|deadly|wrap|exit")]
    pub edge: Option<Edge>,
    /// The gems and targets and then an exit, or the gems, targets and keys
    #[arg(long, value_name = "exit|collect")]
    pub goal: Option<Goal>,
    /// Whether the goal counts at any cell of a move, or only where it ends
    #[arg(long, value_name = "touch|stop")]
    pub finish: Option<Trigger>,
    /// Whether a portal or warp acts when entered, or only when a move ends on it
    #[arg(long, value_name = "touch|stop")]
    pub portals: Option<Trigger>,
    /// Whether diagonal moves are allowed
    #[arg(long, value_name = "4|8", value_parser = directions)]
    pub directions: Option<u8>,
    /// How many starts a level has
    #[arg(long, value_name = "1-32", value_parser = clap::value_parser!(u8).range(1..=32))]
    pub walkers: Option<u8>,
    /// Whether several walkers pass through each other, block each other, or all move at once
    #[arg(long, value_name = "overlap|solid|tilt")]
    pub crowd: Option<Crowd>,
    /// Whether the walker follows a block that it pushes, stays behind, or pushes a whole row
    #[arg(long, value_name = "step|kick|chain")]
    pub push: Option<Push>,
    /// Ice is floor to the walker, though not to blocks; `--grip=false` turns that off
    #[arg(long, value_name = "true|false", hide_possible_values = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub grip: Option<bool>,
}

#[derive(Args, Clone, Copy)]
pub struct StatsArgs {
    /// Tell which solver ran, with its states, time and memory: on standard error, or as `stats` with --json
    #[arg(long = "stats", id = "stats")]
    pub is_wanted: bool,
}

#[derive(Args, Clone, Default)]
pub struct ExpectArgs {
    /// Expect this too, or in place of the level's own: moves=10..12, softlocks=0, skips=0. May be repeated
    #[arg(long, value_name = "FIGURE=RANGE")]
    expect: Vec<Expect>,
}

impl ExpectArgs {
    /// The level with these expectations on top of its own.
    pub fn apply(&self, mut level: Level) -> Level {
        for figure in &self.expect {
            let expect = &mut level.notes_mut().expect;
            *expect = expect.overridden_by(figure);
        }
        level
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// How many levels to work on at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,
    /// The most memory for the whole run, such as 512MB [default: half of what the system allows]
    #[arg(long, value_name = "SIZE")]
    pub max_memory: Option<ByteSize>,
    /// The most time for each level, such as 500ms or 2m; a bare number is seconds
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    pub timeout: Option<Duration>,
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
