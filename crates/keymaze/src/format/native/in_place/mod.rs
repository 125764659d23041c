//! Saves a draft into the file that it came from, and changes only what was edited.
//!
//! `fields` works out what the file's own values should become. `toml` and `json` then make the text say
//! that, and leave comments, spacing and order as they are.

mod fields;
mod json;
mod map;
mod text;
mod toml;

use serde_json::Value;

use super::draft::Draft;
use super::read::Notation;
use crate::error::{Error, ErrorKind};
use crate::format::input::document::Document;
use crate::limits::Limits;

/// The text of `file`, with `edited` in place of the last of `levels`, which are the file's from its start.
pub fn save(file: &str, levels: &[(Notation, &Document)], edited: &Draft) -> Result<String, Error> {
    edited.require_shown_start()?;
    let &(notation, document) = levels.last().ok_or_else(not_as_read)?;
    let own = document.text.trim_end();
    let before = Value::Object(notation.deserialize(document)?);
    let after = fields::revised(&before, &notation.parse(document)?, edited);
    if after == before {
        return Ok(file.into());
    }
    let patched = match notation {
        Notation::Toml => toml::patched(own, &before, &after)?,
        Notation::Json => json::patched(own, &after).ok_or_else(not_as_read)?,
    };
    let saved = Draft::new(notation.parse(&Document::new(&patched))?)?;
    if saved.tiles() != edited.tiles() {
        return Err(not_as_read());
    }

    let mut whole = text::with_line_feeds(file);
    let pieces = levels.iter().map(|(_, document)| document.text.trim_end());
    let place = text::place_of_last(&whole, pieces).ok_or_else(not_as_read)?;
    let patched = respelled(notation, patched.trim_end(), own, &whole[place.clone()]);
    whole.replace_range(place, &patched);
    Ok(text::with_endings_of(file, &whole))
}

/// Gives the lines that were not edited their full-width signs back, unless that would change what the level means.
fn respelled(notation: Notation, patched: &str, read: &str, written: &str) -> String {
    if read == written {
        return patched.into();
    }
    let meaning = |text: &str| {
        notation.deserialize::<Value>(&Document::new(text).checked(&Limits::default()).ok()?).ok()
    };
    let restored = text::with_lines_as_written(patched, read, written);
    if meaning(&restored) == meaning(patched) { restored } else { patched.into() }
}

/// As where a later range in a legend hides a new entry.
fn not_as_read() -> Error {
    Error::of_kind(ErrorKind::Unsupported, "this file is written in a way that cannot be edited in place")
        .with_help("save the level under another name")
}
