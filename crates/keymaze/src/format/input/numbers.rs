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

/// The width and the height that open a line such as `10x8:…`, the character after them, and the rest.
pub fn leading_size(line: &str) -> Option<([usize; 2], char, &str)> {
    let mut rest = line.trim_start_matches(is_gap).chars();
    let mut number = || {
        let mut value = None::<usize>;
        loop {
            let c = narrow(rest.next()?);
            let Some(digit) = c.to_digit(10) else { return Some((value?, c)) };
            value = Some(value.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
        }
    };
    let ((width, times), (height, after)) = (number()?, number()?);
    matches!(times, 'x' | 'X' | '×').then_some(([width, height], after, rest.as_str()))
}
