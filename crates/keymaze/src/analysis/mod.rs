//! What a designer asks of a level: par, softlocks, and what can be skipped.

mod advice;
mod check;
mod retrograde;
mod skips;

pub use advice::Advice;
pub use check::{Finding, Shortfall, check};
pub(crate) use retrograde::RetrogradeTable;
pub use skips::Skip;
pub(crate) use skips::Usage;

use std::collections::BTreeMap;

use crate::error::Error;
use crate::level::{Level, Objective, Position};
use crate::limits::{Budget, Limits, Stop};
use crate::play::{Game, Route};
use crate::search::{Verdict, solve_within};

/// The result of [`analyze`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Par and a best route, or why there is none.
    pub verdict: Verdict,
    /// What visiting every state shows, or the limit that came first.
    pub play_space: Result<PlaySpace, Stop>,
}

/// What visiting every state of a level shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlaySpace {
    /// The states that play can reach, the start included. Won and lost games are not states.
    pub states: u64,
    /// Those from which the goal can no longer be met.
    pub softlocks: u64,
    /// A shortest route into one. Its last move seals it; it is empty where the level is unsolvable.
    pub softlock_route: Option<Route>,
    /// The cells on which a walker can be stuck, in reading order.
    pub softlock_cells: Vec<SoftlockCell>,
    /// The winning routes with the fewest moves, counted up to 10^15.
    pub optimal_solutions: u64,
    /// Whether there are more than that.
    pub optimal_solutions_capped: bool,
    /// What a winning route can do without.
    pub skips: Vec<Skip>,
    /// The pickups and exits that no move ever enters, in reading order.
    pub unreachable: Vec<Position>,
}

/// A cell on which a walker can be stuck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoftlockCell {
    /// The cell.
    pub position: Position,
    /// The softlocks at rest there.
    pub softlocks: u64,
    /// All the states at rest there.
    pub states: u64,
}

/// Solves `level` for the fewest moves, and then visits every state that play can reach.
///
/// ```
/// use keymaze::{Level, Limits, analyze};
///
/// let level: Level = "#<@.$".parse()?;
/// let space = analyze(&level, &Limits::default())?.play_space.expect("it is small");
/// assert_eq!((space.states, space.softlocks), (3, 1));
/// assert_eq!(space.softlock_route.unwrap().to_string(), "L");
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// With several walkers.
pub fn analyze(level: &Level, limits: &Limits) -> Result<Analysis, Error> {
    level.require_one_walker("analysis")?;
    let budget = Budget::new(limits);
    let verdict = solve_within(level, Objective::Moves, &budget)?;
    let play_space = match &verdict {
        Verdict::Limit(partial) => Err(partial.stop),
        Verdict::Solved(best) => {
            budget.charge(3 * size_of_val(best.route.moves())).and_then(|()| play_space(level, &budget))
        }
        Verdict::Unsolvable(_) => play_space(level, &budget),
    };
    Ok(Analysis { verdict, play_space })
}

fn play_space(level: &Level, budget: &Budget) -> Result<PlaySpace, Stop> {
    budget.charge(level.heap_size())?;
    let mut table = RetrogradeTable::new(Game::new(level), budget)?;
    let (optimal_solutions, optimal_solutions_capped) = table.best_routes(budget)?;
    let usage = Usage::new(&mut table, budget)?;
    Ok(PlaySpace {
        states: table.states(),
        softlocks: table.softlocks(),
        softlock_route: table.softlock_route(budget)?,
        softlock_cells: softlock_cells(level, &table, budget)?,
        optimal_solutions,
        optimal_solutions_capped,
        skips: usage.skips(&table, budget)?,
        unreachable: usage.unreachable(),
    })
}

fn softlock_cells(
    level: &Level,
    table: &RetrogradeTable<'_>,
    budget: &Budget,
) -> Result<Vec<SoftlockCell>, Stop> {
    let mut cells = BTreeMap::new();
    for (state, _) in table.each_state().filter(|&(_, is_stuck)| is_stuck) {
        budget.work(8)?;
        let new = SoftlockCell { position: level.grid.position(state.at), softlocks: 0, states: 0 };
        let cell = cells.entry(state.at).or_insert(new);
        budget.charge(if cell.softlocks == 0 { 3 * size_of::<SoftlockCell>() } else { 0 })?;
        cell.softlocks += 1;
    }
    for (state, _) in table.each_state() {
        budget.work(4)?;
        cells.get_mut(&state.at).into_iter().for_each(|cell| cell.states += 1);
    }
    Ok(cells.into_values().collect())
}
