//! The best way on from the middle of a game, from a table of the states that lie ahead.

use super::retrograde::RetrogradeTable;
use crate::error::Error;
use crate::level::{Direction, ThingRange};
use crate::limits::{Budget, Limits, Stop};
use crate::play::{Play, Status};
use crate::state::{STUCK, StateGraph, things_to_win};

/// How a game can go on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The fewest moves that still win; `None` where the game is lost or stuck.
    pub moves_left: Option<u64>,
    /// Every first move of such a route.
    pub best_moves: Vec<Direction>,
}

impl Play<'_> {
    /// The best moves from here.
    ///
    /// ```
    /// use keymaze::{Direction, Level, Limits, Play};
    ///
    /// let level: Level = "@._\n._$".parse()?;
    /// let mut play = Play::new(&level);
    /// play.step(Direction::Right);
    /// let advice = play.advice(&Limits::default())?;
    /// assert_eq!((advice.moves_left, advice.best_moves), (Some(2), vec![Direction::Down, Direction::Right]));
    /// # Ok::<(), keymaze::Error>(())
    /// ```
    ///
    /// # Errors
    /// With several walkers, and where a limit comes first; see [`Error::stop`].
    pub fn advice(&self, limits: &Limits) -> Result<Advice, Error> {
        let (board, budget) = (self.board(), &Budget::new(limits));
        let game = board.game;
        game.level.require_one_walker("advice")?;
        if self.status() == Status::Limit {
            return Err(Stop::LongMove.into());
        }
        if self.status() != Status::Unfinished {
            return Ok(Advice {
                moves_left: (self.status() == Status::Won).then_some(0),
                best_moves: Vec::new(),
            });
        }
        let tracked = things_to_win(&game, ThingRange::default());
        let graph = StateGraph::explore(game, [(board.walkers[0], board.facts.clone())], tracked, budget)?;
        let table = RetrogradeTable { level: game.level, to_go: graph.distances(budget)?, graph };
        let moves_left = (table.to_go[0] != STUCK).then(|| table.to_go[0].into());
        Ok(Advice { moves_left, best_moves: table.best_moves(0).map(|(direction, _)| direction).collect() })
    }
}
