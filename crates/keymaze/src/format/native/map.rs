//! The field `map` of a native level.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::error::Error;
use crate::format::description::{Description, Numbers};
use crate::format::input::characters::plain_number;
use crate::format::input::document::Document;
use crate::format::input::lines::{LINE_OVERHEAD, UNTIMED_BYTES};
use crate::format::legend::Legend;
use crate::format::settings::Settings;
use crate::format::text::finish;
use crate::format::text::rows::{self, MapBuilder};
use crate::level::{Grid, Level, check_size};
use crate::limits::{Budget, Limits};

/// The rows of a map, written as one string or as a list. A listed row may be a list of its cells.
#[derive(Clone, Debug, Serialize)]
pub struct Map(pub Vec<String>);

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Map(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Map {
    type Value = Map;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a string, or a list of rows")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Map, E> {
        Ok(Map(vec![text.to_owned()]))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Map, A::Error> {
        let cell = |cell: &Value| match cell {
            Value::String(text) => Some(text.clone()),
            Value::Number(digit) => Some(plain_number(&digit.to_string()).into_owned()),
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
        lines.filter(|row| legend.cells(row).next().is_some())
    }

    /// The grid that these rows spell in a format. An error names a cell.
    pub fn grid(&self, format: &Description, limits: &Limits) -> Result<Grid, Error> {
        let (legend, rows) = (&format.legend, self.rows(&format.legend));
        let widths = rows.clone().map(|row| rows::width(legend, row.as_bytes()));
        let width = widths.take(if format.ragged.is_some() { usize::MAX } else { 1 }).max().unwrap_or(0);
        check_size(width, 1)?;
        let (mut map, budget) = (MapBuilder::new(format, limits, width), Budget::new(limits));
        for (index, row) in rows.enumerate() {
            budget.work(if index * (width + LINE_OVERHEAD) > UNTIMED_BYTES { row.len() } else { 0 })?;
            map.push(row.as_bytes())?;
        }
        Ok(map.finish())
    }

    /// The level that these rows spell in a format. An error names a cell.
    pub fn build(
        &self,
        format: &Description,
        settings: &Settings,
        numbers: &Numbers<'_>,
    ) -> Result<Level, Error> {
        finish::level_with(self.grid(format, &settings.limits)?, format, settings, numbers)
    }

    /// As [`build`](Self::build), but an error points into `document`, from `offset` on.
    pub fn level(
        &self,
        format: &Description,
        settings: &Settings,
        numbers: &Numbers<'_>,
        (document, offset): (&Document, usize),
    ) -> Result<Level, Error> {
        let (legend, rows) = (&format.legend, self.rows(&format.legend));
        self.build(format, settings, numbers).map_err(|error| {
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
