//! The fewest moves to the goal from every cell.
//!
//! Exact, because it is a breadth-first search back from the wins over every state that play can
//! reach from any cell.

use crate::error::Error;
use crate::level::{Level, Position, ThingRange};
use crate::limits::{Budget, Limits};
use crate::play::Game;
use crate::state::{STUCK, StateGraph, things_to_win};

/// For each cell of a map, the fewest moves that win from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    width: usize,
    moves: Vec<u32>,
}

impl Distances {
    /// The fewest moves from `position`; `None` where no route wins, nobody can stand, or the map has ended.
    pub fn get(&self, position: Position) -> Option<u32> {
        let row = self.moves.chunks(self.width).nth(position.row)?;
        row.get(position.column).copied().filter(|&moves| moves != STUCK)
    }

    /// The distance of each cell, in reading order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<u32>> {
        self.moves.iter().map(|&moves| (moves != STUCK).then_some(moves))
    }
}

/// The fewest moves that win from each cell, for a walker put there with only that cell's pickup.
///
/// ```
/// use keymaze::{Level, Limits, distances};
///
/// let level: Level = "@.~$#.".parse()?;
/// let table = distances(&level, &Limits::default())?;
/// assert_eq!(table.iter().collect::<Vec<_>>(), [Some(2), Some(1), Some(1), Some(0), None, None]);
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// With several walkers, and where a limit comes first; see [`Error::stop`].
pub fn distances(level: &Level, limits: &Limits) -> Result<Distances, Error> {
    level.require_one_walker("a table of distances")?;
    let (game, budget) = (Game::new(level), Budget::new(limits));
    budget.charge(level.heap_size())?;
    let roots = || level.grid.spots().map(|at| Some((at, game.put_on(at)?)));
    let tracked = things_to_win(&game, ThingRange::default());
    let mut of_roots =
        StateGraph::explore(game, roots().flatten(), tracked, &budget)?.distances(&budget)?.into_iter();
    let mut moves = budget.filled(STUCK, level.width() * level.height())?;
    for (cell, (at, facts)) in moves.iter_mut().zip(roots()).filter_map(|(cell, root)| Some((cell, root?))) {
        *cell =
            of_roots.next().map_or(STUCK, |distance| if game.goal_met(at, &facts) { 0 } else { distance });
    }
    Ok(Distances { width: level.width(), moves })
}
