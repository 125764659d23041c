//! Dead ends with one pickup in them, and the rule that a walker does not pass one by.
//!
//! Say that the last `s` steps to a stop `x` are a dead end with nothing else left to fetch, and that
//! the walker could take in `x` on its way to `j` for `2 s` more moves. A route that leaves `x` for
//! later pays `2 s` then, and holds less meanwhile, so it is no better. The one exception is a route
//! that *ends* in the dead end and need not come back. So an errand may pass by one such stop, which
//! must then be its walker's last. Dead ends are found on the map itself, so loops do no harm.

use super::ways::Ways;
use crate::Stop;
use crate::graph::Landmarks;
use crate::level::bits;

pub(super) struct Spurs {
    stops: usize,
    /// For two stops, how far back from the first the way to the second branches off, as far as it is a dead end.
    forks: Vec<u32>,
    /// For each stop, the least of that over the exits and the pickups that are not stops.
    longest: Vec<u32>,
}

impl Spurs {
    /// `others` are the landmarks of the exits and of the pickups that are not stops.
    pub fn new(
        graph: &Landmarks<'_>,
        ways: &Ways<'_>,
        stops: &[usize],
        others: &[usize],
    ) -> Result<Spurs, Stop> {
        let hung = graph.dead_ends(stops.iter().chain(others).copied())?;
        let fork = |from: usize, to: usize, landmark: usize| {
            let ((root, depth), (other_root, other_depth)) = (hung[from], hung[to]);
            if root == other_root {
                ((depth + ways.length(stops[from], landmark) - other_depth) / 2).min(depth)
            } else {
                depth
            }
        };
        let row = |from: usize| stops.iter().enumerate().map(move |(to, &landmark)| fork(from, to, landmark));
        let longest = |from: usize| {
            (stops.len()..)
                .zip(others)
                .map(|(to, &landmark)| fork(from, to, landmark))
                .fold(hung[from].1, u32::min)
        };
        Ok(Spurs {
            stops: stops.len(),
            forks: (0..stops.len()).flat_map(row).collect(),
            longest: (0..stops.len()).map(longest).collect(),
        })
    }

    /// The length of the dead end that `place` has to itself, with the stops `left`.
    #[inline]
    pub fn length(&self, place: usize, left: u64) -> u32 {
        let Some(&longest) = self.longest.get(place) else { return 0 };
        bits(left & !(1 << place)).map(|other| self.forks[place * self.stops + other]).fold(longest, u32::min)
    }
}
