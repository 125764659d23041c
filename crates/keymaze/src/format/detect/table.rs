//! Whether a text is a table of cells, which delimiter it has, and which lines above it are its heading.

use super::header::is_row_like;
use crate::error::{Error, Setting};
use crate::format::description::{Description, Layout};
use crate::format::input::characters::{is_filler, without_selectors};
use crate::format::input::lines::Lines;
use crate::format::input::table::{Splitter, make_plain};
use crate::level::Kind;
use crate::limits::Limits;

/// In the order in which they are looked for. Where a semicolon parts the fields, a comma is a decimal mark.
const DELIMITERS: [u8; 4] = [b';', b'\t', b',', b' '];

/// The most lines, and the most bytes, from the top of a file to the end of its first row.
const MAX_LINES: usize = 24;
const MAX_BYTES: u64 = 1 << 20;

/// Whether a file with this ending, in lower case, is a spreadsheet's.
pub fn is_spreadsheet(ending: &str) -> bool {
    matches!(ending, "csv" | "tsv")
}

#[derive(Default)]
pub(super) struct CsvGrid {
    delimiter: u8,
    /// The number of the first line of the heading, or else of the grid.
    first_line: usize,
    /// The titles, comments and column names, with any blank lines among them.
    heading: Vec<String>,
    first_row: String,
    has_row_numbers: bool,
    /// Whether every row ends in an empty cell.
    ends_in_empty_column: bool,
}

impl CsvGrid {
    /// The table that begins at the current line, if one does. In a `named` format, a line that can be a row is one.
    pub fn at(lines: &mut Lines<'_>, named: Option<&Description>) -> Result<Option<CsvGrid>, Error> {
        if named.is_some_and(|format| format.layout != Layout::Rows || format.words.is_some()) {
            return Ok(None);
        }
        let first_line = lines.number();
        lines.preview(MAX_BYTES, |lines| {
            let (mut heading, mut lines) = (Vec::new(), lines.peekable());
            while heading.len() < MAX_LINES
                && let Some(line) = lines.next_if(|line| may_be_heading(line, named))
            {
                heading.push(line);
            }
            let first_row = lines.next()?;
            // A header of sizes may stand between the heading and the grid.
            let delimiter = delimiter_of(&first_row, named)
                .or_else(|| delimiter_of(&lines.next_if(|_| is_numbers(&first_row))?, named))?;
            let mut table = CsvGrid { delimiter, first_line, heading, first_row, ..CsvGrid::default() };
            if let Some(row) = named.and_then(|format| table.heading_like_a_row(format)) {
                table.heading.truncate(row);
            }
            table.has_row_numbers = table.numbers_its_rows();
            let ends_empty = |row: &str| table.fields(row).last().is_some_and(String::is_empty);
            table.ends_in_empty_column = named.is_none()
                && ends_empty(&table.first_row)
                && lines.take_while(|line| !is_filler(line.as_bytes())).all(|row| ends_empty(&row));
            Some(table)
        })
    }

    fn fields(&self, line: &str) -> Vec<String> {
        Splitter::new(self.delimiter).fields(line.as_bytes()).unwrap_or_default()
    }

    /// Whether the last line of the heading names every column but the first.
    fn numbers_its_rows(&self) -> bool {
        let names = self.heading.last().map(|line| self.fields(line)).unwrap_or_default();
        names.len() > 2
            && names.len() == self.fields(&self.first_row).len()
            && is_corner(&names[0])
            && names[1..].iter().all(|name| !name.is_empty())
    }

    /// The index of the first line of the heading that could be a row in `format`.
    fn heading_like_a_row(&self, format: &Description) -> Option<usize> {
        let width = self.fields(&self.first_row).iter().filter(|field| !field.is_empty()).count();
        self.heading.iter().position(|line| {
            let (fields, legend) = (self.fields(line), &format.legend);
            let cells = fields.concat();
            let has_terrain =
                cells.chars().any(|c| matches!(legend.kind(c), Some(Kind::Wall | Kind::Ground)));
            fields.first().is_some_and(|first| !first.is_empty() && first != "sep=")
                && cells.chars().all(|c| legend.tile(c).is_some())
                && is_row_like(legend, cells.as_bytes())
                && (cells.chars().count() == width || has_terrain && fields.len() == 1 && width > 0)
        })
    }

    /// Moves `lines` past the heading, and makes the rest plain where it is not.
    pub fn open(&self, lines: &mut Lines<'_>, limits: &Limits) -> Result<(), Error> {
        lines.skip(self.heading.len())?;
        let needs_rewriting = self.delimiter == b';'
            || self.has_row_numbers
            || lines.preview(MAX_BYTES, |rows| rows.take(2).any(|row| has_quotes_or_floats(&row)))?;
        if needs_rewriting { make_plain(lines, self.delimiter, self.has_row_numbers, limits) } else { Ok(()) }
    }

