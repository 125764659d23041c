//! What is found out about a level, from the quickest answer to the slowest.

use keymaze::frontend::block_traps;
use keymaze::frontend::numbered_moves;
use keymaze::frontend::report;
use keymaze::{
    FatalMove, Figures, Level, Limits, MendOptions, Objective, Play, Position, Route, SoftlockCell, Verdict,
};
use serde::Serialize;
use web_time::Instant;

use crate::answer::{Answer, json};
use crate::game::{Path, paths};
use crate::refusal::Refusal;
use crate::request::{LevelRequest, Pair, pair, pairs};

/// Past this many states, finding every fatal move would hold the answer up.
const MAX_STATES_FOR_FATAL_MOVES: u64 = 1 << 18;

/// The answer of `solve` or `analyze`, with what to draw on the board.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Report<'a> {
    #[serde(flatten)]
    result: Found<'a>,
    /// Those of each move of a best route.
    paths: Vec<Vec<Path>>,
    /// Which of those moves are worth a number, from 1.
    numbered: Vec<usize>,
    /// The cells at fault, where there is no route.
    blamed: Vec<Pair>,
    #[serde(flatten)]
    marks: Option<Marks>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
enum Found<'a> {
    Invalid {
        reason: String,
    },
    #[serde(untagged)]
    Verdict(report::Verdict<'a>),
    #[serde(untagged)]
    Analysis(report::Analysis<'a>),
}

/// What `analyze` adds.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
struct Marks {
    stuck: Vec<Stuck>,
    cause_cells: Vec<Pair>,
    softlock_paths: Vec<Vec<Path>>,
    /// Where the last of those moves leaves a block.
    #[cfg_attr(feature = "types", schemars(extend("nullable" = true)))]
    softlock_block: Option<Pair>,
    /// Where a walker can come to rest, in a level that cannot be won.
    stops: Vec<Pair>,
    fatal_moves: Vec<Fatal>,
    /// The cells on which a block is lost.
    block_traps: Vec<Pair>,
}

/// A cell on which a walker can be stuck, or is `always`.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
struct Stuck {
    at: Pair,
    always: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
struct Fatal {
    at: Pair,
    r#move: &'static str,
}

impl<'a> Report<'a> {
    fn new(result: Found<'a>, level: &Level, verdict: &Verdict, marks: Option<Marks>) -> Self {
        let (best, blamed) = match verdict {
            Verdict::Solved(best) => (Some(&best.route), &[][..]),
            Verdict::Unsolvable(reason) => (None, reason.cells()),
            Verdict::Limit(_) => (None, &[][..]),
        };
        let (route, paths) = drawn(level, best).unzip();
        let numbered = route.map(|route| numbered_moves(level, route)).unwrap_or_default();
        Report { result, paths: paths.unwrap_or_default(), numbered, blamed: pairs(blamed), marks }
    }
}

pub(crate) fn solve(request: &LevelRequest, limits: &Limits) -> Result<Answer, Refusal> {
    match request.draft()?.level(limits) {
        Err(error) if error.stop().is_none() => {
            let blamed = pairs(error.cell().as_slice());
            let result = Found::Invalid { reason: Refusal::from(error).to_string() };
            json(&Report { result, paths: Vec::new(), numbered: Vec::new(), blamed, marks: None })
        }
        level => {
            let level = level?;
            let verdict = keymaze::solve(&level, Objective::Moves, limits)?;
            json(&Report::new(
                Found::Verdict(report::Verdict::without_lurd(&verdict)),
                &level,
                &verdict,
                None,
            ))
        }
    }
}

pub(crate) fn analyze(request: &LevelRequest, limits: &Limits) -> Result<Answer, Refusal> {
    let (started, level) = (Instant::now(), request.level(limits)?);
    let analysis = keymaze::analyze(&level, limits)?;
    let figures = &analysis.figures;
    let (fatal_route, fatal_paths) = drawn(&level, figures.softlock_route.as_ref()).unzip();
    let mut marks = Marks {
        cause_cells: pairs(analysis.cause.as_ref().map_or(&[], |cause| cause.cells())),
        softlock_paths: fatal_paths.unwrap_or_default(),
        softlock_block: fatal_route.and_then(|route| last_pushed(&level, route)).map(pair),
        ..Marks::default()
    };
    if matches!(analysis.verdict, Verdict::Unsolvable(_)) {
        marks.stops = pairs(&keymaze::reach(&level, &limits.after(started.elapsed()))?.rests);
    } else {
        let stuck =
            |cell: &SoftlockCell| Stuck { at: pair(cell.position), always: cell.softlocks == cell.states };
        let fatal = |fatal: FatalMove| Fatal { at: pair(fatal.from), r#move: fatal.direction.letters() };
        marks.stuck = figures.softlock_cells.iter().map(stuck).collect();
        marks.fatal_moves =
            fatal_moves(&level, figures, &limits.after(started.elapsed())).into_iter().map(fatal).collect();
        // They take so little time that they are given even when it has run out.
        marks.block_traps = pairs(&block_traps(&level, limits).unwrap_or_default());
    }
    json(&Report::new(Found::Analysis((&analysis).into()), &level, &analysis.verdict, Some(marks)))
}

/// Those that can be found in a moment.
fn fatal_moves(level: &Level, figures: &Figures, limits: &Limits) -> Vec<FatalMove> {
    match figures.softlocks.zip(figures.states) {
        Some((1.., ..=MAX_STATES_FOR_FATAL_MOVES)) => keymaze::fatal_moves(level, limits).unwrap_or_default(),
        _ => Vec::new(),
    }
}

/// Where the last move of `route` leaves a block that it has pushed, if that is still on the map.
fn last_pushed(level: &Level, route: &Route) -> Option<Position> {
    let (&last, earlier) = route.moves().split_last()?;
    let mut play = Play::new(level);
    earlier.iter().for_each(|&next| _ = play.step(next));
    let mut end = None;
    play.step_pushing(last, |_, _| {}, |to| end = to);
    end
}

/// A route with its paths, unless it is too long to draw.
fn drawn<'a>(level: &Level, route: Option<&'a Route>) -> Option<(&'a Route, Vec<Vec<Path>>)> {
    let route = route?;
    Some((route, paths(&mut Play::new(level), route).ok()?))
}

pub(crate) fn check(request: &LevelRequest, limits: &Limits) -> Result<Answer, Refusal> {
    json(&report::Check::from(&keymaze::check(&request.level(limits)?, limits)?[..]))
}

pub(crate) fn mend(request: &LevelRequest, limits: &Limits) -> Result<Answer, Refusal> {
    let mut options = MendOptions::default();
    options.count = 5;
    json(&report::Mending::from(&keymaze::mend(&request.level(limits)?, options, limits)?))
}
