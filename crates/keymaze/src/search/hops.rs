//! Walking levels with few keys in open rooms: search over (landmark, what is held), on a [`Sketch`].
//!
//! A best walk is a chain of shortest hops between landmarks, and a hop picks up only what its last
//! cell holds, so a key in the way is paid for like any other. The sketch's hops may be too short. The
//! search is repeated, measuring the hops of its best route, until none of them grows. That route then
//! has its true cost, and no other is cheaper even with the shorter hops, so it is exact.

use super::best_first::{Cost, Search, Space, Step};
use crate::graph::{Landmark, Landmarks, Sketch};
use crate::level::Held;
use crate::limits::Budget;
use crate::play::Game;
use crate::{Direction, Goal, Stop};

/// The most pickups, the most searches, and the most states at one depth of each.
const MAX_PICKUPS: usize = 10;
const MAX_SEARCHES: usize = 12;
const WIDTH: usize = 1024;

/// A best route; `None` where there is none, or another solver would find it sooner. `counted` holds
/// the key tiles, where the fewest of them are wanted.
pub(super) fn solve(
    game: &Game<'_>,
    graph: &Landmarks<'_>,
    counted: Held,
    budget: &Budget,
) -> Result<Option<Vec<Direction>>, Stop> {
    let pickups = graph.list.iter().filter(|landmark| landmark.gives != 0).count();
    let (&[start], 4, 0..=MAX_PICKUPS, Goal::Exit) =
        (&graph.starts()[..], game.level.rules().directions, pickups, game.level.rules().goal)
    else {
        return Ok(None);
    };
    budget.scoped(|| {
        let mut space = Hops {
            required: game.required,
            landmarks: &graph.list,
            sketch: Sketch::new(game, graph, budget)?,
            counted,
        };
        for _ in 0..MAX_SEARCHES {
            let mut search = Search::new((start, 0));
            let is_exact = search.pass(&mut space, WIDTH, budget)?;
            let Some((Cost(first, second), path)) = search.best.filter(|_| is_exact) else { break };
            let mut route = Vec::new();
            for ((from, _), to) in path {
                route.extend(space.sketch.measure(from, to as u8)?);
            }
            if route.len() as u64 == if counted == 0 { first } else { second } {
                return Ok(Some(route));
            }
        }
        Ok(None)
    })
}

struct Hops<'a> {
    required: Held,
    landmarks: &'a [Landmark],
    sketch: Sketch<'a>,
    counted: Held,
}

impl Space for Hops<'_> {
    type State = (u8, Held);

    fn expand(&mut self, (from, had): (u8, Held), steps: &mut Vec<Step<(u8, Held)>>) -> Result<(), Stop> {
        for hop in &self.sketch.hops[usize::from(from)] {
            let landmark = self.landmarks[usize::from(hop.to)];
            if landmark.admits(had) {
                let held = had | landmark.gives;
                let wins = landmark.is_exit && held & self.required == self.required;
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
