//! What the oracle says of one state.

use crate::bits::bits;
use crate::level::MAX_WALKERS;
use crate::play::{Action, Move};

/// How a game can go on, from [`Oracle::hint`](super::Oracle::hint).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    moves_left: Option<u64>,
    /// A bit for each action.
    best_actions: [u64; MAX_WALKERS * 8 / 64],
    /// Those of the rules, by which actions are numbered. 0 where the game cannot go on.
    directions: u8,
}

impl Hint {
    pub(super) const WON: Hint = Hint { moves_left: Some(0), best_actions: [0; _], directions: 0 };
    pub(super) const NO_WIN: Hint = Hint { moves_left: None, ..Hint::WON };

    /// With no best move yet.
    pub(super) fn new(moves_left: u64, directions: u8) -> Hint {
        Hint { moves_left: Some(moves_left), directions, ..Hint::WON }
    }

    #[inline]
    pub(super) fn with_best(mut self, best: Move) -> Hint {
        let action = usize::from(best.walker) * usize::from(self.directions) + best.direction as usize;
        self.best_actions[action / 64] |= 1 << (action % 64);
        self
    }

    /// The fewest moves that still win: 0 once the game is won, and `None` where it is lost or stuck.
    pub fn moves_left(self) -> Option<u64> {
        self.moves_left
    }

    /// Every first move of such a route.
    pub fn best_moves(self) -> impl Iterator<Item = Move> {
        self.best_actions().map(move |action| Action(action as u32).to_move(self.directions))
    }

    /// The same moves, by their indices among the rules' [actions](crate::Rules::actions).
    pub fn best_actions(self) -> impl Iterator<Item = usize> {
        (0..)
            .step_by(64)
            .zip(self.best_actions)
            .flat_map(|(first, word)| bits(word).map(move |bit| first + bit))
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
