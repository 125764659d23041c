//! TOML and JSON documents: reading them whole, and errors that point into them.

use serde::de::DeserializeOwned;

use super::lines::{Lines, as_text, check_held};
use super::rows::is_space;
use crate::{Error, Limits, Stop};

/// Text, with the number of its first line in its file.
#[derive(Debug)]
pub(crate) struct Document {
    pub text: String,
    pub first_line: usize,
}

impl Document {
    /// The rest of the input, with every line ending as LF, up to any Markdown fence that closes it.
    pub(super) fn rest(lines: &mut Lines<'_>, limits: &Limits) -> Result<Document, Error> {
        let mut document = Document { text: String::new(), first_line: lines.number() };
        let mut fence = None;
        while let (number, Some(line)) = (lines.number(), lines.peek()?) {
            let line = as_text(line, number)?;
            if !line.chars().all(is_space) {
                fence = (line.trim() == "```").then_some(document.text.len());
            }
            check_held(document.text.len() + line.len(), limits)?;
            document.text.try_reserve(line.len() + 1).map_err(|_| Stop::Memory)?;
            document.text.extend([line, "\n"]);
            lines.advance();
        }
        document.text.truncate(fence.unwrap_or(usize::MAX));
        document.check_size(limits)?;
        Ok(document)
    }

    /// Refuses a document whose parsed form could pass the memory limit. Each value takes about
    /// a hundred times the one character that must separate it from the next.
    pub(super) fn check_size(&self, limits: &Limits) -> Result<(), Stop> {
        let values = self.text.bytes().filter(|byte| b",=[{".contains(byte)).count();
        if limits.allows(3 * self.text.len() + 128 * values) { Ok(()) } else { Err(Stop::Memory) }
    }

    pub fn blame(&self, error: Error, offset: usize) -> Error {
        error.at_offset(&self.text, self.first_line, offset)
    }
}

pub(crate) fn from_toml<T: DeserializeOwned>(text: &str, first_line: usize) -> Result<T, Error> {
    toml::from_str(text).map_err(|error| {
        explain(error.message()).at_offset(text, first_line, error.span().map_or(0, |span| span.start))
    })
}

pub(crate) fn from_json<T: DeserializeOwned>(text: &str, first_line: usize) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| json_error(&error, text, first_line))
}

pub(super) fn json_error(error: &serde_json::Error, text: &str, first_line: usize) -> Error {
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

/// Adds the nearest known word to a message of the form "unknown field `a`, expected `b` or `c`".
fn explain(message: &str) -> Error {
    let error = Error::new(&message[..message.floor_char_boundary(400)]);
    let mut words = message.split('`').skip(1).step_by(2);
    match words.next().filter(|_| message.starts_with("unknown")).and_then(|found| nearest(found, words)) {
        Some(known) => error.with_help(format!("did you mean `{known}`?")),
        None => error,
    }
}

pub(crate) fn nearest<'a>(found: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let found = found[..found.floor_char_boundary(64)].to_lowercase();
    known.max_by(|a, b| strsim::jaro_winkler(&found, a).total_cmp(&strsim::jaro_winkler(&found, b)))
}
