//! One line as a row of the map, and errors that point back at its cells.

use std::borrow::Cow;
use std::ops::Range;

use super::missing_numbers::missing_numbers;
use crate::error::Error;
use crate::format::description::{Description, Numbers};
use crate::format::detect::header::Headers;
use crate::format::input::document::offset_in;
use crate::format::input::lines::Lines;
use crate::format::input::numbers::numbers_in;
use crate::format::settings::Settings;
use crate::format::text::rows::{self, MapBuilder};

/// The most bytes of a map's own lines that are kept to show in an error.
const MAX_KEPT: usize = 1 << 18;

/// A line that an error may have to show after the reader has moved on.
struct Kept {
    row: usize,
    number: usize,
    /// Its place in the kept text.
    text: Range<usize>,
}

/// What is remembered of the rows so far.
#[derive(Default)]
struct Seen {
    /// The first row, and the rows with a start, an exit or another listed tile.
    kept: Vec<Kept>,
    kept_text: Vec<u8>,
    /// The spaces before the first row, where the format has margins.
    indent: Option<usize>,
}

impl Seen {
    /// The row of characters that a line spells. Spaces at its end are kept up to `width`.
    fn characters<'l>(
        &self,
        format: &Description,
        line: &'l [u8],
        (row, width): (usize, usize),
    ) -> Result<Cow<'l, [u8]>, Error> {
        if !format.has_margins {
            return format.characters(line, row);
        }
        let cells = &line[leading_spaces(line).min(self.indent.unwrap_or(usize::MAX))..];
        Ok(cells[..cells.trim_ascii_end().len().max(width).min(cells.len())].into())
    }

    fn width(&self, format: &Description, line: &[u8]) -> usize {
        match &format.words {
            Some(words) => words.split(&String::from_utf8_lossy(line)).count(),
            None => rows::width(&format.legend, &self.characters(format, line, (0, 0)).unwrap_or_default()),
        }
    }

    /// The column, from 1, of a line's cell.
    fn column_of(&self, format: &Description, line: &str, cell: usize) -> usize {
        let Some(words) = &format.words else {
            return rows::column_of(&format.legend, line, cell + self.indent.unwrap_or(0));
        };
        line[..words.split(line).nth(cell).map_or(line.len(), |word| offset_in(line, word))].chars().count()
            + 1
    }
}

fn leading_spaces(line: &[u8]) -> usize {
    line.iter().take_while(|&&byte| byte == b' ').count()
}

/// The state of reading one map.
pub struct MapReader<'r, 'a> {
    pub(super) lines: &'r mut Lines<'a>,
    pub(super) format: &'r Description,
    pub(super) settings: &'r Settings,
    pub(super) is_spreadsheet: bool,
    pub(super) headers: Headers<'r>,
    pub(super) numbers: Numbers<'r>,
    seen: Seen,
}

impl<'r, 'a> MapReader<'r, 'a> {
    pub fn new(
        lines: &'r mut Lines<'a>,
        format: &'r Description,
        settings: &'r Settings,
        is_spreadsheet: bool,
    ) -> Self {
        let (numbers, seen) = Default::default();
        MapReader { lines, format, settings, is_spreadsheet, headers: Headers::of(format), numbers, seen }
    }

    pub(super) fn has_header(&self) -> bool {
        !self.numbers.0.is_empty()
    }

    pub(super) fn at_header_or_frame(&mut self) -> Result<bool, Error> {
        Ok(self.headers.is_at(self.lines)?
            || self.lines.peek()?.is_some_and(|line| self.format.frame.claims(line)))
    }

    /// The width of the current line, unless it is no row or the input has ended.
    pub(super) fn row_width(&mut self) -> Result<Option<usize>, Error> {
        if self.at_header_or_frame()? {
            return Ok(None);
        }
        Ok(self.lines.peek()?.map(|line| self.seen.width(self.format, line)))
    }

