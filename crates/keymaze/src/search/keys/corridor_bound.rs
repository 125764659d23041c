//! A lower bound that sees doors: how often a walker must cross each corridor of the branches.
//!
//! A stem is the only way between what lies beyond it and the rest. Where a stop cannot be visited before
//! another, and the two lie on different sides, the walker crosses the stem between them. So a chain of such
//! stops forces a crossing for each change of side. One more is needed where that leaves the walker on the
//! other side from its last stop. No step belongs to two stems, so their costs add up. The core counts for nothing.

use std::hint::select_unpredictable;

use super::key_graph::KeyGraph;
use super::places::Places;
use crate::bits::bits;
use crate::search::bounds::tour::Tour;

const LANES: usize = 16;

/// A byte for each of some corridors, which the compiler handles as one vector.
type Row = [u8; LANES];

/// A chain of stems with the same places beyond them.
#[derive(Clone, Copy, Default)]
struct Corridor {
    /// The next towards the core. Corridor 0 stands for the core itself.
    inner: usize,
    length: u32,
}

/// A place, as some corridors see it.
#[derive(Clone, Copy, Default)]
struct Seen {
    /// 1 where it lies beyond the corridor.
    is_beyond: Row,
    /// For a stop, the crossings that the stops which come later force after it.
    crossings_after: Row,
}

/// The part of a tour that one walker has to itself.
pub(super) struct CorridorBound {
    /// From the core outwards.
    corridors: Vec<Corridor>,
    /// For each [`LANES`] corridors, each place.
    seen: Vec<Vec<Seen>>,
    /// For each stop, the corridor that leads to it and the cost to finish from there.
    ends: Vec<(usize, u32)>,
    /// The walker's stops, and those of them that may be its last.
    own: u64,
    last: u64,
    /// For each corridor, what it costs more to end beyond it than in the core.
    extra: Vec<i64>,
}

impl CorridorBound {
    /// `is_own` says which places the walker can reach.
    pub fn new(
        graph: &KeyGraph,
        places: &Places,
        tour: &Tour,
        is_own: impl Fn(usize) -> bool,
    ) -> CorridorBound {
        let (places, later) = (&places.waypoints, &places.later);
        let own_places = || (0..places.len()).filter(|&place| is_own(place));
        let (corridors, corridor_to) = corridors(graph, own_places().map(|place| places[place]));
        let mut seen = vec![vec![Seen::default(); places.len()]; corridors.len().div_ceil(LANES)];
        for place in own_places() {
            let mut corridor = corridor_to[places[place]];
            while corridor != 0 {
                seen[corridor / LANES][place].is_beyond[corridor % LANES] = 1;
                corridor = corridors[corridor].inner;
            }
        }
        // What comes later than a later stop comes later too, so a stop has more such stops than any of them.
        let own = tour.items_where(&is_own);
        let mut stops: Vec<usize> = bits(own).collect();
        stops.sort_unstable_by_key(|&stop| later[stop].count_ones());
        for seen in &mut seen {
            for &stop in &stops {
                seen[stop].crossings_after = crossings(seen, stop, later[stop] & own);
            }
        }
        CorridorBound {
            ends: (0..tour.stops())
                .map(|stop| (corridor_to[places[stop]], tour.cost(stop, tour.stops())))
                .collect(),
            last: own & tour.items_where(|stop| later[stop] & own == 0),
            extra: vec![0; corridors.len()],
            corridors,
            seen,
            own,
        }
    }

    /// Whether the order of the stops forces more crossings than their places alone do.
    pub fn sees_doors(&self) -> bool {
        self.seen.iter().flatten().any(|stop| stop.crossings_after.iter().any(|&crossings| crossings > 1))
    }

    /// At most the cost for the walker at `place` to visit its share of the stops `left`, and finish.
    /// `None` where it has none. It must end at its stop in `passed`, if it has one.
    pub fn estimate(&mut self, place: usize, left: u64, passed: u64) -> Option<u64> {
        let left = Some(left & self.own).filter(|&left| left != 0)?;
        let (extra, mut to_core) = (self.extra.as_mut_slice(), 0);
        for (chunk, (seen, corridors)) in self.seen.iter().zip(self.corridors.chunks(LANES)).enumerate() {
            let (forced, is_beyond) = (crossings(seen, place, left), seen[place].is_beyond);
            // Where the forced crossings leave the walker beyond a corridor, it takes one more to end in the core.
            let stays_beyond: Row = std::array::from_fn(|lane| (forced[lane] ^ is_beyond[lane]) & 1);
            for (lane, corridor) in corridors.iter().enumerate().take(LANES) {
                let length = i64::from(corridor.length);
                to_core += length * i64::from(forced[lane] + stays_beyond[lane]);
                extra[chunk * LANES + lane] =
                    extra[corridor.inner] + select_unpredictable(stays_beyond[lane] == 1, -length, length);
            }
        }
        let last = self.last & if passed & self.own == 0 { left } else { passed };
        let ending_at =
            |stop: usize| (to_core + extra[self.ends[stop].0]) as u64 + u64::from(self.ends[stop].1);
        Some(bits(last).map(ending_at).fold(u64::MAX, u64::min))
    }
}

/// The corridors that lead to any of `waypoints`, and for each waypoint on them the one that leads to it.
fn corridors(graph: &KeyGraph, waypoints: impl Iterator<Item = usize>) -> (Vec<Corridor>, Vec<usize>) {
    let mut beyond = vec![0u32; graph.len()];
    waypoints.for_each(|waypoint| beyond[waypoint] += 1);
    graph.branches().rev().for_each(|(outer, stem)| beyond[stem.to] += beyond[outer]);
    let (mut corridors, mut corridor_to) = (Vec::with_capacity(graph.len()), vec![0; graph.len()]);
    corridors.push(Corridor::default());
    for (outer, stem) in graph.branches().filter(|&(outer, _)| beyond[outer] > 0) {
        let inner = corridor_to[stem.to];
        if inner != 0 && beyond[outer] == beyond[stem.to] {
            corridor_to[outer] = inner;
            corridors[inner].length += stem.length;
        } else {
            corridor_to[outer] = corridors.len();
            corridors.push(Corridor { inner, length: stem.length });
        }
    }
    (corridors, corridor_to)
}

/// For each corridor, the most crossings that any of `stops` forces on a walker at `place`.
#[inline(always)]
fn crossings(seen: &[Seen], place: usize, stops: u64) -> Row {
    let (here, mut most) = (seen[place].is_beyond, [0; LANES]);
    for Seen { is_beyond, crossings_after } in bits(stops).map(|stop| &seen[stop]) {
        for lane in 0..LANES {
            most[lane] = most[lane].max((here[lane] ^ is_beyond[lane]) + crossings_after[lane]);
        }
    }
    most
}
