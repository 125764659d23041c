//! A map whose rows are counted, by its header or by its format.

use super::MapReader;
use super::numbers::HeaderLine;
use crate::error::{Error, counted};
use crate::format::detect::header;
use crate::format::input::lines::skip_filler;
use crate::format::input::numbers::{numbers, numbers_in};
use crate::format::legend::Legend;
use crate::format::text::rows::{self, MapBuilder};
use crate::level::check_size;

/// The size that a map was said to have, and who said so.
struct Promise {
    height: usize,
    width: Option<usize>,
    /// `None` where the format gives the height.
    header: Option<HeaderLine>,
}

impl Promise {
    fn broken(&self, fault: &str) -> Error {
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
        let promise = Promise { height, width: self.numbers.columns(), header };
        check_size(promise.width.unwrap_or(1), height)
            .map_err(|error| self.blame_promise(error, &promise))?;

        let found = match promise.width.filter(|_| self.format.ragged.is_some()) {
            Some(width) => width,
            None => self.map_width(height)?.or(promise.width).unwrap_or(1),
        };
        let width = promise.width.unwrap_or(found);
        // With other numbers around it, a header that disagrees is more likely a wrong description.
        let is_swapped = found != width
            && found == height
            && self.format.has_usual_header()
            && self.format.footer.is_empty();
        let (height, width) = if is_swapped { (width, height) } else { (height, width) };

        let mut map = self.new_map(found);
        while map.grid().height() < height {
            if !self.at_row(found)? {
                let (rows, cells) = (counted(map.grid().height(), "row"), counted(found, "cell"));
                let shape = if is_swapped { format!("{rows} of {cells}") } else { rows };
                let error = promise.broken(&format!("the map ends after {shape}"));
                return Err(self.blame_promise(
                    error.with_help("correct the header, or see whether the file was cut off"),
                    &promise,
                ));
            }
            if found != width {
                self.push_row_in_place(&mut map)?;
                let error = promise.broken(&format!("this row has {}", counted(found, "cell")));
                return Err(
                    self.blame_cell(error.with_help("correct the row or the header"), found.min(width))
                );
            }
            self.push_row(&mut map)?;
        }
        self.read_numbers("footer", &self.format.footer)?;
        if promise.header.is_some() && self.at_extra_row(width)? {
            let error =
                promise.broken("the map goes on").with_help("correct the header, or remove the extra rows");
            return Err(self.blame_cell(error, 0));
        }
        Ok(map)
    }

    fn blame_promise(&mut self, error: Error, promise: &Promise) -> Error {
        match &promise.header {
            Some(header) => error.at_line(header.number, 1, &header.text),
            None => self.lines.blame(error, 1),
        }
    }

    /// Moves past blank lines, and says whether a row follows.
    fn at_row(&mut self, width: usize) -> Result<bool, Error> {
        skip_filler(self.lines)?;
        let (legend, at_header) = (&self.format.legend, self.at_header()?);
        // A spaced row of two digits looks like a header.
        let is_spaced_pair = |line| width == 2 && rows::width(legend, line) == 2 && is_row(legend, line);
        Ok(self.lines.peek()?.is_some_and(|line| !at_header || is_spaced_pair(line)))
    }

    /// Whether the map has more rows than its header gives. Solving only its top would give a wrong answer.
    fn at_extra_row(&mut self, width: usize) -> Result<bool, Error> {
        let (format, after_blank) = (self.format, skip_filler(self.lines)?.lines > 0);
        if format.frame.lines_above + format.frame.lines_below > 0 || self.at_square_header()?.is_some() {
            return Ok(false);
        }
        let Some(found) = self.row_width()? else { return Ok(false) };
        let line = self.lines.peek()?.unwrap_or_default();
        if !format.has_usual_header() && format.has_header() {
            return Ok(found == width && numbers_in(line, format.header.0[0].len()).is_none());
        }
        let is_extra = match header::is_row_like(&format.legend, line) {
            true => !(after_blank && !format.needs_header() && found != width),
            false => found == width && !header::is_prose(line),
        };
        Ok(is_extra && numbers::<2>(line).is_none_or(|_| found == width))
    }
}

/// Whether the legend knows every cell of the line.
fn is_row(legend: &Legend, line: &[u8]) -> bool {
    legend.cells(&String::from_utf8_lossy(line)).all(|(_, c)| legend.tile(c).is_some())
}
