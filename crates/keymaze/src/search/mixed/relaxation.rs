//! The [`Relaxation`] of the waypoint graph: each port may lead to either of its waypoints.

use super::graph::WaypointGraph;
use crate::graph::Need;
use crate::level::{Goal, Held, Kind, Objective, Trigger};
use crate::limits::{Budget, Stop};
use crate::play::{Game, Tally};
use crate::search::a_star::Cost;
use crate::search::bounds::relaxation::{Arc, Relaxation, need_of, touched_at};

/// With the things that open a barrier against which a slide can stop, so that holding them may do harm.
pub(super) fn relax<'a>(
    game: &Game<'_>,
    objective: Objective,
    graph: &WaypointGraph<'_>,
    budget: &'a Budget,
) -> Result<(Relaxation<'a>, Held), Stop> {
    let (mut arcs, mut harmful) = (Vec::new(), 0);
    let (mut gives, mut finishes) = (budget.filled(0, graph.len())?, Vec::new());
    for from in graph.waypoints() {
        budget.work(8 * graph.edges(from).len())?;
        let pose = graph.pose(from);
        gives[from as usize] = touched_at(game, pose.at);
        let may_end = pose.sliding.is_none() || game.rules.finish == Trigger::Touch;
        if may_end && (game.grid.cell(pose.at).kind() == Kind::Exit || game.rules.goal == Goal::Collect) {
            budget.push(&mut finishes, from)?;
        }
        for edge in graph.edges(from) {
            let ([unset, set], tile) = (graph.ports().get(edge.port).leads_to, graph.ports().tile(edge.port));
            let need = tile.map_or(Need::default(), |tile| need_of(game, tile));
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
    Ok((Relaxation::new(game, arcs, gives, finishes, budget)?, harmful))
}
