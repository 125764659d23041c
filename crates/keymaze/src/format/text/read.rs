//! Reads the levels of a text file. A [`Description`] tells it what to expect, and maps that are not plain
//! rows go to the reader of their layout.

use std::ops::Range;
use std::sync::Arc;

use super::coordinates::{self, MapAbove};
use super::description::{Description, Header, Layout, Starts};
use super::rows::{self, LOST_CASE, MapBuilder};
use super::{header, one_line, starts, walled};
use crate::error::{Error, counted};
use crate::format::input::lines::{Filler, Lines, skip_filler};
use crate::format::legend::Legend;
use crate::format::settings::Settings;
use crate::format::start::is_start;
use crate::level::{Cell, Grid, Kind, Level, MAX_CELLS, check_size};
use crate::limits::Stop;

/// The most bytes of a map's own lines that are kept to show in an error.
const MAX_KEPT: usize = 1 << 18;

/// Reads the levels of one text file in turn.
pub struct TextReader {
    format: Arc<Description>,
    /// Whether the file is CSV or TSV, which usually holds one map whatever blank lines it has.
    is_table: bool,
    is_first: bool,
    has_split: bool,
    warning: Option<String>,
}

impl TextReader {
    /// `ending` is that of the file's name, in lower case.
    pub fn new(format: Arc<Description>, ending: &str) -> Self {
        let is_table = matches!(ending, "csv" | "tsv");
        TextReader { format, is_table, is_first: true, has_split: false, warning: None }
    }

    /// Reads the next level, and leaves `lines` at the one after it even where this one is bad.
    pub fn next_level(&mut self, lines: &mut Lines<'_>, settings: &Settings) -> Option<Result<Level, Error>> {
        let (format, is_table) = (&*self.format, self.is_table);
        let is_first = std::mem::take(&mut self.is_first);
        match format.layout {
            Layout::Rows => {}
            Layout::Walled => return walled::next_level(lines, format, settings, is_first).transpose(),
            Layout::Line => return one_line::next_level(lines, format, settings).transpose(),
        }
        let mut reader = LevelReader {
            lines,
            format,
            settings,
            is_table,
            kept: Vec::new(),
            kept_text: Vec::new(),
            has_header: false,
        };
        let first_line = reader.lines.number();
        let grid = match reader.grid(is_first) {
            Ok(grid) => grid?,
            Err(error) => {
                if error.stop() == Some(Stop::Time) || reader.skip_rest(first_line).is_err() {
                    reader.lines.close();
                }
                return Some(Err(error));
            }
        };
        if is_table && !is_first && !reader.has_header && !std::mem::replace(&mut self.has_split, true) {
            let line = reader.kept.first().map_or(first_line, |kept| kept.number);
            self.warning = Some(format!(
                "a blank line splits this file: the rows from line {line} on are read as another level"
            ));
        }
        Some(starts::level(grid, format, settings).map_err(|error| reader.blame_kept(error)))
    }

    /// Takes the warning about the level that was read last.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }
}

/// A line that an error may have to show after the reader has moved on.
struct Kept {
    row: usize,
    number: usize,
    /// Its place in the kept text.
    text: Range<usize>,
}

struct LevelReader<'r, 'a> {
    lines: &'r mut Lines<'a>,
    format: &'r Description,
    settings: &'r Settings,
    is_table: bool,
    /// The first row, and the rows with a start, an exit or another listed tile.
    kept: Vec<Kept>,
    kept_text: Vec<u8>,
    has_header: bool,
}

