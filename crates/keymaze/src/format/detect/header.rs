//! Where a map begins: telling a header, and any title above it, from a row.

use crate::error::Error;
use crate::format::description::{Description, Starts};
use crate::format::input::characters::{count_cells, is_gap, narrow, without_selectors};
use crate::format::input::lines::{Lines, skip_filler};
use crate::format::input::numbers::{numbers, numbers_in};
use crate::format::legend::Legend;
use crate::level::Kind;

/// The most lines of title above a header.
const MAX_TITLE_LINES: usize = 4;

/// Recognizes the headers of one format.
#[derive(Clone, Copy)]
pub struct Headers<'a> {
    format: &'a Description,
    /// Whether a header can be told from a row wherever it stands.
    pub are_distinct: bool,
}

impl<'a> Headers<'a> {
    pub fn of(format: &'a Description) -> Self {
        let has_digits = || format.legend.entries().any(|(c, _)| c.is_ascii_digit());
        let are_distinct =
            format.has_header() && (format.has_usual_header() || format.words.is_none() && !has_digits());
        Headers { format, are_distinct }
    }

    /// Whether the current line is surely a header.
    #[inline]
    pub fn is_at(self, lines: &mut Lines<'_>) -> Result<bool, Error> {
        let Some(names) = self.format.header.0.first().filter(|_| self.are_distinct) else {
            return Ok(false);
        };
        match lines.peek()? {
            None => Ok(false),
            Some(line) if names.len() != 2 => Ok(numbers_in(line, names.len()).is_some()),
            Some(line) if self.format.legend.exact('1').is_none() => Ok(numbers::<2>(line).is_some()),
            Some(_) => is_header(lines),
        }
    }

    /// As [`square_side`], in a format that allows such a header.
    pub fn square_side(self, lines: &mut Lines<'_>) -> Result<Option<usize>, Error> {
        if self.format.is_simple() { square_side(lines) } else { Ok(None) }
    }
}

/// The side of a square map, where the current line is that number and the next a row of as many cells. The number
/// cannot be a row itself, since it has fewer digits than that.
pub(super) fn square_side(lines: &mut Lines<'_>) -> Result<Option<usize>, Error> {
    let Some([side @ (2..)]) = lines.peek()?.and_then(numbers) else { return Ok(None) };
    lines.look_ahead(|lines| {
        lines.advance();
        skip_filler(lines)?;
        let cells = |row| without_selectors(&String::from_utf8_lossy(row)).filter(|&c| !is_gap(c)).count();
        Ok((lines.peek()?.map(cells) == Some(side) && !is_header(lines)?).then_some(side))
    })
}

/// Whether the current line is a header, in a format whose maps may hold the digits 0 and 1.
/// `1 1` is one only above a row of one cell.
pub(super) fn is_header(lines: &mut Lines<'_>) -> Result<bool, Error> {
    match lines.peek()?.and_then(numbers) {
        Some([1, 1]) => lines.look_ahead(|lines| {
            lines.advance();
            skip_filler(lines)?;
            Ok(lines.peek()?.map(count_cells) == Some(1))
        }),
        Some([first, second]) => Ok(first > 1 || second > 1),
        None => Ok(false),
    }
}

/// Moves past the lines of a title, where a header follows them and none could be a row in one of `formats`.
/// At the top of a file, where counts and names are usual, it is enough that they could not be a whole map.
pub fn skip_title(lines: &mut Lines<'_>, formats: &[&Description], at_top: bool) -> Result<(), Error> {
    let header_line = lines.look_ahead(|lines| {
        let (mut rows, mut kinds, mut needs_no_start) = (0, Vec::new(), false);
        for _ in 0..=MAX_TITLE_LINES {
            skip_filler(lines)?;
            if is_header(lines)? {
                let has_terrain = kinds.contains(&Kind::Wall) || kinds.contains(&Kind::Ground);
                let may_be_map = has_terrain && kinds.contains(&Kind::Start) || needs_no_start && rows > 1;
                return Ok((rows == 0 || at_top && !may_be_map).then(|| lines.number()));
            }
            let Some(line) = lines.peek()?.filter(|line| line.len() < 1 << 12) else { break };
            let (text, before) = (String::from_utf8_lossy(line), kinds.len());
            for format in formats.iter().filter(|format| is_row_like(&format.legend, line)) {
                kinds.extend(text.chars().filter_map(|c| Some(format.legend.tile(c)?.kind)));
                needs_no_start |= matches!(format.start, Starts::Corner | Starts::None);
            }
            rows += usize::from(kinds.len() > before);
            lines.advance();
        }
        Ok::<_, Error>(None)
    })?;
    lines.skip(header_line.map_or(0, |line| line - lines.number()))
}

/// Refuses several numbers above a row without gaps. They are no row, but the header of some other problem.
pub fn refuse_unknown_header(lines: &mut Lines<'_>, format: &Description) -> Result<(), Error> {
    let takes_numbers = !format.is_simple() || format.legend.tile(' ').is_some();
    let Some(line) = lines.peek()?.filter(|_| !takes_numbers) else { return Ok(()) };
    let Some(count) = (3..=8).find(|&count| numbers_in(line, count).is_some()) else { return Ok(()) };
    let is_unspaced = |row: String| row.trim().chars().count() > 1 && !row.trim().contains(is_gap);
    if !lines.preview(1 << 10, |lines| lines.nth(1).is_some_and(is_unspaced))? {
        return Ok(());
    }
    let error = Error::new(format!("expected a row of the map, found a header of {count} numbers"))
        .with_help("name each number in a format file, as in `header = \"rows columns limit\"`");
    Err(lines.blame(error, 1))
}

/// Whether a line looks like a row of a map, perhaps with a typo, and not like a title. Its cells must be
/// evenly spaced. Then either all are tiles, in the legend's letter case or all in lower case, or most
/// are tiles and one is a wall or ground.
pub(super) fn is_row_like(legend: &Legend, line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let found = legend.cells(&text).take(1 << 12);
    let mut gaps = found.clone().zip(found.clone().skip(1)).map(|((left, _), (right, _))| right > left + 1);
    let (first, found) = (gaps.next(), found.map(|(_, c)| narrow(c)));
    let tiles = found.clone().filter_map(|c| legend.tile(c));
    let (count, known) = (found.clone().count(), tiles.clone().count());
    let has_uniform_case =
        found.clone().all(|c| legend.exact(c).is_some()) || !found.clone().any(|c| c.is_ascii_uppercase());
    let has_terrain = tiles.clone().any(|tile| matches!(tile.kind, Kind::Wall | Kind::Ground));
    gaps.all(|gap| Some(gap) == first)
        && (known == count && has_uniform_case || 2 * known > count && has_terrain)
}
