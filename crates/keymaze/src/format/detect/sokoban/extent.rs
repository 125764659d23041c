//! Where each board of a file begins and ends.
//!
//! Any line that is no row is passed over. That is safe because a map that loses a row this way is no longer
//! enclosed, and is refused.

use super::line::Line;
use super::notes::field;
use crate::error::Error;
use crate::format::description::Description;
use crate::format::input::lines::{LINE_OVERHEAD, Lines, check_held};
use crate::format::legend::Legend;
use crate::level::Kind;
use crate::limits::Budget;

/// The most lines between two maps, so that an endless stream of them ends.
const MAX_OTHER_LINES: usize = 1 << 20;

/// The most bytes that are read ahead to tell what a line belongs to.
const MAX_LOOK_AHEAD: u64 = 1 << 16;

/// The lines up to the next board, or up to a line of the format's frame. Blank ones and ornaments are empty.
pub fn text_before_board(
    lines: &mut Lines<'_>,
    format: &Description,
    budget: &Budget,
) -> Result<Vec<String>, Error> {
    let (mut text, mut held) = (Vec::new(), 0);
    while let Some(line) = lines.peek()?.filter(|line| !format.frame.claims(line)) {
        let line = String::from_utf8_lossy(line).into_owned();
        let kept = match Line::of(&line, &format.legend) {
            Line::Rows(rows) if !is_ornament(&rows, lines, &format.legend)? => break,
            Line::Text(line) if !skip_comment(line, lines)? => line.trim().to_owned(),
            Line::Text(_) => "Comment:".into(),
            // Outside a board, `1.` is a title and not one target.
            Line::Unwalled(_) if line.contains(|c: char| c.is_ascii_digit()) => line.trim().to_owned(),
            _ => String::new(),
        };
        held += kept.len() + LINE_OVERHEAD;
        check_held(held, budget)?;
        if text.len() == MAX_OTHER_LINES {
            let error = Error::too_large("expected a map, but found over a million other lines");
            return Err(lines.blame(error, 1));
        }
        text.push(kept);
        lines.advance();
    }
    Ok(text)
}

/// Whether the current line only decorates text: it has nothing but walls and floor, and text follows it.
fn is_ornament(rows: &str, lines: &mut Lines<'_>, legend: &Legend) -> Result<bool, Error> {
    if !rows.chars().all(|c| matches!(legend.kind(c), Some(Kind::Wall | Kind::Ground)) || c == '\t') {
        return Ok(false);
    }
    lines.preview(MAX_LOOK_AHEAD, |lines| {
        let mut below = lines.skip(1).filter(|line| !matches!(Line::of(line, legend), Line::Blank));
        below.next().is_some_and(|line| matches!(Line::of(&line, legend), Line::Text(_)))
    })
}

/// Where the current `line` opens a comment of several lines, which may hold pictures, moves on to its last line.
fn skip_comment(line: &str, lines: &mut Lines<'_>) -> Result<bool, Error> {
    let is_mark = |line: &str, marks: &[&str]| {
        field(line).is_some_and(|(name, _)| marks.iter().any(|mark| name.eq_ignore_ascii_case(mark)))
    };
    if !is_mark(line, &["comment"]) {
        return Ok(false);
    }
    let length = lines.preview(MAX_LOOK_AHEAD, |lines| {
        let mut rest = lines.skip(1).take_while(|line| !is_mark(line, &["comment"]));
        rest.position(|line| is_mark(&line, &["comment-end", "comment_end"]))
    })?;
    lines.skip(length.map_or(0, |length| length + 1))?;
    lines.peek()?;
    Ok(length.is_some())
}

/// Gives `push` each row of the board at the current line, with the number of its line.
pub fn board_rows(
    lines: &mut Lines<'_>,
    legend: &Legend,
    mut push: impl FnMut(&str, usize) -> Result<(), Error>,
) -> Result<(), Error> {
    let has_start = |rows: &str| rows.chars().filter_map(|c| legend.tile(c)).any(|tile| tile.is_start());
    let (mut has_rows, mut has_seen_start) = (false, false);
    // The blank lines since the last row, and those between every two rows of a double-spaced board.
    let (mut gap, mut spacing) = (0, None);
    let mut last_known_row = 0;
    while let (number, Some(line)) = (lines.number(), lines.peek()?) {
        let line = String::from_utf8_lossy(line).into_owned();
        let rows = match Line::of(&line, legend) {
            Line::Blank if spacing.map_or(!has_seen_start && gap < 8, |spacing| gap < spacing) => {
                gap += 1;
                lines.advance();
                continue;
            }
            Line::Rows(rows) if has_seen_start && rows.contains('\n') && has_start(&rows) => break,
            Line::Rows(rows) => rows,
            Line::Unwalled(rows) if number <= last_known_row => rows,
            Line::Unwalled(rows) => {
                let ahead = rows_ahead(lines, legend, |rows| has_seen_start && has_start(rows))?;
                if ahead == 0 {
                    break;
                }
                last_known_row = number + ahead;
                rows
            }
            _ => break,
        };
        if has_rows {
            spacing = Some(spacing.unwrap_or(gap).min(gap));
        }
        rows.split('\n').try_for_each(|row| push(row, number))?;
        (has_rows, has_seen_start, gap) = (true, has_seen_start || has_start(&rows), 0);
        lines.advance();
    }
    Ok(())
}

/// The number of lines from the current one to the last row of its board. It is 0 if no row follows, or if one
/// of those that do `is_of_another_board`.
fn rows_ahead(
    lines: &mut Lines<'_>,
    legend: &Legend,
    is_of_another_board: impl Fn(&str) -> bool,
) -> Result<usize, Error> {
    lines.preview(MAX_LOOK_AHEAD, |lines| {
        let mut last_row = 0;
        for (index, line) in lines.enumerate() {
            match Line::of(&line, legend) {
                Line::Rows(rows) if is_of_another_board(&rows) => return 0,
                Line::Rows(_) => last_row = index,
                Line::Unwalled(_) => {}
                Line::Blank | Line::Text(_) => break,
            }
        }
        last_row
    })
}
