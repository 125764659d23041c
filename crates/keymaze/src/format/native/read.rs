//! Reads native levels from TOML and JSON documents.

use std::borrow::Cow;

use serde_json::Value;

use super::fields::{Written, mark_newer_version};
use crate::error::Error;
use crate::format::description::{Description, bare_map};
use crate::format::input::document::{self, Document};
use crate::format::legend::Entries;
use crate::format::settings::Settings;
use crate::format::tile_entry::TileEntry;
use crate::level::{Goal, Level, Notes, RuleChanges};

/// What a native level is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Toml,
    Json,
}

impl Notation {
    pub fn parse(self, Document { text, first_line }: &Document) -> Result<Written, Error> {
        let written = match self {
            Notation::Toml => document::from_toml(text, *first_line).map(Written::with_dates_as_text),
            Notation::Json => document::from_json(text, *first_line),
        };
        written.map_err(mark_newer_version)
    }

    pub(in crate::format) fn level(self, document: &Document, settings: &Settings) -> Result<Level, Error> {
        self.parse(document)?.level(settings, document)
    }
}

impl Written {
    /// With the caller's tiles and rules in place of its own.
    pub(in crate::format) fn with(mut self, settings: &Settings) -> Result<Written, Error> {
        if !settings.tiles.is_empty() {
            let (Entries(own), Entries(given)) =
                (self.legend.get_or_insert_default(), TileEntry::as_legend(&settings.tiles)?);
            own.retain(|(c, _)| given.iter().all(|(other, _)| other != c));
            own.extend(given);
        }
        let rules = self.rules.unwrap_or_default().overridden_by(&settings.rules);
        Ok(Written { rules: Some(rules).filter(|rules| *rules != RuleChanges::default()), ..self })
    }

    /// A bare map's format, with this legend.
    pub(super) fn format(&self) -> Cow<'static, Description> {
        let mut format = Cow::Borrowed(&**bare_map());
        if let Some(entries) = &self.legend {
            format.to_mut().legend = format.legend.extended(entries.clone(), false);
        }
        format
    }

    /// The level. Its errors point into `document`.
    pub(super) fn level(self, settings: &Settings, document: &Document) -> Result<Level, Error> {
        if self.meta.iter().flat_map(|meta| meta.values()).any(|value| depth(value) >= document::MAX_DEPTH) {
            return Err(document.blame(document::too_deep(), document.text.find("meta").unwrap_or(0)));
        }
        let written = self.with(settings)?;
        let mut settings = Settings { rules: written.rules.unwrap_or_default(), ..settings.clone() };
        if !settings.goal_follows_map {
            settings.rules.goal.get_or_insert(Goal::Exit);
        }
        let mut level =
            written.map.level(&written.format(), &settings, document, map_offset(&document.text))?;
        let Written { title, minimize, solution, meta, legend, expect, .. } = written;
        level.characters = legend.unwrap_or_default().0;
        *level.notes_mut() = Notes { title, minimize, expect: expect.unwrap_or_default(), solution, meta };
        Ok(level)
    }

    fn with_dates_as_text(mut self) -> Written {
        self.meta.iter_mut().flat_map(|meta| meta.values_mut()).for_each(dates_to_text);
        self
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// Where the value of the field `map` starts.
fn map_offset(text: &str) -> usize {
    let value = text.match_indices("map").find_map(|(index, name)| {
        let rest = text[index + name.len()..].trim_start_matches(['"', ' ', '\t']);
        Some(text.len() - rest.strip_prefix(['=', ':'])?.trim_start().len())
    });
    value.unwrap_or(0)
}

/// JSON has no dates, so a TOML date is kept as its text.
fn dates_to_text(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(dates_to_text),
        Value::Object(fields) => match fields.iter().next() {
            Some((key, date)) if key.starts_with("$__toml_private") => *value = date.clone(),
            _ => fields.values_mut().for_each(dates_to_text),
        },
        _ => {}
    }
}

/// Cuts a JSON document into its levels: one, a list of them, or one after another.
pub fn split_json(document: &Document) -> Result<Vec<Document>, Error> {
    let text = document.text.as_str();
    let values: Result<Vec<&serde_json::value::RawValue>, _> = if text.trim_start().starts_with('[') {
        serde_json::from_str(text)
    } else {
        serde_json::Deserializer::from_str(text).into_iter().collect()
    };
    let values = values.map_err(|error| document::json_error(&error, text, document.first_line))?;
    let (mut counted_to, mut first_line) = (0, document.first_line);
    let pieces = values.into_iter().map(|value| {
        let start = value.get().as_ptr().addr() - text.as_ptr().addr();
        first_line += text[counted_to..start].matches('\n').count();
        counted_to = start;
        Document { text: value.get().to_owned(), first_line }
    });
    Ok(pieces.collect())
}
