//! All that is worked out about a mixed level before the search, and what rules out a win without one.

use super::excursions::Excursions;
use super::graph::WaypointGraph;
use super::relaxation::relax;
use crate::graph::Reachability;
use crate::level::{Goal, Held, Objective, Trigger};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game, WideFacts};
use crate::search::a_star::Cost;
use crate::search::bounds::distances::Distances;
use crate::search::bounds::landmarks::Landmarks;
use crate::search::bounds::relaxation::Weight;
use crate::search::unsolvable::Unsolvable;

pub(super) struct Task<'a> {
    pub game: Game<'a>,
    pub objective: Objective,
    pub budget: &'a Budget,
    pub graph: WaypointGraph<'a>,
    pub landmarks: Landmarks,
    pub excursions: Excursions,
    /// One for each of the [`weights`].
    pub distances: [Option<Distances>; 2],
}

impl<'a> Task<'a> {
    pub fn new(
        game: Game<'a>,
        objective: Objective,
        tracked: &WideFacts,
        budget: &'a Budget,
    ) -> Result<Result<Self, Unsolvable>, Stop> {
        let graph = WaypointGraph::new(game, objective, tracked, budget)?;
        let (relaxation, harmful) = relax(&game, objective, &graph, budget)?;
        let reach = Reachability::without_each(&relaxation, budget)?;
        if reach.wins & Reachability::FREE == 0 {
            return Ok(Err(out_of_reach(&game, &reach)));
        }
        let to_touch =
            reach.taken_in(Reachability::FREE) & tracked.as_held() & !game.starting_facts().as_held();
        let landmarks = Landmarks::new(&relaxation, &reach, to_touch, budget)?;
        let distances_in = |weight| Distances::new(&relaxation, &landmarks, weight, budget);
        let [of_objective, of_ties] =
            weights(objective, &graph).map(|weight| weight.map(distances_in).transpose());
        let distances = [of_objective?, of_ties?];
        let stranded =
            distances.iter().flatten().next().map_or(0, |distances| distances.stranded(&landmarks));
        if stranded != 0 {
            return Ok(Err(
                first_unreachable(&game, landmarks.things(stranded)).unwrap_or(Unsolvable::NoOrder)
            ));
        }
        let excursions = Excursions::new(&game, objective, &graph, harmful, &landmarks, budget)?;
        Ok(Ok(Task { game, objective, budget, graph, landmarks, excursions, distances }))
    }
}

/// The weights that bound the objective, and the moves that break its ties. Keys are counted by landmarks
/// alone. Routes with few turns make detours, so the bound on their moves sees more if it weighs turns too.
fn weights(objective: Objective, graph: &WaypointGraph<'_>) -> [Option<Weight>; 2] {
    let moves_per_turn = || {
        let edges = graph.waypoints().flat_map(|from| graph.edges(from));
        let Cost(turns, moves) = edges.fold(Cost(1, 0), |total, edge| total + edge.cost);
        moves / turns
    };
    let of_ties =
        Weight { objective: if objective == Objective::Turns { moves_per_turn() } else { 0 }, moves: 1 };
    [
        (objective != Objective::Keys).then_some(Weight { objective: 1, moves: 0 }),
        (objective != Objective::Moves).then_some(of_ties),
    ]
}

fn out_of_reach(game: &Game<'_>, reach: &Reachability) -> Unsolvable {
    let wins_on_entering = game.rules.finish == Trigger::Touch || !game.level.has_slides();
    let is_exit_unreachable =
        game.rules.goal == Goal::Exit && wins_on_entering && reach.finishes & Reachability::FREE == 0;
    first_unreachable(game, !reach.taken_in(Reachability::FREE))
        .or(is_exit_unreachable.then_some(Unsolvable::ExitUnreachable { door: None }))
        .unwrap_or(Unsolvable::NoOrder)
}

/// The first pickup that the goal needs among the things `unreachable`.
fn first_unreachable(game: &Game<'_>, unreachable: Held) -> Option<Unsolvable> {
    let item = game.things.first_missed(|thing| unreachable.has(thing))?;
    Some(Unsolvable::ItemUnreachable { item, door: None })
}
