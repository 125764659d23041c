//! Cutting a loosely written route into moves, numbers and signs, and noting what stands between them.

use crate::level::{Direction, Rules};

/// No word for a direction has more bytes.
const LONGEST_WORD: usize = 12;

/// What may stand between moves and means nothing.
const PUNCTUATION: &str = ",;|-–—*\"'`“”‘’[](){}\u{feff}";
/// These ask for an arrow as text or as an emoji.
const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// In the order of [`Direction::ALL`].
const WORDS: [&[&str]; 8] = [
    &["u", "up", "north"],
    &["d", "down", "south"],
    &["l", "left", "west"],
    &["r", "right", "east"],
    &["ul", "upleft", "northwest"],
    &["ur", "upright", "northeast"],
    &["dl", "downleft", "southwest"],
    &["dr", "downright", "southeast"],
];
const ARROWS: [&str; 8] = ["↑⬆^", "↓⬇vV", "←⬅<", "→➡>", "↖", "↗", "↙", "↘"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// In letters.
    Word(Direction),
    Arrow(Direction),
    Number(u64),
    /// `x` or `*`, beside a count.
    Times,
    /// The `2:` of `2:U`, from 0.
    Walker(u8),
}

/// What stands between two tokens, from the closest to the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Nothing,
    Spaces,
    Punctuation,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub meaning: Meaning,
    pub gap_before: Gap,
    pub offset: usize,
}

/// The tokens of a text, or the offset of what is none.
pub(super) struct Tokens<'a> {
    text: &'a str,
    rules: &'a Rules,
    offset: usize,
    /// The label that the next item would have, in a text that began with `1.` or `1)`.
    next_label: Option<u64>,
    is_first: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, rules: &'a Rules) -> Self {
        Tokens { text, rules, offset: 0, next_label: None, is_first: true }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn previous(&self) -> Option<char> {
        self.text[..self.offset].chars().next_back()
    }

    /// The run of letters that begins here. With diagonals, it takes in the hyphen of `up-left`.
    fn word(&self) -> &'a str {
        let rest = self.rest();
        if self.previous().is_some_and(|c| c.is_ascii_alphabetic() && !matches!(c, 'x' | 'X')) {
            return "";
        }
        let is_joint = |at: usize| {
            self.rules.directions == 8
                && at > 0
                && rest[at + 1..].starts_with(|c: char| c.is_ascii_alphabetic())
        };
        let is_part =
            |&(at, byte): &(usize, u8)| byte.is_ascii_alphabetic() || b"-_".contains(&byte) && is_joint(at);
        let word = &rest[..rest.bytes().enumerate().take(LONGEST_WORD + 1).take_while(is_part).count()];
        word.strip_suffix(['x', 'X']).unwrap_or(word)
    }

    /// The length of the gap that begins here, and how loose it is.
    fn gap(&mut self) -> Option<(usize, Gap)> {
        let rest = self.rest();
        let (first, after) = rest.chars().next().map(|c| (c, &rest[c.len_utf8()..]))?;
        let ends_here =
            |text: &str| !text.starts_with(|c: char| !c.is_whitespace() && !PUNCTUATION.contains(c));
        if let Some(sign) = ["->", "=>", "-->"].into_iter().find(|&sign| rest.starts_with(sign)) {
            return Some((sign.len(), Gap::Punctuation));
        }
        match first {
            '*' if starts_with_count(after) => None,
            '\n' | '\r' => Some((1, Gap::Punctuation)),
            // A full stop, and not the dots that stand for moves left out.
            '.' if ends_here(after) => Some((1, Gap::Punctuation)),
            '0'..='9' => self.label().map(|len| (len, Gap::Punctuation)),
            _ if first.is_whitespace() => Some((first.len_utf8(), Gap::Spaces)),
            _ if VARIATION_SELECTORS.contains(&first) => Some((first.len_utf8(), Gap::Nothing)),
            _ if PUNCTUATION.contains(first) => Some((first.len_utf8(), Gap::Punctuation)),
            _ => {
                let word = self.word();
                // With diagonals, `up and left` could be one move or two.
                let joining_words = if self.rules.directions == 8 { &["then"][..] } else { &["then", "and"] };
                joining_words
                    .iter()
                    .any(|known| known.eq_ignore_ascii_case(word))
                    .then_some((word.len(), Gap::Punctuation))
            }
        }
    }

    /// The length of the label of an item in a numbered list, where one begins here.
    fn label(&mut self) -> Option<usize> {
        let (number, len) = number(self.rest());
        let expected = self.next_label.or(self.is_first.then_some(1))?;
        let stands_alone = self.previous().is_none_or(char::is_whitespace);
        (number == expected && stands_alone && self.rest()[len..].starts_with(['.', ')'])).then(|| {
            self.next_label = Some(expected + 1);
            len + 1
        })
    }

    /// The meaning and the length of the token that begins here.
    fn token(&self, first: char) -> Option<(Meaning, usize)> {
        let (rest, word) = (self.rest(), self.word());
        let directions = || self.rules.moves().iter().copied();
        let spelled = |word: &str| {
            let word = word.replace(['-', '_'], "").to_ascii_lowercase();
            directions().find(|&way| WORDS[way as usize].contains(&word.as_str())).map(Meaning::Word)
        };
        if first.is_ascii_digit() {
            let (number, len) = number(rest);
            if !rest[len..].starts_with(':') {
                return Some((Meaning::Number(number), len));
            }
            let is_walker = self.rules.movers() > 1 && (1..=self.rules.movers().into()).contains(&number);
            return is_walker.then(|| (Meaning::Walker(number as u8 - 1), len + 1));
        }
        if let Some(meaning) = spelled(word) {
            return Some((meaning, word.len()));
        }
        let meaning = match first {
            'x' | 'X' | '×' | '*' => Some(Meaning::Times),
            // With diagonals, `DR` is one move, so letters that run together could be read in two ways.
            _ if first.is_ascii_alphabetic() && self.rules.directions == 4 => spelled(&rest[..1]),
            _ => None,
        };
        let arrow = || directions().find(|&way| ARROWS[way as usize].contains(first)).map(Meaning::Arrow);
        Some((meaning.or_else(arrow)?, first.len_utf8()))
    }
}

impl Iterator for Tokens<'_> {
    type Item = Result<Token, usize>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut gap_before = Gap::Nothing;
        while let Some((len, gap)) = self.gap() {
            (self.offset, gap_before) = (self.offset + len, gap_before.max(gap));
        }
        let offset = self.offset;
        let Some((meaning, len)) = self.token(self.rest().chars().next()?) else { return Some(Err(offset)) };
        (self.offset, self.is_first) = (offset + len, false);
        Some(Ok(Token { meaning, gap_before, offset }))
    }
}

fn starts_with_count(text: &str) -> bool {
    text.strip_prefix(' ').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit())
}

/// The number that `text` begins with, and its length.
fn number(text: &str) -> (u64, usize) {
    let len = text.bytes().take_while(u8::is_ascii_digit).count();
    (text[..len].parse().unwrap_or(u64::MAX), len)
}
