//! A level as an editor holds it: spelled as its author spelled it, and perhaps not yet playable.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::fields::{Version, Written};
use super::map::Map;
use super::write::{self, to_toml};
use crate::error::{Error, printable_json};
use crate::format::input::characters::narrow;
use crate::format::input::document::Document;
use crate::format::input::suggestion::with_suggestion;
use crate::format::legend::Legend;
use crate::format::settings::Settings;
use crate::format::start::hidden_start;
use crate::level::{Level, Notes, Position, Rules, Tile};
use crate::limits::{Budget, Limits};

/// The longest side of a draft.
const MAX_SIDE: usize = 200;

/// A native level whose rows are equally long and hold only known characters, with no gaps between them.
/// It may lack a start or a portal's partner, or break any other rule of a [`Level`].
pub struct Draft {
    pub(super) written: Written,
    pub(super) legend: Legend,
    /// A start that the map cannot show, such as one in a wall.
    start: Option<Position>,
}

impl Draft {
    pub(crate) fn new(written: Written) -> Result<Draft, Error> {
        let format = written.format();
        let legend = format.legend.clone();
        let known = |(_, c)| if legend.exact(c).is_some() { c } else { narrow(c) };
        let cells = |row| legend.cells(row).map(known).take(MAX_SIDE + 1).collect();
        let map = Map(written.map.rows(&legend).take(MAX_SIDE + 1).map(cells).collect());
        check_side(map.0.iter().map(|row| row.chars().count()).fold(map.0.len(), usize::max))?;
        written.map.grid(&format, &Limits::default())?;
        Ok(Draft { written: Written { map, ..written }, legend, start: None })
    }

    /// That of a valid level.
    pub fn of_level(level: &Level) -> Result<Draft, Error> {
        check_side(level.width().max(level.height()))?;
        let draft = Draft::new(write::written(level, &Budget::new(&Limits::default()))?)?;
        Ok(Draft { start: hidden_start(level).map(|start| level.grid.position(start)), ..draft })
    }

    /// Reads the fields of a native level, or those that [`to_json`](Self::to_json) gives.
    pub fn from_json(mut fields: Value) -> Result<Draft, Error> {
        if let Some(meta) = fields["meta"].as_str().and_then(|text| text.parse().ok()) {
            fields["meta"] = meta;
        }
        let start = fields.as_object_mut().and_then(|fields| fields.shift_remove("start"));
        let start = start.map(|start| start.as_str().unwrap_or_default().parse()).transpose()?;
        let written = Written::deserialize(fields).map_err(|error| with_suggestion(&error.to_string()))?;
        Ok(Draft { start, ..Draft::new(written)? })
    }

    /// Its `meta` is JSON text, since JavaScript would round the numbers in it.
    pub fn to_json(&self) -> Value {
        let mut fields = json!(Written { version: Some(self.version()), ..self.written.clone() });
        if let Some(meta) = fields.get_mut("meta") {
            *meta = meta.to_string().into();
        }
        if let Some(start) = self.start {
            fields["start"] = json!(start);
        }
        fields
    }

    /// The level, if it is valid.
    pub fn level(&self, limits: &Limits) -> Result<Level, Error> {
        let settings = Settings { hidden_start: self.start, limits: limits.clone(), ..Settings::default() };
        self.written.clone().level(&settings, &Document::new(""))
    }

    /// Its own, over the default ones.
    pub fn rules(&self) -> Rules {
        Rules::default().with(&self.written.rules.unwrap_or_default())
    }

    /// The tile of each cell, row by row.
    pub fn tiles(&self) -> Vec<Vec<&Tile>> {
        let tiles = |row: &String| row.chars().filter_map(|c| self.legend.tile(c)).collect();
        self.written.map.0.iter().map(tiles).collect()
    }

    /// Gives the cell `at` the character of the cell `model`, or without one the first character for `tile`.
    pub(in crate::format) fn redraw(&mut self, at: Position, model: Option<Position>, tile: &Tile) {
        let rows = &mut self.written.map.0;
        let of_model = model.and_then(|model| rows[model.row].chars().nth(model.column));
        let new = of_model.or_else(|| self.legend.entries().find(|(_, own)| *own == tile).map(|(c, _)| c));
        let cells = rows[at.row].chars().enumerate();
        rows[at.row] =
            cells.map(|(column, old)| new.filter(|_| column == at.column).unwrap_or(old)).collect();
    }

    /// The characters that the map uses.
    pub(super) fn characters(&self) -> BTreeMap<char, &Tile> {
        let cells = self.written.map.0.iter().flat_map(|row| row.chars());
        cells.filter_map(|c| Some((c, self.legend.tile(c)?))).collect()
    }

    /// The first version of the level format that can hold it.
    pub(super) fn version(&self) -> Version {
        let Written { minimize, expect, .. } = self.written;
        let notes = Notes { minimize, expect: expect.unwrap_or_default(), ..Notes::default() };
        let least = self.rules().format_version().max(notes.format_version());
        Version(
            self.characters()
                .values()
                .map(|tile| tile.format_version_under(&self.rules()))
                .fold(least, u32::max),
        )
    }

    pub(super) fn require_shown_start(&self) -> Result<(), Error> {
        let Some(start) = self.start else { return Ok(()) };
        let message = format!("a native level cannot start on the tile at {start}");
        Err(Error::unsupported(message).with_help("put the start on a cell of its own"))
    }

    /// The text of a new TOML file.
    pub fn to_toml(&self) -> Result<String, Error> {
        to_toml(self.for_file()?)
    }

    /// The text of a new JSON file.
    pub fn to_json_text(&self) -> Result<String, Error> {
        Ok(printable_json(&json!(self.for_file()?)) + "\n")
    }

    fn for_file(&self) -> Result<Written, Error> {
        self.require_shown_start()?;
        let (version, mut written) = (self.version(), self.written.clone());
        // An entry that the map does not use must not keep an older release from opening it.
        if let Some(own) = &mut written.legend {
            own.0.retain(|(_, tile)| tile.format_version() <= version.0);
        }
        written.legend.take_if(|own| own.0.is_empty());
        written.rules = Some(self.rules().as_changes()).filter(|_| self.rules() != Rules::default());
        Ok(Written { version: Some(version), ..written })
    }
}

fn check_side(cells: usize) -> Result<(), Error> {
    if cells > MAX_SIDE {
        let message = format!(
            "the studio shows levels of up to {MAX_SIDE} cells a side; use `keymaze analyze` for larger ones"
        );
        return Err(Error::too_large(message));
    }
    Ok(())
}
