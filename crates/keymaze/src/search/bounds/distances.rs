//! Distances in the relaxation, from every waypoint to every landmark, and the tour that they make.
//!
//! On the way to the first touch of a landmark, the walker holds neither it nor any that must come later.
//! So the doors of those are shut.

use super::landmarks::Landmarks;
use super::relaxation::Way::To;
use super::relaxation::{Relaxation, START, Weight};
use super::tour::{FAR, Tour};
use crate::bits::bits;
use crate::limits::{Budget, Stop};
use crate::space::Id;

pub(in crate::search) struct Distances {
    pub weight: Weight,
    /// It has no trip that precedence rules out.
    pub tour: Tour,
    /// From each waypoint to each of the tour's destinations.
    to_destinations: Vec<u32>,
}

impl Distances {
    pub fn new(
        relaxation: &Relaxation<'_>,
        landmarks: &Landmarks,
        weight: Weight,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let Landmarks { sites, precedence, .. } = landmarks;
        let (waypoints, destinations) = (relaxation.gives.len(), sites.len() + 1);
        let (mut to_destinations, mut column) =
            (budget.filled(FAR, waypoints * destinations)?, budget.filled(FAR, waypoints)?);
        for destination in 0..destinations {
            match sites.get(destination) {
                Some(&(item, waypoint)) => {
                    let not_held = landmarks.things(1 << item | precedence.later_than(1 << item));
                    relaxation.distances(To, &[waypoint], not_held, weight, &mut column)?;
                }
                None => relaxation.distances(To, &relaxation.finishes, 0, weight, &mut column)?,
            }
            to_destinations
                .chunks_mut(destinations)
                .zip(&column)
                .for_each(|(row, &distance)| row[destination] = distance);
        }
        budget.charge(size_of::<u32>() * destinations * destinations)?;
        let mut tour = Tour::new(sites.iter().map(|&(item, _)| item).collect(), destinations);
        for (origin, waypoint) in sites.iter().map(|&(_, waypoint)| waypoint).chain([START]).enumerate() {
            tour.costs_from_mut(origin)
                .copy_from_slice(&to_destinations[waypoint as usize * destinations..][..destinations]);
        }
        precedence.restrict(&mut tour);
        Ok(Distances { weight, tour, to_destinations })
    }

    /// To each of the tour's destinations.
    #[inline]
    pub fn at(&self, waypoint: Id) -> &[u32] {
        let destinations = self.tour.sites() + 1;
        &self.to_destinations[waypoint as usize * destinations..][..destinations]
    }

    /// The least sum of the distance to one of the destinations `next` and the rest that comes with it.
    #[inline]
    pub fn by_way_of(&self, waypoint: Id, next: &[(usize, u64)]) -> Option<u64> {
        let row = self.at(waypoint);
        let reachable = next.iter().filter(|&&(destination, _)| row[destination] < FAR);
        reachable.map(|&(destination, rest)| u64::from(row[destination]) + rest).min()
    }

    /// The distance to the nearest of the items `left`, or else to finish. `None` where any of those is out of reach.
    pub fn to_nearest(&self, waypoint: Id, left: u64) -> Option<u64> {
        let row = self.at(waypoint);
        let (to_finish, to_items) = (
            row[self.tour.sites()],
            bits(left).flat_map(|item| row[self.tour.sites_of(item)].iter().copied().min()),
        );
        let is_in_reach = to_finish < FAR && to_items.clone().all(|distance| distance < FAR);
        is_in_reach.then(|| to_items.min().unwrap_or(to_finish).into())
    }

    /// The items that must wait for another, from which there is no way to them.
    pub fn stranded(&self, landmarks: &Landmarks) -> u64 {
        let leads_to = |from: usize| self.tour.items_where(|to| self.at(landmarks.sites[from].1)[to] < FAR);
        let stranded_by = |item: usize| {
            self.tour
                .sites_of(item)
                .fold(landmarks.precedence.later_than(1 << item), |items, from| items & !leads_to(from))
        };
        (0..self.tour.item_count()).fold(0, |items, item| items | stranded_by(item))
    }
}
