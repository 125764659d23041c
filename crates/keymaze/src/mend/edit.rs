//! Edits and fixes: which cells can be edited, and what they become.

use crate::error::Error;
use crate::level::{Cell, Kind, Level, Position, Spot};
use crate::limits::{Budget, Limits};
use crate::play::Route;

/// Edits after which a level passes its check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// In reading order.
    pub edits: Vec<Edit>,
    /// A route with the fewest moves through the mended level.
    pub route: Route,
}

/// Bare ground that becomes a wall, or a wall that becomes ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The cell.
    pub at: Position,
    /// What it becomes.
    pub tile: Kind,
    /// The `x` and `y` by which Tiled, LDtk or Godot knows the cell, if the level was read from one of their files.
    pub in_editor: Option<[i64; 2]>,
}

impl Fix {
    /// The mended level, with the notes of the `level` that this is a fix for.
    ///
    /// # Errors
    /// Where the fix is one for another level.
    pub fn apply(&self, level: &Level) -> Result<Level, Error> {
        let spot = |edit: &Edit| {
            level
                .grid
                .spot(edit.at)
                .filter(|&spot| is_editable(level, spot) && opposite(level, spot).kind() == edit.tile)
        };
        let spots: Option<Vec<Spot>> = self.edits.iter().map(spot).collect();
        let spots = spots.ok_or_else(|| Error::new("the fix is one for another level"))?;
        edited(level, &spots, &Budget::new(&Limits::default().with_memory(usize::MAX)))
    }
}

/// Whether it is a wall of the map, or ground with nothing on it.
pub(super) fn is_editable(level: &Level, spot: Spot) -> bool {
    let (grid, cell) = (&level.grid, level.grid.cell(spot));
    match cell.kind() {
        Kind::Wall => cell != Cell::OUTSIDE,
        Kind::Ground => !grid.tile(spot).has_attributes() && !level.starts.contains(&spot),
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
