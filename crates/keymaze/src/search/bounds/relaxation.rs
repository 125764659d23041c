//! A level as a graph in which nothing is ever spent or undone.
//!
//! An arc may be taken once the things that it needs have been touched. Every real route is a path here too. So what
//! cannot be reached here cannot be reached, a thing without which nothing wins here is a *landmark* that every win
//! touches, and distances here are lower bounds. Things past the first 64 are taken as touched from the start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tour::FAR;
use crate::graph::{Adjacency, DoorGraph, Need, Queue};
use crate::level::{Held, Kind, Spot, Things};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game};
use crate::search::a_star::Cost;
use crate::space::Id;

/// The waypoint at which the walker starts.
pub(in crate::search) const START: Id = 0;

/// A sum of so many times a cost's objective and so many times its moves.
#[derive(Clone, Copy)]
pub(in crate::search) struct Weight {
    pub objective: u64,
    pub moves: u64,
}

impl Weight {
    pub fn of(self, Cost(objective, moves): Cost) -> u64 {
        self.objective * objective + self.moves * moves
    }
}

/// What it takes for the tile to act as it does with its things set.
pub(in crate::search) fn need_of(game: &Game<'_>, tile: Spot) -> Need {
    let things = game.things_at(tile);
    let gems = || game.grid.mark_at(tile).and_then(|mark| game.grid.marks()[mark].count());
    match game.grid.cell(tile).kind() {
        Kind::Door | Kind::Hazard | Kind::Gate => Need::new(things, 1),
        Kind::GemDoor => Need::new(things, gems().unwrap_or(things.len() as u32)),
        Kind::Lock => Need::new(game.things.small_keys_and_locks(game.grid.name_at(tile))[0], 1),
        _ => Need::default(),
    }
}

/// The pickup or switch that a walker has touched to be on this cell.
pub(in crate::search) fn touched_at(game: &Game<'_>, spot: Spot) -> Held {
    let kind = game.grid.cell(spot).kind();
    if kind.is_pickup() || kind == Kind::Switch { game.things_at(spot).as_held() } else { 0 }
}

#[derive(Clone, Copy)]
pub(in crate::search) struct Arc {
    pub from: Id,
    pub to: Id,
    pub cost: Cost,
    pub need: Need,
}

/// Whether distances are to some waypoints, or from them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum Way {
    To,
    From,
}

pub(in crate::search) struct Relaxation<'a> {
    budget: &'a Budget,
    outgoing: Adjacency<Arc>,
    incoming: Adjacency<Arc>,
    /// For each waypoint, the thing that the walker has touched to be there.
    pub gives: Vec<Held>,
    /// The waypoints at which the game can be won.
    pub finishes: Vec<Id>,
    /// What is touched from the start, and what the goal needs.
    pub held: Held,
    pub goal: Vec<Need>,
}

impl<'a> Relaxation<'a> {
    pub fn new(
        game: &Game<'_>,
        arcs: Vec<Arc>,
        gives: Vec<Held>,
        finishes: Vec<Id>,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let outgoing = Adjacency::new(&arcs, gives.len(), |arc| arc.from as usize, budget)?;
        let incoming = Adjacency::new(&arcs, gives.len(), |arc| arc.to as usize, budget)?;
        budget.refund(arcs.capacity() * size_of::<Arc>());
        let Things { required, gems, gem_quota, .. } = *game.things;
        let goal = vec![Need::new(required, required.len() as u32), Need::new(gems, gem_quota)];
        Ok(Relaxation {
            budget,
            outgoing,
            incoming,
            gives,
            finishes,
            held: game.starting_facts().as_held(),
            goal,
        })
    }

    /// Sets for each waypoint at most the weight of a way between it and one of `ends`, or [`FAR`], for a walker that
    /// has not touched the things `banned`.
    #[inline]
    pub fn distances(
        &self,
        way: Way,
        ends: &[Id],
        banned: Held,
        weight: Weight,
        distances: &mut [u32],
    ) -> Result<(), Stop> {
        distances.fill(FAR);
        ends.iter().for_each(|&end| distances[end as usize] = 0);
        self.shorten(way, banned, weight, distances)
    }

    /// The same, for ends that each have a distance of their own: those in `distances` that are not [`FAR`].
    #[inline]
    pub fn shorten(&self, way: Way, banned: Held, weight: Weight, distances: &mut [u32]) -> Result<(), Stop> {
        let arcs = if way == Way::To { &self.incoming } else { &self.outgoing };
        self.budget.scoped(|| {
            let mut open = BinaryHeap::new();
            for (end, &distance) in (0..).zip(&*distances).filter(|&(_, &distance)| distance < FAR) {
                self.budget.push_on_heap(&mut open, Reverse(u64::from(distance) << Id::BITS | end))?;
            }
            while let Some(Reverse(entry)) = open.pop() {
                let (distance, here) = (entry >> Id::BITS, entry as Id as usize);
                if distance > u64::from(distances[here]) {
                    continue;
                }
                self.budget.work(4 + arcs.at(here).len())?;
                for arc in arcs.at(here).iter().filter(|arc| arc.need.is_met(!banned)) {
                    let next = if way == Way::To { arc.from } else { arc.to };
                    let distance = distance.saturating_add(weight.of(arc.cost)).min(u64::from(FAR) - 1);
                    if distance < u64::from(distances[next as usize]) {
                        distances[next as usize] = distance as u32;
                        self.budget
                            .push_on_heap(&mut open, Reverse(distance << Id::BITS | u64::from(next)))?;
                    }
                }
            }
            Ok(())
        })
    }

    /// The things that some arc needs.
    pub fn openers(&self) -> Held {
        let arcs = (0..self.gives.len()).flat_map(|from| self.outgoing.at(from));
        arcs.fold(0, |openers, arc| openers | arc.need.things)
    }

    /// Adds to the set of each waypoint those of all that it leads to, for a walker that has not touched the things `banned`.
    pub fn spread_back(&self, sets: &mut [u128], banned: Held) -> Result<(), Stop> {
        self.budget.scoped(|| {
            self.budget.charge(2 * size_of::<usize>() * sets.len())?;
            let mut open = Queue::new(sets.len());
            (0..sets.len()).filter(|&waypoint| sets[waypoint] != 0).for_each(|waypoint| open.push(waypoint));
            while let Some(to) = open.pop() {
                self.budget.work(1 + self.incoming.at(to).len())?;
                for arc in self.incoming.at(to).iter().filter(|arc| arc.need.is_met(!banned)) {
                    if sets[to] & !sets[arc.from as usize] != 0 {
                        sets[arc.from as usize] |= sets[to];
                        open.push(arc.from as usize);
                    }
                }
            }
            Ok(())
        })
    }
}

impl DoorGraph for Relaxation<'_> {
    fn len(&self) -> usize {
        self.gives.len()
    }

    fn start(&self) -> (impl IntoIterator<Item = usize>, Held) {
        ([START as usize], self.held)
    }

    #[inline]
    fn ways(&self, from: usize) -> impl Iterator<Item = (usize, Need)> {
        self.outgoing.at(from).iter().map(|arc| (arc.to as usize, arc.need))
    }

    #[inline]
    fn gives(&self, waypoint: usize) -> Held {
        self.gives[waypoint]
    }

    fn goal(&self) -> (impl IntoIterator<Item = Need>, impl IntoIterator<Item = usize>) {
        (self.goal.iter().copied(), self.finishes.iter().map(|&finish| finish as usize))
    }
}
