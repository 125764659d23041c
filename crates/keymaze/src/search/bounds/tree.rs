//! A lower bound that is tight in mazes: the cost of the same tour on a tree.
//!
//! Keep each place's distance from the walker's start, and join the branches to two places as deep as
//! any chain of places suggests (Gromov's tree approximation). No two places are further apart on that
//! tree than on the map, loops or not, and a map without loops is its own tree. A walk on a tree
//! crosses each branch that it needs twice, but for the way to where it ends; and going round the
//! places in depth-first order crosses each such branch exactly twice.

use super::tour::{FAR, Tour};
use super::union_table::UnionTable;
use crate::bits::bits;

/// The part of a tour that one walker has to itself.
pub(crate) struct TreeBound {
    places: usize,
    /// The distance on the tree between any two of the tour's places.
    apart: Vec<u32>,
    /// The stops in depth-first order, and for each place how many of them come before it.
    order: Vec<usize>,
    rank: Vec<u32>,
    /// By rank: the cost to finish, and the stops that can only come later.
    ends: Vec<(u32, u64)>,
    /// Turns a set of stops into the set of their ranks.
    ranked: UnionTable,
    /// How much of the true distances the tree keeps, from 0 to 1.
    pub fidelity: f64,
}

impl TreeBound {
    /// `tour` has one stop for each item. `length` is the symmetric distance between its places, and
    /// `later` gives for each stop those that cannot be visited before it.
    pub fn new(tour: &Tour, start: usize, length: impl Fn(usize, usize) -> u32, later: &[u64]) -> TreeBound {
        let (places, depth) = (tour.places(), |place: usize| length(start, place));
        let mut waiting: Vec<(u32, usize)> = (0..places)
            .filter(|&place| depth(place) < FAR && place != start)
            .map(|place| (0, place))
            .collect();
        // Prim's order on twice the depth of each fork is a depth-first order of the tree.
        let mut joined = vec![(0, start)];
        while let Some(deepest) = (0..waiting.len()).max_by_key(|&index| waiting[index].0) {
            let (_, new) = *joined.push_mut(waiting.swap_remove(deepest));
            for (fork, place) in &mut waiting {
                *fork = (depth(new) + depth(*place) - length(new, *place)).max(*fork);
            }
        }
        let (mut apart, mut rank, mut order) = (vec![0; places * places], vec![0; places], Vec::new());
        let (mut on_tree, mut on_map) = (1.0, 1.0);
        for (index, &(_, first)) in joined.iter().enumerate() {
            let mut fork = u32::MAX;
            for &(next_fork, second) in &joined[index + 1..] {
                fork = fork.min(next_fork);
                let distance = depth(first) + depth(second) - fork;
                (apart[first * places + second], apart[second * places + first]) = (distance, distance);
                (on_tree, on_map) =
                    (on_tree + f64::from(distance), on_map + f64::from(length(first, second)));
            }
            rank[first] = order.len() as u32;
            order.extend((first < tour.stops()).then_some(first));
        }
        let own_rank = |stop: usize| if depth(stop) < FAR { 1 << rank[stop] } else { 0 };
        let ranked = UnionTable::new(&(0..tour.stops()).map(own_rank).collect::<Vec<_>>());
        let ends =
            order.iter().map(|&stop| (tour.cost(stop, tour.stops()), ranked.union(later[stop]))).collect();
        TreeBound { places, apart, order, rank, ends, ranked, fidelity: on_tree / on_map }
    }

    /// At most the cost for the walker at `place` to visit its share of the stops `left`, and finish.
    /// `None` where it has none. It must end at its stop in `passed`, if it has one.
    #[inline]
    pub fn estimate(&self, place: usize, left: u64, passed: u64) -> Option<u64> {
        let left = Some(self.ranked.union(left)).filter(|&left| left != 0)?;
        let (from_here, first) = (&self.apart[place * self.places..][..self.places], self.rank[place] % 64);
        let ends = Some(self.ranked.union(passed)).filter(|&passed| passed != 0).unwrap_or(left);
        let (mut round, mut saved, mut last) = (0, i64::MIN, place);
        for rank in bits(left.rotate_right(first)).map(|bit| (bit + first as usize) % 64) {
            let (stop, (finish, later)) = (self.order[rank], self.ends[rank]);
            round += i64::from(self.apart[last * self.places + stop]);
            saved = saved.max(if (later & left == 0) & (ends >> rank & 1 == 1) {
                i64::from(from_here[stop]) - i64::from(finish)
            } else {
                i64::MIN
            });
            last = stop;
        }
        Some(if saved == i64::MIN { u64::MAX } else { (round + i64::from(from_here[last]) - saved) as u64 })
    }
}
