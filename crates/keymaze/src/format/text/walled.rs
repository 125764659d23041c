//! Reads maps of ragged rows inside a ring of walls, which lie between titles and comments.
//!
//! Any line that is no row is passed over. That is safe because a map that loses a row this way is no longer
//! enclosed, and is refused.

use std::ops::Range;

use super::description::Description;
use super::rows::unknown_character;
use super::{enclosure, starts};
use crate::error::{Error, ErrorKind};
use crate::format::input::characters::{is_filler, is_gap, is_space};
use crate::format::input::lines::{LINE_OVERHEAD, Lines, UNTIMED_BYTES, check_held};
use crate::format::legend::Legend;
use crate::format::settings::Settings;
use crate::format::start::is_start;
use crate::level::{Grid, GridBuilder, Kind, Level, Position, Tile, check_size};
use crate::limits::{Budget, Stop};

/// Starts a comment, unless it is a tile.
const COMMENT: char = ';';

/// The most lines between two maps, so that an endless stream of them ends.
const MAX_OTHER_LINES: usize = 1 << 20;

/// The most bytes that are kept of a title.
const MAX_TITLE: usize = 200;

/// The most memory that a grid takes for a tile or a block that it lists.
const BYTES_PER_LISTED: usize = 24;

/// The line without any comment and trailing space, if that is a row: tiles with a wall or a start among
/// them, or a row with a wrong character, which must not pass for a title.
fn as_row<'a>(line: &'a str, legend: &Legend) -> Option<&'a str> {
    let end = line.find(COMMENT).filter(|_| legend.tile(COMMENT).is_none());
    let row = line[..end.unwrap_or(line.len())].trim_start_matches('\u{feff}').trim_end_matches(is_space);
    let cells = row.trim_start_matches(is_space);
    let is_wall = |c: char| legend.tile(c).is_some_and(|tile| tile.kind == Kind::Wall);
    let is_tile = |c: char| legend.tile(c).is_some();
    let has_start = || cells.chars().filter_map(|c| legend.tile(c)).any(is_start);
    let is_row = cells.starts_with(is_wall) && cells.ends_with(is_wall)
        || cells.contains(is_wall) && cells.chars().all(is_tile)
        || has_start() && cells.chars().all(|c| is_tile(c) || !c.is_alphabetic()) && {
            cells.contains(is_wall) || cells.chars().filter_map(|c| legend.tile(c)).any(Tile::has_block)
        };
    is_row.then_some(row)
}

/// The name and the value of a line such as `Author: Ann`.
fn as_field(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim_start_matches(is_space).split_once(':')?;
    (!name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || c == '-')).then_some((name, value))
}

/// The title of a map, as far as the lines around it have given one.
#[derive(Default)]
struct Title {
    text: Option<String>,
    /// Whether it comes from a line `Title: …`, which no other line outweighs.
    is_declared: bool,
}

impl Title {
    fn consider(&mut self, line: &str) {
        let line = line.trim_start_matches(|c| is_space(c) || c == COMMENT);
        let (text, is_declared) = match as_field(line) {
            Some((name, value)) if name.eq_ignore_ascii_case("title") => (value, true),
            None if !self.is_declared => (line, false),
            _ => return,
        };
        let text = text[..text.floor_char_boundary(MAX_TITLE)].trim_matches(is_space);
        if text.contains(char::is_alphanumeric) {
            *self = Title { text: Some(text.into()), is_declared };
        }
    }
}

/// The rows of one map as they are written.
#[derive(Default)]
struct Rows {
    text: String,
    /// Each row's line number, and its place in `text`.
    places: Vec<(usize, Range<usize>)>,
}

impl Rows {
    fn iter(&self) -> impl Iterator<Item = &str> {
        self.places.iter().map(|(_, range)| &self.text[range.clone()])
    }

    fn push(&mut self, row: &str, number: usize, budget: &Budget) -> Result<(), Error> {
        let from = self.text.len();
        check_held(from + row.len() + LINE_OVERHEAD * self.places.len(), budget)?;
        self.text.try_reserve(row.len().max(128)).map_err(|_| Stop::Memory)?;
        self.text.push_str(row);
        self.places.push((number, from..self.text.len()));
        Ok(())
    }

    /// Whether it is one line of walls and ground: the top of a map, or else an ornament.
    fn is_one_bare_line(&self, legend: &Legend) -> bool {
        let is_bare =
            |c| legend.tile(c).map_or(is_space(c), |tile| matches!(tile.kind, Kind::Wall | Kind::Ground));
        self.places.len() == 1 && self.text.chars().all(is_bare)
    }

    /// The space that every row begins with.
    fn indent(&self) -> &str {
        let shared = self
            .iter()
            .map(|row| &row[..row.len() - row.trim_start_matches(is_space).len()])
            .reduce(|a, b| {
                &a[..a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()]
            });
        shared.unwrap_or_default()
    }

    /// Points `error` at its cell, or else at the first row.
    fn blame(&self, error: Error) -> Error {
        let cell = error.cell().filter(|cell| cell.row < self.places.len()).unwrap_or(Position::new(0, 0));
        match (error.stop(), self.places.get(cell.row)) {
            (None, Some((number, range))) => error.at_line(
                *number,
                self.indent().chars().count() + cell.column + 1,
                &self.text[range.clone()],
            ),
            _ => error,
        }
    }

