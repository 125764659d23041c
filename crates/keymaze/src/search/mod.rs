//! Exact search. A solver is [chosen](choice) by what a level contains, never by where it came from.

pub(crate) mod a_star;
pub(crate) mod blocks;
mod bounds;
mod choice;
mod compact_bfs;
mod dead_squares;
mod diagnosis;
mod distances;
mod early_route;
mod general;
mod grid;
mod ice;
mod incumbent;
mod keys;
mod mixed;
mod refutation;
mod robots;
mod tours;
mod trim;
pub(crate) mod unsolvable;
mod verdict;

pub use dead_squares::block_traps;
pub use distances::{Distances, distances};
pub(crate) use general::{Guide, Survey};
pub use unsolvable::{Reason, ReasonCode};
pub use verdict::{Partial, Solution, Verdict};

use self::choice::Choice;
use self::incumbent::{Aim, Incumbent};
use self::unsolvable::{Answer, Unsolvable};
use crate::error::{Error, ErrorKind};
use crate::graph::Playfield;
use crate::level::{Edge, Goal, KeyTracking, Kind, Level, Objective, Spot, Things, Ties};
use crate::limits::{Budget, Limits, Stop};
use crate::play::{End, Game, Move, Route, play_through};
use crate::stats::Solver;

/// The work, a fraction of a second of it, that goes into finding some route once a solver has run out of memory.
const LAST_RESORT: usize = 1 << 24;

/// Finds a best route through `level`, or proves that there is none.
///
/// The same level and objective always give the same route.
///
/// ```
/// use keymaze::{Level, Limits, Objective, Verdict, solve};
///
/// let level: Level = "@.#*\n..#$".parse()?;
/// let Verdict::Unsolvable(reason) = solve(&level, Objective::Moves, &Limits::default())? else { panic!() };
/// assert_eq!(reason.to_string(), "the gem at 1:4 cannot be reached");
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// For `Keys`, where the key tiles bring the things tracked past 1,024. Reaching a limit is a [`Verdict`], not an error.
pub fn solve(level: &Level, objective: Objective, limits: &Limits) -> Result<Verdict, Error> {
    solve_with_ties(level, objective, Ties::Moves, limits)
}

/// As [`solve`], with a choice of how ties are broken.
///
/// ```
/// use keymaze::{Level, Limits, Objective, Ties, solve_with_ties};
///
/// let level: Level = "@0.:\n....".parse()?;
/// let best = solve_with_ties(&level, Objective::Pushes, Ties::Any, &Limits::default())?.solution();
/// assert_eq!(best.and_then(|best| best.counts.pushes), Some(2));
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// As for [`solve`].
pub fn solve_with_ties(
    level: &Level,
    objective: Objective,
    ties: Ties,
    limits: &Limits,
) -> Result<Verdict, Error> {
    let budget = &Budget::new(limits);
    budget.showing_progress(|| solve_with_ties_within(level, objective, ties, budget))
}

impl Solver {
    /// As [`solve`], by this solver alone; `None` where it does not take the level. It is for keymaze's own tests.
    #[doc(hidden)]
    pub fn solve(
        self,
        level: &Level,
        objective: Objective,
        limits: &Limits,
    ) -> Result<Option<Verdict>, Error> {
        solve_by(Some(self), level, objective, Aim::default(), &Budget::new(limits))
    }
}

/// As [`solve`], on the budget of a larger task.
pub(crate) fn solve_within(level: &Level, objective: Objective, budget: &Budget) -> Result<Verdict, Error> {
    solve_with_ties_within(level, objective, Ties::Moves, budget)
}

pub(crate) fn solve_with_ties_within(
    level: &Level,
    objective: Objective,
    ties: Ties,
    budget: &Budget,
) -> Result<Verdict, Error> {
    let verdict = match objective {
        Objective::None => solve_by(None, level, Objective::Moves, Aim::ANY_ROUTE, budget)?,
        _ => solve_by(None, level, objective, Aim { ties, ..Aim::default() }, budget)?,
    };
    Ok(match verdict.expect("the general solver takes every level") {
        Verdict::Limit(Partial { stop, best_found, .. }) if objective == Objective::None => best_found
            .map_or(Verdict::Limit(Partial { stop, lower_bound: 0, best_found: None }), Verdict::Solved),
        Verdict::Limit(Partial { lower_bound, best_found: Some(best), .. })
            if (ties == Ties::Any || objective == Objective::Moves)
                && best.counts.of(objective) == lower_bound =>
        {
            Verdict::Solved(best)
        }
        verdict => verdict,
    })
}

/// Some route of at most so many `moves`, or `None` where there is none. A limit is an error.
pub(crate) fn route_within(level: &Level, moves: u64, budget: &Budget) -> Result<Option<Solution>, Error> {
    let is_short = |found: &Solution| found.counts.moves <= moves;
    match solve_by(None, level, Objective::Moves, Aim { enough: Some(moves), ..Aim::default() }, budget)? {
        Some(Verdict::Limit(Partial { stop, lower_bound, best_found })) if lower_bound <= moves => {
            best_found.filter(is_short).map(Some).ok_or(stop.into())
        }
        verdict => Ok(verdict.and_then(Verdict::solution).filter(is_short)),
    }
}

