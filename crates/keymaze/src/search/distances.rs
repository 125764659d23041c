//! The fewest moves to the goal from every cell.
//!
//! Exact, because it is a breadth-first search back from the wins over every state that play can
//! reach from any cell.

use crate::error::Error;
use crate::level::{Level, Position, ThingRange};
use crate::limits::{Budget, Limits};
use crate::play::{Game, State};
use crate::space::{Exploration, LevelSpace, MovesLeft, Table, things_to_win};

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
    let (game, budget) = (Game::new(level), &Budget::new(limits));
    budget.charge(level.heap_size())?;
    let roots = || level.grid.spots().map(|at| Some(State { at, facts: game.put_on(at)? }));
    let mut space = LevelSpace::new(game, things_to_win(&game, ThingRange::default()), budget)?;
    let mut search = Exploration::default();
    for root in roots().flatten() {
        budget.work(1)?;
        search.states.register(space.pack(&root)?, budget)?;
    }
    let of_roots = Table::new(&mut space, search, u64::MAX, budget)?.moves_left;
    let mut moves = budget.filled(MovesLeft::STUCK, level.width() * level.height())?;
    let cells = moves.iter_mut().zip(roots()).filter_map(|(cell, root)| Some((cell, root?)));
    for ((cell, root), moves_left) in cells.zip(of_roots) {
        *cell = if game.goal_met(root.at, &root.facts) { MovesLeft::NONE } else { moves_left };
    }
    Ok(Distances { width: level.width(), moves })
}
