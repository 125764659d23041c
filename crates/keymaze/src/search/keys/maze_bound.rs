//! The lower bound for a walker that has its part of the map to itself: the greater of two that suit mazes.
//!
//! [`CorridorBound`] sees doors but not the core, and [`TreeBound`] the core but hardly any doors. Each is
//! left out where it would add little to the other.

use super::corridor_bound::CorridorBound;
use super::key_graph::KeyGraph;
use super::places::Places;
use super::shortest_paths::ShortestPaths;
use crate::search::bounds::tour::{FAR, Tour};
use crate::search::bounds::tree::TreeBound;

/// A tree that keeps this much of the distances is a good bound.
const MAZE_LIKE: f64 = 0.7;

pub(super) struct MazeBound {
    corridors: Option<CorridorBound>,
    tree: Option<TreeBound>,
    /// The last question and its answer, which stand while other walkers move.
    last: ((usize, u64, u64), Option<u64>),
}

impl MazeBound {
    /// For the walker that starts at the place `start`.
    pub fn new(
        graph: &KeyGraph,
        places: &Places,
        paths: &ShortestPaths<'_>,
        tour: &Tour,
        start: usize,
    ) -> Self {
        let length = |from: usize, to: usize| paths.length(places.waypoints[from], places.waypoints[to]);
        let corridors = CorridorBound::new(graph, places, tour, |place| length(start, place) < FAR);
        let tree = (!graph.has_small_core()).then(|| TreeBound::new(tour, start, length, &places.later));
        MazeBound {
            corridors: (tree.is_none() || corridors.sees_doors()).then_some(corridors),
            tree,
            last: ((start, 0, 0), None),
        }
    }

    /// Whether the map is enough of a maze for the bound to be close.
    pub fn is_tight(&self) -> bool {
        self.tree.as_ref().is_none_or(|tree| tree.fidelity > MAZE_LIKE)
    }

    /// At most the cost for the walker at `place` to visit its share of the stops `left`, and finish.
    /// `None` where it has none. It must end at its stop in `passed`, if it has one.
    #[inline]
    pub fn estimate(&mut self, place: usize, left: u64, passed: u64) -> Option<u64> {
        if self.last.0 != (place, left, passed) {
            let crossed = self.corridors.as_mut().and_then(|bound| bound.estimate(place, left, passed));
            let on_tree = self.tree.as_ref().and_then(|tree| tree.estimate(place, left, passed));
            self.last = ((place, left, passed), crossed.max(on_tree));
        }
        self.last.1
    }
}
