//! A lower bound on what several walkers must do between them.
//!
//! In the relaxation a walker may stop wherever another might stand, so its distances hold however the others help or
//! hinder it. Each walker's route runs from its cell, through the landmarks that it is the first to touch, and on to
//! an exit if it must leave. Together the trips to landmarks make a tree that hangs from the walkers, and so cost no
//! less than the cheapest one.

use smallvec::SmallVec;

use crate::bits::bits;
use crate::play::EachWalker;
use crate::search::bounds::distances::Distances;
use crate::search::bounds::landmarks::Landmarks;
use crate::search::bounds::tour::FAR;
use crate::space::Id;

/// The waypoint of each walker that is on the map, and whether it must leave.
pub(super) type Team = EachWalker<(Id, bool)>;

pub(super) struct Teamwork<'a> {
    distances: &'a Distances,
    /// For each two landmarks, the shorter way between them; and for each, its distance to finish.
    gaps: Vec<Vec<u32>>,
    to_finish: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Workload {
    /// What all the walkers' own moves add up to.
    pub total: u64,
    /// What falls on one of them.
    pub longest: u64,
}

impl<'a> Teamwork<'a> {
    pub fn new(distances: &'a Distances, landmarks: &Landmarks) -> Self {
        let (count, finish) = (distances.tour.item_count(), distances.tour.sites());
        let (mut gaps, mut to_finish) = (vec![vec![FAR; count]; count], vec![FAR; count]);
        for &(from, waypoint) in &landmarks.sites {
            to_finish[from] = to_finish[from].min(distances.at(waypoint)[finish]);
            for (&(to, _), &distance) in landmarks.sites.iter().zip(distances.at(waypoint)) {
                let gap = gaps[from][to].min(distance);
                (gaps[from][to], gaps[to][from]) = (gap, gap);
            }
        }
        Teamwork { distances, gaps, to_finish }
    }

    /// With the landmarks `left` still to touch. `None` where something is out of reach.
    pub fn workload(&self, team: &Team, left: u64) -> Option<Workload> {
        let (distances, tour) = (self.distances, &self.distances.tour);
        let from_nearest = |item: usize| {
            let to_sites =
                team.iter().flat_map(|&(waypoint, _)| &distances.at(waypoint)[tour.sites_of(item)]);
            (item, to_sites.copied().fold(FAR, u32::min))
        };
        let items: SmallVec<[_; 16]> = bits(left).map(from_nearest).collect();
        let leavers =
            team.iter().filter(|walker| walker.1).map(|&(waypoint, _)| distances.at(waypoint)[tour.sites()]);
        let longest = leavers.clone().chain(items.iter().map(|item| item.1)).fold(0, u32::max);
        let after_a_landmark = bits(left).map(|item| self.to_finish[item]).fold(FAR, u32::min);
        let straight: u64 = leavers.clone().map(u64::from).sum();
        let last_trips: u64 = leavers.map(|distance| u64::from(distance.min(after_a_landmark))).sum();
        (longest < FAR)
            .then(|| Workload { total: straight.max(self.tree(items) + last_trips), longest: longest.into() })
    }

    /// Prim's algorithm, on the landmarks with their distances from the tree so far.
    fn tree(&self, mut items: SmallVec<[(usize, u32); 16]>) -> u64 {
        let mut total = 0;
        while let Some(nearest) = (0..items.len()).min_by_key(|&index| items[index].1) {
            let (added, distance) = items.swap_remove(nearest);
            total += u64::from(distance);
            items.iter_mut().for_each(|(item, distance)| *distance = self.gaps[added][*item].min(*distance));
        }
        total
    }
}
