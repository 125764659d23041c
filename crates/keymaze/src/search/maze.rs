//! Plain mazes: walking levels in which nothing is collected and nothing opens.
//!
//! Exact, because the cell is the whole state, so a shortest way over the floor is a best route.
//! A [`beeline`] finds one soonest on open ground, and a plain flood in corridors.

use super::{Answer, Known, Why, walked};
use crate::graph::beeline;
use crate::graph::field::{self, Flow};
use crate::limits::Budget;
use crate::play::Game;
use crate::{Kind, Stop};

/// A beeline that has claimed little of the map after this many rounds is in corridors.
const ROUNDS_TO_JUDGE: usize = 32;

pub(super) fn solve(game: &Game<'_>, budget: &Budget, known: &mut Known) -> Result<Answer, Stop> {
    let (grid, start, mut field) = (game.grid, game.start().at, field::new(game, budget)?);
    let (mut exits, mut reached, mut must_flood) = (grid.marks_of(Kind::Exit), None, true);
    if let (Some(exit), None, 4) = (exits.next(), exits.next(), game.level.rules().directions) {
        let mut rounds = 0;
        must_flood = false;
        let go_on = |at_least, claimed| {
            (known.lower_bound, rounds) = (at_least, rounds + 1);
            must_flood = rounds == ROUNDS_TO_JUDGE && claimed < grid.bytes().len() / 16;
            !must_flood
        };
        reached = beeline(&mut field, grid.stride() as u32, [start, exit.spot], budget, go_on)?
            .then_some(exit.spot);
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
