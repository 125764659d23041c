//! A game's own JSON, of which a format names the fields that are the map and the title.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::description::{Description, JsonFields};
use super::input::document::{Document, offset_in};
use super::literal::Literal;
use super::settings::Settings;
use crate::error::Error;
use crate::level::Level;

/// The text of the field at `path`, which has dots between its names.
fn field<'a>(document: &'a Document, path: &str) -> Option<&'a str> {
    path.split('.').try_fold(document.text.as_str(), |text, name| {
        Some(serde_json::from_str::<BTreeMap<String, &RawValue>>(text).ok()?.get(name)?.get())
    })
}

/// Where that field lies in the document. `key` is the format's name for it.
fn required(document: &Document, path: &str, key: &str) -> Result<std::ops::Range<usize>, Error> {
    let Some(text) = field(document, path) else {
        let error = Error::new(format!("expected an object with the field `{path}`"));
        return Err(
            document.blame(error.with_help(format!("correct the file, or the format's `json.{key}`")), 0)
        );
    };
    let start = offset_in(&document.text, text);
    Ok(start..start + text.len())
}

/// Cuts a file into its levels.
pub(super) fn split(document: &Document, fields: &JsonFields) -> Result<Vec<Document>, Error> {
    let Some(path) = &fields.levels else { return document.split_json() };
    document.json::<serde::de::IgnoredAny>()?;
    let bytes = required(document, path, "levels")?;
    let first_line = document.line_counter()(bytes.start);
    Document { text: document.text[bytes].into(), first_line }.split_json()
}

pub(super) fn level(
    document: &Document,
    format: &Arc<Description>,
    fields: &JsonFields,
    settings: &Settings,
) -> Result<Level, Error> {
    let literal = Literal::within(document, required(document, &fields.map, "map")?, &settings.limits)?;
    let mut level = literal.read(Some(Arc::clone(format)), settings)?.1?;
    let title = fields.title.as_ref().and_then(|path| field(document, path)).filter(|&text| text != "null");
    level.notes_mut().title = title.map(|text| serde_json::from_str(text).unwrap_or_else(|_| text.into()));
    Ok(level)
}
