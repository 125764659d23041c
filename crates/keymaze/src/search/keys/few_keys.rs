//! The solver for few keys in open rooms: A* over (waypoint, what is held), on [`LazyEdges`].
//!
//! A best walk is a chain of shortest edges between waypoints, and an edge picks up only what its last
//! cell holds, so a key in the way is paid for like any other. A lazy edge may be too short. The
//! search is repeated, measuring the edges of its best route, until none of them grows. That route then
//! has its true cost, and no other is cheaper even with the shorter edges, so it is exact.

use super::lazy_edges::LazyEdges;
use super::waypoints::{Waypoint, counted_keys, index_of, waypoints_for};
use crate::level::{Goal, Held, Objective};
use crate::limits::{Budget, Stop};
use crate::play::{Game, Move};
use crate::search::a_star::{Cost, Margin, Problem, Search, Step};
use crate::search::grid::shut_doors;
use crate::search::incumbent::Aim;
use crate::search::unsolvable::Answer;

/// The most pickups, the most searches, and the most states at one depth of each.
const MAX_PICKUPS: usize = 10;
const MAX_SEARCHES: usize = 12;
const WIDTH: usize = 1024;

/// For the objectives `Moves` and `Keys`. It declines where the search over the order of keys would be faster.
pub(in crate::search) fn solve(
    game: Game<'_>,
    objective: Objective,
    budget: &Budget,
) -> Result<Option<Answer>, Stop> {
    if (game.rules.directions, game.rules.goal) != (4, Goal::Exit) {
        return Ok(None);
    }
    let (waypoints, counted) = (&waypoints_for(game, objective), counted_keys(&game, objective).as_held());
    let pickups = waypoints.iter().filter(|waypoint| waypoint.gives != 0).count();
    let (Some(start), ..=MAX_PICKUPS) = (index_of(waypoints, game.start()), pickups) else {
        return Ok(None);
    };
    budget.scoped(|| {
        let mut walk = WaypointWalk {
            required: game.things.required.as_held(),
            waypoints,
            lazy: LazyEdges::new(game, waypoints, budget)?,
            counted,
        };
        for _ in 0..MAX_SEARCHES {
            let mut search = Search::new((start as u8, 0), Aim::default());
            if !search.pass(&mut walk, WIDTH, budget)? {
                break;
            }
            let Some((Cost(first, second), path)) = search.best else {
                return Ok(shut_doors::out_of_reach(game, budget)?.map(Err));
            };
            let mut route = Vec::new();
            for ((from, _), to) in path {
                route.extend(walk.lazy.measure(from, to)?.iter().copied().map(Move::from));
            }
            if route.len() as u64 == if counted == 0 { first } else { second } {
                return Ok(Some(Ok(route)));
            }
        }
        Ok(None)
    })
}

struct WaypointWalk<'a> {
    required: Held,
    waypoints: &'a [Waypoint],
    lazy: LazyEdges<'a>,
    counted: Held,
}

impl Problem for WaypointWalk<'_> {
    type State = (u8, Held);
    /// The waypoint that a step leads to.
    type Label = u8;

    fn expand(
        &mut self,
        (from, had): (u8, Held),
        _: Margin,
        steps: &mut Vec<Step<(u8, Held), u8>>,
    ) -> Result<(), Stop> {
        for edge in &self.lazy.edges[usize::from(from)] {
            let waypoint = self.waypoints[edge.to];
            if waypoint.opened_by == 0 || waypoint.opened_by & had != 0 {
                let held = had | waypoint.gives;
                let wins = waypoint.is_exit && held & self.required == self.required;
                let cost = match self.counted {
                    0 => Cost(edge.length.into(), 0),
                    counted => Cost((held & !had & counted).count_ones().into(), edge.length.into()),
                };
                steps.push(Step { to: (!wins).then_some((edge.to as u8, held)), cost, label: edge.to as u8 });
            }
        }
        Ok(())
    }

    fn depth(&self, (_, held): (u8, Held), _: Cost) -> u32 {
        held.count_ones()
    }
}
