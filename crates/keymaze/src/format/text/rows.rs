//! Rows of characters into a grid: the one place where a map's text is read.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use crate::bits::bits;
use crate::error::{Error, Setting, counted};
use crate::format::description::Description;
use crate::format::input::characters::{is_gap, is_space, without_selectors};
use crate::format::legend::Legend;
use crate::level::{Cell, Grid, GridBuilder, Kind, Position, Tile};
use crate::limits::{Limits, Stop};

const LANES: usize = 32;

pub fn width(legend: &Legend, row: &[u8]) -> usize {
    if row.iter().fold(true, |tight, byte| tight & byte.is_ascii_graphic() & (*byte != b',')) {
        return row.len();
    }
    legend.cells(&String::from_utf8_lossy(row)).count()
}

/// The column, from 1, of a row's cell, or of the place just past its last cell.
pub fn column_of(legend: &Legend, row: &str, cell: usize) -> usize {
    let columns = legend.cells(row).map(|(column, _)| column + 1);
    columns.clone().nth(cell).unwrap_or_else(|| columns.last().unwrap_or(0) + 1)
}

/// Builds a grid from rows of one width. Its errors name a cell, which the caller finds in its file.
pub struct MapBuilder<'a> {
    legend: &'a Legend,
    /// The tile that fills up a short row.
    filling: Option<&'a Tile>,
    limits: &'a Limits,
    commonest: Option<[(u8, Cell); 2]>,
    grid: GridBuilder,
    /// Whether the rows so far had gaps between their cells.
    spaced: Option<bool>,
    /// The columns of the first row's cells, while the rows have had spaces between their cells and no ground.
    columns: Option<Vec<usize>>,
    /// The tabs before the first row, where tabs stand between its cells.
    leading_tabs: Option<usize>,
    /// The cells of a row that are neither of the commonest: a column, and a bit for each from there on.
    others: Vec<(usize, u64)>,
}

impl<'a> MapBuilder<'a> {
    pub fn new(format: &'a Description, limits: &'a Limits, width: usize) -> Self {
        let (legend, filling) = (&format.legend, format.ragged.as_ref());
        let (commonest, mut grid) = (legend.commonest(), GridBuilder::new(width));
        commonest.into_iter().flatten().for_each(|(_, cell)| grid.declare(cell));
        let (spaced, columns, leading_tabs, others) = Default::default();
        MapBuilder { legend, filling, limits, commonest, grid, spaced, columns, leading_tabs, others }
    }

    pub fn grid(&self) -> &Grid {
        self.grid.grid()
    }

    /// Whether its rows have several cells with no gaps between them.
    pub fn is_unspaced(&self) -> bool {
        self.spaced == Some(false) && self.grid().width() > 1
    }

    pub fn finish(self) -> Grid {
        self.grid.finish()
    }

    pub fn push(&mut self, row: &[u8]) -> Result<(), Error> {
        let index = self.grid().height();
        if !self.limits.allows(self.grid().heap_size() + self.grid().stride()) {
            return Err(Stop::Memory.into());
        }
        self.grid.add_row().map_err(|error| error.at_cell(Position::new(index, 0)))?;
        if row.len() == self.grid().width() && self.spaced != Some(true) && self.fill_in_bulk(row)? {
            self.spaced = Some(false);
            return Ok(());
        }
        self.fill(&String::from_utf8_lossy(row), index)
    }

    /// Fills the last row from one byte for each cell. Gives up at a byte that is not in the legend.
    fn fill_in_bulk(&mut self, row: &[u8]) -> Result<bool, Stop> {
        self.others.clear();
        match self.commonest.filter(|_| row.len() >= LANES) {
            Some(commonest) => {
                let (cells, others) = (self.grid.last_row(), &mut self.others);
                dispatch!(fearless_simd::Level::new(), simd => translate(simd, row, commonest, cells, others));
            }
            None if row.len() > 64 => return Ok(false),
            None => self.others.push((0, u64::MAX >> (64 - row.len()))),
        }
        let tile_at = |column: usize| self.legend.tile(row[column].into()).filter(|_| row[column].is_ascii());
        for column in self.others.iter().flat_map(|&(start, lanes)| bits(lanes).map(move |lane| start + lane))
        {
            let Some(tile) = tile_at(column) else { return Ok(false) };
            self.grid.put(column, tile)?;
        }
        Ok(true)
    }

    /// Refuses a row with commas or tabs unless each field is one cell. A spreadsheet saves an empty cell as nothing,
    /// which would shift the cells after it to the left.
    fn refuse_odd_fields(&mut self, row: &str, index: usize) -> Result<(), Error> {
        let separates = |&c: &char| row.trim_matches(is_gap).contains(c) && self.legend.tile(c).is_none();
        let Some(separator) = [',', '，', '\t'].into_iter().find(separates) else { return Ok(()) };
        let fields = row.trim_end_matches(is_gap).split(separator).map(|field| field.trim_matches(is_space));
        let leading = fields.clone().take_while(|field| field.is_empty()).count();
        let indent = if separator == '\t' { *self.leading_tabs.get_or_insert(leading) } else { 0 };
        let is_odd = |field: &str| {
            field.is_empty() || field.split(is_gap).any(|cell| without_selectors(cell).count() > 1)
        };
        let odd = fields.skip(indent).enumerate().find(|(_, field)| is_odd(field));
        let Some((cell, field)) = (leading < indent).then_some((0, "")).or(odd) else { return Ok(()) };
        let error = match field {
            "" => Error::new(format!("row {} has an empty cell", index + 1))
                .with_help("write the ground's character in it, and indent every row alike"),
            _ => Error::new(format!("expected a cell of one character, found `{field:.20}`"))
                .with_help("correct it, or describe the file with a format that has `[words]`"),
        };
        Err(error.at_cell(Position::new(index, cell)))
    }