/// A best route, or `None` where there is none. A limit is an error.
pub(crate) fn best_within(
    level: &Level,
    objective: Objective,
    budget: &Budget,
) -> Result<Option<Solution>, Error> {
    Ok(solve_within(level, objective, budget)?.proved_or_stop()?)
}

/// With a cost that is enough for the `aim`, it may end as at a limit once it knows whether some route costs no more.
fn solve_by(
    forced: Option<Solver>,
    level: &Level,
    objective: Objective,
    aim: Aim,
    budget: &Budget,
) -> Result<Option<Verdict>, Error> {
    let key_tiles = (objective == Objective::Keys)
        .then(|| Things::new(&level.grid, level.rules(), KeyTracking::ByTile))
        .transpose()?;
    let game = key_tiles.as_ref().map_or(Game::new(level), |things| Game::tracking(level, things));
    let searched = choice::simplest_objective(&game, objective);
    let mut incumbent = Incumbent::new(Aim { shown: Some(searched), ..aim });
    let verdict = budget.scoped(|| {
        budget.charge(level.heap_size() + key_tiles.as_ref().map_or(0, Things::heap_size))?;
        Ok(match search(game, searched, forced, budget, &mut incumbent)? {
            Some(Ok(moves)) => Some(confirm(level, objective, moves, budget)?.map(Verdict::Solved)),
            Some(Err(proof)) => Some(Ok(Verdict::Unsolvable(Reason::new(level, proof)))),
            None => None,
        })
    });
    let stop = match verdict {
        Ok(verdict) => return verdict.transpose(),
        Err(stop) => stop,
    };
    if stop == Stop::Memory && incumbent.route.is_none() && forced.is_none() {
        incumbent.route = general::any_route(game, &budget.side_task(LAST_RESORT));
    }
    // Where a simpler objective was searched, it has the same value as cells or cost, but not as keys or pushes.
    let is_bound = objective == searched || matches!(objective, Objective::Cells | Objective::Cost);
    let lower_bound = if is_bound { incumbent.lower_bound } else { 0 };
    let confirmed =
        incumbent.route.and_then(|moves| budget.unhurried(|| confirm(level, objective, moves, budget)).ok());
    Ok(Some(Verdict::Limit(Partial { stop, lower_bound, best_found: confirmed.transpose()? })))
}

fn search(
    game: Game<'_>,
    objective: Objective,
    forced: Option<Solver>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Option<Answer>, Stop> {
    if game.grid.cell(game.start()).kind() == Kind::Wall {
        return Ok(Some(Err(Unsolvable::StartInWall(game.start()))));
    }
    if game.is_won_at_start() {
        return Ok(Some(Ok(Vec::new())));
    }
    if game.rules.goal == Goal::Exit && game.rules.edge != Edge::Exit && !game.grid.has(Kind::Exit) {
        return Ok(Some(Err(Unsolvable::NoExit)));
    }
    let targets = game.level.wiring.targets.len();
    if game.grid.blocks().len() < targets {
        return Ok(Some(Err(Unsolvable::TooFewBlocks)));
    }
    if let Some(target) = target_without_block(game.level) {
        return Ok(Some(Err(Unsolvable::TooFewNamedBlocks(target))));
    }
    incumbent.lower_bound = u64::from(objective == Objective::Moves);
    budget.work(1)?;
    let answer = Choice { objective, forced, budget, incumbent }.answer(game)?;
    // A block or a target is the plainest thing to blame.
    let of_blocks = || dead_squares::too_few_in_reach(&Playfield::new(game, budget).ok()?, budget).ok()?;
    Ok(answer.map(|answer| answer.map_err(|proof| (targets > 0).then(of_blocks).flatten().unwrap_or(proof))))
}

/// A target whose name fewer blocks have than targets.
fn target_without_block(Level { grid, wiring, .. }: &Level) -> Option<Spot> {
    let targets = &wiring.named_targets;
    let is_short = |&&(_, name): &&(Spot, u32)| {
        grid.block_names().iter().filter(|&&own| own == name).count()
            < targets.iter().filter(|own| own.1 == name).count()
    };
    targets.iter().find(is_short).map(|target| target.0)
}

/// No route leaves this module without having won under the plain rules.
fn confirm(
    level: &Level,
    objective: Objective,
    mut moves: Vec<Move>,
    budget: &Budget,
) -> Result<Result<Solution, Error>, Stop> {
    let (end, counts) = play_through(level, &moves, budget)?;
    // A route that is not the best may win by the way, before its planned end.
    moves.truncate(counts.moves as usize);
    if end == End::TooLong {
        return Err(Stop::LongMove);
    }
    if end != End::Won {
        return Ok(Err(Error::of_kind(
            ErrorKind::Internal,
            "the route found does not win when it is replayed",
        )
        .with_help("this is a fault in keymaze: please report it, with the level")));
    }
    Ok(Ok(Solution { route: Route::new(moves, level.rules()), counts: counts.showing(objective) }))
}
