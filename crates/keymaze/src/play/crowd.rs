//! A move of the player, in which one walker or each of them makes a move of its own.
//!
//! A state is the first walker's cell and the [facts](super::facts), which hold the cells of the others. For another
//! walker's move the two change places. So that move is always one of a [`Walker`] whose facts say where all the
//! others stand.

use std::cmp::Reverse;
use std::convert::Infallible;

use smallvec::{SmallVec, smallvec};

use super::event::Event;
use super::facts::Facts;
use super::game::{Game, Walker};
use super::outcome::{End, Loss, Outcome, Tally};
use super::route::Move;
use crate::level::{AtExit, Crowd, Goal, MAX_WALKERS, Spot, Trigger};

/// The cell of a walker that has left. It is a corner of the frame, from which no move can begin.
pub(crate) const GONE: Spot = 0;

/// Something for each walker.
pub(crate) type EachWalker<T> = SmallVec<[T; MAX_WALKERS]>;

/// Makes one walker's own move, given its index.
type OwnMove<'a, F, E> = dyn FnMut(u8, &mut Walker<F>) -> Result<Outcome, E> + 'a;

impl<F: Facts> Walker<F> {
    /// The cell of each walker, where this is the first.
    pub(super) fn cells(&self) -> impl Iterator<Item = Spot> {
        [self.at].into_iter().chain(self.facts.other_walkers().iter().copied())
    }

    /// Lets `work` have another walker in place of this one, which is the first.
    #[inline(always)]
    pub(super) fn in_place_of_first<R>(&mut self, walker: u8, work: impl FnOnce(&mut Self) -> R) -> R {
        self.change_places(walker);
        let result = work(self);
        self.change_places(walker);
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
    /// Makes the player's move, and reports it to `events` with the index of the walker that is moving.
    #[inline]
    pub fn take_turn<F: Facts>(
        &self,
        first: &mut Walker<F>,
        next: Move,
        mut events: impl FnMut(u8, Event, &Walker<F>),
    ) -> Outcome {
        let Ok(outcome) = self.take_turn_by(first, next, |index, walker| {
            Ok::<_, Infallible>(self.play(walker, |event, walker| events(index, event, walker)))
        });
        outcome
    }

    /// The same, with each walker's own move made by `play`, which must do as [`Game::play`] does.
    #[inline(always)]
    pub fn take_turn_by<F: Facts, E>(
        &self,
        first: &mut Walker<F>,
        next: Move,
        mut play: impl FnMut(u8, &mut Walker<F>) -> Result<Outcome, E>,
    ) -> Result<Outcome, E> {
        first.heading = next.direction;
        if first.facts.other_walkers().is_empty() {
            play(0, first)
        } else {
            self.move_crowd(first, next, &mut play)
        }
    }

    fn move_crowd<F: Facts, E>(
        &self,
        first: &mut Walker<F>,
        next: Move,
        play: &mut OwnMove<'_, F, E>,
    ) -> Result<Outcome, E> {
        let (phase, mut tally, mut is_legal) = (first.facts.phase(), Tally::default(), false);
        for walker in self.movers(first, next) {
            first.heading = next.direction;
            let own = first.in_place_of_first(walker, |mover| self.own_move(walker, mover, play))?;
            // To hazards a tilt is one move.
            first.facts.set_phase(phase);
            tally = tally + own.tally;
            match own.end {
                End::Illegal => {}
                End::Rest => is_legal = true,
                end => return Ok(Outcome { end, tally }),
            }
        }
        if !is_legal {
            return Ok(Outcome { end: End::Illegal, tally });
        }
        first.facts.count_move(self.level.wiring.period);
        let is_won = match self.rules.goal {
            Goal::Exit => {
                first.cells().zip(&self.level.at_exit).all(|(at, &role)| at == GONE || role != AtExit::Leave)
            }
            Goal::Collect => self.is_ready_to_win(&first.facts),
        };
        Ok(Outcome { end: if is_won { End::Won } else { End::Rest }, tally })
    }

    /// The walkers that move, in their order. In a tilt the foremost go first.
    fn movers<F: Facts>(&self, first: &Walker<F>, next: Move) -> EachWalker<u8> {
        if self.rules.crowd != Crowd::Tilt {
            return smallvec![next.walker];
        }
        let (down, right) = next.direction.offset();
        let rank = |(at, walker): (Spot, u8)| {
            let position = self.grid.position(at);
            (Reverse(down * position.row as isize + right * position.column as isize), at, walker)
        };
        let mut ranks: EachWalker<_> =
            first.cells().zip(0..).filter(|&(at, _)| at != GONE).map(rank).collect();
        ranks.sort_unstable();
        ranks.into_iter().map(|(.., walker)| walker).collect()
    }

    /// What would win for one walker alone may only take it off the map, or wait for the rest of a tilt.
    fn own_move<F: Facts, E>(
        &self,
        index: u8,
        walker: &mut Walker<F>,
        play: &mut OwnMove<'_, F, E>,
    ) -> Result<Outcome, E> {
        let at_exit = self.level.at_exit[usize::from(index)];
        walker.facts.set_ignores_exits(at_exit == AtExit::Ignore);
        let outcome = play(index, walker);
        walker.facts.set_ignores_exits(false);
        let outcome = outcome?;
        let end = match (outcome.end, self.rules.goal) {
            (End::Won, Goal::Exit) if at_exit == AtExit::Lose => End::Lost(Loss::Exit),
            (End::Won, Goal::Exit) => {
                walker.at = GONE;
                End::Rest
            }
            (End::Won, Goal::Collect) if self.rules.finish == Trigger::Stop => End::Rest,
            (end, _) => end,
        };
        Ok(Outcome { end, ..outcome })
    }
}
