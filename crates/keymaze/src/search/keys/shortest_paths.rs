//! Shortest paths between waypoints, through whichever doors are open.
//!
//! Take the shortest path with every door open. If it crosses doors that are shut, take the shortest
//! that avoids those, and so on. The first path that crosses no shut door is the shortest of all such,
//! since it was the shortest under fewer restrictions. Paths are kept, and most maps need few.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::key_graph::{KeyGraph, WaypointSet};
use crate::level::Held;
use crate::limits::{Budget, Stop};
use crate::search::bounds::tour::FAR;

/// A set of sorts of door. Doors of one sort have the same keys.
type Doors = u64;

#[derive(Clone, Copy)]
pub(super) struct Path {
    pub length: u32,
    /// The pickups before its end.
    pub passes: Held,
    doors: Doors,
    /// The doors that no path between its ends avoids.
    unavoidable: Doors,
    before: u8,
}

pub(super) struct ShortestPaths<'a> {
    graph: &'a KeyGraph,
    budget: &'a Budget,
    /// The keys of each sort of door, and the sort of each waypoint.
    keys: Vec<Held>,
    sorts: Vec<Doors>,
    /// From each place to each waypoint, with every door open.
    direct: Vec<Vec<Path>>,
    detours: FxHashMap<(usize, Doors), Vec<Path>>,
}

impl<'a> ShortestPaths<'a> {
    /// For paths from and to `places`.
    pub fn new(graph: &'a KeyGraph, places: &[usize], budget: &'a Budget) -> Self {
        let mut keys: Vec<Held> =
            graph.waypoints.iter().map(|door| door.opened_by).filter(|&keys| keys != 0).collect();
        keys.sort_unstable();
        keys.dedup();
        let sorts = graph
            .waypoints
            .iter()
            .map(|door| keys.binary_search(&door.opened_by).map_or(0, |sort| 1 << sort))
            .collect();
        let direct = vec![Vec::new(); graph.len()];
        let mut paths = ShortestPaths { graph, budget, keys, sorts, direct, detours: FxHashMap::default() };
        places.iter().for_each(|&from| paths.direct[from] = paths.shortest(from, 0));
        for (sort, &keys) in paths.keys.iter().enumerate() {
            let mut parts: Vec<WaypointSet> = Vec::new();
            for &from in places {
                let part =
                    parts.iter().copied().find(|part| part.has(from)).unwrap_or_else(|| {
                        *parts.push_mut(graph.connected(from, |door| door.opened_by == keys))
                    });
                places
                    .iter()
                    .for_each(|&to| paths.direct[from][to].unavoidable |= u64::from(!part.has(to)) << sort);
            }
        }
        paths
    }

    /// The length of the shortest path with every door open, or [`FAR`].
    pub fn length(&self, from: usize, to: usize) -> u32 {
        self.direct[from][to].length
    }

    pub fn shut(&self, held: Held) -> Doors {
        self.keys.iter().rev().fold(0, |shut, keys| shut << 1 | u64::from(keys & held == 0))
    }

    /// The shortest path that avoids the doors `shut`, and the doors that were avoided to find it.
    #[inline]
    pub fn open(&mut self, from: usize, to: usize, shut: Doors) -> Result<Option<(Path, Doors)>, Stop> {
        let (mut path, mut avoided) = (self.direct[from][to], 0);
        if path.unavoidable & shut != 0 {
            return Ok(None);
        }
        while path.doors & shut != 0 {
            avoided |= path.doors & shut;
            path = match self.detours.get(&(from, avoided)) {
                Some(paths) => paths[to],
                None => self.add_detour(from, avoided)?[to],
            };
        }
        Ok((path.length < FAR).then_some((path, avoided)))
    }

    /// The waypoints on the path that [`open`](Self::open) finds, both ends included.
    pub fn waypoints(&mut self, from: usize, to: usize, held: Held) -> Result<Vec<usize>, Stop> {
        let avoided = self.open(from, to, self.shut(held))?.map_or(0, |(_, avoided)| avoided);
        let paths = self.detours.get(&(from, avoided)).unwrap_or(&self.direct[from]);
        let mut path: Vec<usize> =
            std::iter::successors(Some(to), |&at| (at != from).then(|| paths[at].before.into())).collect();
        path.reverse();
        Ok(path)
    }

    #[cold]
    fn add_detour(&mut self, from: usize, avoided: Doors) -> Result<&[Path], Stop> {
        self.budget.work(32 * self.graph.len())?;
        self.budget.charge((self.graph.len() + 4) * size_of::<Path>())?;
        let paths = self.shortest(from, avoided);
        Ok(self.detours.entry((from, avoided)).or_insert(paths))
    }

    /// Dijkstra's search over the edges.
    fn shortest(&self, from: usize, avoided: Doors) -> Vec<Path> {
        let mut paths = vec![
            Path { length: FAR, passes: 0, doors: 0, unavoidable: 0, before: from as u8 };
            self.graph.len()
        ];
        let mut open = BinaryHeap::from([Reverse(from as u64)]);
        paths[from].length = 0;
        while let Some(Reverse(entry)) = open.pop() {
            let (at, path) = (entry as u8, paths[usize::from(entry as u8)]);
            if u64::from(path.length) < entry >> 8 {
                continue;
            }
            let passes = path.passes | self.graph.waypoints[usize::from(at)].gives;
            for edge in &self.graph.edges[usize::from(at)] {
                let (to, length) = (usize::from(edge.to), path.length + edge.length);
                if length < paths[to].length && self.sorts[to] & avoided == 0 {
                    paths[to] = Path {
                        length,
                        passes,
                        doors: path.doors | self.sorts[to],
                        unavoidable: 0,
                        before: at,
                    };
                    open.push(Reverse(u64::from(length) << 8 | u64::from(edge.to)));
                }
            }
        }
        paths
    }
}
