//! Ragged rows into a level.

use std::ops::Range;

use super::enclosure;
use crate::error::Error;
use crate::format::description::Description;
use crate::format::input::characters::is_space;
use crate::format::input::lines::{LINE_OVERHEAD, UNTIMED_BYTES, blame_line, check_held};
use crate::format::legend::Legend;
use crate::format::settings::Settings;
use crate::format::text::finish;
use crate::level::{Drawing, Grid, GridBuilder, Kind, Level, Position, Tile, check_size};
use crate::limits::Budget;

/// The most memory that a grid takes for a tile or a block that it lists.
const BYTES_PER_LISTED: usize = 24;

/// The rows of one map as they are written.
#[derive(Default)]
pub struct Board {
    text: String,
    /// Each row's line number, and its bytes in `text`.
    rows: Vec<(usize, Range<usize>)>,
}

impl Board {
    fn iter(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|(_, range)| &self.text[range.clone()])
    }

    /// Adds a row, which stands on the line with this `number`.
    pub fn push(&mut self, row: &str, number: usize, budget: &Budget) -> Result<(), Error> {
        let from = self.text.len();
        check_held(from + row.len() + LINE_OVERHEAD * self.rows.len(), budget)?;
        self.text.try_reserve(row.len().max(128)).map_err(|_| budget.allocation_failed())?;
        self.text.push_str(row);
        self.rows.push((number, from..self.text.len()));
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn level(&self, format: &Description, settings: &Settings) -> Result<Level, Error> {
        let budget = &Budget::new(&settings.limits);
        let build = || {
            let (mut grid, lengths) = self.grid(&format.legend, budget)?;
            let start = settings.start.map_or(grid.starts(1).pop(), |start| grid.spot(start));
            let void = enclosure::close(&mut grid, &lengths, start, budget)?;
            let mut level = finish::level(grid, format, settings)?;
            level.drawing = (!void.is_empty()).then(|| Drawing { corner: None, void }.into());
            Ok(level)
        };
        build().map_err(|error| self.blame(error))
    }

    /// The space that every row begins with.
    fn indent(&self) -> &str {
        let shared = self
            .iter()
            .filter(|row| !row.is_empty())
            .map(|row| &row[..row.len() - row.trim_start_matches(is_space).len()])
            .reduce(|a, b| {
                &a[..a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()]
            });
        shared.unwrap_or_default()
    }

    /// Points `error` at its cell, or else at the first row.
    fn blame(&self, error: Error) -> Error {
        let cell = error.cell().filter(|cell| cell.row < self.rows.len()).unwrap_or(Position::new(0, 0));
        let Some((number, range)) = self.rows.get(cell.row) else { return error };
        blame_line(error, *number, self.indent().chars().count() + cell.column + 1, &self.text[range.clone()])
    }

    /// The grid, with walls where a row is short, and the length of each row.
    fn grid(&self, legend: &Legend, budget: &Budget) -> Result<(Grid, Vec<usize>), Error> {
        let indent = self.indent().len();
        let rows = || self.iter().map(|row| row.get(indent..).unwrap_or_default());
        let lengths: Vec<usize> = rows().map(|row| row.chars().count()).collect();
        let width = lengths.iter().copied().max().unwrap_or(0);
        check_size(width, lengths.len())?;
        budget.charge((width + 2) * (lengths.len() + 2))?;
        let (mut grid, wall) = (GridBuilder::new(width), Tile::new(Kind::Wall));
        for (index, row) in rows().enumerate() {
            let before = grid.grid().marks().len() + grid.grid().blocks().len();
            grid.add_row()?;
            for (column, c) in row.chars().enumerate() {
                let unknown = || legend.unknown_character(c).at_cell(Position::new(index, column));
                grid.put(column, legend.tile(c).ok_or_else(unknown)?)?;
            }
            (lengths[index]..width).try_for_each(|column| grid.put(column, &wall))?;
            budget.charge(
                BYTES_PER_LISTED * (grid.grid().marks().len() + grid.grid().blocks().len() - before),
            )?;
            budget.work(if index * width > UNTIMED_BYTES { width } else { 0 })?;
        }
        Ok((grid.finish(), lengths))
    }
}
