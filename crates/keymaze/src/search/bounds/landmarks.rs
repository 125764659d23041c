//! The things that every win touches, and the order that barriers force on them.

use super::precedence::Precedence;
use super::relaxation::Relaxation;
use crate::bits::bits;
use crate::graph::{Reachability, needs};
use crate::level::Held;
use crate::limits::{Budget, Stop};
use crate::space::Id;

/// A thing with more waypoints than this says too little of where the walker must go to repay them.
const MAX_SITES: usize = 32;

/// Landmarks are the items of a tour, and their waypoints its sites.
pub(in crate::search) struct Landmarks {
    /// The thing that each item is.
    things: Vec<Held>,
    /// The item and the waypoint of each site, in the order of the items.
    pub sites: Vec<(usize, Id)>,
    /// For each waypoint, the set of its item.
    items_at: Vec<u64>,
    pub precedence: Precedence,
}

impl Landmarks {
    /// Those among the things `candidates`, for a relaxation that can be won. `reach` comes from [`Reachability::without_each`].
    pub fn new(
        relaxation: &Relaxation<'_>,
        reach: &Reachability,
        candidates: Held,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (mut things, mut sites, mut cut_off) = (Vec::new(), Vec::new(), Vec::new());
        for thing in bits(candidates & needs(reach.wins)).map(|bit| 1 << bit) {
            let waypoints = (0..).zip(&relaxation.gives).filter(|&(_, &gives)| gives == thing);
            let own: Vec<_> =
                waypoints.map(|(waypoint, _)| (things.len(), waypoint)).take(MAX_SITES + 1).collect();
            if own.len() <= MAX_SITES {
                things.push(thing);
                sites.extend(own);
                cut_off.push(!reach.taken_in(thing.into()) & !thing);
            }
        }
        let mut items_at = budget.filled(0, relaxation.gives.len())?;
        sites.iter().for_each(|&(item, waypoint)| items_at[waypoint as usize] = 1 << item);
        let later: Vec<u64> = cut_off.into_iter().map(|cut_off| items_among(&things, cut_off)).collect();
        Ok(Landmarks { things, sites, items_at, precedence: Precedence::new(&later) })
    }

    /// The item that the walker touches at `waypoint`, as a set.
    #[inline]
    pub fn at(&self, waypoint: Id) -> u64 {
        self.items_at[waypoint as usize]
    }

    /// The items that are among `things`.
    pub fn among(&self, things: Held) -> u64 {
        items_among(&self.things, things)
    }

    /// The things that `items` are.
    pub fn things(&self, items: u64) -> Held {
        bits(items).filter_map(|item| self.things.get(item)).sum()
    }
}

fn items_among(items: &[Held], things: Held) -> u64 {
    items.iter().rev().fold(0, |set, &thing| set << 1 | u64::from(thing & things != 0))
}