    /// The width of the map that begins here and has at most `height` rows.
    pub(super) fn map_width(&mut self, height: usize) -> Result<Option<usize>, Error> {
        let (format, seen, Some(first)) = (self.format, Seen::default(), self.row_width()?) else {
            return Ok(None);
        };
        let more_rows = if format.ragged.is_some() { height } else { 0 };
        self.lines.look_ahead(|lines| {
            let mut width = first;
            for _ in 0..more_rows {
                let Some(line) = lines.peek_filled()?.filter(|line| !format.frame.claims(line)) else {
                    break;
                };
                width = width.max(seen.width(format, line));
                lines.advance();
            }
            Ok(Some(width))
        })
    }

    pub(super) fn new_map(&self, width: usize) -> MapBuilder<'r> {
        MapBuilder::new(self.format, &self.settings.limits, width)
    }

    pub(super) fn push_row(&mut self, map: &mut MapBuilder<'r>) -> Result<(), Error> {
        self.push_row_and_stay(map).map(|()| self.lines.advance())
    }

    pub(super) fn push_row_and_stay(&mut self, map: &mut MapBuilder<'r>) -> Result<(), Error> {
        let (row, marks, number) = (map.grid().height(), map.grid().marks().len(), self.lines.number());
        let (format, seen, line) = (self.format, &mut self.seen, self.lines.peek()?.unwrap_or_default());
        if format.has_margins {
            seen.indent.get_or_insert_with(|| leading_spaces(line));
        }
        if let Err(error) =
            seen.characters(format, line, (row, map.grid().width())).and_then(|cells| map.push(&cells))
        {
            return Err(self.blame_row(error, row));
        }
        let (before, is_notable) = (seen.kept_text.len(), row == 0 || map.grid().marks().len() > marks);
        let is_sought = self.settings.sought_cell.is_some_and(|cell| cell.row == row);
        if is_sought || is_notable && before + size_of_val(seen.kept.as_slice()) < MAX_KEPT {
            seen.kept_text.extend(&line[..line.len().min(MAX_KEPT)]);
            seen.kept.push(Kept { row, number, text: before..seen.kept_text.len() });
        }
        Ok(())
    }

    /// Points `error` at its cell. A first row that is all numbers was more likely meant as a header.
    fn blame_row(&mut self, error: Error, row: usize) -> Error {
        let (format, line) = (self.format, self.lines.peek().ok().flatten().unwrap_or_default());
        let cell = error.cell().map_or(0, |cell| cell.column);
        let count = (2..=6).find(|&count| numbers_in(line, count).is_some());
        match count.filter(|_| row == 0 && !self.has_header() && format.words.is_none()) {
            Some(3..) if cell < 2 && format.has_usual_header() => {
                missing_numbers(self.lines, self.format, "header", &format.header.0[0])
            }
            Some(2) if !format.has_header() => {
                let error = Error::new(format!("a `{}` map has no header", format.name));
                self.blame_cell(error.with_help("remove this line, or name the file's format"), 0)
            }
            _ => self.blame_cell(error, cell),
        }
    }

    /// Points `error` at a cell of the current line.
    pub(super) fn blame_cell(&mut self, error: Error, cell: usize) -> Error {
        let line = String::from_utf8_lossy(self.lines.peek().ok().flatten().unwrap_or_default());
        let column = self.seen.column_of(self.format, &line, cell);
        self.lines.blame(error, column)
    }

    /// Points `error` at its cell where that line was kept, and else at the map's first row.
    pub(super) fn blame_kept(&self, error: Error) -> Error {
        let all = &self.seen.kept;
        let at_cell =
            error.cell().and_then(|cell| Some((all.iter().find(|kept| kept.row == cell.row)?, cell.column)));
        let Some((kept, cell)) = at_cell.or(all.first().map(|kept| (kept, 0))) else { return error };
        let text = String::from_utf8_lossy(&self.seen.kept_text[kept.text.clone()]);
        error.at_line(kept.number, self.seen.column_of(self.format, &text, cell), &text)
    }
}
