//! The header and the footer of a map.

use super::missing_numbers::missing_numbers;
use super::row::MapReader;
use crate::error::Error;
use crate::format::description::{Fields, field};
use crate::format::input::lines::skip_filler;
use crate::format::input::numbers::numbers_in;

/// The line that gives a map's size, for an error to show.
pub(super) struct HeaderLine {
    pub number: usize,
    pub text: String,
}

impl<'r> MapReader<'r, '_> {
    pub(super) fn at_zeros(&mut self) -> Result<bool, Error> {
        let count = self.format.header.0.first().map_or(2, Vec::len);
        let are_zeros =
            |line| numbers_in(line, count).is_some_and(|all| all.iter().all(|&number| number == 0));
        Ok(self.format.ends_with_zeros && self.lines.peek()?.is_some_and(are_zeros))
    }

    /// Reads the header, if the map has one.
    pub(super) fn read_header(&mut self) -> Result<Option<HeaderLine>, Error> {
        let (format, number) = (self.format, self.lines.number());
        let is_usual = format.has_usual_header() && self.headers.is_at(self.lines)?;
        let side = if is_usual { None } else { self.headers.square_side(self.lines)? };
        if !is_usual && side.is_none() && !format.needs_header() {
            return Ok(None);
        }
        let line = self.lines.peek()?.unwrap_or_default();
        let text = String::from_utf8_lossy(&line[..line.len().min(1 << 10)]).into_owned();
        match side {
            Some(side) => {
                self.numbers.0.push((field::SIZE, side));
                self.lines.advance();
            }
            None if format.has_usual_header() && !is_usual => {
                return Err(missing_numbers(self.lines, self.format, "header", &format.header.0[0]));
            }
            None => self.read_numbers("header", &format.header)?,
        }
        skip_filler(self.lines)?;
        Ok(Some(HeaderLine { number, text }))
    }

    /// `part` is "header" or "footer".
    pub(super) fn read_numbers(&mut self, part: &str, fields: &'r Fields) -> Result<(), Error> {
        for names in &fields.0 {
            skip_filler(self.lines)?;
            let Some(values) = self.lines.peek()?.and_then(|line| numbers_in(line, names.len())) else {
                return Err(missing_numbers(self.lines, self.format, part, names));
            };
            self.numbers.0.extend(names.iter().map(String::as_str).zip(values));
            self.lines.advance();
        }
        Ok(())
    }
}
