//! Copies of a level with some tiles changed.
//!
//! A search is charged for the level that it is given. So making a copy is charged for the original, which stays in
//! memory beside it, and belongs in a [scope](Budget::scoped) that ends when the copy is dropped.

use super::Level;
use super::cell::Cell;
use super::contents::Feature;
use super::grid::{Grid, Spot};
use super::head_start::HeadStart;
use super::kind::Kind;
use crate::error::Error;
use crate::limits::{Budget, Stop};

impl Level {
    /// The phase of `head_start` may be that of a level with a longer period.
    pub(crate) fn with_head_start(mut self, mut head_start: HeadStart) -> Level {
        head_start.phase %= self.wiring.period;
        if !head_start.changed.is_empty() || head_start.phase != 0 {
            self.contents = self.contents.with(&[Feature::HeadStart]);
        }
        if head_start.waits_on_exits {
            self.contents = self.contents.with(&[Feature::WaitingOnExits]);
        }
        Level { head_start, ..self }
    }

    /// A copy of its grid, where there is room for both.
    pub(crate) fn copy_grid(&self, budget: &Budget) -> Result<Grid, Stop> {
        let size = self.heap_size();
        budget.work(size)?;
        budget.charge(2 * size)?;
        budget.refund(size);
        Ok(self.grid.clone())
    }

    /// The level with bare ground in place of the tiles at these sorted spots, and without its notes.
    pub(crate) fn without_tiles(&self, spots: &[Spot], budget: &Budget) -> Result<Level, Error> {
        let mut grid = self.copy_grid(budget)?;
        grid.clear(spots);
        Level::starting_at(grid, self.rules, self.starts.clone())
    }

    /// The level with one block fewer, and without its notes.
    pub(crate) fn without_block(&self, spot: Spot, budget: &Budget) -> Result<Level, Error> {
        let mut grid = self.copy_grid(budget)?;
        let blocks = self.grid.blocks().iter().copied().zip(self.grid.block_names().iter().copied());
        grid.place_blocks(blocks.filter(|&(block, _)| block != spot));
        Level::starting_at(grid, self.rules, self.starts.clone())
    }

    /// The level with these cells in place of its own. It keeps its notes, its characters and its drawing.
    pub(crate) fn with_cells(
        &self,
        cells: impl IntoIterator<Item = (Spot, Cell)>,
        budget: &Budget,
    ) -> Result<Level, Error> {
        let mut grid = self.copy_grid(budget)?;
        for (spot, cell) in cells {
            budget.work(4)?;
            // A format may put a start inside a wall.
            let is_start = cell.kind() == Kind::Ground && self.starts.contains(&spot);
            grid.replace(spot, if is_start { Cell::plain(Kind::Start, cell.ground()) } else { cell });
        }
        grid.forget_absent_cells();
        let level = Level::starting_at(grid, self.rules, self.starts.clone())?;
        let (characters, drawing) = (self.characters.clone(), self.drawing.clone());
        Ok(Level { characters, drawing, notes: self.notes.clone(), ..level })
    }
}
