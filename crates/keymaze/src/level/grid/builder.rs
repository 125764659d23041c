//! Filling a grid row by row.

use rustc_hash::FxHashMap;

use super::{Grid, Mark, Spot, check_size};
use crate::error::Error;
use crate::level::cell::Cell;
use crate::level::direction::Direction;
use crate::level::tile::{AtExit, Tile};
use crate::limits::{Stop, fill_up};
use crate::position::Position;

/// Builds a grid in reading order, allocating only for rows that have arrived.
pub(crate) struct GridBuilder {
    grid: Grid,
    name_indices: FxHashMap<String, u32>,
    pattern_indices: FxHashMap<String, u32>,
    in_palette: [bool; 256],
}

impl GridBuilder {
    pub fn new(width: usize) -> Self {
        let steps = Direction::ALL.map(|direction| {
            let (down, right) = direction.offset();
            down.wrapping_mul(width.wrapping_add(2) as isize).wrapping_add(right) as u32
        });
        let grid = Grid {
            width,
            height: 0,
            steps,
            cells: Vec::new(),
            marks: Vec::new(),
            names: vec![String::new()],
            palette: Vec::new(),
            patterns: vec!["1".into()],
            walls: Vec::new(),
            costs: Vec::new(),
            stops_blocks: Vec::new(),
            blocks: Vec::new(),
            block_names: Vec::new(),
            shared_starts: Vec::new(),
            staying: Vec::new(),
        };
        let (name_indices, pattern_indices) = Default::default();
        GridBuilder { grid, name_indices, pattern_indices, in_palette: [false; 256] }
    }

    /// The rows so far.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Adds a row, every cell of which the caller must then set.
    pub fn add_row(&mut self) -> Result<(), Error> {
        let grid = &mut self.grid;
        check_size(grid.width, grid.height + 1)?;
        grid.height += 1;
        let len = (grid.height + 2) * grid.stride();
        extend(&mut grid.cells, len, Cell::OUTSIDE.0)?;
        if grid.has_thin_walls() {
            extend(&mut grid.walls, len, 0)?;
        }
        if grid.has_costs() {
            extend(&mut grid.costs, len, 1)?;
        }
        if grid.has_cells_that_stop_blocks() {
            extend(&mut grid.stops_blocks, len, false)?;
        }
        Ok(())
    }

    /// The last row, to be filled in bulk with cells that are [declared](Self::declare) and not listed.
    pub fn last_row(&mut self) -> &mut [u8] {
        let first = self.grid.height * self.grid.stride() + 1;
        &mut self.grid.cells[first..first + self.grid.width]
    }

    #[inline]
    pub fn declare(&mut self, cell: Cell) {
        if !std::mem::replace(&mut self.in_palette[usize::from(cell.0)], true) {
            self.grid.palette.push(cell);
        }
    }

    /// Sets a cell of the last row. Columns must come in order. A cell may be set again to the same tile.
    #[inline(always)]
    pub fn put(&mut self, column: usize, tile: &Tile) -> Result<(), Stop> {
        let (cell, spot) = (Cell::of(tile), self.grid.height * self.grid.stride() + 1 + column);
        self.declare(cell);
        let grid = &mut self.grid;
        grid.cells[spot] = cell.0;
        if tile.cost != 1 {
            extend(&mut grid.costs, grid.cells.len(), 1)?;
            grid.costs[spot] = tile.cost;
        }
        if !tile.walls.is_empty() {
            extend(&mut grid.walls, grid.cells.len(), 0)?;
            grid.walls[spot] = tile.walls.iter().fold(0, |sides, &side| sides | 1 << side as u8);
        }
        if tile.stops_blocks {
            extend(&mut grid.stops_blocks, grid.cells.len(), false)?;
            grid.stops_blocks[spot] = true;
        }
        if tile.kind.is_listed() || tile.has_block() { self.list(spot as Spot, tile) } else { Ok(()) }
    }

    /// Adds a tile to the lists that it belongs on.
    fn list(&mut self, spot: Spot, tile: &Tile) -> Result<(), Stop> {
        let grid = &mut self.grid;
        for (list, belongs) in [(&mut grid.blocks, tile.has_block()), (&mut grid.shared_starts, tile.start)] {
            if belongs && list.last() < Some(&spot) {
                extend(list, list.len() + 1, spot)?;
            }
        }
        if grid.block_names.len() < grid.blocks.len() {
            let name = index_in(&mut grid.names, &mut self.name_indices, tile.name_of_block());
            extend(&mut grid.block_names, grid.blocks.len(), name)?;
        }
        if tile.at_exit != AtExit::Leave && grid.staying.last().is_none_or(|last| last.0 < spot) {
            let len = grid.staying.len() + 1;
            extend(&mut grid.staying, len, (spot, tile.at_exit))?;
        }
        if tile.kind.is_listed() && grid.marks.last().is_none_or(|last| last.spot < spot) {
            let name = index_in(&mut grid.names, &mut self.name_indices, tile.name.as_deref());
            // A tile has at most one of these.
            let detail = index_in(&mut grid.names, &mut self.name_indices, tile.to.as_deref())
                + index_in(&mut grid.patterns, &mut self.pattern_indices, tile.pattern.as_deref())
                + tile.count.map_or(0, |count| u32::from(count) + 1);
            let len = grid.marks.len() + 1;
            extend(&mut grid.marks, len, Mark { spot, name, detail })?;
        }
        Ok(())
    }

    pub fn finish(self) -> Grid {
        self.grid
    }
}

impl Grid {
    /// Builds a grid from a function that gives the tile at each position.
    pub fn from_tiles<T: std::borrow::Borrow<Tile>>(
        width: usize,
        height: usize,
        mut tile_at: impl FnMut(Position) -> T,
    ) -> Result<Grid, Error> {
        check_size(width, height)?;
        let mut builder = GridBuilder::new(width);
        for row in 0..height {
            builder.add_row()?;
            for column in 0..width {
                builder.put(column, tile_at(Position::new(row, column)).borrow())?;
            }
        }
        Ok(builder.finish())
    }
}

#[inline]
fn extend<T: Clone>(items: &mut Vec<T>, len: usize, filler: T) -> Result<(), Stop> {
    if len > items.len() {
        items.try_reserve(len - items.len()).map_err(|_| Stop::Memory)?;
        fill_up(items, len, filler);
    }
    Ok(())
}

/// The index of `text` in `table`, to which it is added if it is new; 0 for none.
fn index_in(table: &mut Vec<String>, indices: &mut FxHashMap<String, u32>, text: Option<&str>) -> u32 {
    let Some(text) = text else { return 0 };
    indices.get(text).copied().unwrap_or_else(|| {
        indices.insert(text.to_owned(), table.len() as u32);
        table.push(text.to_owned());
        table.len() as u32 - 1
    })
}
