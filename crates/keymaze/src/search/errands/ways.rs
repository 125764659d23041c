//! Shortest walks between landmarks, through whichever doors are open.
//!
//! Take the shortest walk with every door open. If it crosses doors that are shut, take the shortest
//! that avoids those, and so on. The first walk that crosses no shut door is the shortest of all such,
//! since it was the shortest under fewer restrictions. Walks are kept, and most maps need few.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::network::{Network, Set};
use crate::Stop;
use crate::level::Held;
use crate::limits::Budget;
use crate::search::tour::FAR;

/// A set of sorts of door. Doors of one sort have the same keys.
type Doors = u64;

#[derive(Clone, Copy)]
pub(super) struct Way {
    pub length: u32,
    /// The pickups before its end.
    pub passes: Held,
    doors: Doors,
    /// The doors that no walk between its ends avoids.
    unavoidable: Doors,
    before: u8,
}

pub(super) struct Ways<'a> {
    network: &'a Network,
    budget: &'a Budget,
    /// The keys of each sort of door, and the sort of each landmark.
    keys: Vec<Held>,
    sorts: Vec<Doors>,
    /// From each place to each landmark, with every door open.
    direct: Vec<Vec<Way>>,
    detours: FxHashMap<(usize, Doors), Vec<Way>>,
}

impl<'a> Ways<'a> {
    /// For walks from and to `places`.
    pub fn new(network: &'a Network, places: &[usize], budget: &'a Budget) -> Self {
        let mut keys: Vec<Held> =
            network.landmarks.iter().map(|door| door.opened_by).filter(|&keys| keys != 0).collect();
        keys.sort_unstable();
        keys.dedup();
        let sorts = network
            .landmarks
            .iter()
            .map(|door| keys.binary_search(&door.opened_by).map_or(0, |sort| 1 << sort))
            .collect();
        let direct = vec![Vec::new(); network.len()];
        let mut ways = Ways { network, budget, keys, sorts, direct, detours: FxHashMap::default() };
        places.iter().for_each(|&from| ways.direct[from] = ways.shortest(from, 0));
        for (sort, &keys) in ways.keys.iter().enumerate() {
            let mut parts: Vec<Set> = Vec::new();
            for &from in places {
                let part = parts.iter().copied().find(|part| part.has(from)).unwrap_or_else(|| {
                    *parts.push_mut(network.connected(from, |door| door.opened_by == keys))
                });
                places
                    .iter()
                    .for_each(|&to| ways.direct[from][to].unavoidable |= u64::from(!part.has(to)) << sort);
            }
        }
        ways
    }

    /// The length of the shortest walk with every door open, or [`FAR`].
    pub fn length(&self, from: usize, to: usize) -> u32 {
        self.direct[from][to].length
    }

    pub fn shut(&self, held: Held) -> Doors {
        self.keys.iter().rev().fold(0, |shut, keys| shut << 1 | u64::from(keys & held == 0))
    }

    /// The shortest walk that avoids the doors `shut`, and the doors that were avoided to find it.
    #[inline]
    pub fn open(&mut self, from: usize, to: usize, shut: Doors) -> Result<Option<(Way, Doors)>, Stop> {
        let (mut way, mut avoided) = (self.direct[from][to], 0);
        if way.unavoidable & shut != 0 {
            return Ok(None);
        }
        while way.doors & shut != 0 {
            avoided |= way.doors & shut;
            way = match self.detours.get(&(from, avoided)) {
                Some(ways) => ways[to],
                None => self.add_detour(from, avoided)?[to],
            };
        }
        Ok((way.length < FAR).then_some((way, avoided)))
    }

    /// The landmarks on the walk that [`open`](Self::open) finds, both ends included.
    pub fn landmarks(&mut self, from: usize, to: usize, held: Held) -> Result<Vec<usize>, Stop> {
        let avoided = self.open(from, to, self.shut(held))?.map_or(0, |(_, avoided)| avoided);
        let ways = self.detours.get(&(from, avoided)).unwrap_or(&self.direct[from]);
        let mut walk: Vec<usize> =
            std::iter::successors(Some(to), |&at| (at != from).then(|| ways[at].before.into())).collect();
        walk.reverse();
        Ok(walk)
    }

    #[cold]
    fn add_detour(&mut self, from: usize, avoided: Doors) -> Result<&[Way], Stop> {
        self.budget.work(32 * self.network.len())?;
        self.budget.charge((self.network.len() + 4) * size_of::<Way>())?;
        let ways = self.shortest(from, avoided);
        Ok(self.detours.entry((from, avoided)).or_insert(ways))
    }

    /// Dijkstra's search over the hops.
    fn shortest(&self, from: usize, avoided: Doors) -> Vec<Way> {
        let mut ways = vec![
            Way { length: FAR, passes: 0, doors: 0, unavoidable: 0, before: from as u8 };
            self.network.len()
        ];
        let mut open = BinaryHeap::from([Reverse(from as u64)]);
        ways[from].length = 0;
        while let Some(Reverse(entry)) = open.pop() {
            let (at, way) = (entry as u8, ways[usize::from(entry as u8)]);
            if u64::from(way.length) < entry >> 8 {
                continue;
            }
            let passes = way.passes | self.network.landmarks[usize::from(at)].gives;
            for hop in &self.network.hops[usize::from(at)] {
                let (to, length) = (usize::from(hop.to), way.length + hop.length);
                if length < ways[to].length && self.sorts[to] & avoided == 0 {
                    ways[to] =
                        Way { length, passes, doors: way.doors | self.sorts[to], unavoidable: 0, before: at };
                    open.push(Reverse(u64::from(length) << 8 | u64::from(hop.to)));
                }
            }
        }
        ways
    }
}
