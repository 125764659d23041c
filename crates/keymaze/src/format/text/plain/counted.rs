//! A map whose rows are counted, by its header or by its format.

use super::numbers::HeaderLine;
use super::row::MapReader;
use crate::error::{Error, counted};
use crate::format::detect::counted::{is_extra_row, is_row_of_two, is_swapped};
use crate::format::input::lines::skip_filler;
use crate::format::text::rows::MapBuilder;
use crate::level::check_size;

/// The size that a header or the format gives a map.
struct StatedSize {
    height: usize,
    width: Option<usize>,
    /// `None` where the format gives the height.
    header: Option<HeaderLine>,
}

impl StatedSize {
    fn contradicted_by(&self, fault: &str) -> Error {
        let source = self
            .header
            .as_ref()
            .map_or("the format".into(), |header| format!("the header on line {}", header.number));
        let cells = self.width.map(|width| format!(" of {}", counted(width, "cell"))).unwrap_or_default();
        Error::new(format!("{fault}, but {source} says {}{cells}", counted(self.height, "row")))
    }
}

impl<'r> MapReader<'r, '_> {
    pub(super) fn counted_rows(
        &mut self,
        height: usize,
        header: Option<HeaderLine>,
    ) -> Result<MapBuilder<'r>, Error> {
        let header = header.filter(|_| self.format.rows.is_none());
        let stated = StatedSize { height, width: self.numbers.columns(), header };
        check_size(stated.width.unwrap_or(1), height).map_err(|error| self.blame_header(error, &stated))?;

        let found = match stated.width.filter(|_| self.format.ragged.is_some()) {
            Some(width) => width,
            None => self.map_width(height)?.or(stated.width).unwrap_or(1),
        };
        let width = stated.width.unwrap_or(found);
        let is_swapped = is_swapped(self.format, [height, width], found);
        let (height, width) = if is_swapped { (width, height) } else { (height, width) };

        let mut map = self.new_map(found);
        while map.grid().height() < height {
            if !self.at_row(found)? {
                let (rows, cells) = (counted(map.grid().height(), "row"), counted(found, "cell"));
                let shape = if is_swapped { format!("{rows} of {cells}") } else { rows };
                let error = stated.contradicted_by(&format!("the map ends after {shape}"));
                return Err(self.blame_header(
                    error.with_help("correct the header, or see whether the file was cut off"),
                    &stated,
                ));
            }
            if found != width {
                self.push_row_and_stay(&mut map)?;
                let error = stated.contradicted_by(&format!("this row has {}", counted(found, "cell")));
                return Err(
                    self.blame_cell(error.with_help("correct the row or the header"), found.min(width))
                );
            }
            self.push_row(&mut map)?;
        }
        self.read_numbers("footer", &self.format.footer)?;
        if stated.header.is_some() && self.at_extra_row(width)? {
            let error = stated
                .contradicted_by("the map goes on")
                .with_help("correct the header, or remove the extra rows");
            return Err(self.blame_cell(error, 0));
        }
        Ok(map)
    }

    fn blame_header(&mut self, error: Error, stated: &StatedSize) -> Error {
        match &stated.header {
            Some(header) => error.at_line(header.number, 1, &header.text),
            None => self.lines.blame(error, 1),
        }
    }

    /// Moves past blank lines, and says whether a row follows.
    fn at_row(&mut self, width: usize) -> Result<bool, Error> {
        skip_filler(self.lines)?;
        let (format, at_header) = (self.format, self.headers.is_at(self.lines)?);
        Ok(self.lines.peek()?.is_some_and(|line| !at_header || is_row_of_two(format, line, width)))
    }

    /// Whether the map has more rows than its header gives. Solving only its top would give a wrong answer.
    fn at_extra_row(&mut self, width: usize) -> Result<bool, Error> {
        let (format, is_after_blank) = (self.format, skip_filler(self.lines)?.lines > 0);
        if format.frame.counts_lines() || self.headers.square_side(self.lines)?.is_some() {
            return Ok(false);
        }
        let Some(found) = self.row_width()? else { return Ok(false) };
        Ok(is_extra_row(format, self.lines.peek()?.unwrap_or_default(), found == width, is_after_blank))
    }
}
