//! Dead ends with one pickup in them, and the rule that a walker does not pass one by.
//!
//! Say that the last `s` steps to a site `x` are a dead end with nothing else left to fetch, and that
//! the walker could take in `x` on its way to `j` for `2 s` more moves. A route that leaves `x` for
//! later pays `2 s` then, and holds less meanwhile, so it is no better. The one exception is a route
//! that *ends* in the dead end and need not come back. So a trip may pass by one such site, which
//! must then be its walker's last. Dead ends lie in the branches of the map, so loops do no harm.
//!
//! The mixed solver has this rule too, for its own steps. Those are single edges, where these are whole trips.

use smallvec::SmallVec;

use super::key_graph::KeyGraph;

pub(super) struct DeadEnds(Vec<DeadEnd>);

/// The way from a site towards the core, as far as nothing but sites lies beyond it.
struct DeadEnd {
    /// Each fork where the way to other sites joins it: those sites, and the length so far.
    forks: SmallVec<[(u64, u32); 4]>,
    longest: u32,
}

impl DeadEnds {
    /// `sites` are their waypoints.
    pub fn new(graph: &KeyGraph, sites: &[usize]) -> DeadEnds {
        // For each waypoint, the sites at it and beyond it, and whether anything else there is wanted.
        let mut beyond: Vec<(u64, bool)> =
            graph.waypoints.iter().map(|waypoint| (0, waypoint.is_wanted())).collect();
        (0..).zip(sites).for_each(|(site, &waypoint)| beyond[waypoint] = (1 << site, false));
        for (outer, stem) in graph.branches().rev() {
            beyond[stem.to] = (beyond[stem.to].0 | beyond[outer].0, beyond[stem.to].1 || beyond[outer].1);
        }
        let dead_end = |(site, &waypoint): (usize, &usize)| {
            let (mut at, mut seen, mut dead_end) =
                (waypoint, 1 << site, DeadEnd { forks: SmallVec::new(), longest: 0 });
            while let ((sites, false), Some(stem)) = (beyond[at], graph.stem(at)) {
                if sites != seen {
                    dead_end.forks.push((sites & !seen, dead_end.longest));
                }
                (at, seen, dead_end.longest) = (stem.to, sites, dead_end.longest + stem.length);
            }
            dead_end
        };
        DeadEnds(sites.iter().enumerate().map(dead_end).collect())
    }

    /// The length of the dead end that `origin` has to itself, with the sites `left`.
    #[inline]
    pub fn length(&self, origin: usize, left: u64) -> u32 {
        let Some(DeadEnd { forks, longest }) = self.0.get(origin) else { return 0 };
        forks.iter().find(|(sites, _)| sites & left != 0).map_or(*longest, |&(_, length)| length)
    }
}
