//! Walking levels with keys, doors and gems: search over (landmark, what is held).
//!
//! Exact, because a best walk is a chain of shortest hops between landmarks (see [`Landmarks`]), and
//! a hop picks up only what its last cell holds. A key in the way is therefore paid for like any other.

use super::best_first::{Cost, Search, Space, Step};
use super::{Answer, Known, Why, walked};
use crate::graph::Landmarks;
use crate::level::{Held, bits};
use crate::limits::Budget;
use crate::play::Game;
use crate::{Goal, Objective, Stop};

/// Solves a level that [is a walk](crate::graph::is_walk), unless it has too many landmarks.
pub(super) fn solve(
    game: &Game<'_>,
    objective: Objective,
    budget: &Budget,
    known: &mut Known,
) -> Result<Option<Answer>, Stop> {
    let counted = if objective == Objective::Keys { game.items.keys } else { 0 };
    let Some(graph) = Landmarks::new(game, game.required | game.obstacles() | counted, budget)? else {
        return Ok(None);
    };
    let Some(start) = graph.index_of(game.start().at).filter(|_| game.level.starts.len() == 1) else {
        return Ok(None);
    };
    let mut space = Hops { game, graph, counted };
    let mut search = Search::new((start, 0));
    let ended = search.pass(&mut space, usize::MAX, budget);
    known.lower_bound = known.lower_bound.max(search.lower_bound);
    ended?;
    let Some((_, path)) = search.best else {
        return Ok(Some(Err(obstacle(game, &mut space.graph)?.unwrap_or(Why::NoOrder))));
    };
    let mut route = Vec::new();
    for ((from, _), to) in path {
        space.graph.trace(from, to as u8, &mut route)?;
    }
    Ok(Some(Ok(walked(route))))
}

struct Hops<'a> {
    game: &'a Game<'a>,
    graph: Landmarks<'a>,
    /// The keys that cost one each, where keys are minimized.
    counted: Held,
}

impl Space for Hops<'_> {
    type State = (u8, Held);

    fn expand(&mut self, (from, had): (u8, Held), steps: &mut Vec<Step<(u8, Held)>>) -> Result<(), Stop> {
        let (required, needs_exit) = (self.game.required, self.game.level.rules().goal == Goal::Exit);
        for index in 0..self.graph.hops(from)?.len() {
            let hop = self.graph.hops(from)?[index];
            let landmark = self.graph.list[usize::from(hop.to)];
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
    let mut waiting: Vec<u8> = game.level.starts.iter().filter_map(|&start| graph.index_of(start)).collect();
    waiting.iter().for_each(|&start| met[usize::from(start)] = true);
    let (mut held, mut has_exit) = (0, false);
    while let Some(index) = waiting.iter().position(|&next| graph.list[usize::from(next)].admits(held)) {
        let from = waiting.swap_remove(index);
        held |= graph.list[usize::from(from)].gives;
        has_exit |= graph.list[usize::from(from)].is_exit;
        let ends = graph.hops(from)?.iter().map(|hop| hop.to);
        waiting.extend(ends.filter(|&to| !std::mem::replace(&mut met[usize::from(to)], true)));
    }
    let door = waiting.iter().min().map(|&door| graph.list[usize::from(door)].spot);
    Ok(match bits(game.required & !held).next() {
        Some(bit) => Some(Why::Unreachable { item: game.items.spots[bit], door }),
        None => (game.level.rules().goal == Goal::Exit && !has_exit).then_some(Why::ExitUnreachable { door }),
    })
}
