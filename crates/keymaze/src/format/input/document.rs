//! TOML and JSON documents: reading them whole, and errors that point into them.

use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use toml_parser::lexer::TokenKind;

use super::characters::{is_space, narrow};
use super::lines::{Lines, as_text, check_held, skip_filler};
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Limits, Stop};

/// The deepest that tables, lists or elements may nest.
pub const MAX_DEPTH: usize = 64;

/// Text, with the number of its first line in its file.
#[derive(Debug)]
pub struct Document {
    pub text: String,
    pub first_line: usize,
}

impl Document {
    /// The rest of the input, with every line ending as LF, up to any Markdown fence that closes it.
    pub fn rest(lines: &mut Lines<'_>, limits: &Limits) -> Result<Document, Error> {
        let mut document = Document { text: String::new(), first_line: lines.number() };
        let (budget, mut fence) = (Budget::new(limits), None);
        while let (number, Some(line)) = (lines.number(), lines.peek()?) {
            let line = as_text(line, number)?;
            if !line.chars().all(is_space) {
                fence = line
                    .trim_matches(is_space)
                    .bytes()
                    .all(|byte| byte == b'`')
                    .then_some(document.text.len());
            }
            check_held(document.text.len() + line.len(), &budget)?;
            document.text.try_reserve(line.len() + 1).map_err(|_| Stop::Memory)?;
            document.text.extend([line, "\n"]);
            lines.advance();
        }
        document.text.truncate(fence.unwrap_or(usize::MAX));
        document.checked(limits)
    }

    /// Refuses a document whose parsed form could pass the memory limit, and replaces the full-width
    /// characters and unusual spaces of one that was copied from a web page.
    pub fn checked(mut self, limits: &Limits) -> Result<Document, Error> {
        // The most bytes that parsing takes for each byte, and for each character that may begin a value.
        let (per_byte, per_value, signs) = match self.text.trim_start().bytes().next() {
            Some(b'<') => (5, 300, &b"<="[..]),
            Some(b'{' | b'[') => (4, 300, &b",:[{"[..]),
            _ => (12, 600, &b",=[{"[..]),
        };
        let values = self.text.bytes().filter(|byte| signs.contains(byte)).count();
        if !limits.allows(per_byte * self.text.len() + per_value * values) {
            return Err(Stop::Memory.into());
        }
        // A document that parses is never changed. Otherwise replace only the spaces first, then the rest.
        for only_spaces in [true, false] {
            let plain = |c: char| Some(narrow(c)).filter(|&plain| plain == ' ' || !only_spaces).unwrap_or(c);
            if !self.text.is_ascii() && self.text.chars().any(|c| plain(c) != c) && !parses(&self.text) {
                self.text = self.text.chars().map(plain).collect();
            }
        }
        Ok(self)
    }

    pub fn blame(&self, error: Error, offset: usize) -> Error {
        error.at_offset(&self.text, self.first_line, offset)
    }
}

/// A whole text file, in any encoding that a level may have, with every line ending as LF.
pub fn read_file(path: &Path) -> Result<String, Error> {
    read_text(std::fs::File::open(path).map_err(|error| Error::io("open it", &error))?)
}

/// As [`read_file`], from anywhere.
pub fn read_text(file: impl std::io::Read + Send) -> Result<String, Error> {
    let limits = Limits::default();
    let mut lines = Lines::new(file, &limits);
    let skipped = skip_filler(&mut lines)?.lines;
    Ok("\n".repeat(skipped) + &Document::rest(&mut lines, &limits)?.text)
}

fn parses(text: &str) -> bool {
    text.trim_start().starts_with('<')
        || serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>().all(|value| value.is_ok())
        || from_toml::<IgnoredAny>(text, 1).is_ok()
}

pub fn too_deep() -> Error {
    Error::of_kind(ErrorKind::TooLarge, format!("tables and lists nest past the limit of {MAX_DEPTH} deep"))
        .with_help("flatten them")
}

