//! The moves that seal a game's fate.

use std::collections::BTreeMap;

use crate::error::Error;
use crate::level::{Direction, Level, Position, ThingRange};
use crate::limits::{Budget, Limits};
use crate::play::Game;
use crate::state::{Id, NOWHERE, STUCK, StateGraph, WON, things_to_win};

/// A move that can lead from a game that could be won into a softlock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FatalMove {
    /// Where the walker stands.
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
/// With several walkers, and where a limit comes before every state is visited; see [`Error::stop`].
pub fn fatal_moves(level: &Level, limits: &Limits) -> Result<Vec<FatalMove>, Error> {
    level.require_one_walker("finding fatal moves")?;
    let (game, budget) = (Game::new(level), &Budget::new(limits));
    let start = (!game.is_won_at_start()).then(|| (game.start(), game.starting_facts()));
    let graph = StateGraph::explore(game, start, things_to_win(&game, ThingRange::default()), budget)?;
    let to_go = graph.distances(budget)?;
    let is_stuck = |id: Id| id < WON && to_go[id as usize] == STUCK;
    let moves = || {
        let winnable = (0..graph.len() as Id).filter(|&id| !is_stuck(id));
        winnable.flat_map(|id| graph.moves(id).map(move |(way, to)| (id, way, to)))
    };
    let mut always_fatal = BTreeMap::new();
    for (id, way, _) in moves().filter(|&(.., to)| is_stuck(to)) {
        budget.work(8)?;
        if always_fatal.insert((graph.state(id).at, way), true).is_none() {
            budget.charge(3 * size_of::<FatalMove>())?;
        }
    }
    for (id, way, _) in moves().filter(|&(.., to)| to != NOWHERE && !is_stuck(to)) {
        budget.work(8)?;
        always_fatal.entry((graph.state(id).at, way)).and_modify(|is_always| *is_always = false);
    }
    let listed = |((spot, direction), is_always_fatal)| FatalMove {
        from: level.grid.position(spot),
        direction,
        is_always_fatal,
    };
    Ok(always_fatal.into_iter().map(listed).collect())
}