    fn fill(&mut self, row: &str, index: usize) -> Result<(), Error> {
        let (legend, width) = (self.legend, self.grid().width());
        self.refuse_odd_fields(row, index)?;
        let (mut count, mut last_column) = (0, None);
        for (column, c) in legend.cells(row) {
            let at = Position::new(index, count);
            if let Some(spaced) = last_column.replace(column).map(|last| column > last + 1)
                && *self.spaced.get_or_insert(spaced) != spaced
            {
                return Err(uneven_gaps(row).at_cell(at));
            }
            let tile = legend.tile(c).ok_or_else(|| legend.unknown_character(c).at_cell(at))?;
            if count < width {
                self.grid.put(count, tile)?;
            }
            count += 1;
        }
        self.refuse_shifted_cells(row, index)?;
        if let Some(filling) = self.filling.filter(|_| count < width) {
            (count..width).try_for_each(|column| self.grid.put(column, filling))?;
        } else if count != width {
            let (found, expected) = (counted(count, "cell"), counted(width, "cell"));
            return Err(Error::new(format!(
                "row {} has {found}, but the rows above have {expected}",
                index + 1
            ))
            .at_cell(Position::new(index, count.min(width)))
            .with_help("make every row equally long"));
        }
        Ok(())
    }

    /// Rows of one length whose cells do not line up may have spaces for ground, which would shift the rest.
    fn refuse_shifted_cells(&mut self, row: &str, index: usize) -> Result<(), Error> {
        let (legend, first) = (self.legend, self.columns.take());
        let is_ground = |c| legend.tile(c).is_some_and(|tile| tile.kind == Kind::Ground);
        if self.spaced != Some(true)
            || index > 0 && first.is_none()
            || row.chars().any(|c| is_ground(c) || c == ',')
        {
            return Ok(());
        }
        let own: Vec<usize> = legend.cells(row).map(|(column, _)| column).collect();
        let first = self.columns.insert(first.unwrap_or_else(|| own.clone()));
        let shifted = own.iter().zip(&*first).position(|(own, first)| own != first);
        let Some(cell) = shifted.filter(|_| own.last() == first.last()) else { return Ok(()) };
        Err(Error::new(
            "the cells do not line up with those above, so a space may be a cell or may stand between cells",
        )
        .at_cell(Position::new(index, cell))
        .with_help("write the ground's character for each cell that is empty"))
    }
}

/// Turns the walls and the ground of a row into cells, a vector at a time, and lists the rest.
#[inline(always)]
fn translate<S: Simd>(
    simd: S,
    row: &[u8],
    commonest: [(u8, Cell); 2],
    cells: &mut [u8],
    others: &mut Vec<(usize, u64)>,
) {
    let [(wall, wall_cell), (ground, ground_cell)] = commonest;
    let (wall_cell, ground_cell) = (u8x32::splat(simd, wall_cell.0), u8x32::splat(simd, ground_cell.0));
    for wanted in (0..row.len()).step_by(LANES) {
        // The last vector overlaps the one before it.
        let start = wanted.min(row.len() - LANES);
        let bytes = u8x32::from_slice(simd, &row[start..start + LANES]);
        let is_wall = bytes.simd_eq(wall);
        is_wall.select(wall_cell, ground_cell).store_slice(&mut cells[start..start + LANES]);
        let lanes = (!(is_wall | bytes.simd_eq(ground))).to_bitmask() >> (wanted - start);
        if lanes != 0 {
            others.push((wanted, lanes));
        }
    }
}

fn uneven_gaps(row: &str) -> Error {
    let mut groups = row.split(is_gap).filter(|group| !group.is_empty()).map(|group| group.chars().count());
    let first = groups.next().unwrap_or(0);
    if first > 1 && groups.clone().count() > 1 && groups.all(|len| len == first) {
        return Error::new(format!("these look like rows of {first} cells that have lost their line breaks"))
            .with_help("put each row on a line of its own, and a blank line between maps");
    }
    if let Some(c) = row.trim_matches(is_gap).chars().find(|&c| is_space(c) && !c.is_whitespace()) {
        return Error::new(format!("this row holds an invisible character, U+{:04X}", c as u32))
            .with_help("remove it");
    }
    Error::new("expected a gap between every two cells of the map, or between none")
        .with_help("write the ground's character for an empty cell, or make the space a tile")
        .with_setting(Setting::Tile(' ', "ground"))
}
