//! Reads a map that has a row to a line, with the numbers above and below it.
//!
//! Where the rows are counted, `counted` reads that many. Else `bare` reads on until the map seems to end.

mod bare;
mod counted;
mod numbers;
mod row;

use super::starts;
use crate::error::Error;
use crate::format::description::{Description, Numbers};
use crate::format::detect::{coordinates, header};
use crate::format::input::lines::{Lines, skip_filler};
use crate::format::settings::Settings;
use crate::level::{Grid, Level, MAX_CELLS};
use crate::limits::Stop;

pub(super) struct MapReader<'r, 'a> {
    lines: &'r mut Lines<'a>,
    format: &'r Description,
    settings: &'r Settings,
    is_spreadsheet: bool,
    /// Whether a header can be told from a row by its look alone.
    spots_headers: bool,
    numbers: Numbers<'r>,
    seen: row::Seen,
}

impl<'r, 'a> MapReader<'r, 'a> {
    pub fn new(
        lines: &'r mut Lines<'a>,
        format: &'r Description,
        settings: &'r Settings,
        is_spreadsheet: bool,
    ) -> Self {
        let has_digits = || format.legend.entries().any(|(c, _)| c.is_ascii_digit());
        let spots_headers =
            format.has_header() && (format.has_usual_header() || format.words.is_none() && !has_digits());
        let (numbers, seen) = Default::default();
        MapReader { lines, format, settings, is_spreadsheet, spots_headers, numbers, seen }
    }

    /// Reads the next level, and moves on to the one after it even where this one is bad.
    pub fn level(mut self, is_first: bool) -> Result<Option<Level>, Error> {
        let first_line = self.lines.number();
        let grid = self.grid(is_first).inspect_err(|error| {
            if error.stop() == Some(Stop::Time) || self.skip_rest(first_line).is_err() {
                self.lines.close();
            }
        })?;
        let Some(grid) = grid else { return Ok(None) };
        let level = starts::level_with(grid, self.format, self.settings, &self.numbers);
        level.map(Some).map_err(|error| self.blame_kept(error))
    }

    fn grid(&mut self, is_first: bool) -> Result<Option<Grid>, Error> {
        skip_filler(self.lines)?;
        if self.format.has_usual_header() {
            header::skip_title(self.lines, &[self.format], is_first)?;
        }
        if self.lines.peek()?.is_none() || self.at_zeros()? {
            return Ok(None);
        }
        let header = self.read_header()?;
        let map = match self.numbers.rows().or(self.format.rows) {
            Some(height) => self.counted_rows(height, header)?,
            None => self.bare_rows()?,
        };
        let above = coordinates::MapAbove { has_header: self.has_header(), is_unspaced: map.is_unspaced() };
        coordinates::refuse(self.lines, self.format, above)?;
        Ok(Some(map.finish()))
    }

    fn has_header(&self) -> bool {
        !self.numbers.0.is_empty()
    }

    /// Moves on to where the next level may begin. Fails where that cannot be told.
    fn skip_rest(&mut self, first_line: usize) -> Result<(), Error> {
        let (from, to_header) = (self.lines.offset(), self.has_header() || self.format.needs_header());
        let frame = &self.format.frame;
        if to_header && self.format.has_header() && !self.spots_headers
            || self.format.rows.is_some()
            || frame.lines_above + frame.lines_below > 0
        {
            return Err(Error::new("no next level"));
        }
        while self.lines.peek()?.is_some() {
            let ends_here = match to_header {
                true => self.at_header()? || self.at_square_header()?.is_some(),
                false => self.lines.peek_filled()?.is_none() || self.at_no_row()?,
            };
            if ends_here && self.lines.number() > first_line {
                break;
            }
            self.lines.advance();
            if self.lines.offset() - from > MAX_CELLS as u64 / 4 {
                return Err(Error::new("no next level"));
            }
        }
        Ok(())
    }
}