    /// The grid, with walls where a row is short, and the length of each row.
    fn grid(&self, legend: &Legend, budget: &Budget) -> Result<(Grid, Vec<usize>), Error> {
        let indent = self.indent().len();
        let lengths: Vec<usize> = self.iter().map(|row| row[indent..].chars().count()).collect();
        let width = lengths.iter().copied().max().unwrap_or(0);
        check_size(width, lengths.len())?;
        budget.charge((width + 2) * (lengths.len() + 2))?;
        let (mut grid, wall) = (GridBuilder::new(width), Tile::new(Kind::Wall));
        for (index, row) in self.iter().enumerate() {
            let before = grid.grid().marks().len() + grid.grid().blocks().len();
            grid.add_row()?;
            for (column, c) in row[indent..].chars().enumerate() {
                let unknown = || unknown_character(legend, c).at_cell(Position::new(index, column));
                grid.put(column, legend.tile(c).ok_or_else(unknown)?)?;
            }
            (lengths[index]..width).try_for_each(|column| grid.put(column, &wall))?;
            budget.charge(
                BYTES_PER_LISTED * (grid.grid().marks().len() + grid.grid().blocks().len() - before),
            )?;
            budget.work(if index * width > UNTIMED_BYTES { width } else { 0 })?;
        }
        Ok((grid.finish(), lengths))
    }
}

/// Reads up to the end of the next map. There are no rows at the end of the input.
fn next_rows(
    lines: &mut Lines<'_>,
    legend: &Legend,
    title: &mut Title,
    budget: &Budget,
) -> Result<Rows, Error> {
    let (mut rows, mut is_in_map) = (Rows::default(), false);
    // The blank lines since the last row, and those between every two rows of a double-spaced map.
    let (mut gap, mut spacing, mut others) = (0, 0, 0);
    while let (number, Some(line)) = (lines.number(), lines.peek()?) {
        let (is_blank, line) = (is_filler(line), String::from_utf8_lossy(line));
        if let Some(row) = as_row(&line, legend) {
            if is_in_map && gap != spacing && gap > 0 {
                break;
            }
            rows.push(row, number, budget)?;
            is_in_map = !rows.is_one_bare_line(legend);
            (spacing, gap) = (if rows.places.len() > 1 { gap } else { 0 }, 0);
        } else if is_in_map && (!is_blank || gap >= spacing) {
            break;
        } else if others == MAX_OTHER_LINES {
            let error =
                Error::of_kind(ErrorKind::TooLarge, "expected a map, but found over a million other lines");
            return Err(error.at_line(number, 1, &line));
        } else if is_blank {
            // A title that stands apart from the map may be that of the whole collection.
            title.is_declared &= is_in_map;
            (gap, others) = (gap + 1, others + 1);
        } else {
            title.consider(&line);
            (rows, others) = (Rows::default(), others + 1);
        }
        lines.advance();
    }
    Ok(rows)
}

/// Moves past the fields right below a map, which are its own, and not those of the next.
fn read_fields(lines: &mut Lines<'_>, title: &mut Title) -> Result<(), Error> {
    for _ in 0..MAX_OTHER_LINES {
        let Some(line) = lines.peek()?.map(String::from_utf8_lossy) else { break };
        if title.is_declared || as_field(&line).is_none() {
            break;
        }
        title.consider(&line);
        lines.advance();
    }
    Ok(())
}

/// Reads the next level, and leaves `lines` after it even where it is bad.
pub(super) fn next_level(
    lines: &mut Lines<'_>,
    format: &Description,
    settings: &Settings,
    is_first: bool,
) -> Result<Option<Level>, Error> {
    let (legend, budget, mut title) = (&format.legend, Budget::new(&settings.limits), Title::default());
    let rows = next_rows(lines, legend, &mut title, &budget)
        .and_then(|rows| read_fields(lines, &mut title).map(|()| rows))
        .inspect_err(|_| lines.close())?;
    if rows.places.is_empty() {
        let error = || {
            Error::new(format!("expected a `{}` map, but no line is a row of one", format.name))
                .at_line(1, 1, "")
                .with_help(format!("write its rows in these characters, inside a ring of walls: {legend}"))
        };
        return if is_first { Err(error()) } else { Ok(None) };
    }
    let build = || {
        let (mut grid, lengths) = rows.grid(legend, &budget)?;
        let start = settings.start.map_or(grid.starts(1).pop(), |start| grid.spot(start));
        enclosure::close(&mut grid, &lengths, start, &budget)?;
        starts::level(grid, format, settings)
    };
    let mut level = build().map_err(|error| rows.blame(error))?;
    level.notes_mut().title = title.text;
    Ok(Some(level))
}

/// Whether the input opens with a map that no format of plain rows could read: under nothing but titles, its
/// rows have spaces for floor, one start, and a target for each block. Reads at most `bytes` of the input.
pub(super) fn is_unmistakable(lines: &mut Lines<'_>, legend: &Legend, bytes: u64) -> Result<bool, Error> {
    let (mut rows, mut has_floor_spaces, [mut starts, mut blocks, mut targets]) = (0, false, [0usize; 3]);
    while lines.offset() < bytes
        && let Some(line) = lines.peek()?.map(String::from_utf8_lossy)
    {
        match as_row(&line, legend) {
            Some(row) if row.chars().all(|c| legend.tile(c).is_some() || is_space(c)) => {
                let mut groups = row.split(is_gap).filter(|group| !group.is_empty());
                has_floor_spaces |=
                    groups.clone().count() > 1 && groups.any(|group| group.chars().count() > 1);
                for tile in row.chars().filter_map(|c| legend.tile(c)) {
                    starts += usize::from(is_start(tile));
                    blocks += usize::from(tile.has_block());
                    targets += usize::from(tile.kind == Kind::Target);
                }
                rows += 1;
            }
            Some(_) => return Ok(false),
            None if rows > 0 => break,
            None if line.contains(['#', '@']) && !line.starts_with(COMMENT) => return Ok(false),
            None => {}
        }
        lines.advance();
    }
    Ok(has_floor_spaces && rows > 2 && starts == 1 && blocks > 0 && blocks == targets)
}
