//! The waypoints where a walker may stand between two trips.

use super::key_graph::KeyGraph;
use super::reach::{Reach, needs};
use super::shortest_paths::ShortestPaths;
use crate::level::Spot;
use crate::search::bounds::tour::Tour;

/// First the *stops*, which are the tiles that every win visits, then the other pickups, then the starts.
pub(super) struct Places {
    /// The waypoint of each place.
    pub waypoints: Vec<usize>,
    /// For each stop, those that cannot be visited before it.
    pub later: Vec<u64>,
    /// The place of each walker's start.
    pub starts: Vec<usize>,
}

impl Places {
    /// `reach` comes from [`Reach::without_each`]. Walkers may share one of the `starts`.
    pub fn new(graph: &KeyGraph, reach: &Reach, starts: &[Spot]) -> Places {
        let gives = |waypoint: usize| graph.waypoints[waypoint].gives;
        let pickups = graph.indices(|waypoint| waypoint.gives != 0);
        let (mut seen, mut repeated) = (0, 0);
        for &pickup in &pickups {
            (seen, repeated) = (seen | gives(pickup), repeated | seen & gives(pickup));
        }
        let (stops, others): (Vec<usize>, Vec<usize>) =
            pickups.iter().partition(|&&pickup| gives(pickup) & needs(reach.wins) & !repeated != 0);
        let later_than = |&first: &usize| {
            let is_later = |stop: usize| stop != first && needs(reach.entered[stop]) & gives(first) != 0;
            stops.iter().rev().fold(0, |set, &stop| set << 1 | u64::from(is_later(stop)))
        };
        let later = stops.iter().map(later_than).collect();
        let starts = starts.iter().flat_map(|&start| graph.indices(|waypoint| waypoint.spot == start));
        let waypoints = [stops, others, starts.collect()].concat();
        Places { later, starts: (pickups.len()..waypoints.len()).collect(), waypoints }
    }

    /// The waypoint of each stop.
    pub fn stops(&self) -> &[usize] {
        &self.waypoints[..self.later.len()]
    }

    /// The tour of the stops with every door open, which finishes at the nearest of `exits` if there is any.
    pub fn tour(&self, paths: &ShortestPaths<'_>, exits: &[usize]) -> Tour {
        let mut tour = Tour::new((0..self.stops().len()).collect(), self.waypoints.len());
        for (place, &from) in self.waypoints.iter().enumerate() {
            let row = tour.costs_from_mut(place);
            row.iter_mut().zip(self.stops()).for_each(|(cost, &to)| *cost = paths.length(from, to));
            row[self.stops().len()] = exits.iter().map(|&exit| paths.length(from, exit)).min().unwrap_or(0);
        }
        tour
    }
}
