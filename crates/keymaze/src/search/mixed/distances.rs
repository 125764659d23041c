//! Distances in the relaxation, from every waypoint to every landmark, and the tour that they make.
//!
//! On the way to the first touch of a landmark, the walker holds neither it nor any that must come later.
//! So the doors of those are shut.

use super::graph::START;
use super::landmarks::Landmarks;
use super::relaxation::{Relaxation, Weight};
use crate::limits::{Budget, Stop};
use crate::search::bounds::tour::{FAR, Tour};
use crate::state::Id;

pub(super) struct Distances {
    pub weight: Weight,
    /// It has no leg that precedence rules out.
    pub tour: Tour,
    /// From each waypoint to each of the tour's targets.
    to_targets: Vec<u32>,
}

impl Distances {
    pub fn new(
        relaxation: &Relaxation<'_>,
        landmarks: &Landmarks,
        weight: Weight,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let Landmarks { stops, precedence, .. } = landmarks;
        let (waypoints, targets) = (relaxation.gives.len(), stops.len() + 1);
        let (mut to_targets, mut column) =
            (budget.filled(FAR, waypoints * targets)?, budget.filled(FAR, waypoints)?);
        for target in 0..targets {
            match stops.get(target) {
                Some(&(item, waypoint)) => {
                    let not_held = landmarks.things(1 << item | precedence.later_than(1 << item));
                    relaxation.distances(&[waypoint], not_held, weight, &mut column)?;
                }
                None => relaxation.distances(&relaxation.finishes, 0, weight, &mut column)?,
            }
            to_targets.chunks_mut(targets).zip(&column).for_each(|(row, &distance)| row[target] = distance);
        }
        budget.charge(size_of::<u32>() * targets * targets)?;
        let mut tour = Tour::new(stops.iter().map(|&(item, _)| item).collect(), targets);
        for (place, waypoint) in stops.iter().map(|&(_, waypoint)| waypoint).chain([START]).enumerate() {
            tour.costs_from_mut(place).copy_from_slice(&to_targets[waypoint as usize * targets..][..targets]);
        }
        precedence.restrict(&mut tour);
        Ok(Distances { weight, tour, to_targets })
    }

    /// To each of the tour's targets.
    #[inline]
    pub fn at(&self, waypoint: Id) -> &[u32] {
        let targets = self.tour.stops() + 1;
        &self.to_targets[waypoint as usize * targets..][..targets]
    }

    /// The items that must wait for another, from which there is no way to them.
    pub fn stranded(&self, landmarks: &Landmarks) -> u64 {
        let leads_to = |from: usize| self.tour.items_where(|to| self.at(landmarks.stops[from].1)[to] < FAR);
        let stranded_by = |item: usize| {
            self.tour
                .stops_of(item)
                .fold(landmarks.precedence.later_than(1 << item), |items, from| items & !leads_to(from))
        };
        (0..self.tour.item_count()).fold(0, |items, item| items | stranded_by(item))
    }
}
