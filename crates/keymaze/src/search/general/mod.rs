//! The solver for every level and objective: A* over the states themselves, guided by a relaxation of the level.
//!
//! Exact, because a state holds all that decides what can happen next and what it will cost: the walkers, the blocks,
//! the hazards' phase, the things that can change a move, the things that the goal or the objective counts, and for
//! `turns` the last direction. No state is pruned for holding less, and no estimate is too high.
//!
//! | file | job |
//! | --- | --- |
//! | `relaxed_level`, `survey` | the relaxation, with its landmarks and distances |
//! | `detours` | a bound on fetching keys that only shorten the way |
//! | `haul`, `stands`, `frozen` | bounds on moving blocks |
//! | `teamwork` | a bound on the walking of several walkers |
//! | `guide` | the estimate, from those |
//! | `problem`, `tracking`, `arrivals` | states and steps, less those that an earlier walk has made as cheaply |
//! | `blind` | the search with no estimate, for a first try and for maps too large to survey |

mod arrivals;
pub(super) mod blind;
mod detours;
mod frozen;
mod guide;
mod haul;
mod problem;
mod relaxed_level;
mod stands;
mod survey;
mod teamwork;
#[cfg(test)]
mod tests;
mod tracking;

pub(crate) use self::guide::Guide;
pub(super) use self::guide::sees_cuts;
use self::problem::{GuidedWalks, Node};
pub(crate) use self::survey::Survey;
pub(super) use self::tracking::{counted_things, tracked_things};
use super::a_star::{Cost, Search};
use super::incumbent::{Aim, Incumbent};
use super::unsolvable::{Answer, Unsolvable};
use crate::level::Objective;
use crate::limits::{Budget, Stop};
use crate::play::{Game, Move};
use crate::space::Turnoff;

/// Each round's beam is so many times as wide as the one before, and its dive as long.
const GROWTH: usize = 12;
const FIRST_DIVE: usize = 512;

/// The rounds of work on the bound for tours, after each beam.
const ROUNDS: usize = 48;

pub(super) fn solve(
    game: Game<'_>,
    objective: Objective,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Answer, Stop> {
    match budget.scoped(|| guided(game, objective, budget, incumbent))? {
        Some(answer) => Ok(answer.map_err(|proof| blind::plainest(game, proof, budget))),
        None => {
            Ok(blind::solve(game, objective, usize::MAX, budget, incumbent)?
                .unwrap_or(Err(Unsolvable::NoOrder)))
        }
    }
}

/// Some route, for a solver that finds none before its best. It gives up where `budget` ends.
pub(super) fn any_route(game: Game<'_>, budget: &Budget) -> Option<Vec<Move>> {
    let mut incumbent = Incumbent::new(Aim::ANY_ROUTE);
    guided(game, Objective::Moves, budget, &mut incumbent)
        .ok()
        .flatten()
        .and_then(Result::ok)
        .or(incumbent.route)
}

/// `None` where the survey does not fit the memory.
fn guided(
    game: Game<'_>,
    objective: Objective,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Option<Answer>, Stop> {
    let survey = match Survey::new(game, objective, budget) {
        Ok(Some(survey)) => survey,
        Ok(None) => return Ok(Some(Err(Unsolvable::NoOrder))),
        Err(Stop::Memory) => return Ok(None),
        Err(stop) => return Err(stop),
    };
    if let Some(start) = survey.stranded_walker() {
        return Ok(Some(Err(Unsolvable::Stranded(start))));
    }
    let mut problem = match GuidedWalks::new(&survey) {
        Err(Stop::Memory) => return Ok(None),
        problem => problem?,
    };
    let mut search = Search::new(problem.start()?, incumbent.aim);
    let ended = budget.scoped(|| dive_and_widen(&mut search, &mut problem, budget));
    let route = budget.unhurried(|| search.best.map(|(_, path)| problem.route(&path)).transpose());
    incumbent.settle(ended, search.lower_bound, route).map(|route| Some(route.ok_or(Unsolvable::NoOrder)))
}

/// Dives find some win. Ever wider beams then improve on it, until one drops nothing.
fn dive_and_widen(
    search: &mut Search<Node, Turnoff>,
    problem: &mut GuidedWalks<'_>,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut width = 1usize;
    // A pass of no width only sets the first bound.
    search.pass(problem.for_pass(), 0, budget)?;
    loop {
        let before = search.ceiling();
        let has_no_win = before == Cost::NEVER
            && search.dive(problem.for_dive(), width.saturating_mul(FIRST_DIVE), budget)?;
        if has_no_win || search.pass(problem.for_pass(), width, budget)? {
            return Ok(());
        }
        problem.guide.tighten(search.ceiling(), ROUNDS)?;
        // Where a beam has found nothing better, most of what is left is the proof.
        let is_stalled = before != Cost::NEVER && search.ceiling() == before;
        width = width.saturating_mul(if is_stalled { GROWTH.pow(3) } else { GROWTH });
    }
}
