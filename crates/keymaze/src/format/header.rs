//! The line of two numbers above a map.

use super::legend::narrow;
use super::lines::Lines;
use super::rows::{is_filler, is_gap};
use crate::Error;

/// The most lines of title above a header.
const MAX_TITLE_LINES: usize = 4;

/// The most blank lines in a row, so that an endless stream of them ends.
const MAX_FILLER_LINES: usize = 1 << 20;

/// The two numbers of a line that holds nothing else.
pub(super) fn numbers(line: &[u8]) -> Option<[usize; 2]> {
    leading_numbers(line).filter(|(_, rest)| rest.is_empty()).map(|(numbers, _)| numbers)
}

/// The two numbers that a line starts with, and the rest of it.
pub(super) fn leading_numbers(line: &[u8]) -> Option<([usize; 2], String)> {
    let line = line.trim_ascii();
    if line.len() > 1 << 16
        || line.first().is_none_or(|first| first.is_ascii_graphic() && !first.is_ascii_digit())
    {
        return None;
    }
    let mut rest = std::str::from_utf8(line).ok()?;
    let mut number = || {
        let text = rest.trim_start_matches(is_gap);
        rest = text.trim_start_matches(|c| narrow(c).is_ascii_digit());
        let digits = text[..text.len() - rest.len()].chars().filter_map(|c| narrow(c).to_digit(10));
        let value =
            digits.fold(0usize, |value, digit| value.saturating_mul(10).saturating_add(digit as usize));
        // Digits with a leading zero are the cells of a map.
        let padded = text.len() - rest.len() > 1 && text.starts_with('0');
        (rest.len() < text.len() && !padded).then_some(value)
    };
    let numbers = [number()?, number()?];
    Some((numbers, rest.trim_matches(is_gap).to_owned()))
}

/// Moves past blank lines and fences, and says whether there were any.
pub(super) fn skip_filler(lines: &mut Lines<'_>) -> Result<bool, Error> {
    let first = lines.number();
    while lines.peek()?.is_some_and(is_filler) {
        lines.advance();
        if lines.number() - first > MAX_FILLER_LINES {
            let error = lines.blame(Error::new("expected a map, but found over a million blank lines"), 1);
            lines.close();
            return Err(error);
        }
    }
    Ok(lines.number() > first)
}

/// Whether the current line is a header, in a format whose maps may hold the digits 0 and 1.
/// `1 1` is one only above a row of one cell.
pub(super) fn is_header(lines: &mut Lines<'_>) -> Result<bool, Error> {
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

/// Moves past the lines of a title, where a header follows them and each passes `may_be_title`.
pub(super) fn skip_title(lines: &mut Lines<'_>, may_be_title: impl Fn(&[u8]) -> bool) -> Result<(), Error> {
    let header_line = lines.look_ahead(|lines| {
        for _ in 0..=MAX_TITLE_LINES {
            skip_filler(lines)?;
            if is_header(lines)? {
                return Ok(Some(lines.number()));
            }
            if !lines.peek()?.is_some_and(&may_be_title) {
                break;
            }
            lines.advance();
        }
        Ok::<_, Error>(None)
    })?;
    while header_line.is_some_and(|line| lines.number() < line) && lines.peek()?.is_some() {
        lines.advance();
    }
    Ok(())
}

/// Whether a line reads as words or a number, and not as a row of a map.
pub(super) fn is_prose(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let letters = text.chars().filter(|c| c.is_alphanumeric()).count();
    let is_bits = text.chars().all(|c| is_gap(c) || "01SEse".contains(c));
    !is_bits && 2 * letters > text.chars().filter(|&c| !is_gap(c)).count()
        || text.trim().len() == 1 && letters == 1
}
