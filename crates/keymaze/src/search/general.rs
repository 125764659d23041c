//! The solver for every level and objective: A* with no estimate, over (cell, facts).
//!
//! Exact, because a state holds all that decides what can happen next and what it will cost: the
//! cell, the blocks, the hazards' phase, the things that can change a move, the things that the goal or
//! the objective counts, and for `turns` the last direction. No state is pruned for holding less.

use super::a_star::{Cost, Search, Space, Step};
use super::blocks::dead_squares::DeadSquares;
use super::diagnosis;
use super::grid::reachability;
use super::incumbent::Incumbent;
use super::unsolvable::{Answer, Unsolvable};
use crate::bits::bits;
use crate::level::{Direction, Held, MAX_WALKERS, Objective, Spot, ThingRange};
use crate::limits::{Budget, Stop};
use crate::play::{End, Game, Move, WideFacts};
use crate::state::{State, Successors, successors, things_to_win};

/// A better reason why a level cannot be won is not worth a search of more states than this.
const STATES_TO_EXPLAIN: usize = 1 << 17;

/// The things that `objective` counts.
pub(super) fn counted_things(game: &Game<'_>, objective: Objective) -> ThingRange {
    if objective == Objective::Keys { game.things.all_keys } else { ThingRange::default() }
}

/// The things by which a search for `objective` tells states apart.
pub(super) fn tracked_things(game: &Game<'_>, objective: Objective) -> WideFacts {
    things_to_win(game, counted_things(game, objective))
}

/// The answer, if it takes no more than `most_states`.
pub(super) fn solve(
    game: Game<'_>,
    objective: Objective,
    most_states: usize,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Option<Answer>, Stop> {
    if most_states == usize::MAX
        && reachability::HANDLES.covers(game.contents)
        && let Some(proof) = reachability::out_of_reach(game, budget)?
    {
        return Ok(Some(Err(proof)));
    }
    let answer = budget.scoped(|| match game.level.starts.len() {
        1 => search::<1>(game, objective, most_states, budget, incumbent),
        _ => search::<MAX_WALKERS>(game, objective, most_states, budget, incumbent),
    })?;
    let plainest = |proof| reachability::with_door(game, diagnosis::plainest(game, proof, budget), budget);
    Ok(answer.map(|answer| answer.map_err(plainest)))
}

/// The plainest reason that a short search finds, for a level that another solver has proved unsolvable.
pub(super) fn explain(game: Game<'_>, budget: &Budget) -> Unsolvable {
    match solve(game, Objective::Moves, STATES_TO_EXPLAIN, budget, &mut Incumbent::default()) {
        Ok(Some(Err(proof))) => proof,
        _ => diagnosis::plainest(game, Unsolvable::NoOrder, budget),
    }
}

/// `W` is at least the number of walkers.
fn search<const W: usize>(
    game: Game<'_>,
    objective: Objective,
    states: usize,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Option<Answer>, Stop> {
    let mut successors = successors(game, tracked_things(&game, objective), budget)?;
    let facts = successors.state(game.start(), &game.starting_facts())?.facts;
    let walkers = std::array::from_fn(|index| game.level.starts.get(index).copied().unwrap_or(0));
    let mut search = Search::new(Node::<W> { walkers, facts, last: None });
    let dead_squares = DeadSquares::new(&game, budget)?;
    let mut space = Moves { game, objective, successors, dead_squares, held_together: HeldTogether([0; 64]) };

    let is_exact = search.pass(&mut space, states, budget);
    let route = search.best.map(|(_, path)| path.into_iter().map(|(_, label)| move_of(label)).collect());
    let route = incumbent.settle(is_exact.map(|_| ()), search.lower_bound, Ok(route))?;
    // Where a search skips hopeless states, what it has not seen proves nothing.
    let proof =
        || if space.dead_squares.is_some() { Unsolvable::NoOrder } else { space.held_together.proof(&game) };
    Ok(is_exact?.then(|| route.ok_or_else(proof)))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node<const W: usize> {
    walkers: [Spot; W],
    /// As packed by the search's [`Successors`].
    facts: u64,
    /// The last direction, where turns are counted.
    last: Option<Direction>,
}

fn move_of(label: u16) -> Move {
    Move::new((label / 8) as u8, Direction::ALL[usize::from(label % 8)])
}

struct Moves<'a, const W: usize> {
    game: Game<'a>,
    objective: Objective,
    successors: Box<dyn Successors + 'a>,
    dead_squares: Option<DeadSquares>,
    held_together: HeldTogether,
}

impl<const W: usize> Space for Moves<'_, W> {
    type State = Node<W>;

    fn expand(&mut self, from: Node<W>, steps: &mut Vec<Step<Node<W>>>) -> Result<(), Stop> {
        let things = self.game.things;
        for (walker, &at) in from.walkers[..self.game.level.starts.len()].iter().enumerate() {
            for &direction in self.game.rules.moves() {
                let (outcome, State { at, facts }) =
                    self.successors.play(State { at, facts: from.facts }, direction)?;
                if facts != from.facts && !things.required.is_empty() {
                    self.held_together.note(self.successors.held(facts) & things.required.as_held());
                }
                let is_hopeless =
                    |dead: &DeadSquares| facts != from.facts && dead.is_hopeless(&*self.successors, facts);
                if !matches!(outcome.end, End::Rest | End::Won)
                    || self.dead_squares.as_ref().is_some_and(is_hopeless)
                {
                    continue;
                }
                let keys = |facts: u64| self.successors.count(facts, things.all_keys);
                let cost = match self.objective {
                    Objective::Moves => Cost(1, 0),
                    Objective::Keys => Cost((keys(facts) - keys(from.facts)).into(), 1),
                    Objective::Cells => Cost(outcome.tally.cells.into(), 1),
                    Objective::Pushes => Cost(outcome.tally.pushes.into(), 1),
                    Objective::Cost => Cost(outcome.tally.cost, 1),
                    Objective::Turns => Cost(from.last.is_some_and(|last| last != direction).into(), 1),
                };
                let mut to =
                    Node { facts, last: (self.objective == Objective::Turns).then_some(direction), ..from };
                to.walkers[walker] = at;
                let label = (8 * walker + direction as usize) as u16;
                steps.push(Step { to: (outcome.end == End::Rest).then_some(to), cost, label });
            }
        }
        Ok(())
    }

    /// With one depth, a beam's width is the number of states in all.
    fn depth(&self, _: Node<W>) -> u32 {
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
