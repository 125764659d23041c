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
use crate::error::Error;
use crate::format::input::document::Document;
use crate::limits::Limits;

/// The text of `file`, with `edited` in place of the last of `levels`, which are the file's from its start.
pub fn save(file: &str, levels: &[(Notation, &Document)], edited: &Draft) -> Result<String, Error> {
    edited.require_shown_start()?;
    let &(notation, document) = levels.last().ok_or_else(cannot_edit)?;
    let own = document.text.trim_end();
    let before = Value::Object(notation.deserialize(document)?);
    let after = fields::revised(&before, &notation.parse(document)?, edited);
    if after == before {
        return Ok(file.into());
    }
    let patched = match notation {
        Notation::Toml => toml::patched(own, &before, &after)?,
        Notation::Json => json::patched(own, &after).ok_or_else(cannot_edit)?,
    };
    let saved = Draft::new(notation.parse(&Document::new(&patched))?)?;
    if saved.tiles() != edited.tiles() {
        return Err(cannot_edit());
    }

    let mut whole = text::with_line_feeds(file);
    let pieces = levels.iter().map(|(_, document)| document.text.trim_end());
    let range = text::range_of_last(&whole, pieces).ok_or_else(cannot_edit)?;
    let patched = respelled(notation, patched.trim_end(), own, &whole[range.clone()]);
    whole.replace_range(range, &patched);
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

/// For a file that would not read back as edited, such as one whose legend has a range that hides a new entry.
fn cannot_edit() -> Error {
    Error::unsupported("this file is written in a way that cannot be edited in place")
        .with_help("save the level under another name")
}
