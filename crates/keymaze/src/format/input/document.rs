//! TOML and JSON documents: reading them whole, and errors that point into them.

use std::path::Path;

use serde::de::{Deserialize, DeserializeOwned, IgnoredAny};
use serde_json::value::RawValue;
use toml_parser::lexer::TokenKind;

use super::characters::{is_space, narrow};
use super::lines::{Lines, as_text, check_held, skip_filler};
use super::suggestion::with_suggestion;
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};

/// The deepest that tables, lists or elements may nest.
pub const MAX_DEPTH: usize = 64;

/// How the TOML parser's messages about a backslash begin. Its errors have no kinds.
const BAD_TOML_ESCAPES: [&str; 2] = ["missing escaped value", "too few unicode value digits"];

/// Text, with the number of its first line in its file.
#[derive(Debug)]
pub struct Document {
    pub text: String,
    pub first_line: usize,
}

impl Document {
    /// A whole file.
    pub fn new(text: impl Into<String>) -> Document {
        Document { text: text.into(), first_line: 1 }
    }

    /// The rest of the input, with every line ending as LF, up to any Markdown fence that closes it.
    pub fn rest(lines: &mut Lines<'_>, limits: &Limits) -> Result<Document, Error> {
        let mut document = Document { text: String::new(), first_line: lines.number() };
        let (budget, mut fence) = (Budget::new(limits), None);
        while let (number, Some(line)) = (lines.number(), lines.peek()?) {
            let line = as_text(line, number)?;
            if !line.chars().all(is_space) {
                let is_fence = line.trim_matches(is_space).bytes().all(|byte| byte == b'`');
                fence = is_fence.then_some(document.text.len());
            }
            check_held(document.text.len() + line.len(), &budget)?;
            document.text.try_reserve(line.len() + 1).map_err(|_| Stop::Memory)?;
            document.text.extend([line, "\n"]);
            lines.advance();
        }
        document.text.truncate(fence.unwrap_or(usize::MAX));
        document.checked(limits)
    }

    /// Refuses a document whose parsed form could pass the memory limit. In one that was copied from a web page,
    /// replaces the unusual spaces, and if that is not enough, the full-width characters too.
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
        // A valid document stays as it is, since a title or a legend may mean these characters. Only one that
        // has them pays for this check of its syntax.
        let narrow_space = |c: char| if narrow(c) == ' ' { ' ' } else { c };
        for replace in [narrow_space, narrow] {
            if !self.text.is_ascii() && self.text.chars().any(|c| replace(c) != c) {
                if self.has_valid_syntax() {
                    break;
                }
                self.text = self.text.chars().map(replace).collect();
            }
        }
        Ok(self)
    }

    fn has_valid_syntax(&self) -> bool {
        self.is_xml()
            || self.text.trim_start().starts_with("[gd_")
            || serde_json::Deserializer::from_str(&self.text)
                .into_iter::<IgnoredAny>()
                .all(|value| value.is_ok())
            || self.toml::<IgnoredAny>().is_ok()
    }

    pub fn is_xml(&self) -> bool {
        self.text.trim_start().starts_with('<')
    }

    /// Points `error` at a byte of the text, unless it is a limit's.
    pub fn blame(&self, error: Error, offset: usize) -> Error {
        if error.stop().is_some() { error } else { error.at_offset(&self.text, self.first_line, offset) }
    }

    /// Gives the number of the line at each of some offsets, which must not fall.
    pub fn line_counter(&self) -> impl FnMut(usize) -> usize {
        let (mut counted_to, mut line) = (0, self.first_line);
        move |offset| {
            line += self.text[counted_to..offset].matches('\n').count();
            counted_to = offset;
            line
        }
    }

    pub fn toml<T: DeserializeOwned>(&self) -> Result<T, Error> {
        if let Some(offset) = find_deep_toml(&self.text) {
            return Err(self.blame(too_deep(), offset));
        }
        toml::from_str(&self.text).map_err(|error| {
            let mut refusal = with_suggestion(error.message());
            if BAD_TOML_ESCAPES.iter().any(|start| error.message().starts_with(start)) {
                refusal = refusal.with_help(r"to keep a `\`, use single quotes: '...', or ''' around a map");
            }
            self.blame(refusal, error.span().map_or(0, |span| span.start))
        })
    }

    pub fn json<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Error> {
        serde_json::from_str(&self.text).map_err(|error| self.json_error(&error))
    }

    /// Cuts JSON into its values: the items of a list, or else one value after another.
    pub fn split_json(&self) -> Result<Vec<Document>, Error> {
        let values: Vec<&RawValue> = if self.text.trim_start().starts_with('[') {
            self.json()?
        } else {
            let values = serde_json::Deserializer::from_str(&self.text).into_iter();
            values.collect::<Result<_, _>>().map_err(|error| self.json_error(&error))?
        };
        let mut line_at = self.line_counter();
        let documents = values
            .into_iter()
            .map(RawValue::get)
            .map(|text| Document { text: text.into(), first_line: line_at(offset_in(&self.text, text)) });
        Ok(documents.collect())
    }

    fn json_error(&self, error: &serde_json::Error) -> Error {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message);
        let offset = offset_of(&self.text, error.line(), error.column());
        match message {
            _ if error.is_eof() => {
                self.blame(Error::new(format!("the JSON is cut off: {message}")), self.text.trim_end().len())
            }
            "invalid escape" => self.blame(Error::new(message).with_help(r"write each `\` as `\\`"), offset),
            "recursion limit exceeded" => self.blame(too_deep(), offset),
            _ => self.blame(with_suggestion(message), offset),
        }
    }
}

/// As [`read_text`], from the file at `path`.
pub fn read_file(path: &Path) -> Result<String, Error> {
    read_text(std::fs::File::open(path).map_err(|error| Error::io("open it", &error))?)
}

/// A whole text file, in any encoding that a level may have, with every line ending as LF.
pub fn read_text(file: impl std::io::Read + Send) -> Result<String, Error> {
    let limits = Limits::default();
    let mut lines = Lines::new(file, &limits);
    let skipped = skip_filler(&mut lines)?.lines;
    Ok("\n".repeat(skipped) + &Document::rest(&mut lines, &limits)?.text)
}

/// Where `part`, which is a slice of `whole`, begins. `serde_json` gives a value's text, but not its span.
pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The offset of a parser's line and column, which count from 1.
pub fn offset_of(text: &str, line: usize, column: usize) -> usize {
    text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum::<usize>()
        + column.saturating_sub(1)
}

pub fn too_deep() -> Error {
    Error::too_large(format!("tables and lists nest past the limit of {MAX_DEPTH} deep"))
        .with_help("flatten them")
}

/// Where tables and lists first nest well past the limit. The parser bounds each dotted key and each run of
/// brackets at 80, but not their product, which can overflow the stack.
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
