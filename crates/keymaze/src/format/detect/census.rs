//! The evidence for a text format: whether a file's first map has a header, and the characters of its maps.

use super::{SAMPLE_BYTES, header};
use crate::error::Error;
use crate::format::description::{Description, built_in};
use crate::format::input::characters::{count_cells, is_gap, narrow, without_selectors};
use crate::format::input::lines::{Lines, skip_filler};
use crate::format::input::numbers::{leading_numbers, numbers};

/// The most different characters that are kept.
const MAX_CHARACTERS: usize = 256;

/// The formats that have a header, and that are told apart by their characters.
const HEADED: [&str; 6] = ["swipe-bo", "maze", "pluto", "binary", "key-task", "pokemon-ice"];

pub(super) struct Census {
    /// `None` where that says nothing of the format: for a program's list of rows, and a header of one number.
    pub has_header: Option<bool>,
    /// In the order in which they first occur.
    pub characters: Vec<char>,
    /// The ASCII bytes of the rows so far. A row with no others adds nothing.
    is_seen: [bool; 256],
}

impl Census {
    fn new(has_header: Option<bool>) -> Census {
        Census { has_header, characters: Vec::new(), is_seen: [false; 256] }
    }

    pub fn of_rows(rows: &[String]) -> Census {
        let mut census = Census::new(None);
        rows.iter().for_each(|row| census.add(row.as_bytes()));
        census
    }

    pub fn of_lines(lines: &mut Lines<'_>) -> Result<Census, Error> {
        let headed: Vec<&Description> =
            HEADED.into_iter().filter_map(|name| Some(&**built_in(name)?)).collect();
        header::skip_title(lines, &headed, true)?;
        let is_square = header::square_side(lines)?.is_some();
        let run_in = lines.peek()?.and_then(row_after_header).map(String::from);
        let has_header = header::is_header(lines)?;
        let mut census = Census::new((!is_square).then_some(has_header || run_in.is_some()));
        if let Some(row) = run_in {
            census.add(row.as_bytes());
            lines.advance();
        }
        match has_header {
            true => census.add_headed_maps(lines, &headed)?,
            false => census.add_bare_maps(lines, |_| false)?,
        }
        Ok(census)
    }

    /// That of maps with no header, without the lines that `are_left_out`.
    pub fn of_bare_maps(lines: &mut Lines<'_>, are_left_out: fn(&str) -> bool) -> Result<Census, Error> {
        let mut census = Census::new(Some(false));
        census.add_bare_maps(lines, are_left_out).map(|()| census)
    }

    fn add_bare_maps(
        &mut self,
        lines: &mut Lines<'_>,
        are_left_out: impl Fn(&str) -> bool,
    ) -> Result<(), Error> {
        let mut is_in_first = true;
        while (is_in_first || lines.offset() < SAMPLE_BYTES) && lines.peek()?.is_some() {
            if header::square_side(lines)?.is_some() || header::is_header(lines)? {
                is_in_first = self.characters.is_empty();
            } else if let Some(row) =
                lines.peek()?.filter(|row| !str::from_utf8(row).is_ok_and(&are_left_out))
            {
                self.add(row);
            }
            lines.advance();
            is_in_first &= skip_filler(lines)?.lines == 0 || self.characters.is_empty();
        }
        Ok(())
    }

    /// Takes as many rows as each header gives. Any other line is a title, unless it could be a row.
    fn add_headed_maps(&mut self, lines: &mut Lines<'_>, formats: &[&Description]) -> Result<(), Error> {
        let (mut headers, mut header_above, mut rows_left, mut width) = (0, None::<[usize; 2]>, 0usize, 0);
        while (headers <= 1 && (rows_left > 0 || header_above.is_some()) || lines.offset() < SAMPLE_BYTES)
            && let Some(line) = lines.peek()?
        {
            if let Some([rows, columns]) = header_above.take() {
                width = count_cells(line);
                rows_left = if width == rows { columns } else { rows };
            }
            let is_row_of_bits =
                |pair: &[usize; 2]| rows_left > 0 && width == 2 && pair.iter().all(|&n| n <= 1);
            if let Some(size) = numbers(line).filter(|pair| !is_row_of_bits(pair)) {
                (headers, header_above, rows_left) = (headers + 1, Some(size), 0);
            } else if rows_left > 0 || formats.iter().any(|format| header::is_row_like(&format.legend, line))
            {
                self.add(line);
                rows_left = rows_left.saturating_sub(1);
            }
            lines.advance();
            skip_filler(lines)?;
        }
        Ok(())
    }

    fn add(&mut self, row: &[u8]) {
        if row.iter().all(|&byte| self.is_seen[usize::from(byte)]) {
            return;
        }
        let row = String::from_utf8_lossy(row);
        // A field such as `NaN` between commas is an error in every format, so it is no evidence.
        let has_fields = row.trim_matches(is_gap).contains(',');
        let cells = row.split(is_gap).filter(|field| !has_fields || without_selectors(field).count() == 1);
        row.chars().filter(|&c| c.is_ascii() && is_gap(c)).for_each(|gap| self.is_seen[gap as usize] = true);
        for c in cells.flat_map(without_selectors).map(narrow) {
            if c.is_ascii() {
                self.is_seen[c as usize] = true;
            }
            if self.characters.len() < MAX_CHARACTERS && !self.characters.contains(&c) {
                self.characters.push(c);
            }
        }
    }
}

/// The first row, where a header has lost its line break, as in `3 4S.a.`.
fn row_after_header(line: &[u8]) -> Option<&str> {
    let (_, row) = leading_numbers(line, 2)?;
    (row.len() > 1 && !row.starts_with(|c| narrow(c).is_ascii_digit()) && !row.contains(is_gap))
        .then_some(row)
}
