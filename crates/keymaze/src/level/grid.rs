//! A rectangle of cells, a byte each, inside a frame.

use rustc_hash::FxHashMap;

use super::cell::Cell;
use super::geometry::{Direction, Position};
use super::tile::{Kind, Tile};
use crate::error::{Error, ErrorKind, counted};
use crate::limits::Stop;

/// The most cells that a map may have.
pub(crate) const MAX_CELLS: usize = 8192 * 8192;

/// A cell's index in the framed grid. A step in any direction adds a constant to it.
pub(crate) type Spot = u32;

/// A listed tile: one whose kind [is listed](Kind::is_listed).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub spot: Spot,
    /// An index into the grid's names; 0, the empty name, for a tile without one.
    pub name: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    width: usize,
    height: usize,
    steps: [u32; 8],
    /// Row by row, with one [`Cell::OUTSIDE`] on every side.
    cells: Vec<u8>,
    /// In reading order.
    marks: Vec<Mark>,
    names: Vec<String>,
    /// Every cell that may occur.
    palette: Vec<Cell>,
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

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// The distance between a spot and the one below it.
    #[inline]
    pub fn stride(&self) -> usize {
        self.width + 2
    }

    /// The byte of every cell, frame included, indexed by [`Spot`].
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.cells
    }

    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        Cell(self.cells[spot as usize])
    }

    /// What a step in each direction adds to a spot, with wrapping arithmetic.
    #[inline]
    pub fn steps(&self) -> [u32; 8] {
        self.steps
    }

    /// The spot that lies `count` steps from `spot`. It may be on the frame.
    #[inline(always)]
    pub fn stepped(&self, spot: Spot, direction: Direction, count: u32) -> Spot {
        spot.wrapping_add(count.wrapping_mul(self.steps[direction as usize]))
    }

    pub fn spot(&self, position: Position) -> Option<Spot> {
        (position.row < self.height && position.column < self.width)
            .then(|| ((position.row + 1) * self.stride() + position.column + 1) as Spot)
    }

    /// The position of a spot inside the frame.
    pub fn position(&self, spot: Spot) -> Position {
        Position::new(spot as usize / self.stride() - 1, spot as usize % self.stride() - 1)
    }

    /// Every spot inside the frame, in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let (stride, width) = (self.stride(), self.width);
        (1..=self.height).flat_map(move |row| (1..=width).map(move |column| (row * stride + column) as Spot))
    }

    /// The cell on the far side of the map from a spot on the frame.
    pub fn wrapped(&self, spot: Spot) -> Spot {
        let (row, column) = (spot as usize / self.stride(), spot as usize % self.stride());
        let wrap = |index: usize, len: usize| (index + len - 1) % len + 1;
        (wrap(row, self.height) * self.stride() + wrap(column, self.width)) as Spot
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn marks_of(&self, kind: Kind) -> impl Iterator<Item = Mark> + Clone {
        self.marks.iter().copied().filter(move |mark| self.cell(mark.spot).kind() == kind)
    }

    /// The index of the mark at `spot`, where its tile is listed.
    pub fn mark_at(&self, spot: Spot) -> Option<usize> {
        self.marks.binary_search_by_key(&spot, |mark| mark.spot).ok()
    }

    /// The index of the name of the tile at `spot`.
    pub fn name_at(&self, spot: Spot) -> usize {
        self.mark_at(spot).map_or(0, |mark| self.marks[mark].name as usize)
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn tile(&self, spot: Spot) -> Tile {
        let cell = self.cell(spot);
        let name = if cell.kind().is_listed() { self.name_at(spot) } else { 0 };
        cell.tile((name != 0).then(|| self.names[name].as_str()))
    }

    /// A tile as a sentence names it: `the gem at 2:5`.
    pub fn describe(&self, spot: Spot) -> String {
        format!("the {} at {}", self.tile(spot), self.position(spot))
    }

    /// Every cell that occurs, and perhaps a wall or a ground that does not.
    pub fn palette(&self) -> &[Cell] {
        &self.palette
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.palette.iter().any(|cell| cell.kind() == kind)
    }

    /// Replaces one tile by a tile without a name.
    pub fn replace(&mut self, spot: Spot, cell: Cell) {
        self.cells[spot as usize] = cell.0;
        let index = self.marks.partition_point(|mark| mark.spot < spot);
        let old = usize::from(self.marks.get(index).is_some_and(|mark| mark.spot == spot));
        self.marks.splice(index..index + old, cell.kind().is_listed().then_some(Mark { spot, name: 0 }));
        if !self.palette.contains(&cell) {
            self.palette.push(cell);
        }
    }

    /// Exchanges two tiles, and says whether either is listed.
    pub fn swap(&mut self, first: Spot, second: Spot) -> bool {
        self.cells.swap(first as usize, second as usize);
        let is_listed = self.cell(first).kind().is_listed() || self.cell(second).kind().is_listed();
        if is_listed {
            self.marks
                .iter_mut()
                .filter(|mark| [first, second].contains(&mark.spot))
                .for_each(|mark| mark.spot ^= first ^ second);
            self.marks.sort_unstable_by_key(|mark| mark.spot);
        }
        is_listed
    }

    pub fn heap_size(&self) -> usize {
        self.cells.len() + size_of_val(self.marks.as_slice())
    }
}

/// Grids are equal where they have the same tile in every place.
impl PartialEq for Grid {
    fn eq(&self, other: &Grid) -> bool {
        let same_name = |(ours, theirs): (&Mark, &Mark)| {
            self.names[ours.name as usize] == other.names[theirs.name as usize]
        };
        self.width == other.width
            && self.cells == other.cells
            && self.marks.iter().zip(&other.marks).all(same_name)
    }
}

/// Refuses a map that is empty or past the limit.
pub(crate) fn check_size(width: usize, height: usize) -> Result<(), Error> {
    if width == 0 || height == 0 {
        return Err(Error::new("the map is empty: expected at least one row and one column"));
    }
    if width.saturating_mul(height) > MAX_CELLS {
        let message = format!(
            "a map of {} and {} is past the limit of 67,108,864 cells",
            counted(height, "row"),
            counted(width, "column")
        );
        return Err(
            Error::of_kind(ErrorKind::TooLarge, message).with_help("the largest square map is 8192 x 8192")
        );
    }
    Ok(())
}

/// Builds a grid in reading order, allocating only for rows that have arrived.
pub(crate) struct GridBuilder {
    grid: Grid,
    name_indices: FxHashMap<String, u32>,
    in_palette: [bool; 256],
}

impl GridBuilder {
    pub fn new(width: usize) -> Self {
        let (cells, marks, palette) = (Vec::new(), Vec::new(), Vec::new());
        let steps = Direction::ALL.map(|direction| {
            let (down, right) = direction.offset();
            down.wrapping_mul(width.wrapping_add(2) as isize).wrapping_add(right) as u32
        });
        let grid = Grid { width, height: 0, steps, cells, marks, names: vec![String::new()], palette };
        GridBuilder { grid, name_indices: FxHashMap::default(), in_palette: [false; 256] }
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
        grid.cells.try_reserve(len - grid.cells.len()).map_err(|_| Stop::Memory)?;
        grid.cells.resize(len, Cell::OUTSIDE.0);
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

    /// Sets a cell of the last row. Columns must come in order.
    #[inline]
    pub fn put(&mut self, column: usize, tile: &Tile) -> Result<(), Stop> {
        let (cell, spot) = (Cell::of(tile), self.grid.height * self.grid.stride() + 1 + column);
        self.declare(cell);
        self.grid.cells[spot] = cell.0;
        if tile.kind.is_listed() {
            let name = tile.name.as_deref().map_or(0, |name| self.name_index(name));
            self.grid.marks.try_reserve(1).map_err(|_| Stop::Memory)?;
            self.grid.marks.push(Mark { spot: spot as Spot, name });
        }
        Ok(())
    }

    fn name_index(&mut self, name: &str) -> u32 {
        if let Some(&index) = self.name_indices.get(name) {
            return index;
        }
        let index = self.grid.names.len() as u32;
        self.grid.names.push(name.to_owned());
        self.name_indices.insert(name.to_owned(), index);
        index
    }

    pub fn finish(self) -> Grid {
        self.grid
    }
}
