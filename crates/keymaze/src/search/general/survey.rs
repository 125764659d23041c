//! All that is worked out about a level before the general solver's search.

use super::relaxed_level::{RelaxedLevel, is_stepwise};
use super::stands::Stands;
use super::tracking::tracked_things;
use crate::graph::{Playfield, Reachability, needs};
use crate::level::{Held, Kind, Objective, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game};
use crate::search::bounds::distances::Distances;
use crate::search::bounds::landmarks::Landmarks;
use crate::search::bounds::relaxation::Weight;

/// In a set of landmarks, the bit that stands for finishing.
pub(super) const FINISH: u128 = 1 << 64;

pub(crate) struct Survey<'a> {
    pub(super) game: Game<'a>,
    pub(super) objective: Objective,
    pub(super) budget: &'a Budget,
    pub(super) field: Playfield<'a>,
    pub(super) level: RelaxedLevel<'a>,
    pub(super) stands: Stands<'a>,
    pub(super) landmarks: Landmarks,
    /// For the objective, and then for the moves that break its ties, unless it is moves itself.
    pub(super) distances: Vec<Distances>,
    /// The targets, and the holes that every win fills.
    pub(super) sockets: Vec<Spot>,
    /// Empty where another walker could press them.
    pub(super) plates: Vec<Plates>,
    /// For each spot, the holes that must be filled before the walker can push from there. Empty where that is unknown.
    pub(super) holes_before: Vec<Held>,
}

/// The plates of one name.
pub(super) struct Plates {
    /// Those that only a block can press while the walker enters a gate.
    pub cells: Vec<Spot>,
    /// For each waypoint, the landmarks that can be reached without them.
    pub reached_without: Vec<u128>,
}

impl<'a> Survey<'a> {
    /// `None` where even the relaxed level cannot be won.
    pub fn new(game: Game<'a>, objective: Objective, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let field = Playfield::new(game, budget)?;
        let level = RelaxedLevel::new(&field, objective, budget)?;
        let (relaxation, tokens) = (&level.relaxation, &level.tokens);
        let reach = budget.scoped(|| Reachability::without_each(relaxation, budget))?;
        if reach.wins & Reachability::FREE == 0 {
            return Ok(None);
        }

        // A state shows what has been picked up or delivered, but not whether a switch has ever been touched.
        let pickups = (game.things.gems.as_held() | game.things.all_keys.as_held())
            & tracked_things(&game, objective).as_held();
        let deliveries: Held =
            tokens.sockets.iter().filter(|_| is_stepwise(&game)).map(|socket| socket.1).sum();
        let candidates = (pickups | deliveries) & !relaxation.held;
        let landmarks = Landmarks::new(relaxation, &reach, candidates, budget)?;
        let weights = [Weight { objective: 1, moves: 0 }, Weight { objective: 0, moves: 1 }];
        let distances = weights[..if objective == Objective::Moves { 1 } else { 2 }]
            .iter()
            .map(|&weight| Distances::new(relaxation, &landmarks, weight, budget))
            .collect::<Result<_, _>>()?;

        let is_needed_hole = |&&(spot, token): &&(Spot, Held)| {
            game.grid.cell(spot).kind() == Kind::Hole && needs(reach.wins) & token != 0
        };
        let holes = tokens.sockets.iter().filter(is_needed_hole).map(|hole| hole.0);
        let sockets = game.level.wiring.targets.iter().copied().chain(holes).collect();
        let plates = tokens
            .plates
            .iter()
            .filter(|_| !game.has_several_walkers())
            .map(|&(name, token)| Plates::new(&game, &level, &landmarks, (name, token), budget));
        let plates = plates.collect::<Result<_, _>>()?;
        let has_holes = is_stepwise(&game) && game.grid.has(Kind::Hole);
        let holes_before = if has_holes { level.needs_by_spot(&reach, budget)? } else { Vec::new() };
        let stands = Stands::new(&field, budget)?;
        Ok(Some(Survey {
            game,
            objective,
            budget,
            field,
            level,
            stands,
            landmarks,
            distances,
            sockets,
            plates,
            holes_before,
        }))
    }

    /// The start of one of several walkers that must leave, and cannot.
    pub(super) fn stranded_walker(&self) -> Option<Spot> {
        let (game, distances) = (&self.game, &self.distances[0]);
        let is_stranded = |&start: &Spot| {
            self.level.any_rest(start).and_then(|rest| distances.to_nearest(rest, 0)).is_none()
        };
        game.starting_state().leavers(game).find(is_stranded).filter(|_| game.has_several_walkers())
    }
}

impl Plates {
    fn new(
        game: &Game<'_>,
        RelaxedLevel { relaxation, .. }: &RelaxedLevel<'_>,
        landmarks: &Landmarks,
        (name, token): (usize, Held),
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let is_own_gate =
            |spot: Spot| game.grid.cell(spot).kind() == Kind::Gate && game.grid.name_at(spot) == name;
        let is_beside_gate =
            |plate: Spot| game.rules.moves().iter().any(|&way| is_own_gate(game.ahead(plate, way)));
        let cells =
            game.level.wiring.plates(name).iter().copied().filter(|&plate| !is_beside_gate(plate)).collect();
        let mut reached_without = budget.filled(0, relaxation.gives.len())?;
        landmarks.sites.iter().for_each(|&(item, waypoint)| reached_without[waypoint as usize] = 1 << item);
        relaxation.finishes.iter().for_each(|&finish| reached_without[finish as usize] |= FINISH);
        relaxation.spread_back(&mut reached_without, token)?;
        Ok(Plates { cells, reached_without })
    }
}
