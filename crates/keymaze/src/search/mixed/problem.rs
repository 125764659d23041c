//! The states of a mixed level, and the steps between them: a waypoint with the facts, and an edge.

use super::task::Task;
use crate::graph::step;
use crate::level::ThingRange;
use crate::limits::{Budget, Stop};
use crate::play::Facts;
use crate::search::a_star::{Cost, Guided, Margin, Problem, Step};
use crate::search::bounds::estimate::Estimate;
use crate::search::bounds::relaxation::START;
use crate::search::general::counted_things;
use crate::space::{Id, Packer};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct WaypointState {
    pub waypoint: Id,
    /// As packed by the search's packer.
    facts: u64,
    /// The landmarks not yet touched.
    left: u64,
    /// The landmarks of which one must come last, as a [dead end](super::excursions) was passed by.
    lasts: u64,
}

pub(super) struct Waypoints<'a, P> {
    task: &'a Task<'a>,
    packer: P,
    /// The keys that the objective counts, and the landmarks among them.
    counted: ThingRange,
    counted_landmarks: u64,
    /// One for each of the task's distances, and the `left` and `lasts` for which they are prepared.
    estimates: [Option<Estimate<'a>>; 2],
    prepared: Option<(u64, u64)>,
    is_tightened: bool,
}

impl<'a, P: Packer> Waypoints<'a, P> {
    pub fn new(task: &'a Task<'a>, packer: P) -> Self {
        let counted = counted_things(&task.game, task.objective);
        let counted_landmarks = task.landmarks.among(counted.as_held());
        let estimates = task
            .distances
            .each_ref()
            .map(|distances| Some(Estimate::new(distances.as_ref()?, &task.landmarks)));
        Waypoints { task, packer, counted, counted_landmarks, estimates, prepared: None, is_tightened: false }
    }

    pub fn start(&mut self) -> Result<WaypointState, Stop> {
        let facts = self.packer.pack(&self.task.game.starting_facts(), self.task.budget)?;
        Ok(WaypointState { waypoint: START, facts, left: self.task.landmarks.among(!0), lasts: !0 })
    }

    fn prepare(&mut self, WaypointState { left, lasts, .. }: WaypointState) {
        if self.prepared.replace((left, lasts)) != Some((left, lasts)) {
            self.estimates.iter_mut().flatten().for_each(|estimate| estimate.prepare(left, lasts));
        }
    }

    /// The step along the edge with this index, unless the facts rule it out.
    #[inline]
    fn step(
        &mut self,
        from: WaypointState,
        facts: &P::Facts,
        index: usize,
    ) -> Result<Option<Step<WaypointState, u16>>, Stop> {
        let Task { game, graph, landmarks, objective, budget, .. } = self.task;
        let edge = graph.edges(from.waypoint)[index];
        let (port, label) = (graph.ports().get(edge.port), index as u16);
        let mut leads_to = port.leads_to.into_iter().flatten();
        let Some(approach) = port.approach else {
            let rest_at = |waypoint: Id| {
                let wins = game.goal_met(graph.pose(waypoint).at, facts);
                Step { to: (!wins).then_some(WaypointState { waypoint, ..from }), cost: edge.cost, label }
            };
            return Ok(leads_to.next().map(rest_at));
        };
        let Some((arrival, after)) = step(game, approach, port.chosen, facts.clone()) else {
            return Ok(None);
        };
        let keys =
            if self.counted.is_empty() { 0 } else { after.count(self.counted) - facts.count(self.counted) };
        let cost = edge.cost + Cost(arrival.entered.of(*objective) + u64::from(keys), 0);
        if arrival.wins {
            return Ok(Some(Step { to: None, cost, label }));
        }
        let facts = if after == *facts { from.facts } else { self.packer.pack(&after, budget)? };
        let state =
            |waypoint| WaypointState { waypoint, facts, left: from.left & !landmarks.at(waypoint), ..from };
        let waypoint = leads_to.find(|&waypoint| graph.pose(waypoint) == arrival.pose);
        Ok(waypoint.map(|waypoint| Step { to: Some(state(waypoint)), cost, label }))
    }
}

impl<P: Packer> Problem for Waypoints<'_, P> {
    type State = WaypointState;
    /// The index of an edge among those of its waypoint.
    type Label = u16;

    fn expand(
        &mut self,
        mut from: WaypointState,
        _: Margin,
        steps: &mut Vec<Step<WaypointState, u16>>,
    ) -> Result<(), Stop> {
        self.prepare(from);
        let (Task { graph, excursions, .. }, facts) = (self.task, self.packer.unpack(from.facts));
        let mut entered = None;
        for (edge, items) in excursions.ripe(from.waypoint, facts.as_held(), from.left) {
            let ends_inside = excursions.can_end_inside && from.lasts & from.left & !items == 0;
            if !ends_inside {
                steps.extend(self.step(from, &facts, edge)?);
                if !excursions.can_end_inside || from.lasts & items == 0 {
                    return Ok(());
                }
                (from.lasts, entered) = (from.lasts & items, Some(edge));
            }
        }
        for edge in (0..graph.edges(from.waypoint).len()).filter(|&edge| Some(edge) != entered) {
            steps.extend(self.step(from, &facts, edge)?);
        }
        Ok(())
    }

    /// The estimates prepared for a state serve its successors too, which touch at most one more landmark.
    fn estimate(&mut self, state: WaypointState) -> Cost {
        let touched = self.task.landmarks.at(state.waypoint);
        let serves = |(left, lasts): (u64, u64)| left & !touched == state.left && state.lasts & !lasts == 0;
        if !self.prepared.is_some_and(serves) {
            self.prepare(state);
        }
        let has_just_touched = self.prepared.is_some_and(|(left, _)| left != state.left);
        let of_part = |estimate: &Option<Estimate<'_>>| match estimate {
            Some(estimate) if has_just_touched => estimate.after_touching(state.waypoint),
            Some(estimate) => estimate.at(state.waypoint),
            None => Some(0),
        };
        let keys = u64::from((state.left & self.counted_landmarks).count_ones());
        match self.estimates.each_ref().map(of_part) {
            // The bound on moves need only hold for a win that meets the bound on the objective.
            [Some(objective), Some(ties)] => {
                let weight =
                    self.task.distances[1].as_ref().map_or(0, |distances| distances.weight.objective);
                Cost(objective + keys, ties.saturating_sub(weight * objective))
            }
            _ => Cost::NEVER,
        }
    }

    fn depth(&self, state: WaypointState, _: Cost) -> u32 {
        state.left.count_ones()
    }
}

impl<P: Packer> Guided for Waypoints<'_, P> {
    fn tighten(&mut self, ceiling: Option<u64>, rounds: usize, budget: &Budget) -> Result<(), Stop> {
        self.prepared = None;
        let [of_objective, of_ties] = &mut self.estimates;
        if let Some(estimate) = of_objective {
            estimate.tighten(ceiling, rounds, budget)?;
        }
        // A better bound on the objective alone often settles ties too, so theirs waits for the second call.
        match of_ties {
            Some(estimate) if std::mem::replace(&mut self.is_tightened, true) || of_objective.is_none() => {
                estimate.tighten(None, rounds, budget)
            }
            _ => Ok(()),
        }
    }
}
