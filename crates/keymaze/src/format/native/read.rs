//! Reads native levels from TOML and JSON documents.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::fields::{Written, mark_newer_version};
use crate::error::Error;
use crate::format::description::{Description, Numbers, bare_map};
use crate::format::input::document::{self, Document};
use crate::format::legend::Entries;
use crate::format::settings::Settings;
use crate::format::tile_entry::TileEntry;
use crate::format::tile_spec::unsupported_spelling;
use crate::level::{Goal, Level, Notes, RuleChanges};

/// What a native level is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Toml,
    Json,
}

impl Notation {
    pub(super) fn deserialize<T: DeserializeOwned>(self, document: &Document) -> Result<T, Error> {
        match self {
            Notation::Toml => document.toml(),
            Notation::Json => document.json(),
        }
    }

    pub fn parse(self, document: &Document) -> Result<Written, Error> {
        let mut written: Written = self.deserialize(document).map_err(mark_newer_version)?;
        if self == Notation::Toml {
            written.meta.iter_mut().flat_map(|meta| meta.0.values_mut()).for_each(dates_to_text);
        }
        Ok(written)
    }

    pub fn level(self, document: &Document, settings: &Settings) -> Result<Level, Error> {
        self.parse(document)?.level(settings, document)
    }
}

impl Written {
    /// With the caller's tiles and rules in place of its own.
    pub fn with(mut self, settings: &Settings) -> Result<Written, Error> {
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
        // JSON may nest deeper than TOML, and `meta` must still read back once it is written as TOML.
        if self.meta.iter().flat_map(|meta| meta.0.values()).any(|value| depth(value) >= document::MAX_DEPTH)
        {
            return Err(document.blame(document::too_deep(), document.text.find("meta").unwrap_or(0)));
        }
        let written = self.with(settings)?;
        let mut settings = Settings { rules: written.rules.unwrap_or_default(), ..settings.clone() };
        if !settings.goal_follows_map {
            settings.rules.goal.get_or_insert(Goal::Exit);
        }
        let mut level = written.map.level(
            &written.format(),
            &settings,
            &Numbers::default(),
            (document, map_offset(&document.text)),
        )?;
        let Written { title, minimize, solution, meta, legend, expect, .. } = written;
        level.characters = legend.unwrap_or_default().0;
        level.characters.retain(|(_, tile)| unsupported_spelling(tile).is_none());
        let (expect, meta) = (expect.unwrap_or_default(), meta.map(|meta| meta.0));
        *level.notes_mut() = Notes { title, minimize, expect, solution, meta };
        Ok(level)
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
