//! The native level, in TOML or JSON.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::ReadOptions;
use super::description::{Description, bare_map};
use super::document::{self, Document};
use super::legend::{Entries, Legend};
use super::place;
use super::rows::{self, MapBuilder};
use crate::level::check_size;
use crate::limits::Budget;
use crate::{Error, Expect, Level, Notes, RuleChanges};

/// The newest version of the level format.
pub(super) const VERSION: u32 = 1;

/// A level as it is written.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a level: a table with a `map`")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(title = "keymaze level"))]
pub(super) struct Written {
    /// The version of the format.
    pub version: Option<Version>,
    /// Its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Its cells, a character each.
    pub map: Map,
    /// A route that should win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    /// Rules that differ from the usual ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<RuleChanges>,
    /// Characters to add or redefine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legend: Option<Entries>,
    /// What a check holds it to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<Expect>,
    /// Anything else, kept as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meta: Option<serde_json::Map<String, Value>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub(super) struct Version(pub u32);

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            1..=VERSION => Ok(Version(number)),
            _ => {
                Err(format!("this keymaze reads levels of version {VERSION}, not {number}; a newer one may"))
            }
        }
    }
}

/// The rows of a map, written as one string or as a list. A listed row may be a list of its cells.
#[derive(Debug, Serialize)]
pub(super) struct Map(pub Vec<String>);

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Map(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Map {
    type Value = Map;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a map: a string, or a list of rows")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Map, E> {
        Ok(Map(vec![text.to_owned()]))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Map, A::Error> {
        let cell = |cell: &Value| match cell {
            Value::String(text) => Some(text.clone()),
            Value::Number(digit) => Some(digit.to_string()),
            _ => None,
        };
        let one_cell = |value: &Value| cell(value).filter(|text| text.chars().count() == 1);
        while let Some(row) = list.next_element()? {
            let text = match row {
                Value::String(text) => Some(text),
                Value::Array(cells) => cells.iter().map(one_cell).collect(),
                _ => None,
            };
            self.0.push(
                text.ok_or_else(|| de::Error::custom("expected a row: a string, or a list of characters"))?,
            );
        }
        Ok(self)
    }
}

impl Map {
    pub fn rows<'a>(&'a self, legend: &'a Legend) -> impl Iterator<Item = &'a str> + Clone {
        let lines = self.0.iter().flat_map(|text| text.split(['\n', '\r']));
        lines.filter(|row| rows::cells(legend, row).next().is_some())
    }

    /// The level that these rows spell in a format. An error points into `document`, from `offset` on.
    pub fn level(
        &self,
        format: &Description,
        options: &ReadOptions,
        document: &Document,
        offset: usize,
    ) -> Result<Level, Error> {
        let (legend, rows) = (&format.legend, self.rows(&format.legend));
        let build = || {
            let width = rows.clone().next().map_or(0, |row| rows::width(legend, row.as_bytes()));
            check_size(width, 1)?;
            let mut map = MapBuilder::new(legend, &options.limits, width);
            let budget = Budget::new(&options.limits);
            for (index, row) in rows.clone().enumerate() {
                // A small level is read whatever the time, so that its report can name it.
                budget.work(if index * (width + 32) > 1 << 20 { row.len() } else { 0 })?;
                map.push(row.as_bytes())?;
            }
            place::level(map.finish(), format, options)
        };
        build().map_err(|error| {
            if error.stop().is_some() {
                return error;
            }
            let found = error.cell().and_then(|cell| {
                let (row, start) = find_row(rows, cell.row, &document.text, offset)?;
                let before = rows::column_of(legend, row, cell.column) - 1;
                Some(start + row.chars().take(before).map(char::len_utf8).sum::<usize>())
            });
            document.blame(error, found.unwrap_or(offset))
        })
    }
}

/// A row and its offset in `text`, unless an escape sequence hides it or a row above it.
fn find_row<'a>(
    rows: impl Iterator<Item = &'a str>,
    index: usize,
    text: &str,
    from: usize,
) -> Option<(&'a str, usize)> {
    rows.take(index + 1).try_fold(("", from), |(above, start), row| {
        let from = start + above.len();
        Some((row, from + text[from..].find(row)?))
    })
}

impl Written {
    /// The level. It is written in `document`, at or after `offset`.
    pub fn level(self, options: &ReadOptions, document: &Document, offset: usize) -> Result<Level, Error> {
        if self.meta.iter().flat_map(|meta| meta.values()).any(|value| depth(value) >= document::MAX_DEPTH) {
            return Err(document.blame(document::too_deep(), document.text.find("meta").unwrap_or(0)));
        }
        let mut format = Cow::Borrowed(&**bare_map());
        if let Some(entries) = &self.legend {
            format.to_mut().legend = format.legend.extended(entries.clone(), false);
        }
        let mut options = options.clone();
        options.rules = self.rules.unwrap_or_default().overridden_by(&options.rules);
        let mut level = self.map.level(&format, &options, document, map_offset(&document.text, offset))?;
        level.characters = self.legend.unwrap_or_default().0;
        let Written { title, solution, meta, .. } = self;
        *level.notes_mut() = Notes { title, expect: self.expect.unwrap_or_default(), solution, meta };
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

/// Where the value of the next `map` field starts.
fn map_offset(text: &str, from: usize) -> usize {
    let value = text[from..].match_indices("map").find_map(|(index, name)| {
        let rest = text[from + index + name.len()..].trim_start_matches(['"', ' ', '\t']);
        Some(text.len() - rest.strip_prefix(['=', ':'])?.trim_start().len())
    });
    value.unwrap_or(from)
}

pub(super) fn from_toml(document: &Document, options: &ReadOptions) -> Result<Level, Error> {
    let mut written: Written = document::from_toml(&document.text, document.first_line)?;
    written.meta.iter_mut().flat_map(|meta| meta.values_mut()).for_each(dates_to_text);
    written.level(options, document, 0)
}

pub(super) fn from_json(document: &Document, options: &ReadOptions) -> Result<Level, Error> {
    document::from_json::<Written>(&document.text, document.first_line)?.level(options, document, 0)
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
pub(super) fn split_json(document: &Document) -> Result<Vec<Document>, Error> {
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
