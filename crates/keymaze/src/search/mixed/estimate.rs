//! A lower bound on one weight of the cost, from any waypoint.
//!
//! A win goes to a stop of one of the landmarks left, and from there makes a tour of the others. The
//! relaxation bounds the first leg, and the better of two bounds on tours the rest.

use super::distances::Distances;
use super::landmarks::Landmarks;
use crate::bits::bits;
use crate::limits::{Budget, Stop};
use crate::search::bounds::crossings::CrossingBound;
use crate::search::bounds::lagrangian::LagrangianBound;
use crate::search::bounds::tour::FAR;
use crate::state::Id;

pub(super) struct Estimate<'a> {
    distances: &'a Distances,
    landmarks: &'a Landmarks,
    crossings: Option<CrossingBound>,
    lagrangian: Option<LagrangianBound<'a>>,
    /// The targets that can come next, each with a bound on the rest of the tour, as last [prepared](Self::prepare).
    next: Vec<(usize, u64)>,
}

impl<'a> Estimate<'a> {
    pub fn new(distances: &'a Distances, landmarks: &'a Landmarks) -> Self {
        let crossings =
            (distances.tour.stops() > 0).then(|| CrossingBound::new(&distances.tour, &landmarks.precedence));
        Estimate { distances, landmarks, crossings, lagrangian: None, next: Vec::new() }
    }

    /// Works out the tours of the items `left` that end with one of `lasts`.
    pub fn prepare(&mut self, left: u64, lasts: u64) {
        let (tour, precedence) = (&self.distances.tour, &self.landmarks.precedence);
        self.next.clear();
        let Some(crossings) = self.crossings.as_ref().filter(|_| left != 0) else {
            return self.next.push((tour.stops(), 0));
        };
        let mut on_tree = [0; 64];
        crossings.fill(&mut on_tree, precedence, left, lasts);
        let multipliers = self.lagrangian.as_ref().map_or(0, |bound| bound.total(left));
        for item in bits(left & !precedence.later_than(left)).filter(|&item| on_tree[item] < u64::MAX) {
            for stop in tour.stops_of(item) {
                let rest =
                    self.lagrangian.as_ref().map_or(Some(0), |bound| bound.after(stop, left, multipliers));
                self.next.extend(rest.map(|rest| (stop, rest.max(on_tree[item]))));
            }
        }
    }

    /// At most the cost to win from `waypoint`, with the items that were prepared for.
    #[inline]
    pub fn at(&self, waypoint: Id) -> Option<u64> {
        let row = self.distances.at(waypoint);
        let reachable = self.next.iter().filter(|&&(target, _)| row[target] < FAR);
        reachable.map(|&(target, rest)| u64::from(row[target]) + rest).min()
    }

    /// The same, where the walker has just touched one of those items at `waypoint`.
    #[inline]
    pub fn after_touching(&self, waypoint: Id) -> Option<u64> {
        self.next.iter().find(|&&(stop, _)| self.landmarks.stops[stop].1 == waypoint).map(|&(_, rest)| rest)
    }

    /// `ceiling` is the weight of a known win.
    pub fn tighten(&mut self, ceiling: Option<u64>, rounds: usize, budget: &Budget) -> Result<(), Stop> {
        let tour = &self.distances.tour;
        let lagrangian = match &mut self.lagrangian {
            Some(lagrangian) => lagrangian,
            none => none.insert(LagrangianBound::new(tour, vec![tour.stops()], budget)?),
        };
        lagrangian.take_subgradient_steps(ceiling, rounds, budget)
    }
}
