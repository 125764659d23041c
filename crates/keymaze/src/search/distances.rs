//! The fewest moves to the goal from every cell.
//!
//! Exact, because it is a breadth-first search back from the wins over every state that play can
//! reach from any cell.

use crate::graph::{STUCK, StateGraph};
use crate::level::{Items, Keys};
use crate::limits::Budget;
use crate::play::Game;
use crate::{Error, Level, Limits, Position};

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
    if level.items.is_partial {
        // From other cells, a walker could meet the rest.
        Items::new(&level.grid, Keys::for_goal(level.rules().goal))?;
    }
    let (game, budget, grid) = (Game::new(level), Budget::new(limits), &level.grid);
    budget.charge(grid.heap_size())?;
    let root = |at| game.put_on(at);
    let graph =
        StateGraph::explore(&game, grid.spots().filter_map(root), game.required | game.obstacles(), &budget)?;
    let mut of_roots = graph.distances(&budget)?.into_iter();
    let mut moves = budget.filled(STUCK, level.width() * level.height())?;
    for (cell, state) in
        moves.iter_mut().zip(grid.spots().map(root)).filter_map(|(cell, state)| Some((cell, state?)))
    {
        *cell = of_roots.next().map_or(STUCK, |distance| if game.goal_met(state) { 0 } else { distance });
    }
    Ok(Distances { width: level.width(), moves })
}
