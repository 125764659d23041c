//! The fewest keys on floor.
//!
//! It first finds every smallest set of key tiles that allows a win. Then it finds the fewest moves
//! with each such set, the other key tiles being walls. Every best route takes one of those sets.

use rustc_hash::FxHashSet;

use super::key_graph::KeyGraph;
use super::key_order;
use super::waypoints::WaypointMap;
use crate::bits::bits;
use crate::level::Held;
use crate::limits::{Budget, Stop};
use crate::play::Move;
use crate::search::incumbent::Incumbent;

/// A best route through a graph that can be won. `counted` holds the key tiles.
pub(super) fn solve(
    graph: &KeyGraph,
    map: &mut WaypointMap<'_>,
    counted: Held,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Vec<Move>, Stop> {
    for keys in smallest_sets(graph, counted, budget, incumbent)? {
        let mut of_set = Incumbent::default();
        let route =
            budget.scoped(|| key_order::solve(graph.without(counted & !keys), map, budget, &mut of_set));
        let ended = route.map(|route| of_set.route = Some(route));
        incumbent.route = incumbent.route.take().into_iter().chain(of_set.route).min_by_key(Vec::len);
        ended?;
    }
    Ok(incumbent.route.take().unwrap_or_default())
}

/// Every smallest subset of `counted` with which the level can be won, by adding one key at a time
/// to those that are necessary. A key that opens no new door and leads nowhere new never will, since
/// what has been reached only grows; so it is in no smallest set.
fn smallest_sets(
    graph: &KeyGraph,
    counted: Held,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Vec<Held>, Stop> {
    let necessary = bits(counted).map(|bit| 1 << bit).filter(|&key| !graph.reach(key).wins).sum::<Held>();
    let mut sets = vec![necessary];
    while let Some(first) = sets.first() {
        incumbent.lower_bound = first.count_ones().into();
        let (mut winning, mut larger, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        for &keys in &sets {
            budget.work(16 * graph.len())?;
            let reach = graph.reach(counted & !keys);
            if reach.wins {
                budget.push(&mut winning, keys)?;
            }
            for more in reach.blocked.iter().filter_map(|&waypoint| graph.gain(waypoint, &reach)) {
                if winning.is_empty() && seen.insert(keys | more) {
                    budget.charge(3 * size_of::<Held>())?;
                    budget.push(&mut larger, keys | more)?;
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
