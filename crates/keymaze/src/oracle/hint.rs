//! What the oracle says of one state.

use crate::bits::bits;
use crate::play::{Action, Move};

/// How a game can go on, from [`Oracle::hint`](super::Oracle::hint).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    moves_left: Option<u64>,
    best_actions: u16,
    /// Those of the rules, by which actions are numbered. 0 without a best action.
    directions: u8,
}

impl Hint {
    pub(super) const WON: Hint = Hint { moves_left: Some(0), best_actions: 0, directions: 0 };
    pub(super) const NO_WIN: Hint = Hint { moves_left: None, ..Hint::WON };

    pub(super) fn new(moves_left: u64, best_actions: u16, directions: u8) -> Hint {
        Hint { moves_left: Some(moves_left), best_actions, directions }
    }

    /// The fewest moves that still win: 0 once the game is won, and `None` where it is lost or stuck.
    pub fn moves_left(self) -> Option<u64> {
        self.moves_left
    }

    /// Every first move of such a route.
    pub fn best_moves(self) -> impl Iterator<Item = Move> {
        bits(self.best_actions.into()).map(move |action| Action(action as u32).to_move(self.directions))
    }

    /// The same moves as a set: bit `n` stands for the `n`th of the rules' [actions](crate::Rules::actions).
    pub fn best_actions(self) -> u16 {
        self.best_actions
    }
}

/// How a game can go on, from [`Play::advice`](crate::Play::advice).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The fewest moves that still win; `None` where the game is lost or stuck.
    pub moves_left: Option<u64>,
    /// Every first move of such a route.
    pub best_moves: Vec<Move>,
}

impl From<Hint> for Advice {
    fn from(hint: Hint) -> Advice {
        Advice { moves_left: hint.moves_left, best_moves: hint.best_moves().collect() }
    }
}
