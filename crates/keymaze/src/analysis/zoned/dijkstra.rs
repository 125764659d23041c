//! Dijkstra's search over [trips](crate::graph::Trips), which also counts the shortest routes.
//!
//! Exact, because a shortest route splits in one way into shortest trips. Every trip takes at least one
//! move, so a state's count is complete when it leaves the queue.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::moves::{Restrictions, ZoneMoves};
use crate::graph::Leg;
use crate::level::{Held, ThingRange};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Move};
use crate::space::{Id, Interner, PackedState, Successor, Tie, things_to_win};

/// Stands for every won game. Spot 0 is off the map.
pub(super) const WIN: PackedState = PackedState { at: 0, facts: 0 };

/// What a search is looking for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// A win. States that differ only in things that do not bear on it are merged.
    Win(Tie),
    /// Some zone with some facts. A state is also made where a trip enters a zone, and its counts mean nothing.
    Zone,
}

struct Record {
    moves: u32,
    routes: u64,
    parent: Id,
    /// The index of the trip from the parent.
    trip: u32,
}

type Queued = Reverse<(u32, Id)>;

pub(super) struct Dijkstra<'a, 'r> {
    budget: &'a Budget,
    restrictions: Restrictions<'r>,
    aim: Aim,
    tracked: Held,
    records: Interner<PackedState, Record>,
    queue: BinaryHeap<Queued>,
}

impl<'a, 'r> Dijkstra<'a, 'r> {
    pub fn new(
        moves: &ZoneMoves<'a>,
        from: PackedState,
        restrictions: Restrictions<'r>,
        aim: Aim,
    ) -> Result<Self, Stop> {
        let tracked = match aim {
            Aim::Win(_) => things_to_win(&moves.game, ThingRange::default()).as_held(),
            Aim::Zone => Held::MAX,
        };
        let (budget, records, queue) = (moves.budget, Interner::default(), BinaryHeap::new());
        let mut search = Dijkstra { budget, restrictions, aim, tracked, records, queue };
        search.offer(from, Record { moves: 0, routes: 1, parent: 0, trip: 0 })?;
        Ok(search)
    }

    /// The nearest state that has not been given yet. The search goes on from it only if it is expanded.
    pub fn next(&mut self) -> Option<(Id, PackedState)> {
        loop {
            let Reverse((moves, id)) = self.queue.pop()?;
            if moves == self.records.value(id).moves {
                return Some((id, *self.records.key(id)));
            }
        }
    }

    pub fn expand(&mut self, parent: Id, moves: &mut ZoneMoves<'_>) -> Result<(), Stop> {
        let (from, record) = (*self.records.key(parent), self.records.value(parent));
        let (so_far, routes) = (record.moves, record.routes);
        // The trips from where this one began cover all that can follow a fixed move.
        if parent != 0 && matches!(moves.trips.get(record.trip as usize).last, Leg::To(_)) {
            return Ok(());
        }
        for index in moves.trips.starting_at(from.at, &mut moves.zones, self.budget)? {
            self.budget.work(8)?;
            let trip = moves.trips.get(index);
            if self.aim != Aim::Zone && matches!(trip.last, Leg::To(_)) {
                continue;
            }
            let to = match moves.follow(from.facts, trip.last, &self.restrictions, None)? {
                Successor::State(to) => PackedState { facts: to.facts & self.tracked, ..to },
                Successor::Won => WIN,
                Successor::Lost | Successor::Illegal => continue,
            };
            // Neither a route nor a list of trips that overflowed would fit in memory.
            let moves = so_far.checked_add(trip.moves).ok_or(Stop::Memory)?;
            let (routes, trip) =
                (routes.saturating_mul(trip.routes), index.try_into().or(Err(Stop::Memory))?);
            self.offer(to, Record { moves, routes, parent, trip })?;
        }
        Ok(())
    }

    /// Goes on until a state `is_end`, and gives its id.
    pub fn find(
        &mut self,
        moves: &mut ZoneMoves<'_>,
        mut is_end: impl FnMut(PackedState, &mut ZoneMoves<'_>) -> Result<bool, Stop>,
    ) -> Result<Option<Id>, Stop> {
        while let Some((id, state)) = self.next() {
            if is_end(state, moves)? {
                return Ok(Some(id));
            }
            if state != WIN {
                self.expand(id, moves)?;
            }
        }
        Ok(None)
    }

    /// How many shortest routes lead to a state. It saturates.
    pub fn routes(&self, id: Id) -> u64 {
        self.records.value(id).routes
    }

    /// One of them.
    pub fn route(&self, mut id: Id, moves: &mut ZoneMoves<'_>) -> Result<Vec<Move>, Stop> {
        let mut route = Vec::new();
        while id != 0 {
            let &Record { parent, trip, .. } = self.records.value(id);
            let trip = (self.records.key(parent).at, moves.trips.get(trip as usize));
            moves.trips.trace_back(trip, self.tie(), &mut route, &mut moves.zones)?;
            id = parent;
        }
        route.reverse();
        Ok(route)
    }

    fn tie(&self) -> Tie {
        if let Aim::Win(tie) = self.aim { tie } else { Tie::First }
    }

    #[inline(always)]
    fn offer(&mut self, state: PackedState, new: Record) -> Result<(), Stop> {
        let (moves, tie) = (new.moves, self.tie());
        let id = match self.records.find(&state) {
            None => self.records.insert(state, new, self.budget)?,
            Some(id) if moves < self.records.value(id).moves => {
                *self.records.value_mut(id) = new;
                id
            }
            Some(id) => {
                let old = self.records.value_mut(id);
                if moves == old.moves {
                    old.routes = old.routes.saturating_add(new.routes);
                    if tie == Tie::Last {
                        (old.parent, old.trip) = (new.parent, new.trip);
                    }
                }
                return Ok(());
            }
        };
        self.budget.push_on_heap(&mut self.queue, Reverse((moves, id)))
    }
}

impl Drop for Dijkstra<'_, '_> {
    fn drop(&mut self) {
        self.budget.refund(self.records.heap_size() + self.queue.capacity() * size_of::<Queued>());
    }
}
