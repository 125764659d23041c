//! Which cells can be edited, and what they become.

use crate::error::Error;
use crate::level::{Cell, Kind, Level, Spot};
use crate::limits::Budget;

/// Whether it is a wall of the map, or ground with nothing on it.
pub(super) fn is_editable(level: &Level, spot: Spot) -> bool {
    let (grid, cell) = (&level.grid, level.grid.cell(spot));
    match cell.kind() {
        Kind::Wall => cell != Cell::OUTSIDE,
        Kind::Ground => grid.tile(spot).format_version() == 1 && !level.starts.contains(&spot),
        _ => false,
    }
}

pub(super) fn opposite(level: &Level, spot: Spot) -> Cell {
    if level.grid.cell(spot).kind() == Kind::Wall { Cell::GROUND } else { Cell::WALL }
}

/// A copy of the level with an edit at each of these spots.
pub(super) fn edited(level: &Level, spots: &[Spot], budget: &Budget) -> Result<Level, Error> {
    level.with_cells(spots.iter().map(|&spot| (spot, opposite(level, spot))), budget)
}
