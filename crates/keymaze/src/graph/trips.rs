//! The trips between [zones](super::zones): the shortest paths from a cell to each port, and into each other zone.
//!
//! A route splits in one way into trips, by cutting it after each port. Fixed moves are the same in every state, so in
//! a shortest route each trip is a shortest one, and one search from a cell serves all the states at rest there.

use std::ops::Range;

use super::fixed_moves::Leg;
use super::paths::Paths;
use super::zones::Zones;
use crate::level::Spot;
use crate::limits::{Budget, Stop};
use crate::play::Move;
use crate::space::{Interner, Tie};

#[derive(Clone, Copy)]
pub(crate) struct Trip {
    /// Its last move: to a port, or onto the nearest cell of some zone.
    pub last: Leg,
    pub moves: u32,
    /// How many equally short ones there are. It saturates.
    pub routes: u64,
}

#[derive(Default)]
pub(crate) struct Trips {
    /// For each cell that has been asked about, its part of `trips`.
    known: Interner<Spot, Range<usize>>,
    trips: Vec<Trip>,
    paths: Paths,
}

impl Trips {
    /// The indices of the trips from a cell.
    #[inline]
    pub fn starting_at(
        &mut self,
        from: Spot,
        zones: &mut Zones<'_>,
        budget: &Budget,
    ) -> Result<Range<usize>, Stop> {
        if let Some(id) = self.known.find(&from) {
            return Ok(self.known.value(id).clone());
        }
        zones.index(from)?;
        self.search(from, u32::MAX, Tie::First, zones)?;
        let (start, mut entered) = (self.trips.len(), budget.filled(false, zones.len())?);
        budget.work(zones.len() / 64)?;
        for ((last, moves), &routes) in self.paths.iter(&zones.moves).zip(self.paths.counts()) {
            let is_end = match last {
                Leg::To(to) => {
                    zones.known_index(to).is_some_and(|zone| !std::mem::replace(&mut entered[zone], true))
                }
                _ => true,
            };
            if is_end && moves > 0 {
                budget.push(&mut self.trips, Trip { last, moves, routes })?;
            }
        }
        budget.refund(entered.capacity());
        self.known.insert(from, start..self.trips.len(), budget)?;
        Ok(start..self.trips.len())
    }

    #[inline]
    pub fn get(&self, index: usize) -> Trip {
        self.trips[index]
    }

    /// Adds the moves of a `trip` from `from` to `route`, the last of them first.
    pub fn trace_back(
        &mut self,
        (from, trip): (Spot, Trip),
        tie: Tie,
        route: &mut Vec<Move>,
        zones: &mut Zones<'_>,
    ) -> Result<(), Stop> {
        self.search(from, trip.moves, tie, zones)?;
        zones.moves.budget.reserve(route, trip.moves as usize)?;
        route.extend(self.paths.trace_back(&zones.moves, trip.last).map(Move::from));
        Ok(())
    }

    fn search(&mut self, from: Spot, most_moves: u32, tie: Tie, zones: &mut Zones<'_>) -> Result<(), Stop> {
        self.paths.search(&mut zones.moves, from, most_moves, Some(tie))
    }
}
