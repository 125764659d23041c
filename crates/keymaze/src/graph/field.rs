//! The floor of a walking level, a byte a cell, for a search to claim and then to trace a way back over.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::{Lap, Pile};
use crate::level::{Cell, Spot};
use crate::limits::Budget;
use crate::play::Game;
use crate::{Direction, Edge, Kind, Level, Stop};

/// Any other cell has been claimed, and holds 1 plus the direction in which it was entered.
pub(crate) const FREE: u8 = 0;
pub(crate) const CLOSED: u8 = u8::MAX;

/// The cells that a search takes between two looks at its budget.
pub(super) const LAP: usize = 256;

/// Whether every move is one step that can be taken back, and only doors ever open.
pub(crate) fn is_walk(level: &Level) -> bool {
    use Kind::*;
    let is_simple =
        |cell: &Cell| matches!(cell.kind(), Ground | Wall | Pit | Start | Exit | Gem | Key | Door);
    !level.has_slides() && level.rules().edge != Edge::Wrap && level.grid.palette().iter().all(is_simple)
}

/// A field in which walls, pits, the frame and doors without a key are closed.
pub(crate) fn new(game: &Game<'_>, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let [wall, pit] = [Kind::Wall, Kind::Pit].map(|kind| Cell::plain(kind, None).0);
    let is_closed = move |byte: u8| (byte == wall) | (byte == pit) | (byte == Cell::OUTSIDE.0);
    let mut field = Vec::new();
    budget.reserve(&mut field, game.grid.bytes().len())?;
    field.extend(game.grid.bytes().iter().map(|&byte| if is_closed(byte) { CLOSED } else { FREE }));
    for door in game.grid.marks_of(Kind::Door).filter(|door| game.items.keys_named[door.name as usize] == 0) {
        field[door.spot as usize] = CLOSED;
    }
    Ok(field)
}

/// Claims `spot`, entered in the direction with the index `way`, if it is free.
#[inline(always)]
pub(crate) fn claim(field: &mut [u8], spot: Spot, way: usize, claimed: &mut Lap<'_, Spot>) {
    let cell = &mut field[spot as usize];
    let is_free = *cell == FREE;
    *cell = select_unpredictable(is_free, way as u8 + 1, *cell);
    claimed.push_if(is_free, spot);
}

/// What a flood does at a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Onward,
    Blocked,
    Halt,
}

/// Claims cells breadth first from `source`, and so each by a shortest way. At every cell but bare
/// ground, it asks `meet`, with the length of that way, how to go on.
pub(crate) fn flood(
    game: &Game<'_>,
    field: &mut [u8],
    source: Spot,
    budget: &Budget,
    mut meet: impl FnMut(Spot, u32) -> Flow,
) -> Result<(), Stop> {
    let (mut queue, mut front) = (Pile::default(), Front { index: 0, layer_end: 1, length: 0 });
    field[source as usize] = CLOSED;
    queue.push(source, budget)?;
    while front.index < queue.len() {
        if front.index > queue.len() - front.index {
            queue.drop_first(front.index);
            (front.index, front.layer_end) = (0, front.layer_end - front.index);
        }
        let spread = if game.level.rules().directions == 4 { spread::<4> } else { spread::<8> };
        if queue.lap(8 * LAP, budget, |queue| spread(game, field, queue, &mut front, &mut meet))?
            == Flow::Halt
        {
            break;
        }
    }
    budget.refund(queue.heap_size());
    Ok(())
}

/// How far a flood has come through its queue.
#[derive(Clone, Copy)]
struct Front {
    index: usize,
    layer_end: usize,
    length: u32,
}

#[inline(never)]
fn spread<const D: usize>(
    game: &Game<'_>,
    field: &mut [u8],
    queue: &mut Lap<'_, Spot>,
    front: &mut Front,
    meet: &mut dyn FnMut(Spot, u32) -> Flow,
) -> Flow {
    let (cells, steps, last) = (&game.grid.bytes()[..field.len()], game.steps, front.index + LAP);
    let Front { mut index, mut layer_end, mut length } = *front;
    while let Some(spot) = queue.get(index).filter(|_| index < last) {
        let is_deeper = index == layer_end;
        layer_end = select_unpredictable(is_deeper, queue.len(), layer_end);
        (index, length) = (index + 1, length + u32::from(is_deeper));
        if cells[spot as usize] != Cell::plain(Kind::Ground, None).0 {
            std::hint::cold_path();
            match meet(spot, length) {
                Flow::Onward => {}
                Flow::Blocked => continue,
                Flow::Halt => return Flow::Halt,
            }
        }
        (0..D).for_each(|way| claim(field, spot.wrapping_add(steps[way]), way, queue));
    }
    *front = Front { index, layer_end, length };
    Flow::Onward
}

/// Appends the way by which `end` was claimed, from the closed cell where the search began.
pub(crate) fn trace(
    game: &Game<'_>,
    field: &[u8],
    end: Spot,
    route: &mut Vec<Direction>,
    budget: &Budget,
) -> Result<(), Stop> {
    let (first, mut spot) = (route.len(), end);
    while let Some(&direction) = Direction::ALL.get(usize::from(field[spot as usize].wrapping_sub(1))) {
        budget.push(route, direction)?;
        spot = spot.wrapping_sub(game.steps[direction as usize]);
    }
    route[first..].reverse();
    Ok(())
}

/// A door without a key beside a cell that a search of `field` has reached from `start`.
pub(crate) fn keyless_door_met(game: &Game<'_>, field: &[u8], start: Spot) -> Option<Spot> {
    let is_met = |spot: Spot| spot == start || !matches!(field[spot as usize], FREE | CLOSED);
    let steps = &game.steps[..game.level.rules().moves().len()];
    let mut doors =
        game.grid.marks_of(Kind::Door).map(|mark| mark.spot).filter(|&door| game.opened_by(door) == 0);
    doors.find(|door| steps.iter().any(|&step| is_met(door.wrapping_add(step))))
}

/// A bit for each of up to 64 bytes that is one of `wanted`.
#[inline(always)]
pub(super) fn bits_of<S: Simd>(simd: S, bytes: &[u8], wanted: [u8; 2]) -> u64 {
    if bytes.len() < 64 {
        return bytes.iter().rev().fold(0, |bits, byte| bits << 1 | u64::from(wanted.contains(byte)));
    }
    let bytes = u8x64::from_slice(simd, bytes);
    (bytes.simd_eq(wanted[0]) | bytes.simd_eq(wanted[1])).to_bitmask()
}
