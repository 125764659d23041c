//! The header, a line of numbers above a map, and any title above that.

use smallvec::SmallVec;

use super::description::{Description, Starts};
use super::rows::is_row_like;
use crate::error::Error;
use crate::format::input::characters::{is_gap, narrow, without_selectors};
use crate::format::input::lines::{Lines, skip_filler};
use crate::level::Kind;

/// The most lines of title above a header.
const MAX_TITLE_LINES: usize = 4;

/// The numbers of a line that holds so many, and nothing else.
#[inline]
pub(super) fn numbers<const N: usize>(line: &[u8]) -> Option<[usize; N]> {
    // Most lines are rows of a map, which their first character shows.
    if line.first().is_some_and(|first| first.is_ascii_graphic() && !first.is_ascii_digit()) {
        return None;
    }
    numbers_in(line, N)?.as_slice().try_into().ok()
}

pub(super) fn numbers_in(line: &[u8], count: usize) -> Option<SmallVec<[usize; 4]>> {
    leading_numbers(line, count).filter(|(_, rest)| rest.is_empty()).map(|(numbers, _)| numbers)
}

/// The `count` numbers that a line starts with, and the rest of it.
pub(super) fn leading_numbers(line: &[u8], count: usize) -> Option<(SmallVec<[usize; 4]>, &str)> {
    let line = line.trim_ascii();
    if line.len() > 1 << 16
        || line.first().is_none_or(|first| first.is_ascii_graphic() && !first.is_ascii_digit())
    {
        return None;
    }
    let mut rest = std::str::from_utf8(line).ok()?;
    let number = |_| {
        let text = rest.trim_start_matches(is_gap);
        rest = text.trim_start_matches(|c| narrow(c).is_ascii_digit());
        let digits = text[..text.len() - rest.len()].chars().filter_map(|c| narrow(c).to_digit(10));
        let value =
            digits.fold(0usize, |value, digit| value.saturating_mul(10).saturating_add(digit as usize));
        // Digits with a leading zero are the cells of a map.
        let padded = text.len() - rest.len() > 1 && text.starts_with('0');
        (rest.len() < text.len() && !padded).then_some(value)
    };
    let numbers = (0..count).map(number).collect::<Option<_>>()?;
    Some((numbers, rest.trim_matches(is_gap)))
}

/// The side of a square map, where the current line is that number and the next a row of as many cells. No row is
/// as long as the number that it spells, so this is never a row.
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
pub fn is_header(lines: &mut Lines<'_>) -> Result<bool, Error> {
    match lines.peek()?.and_then(numbers) {
        Some([1, 1]) => lines.look_ahead(|lines| {
            lines.advance();
            skip_filler(lines)?;
            Ok(lines
                .peek()?
                .is_some_and(|row| String::from_utf8_lossy(row).chars().filter(|&c| !is_gap(c)).count() == 1))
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
    while header_line.is_some_and(|line| lines.number() < line) && lines.peek()?.is_some() {
        lines.advance();
    }
    Ok(())
}

/// Whether most of a line is letters and digits.
pub(super) fn is_prose(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    2 * text.chars().filter(|c| c.is_alphanumeric()).count() > text.chars().filter(|&c| !is_gap(c)).count()
}
