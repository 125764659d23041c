//! Whether a line of a Sokoban file holds rows of a board, or text.

use std::borrow::Cow;

use crate::format::input::characters::{is_filler, is_space};
use crate::format::legend::Legend;
use crate::level::{Kind, Tile};
use crate::run_length;

/// Starts a comment, unless it is a tile.
pub const COMMENT: char = ';';

/// Stands between two rows on one line, unless it is a tile.
const ROW_BREAK: char = '|';

/// A line is written out to at most one such row, and so many times its own length. So a small file stays small.
const MAX_ROW: usize = 1 << 10;
const MAX_GROWTH: usize = 32;

pub enum Line<'a> {
    Blank,
    /// One row, or several with a line break between them. Any counts are written out.
    Rows(Cow<'a, str>),
    /// Tiles with no wall. Between two rows it is one, such as the empty row `-`; elsewhere it is an ornament.
    Unwalled(Cow<'a, str>),
    Text(&'a str),
}

impl<'a> Line<'a> {
    pub fn of(line: &'a str, legend: &Legend) -> Line<'a> {
        if is_filler(line.as_bytes()) {
            return Line::Blank;
        }
        let end = line.find(COMMENT).filter(|_| legend.tile(COMMENT).is_none()).unwrap_or(line.len());
        let written = line[..end].trim_start_matches('\u{feff}').trim_end_matches(is_space);
        let rows = written_out(written, legend).map_or(Cow::Borrowed(written), Cow::Owned);
        if rows.lines().any(|row| is_row(row, legend)) {
            Line::Rows(rows)
        } else if !rows.is_empty() && rows.chars().all(|c| legend.tile(c).is_some() && !c.is_alphabetic()) {
            Line::Unwalled(rows)
        } else {
            Line::Text(line)
        }
    }

    pub fn rows(&self) -> Option<&str> {
        match self {
            Line::Rows(rows) | Line::Unwalled(rows) => Some(rows),
            Line::Blank | Line::Text(_) => None,
        }
    }
}

/// The rows of a line that has counts or row breaks, such as `5#|#@$.#|5#`.
fn written_out(line: &str, legend: &Legend) -> Option<String> {
    let is_sign = |c: char| (c.is_ascii_digit() || c == ROW_BREAK) && legend.tile(c).is_none();
    let has_own_digits = || ('0'..='9').any(|digit| legend.tile(digit).is_some());
    // A title such as `1 - 2` or `# Level 5 #` must stay as it is.
    let is_prose =
        || line.chars().filter(|&c| c.is_alphabetic() && legend.tile(c).is_none()).nth(1).is_some();
    if !line.contains(is_sign) || has_own_digits() || is_prose() {
        return None;
    }
    let rows = run_length::expand(line.trim_start_matches('\t'), MAX_ROW + MAX_GROWTH * line.len())?;
    Some(rows.trim_end_matches(ROW_BREAK).replace(ROW_BREAK, "\n"))
}

/// Whether it is tiles with a wall or a start among them, or a row with a wrong character, which must not pass
/// for a title.
fn is_row(row: &str, legend: &Legend) -> bool {
    let cells = row.trim_matches(is_space);
    let is_wall = |c: char| legend.kind(c) == Some(Kind::Wall);
    let is_tile = |c: char| legend.tile(c).is_some();
    let signs = || cells.chars().filter(|c| !c.is_alphabetic()).filter_map(|c| legend.tile(c));
    let is_damaged = || {
        signs().any(Tile::is_start)
            && cells.chars().all(|c| is_tile(c) || !c.is_alphabetic())
            && (cells.contains(is_wall) || signs().any(Tile::has_block))
    };
    let is_counted = || cells.chars().all(|c| is_tile(c) || c.is_ascii_digit() || "()".contains(c));
    cells.ends_with(is_wall) && (cells.starts_with(is_wall) || is_counted())
        || cells.contains(is_wall) && (cells.chars().all(is_tile) || cells.matches(ROW_BREAK).count() > 1)
        || is_damaged()
}
