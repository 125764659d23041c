//! Shortest paths between waypoints, through whichever doors are open.
//!
//! Take the shortest path with every door open. If it crosses doors that are shut, take the shortest
//! that avoids those, and so on. The first path that crosses no shut door is the shortest of all such,
//! since it was the shortest under fewer restrictions. Paths are kept, and most maps need few.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::key_graph::KeyGraph;
use super::waypoints::Edge;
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
    /// The waypoint before its end.
    before: u32,
}

impl Path {
    const NONE: Path = Path { length: FAR, passes: 0, doors: 0, unavoidable: Doors::MAX, before: 0 };
}

pub(super) struct ShortestPaths<'a> {
    graph: &'a KeyGraph,
    budget: &'a Budget,
    /// The keys of each sort of door, and the sort of each waypoint.
    keys: Vec<Held>,
    sorts: Vec<Doors>,
    /// From each origin to each waypoint, with every door open.
    direct: Vec<Vec<Path>>,
    detours: FxHashMap<(usize, Doors), Vec<Path>>,
}

impl<'a> ShortestPaths<'a> {
    /// For paths from and to `origins`.
    pub fn new(graph: &'a KeyGraph, origins: &[usize], budget: &'a Budget) -> Result<Self, Stop> {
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
        for &from in origins {
            budget.work(graph.size())?;
            paths.direct[from] = paths.shortest(from, 0);
        }
        Ok(paths)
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

    /// The edges of the path that [`open`](Self::open) finds, each as its two ends, from the last to the first.
    pub fn edges_back(
        &mut self,
        from: usize,
        to: usize,
        held: Held,
    ) -> Result<impl Iterator<Item = [usize; 2]>, Stop> {
        let avoided = self.open(from, to, self.shut(held))?.map_or(0, |(_, avoided)| avoided);
        let paths = self.detours.get(&(from, avoided)).unwrap_or(&self.direct[from]);
        let edge_to = move |at: usize| (at != from).then(|| [paths[at].before as usize, at]);
        Ok(std::iter::successors(edge_to(to), move |&[before, _]| edge_to(before)))
    }

    #[cold]
    fn add_detour(&mut self, from: usize, avoided: Doors) -> Result<&[Path], Stop> {
        self.budget.work(32 * self.graph.len() + self.graph.size())?;
        self.budget.charge((self.graph.len() + 4) * size_of::<Path>())?;
        let paths = self.shortest(from, avoided);
        Ok(self.detours.entry((from, avoided)).or_insert(paths))
    }

    /// The paths lead in along the stems, across the core, and out along the stems again.
    fn shortest(&self, from: usize, avoided: Doors) -> Vec<Path> {
        let mut paths = vec![Path::NONE; self.graph.len()];
        paths[from] = Path { length: 0, unavoidable: 0, ..Path::NONE };
        let mut at = from;
        while let Some(stem) = self.graph.stem(at) {
            self.extend(&mut paths, at, stem, avoided);
            at = stem.to;
        }
        if !self.graph.core_edges(at).is_empty() {
            self.cross_core(&mut paths, at, avoided);
        }
        for (outer, stem) in self.graph.branches() {
            self.extend(&mut paths, stem.to, Edge { to: outer, ..stem }, avoided);
        }
        paths
    }

    /// Dijkstra's search from the waypoint where the paths enter the core.
    fn cross_core(&self, paths: &mut [Path], first: usize, avoided: Doors) {
        let mut open = BinaryHeap::from([Reverse((paths[first].length, first as u32))]);
        while let Some(Reverse((length, at))) = open.pop() {
            if length > paths[at as usize].length {
                continue;
            }
            for &edge in self.graph.core_edges(at as usize) {
                if self.extend(paths, at as usize, edge, avoided) {
                    open.push(Reverse((paths[edge.to].length, edge.to as u32)));
                }
            }
        }
        // So far every door on a path counts as unavoidable. Strike out those that another way in avoids.
        let mut has_changed = avoided == 0;
        while std::mem::take(&mut has_changed) {
            for at in 0..self.graph.core() {
                if paths[at].length == FAR {
                    continue;
                }
                let ways_in = self.graph.core_edges(at).iter().map(|edge| paths[edge.to].unavoidable);
                let unavoidable =
                    ways_in.fold(paths[at].unavoidable, |all, doors| all & (doors | self.sorts[at]));
                has_changed |= std::mem::replace(&mut paths[at].unavoidable, unavoidable) != unavoidable;
            }
        }
    }

    /// Takes the path to `at` on along `edge`, and says whether that is the shortest so far.
    #[inline(always)]
    fn extend(&self, paths: &mut [Path], at: usize, Edge { to, length }: Edge, avoided: Doors) -> bool {
        let (path, door) = (paths[at], self.sorts[to]);
        let is_shorter =
            path.length + length < paths[to].length && door & avoided == 0 && !self.graph.is_wall[to];
        if is_shorter {
            paths[to] = Path {
                length: path.length + length,
                passes: path.passes | self.graph.waypoints[at].gives,
                doors: path.doors | door,
                unavoidable: path.unavoidable | door,
                before: at as u32,
            };
        }
        is_shorter
    }
}
