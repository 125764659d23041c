//! Walkers that an exit treats alike can change places, and the game goes on as it would have.
//!
//! So a search may keep only *sorted* states, in which the cells of each such group fall from walker to walker. Its
//! moves then name places in that order, and must be [renumbered](Game::renumbered) to make a route.

use super::crowd::EachWalker;
use super::event::ignore_events;
use super::facts::Facts;
use super::game::Game;
use super::route::Move;
use super::state::State;
use crate::level::{Crowd, Spot};

impl Game<'_> {
    /// Sorts the state with these `facts` and the first walker `at` a cell.
    #[inline(always)]
    pub fn sort_walkers(&self, at: &mut Spot, facts: &mut impl Facts) {
        let others = facts.other_walkers_mut();
        if !others.is_empty() {
            let sorted = self.in_order(*at, others);
            [at].into_iter().chain(others).zip(sorted).for_each(|(own, (cell, _))| *own = cell);
        }
    }

    pub fn sorted_start(&self) -> State {
        let mut start = self.starting_state();
        self.sort_walkers(&mut start.at, &mut start.facts);
        start
    }

    /// The move in `state` that is the same as this one in the sorted state.
    pub fn renumbered_move(&self, state: &State, next: Move) -> Move {
        if self.rules.crowd == Crowd::Tilt {
            return next;
        }
        Move {
            walker: self.in_order(state.at, state.facts.other_walkers())[usize::from(next.walker)].1,
            ..next
        }
    }

    /// The route from the start, for moves that were found among sorted states.
    pub fn renumbered(&self, mut moves: Vec<Move>) -> Vec<Move> {
        if self.rules.movers() > 1 {
            moves.iter_mut().fold(self.starting_state(), |state, next| {
                *next = self.renumbered_move(&state, *next);
                state.after(self, *next, ignore_events).1
            });
        }
        moves
    }

    /// For each place of the sorted state, its cell and the walker that stands there.
    fn in_order(&self, first: Spot, others: &[Spot]) -> EachWalker<(Spot, u8)> {
        let mut places: EachWalker<_> = [first].iter().chain(others).copied().zip(0..).collect();
        let at_exit = &self.level.at_exit;
        for new in 1..places.len() {
            let mut place = new;
            for before in (0..new).rev().filter(|&before| at_exit[before] == at_exit[new]) {
                if places[before].0 >= places[place].0 {
                    break;
                }
                places.swap(before, place);
                place = before;
            }
        }
        places
    }
}
