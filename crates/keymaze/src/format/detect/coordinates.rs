//! Recognizes the coordinates of a start and an exit below a map.
//!
//! In a format such as `binary`, any rows of digits are a whole map. Coordinates would be read as a
//! second map, and the first would be solved between its corners, which is not what the file asks.

use super::header;
use crate::error::Error;
use crate::format::description::{Description, Starts};
use crate::format::input::characters::{is_gap, narrow};
use crate::format::input::lines::{Lines, skip_filler};
use crate::format::input::numbers::numbers;

/// No line of coordinates is longer than this.
const MAX_LINE: usize = 80;

/// The numbers that give two cells.
const MAX_NUMBERS: usize = 4;

/// How the map above the lines in question is written.
#[derive(Clone, Copy)]
pub struct MapAbove {
    pub has_header: bool,
    /// Whether it has several columns with no gaps between them.
    pub is_unspaced: bool,
}

/// Refuses coordinates at the current line, and moves past them.
pub fn refuse(lines: &mut Lines<'_>, format: &Description, above: MapAbove) -> Result<(), Error> {
    if format.start != Starts::Corner || format.needs_header() || !format.is_simple() {
        return Ok(());
    }
    let Some(count) = lines.look_ahead(|lines| count_lines(lines, format, above))? else { return Ok(()) };
    let error = Error::new("expected the next map, but these numbers look like coordinates").with_help(
        "remove them, and mark the start and the exit in the map above; if they are a map, give it a header",
    );
    let error = lines.blame(error, 1);
    lines.skip(count)?;
    Err(error)
}

/// If coordinates begin at the current line, the number of lines that surely belong to them.
fn count_lines(lines: &mut Lines<'_>, format: &Description, above: MapAbove) -> Result<Option<usize>, Error> {
    let first_pair = lines.peek()?.and_then(numbers);
    if format.ends_with_zeros && first_pair == Some([0, 0]) {
        return Ok(None);
    }
    let is_header = header::is_header(lines)?;
    let mut rows: Vec<Vec<String>> = Vec::new();
    while rows.iter().flatten().count() < MAX_NUMBERS
        && let Some(row) = lines.peek_filled()?.and_then(numbers_of)
        && rows.first().is_none_or(|first| first.len() == row.len())
    {
        rows.push(row);
        lines.advance();
    }
    let shape = (rows.len(), rows.first().map_or(0, Vec::len));
    if is_header {
        // Two pairs that end the file, unless they are a header and its one row of two cells.
        let are_two_cells = shape == (2, 2) && first_pair != Some([1, 2]);
        return Ok((are_two_cells && skip_filler(lines).and_then(|_| lines.peek())?.is_none()).then_some(2));
    }
    let stand_alone = matches!(shape, (1, 2) | (2, 2) | (1, 4) | (4, 1))
        && (lines.peek_filled()?.is_none() || header::is_header(lines)?);
    let is_tile = |number: &String| number.parse().is_ok_and(|c| format.legend.tile(c).is_some());
    // Digits that are tiles, written like the map above, are a map.
    let is_unlike_above =
        above.has_header || above.is_unspaced && shape.1 > 1 || !rows.iter().flatten().all(is_tile);
    Ok(match stand_alone && is_unlike_above {
        true => Some(rows.len()),
        false => (above.has_header && first_pair.is_some()).then_some(1),
    })
}

/// The numbers of a short line that holds only numbers and brackets. One run of several digits is a row of a map.
fn numbers_of(line: &[u8]) -> Option<Vec<String>> {
    let text: String =
        str::from_utf8(line).ok().filter(|_| line.len() <= MAX_LINE)?.chars().map(narrow).collect();
    let words: Vec<&str> =
        text.split(|c| is_gap(c) || "()[]".contains(c)).filter(|word| !word.is_empty()).collect();
    let are_numbers = words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    let is_one_run = matches!(words[..], [word] if word.len() > 1);
    (are_numbers && !words.is_empty() && !is_one_run).then(|| words.into_iter().map(String::from).collect())
}
