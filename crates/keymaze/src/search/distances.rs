//! The fewest moves to the goal from every cell.
//!
//! Exact, because it is a breadth-first search back from the wins over every state that play can
//! reach from any cell.

use crate::error::Error;
use crate::level::{Level, Position, ThingRange};
use crate::limits::{Budget, Limits};
use crate::play::Game;
use crate::space::{LevelSpace, MovesLeft, Table, things_to_win};

/// For each cell of a map, the fewest moves that win from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    width: usize,
    moves: Vec<MovesLeft>,
}

impl Distances {
    /// The fewest moves from `position`; `None` where no route wins, nobody can stand, or the map has ended.
    pub fn get(&self, position: Position) -> Option<u32> {
        let row = self.moves.chunks(self.width).nth(position.row)?;
        row.get(position.column)?.get()
    }

    /// The distance of each cell, in reading order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<u32>> {
        self.moves.iter().map(|moves| moves.get())
    }
}

/// The fewest moves that win from each cell, for a walker put there with only that cell's pickup. Among several it is
/// the first that must leave, and the others stand on their starts.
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
/// Where a limit comes first; see [`Error::stop`].
pub fn distances(level: &Level, limits: &Limits) -> Result<Distances, Error> {
    let (game, budget) = (Game::new(level), &Budget::new(limits));
    budget.charge(level.heap_size())?;
    let mut space = LevelSpace::new(game, things_to_win(&game, ThingRange::default()), budget)?;
    // The cells where a walker can stand and has not won yet: the state there, and the index of each.
    let (mut moves, mut roots, mut cells) = (Vec::new(), Vec::new(), Vec::new());
    for at in level.grid.spots() {
        budget.work(1)?;
        let state = game.put_on(at);
        let is_won = state.as_ref().is_some_and(|state| state.meets_goal(&game));
        if let Some(state) = state.filter(|_| !is_won) {
            budget.push(&mut roots, space.pack(state)?)?;
            budget.push(&mut cells, moves.len() as u32)?;
        }
        budget.push(&mut moves, if is_won { MovesLeft::NONE } else { MovesLeft::STUCK })?;
    }
    let table = Table::new(&mut space, &roots, u64::MAX, budget)?;
    for (cell, row) in cells.into_iter().zip(roots.into_iter().filter_map(|root| table.graph.find(root))) {
        moves[cell as usize] = table.moves_left(row);
    }
    Ok(Distances { width: level.width(), moves })
}
