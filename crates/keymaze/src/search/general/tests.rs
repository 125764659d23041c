//! The estimate against the true cost to win, in every state of seeded levels.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Guide, Survey, counted_things, tracked_things};
use crate::graph::{CrumblingCuts, Playfield};
use crate::level::{Direction, KeyTracking, Level, Objective, Things};
use crate::limits::{Budget, Limits};
use crate::play::{End, Facts, Game, State, ignore_events};
use crate::search::a_star::Cost;
use crate::seeded::{levels, rest_of_a_game};
use crate::space::Interner;

const MAX_STATES: usize = 6000;

type Node = (State, Option<Direction>);

/// Every state with its cost to win, by Dijkstra's search back from the wins; `None` where there are too many.
fn true_costs(game: &Game<'_>, objective: Objective, budget: &Budget) -> Option<Vec<(Node, Cost)>> {
    let (tracked, counted) = (tracked_things(game, objective), counted_things(game, objective));
    let (mut nodes, mut open) = (Interner::<Node, Vec<(u32, Cost)>>::default(), BinaryHeap::new());
    let mut start = game.starting_state();
    start.facts.keep_only(&tracked);
    nodes.insert((start, None), Vec::new(), budget).unwrap();
    for from in 0.. {
        if from as usize == nodes.len() || nodes.len() > MAX_STATES {
            break;
        }
        let (state, last) = nodes.key(from).clone();
        for next in game.rules.actions() {
            let (outcome, mut to) = state.after(game, next, ignore_events);
            let keys = to.facts.count(counted) - state.facts.count(counted);
            let cost = Cost::of_move(objective, last.is_some_and(|last| last != next.direction))
                + Cost(outcome.tally.of(objective) + u64::from(keys), 0);
            to.facts.keep_only(&tracked);
            if outcome.end == End::Won {
                open.push(Reverse((cost, from)));
            } else if outcome.end == End::Rest {
                let chosen = (objective == Objective::Turns).then_some(next.direction);
                let to = nodes.intern((to, chosen), Vec::new(), budget).unwrap();
                nodes.value_mut(to).push((from, cost));
            }
        }
    }
    let mut costs = vec![Cost::NEVER; nodes.len()];
    while let Some(Reverse((cost, node))) = open.pop() {
        if costs[node as usize] == Cost::NEVER {
            costs[node as usize] = cost;
            open.extend(nodes.value(node).iter().map(|&(from, step)| Reverse((cost + step, from))));
        }
    }
    (nodes.len() <= MAX_STATES).then(|| nodes.keys().cloned().zip(costs).collect())
}

/// The sums of the estimates and of the true costs, over the states that can win.
fn hold_to_true_costs(level: &Level, objective: Objective, what: &str) -> [u64; 2] {
    let budget = &Budget::new(&Limits::default());
    let key_tiles = Things::new(&level.grid, level.rules(), KeyTracking::ByTile).unwrap();
    let game =
        if objective == Objective::Keys { Game::tracking(level, &key_tiles) } else { Game::new(level) };
    let Some(mut states) = true_costs(&game, objective, budget).filter(|_| !game.is_won_at_start()) else {
        return [0; 2];
    };
    states.retain(|&(_, cost)| cost != Cost::NEVER);
    let Some(survey) = Survey::new(game, objective, budget).unwrap() else {
        assert!(states.is_empty(), "refuted: {what}");
        return [0; 2];
    };
    let mut cuts = CrumblingCuts::new(game, &Playfield::new(game, budget).unwrap(), budget).unwrap();
    let (mut guide, mut sums) = (Guide::new(&survey).unwrap(), [0; 2]);
    for _ in ["as it is built", "tightened"] {
        for ((state @ State { at, facts }, chosen), cost) in &states {
            let estimate = guide.estimate(state, *chosen).unwrap();
            assert!(
                estimate <= *cost,
                "{estimate:?} > {cost:?}, {objective}, at {}, {facts:?}: {what}",
                level.grid.position(*at)
            );
            assert!(
                cuts.as_mut().is_none_or(|cuts| cuts.blockage(*at, facts).unwrap().is_none()),
                "cut off: {what}"
            );
            assert!(guide.remoteness(state, *chosen).unwrap().is_some(), "hopeless: {what}");
            sums = [sums[0] + estimate.0, sums[1] + cost.0];
        }
        guide.tighten(states.first().map_or(Cost::NEVER, |start| start.1), 4).unwrap();
    }
    sums
}

#[test]
fn no_estimate_exceeds_the_true_cost() {
    use Objective::*;
    for (first_seed, objective) in (0..).step_by(1 << 20).zip([Moves, Keys, Cells, Turns, Pushes, Cost]) {
        let (mut estimated, mut actual) = (0, 0);
        for (mut random, level, written) in levels(first_seed, 240) {
            let rest = rest_of_a_game(&level, &mut random).filter(|_| objective == Moves);
            for level in [level].iter().chain(&rest) {
                let [estimates, costs] = hold_to_true_costs(level, objective, &written);
                (estimated, actual) = (estimated + estimates, actual + costs);
            }
        }
        assert!(
            actual > 0 && 4 * estimated > actual,
            "for {objective}, the estimates are {estimated} of {actual}"
        );
    }
}
