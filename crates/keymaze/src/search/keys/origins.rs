//! The waypoints where a walker may stand between two trips.

use super::key_graph::KeyGraph;
use super::shortest_paths::ShortestPaths;
use crate::graph::{Reachability, needs};
use crate::level::Spot;
use crate::search::bounds::tour::Tour;

/// First the *sites*, which are the tiles that every win visits, then the other pickups, then the starts.
pub(super) struct Origins {
    /// The waypoint of each origin.
    pub waypoints: Vec<usize>,
    /// For each site, those that cannot be visited before it.
    pub later: Vec<u64>,
    /// The origin of each walker's start.
    pub starts: Vec<usize>,
}

impl Origins {
    /// `reach` comes from [`Reachability::without_each`]. Walkers may share one of the `starts`.
    pub fn new(graph: &KeyGraph, reach: &Reachability, starts: &[Spot]) -> Origins {
        let gives = |waypoint: usize| graph.waypoints[waypoint].gives;
        let pickups = graph.indices(|waypoint| waypoint.gives != 0);
        let (mut seen, mut repeated) = (0, 0);
        for &pickup in &pickups {
            (seen, repeated) = (seen | gives(pickup), repeated | seen & gives(pickup));
        }
        let (sites, others): (Vec<usize>, Vec<usize>) =
            pickups.iter().partition(|&&pickup| gives(pickup) & needs(reach.wins) & !repeated != 0);
        let later_than = |&first: &usize| {
            let is_later = |site: usize| site != first && needs(reach.entered[site]) & gives(first) != 0;
            sites.iter().rev().fold(0, |set, &site| set << 1 | u64::from(is_later(site)))
        };
        let later = sites.iter().map(later_than).collect();
        let starts = starts.iter().flat_map(|&start| graph.indices(|waypoint| waypoint.spot == start));
        let waypoints = [sites, others, starts.collect()].concat();
        Origins { later, starts: (pickups.len()..waypoints.len()).collect(), waypoints }
    }

    /// The waypoint of each site.
    pub fn sites(&self) -> &[usize] {
        &self.waypoints[..self.later.len()]
    }

    /// The tour of the sites with every door open, which finishes at the nearest of `exits` if there is any.
    pub fn tour(&self, paths: &ShortestPaths<'_>, exits: &[usize]) -> Tour {
        let mut tour = Tour::new((0..self.sites().len()).collect(), self.waypoints.len());
        for (origin, &from) in self.waypoints.iter().enumerate() {
            let row = tour.costs_from_mut(origin);
            row.iter_mut().zip(self.sites()).for_each(|(cost, &to)| *cost = paths.length(from, to));
            row[self.sites().len()] = exits.iter().map(|&exit| paths.length(from, exit)).min().unwrap_or(0);
        }
        tour
    }
}
