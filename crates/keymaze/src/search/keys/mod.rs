//! The solver for floor with keys, doors and gems, for up to four walkers.
//!
//! The level becomes a graph of its [`waypoints`], and the search is over the order of its pickups.
//! Each file says why its part is exact.

mod excursions;
pub(super) mod few_keys;
mod fewest_keys;
mod key_graph;
mod key_order;
mod lazy_edges;
mod origins;
mod regions;
mod shortest_paths;
mod waypoint_map;
mod waypoints;

use self::key_graph::KeyGraph;
use self::waypoint_map::WaypointMap;
use self::waypoints::{MAX_WAYPOINTS, counted_keys, waypoints, waypoints_for};
use super::grid::shut_doors;
use super::incumbent::Incumbent;
use super::unsolvable::{Answer, Unsolvable};
use crate::graph::Reachability;
use crate::level::{Contents, Held, Objective};
use crate::limits::{Budget, Stop};
use crate::play::Game;

const HANDLES: Contents = Contents::KEYS_ON_FLOOR;

pub(super) fn handles(game: &Game<'_>) -> bool {
    HANDLES.covers(game.contents)
        && game.level.starts.len() <= key_order::MAX_WALKERS
        && game.level.starts.iter().all(|&start| game.grid.mark_at(start).is_some())
        && waypoints(*game, Held::MAX).nth(MAX_WAYPOINTS).is_none()
}

/// With no door to order so many pickups, the mixed solver proves a tour in about two thirds of the time.
const MANY_PICKUPS: usize = 18;

pub(super) fn suits(game: &Game<'_>, objective: Objective) -> bool {
    let is_bare_tour =
        objective == Objective::Moves && game.level.starts.len() == 1 && !game.things.has_changing_barriers;
    !is_bare_tour || game.things.required.len() < MANY_PICKUPS
}

/// For the objectives `Moves` and `Keys`.
pub(super) fn solve(
    game: Game<'_>,
    objective: Objective,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Answer, Stop> {
    let counted = counted_keys(&game, objective).as_held();
    let mut map = WaypointMap::new(game, &waypoints_for(game, objective), budget)?;
    let graph = KeyGraph::new(&mut map, budget)?;
    let reach = Reachability::without_each(&graph, budget)?;
    if reach.wins & Reachability::FREE == 0 {
        let proof = match game.things.first_missed(|thing| reach.taken[thing] & Reachability::FREE == 0) {
            Some(item) => Unsolvable::ItemUnreachable { item, door: None },
            None => Unsolvable::ExitUnreachable { door: None },
        };
        return Ok(Err(shut_doors::with_door(game, proof, budget)));
    }
    Ok(Ok(if counted == 0 {
        key_order::solve(graph, &reach, &mut map, budget, incumbent)?
    } else {
        fewest_keys::solve(&graph, &reach, &mut map, counted, budget, incumbent)?
    }))
}
