//! Exact search. A solver is chosen by what a level contains, never by where it came from.

mod best_first;
mod distances;
mod errands;
mod general;
mod hops;
mod ice;
mod maze;
mod optimist;
mod sweep;
mod tour;
mod verdict;

pub use distances::{Distances, distances};
pub use verdict::{Partial, Reason, Solution, Verdict};

use crate::graph::{Landmarks, is_walk};
use crate::level::Spot;
use crate::limits::Budget;
use crate::play::Game;
use crate::{Direction, Error, Goal, Kind, Level, Limits, Move, Objective, Play, Route, Status, Stop};

/// A solver's proof that a level cannot be won. `door` is one that stays shut at the edge of what can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Why {
    NoExit,
    StartInWall(Spot),
    Unreachable { item: Spot, door: Option<Spot> },
    ExitUnreachable { door: Option<Spot> },
    CannotStop,
    Exclusive(Spot, Spot),
    NoWayOn(Spot),
    NoOrder,
}

/// A best route, or the proof that there is none.
type Answer = Result<Vec<Move>, Why>;

fn walked(directions: Vec<Direction>) -> Vec<Move> {
    directions.into_iter().map(Move::from).collect()
}

/// What a solver has established so far, to report should a limit end it.
#[derive(Default)]
struct Known {
    lower_bound: u64,
    best_found: Option<Vec<Move>>,
}

impl Known {
    /// Passes on the route of a search that `ended` well, and else keeps what that search established.
    fn settle(
        &mut self,
        ended: Result<(), Stop>,
        lower_bound: u64,
        route: Result<Option<Vec<Move>>, Stop>,
    ) -> Result<Option<Vec<Move>>, Stop> {
        self.lower_bound = self.lower_bound.max(lower_bound);
        match ended {
            Ok(()) => route,
            Err(stop) => {
                self.best_found = route.unwrap_or_default();
                Err(stop)
            }
        }
    }
}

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
/// Where the objective does not apply: anything but `Moves` with several walkers, and `Keys` where
/// the key tiles bring the things tracked past 64. Reaching a limit is a [`Verdict`], not an error.
pub fn solve(level: &Level, objective: Objective, limits: &Limits) -> Result<Verdict, Error> {
    solve_within(level, objective, &Budget::new(limits))
}

pub(crate) fn solve_within(level: &Level, objective: Objective, budget: &Budget) -> Result<Verdict, Error> {
    if objective != Objective::Moves {
        level.require_one_walker(&format!("minimizing {objective}"))?;
    }
    let game = if objective == Objective::Keys { Game::counting_keys(level)? } else { Game::new(level) };
    let (mut known, same) = (Known::default(), same_as(&game, objective));
    let answer = budget.scoped(|| {
        budget.charge(level.grid.heap_size())?;
        Ok(match search(&game, same, budget, &mut known)? {
            Ok(moves) => Ok(confirm(level, moves, budget)?),
            Err(why) => Err(why),
        })
    });
    Ok(match answer {
        Ok(Ok(solution)) => Verdict::Solved(solution?),
        Ok(Err(why)) => Verdict::Unsolvable(Reason::new(level, why)),
        Err(stop) => {
            // A bound on moves is one on cells too, but says nothing of keys.
            let lower_bound =
                if objective == Objective::Keys && same != objective { 0 } else { known.lower_bound };
            let confirmed =
                known.best_found.and_then(|moves| budget.unhurried(|| confirm(level, moves, budget)).ok());
            let best_found = confirmed.transpose()?;
            Verdict::Limit(Partial { stop, lower_bound, best_found })
        }
    })
}

/// `Moves`, where it has the same best routes as `objective`; it has the fast solvers.
fn same_as(game: &Game<'_>, objective: Objective) -> Objective {
    match objective {
        Objective::Cells if !game.level.has_slides() => Objective::Moves,
        Objective::Keys if (game.items.keys | game.items.small_keys) & !game.required == 0 => {
            Objective::Moves
        }
        _ => objective,
    }
}

fn search(game: &Game<'_>, objective: Objective, budget: &Budget, known: &mut Known) -> Result<Answer, Stop> {
    let start = game.start();
    if game.grid.cell(start.at).kind() == Kind::Wall {
        return Ok(Err(Why::StartInWall(start.at)));
    }
    if game.goal_met(start) {
        return Ok(Ok(Vec::new()));
    }
    if game.level.rules().goal == Goal::Exit && !game.grid.has(Kind::Exit) {
        return Ok(Err(Why::NoExit));
    }
    known.lower_bound = u64::from(matches!(objective, Objective::Moves | Objective::Cells));
    budget.work(1)?;

    let is_static = objective == Objective::Moves && game.obstacles() == 0;
    if is_static && game.required == 0 {
        let solve = if is_walk(game.level) { maze::solve } else { sweep::solve };
        return solve(game, budget, known);
    }
    let fast = match objective {
        Objective::Moves | Objective::Keys if is_walk(game.level) => walk(game, objective, budget, known)?,
        _ if is_static => ice::solve(game, budget, known)?,
        _ => None,
    };
    fast.map_or_else(|| general::solve(game, objective, budget, known), Ok)
}

/// Solves a level that is a walk, unless it has too many landmarks.
fn walk(
    game: &Game<'_>,
    objective: Objective,
    budget: &Budget,
    known: &mut Known,
) -> Result<Option<Answer>, Stop> {
    let counted = if objective == Objective::Keys { game.items.keys } else { 0 };
    let Some(mut graph) = Landmarks::new(game, game.required | game.obstacles() | counted, budget)? else {
        return Ok(None);
    };
    match hops::solve(game, &graph, counted, budget)? {
        Some(route) => Ok(Some(Ok(walked(route)))),
        None => errands::solve(game, &mut graph, counted, budget, known).map(Some),
    }
}

/// No route leaves this module without having won under the plain rules.
fn confirm(level: &Level, mut moves: Vec<Move>, budget: &Budget) -> Result<Result<Solution, Error>, Stop> {
    // A route that is not the best may win by the way, before its planned end.
    let mut play = Play::new(level);
    let mut made = 0;
    while play.status() == Status::Unfinished
        && moves.get(made).is_some_and(|&next| play.step(next) != Status::Illegal)
    {
        made += 1;
        // A short route is not given up for the moment that this takes.
        budget.work(usize::from(made > 1 << 16))?;
    }
    moves.truncate(made);
    if play.status() != Status::Won {
        return Ok(Err(Error::new("the route found does not win when it is replayed")
            .with_help("this is a fault in keymaze: please report it, with the level")));
    }
    Ok(Ok(Solution { route: Route::new(moves, level.rules()), counts: play.counts() }))
}
