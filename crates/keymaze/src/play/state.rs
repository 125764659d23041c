//! The state of a game between two moves, and whose turn a move is.
//!
//! A state is the first walker's cell and the [facts](super::facts), which hold the cells of the others. For another
//! walker's move the two change places. So a move is always that of one [`Walker`], whose facts say where all the
//! others stand.

use super::event::Event;
use super::facts::{Facts, WideFacts};
use super::game::{Game, Walker};
use super::outcome::Outcome;
use super::route::Move;
use crate::level::Spot;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<F = WideFacts> {
    /// Where the first walker rests.
    pub at: Spot,
    pub facts: F,
}

impl<F: Facts> State<F> {
    /// Where each walker rests.
    pub fn walkers(&self) -> impl Iterator<Item = Spot> {
        [self.at].into_iter().chain(self.facts.other_walkers().iter().copied())
    }

    /// What a move comes to, and the state that it leaves, even where it wins or loses.
    #[inline]
    pub fn after(
        &self,
        game: &Game<'_>,
        next: Move,
        events: impl FnMut(Event, &Walker<F>),
    ) -> (Outcome, Self) {
        let mut walker = Walker { at: self.at, heading: next.direction, facts: self.facts.clone() };
        let outcome = walker.take_turn(next, |walker| game.play(walker, events));
        (outcome, State { at: walker.at, facts: walker.facts })
    }
}

impl<F: Facts> Walker<F> {
    /// Lets `play` make the move `next`, with its walker in place of this one, which is the first.
    #[inline(always)]
    pub fn take_turn<R>(&mut self, next: Move, play: impl FnOnce(&mut Self) -> R) -> R {
        self.heading = next.direction;
        self.change_places(next.walker);
        let result = play(self);
        self.change_places(next.walker);
        result
    }

    #[inline(always)]
    fn change_places(&mut self, walker: u8) {
        if let Some(other) = self.facts.other_walkers_mut().get_mut(usize::from(walker).wrapping_sub(1)) {
            std::mem::swap(&mut self.at, other);
        }
    }
}

impl Game<'_> {
    /// How many [actions](super::Action) a player may try.
    #[inline]
    pub fn actions(&self) -> usize {
        self.rules.actions().len()
    }

    pub fn starting_state(&self) -> State {
        State { at: self.start(), facts: self.starting_facts() }
    }
}
