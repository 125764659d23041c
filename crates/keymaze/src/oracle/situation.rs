//! A state of a game, without its score.

use crate::level::{MAX_WALKERS, Spot};
use crate::play::{End, Game, Move, Walker, WideFacts, ignore_events};

/// Where each walker rests, padded with 0.
pub(super) type Walkers = [Spot; MAX_WALKERS];

#[inline]
pub(super) fn padded(walkers: &[Spot]) -> Walkers {
    std::array::from_fn(|index| walkers.get(index).copied().unwrap_or(0))
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Situation {
    pub walkers: Walkers,
    pub facts: WideFacts,
}

impl Situation {
    pub fn new(walkers: &[Spot], facts: WideFacts) -> Self {
        Situation { walkers: padded(walkers), facts }
    }

    /// What a move comes to, and what it leaves.
    pub fn after(&self, game: &Game<'_>, next: Move) -> (End, Situation) {
        let (mut walkers, index) = (self.walkers, usize::from(next.walker));
        let mut mover = Walker { at: walkers[index], heading: next.direction, facts: self.facts.clone() };
        let end = game.play(&mut mover, ignore_events).end;
        walkers[index] = mover.at;
        (end, Situation { walkers, facts: mover.facts })
    }
}
