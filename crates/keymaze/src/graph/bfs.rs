//! Breadth-first search over a [visited grid](super::visited), with no branch on what is free.

use std::hint::select_unpredictable;

use super::branchless_vec::{Appender, BATCH, BranchlessVec};
use super::visited::{CLOSED, visit};
use crate::level::{Cell, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Game;

/// How the search goes on from a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Onward,
    Blocked,
    Halt,
}

/// Visits cells from `source`, each by a shortest way. At every cell but bare
/// ground, it asks `meet`, with the length of that way, how to go on.
pub(crate) fn search(
    game: &Game<'_>,
    visited: &mut [u8],
    source: Spot,
    budget: &Budget,
    meet: impl FnMut(Spot, u32) -> Flow,
) -> Result<(), Stop> {
    let cells = &game.grid.bytes()[..visited.len()];
    let is_notable = move |spot: Spot| cells[spot as usize] != const { Cell::plain(Kind::Ground, None).0 };
    search_for(is_notable, game, visited, source, budget, meet)
}

/// As [`search`], but asks `meet` at the cells that are notable.
pub(crate) fn search_for(
    is_notable: impl Fn(Spot) -> bool + Copy,
    game: &Game<'_>,
    visited: &mut [u8],
    source: Spot,
    budget: &Budget,
    mut meet: impl FnMut(Spot, u32) -> Flow,
) -> Result<(), Stop> {
    let (mut queue, mut front) = (BranchlessVec::default(), Front { index: 0, layer_end: 1, length: 0 });
    visited[source as usize] = CLOSED;
    queue.push(source, budget)?;
    while front.index < queue.len() {
        if front.index > queue.len() - front.index {
            queue.drop_first(front.index);
            (front.index, front.layer_end) = (0, front.layer_end - front.index);
        }
        let spread = if game.rules.directions == 4 { spread::<4> } else { spread::<8> };
        if queue.with_room(8 * BATCH, budget, |queue| {
            spread(is_notable, game, visited, queue, &mut front, &mut meet)
        })? == Flow::Halt
        {
            break;
        }
    }
    budget.refund(queue.heap_size());
    Ok(())
}

/// How far the search has come through its queue.
#[derive(Clone, Copy)]
struct Front {
    index: usize,
    layer_end: usize,
    length: u32,
}

#[inline(never)]
fn spread<const D: usize>(
    is_notable: impl Fn(Spot) -> bool,
    game: &Game<'_>,
    visited: &mut [u8],
    queue: &mut Appender<'_, Spot>,
    front: &mut Front,
    meet: &mut dyn FnMut(Spot, u32) -> Flow,
) -> Flow {
    let (steps, last) = (game.grid.steps(), front.index + BATCH);
    let Front { mut index, mut layer_end, mut length } = *front;
    while let Some(spot) = queue.get(index).filter(|_| index < last) {
        let is_deeper = index == layer_end;
        layer_end = select_unpredictable(is_deeper, queue.len(), layer_end);
        (index, length) = (index + 1, length + u32::from(is_deeper));
        if is_notable(spot) {
            std::hint::cold_path();
            match meet(spot, length) {
                Flow::Onward => {}
                Flow::Blocked => continue,
                Flow::Halt => return Flow::Halt,
            }
        }
        (0..D).for_each(|way| visit(visited, spot.wrapping_add(steps[way]), way, queue));
    }
    *front = Front { index, layer_end, length };
    Flow::Onward
}
