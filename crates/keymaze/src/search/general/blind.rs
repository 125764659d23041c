//! The search with no estimate: Dijkstra's, move by move. It needs no preparation, and no memory but for its states.

use super::survey::Survey;
use super::tracking::{counted_things, tracked_things};
use crate::bits::bits;
use crate::graph::Playfield;
use crate::level::{Direction, Held, Objective};
use crate::limits::{Budget, Stop};
use crate::play::{Action, End, Facts, Game};
use crate::search::a_star::{Cost, Margin, Problem, Search, Step};
use crate::search::dead_squares::DeadSquares;
use crate::search::diagnosis;
use crate::search::grid::shut_doors;
use crate::search::incumbent::Incumbent;
use crate::search::refutation::out_of_reach;
use crate::search::unsolvable::{Answer, Unsolvable};
use crate::space::{LevelSpace, PackedState};

/// A better reason why a level cannot be won is not worth a search of more states than this, or more work.
const STATES_TO_EXPLAIN: usize = 1 << 17;
const EFFORT_TO_EXPLAIN: usize = 1 << 22;

/// The answer, if it takes no more than `most_states`.
pub(in crate::search) fn solve(
    game: Game<'_>,
    objective: Objective,
    most_states: usize,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Option<Answer>, Stop> {
    let answer = budget.scoped(|| search(game, objective, most_states, budget, incumbent))?;
    Ok(answer.map(|answer| answer.map_err(|proof| plainest(game, proof, budget))))
}

pub(in crate::search) fn plainest(game: Game<'_>, proof: Unsolvable, budget: &Budget) -> Unsolvable {
    let proof = match proof {
        Unsolvable::NoOrder if game.has_several_walkers() => {
            by_relaxation(game, &budget.side_task(EFFORT_TO_EXPLAIN)).unwrap_or(proof)
        }
        _ => diagnosis::plainest(game, proof, budget),
    };
    shut_doors::with_door(game, proof, budget)
}

/// What is out of reach, however the walkers help each other.
fn by_relaxation(game: Game<'_>, budget: &Budget) -> Option<Unsolvable> {
    let stranded = || Survey::new(game, Objective::Moves, budget).ok()??.stranded_walker();
    out_of_reach(&game, &Playfield::new(game, budget).ok()?).or_else(|| stranded().map(Unsolvable::Stranded))
}

/// The plainest reason that a short search finds, for a level that another solver has proved unsolvable.
pub(in crate::search) fn explain(game: Game<'_>, budget: &Budget) -> Unsolvable {
    match solve(game, Objective::Moves, STATES_TO_EXPLAIN, budget, &mut Incumbent::default()) {
        Ok(Some(Err(proof))) => proof,
        _ => diagnosis::plainest(game, Unsolvable::NoOrder, budget),
    }
}

fn search(
    game: Game<'_>,
    objective: Objective,
    most_states: usize,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Option<Answer>, Stop> {
    let mut space = LevelSpace::new(game, tracked_things(&game, objective), budget)?;
    let mut search = Search::new((space.start()?, None), incumbent.aim);
    let dead_squares = DeadSquares::new(game, budget)?;
    let mut problem = EveryMove { space, objective, dead_squares, held_together: HeldTogether([0; 64]) };

    let is_exact = search.pass(&mut problem, most_states, budget);
    let route = search.best.map(|(_, path)| {
        game.renumbered(
            path.iter().map(|&(_, action)| problem.space.move_of(Action(action.into()))).collect(),
        )
    });
    let route = incumbent.settle(is_exact.map(|_| ()), search.lower_bound, Ok(route))?;
    // Where a search skips hopeless states, what it has not seen proves nothing.
    let proof = || {
        if problem.dead_squares.is_some() { Unsolvable::NoOrder } else { problem.held_together.proof(&game) }
    };
    Ok(is_exact?.then(|| route.ok_or_else(proof)))
}

struct EveryMove<'a> {
    space: LevelSpace<'a>,
    objective: Objective,
    dead_squares: Option<DeadSquares>,
    held_together: HeldTogether,
}

impl Problem for EveryMove<'_> {
    /// With the last direction, where turns are counted.
    type State = (PackedState, Option<Direction>);
    /// The index of a move among the actions.
    type Label = u8;

    fn expand(
        &mut self,
        (from, last): Self::State,
        _: Margin,
        steps: &mut Vec<Step<Self::State, u8>>,
    ) -> Result<(), Stop> {
        let (things, objective) = (self.space.game.things, self.objective);
        let counted = counted_things(&self.space.game, objective);
        let mut had = None;
        for (label, next) in (0..=u8::MAX).zip(self.space.game.rules.actions()) {
            let (outcome, to) = self.space.play(from, next)?;
            let mut keys = 0;
            if to.facts != from.facts && (self.dead_squares.is_some() || !things.all().is_empty()) {
                let facts = self.space.facts(to);
                self.held_together.note(facts.as_held() & things.required.as_held());
                // The rest of a tilt that wins may take the blocks off their targets again.
                let is_hopeless = |dead: &DeadSquares| outcome.end == End::Rest && dead.is_hopeless(&facts);
                if self.dead_squares.as_ref().is_some_and(is_hopeless) {
                    continue;
                }
                if !counted.is_empty() {
                    keys = facts.count(counted)
                        - *had.get_or_insert_with(|| self.space.facts(from).count(counted));
                }
            }
            if matches!(outcome.end, End::Rest | End::Won) {
                let is_turn = last.is_some_and(|last| last != next.direction);
                let cost = Cost::of_move(objective, is_turn)
                    + Cost(outcome.tally.of(objective) + u64::from(keys), 0);
                let to = (to, (objective == Objective::Turns).then_some(next.direction));
                steps.push(Step { to: (outcome.end == End::Rest).then_some(to), cost, label });
            }
        }
        Ok(())
    }

    /// With one depth, a beam's width is the number of states in all.
    fn depth(&self, _: Self::State, _: Cost) -> u32 {
        0
    }
}

/// For each required pickup among the first 64 things, those that have been held together with it.
struct HeldTogether([Held; 64]);

impl HeldTogether {
    fn note(&mut self, held: Held) {
        bits(held).for_each(|thing| self.0[thing] |= held);
    }

    /// What follows from a search that met every state and no win.
    fn proof(&self, game: &Game<'_>) -> Unsolvable {
        let (required, spot) = (game.things.required, |thing: usize| game.things.spot(thing));
        if let Some(item) = bits(required.as_held()).filter(|&thing| self.0[thing] == 0).map(spot).min() {
            return Unsolvable::ItemUnreachable { item, door: None };
        }
        let rival =
            |thing: usize| Some((spot(thing), spot(bits(required.as_held() & !self.0[thing]).next()?)));
        match (bits(required.as_held()).find_map(rival), required.len()) {
            (Some((first, second)), _) => Unsolvable::Exclusive(first.min(second), first.max(second)),
            (None, 1) if game.things.gem_quota == 0 && game.level.wiring.targets.is_empty() => {
                Unsolvable::NoWayOn(spot(required.numbers().start))
            }
            (None, _) => Unsolvable::NoOrder,
        }
    }
}
