//! What a search needs to know of a game.

use super::packer::PackedState;
use crate::limits::Stop;
use crate::play::{Action, End};

/// A game for one player, with no chance in it. Its states are the games that go on: won and lost ones are not states.
///
/// A state is a small number, such as a cell, and a word for all else. Tables are smallest where most moves change
/// only the number.
///
/// A space may remember what it has worked out, which is why a move takes it by `&mut`. Each thread needs its own.
pub(crate) trait StateSpace {
    /// How many actions a player may try in the states with this number.
    fn actions(&self, at: u32) -> usize;

    fn successor(&mut self, from: PackedState, action: Action) -> Result<Successor<PackedState>, Stop>;
}

/// Where an action leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Successor<S> {
    State(S),
    Won,
    Lost,
    Illegal,
}

impl<S> Successor<S> {
    /// That of a level's move, which has come to `end` and left `state`.
    #[inline(always)]
    pub fn of_move(end: End, state: S) -> Result<Self, Stop> {
        match end {
            End::Rest => Ok(Successor::State(state)),
            End::Won => Ok(Successor::Won),
            End::Lost(_) => Ok(Successor::Lost),
            End::Illegal => Ok(Successor::Illegal),
            End::TooLong => Err(Stop::LongMove),
        }
    }

    #[inline(always)]
    pub fn state(self) -> Option<S> {
        if let Successor::State(state) = self { Some(state) } else { None }
    }

    #[inline(always)]
    pub fn map<T>(self, change: impl FnOnce(S) -> T) -> Successor<T> {
        match self {
            Successor::State(state) => Successor::State(change(state)),
            Successor::Won => Successor::Won,
            Successor::Lost => Successor::Lost,
            Successor::Illegal => Successor::Illegal,
        }
    }

    #[inline(always)]
    pub fn try_map<T>(self, change: impl FnOnce(S) -> Result<T, Stop>) -> Result<Successor<T>, Stop> {
        match self {
            Successor::State(state) => change(state).map(Successor::State),
            end => Ok(end.map(|_| unreachable!("it is no state"))),
        }
    }
}
