//! Saves a draft into the file that it came from, and changes only what was edited.
//!
//! `fields` works out what the file's own values should become. `toml` and `json` then make the text say
//! that, and leave comments, spacing and order as they are.

mod fields;
mod json;
mod map;
mod toml;

use serde_json::Value;

use super::draft::Draft;
use super::read::Notation;
use crate::error::{Error, ErrorKind};
use crate::format::input::document::{self, Document};

/// The text of `file`, with `edited` in place of the last of `levels`, which are the file's from its start.
pub fn save(file: &str, levels: &[(Notation, &Document)], edited: &Draft) -> Result<String, Error> {
    edited.require_shown_start()?;
    let (text, mut end) = (file.replace("\r\n", "\n"), 0);
    for (_, document) in levels {
        let own = document.text.trim_end();
        end += text[end..].find(own).ok_or_else(not_as_read)? + own.len();
    }
    let &(notation, document) = levels.last().ok_or_else(not_as_read)?;
    let own = document.text.trim_end();
    let before = Value::Object(match notation {
        Notation::Toml => document::from_toml(own, document.first_line)?,
        Notation::Json => document::from_json(own, document.first_line)?,
    });
    let after = fields::revised(&before, &notation.parse(document)?, edited);
    if after == before {
        return Ok(file.into());
    }
    let patched = match notation {
        Notation::Toml => toml::patched(own, &before, &after)?,
        Notation::Json => json::patched(own, &after).ok_or_else(not_as_read)?,
    };
    let saved = Draft::new(notation.parse(&Document { text: patched.clone(), first_line: 1 })?)?;
    if saved.tiles() != edited.tiles() {
        return Err(not_as_read());
    }
    let text = [&text[..end - own.len()], patched.trim_end(), &text[end..]].concat();
    Ok(if file.contains("\r\n") { text.replace('\n', "\r\n") } else { text })
}

/// As where the reader had to mend full-width punctuation, or a later range in a legend hides a new entry.
fn not_as_read() -> Error {
    Error::of_kind(ErrorKind::Unsupported, "this file is written in a way that cannot be edited in place")
        .with_help("save the level under another name")
}
