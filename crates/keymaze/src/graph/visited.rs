//! The visited grid of a search over floor: a byte a cell, which also records the way back.

use std::hint::select_unpredictable;

use super::branchless_vec::Appender;
use crate::level::{Cell, Direction, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Game;

/// A cell not yet visited. A visited one holds 1 plus the direction in which it was entered.
pub(crate) const FREE: u8 = 0;
/// A cell that cannot be entered, or where the search began.
pub(crate) const CLOSED: u8 = u8::MAX;

/// A grid in which only walls, pits and the frame are closed.
pub(crate) fn with_open_doors(game: &Game<'_>, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let [wall, pit] = [Kind::Wall, Kind::Pit].map(|kind| Cell::plain(kind, None).0);
    let is_closed = move |byte: u8| (byte == wall) | (byte == pit) | (byte == Cell::OUTSIDE.0);
    let mut visited = Vec::new();
    budget.reserve(&mut visited, game.grid.bytes().len())?;
    visited.extend(game.grid.bytes().iter().map(|&byte| if is_closed(byte) { CLOSED } else { FREE }));
    Ok(visited)
}

/// A grid in which the doors without a key are closed too.
pub(crate) fn new(game: &Game<'_>, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let mut visited = with_open_doors(game, budget)?;
    for (index, mark) in game.grid.marks().iter().enumerate() {
        if game.grid.cell(mark.spot).kind() == Kind::Door && game.things.of_mark(index).is_empty() {
            visited[mark.spot as usize] = CLOSED;
        }
    }
    Ok(visited)
}

/// Visits `spot` in the direction with the index `way`, and adds it to `queue`, if it is free.
#[inline(always)]
pub(crate) fn visit(visited: &mut [u8], spot: Spot, way: usize, queue: &mut Appender<'_, Spot>) {
    let cell = &mut visited[spot as usize];
    let is_free = *cell == FREE;
    *cell = select_unpredictable(is_free, way as u8 + 1, *cell);
    queue.push_if(is_free, spot);
}

/// Appends the way by which `end` was visited, from the closed cell where the search began.
pub(crate) fn trace(
    game: &Game<'_>,
    visited: &[u8],
    end: Spot,
    route: &mut Vec<Direction>,
    budget: &Budget,
) -> Result<(), Stop> {
    let (first, mut spot) = (route.len(), end);
    while let Some(&direction) = Direction::ALL.get(usize::from(visited[spot as usize].wrapping_sub(1))) {
        budget.push(route, direction)?;
        spot = spot.wrapping_sub(game.grid.steps()[direction as usize]);
    }
    route[first..].reverse();
    Ok(())
}
