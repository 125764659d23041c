//! The states in which the leader stands on one cell, its *post*.
//!
//! Most moves are the helpers', and keep the post. So one thread can make them all without a lock, in a set that fits
//! the processor's cache. A move of the leader sends the helpers' placement on to another post.

use super::rink::{Cell, Helpers, Rink};
use super::seen::{Ranks, Seen, insert_bit};
use crate::graph::branchless_vec::{BATCH, BranchlessVec};
use crate::limits::{Budget, Stop};

/// Placements on their way to a post.
pub(super) type Parcel<const K: usize> = Vec<Helpers<K>>;

#[derive(Default)]
pub(super) struct Post<const K: usize> {
    seen: Seen<K>,
    /// Each placement that has been seen, by its fewest moves; in rising order, and with no empty layer.
    layers: Vec<(usize, BranchlessVec<Helpers<K>>)>,
    /// What has been sent here and not yet looked at, with its moves.
    waiting: Vec<(usize, Parcel<K>)>,
    /// What the latest round sends on, with where to.
    pub outgoing: Vec<(Cell, Parcel<K>)>,
    /// The bytes of the parcels that the latest round has used up.
    pub freed: usize,
}

/// What one post does at a time: it finds the states that take so many `moves`.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub leader: Cell,
    pub moves: usize,
    /// The first round for that many moves makes the helpers' moves. Later ones only take in parcels.
    pub is_first: bool,
}

impl<const K: usize> Post<K> {
    pub fn layer(&self, moves: usize) -> &[Helpers<K>] {
        self.layers.binary_search_by_key(&moves, |layer| layer.0).map_or(&[], |index| &self.layers[index].1)
    }

    pub fn receive(&mut self, moves: usize, parcel: Parcel<K>, budget: &Budget) -> Result<(), Stop> {
        budget.push(&mut self.waiting, (moves, parcel))
    }

    /// The states whose helpers move in this round.
    fn parents(&self, Round { moves, is_first, .. }: Round) -> &[Helpers<K>] {
        moves.checked_sub(1).filter(|_| is_first).map_or(&[], |moves| self.layer(moves))
    }

    /// How many placements the round has to look at.
    pub fn size_of(&self, round: Round) -> usize {
        let parcels = self.waiting.iter().filter(|(moves, _)| *moves == round.moves);
        4 * K * self.parents(round).len() + parcels.map(|(_, parcel)| parcel.len()).sum::<usize>()
    }

    pub fn work(&mut self, round: Round, rink: &Rink, ranks: &Ranks<K>, budget: &Budget) -> Result<(), Stop> {
        let mut layer =
            self.layers.pop_if(|last| last.0 == round.moves).map(|last| last.1).unwrap_or_default();
        let (known, mut seen) = (layer.len(), std::mem::take(&mut self.seen));
        for batch in self.parents(round).chunks(BATCH) {
            seen.tidy(ranks, budget)?;
            move_helpers(batch, round.leader, (rink, ranks), &mut seen, &mut layer, budget)?;
        }
        for (_, parcel) in self.waiting.extract_if(.., |(moves, _)| *moves == round.moves) {
            for batch in parcel.chunks(BATCH) {
                seen.tidy(ranks, budget)?;
                let mut new = layer.appender(batch.len(), budget)?;
                for &helpers in batch {
                    new.push_if(seen.insert(helpers, ranks, budget)?, helpers);
                }
            }
            self.freed += parcel.capacity() * size_of::<Helpers<K>>();
        }
        self.seen = seen;
        budget.note_states(|| layer.len() - known);
        self.move_leader(round.leader, &layer[known..], rink, budget)?;
        if layer.is_empty() { Ok(()) } else { budget.push(&mut self.layers, (round.moves, layer)) }
    }

    fn move_leader(
        &mut self,
        leader: Cell,
        states: &[Helpers<K>],
        rink: &Rink,
        budget: &Budget,
    ) -> Result<(), Stop> {
        // For each direction and number of steps.
        let mut parcels = rink.leader_slides(leader).map(|most| vec![Parcel::new(); most.into()]);
        for &helpers in states {
            budget.work(4)?;
            for (parcels, steps) in parcels.iter_mut().zip(rink.leader_moves(leader, helpers)) {
                parcels
                    .get_mut(usize::from(steps).wrapping_sub(1))
                    .map_or(Ok(()), |parcel| budget.push(parcel, helpers))?;
            }
        }
        for (way, parcels) in parcels.into_iter().enumerate() {
            let filled = (1..).zip(parcels).filter(|(_, parcel)| !parcel.is_empty());
            self.outgoing.extend(filled.map(|(steps, parcel)| (rink.stepped(leader, way, steps), parcel)));
        }
        Ok(())
    }
}

/// Adds to `layer` the new placements that a helper's move leads to.
#[inline(never)]
fn move_helpers<const K: usize>(
    parents: &[Helpers<K>],
    leader: Cell,
    (rink, ranks): (&Rink, &Ranks<K>),
    seen: &mut Seen<K>,
    layer: &mut BranchlessVec<Helpers<K>>,
    budget: &Budget,
) -> Result<(), Stop> {
    budget.work(4 * K * parents.len())?;
    let mut new = layer.appender(4 * K * parents.len(), budget)?;
    if let Some(bits) = seen.bits() {
        for &helpers in parents {
            rink.helper_moves(leader, helpers, |_, _, to| new.push_if(insert_bit(bits, ranks, to), to));
        }
        return Ok(());
    }
    let mut successors = Vec::with_capacity(4 * K * parents.len());
    for &helpers in parents {
        rink.helper_moves(leader, helpers, |_, _, to| successors.extend((to != helpers).then_some(to)));
    }
    successors
        .into_iter()
        .try_for_each(|to| seen.insert(to, ranks, budget).map(|is_new| new.push_if(is_new, to)))
}