    /// Refuses a table that can be read in two ways in the detected `format`.
    pub fn refuse_other_readings(&self, format: &Description, ending: &str) -> Result<(), Error> {
        let if_row = "remove it; or if it is a row";
        // The index counts the lines of the heading, and then the first row.
        let (index, doubt, advice) = match self.heading_like_a_row(format) {
            Some(index) => {
                (index, "this may be a title or a header of column names, or a row of the map", if_row)
            }
            None if self.heading.is_empty()
                && self.delimiter != b' '
                && self.fields(&self.first_row) == ["0", "1"] =>
            {
                (0, "this may be a header that numbers the columns, or a row of the map", if_row)
            }
            None if self.ends_in_empty_column && is_spreadsheet(ending) => {
                let doubt = "every row ends in an empty cell, which may be a cell of the map";
                (self.heading.len(), doubt, "fill it in; or to leave it out")
            }
            None => return Ok(()),
        };
        Err(Error::ambiguous(doubt)
            .at_line(self.first_line + index, 1, self.heading.get(index).unwrap_or(&self.first_row))
            .with_help(format!("{advice}, name the file's format"))
            .with_setting(Setting::Format(format.shown_name().into())))
    }
}

/// Each way to cut a line into several fields.
fn splits(line: &str) -> impl Iterator<Item = (u8, Vec<String>)> {
    let delimiters = DELIMITERS.into_iter().filter(|delimiter| line.trim().as_bytes().contains(delimiter));
    delimiters.filter_map(|delimiter| Some((delimiter, Splitter::new(delimiter).fields(line.as_bytes())?)))
}

/// The delimiter of a row that has one cell in each field.
fn delimiter_of(row: &str, named: Option<&Description>) -> Option<u8> {
    let is_tile = |c: u8| named.is_some_and(|format| format.legend.tile(c.into()).is_some());
    let (delimiter, fields) = splits(row).next()?;
    let is_row = fields.iter().skip(1).all(|field| without_selectors(field).count() <= 1)
        && fields.iter().filter(|field| !field.is_empty()).count() > 1
        && (without_selectors(&fields[0]).count() <= 1 || fields[0].parse::<u64>().is_ok());
    // A map with spaces between its cells is no table, unless a program has printed it.
    let is_table = !is_tile(delimiter) && !is_tile(b'"') && (delimiter != b' ' || has_quotes_or_floats(row));
    (is_row && is_table).then_some(delimiter)
}

/// Whether a field is what stands above a column of row numbers.
fn is_corner(field: &str) -> bool {
    ["", "index", "row", "id", "unnamed: 0"].contains(&field.to_lowercase().as_str())
}

fn has_quotes_or_floats(row: &str) -> bool {
    let is_float = |part: &[u8]| matches!(part, [b'0'..=b'9', b'.', _] | [b'0'..=b'9', b'e' | b'E', b'+']);
    row.contains('"') || row.as_bytes().windows(3).any(is_float)
}

fn is_numbers(line: &str) -> bool {
    line.chars().all(|c| c.is_ascii_digit() || " \t,;.\"".contains(c))
}

/// Whether a line is blank, mostly words, or names such as `A,B,C` and `0,1,2`.
fn may_be_heading(line: &str, named: Option<&Description>) -> bool {
    if named.is_some_and(|format| !format.is_simple()) {
        return line.starts_with("sep=");
    }
    let whole = || vec![line.trim().to_owned()];
    let fields =
        splits(line).find(|&(delimiter, _)| delimiter != b' ').map_or_else(whole, |(_, fields)| fields);
    let filled: Vec<&str> = fields.iter().map(String::as_str).filter(|field| !field.is_empty()).collect();
    let is_word = |field: &&&str| {
        let is_spaced_row = field.split_whitespace().all(|part| without_selectors(part).count() == 1);
        !is_spaced_row && field.split_whitespace().any(|part| part.parse::<f64>().is_err())
    };
    let is_numbered = filled.len() > 2 || fields[0].is_empty();
    is_filler(line.as_bytes())
        || !fields[0].is_empty() && is_corner(&fields[0])
        || 2 * filled.iter().filter(is_word).count() >= filled.len()
        || filled.len() > 1 && is_sequence(&filled, is_numbered)
}

/// Whether they run `a,b,c` or `x,y`; or, if `counts_numbers`, `0,1,2` or `1,2,3`.
fn is_sequence(names: &[&str], counts_numbers: bool) -> bool {
    let counts_from = |first: u32| (first..).zip(names).all(|(n, name)| n.to_string() == **name);
    // After `Z` come a spreadsheet's `AA` and `AB`.
    let letter = |code| char::from_u32(code).map(String::from).unwrap_or_default();
    let runs_in_letters =
        |first: char| (first as u32..).zip(names.iter().take(26)).all(|(n, name)| letter(n) == **name);
    ['a', 'A', 'x', 'X'].into_iter().any(runs_in_letters)
        || counts_numbers && [0, 1].into_iter().any(counts_from)
}
