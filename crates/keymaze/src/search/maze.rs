//! Plain mazes: walking levels in which nothing is collected and nothing opens.
//!
//! Exact, because the cell is the whole state, so a shortest way over the floor is a best route.
//! A [`beeline`] finds one soonest on open ground, and a plain flood in corridors, on [`tiles`] where
//! the map is huge.

use super::{Answer, Known, Why, walked};
use crate::graph::field::{self, Flow};
use crate::graph::{beeline, tiles};
use crate::limits::Budget;
use crate::play::Game;
use crate::{Kind, Stop};

/// A beeline that has claimed little of the map in a detour this long is in corridors.
const LONG_DETOUR: u64 = 64;

/// From this many cells on, a byte for each no longer stays in the cache.
const HUGE: usize = 1_200_000;

pub(super) fn solve(game: &Game<'_>, budget: &Budget, known: &mut Known) -> Result<Answer, Stop> {
    let (grid, start, mut field) = (game.grid, game.start().at, field::new(game, budget)?);
    let (mut exits, mut reached, mut must_flood) = (grid.marks_of(Kind::Exit), None, true);
    if let (Some(exit), None, 4) = (exits.next(), exits.next(), game.level.rules().directions) {
        let (cells, mut direct) = (grid.bytes().len(), None);
        must_flood = false;
        let go_on = |at_least: u64, claimed: usize| {
            known.lower_bound = at_least;
            let is_long = at_least - *direct.get_or_insert(at_least) >= LONG_DETOUR;
            must_flood = if claimed < cells / 16 { is_long } else { cells >= HUGE };
            !must_flood
        };
        reached = beeline(&mut field, grid.stride() as u32, [start, exit.spot], budget, go_on)?
            .then_some(exit.spot);
    }
    if must_flood && field.len() >= HUGE {
        return Ok(tiles::way_out(game, &field, budget)?
            .map(walked)
            .ok_or(Why::ExitUnreachable { door: None }));
    }
    if must_flood {
        field
            .iter_mut()
            .for_each(|cell| *cell = if *cell == field::CLOSED { field::CLOSED } else { field::FREE });
        field::flood(game, &mut field, start, budget, |spot, _| {
            reached = Some(spot).filter(|&spot| grid.cell(spot).kind() == Kind::Exit);
            if reached.is_some() { Flow::Halt } else { Flow::Onward }
        })?;
    }
    let Some(exit) = reached else {
        return Ok(Err(Why::ExitUnreachable { door: field::keyless_door_met(game, &field, start) }));
    };
    let mut route = Vec::new();
    field::trace(game, &field, exit, &mut route, budget)?;
    Ok(Ok(walked(route)))
}
