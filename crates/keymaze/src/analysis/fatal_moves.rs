//! The moves that seal a game's fate.

use std::collections::BTreeMap;

use crate::error::Error;
use crate::level::{Crowd, Direction, Level, Position, Spot, ThingRange};
use crate::limits::{Budget, Limits};
use crate::play::{EachWalker, Game};
use crate::space::{LevelSpace, Row, Successor, things_to_win};

/// A move that can lead from a game that could be won into a softlock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FatalMove {
    /// Where the walker stands. A tilt is listed for each walker that must leave.
    pub from: Position,
    /// The way that it sets off.
    pub direction: Direction,
    /// Whether that is never safe. Else it depends on what is held and what has changed.
    pub is_always_fatal: bool,
}

/// Every fatal move, in reading order. A move that loses at once is not among them.
///
/// ```
/// use keymaze::{Direction, Level, Limits, fatal_moves};
///
/// let moves = fatal_moves(&"#<@.$".parse::<Level>()?, &Limits::default())?;
/// assert_eq!((moves.len(), moves[0].direction), (1, Direction::Left));
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// Where a limit comes before every state is visited; see [`Error::stop`].
pub fn fatal_moves(level: &Level, limits: &Limits) -> Result<Vec<FatalMove>, Error> {
    let (game, budget) = (Game::new(level), &Budget::new(limits));
    let mut space = LevelSpace::new(game, things_to_win(&game, ThingRange::default()), budget)?;
    let table = &space.table(u64::MAX)?;
    let space = &space;
    let is_stuck = |to: Successor<Row>| to.state().is_some_and(|to| table.is_stuck(to));
    let moves = || {
        let (graph, winnable) = (&table.graph, table.graph.rows().filter(|&row| !table.is_stuck(row)));
        winnable.flat_map(move |row| {
            let state = space.unpack(graph.state(row));
            graph.actions(row).flat_map(move |action| {
                let (next, to) = (space.move_of(action), graph.successor(row, action));
                let cells: EachWalker<Spot> = match game.rules.crowd {
                    Crowd::Tilt => state.leavers(&game).collect(),
                    _ => state.walkers().nth(next.walker.into()).into_iter().collect(),
                };
                cells.into_iter().map(move |at| (at, next.direction, to))
            })
        })
    };
    let mut always_fatal = BTreeMap::new();
    for (at, direction, _) in moves().filter(|&(.., to)| is_stuck(to)) {
        budget.work(8)?;
        if always_fatal.insert((at, direction), true).is_none() {
            budget.charge(3 * size_of::<FatalMove>())?;
        }
    }
    for (at, direction, to) in moves() {
        budget.work(4)?;
        if !matches!(to, Successor::Lost | Successor::Illegal) && !is_stuck(to) {
            always_fatal.entry((at, direction)).and_modify(|is_always| *is_always = false);
        }
    }
    let listed = |((spot, direction), is_always_fatal)| FatalMove {
        from: level.grid.position(spot),
        direction,
        is_always_fatal,
    };
    Ok(always_fatal.into_iter().map(listed).collect())
}
