//! Trips: the shortest runs of fixed moves from a cell, each up to a crossing or into another zone.
//!
//! A route splits in one way into trips, by cutting it after each crossing. Fixed moves are the same in
//! every state, so in a shortest route each trip is a shortest one, and one breadth-first search from a
//! cell serves all the states at rest there.

use std::ops::Range;

use super::interner::Interner;
use super::zones::{Step, Zones};
use crate::level::{Direction, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Move;

#[derive(Clone, Copy)]
pub(crate) struct Trip {
    /// Its last move: a crossing, or the step onto the nearest cell of some zone.
    pub last: Step,
    pub moves: u32,
    /// How many runs of that length there are to the crossing. It saturates.
    pub routes: u64,
}

/// Which of several equally short ways is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tie {
    #[default]
    First,
    Last,
}

/// The shortest ways that the search has found to a cell or a crossing.
#[derive(Clone, Copy)]
struct Visit {
    trip: Trip,
    /// The index of the visit before, and the move from there.
    parent: u32,
    direction: Direction,
}

const UNSEEN: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct Trips {
    /// For each cell that has been asked about, its part of `trips`.
    known: Interner<Spot, Range<usize>>,
    trips: Vec<Trip>,
    /// The latest search, in order of distance.
    visits: Vec<Visit>,
    /// The index among `visits` of each spot, and after those of each crossing.
    indices: Vec<u32>,
    spots: usize,
}

impl Trips {
    pub fn new(spots: usize) -> Self {
        Trips { spots, ..Trips::default() }
    }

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
        self.search(from, u32::MAX, Tie::First, zones, budget)?;
        let (start, mut entered) = (self.trips.len(), budget.filled(false, zones.len())?);
        budget.work(zones.len() / 64)?;
        for (index, visit) in self.visits.iter().enumerate() {
            let is_end = match visit.trip.last {
                Step::To(to) => {
                    zones.known_index(to).is_some_and(|zone| !std::mem::replace(&mut entered[zone], true))
                }
                _ => true,
            };
            if is_end && index > 0 {
                budget.push(&mut self.trips, visit.trip)?;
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
        zones: &Zones<'_>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.search(from, trip.moves, tie, zones, budget)?;
        let mut index = self.slot(trip.last).map_or(0, |slot| self.indices[slot]);
        while index != 0 {
            let visit = self.visits[index as usize];
            budget.push(route, visit.direction.into())?;
            index = visit.parent;
        }
        Ok(())
    }

    #[inline]
    fn slot(&self, step: Step) -> Option<usize> {
        match step {
            Step::To(spot) => Some(spot as usize),
            Step::Cross(crossing) => Some(self.spots + crossing as usize),
            Step::Nowhere => None,
        }
    }

    /// Visits all that lies up to `most_moves` from `from`, whose zone has been found.
    fn search(
        &mut self,
        from: Spot,
        most_moves: u32,
        tie: Tie,
        zones: &Zones<'_>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        while let Some(slot) = self.visits.pop().and_then(|visit| self.slot(visit.trip.last)) {
            self.indices[slot] = UNSEEN;
        }
        let (slots, had) = (self.spots + zones.crossings(), self.indices.len());
        budget.reserve(&mut self.indices, slots - had)?;
        self.indices.resize(slots, UNSEEN);

        let trip = Trip { last: Step::To(from), moves: 0, routes: 1 };
        budget.push(&mut self.visits, Visit { trip, parent: 0, direction: Direction::Up })?;
        self.indices[from as usize] = 0;
        for parent in 0.. {
            let Some(Visit { trip: so_far, .. }) = self.visits.get(parent as usize).copied() else { break };
            let Step::To(at) = so_far.last else { continue };
            if so_far.moves == most_moves {
                break;
            }
            budget.work(4)?;
            for (direction, last) in zones.steps(at) {
                let Some(slot) = self.slot(last) else { continue };
                let trip = Trip { last, moves: so_far.moves + 1, routes: so_far.routes };
                match self.visits.get_mut(self.indices[slot] as usize) {
                    None => {
                        self.indices[slot] = self.visits.len() as u32;
                        budget.push(&mut self.visits, Visit { trip, parent, direction })?;
                    }
                    Some(visit) if visit.trip.moves == trip.moves => {
                        visit.trip.routes = visit.trip.routes.saturating_add(trip.routes);
                        if tie == Tie::Last {
                            (visit.parent, visit.direction) = (parent, direction);
                        }
                    }
                    Some(_) => {}
                }
            }
        }
        Ok(())
    }
}
