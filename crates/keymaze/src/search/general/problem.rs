//! The general solver's states and steps: a step is a [walk](Walks) and the move that ends it.

use super::arrivals::Arrivals;
use super::guide::Guide;
use super::survey::Survey;
use super::tracking::{counted_things, tracked_things};
use crate::level::{Direction, Objective, Spot, ThingRange};
use crate::limits::Stop;
use crate::play::{End, Facts, Move, State};
use crate::search::a_star::{Cost, Margin, Path, Problem, Step};
use crate::space::{Departure, PackedState, Packer, Turnoff, Walking, Walks, WidePacker};

/// A beam keeps as many states for each estimate of the moves left, up to this.
const MAX_DEPTH: u64 = 1 << 16;

/// With the direction of the latest move, where turns are counted.
pub(super) type Node = (PackedState, Option<Direction>);

pub(super) struct GuidedWalks<'a> {
    pub guide: Guide<'a>,
    survey: &'a Survey<'a>,
    walks: Walks<'a>,
    packer: WidePacker,
    /// The keys that the objective counts, and what each move of a walk costs.
    counted: ThingRange,
    per_move: Cost,
    arrivals: Arrivals,
    /// In a dive, a state's estimate is its remoteness, and an earlier arrival is as good as any later one.
    is_diving: bool,
    departures: Vec<Departure>,
    /// The states that the latest steps lead to, with their estimates.
    estimates: Vec<(Node, Cost)>,
}

impl<'a> GuidedWalks<'a> {
    pub fn new(survey: &'a Survey<'a>) -> Result<Self, Stop> {
        let Survey { game, objective, budget, .. } = *survey;
        // A walk with the fewest moves must be a cheapest one.
        let (walking, per_move) = match objective {
            _ if game.has_several_walkers() => (Walking::Never, Cost::default()),
            Objective::Cells if !game.level.has_slides() => (Walking::AnyWay, Cost(1, 1)),
            Objective::Moves | Objective::Keys | Objective::Pushes => {
                (Walking::AnyWay, Cost::of_move(objective, false))
            }
            _ => (Walking::Never, Cost::default()),
        };
        let tracked = tracked_things(&game, objective);
        let spots = 0..if walking == Walking::Never { 0 } else { game.grid.bytes().len() as Spot };
        let rests = spots.filter(|&spot| survey.level.rest(spot, None).is_some());
        Ok(GuidedWalks {
            guide: Guide::new(survey)?,
            survey,
            walks: Walks::new(game, tracked.clone(), walking, budget)?,
            packer: WidePacker::new(tracked),
            counted: counted_things(&game, objective),
            per_move,
            arrivals: Arrivals::new(&game, rests, budget)?,
            is_diving: false,
            departures: Vec::new(),
            estimates: Vec::new(),
        })
    }

    pub fn for_dive(&mut self) -> &mut Self {
        self.for_pass().is_diving = true;
        self
    }

    pub fn for_pass(&mut self) -> &mut Self {
        self.arrivals.clear();
        self.estimates.clear();
        self.is_diving = false;
        self
    }

    pub fn start(&mut self) -> Result<Node, Stop> {
        let State { at, facts } = self.survey.game.sorted_start();
        Ok((PackedState { at, facts: self.packer.pack(&facts, self.survey.budget)? }, None))
    }

    pub fn route(&mut self, path: &Path<Node, Turnoff>) -> Result<Vec<Move>, Stop> {
        let mut route = Vec::new();
        for &((from, _), turnoff) in path {
            self.walks.trace(&self.unpack(from), turnoff, &mut route)?;
        }
        Ok(self.survey.game.renumbered(route))
    }

    fn unpack(&self, state: PackedState) -> State {
        State { at: state.at, facts: self.packer.unpack(state.facts) }
    }
}

impl Problem for GuidedWalks<'_> {
    type State = Node;
    type Label = Turnoff;

    fn expand(
        &mut self,
        (from, last): Node,
        margin: Margin,
        steps: &mut Vec<Step<Node, Turnoff>>,
    ) -> Result<(), Stop> {
        let (&Survey { objective, budget, .. }, facts, from) = (self.survey, from.facts, self.unpack(from));
        let (guide, arrivals, per_move, is_diving) =
            (&mut self.guide, &mut self.arrivals, self.per_move, self.is_diving);
        let on_arrival = |more: Cost| match margin.spent + more {
            _ if is_diving => Cost::default(),
            Cost(moves, _) if objective == Objective::Moves => Cost(0, moves),
            cost => cost,
        };
        self.estimates.clear();
        if arrivals.is_known(facts, from.at, on_arrival(Cost::default()))
            || !margin.is_boundless() && !guide.prepare(&from)?
        {
            return Ok(());
        }
        arrivals.begin(facts, on_arrival(Cost::default()), budget)?;
        let is_worth = |at: Spot, walked: u32| {
            arrivals.improves(facts, at, on_arrival(per_move * walked))
                && (margin.is_boundless() || margin.allows(per_move * walked + guide.at(at, last)))
        };
        self.walks.explore(&from, is_worth, &mut self.departures)?;

        for departure in self.departures.drain(..) {
            let Departure { turnoff: label, walked, direction, outcome, ref to } = departure;
            let keys = to.facts.count(self.counted) - from.facts.count(self.counted);
            let cost = per_move * walked
                + Cost::of_move(objective, last.is_some_and(|last| last != direction))
                + Cost(outcome.tally.of(objective) + u64::from(keys), 0);
            if outcome.end == End::Won {
                steps.push(Step { to: None, cost, label });
                continue;
            }
            let known = self.packer.find(&to.facts);
            if known.is_some_and(|facts| arrivals.is_known(facts, to.at, on_arrival(cost))) {
                continue;
            }
            let chosen = (objective == Objective::Turns).then_some(direction);
            let estimate = match is_diving {
                true => guide
                    .remoteness(to, chosen)?
                    .map_or(Cost::NEVER, |rank| Cost(rank + u64::from(walked), 0)),
                false => guide.estimate(to, chosen)?,
            };
            if margin.allows(cost + estimate) && !guide.is_cut_off(&departure)? {
                let facts = known.map_or_else(|| self.packer.pack(&to.facts, budget), Ok)?;
                let node = (PackedState { at: to.at, facts }, chosen);
                self.estimates.push((node, estimate));
                steps.push(Step { to: Some(node), cost, label });
            }
        }
        Ok(())
    }

    /// Only the start's is not known already. Where a limit cuts that short, the search meets it too.
    fn estimate(&mut self, node @ (state, chosen): Node) -> Cost {
        let known = self.estimates.iter().find(|known| known.0 == node).map(|known| known.1);
        known.unwrap_or_else(|| self.guide.estimate(&self.unpack(state), chosen).unwrap_or_default())
    }

    fn depth(&self, _: Node, Cost(objective, ties): Cost) -> u32 {
        (if self.survey.objective == Objective::Moves { objective } else { ties }).min(MAX_DEPTH) as u32
    }
}
