//! What lies outside the walls of a map with ragged rows.

use crate::error::Error;
use crate::format::input::lines::UNTIMED_BYTES;
use crate::level::{Cell, Grid, Kind, Position, Spot};
use crate::limits::Budget;

/// Turns the bare ground outside the walls into wall, and gives the walls that nobody drew. `lengths` are those of
/// the rows as they were written.
///
/// Refuses a map whose walls do not enclose `start`. That is what a lost row or lost indentation does to a
/// map, and nothing says how far the floor outside would reach. A map of one row needs walls only at its ends.
pub(super) fn close(
    grid: &mut Grid,
    lengths: &[usize],
    start: Option<Spot>,
    budget: &Budget,
) -> Result<Vec<Spot>, Error> {
    let (mut is_outside, mut stack, mut void) = (Vec::new(), Vec::new(), Vec::new());
    for (row, &length) in lengths.iter().enumerate() {
        budget.reserve(&mut void, grid.width() - length)?;
        void.extend((length..grid.width()).filter_map(|column| grid.spot(Position::new(row, column))));
        let length_of =
            |other: Option<usize>| other.and_then(|other| lengths.get(other)).copied().unwrap_or(0);
        let covered = match lengths.len() {
            1 => length,
            _ => length_of(row.checked_sub(1)).min(length_of(Some(row + 1))),
        };
        // The cells that have no neighbour on some side.
        for column in [0].into_iter().chain(covered.min(length.saturating_sub(1))..length) {
            let gap = Position::new(row, column);
            let Some(spot) = grid.spot(gap).filter(|&spot| grid.cell(spot).kind() != Kind::Wall) else {
                continue;
            };
            if is_outside.is_empty() {
                budget.charge(grid.bytes().len())?;
                is_outside.resize(grid.bytes().len(), false);
            }
            budget.push(&mut stack, spot)?;
            while let Some(spot) = stack.pop() {
                if grid.cell(spot).kind() == Kind::Wall
                    || std::mem::replace(&mut is_outside[spot as usize], true)
                {
                    continue;
                }
                if Some(spot) == start {
                    return Err(not_enclosed(gap));
                }
                budget.work(if grid.bytes().len() > UNTIMED_BYTES { 4 } else { 0 })?;
                for step in &grid.steps()[..4] {
                    budget.push(&mut stack, spot.wrapping_add(*step))?;
                }
            }
        }
    }
    for spot in (0..).zip(is_outside).filter_map(|(spot, is_outside)| is_outside.then_some(spot)) {
        if grid.cell(spot).kind() == Kind::Ground && !grid.tile(spot).has_attributes() {
            grid.replace(spot, Cell::plain(Kind::Wall, None));
            budget.push(&mut void, spot)?;
        }
    }
    void.sort_unstable();
    Ok(void)
}

fn not_enclosed(gap: Position) -> Error {
    Error::new(format!("the walls do not enclose the start: the map is open at {gap}"))
        .at_cell(gap)
        .with_help("close it with walls, or see whether it has lost a row or its leading spaces")
}
