//! The public API of version 0.1.0, used as a client would use it. The compiler is the check: this file stops
//! compiling when a released function, field, variant or trait goes or changes. Add to it at each release,
//! and never edit a line to make it compile.

#![allow(dead_code, reason = "nothing here is run")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use keymaze::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

fn any<T>() -> T {
    unreachable!()
}

/// Each function takes arguments of these types, and gives that type.
macro_rules! functions {
    ($($($path:ident)::+($($argument:ty),*) -> $result:ty;)*) => {
        $(const _: fn() = || { let _: $result = $($path)::+($(any::<$argument>()),*); };)*
    };
}

macro_rules! fields {
    ($($owner:ty { $($field:ident: $type:ty),* })*) => {
        $(const _: fn($owner) = |owner| { $(let _: $type = owner.$field;)* };)*
    };
}

macro_rules! variants {
    ($($owner:ident: $($variant:ident $(($content:ty))?),*;)*) => {
        $(const _: fn() = || { $(let _: $owner = $owner::$variant $((any::<$content>()))?;)* };)*
    };
}

macro_rules! traits {
    ($([$($bounds:tt)*] $($type:ty),*;)*) => {
        $(const _: fn() = || { fn holds<T: $($bounds)*>() {} $(holds::<$type>();)* };)*
    };
}

type Fallible<T> = Result<T, Error>;
type Input = &'static [u8];

functions! {
    analyze(&Level, &Limits) -> Fallible<Analysis>;
    check(&Level, &Limits) -> Fallible<Vec<Shortfall>>;
    distances(&Level, &Limits) -> Fallible<Distances>;
    generate(&Request, u64, u64, &Limits) -> Fallible<Generated>;
    judge(&Format, &Level, Objective, &Limits) -> Fallible<String>;
    judge_tests(&Format, u64, &Limits) -> Fallible<Vec<JudgeTest>>;
    printable(&str) -> std::borrow::Cow<str>;
    printable_json(&serde_json::Value) -> String;
    replay(&Level, &Route) -> Replay;
    solve(&Level, Objective, &Limits) -> Fallible<Verdict>;
    tile_svg(&Tile, Ground) -> String;
    walker_svg() -> String;

    Counts::of(&Counts, Objective) -> u64;
    Direction::letters(Direction) -> &'static str;
    Distances::get(&Distances, Position) -> Option<u32>;
    Error::message(&Error) -> &str;
    Error::help(&Error) -> Option<&str>;
    Error::file(&Error) -> Option<&str>;
    Error::line(&Error) -> Option<usize>;
    Error::column(&Error) -> Option<usize>;
    Error::cell(&Error) -> Option<Position>;
    Error::stop(&Error) -> Option<Stop>;
    Format::open(&str) -> Fallible<Format>;
    Format::name(&Format) -> &str;
    Format::rules(&Format) -> Rules;
    Format::objective(&Format) -> Objective;
    Format::rows(&Format, &Level) -> Vec<String>;
    Grader::new(&Format, std::io::StdinLock) -> Grader;
    Grader::of_jury(&Format, std::io::StdinLock) -> Grader;
    Grader::grade(&mut Grader, &Level, &Limits) -> Fallible<Grade>;
    Grader::finish(Grader) -> Fallible<Grade>;
    Kind::word(Kind) -> &'static str;
    Kind::has_name(Kind) -> bool;
    Kind::has_direction(Kind) -> bool;
    Level::parse_with(&str, &ReadOptions) -> Fallible<Level>;
    Level::width(&Level) -> usize;
    Level::height(&Level) -> usize;
    Level::rules(&Level) -> &Rules;
    Level::notes(&Level) -> &Notes;
    Level::notes_mut(&mut Level) -> &mut Notes;
    Level::tile(&Level, Position) -> Option<Tile>;
    Level::starts(&Level) -> Vec<Position>;
    Limits::with_memory(Limits, usize) -> Limits;
    Limits::with_timeout(Limits, Duration) -> Limits;
    Limits::with_cancel(Limits, Arc<AtomicBool>) -> Limits;
    Limits::with_cancel_when(Limits, fn() -> bool) -> Limits;
    Limits::shared_by(&Limits, usize) -> Limits;
    Limits::memory(&Limits) -> usize;
    Limits::timeout(&Limits) -> Option<Duration>;
    Limits::after(&Limits, Duration) -> Limits;
    Move::new(u8, Direction) -> Move;
    Pending::finish(Pending) -> Fallible<Level>;
    Picture::new(&Level) -> Picture;
    Picture::with_route(Picture, &Route) -> Picture;
    Picture::with_distances(Picture, &Distances) -> Picture;
    Picture::with_softlocks(Picture, &[SoftlockCell]) -> Picture;
    Picture::with_cell_size(Picture, u32) -> Picture;
    Picture::with_limits(Picture, &Limits) -> Picture;
    Picture::size(&Picture) -> Fallible<(usize, usize)>;
    Picture::svg(&Picture) -> Fallible<String>;
    Play::new(&Level) -> Play;
    Play::step(&mut Play, Move) -> Status;
    Play::step(&mut Play, Direction) -> Status;
    Play::step_through(&mut Play, Move, &mut dyn FnMut(Position)) -> Status;
    Play::status(&Play) -> Status;
    Play::counts(&Play) -> Counts;
    Play::positions(&Play) -> Vec<Position>;
    Play::tile(&Play, Position) -> Option<Tile>;
    Play::follow(&mut Play, &Route, &Limits) -> Result<Replay, Stop>;
    Play::advice(&Play, &Limits) -> Fallible<Advice>;
    Range::contains(Range, u64) -> bool;
    Reader::open(&str, &ReadOptions) -> Fallible<Reader<'static>>;
    Reader::new(Input, &str, &ReadOptions) -> Fallible<Reader>;
    Reader::format(&Reader) -> &Format;
    Reader::progress(&Reader) -> u64;
    Reader::is_ready(&Reader) -> bool;
    Reader::next_pending(&mut Reader) -> Option<Pending>;
    Reason::code(&Reason) -> &'static str;
    Reason::cells(&Reason) -> &[Position];
    Request::new(usize, usize) -> Request;
    Request::steps(&Request) -> u64;
    Request::validate(&Request) -> Fallible<()>;
    Route::new(Vec<Move>, &Rules) -> Route;
    Route::parse(&str, &Rules) -> Fallible<Route>;
    Route::moves(&Route) -> &[Move];
    Route::len(&Route) -> usize;
    Route::is_empty(&Route) -> bool;
    RouteLine::is_blank(&RouteLine) -> bool;
    RouteLine::parse(&RouteLine, &Rules, &Limits) -> Fallible<Route>;
    RouteReader::new(Input, &str, &Limits) -> RouteReader;
    Rules::with(Rules, &RuleChanges) -> Rules;
    Status::code(Status) -> &'static str;
    Stop::code(Stop) -> &'static str;
    Verdict::solution(Verdict) -> Option<Solution>;
    Writer::new(&Format) -> Writer;
    Writer::level(&mut Writer, &Level) -> Fallible<String>;
    Writer::level_within(&mut Writer, &Level, &Limits) -> Fallible<String>;
    Writer::ending(&Writer) -> &'static str;
}

