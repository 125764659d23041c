//! The fewest keys on floor.
//!
//! It first finds every smallest set of key tiles that allows a win. Then it finds the fewest moves
//! with each such set, the other key tiles being walls. Every best route takes one of those sets.

use rustc_hash::FxHashSet;

use super::key_graph::KeyGraph;
use super::key_order;
use super::waypoint_map::WaypointMap;
use crate::bits::bits;
use crate::graph::{Reachability, Trials, needs};
use crate::level::Held;
use crate::limits::{Budget, Stop};
use crate::play::Move;
use crate::search::early_route::EarlyRoute;
use crate::search::incumbent::Incumbent;

/// A best route through a graph that can be won. `reach` comes from [`Reachability::without_each`], and
/// `counted` holds the key tiles.
pub(super) fn solve(
    graph: &KeyGraph,
    reach: &Reachability,
    map: &mut WaypointMap<'_>,
    counted: Held,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Vec<Move>, Stop> {
    let early_route = EarlyRoute::new(map.game, budget);
    let mut best = None;
    for keys in smallest_sets(graph, counted & needs(reach.wins), counted, early_route, budget, incumbent)? {
        let (graph, mut of_set) = (graph.without(counted & !keys), Incumbent::default());
        let route = budget.scoped(|| {
            let reach = Reachability::without_each(&graph, budget)?;
            key_order::solve(graph, &reach, map, budget, &mut of_set)
        });
        let ended = route.map(|route| of_set.route = Some(route));
        best = best.into_iter().chain(of_set.route).min_by_key(Vec::len);
        if ended.is_err() {
            return incumbent.settle(ended, 0, Ok(best)).map(Option::unwrap_or_default);
        }
    }
    Ok(best.unwrap_or_default())
}

/// Every smallest subset of `counted` with which the level can be won, by adding one key at a time
/// to those that are `necessary`.
fn smallest_sets(
    graph: &KeyGraph,
    necessary: Held,
    counted: Held,
    mut early_route: EarlyRoute<'_>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Vec<Held>, Stop> {
    let mut sets = vec![necessary];
    while let Some(first) = sets.first() {
        incumbent.raise(first.count_ones().into(), budget)?;
        early_route.seek(budget, incumbent)?;
        let (mut winning, mut larger, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        for sets in sets.chunks(Trials::BITS as usize) {
            budget.work(16 * (graph.size() + sets.len()))?;
            let mut banned = [0; _];
            for (trial, keys) in sets.iter().enumerate() {
                bits(counted & !keys).for_each(|key| banned[key] |= 1 << trial);
            }
            let reach = budget.scoped(|| Reachability::new(graph, &banned, budget))?;
            let gains = gains(graph, &reach);
            for (trial, &keys) in sets.iter().enumerate() {
                if reach.wins >> trial & 1 == 1 {
                    budget.push(&mut winning, keys)?;
                }
                for (_, more) in gains.iter().filter(|(trials, _)| trials >> trial & 1 == 1) {
                    if winning.is_empty() && seen.insert(keys | more) {
                        budget.charge(3 * size_of::<Held>())?;
                        budget.push(&mut larger, keys | more)?;
                    }
                }
            }
        }
        if !winning.is_empty() {
            return Ok(winning);
        }
        sets = larger;
    }
    Ok(sets)
}

/// Each key tile, with the trials in which it is met and banned, and would open a new door or lead
/// somewhere new. One that does neither never will, since what has been reached only grows; so it is in
/// no smallest set.
fn gains(graph: &KeyGraph, reach: &Reachability) -> Vec<(Trials, Held)> {
    let unmet_in_core = |index| graph.core_edges(index).iter().fold(0, |any, edge| any | !reach.met[edge.to]);
    let mut leads_on: Vec<Trials> = (0..graph.len()).map(unmet_in_core).collect();
    graph.branches().for_each(|(outer, stem)| leads_on[stem.to] |= !reach.met[outer]);
    let gain = |index: usize| {
        let key = graph.waypoints[index].gives;
        let doors = graph.waypoints.iter().filter(|door| door.opened_by & key != 0);
        let is_of_use = doors.fold(leads_on[index], |any, door| any | !reach.meets(door.need()));
        (reach.met[index] & !reach.entered[index] & is_of_use, key)
    };
    graph.indices(|waypoint| waypoint.gives != 0).into_iter().map(gain).collect()
}
