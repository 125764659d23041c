//! Which characters and lines are only spacing.

use std::borrow::Cow;

/// The ASCII character that a full-width one or an unusual space stands for; any other character as it is.
pub fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        _ => c,
    }
}

/// Space of any kind, with the invisible characters that web pages and joined files leave behind.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Whether `c` only chooses how the emoji before it is drawn.
pub fn is_selector(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}')
}

pub fn without_selectors(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&c| !is_selector(c))
}

/// The whole number that a program has printed as a float, such as `1.0`, `1.` or `1.0e+00`; other text as it is.
pub fn plain_number(text: &str) -> Cow<'_, str> {
    let is_float =
        text.contains(['.', '+']) && text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    match is_float.then(|| text.parse::<f64>()) {
        Some(Ok(number)) if number.fract() == 0.0 && number.abs() < 1e15 => {
            (number as i64).to_string().into()
        }
        _ => text.into(),
    }
}

/// Whether `c` may stand between two cells.
pub fn is_gap(c: char) -> bool {
    is_space(c) || narrow(c) == ','
}

/// The number of characters in a line that are no gaps.
pub fn count_cells(line: &[u8]) -> usize {
    String::from_utf8_lossy(line).chars().filter(|&c| !is_gap(c)).count()
}

/// Whether a line opens or closes a Markdown code block.
pub fn is_fence(line: &[u8]) -> bool {
    match line.trim_ascii_start() {
        [0x80..=0xff, ..] => String::from_utf8_lossy(line).trim_start_matches(is_space).starts_with("```"),
        line => line.starts_with(b"```"),
    }
}

/// Whether a line is no part of any map: blank, or a Markdown fence.
#[inline]
pub fn is_filler(line: &[u8]) -> bool {
    match line.trim_ascii_start() {
        [first, ..] if first.is_ascii_graphic() && !b",`".contains(first) => false,
        line => is_fence(line) || std::str::from_utf8(line).is_ok_and(|text| text.chars().all(is_gap)),
    }
}