/// Where tables and lists first nest well past the limit. The parser bounds each dotted key and each
/// run of brackets, but not their product.
fn find_deep_toml(text: &str) -> Option<usize> {
    let (mut outer, mut depth) = (Vec::new(), 0);
    toml_parser::Source::new(text).lex().find_map(|token| {
        match token.kind() {
            TokenKind::Dot => depth += 1,
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => {
                depth += 1;
                outer.push(depth);
            }
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => {
                depth = outer.pop().unwrap_or(1) - 1
            }
            TokenKind::Comma | TokenKind::Newline => depth = outer.last().copied().unwrap_or(0),
            _ => {}
        }
        (depth > MAX_DEPTH + 8).then(|| token.span().start())
    })
}

pub fn from_toml<T: DeserializeOwned>(text: &str, first_line: usize) -> Result<T, Error> {
    if let Some(offset) = find_deep_toml(text) {
        return Err(too_deep().at_offset(text, first_line, offset));
    }
    toml::from_str(text).map_err(|error| {
        explain(error.message()).at_offset(text, first_line, error.span().map_or(0, |span| span.start))
    })
}

pub fn from_json<T: DeserializeOwned>(text: &str, first_line: usize) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| json_error(&error, text, first_line))
}

pub fn json_error(error: &serde_json::Error, text: &str, first_line: usize) -> Error {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message);
    if error.is_eof() {
        return Error::new(format!("the JSON is cut off: {message}")).at_offset(
            text,
            first_line,
            text.trim_end().len(),
        );
    }
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    explain(message).at_offset(text, first_line, line_start + error.column().saturating_sub(1))
}

/// What serde calls a type, and what a user would.
const PLAIN_WORDS: [(&str, &str); 14] = [
    ("expected u8", "expected a whole number up to 255"),
    ("expected u16", "expected a whole number up to 65,535"),
    ("expected u32", "expected a whole number"),
    ("expected u64", "expected a whole number"),
    ("expected usize", "expected a whole number"),
    ("expected i64", "expected a whole number"),
    ("expected f64", "expected a number"),
    ("expected a boolean", "expected true or false"),
    ("expected a sequence", "expected a list"),
    ("expected a map,", "expected a table,"),
    ("type: sequence", "type: a list"),
    ("type: map", "type: a table"),
    ("floating point", "number"),
    ("unknown variant", "unknown word"),
];

/// A parser's message as an error for a user. One of the form "unknown field `a`, expected `b` or `c`" gets
/// any known word that is near.
pub fn explain(message: &str) -> Error {
    if message.starts_with("recursion limit") {
        return too_deep();
    }
    let mut plain = message[..message.floor_char_boundary(400)].to_owned() + ",";
    for (theirs, ours) in PLAIN_WORDS {
        plain = plain.replace(theirs, ours);
    }
    plain.pop();
    for (theirs, ours) in [("expected struct ", "expected a table"), ("expected enum ", "expected a word")] {
        if let Some(at) = plain.rfind(theirs) {
            plain.replace_range(at.., ours);
        }
    }
    let mut words = message.split('`').skip(1).step_by(2);
    match words.next().filter(|_| message.starts_with("unknown")) {
        Some(found) => suggest(Error::new(plain), found, words),
        None => Error::new(plain),
    }
}

/// Adds the known word that `found` is a slip or a short form of, if there is one.
pub fn suggest<'a>(error: Error, found: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let found = found[..found.floor_char_boundary(64)].to_lowercase();
    let slips = |word: &str| strsim::osa_distance(&found, word);
    let is_near = |word: &&str| {
        let is_cut =
            found.len().min(word.len()) >= 3 && (word.starts_with(&found) || found.starts_with(word));
        is_cut || 3 * slips(word) <= found.len().max(word.len())
    };
    match known.filter(is_near).min_by_key(|word| slips(word)) {
        Some(word) => error.with_help(format!("did you mean `{word}`?")),
        None => error,
    }
}
