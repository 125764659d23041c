//! Reads a map that has a row to a line, with the numbers above and below it.
//!
//! Where the rows are counted, `counted` reads that many. Else `bare` reads on until the map seems to end.

mod bare;
mod counted;
mod missing_numbers;
mod numbers;
mod row;

pub(super) use self::row::MapReader;
use super::finish;
use crate::error::Error;
use crate::format::detect::{coordinates, header};
use crate::format::input::lines::skip_filler;
use crate::level::{Grid, Level, MAX_CELLS};
use crate::limits::Stop;

impl MapReader<'_, '_> {
    /// Reads the next level, and moves on to the one after it even where this one is bad.
    pub fn level(mut self, is_first: bool) -> Result<Option<Level>, Error> {
        let first_line = self.lines.number();
        let grid = self.grid(is_first).inspect_err(|error| {
            if error.stop() == Some(Stop::Time) || self.skip_rest(first_line).is_err() {
                self.lines.close();
            }
        })?;
        let Some(grid) = grid else { return Ok(None) };
        let level = finish::level_with(grid, self.format, self.settings, &self.numbers);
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

    /// Moves on to where the next level may begin. Fails where that cannot be told.
    fn skip_rest(&mut self, first_line: usize) -> Result<(), Error> {
        let (from, to_header) = (self.lines.offset(), self.has_header() || self.format.needs_header());
        if to_header && self.format.has_header() && !self.headers.are_distinct
            || self.format.rows.is_some()
            || self.format.frame.counts_lines()
        {
            return Err(Error::new("no next level"));
        }
        while self.lines.peek()?.is_some() {
            let ends_here = match to_header {
                true => self.headers.is_at(self.lines)? || self.headers.square_side(self.lines)?.is_some(),
                false => self.lines.peek_filled()?.is_none() || self.at_header_or_frame()?,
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
