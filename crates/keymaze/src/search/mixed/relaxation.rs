//! A relaxation of the waypoint graph, in which nothing is ever spent or undone.
//!
//! Each port may lead to either of its waypoints, once the things that this needs have been touched. Every
//! real route is a path here too. So what cannot be reached here cannot be reached, a thing without which
//! nothing wins here is a *landmark* that every win touches, and distances here are lower bounds.
//! Things past the first 64 are taken as touched from the start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{START, WaypointGraph};
use crate::graph::{Adjacency, DoorGraph, Need};
use crate::level::{Goal, Held, Kind, Objective, Spot, Trigger};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game, Tally};
use crate::search::a_star::Cost;
use crate::search::bounds::tour::FAR;
use crate::space::Id;

/// A sum of so many times a cost's objective and so many times its moves.
#[derive(Clone, Copy)]
pub(super) struct Weight {
    pub objective: u64,
    pub moves: u64,
}

impl Weight {
    pub fn of(self, Cost(objective, moves): Cost) -> u64 {
        self.objective * objective + self.moves * moves
    }
}

/// What it takes for the tile to act as it does with its things set.
fn need_of(game: &Game<'_>, tile: Spot) -> Need {
    let things = game.things_at(tile);
    let gems = || game.grid.mark_at(tile).and_then(|mark| game.grid.marks()[mark].count());
    match game.grid.cell(tile).kind() {
        Kind::Door | Kind::Hazard | Kind::Gate => Need::new(things, 1),
        Kind::GemDoor => Need::new(things, gems().unwrap_or(things.len() as u32)),
        Kind::Lock => Need::new(game.things.small_keys_and_locks(game.grid.name_at(tile))[0], 1),
        _ => Need::default(),
    }
}

#[derive(Clone, Copy)]
struct Arc {
    from: Id,
    to: Id,
    cost: Cost,
    need: Need,
}

pub(super) struct Relaxation<'a> {
    game: Game<'a>,
    budget: &'a Budget,
    outgoing: Adjacency<Arc>,
    incoming: Adjacency<Arc>,
    /// For each waypoint, the pickup or switch that the walker has touched to be there.
    pub gives: Vec<Held>,
    /// The waypoints at which the game can be won.
    pub finishes: Vec<Id>,
    /// The things that open a barrier against which a slide can stop, so that holding them may do harm.
    pub harmful: Held,
}

impl<'a> Relaxation<'a> {
    pub fn new(
        game: Game<'a>,
        objective: Objective,
        graph: &WaypointGraph<'_>,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (mut arcs, mut harmful) = (Vec::new(), 0);
        let (mut gives, mut finishes) = (budget.filled(0, graph.len())?, Vec::new());
        for from in graph.waypoints() {
            budget.work(8 * graph.edges(from).len())?;
            let kind = game.grid.cell(graph.pose(from).at).kind();
            if kind.is_pickup() || kind == Kind::Switch {
                gives[from as usize] = game.things_at(graph.pose(from).at).as_held();
            }
            let may_end = graph.pose(from).sliding.is_none() || game.rules.finish == Trigger::Touch;
            if may_end && (kind == Kind::Exit || game.rules.goal == Goal::Collect) {
                budget.push(&mut finishes, from)?;
            }
            for edge in graph.edges(from) {
                let ([unset, set], tile) =
                    (graph.ports().get(edge.port).leads_to, graph.ports().tile(edge.port));
                let need = tile.map_or(Need::default(), |tile| need_of(&game, tile));
                if unset.is_some() && unset != set {
                    harmful |= need.things;
                }
                for (to, need) in [(unset, Need::default()), (set.filter(|_| set != unset), need)] {
                    let Some(to) = to else { continue };
                    let mut entered = Tally::default();
                    if let Some(tile) = tile.filter(|&tile| tile == graph.pose(to).at) {
                        entered.enter(1, game.grid.cost(tile).into());
                    }
                    let cost = edge.cost + Cost(entered.of(objective), 0);
                    budget.push(&mut arcs, Arc { from, to, cost, need })?;
                }
            }
        }
        let outgoing = Adjacency::new(&arcs, graph.len(), |arc| arc.from as usize, budget)?;
        let incoming = Adjacency::new(&arcs, graph.len(), |arc| arc.to as usize, budget)?;
        budget.refund(arcs.capacity() * size_of::<Arc>());
        Ok(Relaxation { game, budget, outgoing, incoming, gives, finishes, harmful })
    }

    /// Sets for each waypoint at most the weight of a way to one of `targets`, or [`FAR`], for a walker that
    /// has not touched the things `banned`.
    pub fn distances(
        &self,
        targets: &[Id],
        banned: Held,
        weight: Weight,
        distances: &mut [u32],
    ) -> Result<(), Stop> {
        self.budget.scoped(|| {
            let mut open = BinaryHeap::new();
            distances.fill(FAR);
            for &target in targets {
                distances[target as usize] = 0;
                self.budget.push_on_heap(&mut open, Reverse(u64::from(target)))?;
            }
            while let Some(Reverse(entry)) = open.pop() {
                let (distance, to) = (entry >> Id::BITS, entry as Id);
                if distance > u64::from(distances[to as usize]) {
                    continue;
                }
                self.budget.work(4 + self.incoming.at(to as usize).len())?;
                for arc in self.incoming.at(to as usize).iter().filter(|arc| arc.need.is_met(!banned)) {
                    let distance = distance.saturating_add(weight.of(arc.cost)).min(u64::from(FAR) - 1);
                    if distance < u64::from(distances[arc.from as usize]) {
                        distances[arc.from as usize] = distance as u32;
                        self.budget
                            .push_on_heap(&mut open, Reverse(distance << Id::BITS | u64::from(arc.from)))?;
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
        ([START as usize], self.game.starting_facts().as_held())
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
        let things = self.game.things;
        let needs = [
            Need::new(things.required, things.required.len() as u32),
            Need::new(things.gems, things.gem_quota),
        ];
        (needs, self.finishes.iter().map(|&finish| finish as usize))
    }
}
