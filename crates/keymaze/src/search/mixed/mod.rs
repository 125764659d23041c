//! The solver for levels that mix pickups with any other tiles, for every objective.
//!
//! The level becomes a directed [`graph`] of waypoints, and A* searches over (waypoint, facts). Each tile
//! that depends on the facts is played by the one definition of a move, so nothing is assumed of it: a key
//! may do harm, and a switch may be flipped back. Each file says why its part is exact.

mod dead_ends;
mod dijkstra;
mod edges;
mod excursions;
mod frontier;
mod graph;
mod ports;
mod problem;
mod relaxation;
mod task;

use self::graph::tiles_that_matter;
use self::problem::{WaypointState, Waypoints};
use self::task::Task;
use super::a_star::Search;
use super::early_route::EarlyRoute;
use super::general;
use super::grid::shut_doors;
use super::incumbent::Incumbent;
use super::unsolvable::{Answer, Unsolvable};
use crate::level::{Contents, Feature, Kind, Objective};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game, Move};
use crate::space::{NarrowPacker, Packer, WidePacker};

const HANDLES: Contents = {
    use Feature::*;
    use Kind::*;
    Contents::FIXED_MOVES.with_tiles(&[Gem, GemDoor, Hazard, Crumble, Plate]).with(&[
        RequiredPickups,
        ChangingBarriers,
        GemQuota,
        Over64Things,
        HeadStart,
    ])
};

/// The general solver takes about as long, for each set of facts, as this many searches of fixed moves.
const SEARCHES_PER_SET_OF_FACTS: usize = 16;

/// From so many tracked things on, the bounds repay any graph.
const MANY_THINGS: u32 = 6;

/// With more than these, most ways of going wrong are ways of cutting something off.
const MANY_CRUMBLING_CELLS: usize = 10;

/// About how many edges the first pass follows at each depth: it is wide in mazes, and narrow in open rooms.
const EDGES_IN_FIRST_PASS: usize = 2048;

fn poses_per_cell(game: &Game<'_>, objective: Objective) -> usize {
    if objective == Objective::Turns { game.rules.moves().len() } else { 1 }
}

pub(super) fn handles(game: &Game<'_>, objective: Objective) -> bool {
    HANDLES.covers(game.contents)
        && game.grid.bytes().len() * poses_per_cell(game, objective) <= dijkstra::MAX_RESTS
}

/// The graph takes a search from each waypoint, which many tiles with few things between them do not repay. Nor does
/// it know what crumbling cells cut off.
pub(super) fn suits(game: &Game<'_>, objective: Objective) -> bool {
    if general::sees_cuts(game) && game.grid.marks_of(Kind::Crumble).nth(MANY_CRUMBLING_CELLS).is_some() {
        return false;
    }
    let tracked = general::tracked_things(game, objective);
    match tracked.count(game.things.all()) {
        MANY_THINGS.. => true,
        few => tiles_that_matter(*game, &tracked)
            .nth((SEARCHES_PER_SET_OF_FACTS << few) / poses_per_cell(game, objective))
            .is_none(),
    }
}

/// It declines where the graph of the whole map does not fit, since the states up to a best win still may.
pub(super) fn solve(
    game: Game<'_>,
    objective: Objective,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Option<Answer>, Stop> {
    let tracked = general::tracked_things(&game, objective);
    let answer = budget.scoped(|| {
        let task = match Task::new(game, objective, &tracked, budget) {
            Ok(Ok(task)) => task,
            Ok(Err(proof)) => return Ok(Some(Err(proof))),
            Err(Stop::Memory) => return Ok(None),
            Err(stop) => return Err(stop),
        };
        let route = if game.contents.needs_wide_facts() {
            best_route(task, WidePacker::new(tracked), incumbent)?
        } else {
            best_route(task, NarrowPacker::new(&tracked), incumbent)?
        };
        Ok(Some(route.ok_or(Unsolvable::NoOrder)))
    })?;
    let plainest = |proof| match proof {
        Unsolvable::NoOrder => general::blind::explain(game, budget),
        proof => shut_doors::with_door(game, proof, budget),
    };
    Ok(answer.map(|answer| answer.map_err(plainest)))
}

fn best_route(
    mut task: Task<'_>,
    packer: impl Packer,
    incumbent: &mut Incumbent,
) -> Result<Option<Vec<Move>>, Stop> {
    let (budget, width) = (task.budget, EDGES_IN_FIRST_PASS.div_ceil(task.graph.mean_degree()));
    let mut problem = Waypoints::new(&task, packer);
    let mut search = Search::new(problem.start()?, incumbent.aim);
    let mut early_route = EarlyRoute::new(task.game, budget);
    let seek = || early_route.seek(budget, incumbent);
    let ended = budget.scoped(|| search.widen(&mut problem, width, budget, seek));
    drop(problem);
    let route = budget.unhurried(|| {
        let Some((_, path)) = search.best else { return Ok(None) };
        let mut route = Vec::new();
        for (WaypointState { waypoint, .. }, edge) in path {
            task.graph.trace(waypoint, edge.into(), &mut route)?;
        }
        Ok(Some(route.into_iter().map(Move::from).collect()))
    });
    incumbent.settle(ended, search.lower_bound, route)
}
