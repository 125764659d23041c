//! The rule that a walker does not pass by a dead end which it could empty now.
//!
//! Call a branch of a dead end *ripe* if no shut door is in the way of what is left in it, every win needs
//! all of that, and holding it can do no harm. A route that passes the branch by must come back for it, and
//! pays as much then as it would now. So emptying it now is no worse, unless the route ends inside and
//! need not walk out. A walker therefore enters the first ripe branch that it meets, or else is bound to
//! end there. Turns are the exception: they depend on the headings at the fork.

use super::graph::WaypointGraph;
use crate::level::{Goal, Held, Kind, Objective};
use crate::limits::{Budget, Stop};
use crate::play::Game;
use crate::search::bounds::landmarks::Landmarks;
use crate::space::Id;

/// An *item* here is one of the [`Landmarks`], and a `u64` a set of them.
#[derive(Default)]
pub(super) struct Excursions {
    /// For each waypoint, the edges into branches: each one's index, its items, and its other things.
    branches: Vec<Vec<(usize, u64, Held)>>,
    /// For each door in a dead end: its keys, and the items behind it.
    doors: Vec<(Held, u64)>,
    /// Whether a route can win in a dead end. An exit is never in one.
    pub can_end_inside: bool,
}

impl Excursions {
    /// Holding the things `harmful` may do harm.
    pub fn new(
        game: &Game<'_>,
        objective: Objective,
        graph: &WaypointGraph<'_>,
        harmful: Held,
        landmarks: &Landmarks,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        if objective == Objective::Turns || game.contents.needs_wide_facts() {
            return Ok(Excursions::default());
        }
        let dead_ends = graph.dead_ends();
        let (mut touched, mut repeated) = (0, 0);
        for mark in game.grid.marks().iter().filter(|mark| game.grid.cell(mark.spot).kind().is_pickup()) {
            let thing = game.things_at(mark.spot).as_held();
            (touched, repeated) = (touched | thing, repeated | touched & thing);
        }
        let wanted = landmarks.things(!0) & !harmful & !repeated;

        let mut branches = budget.filled(Vec::new(), graph.len())?;
        for from in graph.waypoints() {
            for (index, edge) in graph.edges(from).iter().enumerate() {
                let next = graph.ports().get(edge.port).leads_to.into_iter().flatten().next();
                let branch = next.and_then(|next| dead_ends.branches.get(&graph.pose(next).at));
                if let Some(branch) = branch.filter(|branch| branch.stem == graph.pose(from).at) {
                    let entry = (index, landmarks.among(branch.pickups & wanted), branch.pickups & !wanted);
                    budget.push(&mut branches[from as usize], entry)?;
                }
            }
        }
        let mut doors: Vec<(Held, u64)> = Vec::new();
        for door in game.grid.marks_of(Kind::Door) {
            let Some(branch) = dead_ends.branches.get(&door.spot) else { continue };
            let (keys, behind) = (game.things_at(door.spot).as_held(), landmarks.among(branch.pickups));
            match doors.iter_mut().find(|door| door.0 == keys) {
                Some(door) => door.1 |= behind,
                None => doors.push((keys, behind)),
            }
        }
        Ok(Excursions { branches, doors, can_end_inside: game.rules.goal == Goal::Collect })
    }

    /// The edges from `waypoint` into ripe branches, each with the items left there.
    pub fn ripe(&self, waypoint: Id, held: Held, left: u64) -> impl Iterator<Item = (usize, u64)> {
        let branches = self.branches.get(waypoint as usize).map_or(&[][..], Vec::as_slice);
        let is_ripe = move |&&(_, items, others): &&(usize, u64, Held)| {
            let is_shut_in = |&(keys, behind): &(Held, u64)| keys & held == 0 && behind & items & left != 0;
            items & left != 0 && others & !held == 0 && !self.doors.iter().any(is_shut_in)
        };
        branches.iter().filter(is_ripe).map(move |&(edge, items, _)| (edge, items & left))
    }
}
