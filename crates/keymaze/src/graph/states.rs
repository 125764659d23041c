//! Every state that play can reach from some roots, with every move between them.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Slider;
use crate::level::{Held, Spot};
use crate::limits::Budget;
use crate::play::{End, Game, State};
use crate::{Direction, Stop};

/// A state's number. States are numbered breadth first, the roots before all others.
pub(crate) type StateId = u32;

/// Where a move leads that wins, and one that loses or is illegal.
pub(crate) const WON: StateId = StateId::MAX - 1;
pub(crate) const NOWHERE: StateId = StateId::MAX;

/// The distance of a state from which no route wins.
pub(crate) const STUCK: u32 = u32::MAX;

pub(crate) struct StateGraph {
    spots: Vec<Spot>,
    held: Vec<Held>,
    directions: usize,
    /// For each state, where each of its moves leads.
    moves: Vec<StateId>,
}

/// Finds a state's number: by its cell where it holds nothing, and else by its hash.
struct Index {
    empty_handed: Vec<StateId>,
    others: HashTable<u32>,
    /// The states in `others`, whose entries are indices into this.
    hashed: Vec<StateId>,
}

impl StateGraph {
    /// Explores from `roots`, which differ from each other. States keep only what is in `tracked`.
    pub fn explore(
        game: &Game<'_>,
        roots: impl Iterator<Item = State>,
        tracked: Held,
        budget: &Budget,
    ) -> Result<StateGraph, Stop> {
        let (directions, mut slider) = (game.level.rules().moves(), Slider::new(game, budget)?);
        let mut graph = StateGraph {
            spots: Vec::new(),
            held: Vec::new(),
            directions: directions.len(),
            moves: Vec::new(),
        };
        let empty_handed = budget.filled(NOWHERE, game.grid.bytes().len())?;
        let mut index = Index { empty_handed, others: HashTable::new(), hashed: Vec::new() };
        for root in roots {
            budget.work(1)?;
            graph.number(State { held: root.held & tracked, ..root }, &mut index, budget)?;
        }
        while graph.moves.len() < graph.len() * directions.len() {
            let from = graph.state((graph.moves.len() / directions.len()) as StateId);
            budget.work(4 * directions.len())?;
            for &direction in directions {
                let outcome = slider.play(from, direction)?;
                let to = match outcome.end {
                    End::Rest => graph.number(
                        State { held: outcome.state.held & tracked, ..outcome.state },
                        &mut index,
                        budget,
                    )?,
                    End::Won => WON,
                    End::Illegal | End::Lost(_) => NOWHERE,
                };
                budget.push(&mut graph.moves, to)?;
            }
        }
        budget.refund(
            index.others.allocation_size() + 4 * (index.hashed.capacity() + index.empty_handed.len()),
        );
        Ok(graph)
    }

    #[inline]
    fn number(&mut self, state: State, index: &mut Index, budget: &Budget) -> Result<StateId, Stop> {
        let new = StateId::try_from(self.len()).ok().filter(|&new| new < WON / 8).ok_or(Stop::Memory)?;
        if state.held == 0 {
            match &mut index.empty_handed[state.at as usize] {
                slot @ &mut NOWHERE => *slot = new,
                &mut known => return Ok(known),
            }
        } else {
            let (hash, Index { others, hashed, .. }) = (FxBuildHasher.hash_one(state), index);
            if let Some(&entry) = others.find(hash, |&entry| self.state(hashed[entry as usize]) == state) {
                return Ok(hashed[entry as usize]);
            }
            let hash_of = |entry: usize| FxBuildHasher.hash_one(self.state(hashed[entry]));
            if others.len() == others.capacity() {
                budget.regrow_index(others, hash_of)?;
            }
            others.insert_unique(hash, hashed.len() as u32, |&entry| hash_of(entry as usize));
            budget.push(hashed, new)?;
        }
        budget.push(&mut self.spots, state.at)?;
        budget.push(&mut self.held, state.held)?;
        Ok(new)
    }

    pub fn len(&self) -> usize {
        self.spots.len()
    }

    #[inline]
    pub fn state(&self, id: StateId) -> State {
        State { at: self.spots[id as usize], held: self.held[id as usize] }
    }

    /// Each move of a state, with where it leads.
    #[inline]
    pub fn moves(&self, id: StateId) -> impl Iterator<Item = (Direction, StateId)> {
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
                    queue.push((index / self.directions) as StateId);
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
                        queue.push(from as StateId);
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