fn iterators(distances: &Distances, format: &Format) {
    let _: (usize, Vec<Option<u32>>) = (distances.iter().len(), distances.iter().collect());
    let _: Vec<(char, &Tile)> = format.legend().collect();
    let _: Vec<&'static str> = Format::names().collect();
    let _: Vec<Kind> = Kind::all().collect();
}

const _: ([Direction; 8], (isize, isize)) = (Direction::ALL, Direction::Up.offset());
const _: [Position; 2] = [Position::new(0, 0), Position { row: 0, column: 0 }];
const _: [Range; 2] = [Range::exactly(0), Range { min: 0, max: 0 }];

fields! {
    Advice { moves_left: Option<u64>, best_moves: Vec<Direction> }
    Analysis { verdict: Verdict, play_space: Result<PlaySpace, Stop> }
    Counts { moves: u64, keys: u64, cells: u64, turns: u64 }
    Expect { moves: Option<Range>, keys: Option<Range>, cells: Option<Range>, turns: Option<Range> }
    Expect { states: Option<Range>, softlocks: Option<Range>, optimal_solutions: Option<Range> }
    JudgeTest { name: String, input: String, answer: String }
    Move { walker: u8, direction: Direction }
    Notes { title: Option<String>, expect: Expect, solution: Option<String> }
    Notes { meta: Option<serde_json::Map<String, serde_json::Value>> }
    Partial { stop: Stop, lower_bound: u64, best_found: Option<Solution> }
    PlaySpace { states: u64, softlocks: u64, softlock_route: Option<Route>, softlock_cells: Vec<SoftlockCell> }
    PlaySpace { optimal_solutions: u64, optimal_solutions_capped: bool }
    PlaySpace { skips: Vec<Skip>, unreachable: Vec<Position> }
    Position { row: usize, column: usize }
    Range { min: u64, max: u64 }
    ReadOptions { format: Option<Format>, rules: RuleChanges, start: Option<Position>, start_optional: bool }
    ReadOptions { limits: Limits, root: Option<std::path::PathBuf> }
    Replay { status: Status, counts: Counts, failed_at: Option<usize>, reason: Option<String> }
    Request { width: usize, height: usize, rules: Rules, walls: Option<usize>, gems: usize, keys: usize }
    Request { arrows: usize, portal_pairs: usize, locks: usize, switches: usize, moves: Option<Range> }
    Request { unique: bool, no_softlocks: bool, no_skips: bool, hardest: bool, effort: Option<u64> }
    RuleChanges { ground: Option<Ground>, edge: Option<Edge>, goal: Option<Goal>, finish: Option<Trigger> }
    RuleChanges { portals: Option<Trigger>, directions: Option<u8>, walkers: Option<u8> }
    Rules { ground: Ground, edge: Edge, goal: Goal, finish: Trigger, portals: Trigger }
    Rules { directions: u8, walkers: u8 }
    Shortfall { field: &'static str, expected: Finding, found: Finding, route: Route }
    Skip { tile: Tile, positions: Vec<Position>, route: Route }
    SoftlockCell { position: Position, softlocks: u64, states: u64 }
    Solution { route: Route, counts: Counts }
    Tile { kind: Kind, name: Option<String>, direction: Option<Direction>, open: bool, ground: Option<Ground> }
}

variants! {
    Edge: Wall, Deadly, Wrap;
    Finding: Count(Range), Words(String);
    Generated: Level(Box<Level>), Missed(String);
    Goal: Exit, Collect;
    Grade: Wrong(String), Malformed(String);
    Ground: Floor, Ice;
    Kind: Ground, Wall, Pit, Start, Exit, Gem, Key, Door, Arrow, Portal, SmallKey, Lock, Switch, Gate, OneWay;
    Loss: Pit, Edge, Endless;
    Objective: Moves, Keys, Cells, Turns;
    Status: Unfinished, Won, Lost(Loss), Illegal;
    Stop: Memory, Time, Cancelled;
    Trigger: Touch, Stop;
    Verdict: Solved(Solution), Unsolvable(Reason), Limit(Partial);
}

/// Clients may match these with no wildcard, so they can gain no variant.
fn exhaustive(direction: Direction, generated: &Generated, grade: &Grade, verdict: &Verdict) {
    use Direction::*;
    let (Up | Down | Left | Right | UpLeft | UpRight | DownLeft | DownRight) = direction;
    let (Generated::Level(_) | Generated::Missed(_)) = generated;
    let (Grade::Accepted | Grade::Wrong(_) | Grade::Malformed(_)) = grade;
    let (Verdict::Solved(_) | Verdict::Unsolvable(_) | Verdict::Limit(_)) = verdict;
}

traits! {
    [Clone + Debug + Send + Sync] Error, Format, Generated, Level, Limits, Notes, Picture, ReadOptions, RouteLine, Writer;
    [Clone + Debug + Eq + Send + Sync] Advice, Analysis, Distances, Finding, Grade, JudgeTest, Partial, PlaySpace;
    [Clone + Debug + Eq + Send + Sync] Reason, Replay, Request, Route, Shortfall, Skip, Solution, Tile, Verdict;
    [Copy + Debug + Eq + Send + Sync] Counts, Expect, Loss, Move, Range, RuleChanges, Rules, SoftlockCell, Status, Stop;
    [Copy + Debug + Ord + Hash + Send + Sync] Direction, Edge, Goal, Ground, Kind, Objective, Position, Trigger;
    [Clone + Send + Sync] Play;
    [Send + Sync] Pending;
    [Hash] Move, Route, Rules, Tile;
    [Ord] Tile;
    [PartialEq] Notes;
    [Default] Advice, Counts, Edge, Expect, Goal, Ground, Limits, Notes, Objective, PlaySpace, ReadOptions;
    [Default] Request, RuleChanges, Rules, Trigger;
    [Display] Edge, Finding, Goal, Ground, Objective, Position, Range, Reason, Route, Stop, Tile, Trigger;
    [FromStr<Err = Error>] Edge, Format, Goal, Ground, Level, Objective, Position, Trigger;
    [Serialize] Analysis, Counts, Finding, Position, Replay, Route, Shortfall, Verdict;
    [Serialize + DeserializeOwned] Direction, Edge, Expect, Goal, Ground, Level, Objective, Range, RuleChanges;
    [Serialize + DeserializeOwned] Rules, Tile, Trigger;
    [DeserializeOwned] Request;
    [std::error::Error + From<Stop>] Error;
    [From<Direction>] Move;
    [Iterator<Item = Fallible<Level>> + Send] Reader;
    [Iterator<Item = Fallible<RouteLine>> + Send] RouteReader;
}

#[cfg(feature = "editors")]
mod editors {
    use super::*;

    functions! { Mapping::open(&str) -> Fallible<Mapping>; }
    fields! { ReadOptions { mapping: Option<Mapping> } }
    traits! { [Clone + Debug + Default + FromStr<Err = Error> + Send + Sync] Mapping; }
}

#[cfg(feature = "images")]
functions! {
    Picture::png(&Picture) -> Fallible<Vec<u8>>;
    Picture::gif(&Picture) -> Fallible<Vec<u8>>;
}

#[cfg(feature = "schema")]
traits! { [schemars::JsonSchema] Edge, Expect, Goal, Ground, Level, Objective, Range, RuleChanges, Trigger; }
