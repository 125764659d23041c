//! All that is worked out about a mixed level before the search, and what rules out a win without one.

use super::estimate::Distances;
use super::excursions::Excursions;
use super::graph::WaypointGraph;
use super::landmarks::Landmarks;
use super::relaxation::{Reach, Relaxation};
use crate::bits::bits;
use crate::level::{Goal, Held, Objective, Trigger};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game, WideFacts};
use crate::search::a_star::Cost;
use crate::search::unsolvable::Unsolvable;

pub(super) struct Task<'a> {
    pub game: Game<'a>,
    pub objective: Objective,
    pub budget: &'a Budget,
    pub graph: WaypointGraph<'a>,
    pub landmarks: Landmarks,
    pub excursions: Excursions,
    /// In the objective, unless that is keys, and in the moves that break its ties, unless it is moves.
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
        let relaxation = Relaxation::new(game, objective, &graph, budget)?;
        let reach = relaxation.reach(0)?;
        if !reach.wins {
            return Ok(Err(out_of_reach(&game, &reach)));
        }
        let landmarks = Landmarks::new(&relaxation, reach.touched & tracked.as_held(), budget)?;
        let unless = |other: Objective, part: fn(Cost) -> u64| {
            (objective != other).then(|| Distances::new(&relaxation, &landmarks, part, budget)).transpose()
        };
        let distances = [unless(Objective::Keys, |cost| cost.0)?, unless(Objective::Moves, |cost| cost.1)?];
        let stranded =
            distances.iter().flatten().next().map_or(0, |distances| landmarks.stranded(&distances.tour));
        if stranded != 0 {
            return Ok(Err(first_unreachable(&game, stranded).unwrap_or(Unsolvable::NoOrder)));
        }
        let excursions = Excursions::new(&game, objective, &graph, &relaxation, &landmarks, budget)?;
        Ok(Ok(Task { game, objective, budget, graph, landmarks, excursions, distances }))
    }
}

fn out_of_reach(game: &Game<'_>, reach: &Reach) -> Unsolvable {
    let wins_on_entering = game.rules.finish == Trigger::Touch || !game.level.has_slides();
    let is_exit_unreachable = game.rules.goal == Goal::Exit && wins_on_entering && !reach.finishes;
    first_unreachable(game, !reach.touched)
        .or(is_exit_unreachable.then_some(Unsolvable::ExitUnreachable { door: None }))
        .unwrap_or(Unsolvable::NoOrder)
}

/// The first pickup that the goal needs among the things `unreachable`.
fn first_unreachable(game: &Game<'_>, unreachable: Held) -> Option<Unsolvable> {
    let item =
        bits(game.things.required.as_held() & unreachable).map(|thing| game.things.spot(thing)).min()?;
    Some(Unsolvable::ItemUnreachable { item, door: None })
}
