//! Walking levels with keys, doors and gems: search over (landmark, what is held).
//!
//! Exact, because a best walk is a chain of shortest hops between landmarks (see [`Landmarks`]), and
//! a hop picks up only what its last cell holds. A key in the way is therefore paid for like any other.

use super::best_first::{Cost, Search, Space, Step};
use super::{Answer, Known, Why, walked};
use crate::graph::{Hop, Landmark, Landmarks, Sketch};
use crate::level::{Held, bits};
use crate::limits::Budget;
use crate::play::Game;
use crate::{Direction, Goal, Objective, Stop};

/// The most searches with a sketch, and the most states at one depth of each.
const MAX_SKETCHES: usize = 12;
const SKETCH_WIDTH: usize = 1024;

/// Solves a level that [is a walk](crate::graph::is_walk), unless it has too many landmarks.
pub(super) fn solve(
    game: &Game<'_>,
    objective: Objective,
    budget: &Budget,
    known: &mut Known,
) -> Result<Option<Answer>, Stop> {
    let counted = if objective == Objective::Keys { game.items.keys } else { 0 };
    let Some(mut graph) = Landmarks::new(game, game.required | game.obstacles() | counted, budget)? else {
        return Ok(None);
    };
    let [start] = *graph.starts() else { return Ok(None) };
    let route = match by_sketch(game, &graph, start, counted, budget)? {
        None => by_floods(game, &mut graph, start, counted, budget, known)?,
        route => route,
    };
    Ok(Some(match route {
        Some(route) => Ok(walked(route)),
        None => Err(obstacle(game, &mut graph)?.unwrap_or(Why::NoOrder)),
    }))
}

/// Searches with hops that may be too short, then measures those of the best route, until none of
/// them grows. That route then has its true cost, and no other is cheaper even with the shorter hops.
/// `None` where there is no route, or the lengths take long to settle.
fn by_sketch(
    game: &Game<'_>,
    graph: &Landmarks<'_>,
    start: u8,
    counted: Held,
    budget: &Budget,
) -> Result<Option<Vec<Direction>>, Stop> {
    if game.level.rules().directions != 4 {
        return Ok(None);
    }
    budget.scoped(|| {
        let mut space =
            Hops { game, landmarks: graph.list.clone(), graph: Sketch::new(game, graph, budget)?, counted };
        for _ in 0..MAX_SKETCHES {
            let mut search = Search::new((start, 0));
            let is_exact = search.pass(&mut space, SKETCH_WIDTH, budget)?;
            let Some((Cost(first, second), path)) = search.best.filter(|_| is_exact) else { break };
            let mut route = Vec::new();
            for ((from, _), to) in path {
                route.extend(space.graph.measure(from, to as u8)?);
            }
            if route.len() as u64 == if counted == 0 { first } else { second } {
                return Ok(Some(route));
            }
        }
        Ok(None)
    })
}

fn by_floods(
    game: &Game<'_>,
    graph: &mut Landmarks<'_>,
    start: u8,
    counted: Held,
    budget: &Budget,
    known: &mut Known,
) -> Result<Option<Vec<Direction>>, Stop> {
    let mut space = Hops { game, landmarks: graph.list.clone(), graph, counted };
    let mut search = Search::new((start, 0));
    let ended = search.pass(&mut space, usize::MAX, budget);
    known.lower_bound = known.lower_bound.max(search.lower_bound);
    ended?;
    let Some((_, path)) = search.best else { return Ok(None) };
    let mut route = Vec::new();
    for ((from, _), to) in path {
        space.graph.trace(from, to as u8, &mut route)?;
    }
    Ok(Some(route))
}

trait HopSource {
    fn hops_from(&mut self, from: u8) -> Result<&[Hop], Stop>;
}

impl HopSource for &mut Landmarks<'_> {
    fn hops_from(&mut self, from: u8) -> Result<&[Hop], Stop> {
        self.hops(from)
    }
}

impl HopSource for Sketch<'_> {
    fn hops_from(&mut self, from: u8) -> Result<&[Hop], Stop> {
        Ok(&self.hops[usize::from(from)])
    }
}

struct Hops<'a, G> {
    game: &'a Game<'a>,
    landmarks: Vec<Landmark>,
    graph: G,
    /// The keys that cost one each, where keys are minimized.
    counted: Held,
}

impl<G: HopSource> Space for Hops<'_, G> {
    type State = (u8, Held);

    fn expand(&mut self, (from, had): (u8, Held), steps: &mut Vec<Step<(u8, Held)>>) -> Result<(), Stop> {
        let (required, needs_exit) = (self.game.required, self.game.level.rules().goal == Goal::Exit);
        for hop in self.graph.hops_from(from)? {
            let landmark = self.landmarks[usize::from(hop.to)];
            if landmark.admits(had) {
                let held = had | landmark.gives;
                let wins = held & required == required && (landmark.is_exit || !needs_exit);
                let cost = match self.counted {
                    0 => Cost(hop.length.into(), 0),
                    counted => Cost((held & !had & counted).count_ones().into(), hop.length.into()),
                };
                steps.push(Step { to: (!wins).then_some((hop.to, held)), cost, label: hop.to.into() });
            }
        }
        Ok(())
    }

    fn depth(&self, (_, held): (u8, Held)) -> u32 {
        held.count_ones()
    }
}

/// What stands in the way of a win, if anything. Steps can be taken back and doors only ever open,
/// so a level can be won exactly where taking all that can be reached meets its goal.
fn obstacle(game: &Game<'_>, graph: &mut Landmarks<'_>) -> Result<Option<Why>, Stop> {
    let mut met = vec![false; graph.list.len()];
    let mut waiting = graph.starts();
    waiting.iter().for_each(|&start| met[usize::from(start)] = true);
    let (mut held, mut has_exit) = (0, false);
    while let Some(index) = waiting.iter().position(|&next| graph.list[usize::from(next)].admits(held)) {
        let from = waiting.swap_remove(index);
        held |= graph.list[usize::from(from)].gives;
        has_exit |= graph.list[usize::from(from)].is_exit;
        let ends = graph.hops(from)?.iter().map(|hop| hop.to);
        waiting.extend(ends.filter(|&to| !std::mem::replace(&mut met[usize::from(to)], true)));
    }
    let door = waiting
        .iter()
        .min()
        .map(|&door| graph.list[usize::from(door)].spot)
        .or_else(|| graph.keyless_door_met());
    Ok(match bits(game.required & !held).next() {
        Some(bit) => Some(Why::Unreachable { item: game.items.spots[bit], door }),
        None => (game.level.rules().goal == Goal::Exit && !has_exit).then_some(Why::ExitUnreachable { door }),
    })
}
