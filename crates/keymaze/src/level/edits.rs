//! Copies of a level with some tiles changed.

use super::Level;
use super::cell::Cell;
use super::grid::Spot;
use super::kind::Kind;
use crate::error::Error;

impl Level {
    /// The level with bare ground in place of the tiles at these sorted spots, and without its notes.
    pub(crate) fn without_tiles(&self, spots: &[Spot]) -> Result<Level, Error> {
        let mut grid = self.grid.clone();
        grid.clear(spots);
        Level::starting_at(grid, self.rules, self.starts.clone())
    }

    /// The level with one block fewer, and without its notes.
    pub(crate) fn without_block(&self, spot: Spot) -> Result<Level, Error> {
        let mut grid = self.grid.clone();
        grid.place_blocks(&Vec::from_iter(self.grid.blocks().iter().copied().filter(|&block| block != spot)));
        Level::starting_at(grid, self.rules, self.starts.clone())
    }

    /// The level with these cells in place of its own. It keeps its notes and its characters.
    pub(crate) fn with_cells(&self, cells: impl IntoIterator<Item = (Spot, Cell)>) -> Result<Level, Error> {
        let mut grid = self.grid.clone();
        for (spot, cell) in cells {
            // A format may put a start inside a wall.
            let is_start = cell.kind() == Kind::Ground && self.starts.contains(&spot);
            grid.replace(spot, if is_start { Cell::plain(Kind::Start, cell.ground()) } else { cell });
        }
        grid.forget_absent_cells();
        let level = Level::starting_at(grid, self.rules, self.starts.clone())?;
        Ok(Level { characters: self.characters.clone(), notes: self.notes.clone(), ..level })
    }
}
