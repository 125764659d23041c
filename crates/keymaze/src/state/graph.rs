//! Every state that play can reach from some roots, with every move between them.

use super::interner::{Id, StateInterner};
use super::packed::State;
use super::successors::{Successors, successors};
use crate::level::{Direction, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{End, Game, WideFacts};

/// Where a move leads that wins, and one that loses or is illegal.
pub(crate) const WON: Id = Id::MAX - 1;
pub(crate) const NOWHERE: Id = Id::MAX;

/// The distance of a state from which no route wins.
pub(crate) const STUCK: u32 = u32::MAX;

/// States are numbered breadth first, the roots before all others.
pub(crate) struct StateGraph<'a> {
    /// What gave the states, and so knows what their packed facts mean.
    pub successors: Box<dyn Successors + 'a>,
    states: Vec<State>,
    directions: usize,
    /// For each state, where each of its moves leads.
    moves: Vec<Id>,
}

impl<'a> StateGraph<'a> {
    /// Explores from `roots`, which differ from each other. States keep only the things in `tracked`.
    pub fn explore(
        game: Game<'a>,
        roots: impl IntoIterator<Item = (Spot, WideFacts)>,
        tracked: WideFacts,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (directions, mut successors) = (game.rules.moves(), successors(game, tracked, budget)?);
        let (mut states, mut moves) = (StateInterner::default(), Vec::new());
        states.reset(game.grid.bytes().len(), 0, budget)?;
        for (at, facts) in roots {
            budget.work(1)?;
            states.intern(successors.state(at, &facts)?, budget)?;
        }
        while let Some(from) = states.get((moves.len() / directions.len()) as Id) {
            budget.work(4 * directions.len())?;
            for &direction in directions {
                let (outcome, state) = successors.play(from, direction)?;
                let to = match outcome.end {
                    End::Rest => states.intern(state, budget)?,
                    End::Won => WON,
                    _ => NOWHERE,
                };
                budget.push(&mut moves, to)?;
            }
        }
        Ok(StateGraph { successors, states: states.into_states(budget), directions: directions.len(), moves })
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub fn state(&self, id: Id) -> State {
        self.states[id as usize]
    }

    /// Each move of a state, with where it leads.
    #[inline]
    pub fn moves(&self, id: Id) -> impl Iterator<Item = (Direction, Id)> {
        Direction::ALL
            .into_iter()
            .zip(self.moves[id as usize * self.directions..][..self.directions].iter().copied())
    }

    /// The fewest moves that win from each state, or [`STUCK`]: breadth first, against the moves.
    pub fn distances(&self, budget: &Budget) -> Result<Vec<u32>, Stop> {
        let mut distances = budget.filled(STUCK, self.len())?;
        budget.scoped(|| {
            // The moves into each state, as linked lists of indices into `moves`.
            let (mut first, mut next) =
                (budget.filled(NOWHERE, self.len())?, budget.filled(NOWHERE, self.moves.len())?);
            let mut queue = Vec::new();
            budget.reserve(&mut queue, self.len())?;
            for (index, &to) in self.moves.iter().enumerate() {
                budget.work(1)?;
                if to < WON {
                    next[index] = std::mem::replace(&mut first[to as usize], index as u32);
                } else if to == WON && std::mem::replace(&mut distances[index / self.directions], 1) == STUCK
                {
                    queue.push((index / self.directions) as Id);
                }
            }
            let mut done = 0;
            while let Some(&to) = queue.get(done) {
                let mut index = first[to as usize];
                while index != NOWHERE {
                    budget.work(2)?;
                    let from = index as usize / self.directions;
                    if distances[from] == STUCK {
                        distances[from] = distances[to as usize] + 1;
                        queue.push(from as Id);
                    }
                    index = next[index as usize];
                }
                done += 1;
            }
            Ok(())
        })?;
        Ok(distances)
    }
}
