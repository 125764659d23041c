//! Lines of whole numbers, such as the header of a map.

use smallvec::SmallVec;

use super::characters::{is_gap, narrow};

/// The numbers of a line that holds so many, and nothing else.
#[inline]
pub fn numbers<const N: usize>(line: &[u8]) -> Option<[usize; N]> {
    // Most lines are rows of a map, which their first character shows.
    if line.first().is_some_and(|first| first.is_ascii_graphic() && !first.is_ascii_digit()) {
        return None;
    }
    numbers_in(line, N)?.as_slice().try_into().ok()
}

pub fn numbers_in(line: &[u8], count: usize) -> Option<SmallVec<[usize; 4]>> {
    leading_numbers(line, count).filter(|(_, rest)| rest.is_empty()).map(|(numbers, _)| numbers)
}

/// The `count` numbers that a line starts with, and the rest of it.
pub fn leading_numbers(line: &[u8], count: usize) -> Option<(SmallVec<[usize; 4]>, &str)> {
    let line = line.trim_ascii();
    if line.len() > 1 << 16
        || line.first().is_none_or(|first| first.is_ascii_graphic() && !first.is_ascii_digit())
    {
        return None;
    }
    let mut rest = std::str::from_utf8(line).ok()?;
    let number = |_| {
        let text = rest.trim_start_matches(is_gap);
        let value;
        (value, rest) = leading_number(text)?;
        // Digits with a leading zero are the cells of a map.
        let is_padded = text.len() - rest.len() > 1 && text.starts_with('0');
        (!is_padded).then_some(value)
    };
    let numbers = (0..count).map(number).collect::<Option<_>>()?;
    Some((numbers, rest.trim_matches(is_gap)))
}

/// The width and the height that open a line such as `10x8:…`, the character after them, and the rest.
pub fn leading_size(line: &str) -> Option<([usize; 2], char, &str)> {
    let (width, rest) = leading_number(line.trim_start_matches(is_gap))?;
    let (height, rest) = leading_number(rest.strip_prefix(|c| matches!(narrow(c), 'x' | 'X' | '×'))?)?;
    let mut rest = rest.chars();
    Some(([width, height], narrow(rest.next()?), rest.as_str()))
}

/// The number that `text` starts with, or `usize::MAX` for a larger one, and the rest.
#[inline]
fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c| narrow(c).is_ascii_digit());
    let digits = text[..text.len() - rest.len()].chars().filter_map(|c| narrow(c).to_digit(10));
    let value = digits.fold(0usize, |value, digit| value.saturating_mul(10).saturating_add(digit as usize));
    (rest.len() < text.len()).then_some((value, rest))
}