impl<'r> LevelReader<'r, '_> {
    fn grid(&mut self, is_first: bool) -> Result<Option<Grid>, Error> {
        skip_filler(self.lines)?;
        if self.format.header != Header::None {
            header::skip_title(self.lines, &[self.format], is_first)?;
        }
        if self.lines.peek()?.is_none() {
            return Ok(None);
        }
        self.has_header = self.at_header()?;
        match self.lines.peek()?.and_then(header::numbers) {
            Some([0, 0]) if self.format.ends_with_zeros => {
                self.lines.close();
                Ok(None)
            }
            Some(numbers) if self.has_header => self.rows_under_header(numbers).map(Some),
            _ if self.format.needs_header() => Err(self.missing_header()),
            _ => self.rows_without_header().map(Some),
        }
    }

    fn at_header(&mut self) -> Result<bool, Error> {
        match self.format.header {
            Header::None => Ok(false),
            _ if self.format.legend.exact('1').is_some() => header::is_header(self.lines),
            _ => Ok(self.lines.peek()?.and_then(header::numbers).is_some()),
        }
    }

    /// The width of the current line, unless it is a header or the input has ended.
    fn row_width(&mut self) -> Result<Option<usize>, Error> {
        if self.at_header()? {
            return Ok(None);
        }
        Ok(self.lines.peek()?.map(|row| rows::width(&self.format.legend, row)))
    }

    fn rows_under_header(&mut self, [first, second]: [usize; 2]) -> Result<Grid, Error> {
        let (mut height, mut width) =
            if self.format.header == Header::ColumnsRows { (second, first) } else { (first, second) };
        let header_line = self.lines.number();
        let header_text = String::from_utf8_lossy(self.lines.peek()?.unwrap_or_default()).into_owned();
        check_size(width, height).map_err(|error| error.at_line(header_line, 1, &header_text))?;
        let promise = format!(
            "the header on line {header_line} says {} of {}",
            counted(height, "row"),
            counted(width, "cell")
        );
        self.lines.advance();
        skip_filler(self.lines)?;

        let found = self.row_width()?.unwrap_or(width);
        let swapped = found != width && found == height;
        if swapped {
            (height, width) = (width, height);
        }
        let mut map = MapBuilder::new(&self.format.legend, &self.settings.limits, found);
        while map.grid().height() < height {
            skip_filler(self.lines)?;
            let (legend, at_header) = (&self.format.legend, self.at_header()?);
            // A spaced row of two digits looks like a header.
            let is_spaced_pair = |line| found == 2 && rows::width(legend, line) == 2 && is_row(legend, line);
            if self.lines.peek()?.is_none_or(|line| at_header && !is_spaced_pair(line)) {
                let (rows, cells) = (counted(map.grid().height(), "row"), counted(found, "cell"));
                let shape = if swapped { format!("{rows} of {cells}") } else { rows };
                return Err(Error::new(format!("the map ends after {shape}, but {promise}"))
                    .at_line(header_line, 1, &header_text)
                    .with_help("correct the header, or see whether the file was cut off"));
            }
            if found != width {
                self.push_row_in_place(&mut map)?;
                let error = Error::new(format!("this row has {}, but {promise}", counted(found, "cell")));
                return Err(
                    self.blame_cell(error.with_help("correct the row or the header"), found.min(width))
                );
            }
            self.push_row(&mut map)?;
        }
        self.refuse_extra_row(width, &promise)?;
        self.finish(map)
    }

    fn finish(&mut self, map: MapBuilder<'r>) -> Result<Grid, Error> {
        let above = MapAbove { has_header: self.has_header, is_unspaced: map.is_unspaced() };
        coordinates::refuse(self.lines, self.format, above)?;
        Ok(map.finish())
    }

    /// Refuses a map with more rows than its header gives, since solving only its top would give a wrong answer.
    fn refuse_extra_row(&mut self, width: usize, promise: &str) -> Result<(), Error> {
        let after_blank = skip_filler(self.lines)?.lines > 0;
        let Some(found) = self.row_width()? else { return Ok(()) };
        let line = self.lines.peek()?.unwrap_or_default();
        let is_extra = match rows::is_row_like(&self.format.legend, line) {
            true => !(after_blank && self.format.header_optional && found != width),
            false => found == width && !header::is_prose(line),
        };
        if is_extra && header::numbers(line).is_none_or(|_| found == width) {
            let error = Error::new(format!("the map goes on, but {promise}"))
                .with_help("correct the header, or remove the extra rows");
            return Err(self.blame_cell(error, 0));
        }
        Ok(())
    }

    fn rows_without_header(&mut self) -> Result<Grid, Error> {
        let width = self.row_width()?.unwrap_or(0);
        let mut map = MapBuilder::new(&self.format.legend, &self.settings.limits, width);
        let (mut double_spaced, mut first_gap) = (true, None);
        loop {
            let rows_before = map.grid().height();
            while self.lines.peek_filled()?.is_some() && !self.at_header()? {
                self.push_row(&mut map)?;
            }
            double_spaced &= map.grid().height() == rows_before + 1;
            let gap = skip_filler(self.lines)?;
            // Where a blank line follows every row, a longer gap ends the map.
            let is_end = gap.has_fence || double_spaced && gap.lines > *first_gap.get_or_insert(gap.lines);
            if is_end || self.row_width()? != Some(width) || !self.goes_on(map.grid(), gap, double_spaced)? {
                return self.finish(map);
            }
        }
    }

    /// Whether the rows after a blank line belong to the map above it, and are not a map of their own.
    fn goes_on(&mut self, above: &Grid, gap: Filler, double_spaced: bool) -> Result<bool, Error> {
        let legend = &self.format.legend;
        let (mut rows, mut has_start, mut has_exit, mut walled) = (0, false, false, true);
        let lacks_exits = legend.character_for(Kind::Exit).is_none();
        // Rows of walls on both sides of the gap are the borders of two maps.
        let last_row = above.bytes().rchunks(above.stride()).nth(1).unwrap_or_default();
        let ends_in_walls = last_row.iter().all(|&cell| Cell(cell).kind() == Kind::Wall);
        let border_decides = ends_in_walls && self.format.start != Starts::Corner;
        self.lines.look_ahead(|lines| {
            while let Some(line) = lines.peek_filled()? {
                if rows > 1 && (walled && border_decides || has_start && (has_exit || lacks_exits)) {
                    break;
                }
                for tile in String::from_utf8_lossy(line).chars().filter_map(|c| legend.tile(c)) {
                    has_start |= is_start(tile);
                    has_exit |= tile.kind == Kind::Exit;
                    walled &= rows > 0 || tile.kind == Kind::Wall;
                }
                rows += 1;
                lines.advance();
            }
            Ok::<_, Error>(())
        })?;
        let double_spaced = double_spaced && rows == 1;
        let (had_start, had_exit) = (above.has_start(), above.has(Kind::Exit));
        if self.format.start == Starts::Corner && had_start == had_exit && has_start == has_exit {
            // The rows above and the rows below are each a whole map.
            if double_spaced && !had_start && !has_start {
                return Err(self.refuse_ambiguous_gap("this is the next row of a map, or a map of one row"));
            }
            let goes_on = double_spaced && above.height() > 1;
            if !goes_on && (self.is_table || gap.has_empty_cells) && !(had_start && has_start) {
                return Err(self
                    .refuse_ambiguous_gap("the empty row above this one lies inside a map, or splits two"));
            }
            return Ok(goes_on);
        }
        if double_spaced && above.height() > 1 {
            return Ok(true);
        }
        let is_border = ends_in_walls && walled && !double_spaced;
        Ok(!(is_border || had_start && has_start || had_exit && has_exit))
    }

    /// The error for a blank line that may or may not end a map. Nothing after it can be numbered, so
    /// nothing more is read.
    fn refuse_ambiguous_gap(&mut self, readings: &str) -> Error {
        let error = Error::new(format!("cannot tell whether {readings}"))
            .with_help("remove the blank lines inside a map, or give each map a header");
        let error = self.blame_cell(error, 0);
        self.lines.close();
        error
    }

    fn push_row(&mut self, map: &mut MapBuilder<'r>) -> Result<(), Error> {
        self.push_row_in_place(map).map(|()| self.lines.advance())
    }

    fn push_row_in_place(&mut self, map: &mut MapBuilder<'r>) -> Result<(), Error> {
        let (row, marks, number) = (map.grid().height(), map.grid().marks().len(), self.lines.number());
        let line = self.lines.peek()?.unwrap_or_default();
        if let Err(error) = map.push(line) {
            let error = match header::numbers(line) {
                Some(_) if row == 0 => Error::new(format!("a `{}` map has no header", self.format.name))
                    .with_help("remove this line, or name the file's format"),
                _ => error,
            };
            let cell = error.cell().map_or(0, |cell| cell.column);
            return Err(self.blame_cell(error, cell));
        }
        let (before, is_notable) = (self.kept_text.len(), row == 0 || map.grid().marks().len() > marks);
        if is_notable && before + size_of_val(self.kept.as_slice()) < MAX_KEPT {
            self.kept_text.extend(&line[..line.len().min(MAX_KEPT)]);
            self.kept.push(Kept { row, number, text: before..self.kept_text.len() });
        }
        Ok(())
    }

    fn missing_header(&mut self) -> Error {
        let line = self.lines.peek().ok().flatten().unwrap_or_default();
        let order =
            if self.format.header == Header::ColumnsRows { "columns and rows" } else { "rows and columns" };
        let example = self.format.example.as_ref().map(|map| format!("\nIt should look like this:\n{map}"));
        let Some(([first, second], row)) = header::leading_numbers(line) else {
            let error = Error::new(format!(
                "expected a header: the numbers of {order} of a `{}` map",
                self.format.name
            ));
            let help =
                format!("add it above the map, or name the file's format.{}", example.unwrap_or_default());
            return self.blame_cell(error.with_help(help), 0);
        };
        let legend = &self.format.legend;
        let lost_case = row.chars().any(|c| legend.tile(c).is_none() && legend.other_case(c).is_some());
        let (fault, advice) = match lost_case {
            true => (", and the map has lost its letter case", format!("; {LOST_CASE}")),
            false => ("", String::new()),
        };
        let column =
            String::from_utf8_lossy(line).trim_end().chars().count().saturating_sub(row.chars().count()) + 1;
        let error =
            Error::new(format!("the header `{first} {second}` has run into the first row{fault}")).with_help(
                format!("put the header on a line of its own{advice}.{}", example.unwrap_or_default()),
            );
        self.lines.blame(error, column)
    }

    /// Points `error` at a cell of the current line.
    fn blame_cell(&mut self, error: Error, cell: usize) -> Error {
        let line = String::from_utf8_lossy(self.lines.peek().ok().flatten().unwrap_or_default());
        let column = rows::column_of(&self.format.legend, &line, cell);
        self.lines.blame(error, column)
    }

    /// Points `error` at its cell where that line was kept, and else at the map's first row.
    fn blame_kept(&self, error: Error) -> Error {
        let at_cell = error
            .cell()
            .and_then(|cell| Some((self.kept.iter().find(|kept| kept.row == cell.row)?, cell.column)));
        let Some((kept, cell)) = at_cell.or(self.kept.first().map(|kept| (kept, 0))) else { return error };
        let text = String::from_utf8_lossy(&self.kept_text[kept.text.clone()]);
        error.at_line(kept.number, rows::column_of(&self.format.legend, &text, cell), &text)
    }

    /// Moves on to where the next level may begin. Fails where no level could be this long.
    fn skip_rest(&mut self, first_line: usize) -> Result<(), Error> {
        let (from, to_header) = (self.lines.offset(), self.has_header || self.format.needs_header());
        while self.lines.peek()?.is_some() {
            let ends_here = !to_header && self.lines.peek_filled()?.is_none() || self.at_header()?;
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

/// Whether the legend knows every cell of the line.
fn is_row(legend: &Legend, line: &[u8]) -> bool {
    rows::cells(legend, &String::from_utf8_lossy(line)).all(|(_, c)| legend.tile(c).is_some())
}
