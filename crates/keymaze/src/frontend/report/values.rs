//! The values that JSON has in another form than Rust does.

use serde::{Serialize, Serializer};

use crate::level::Position;
use crate::play::{Route, Status};

/// As its text.
impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

/// As its text, `row:column` from 1.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// As its [code](Status::code).
impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

/// The cell of a lone walker, or a list of those of several.
#[derive(Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "types", schemars(rename = "Walkers"))]
pub enum Walkers<'a, Cell = Position> {
    /// A lone walker.
    One(Cell),
    /// In the reading order of their starts.
    Several(&'a [Cell]),
}

impl<'a, Cell: Copy> Walkers<'a, Cell> {
    /// For walkers on these cells.
    pub fn at(cells: &'a [Cell]) -> Self {
        if let [only] = *cells { Walkers::One(only) } else { Walkers::Several(cells) }
    }
}

#[cfg(feature = "types")]
crate::format::described! {
    Route: |_| schemars::json_schema!({"type": "string"}),
    Position: |_| schemars::json_schema!({"type": "string", "description": "A cell, as `row:column` from 1."}),
    Status: |_| {
        let all = [Status::Unfinished, Status::Won, Status::Lost(crate::play::Loss::Pit), Status::Illegal, Status::Limit];
        schemars::json_schema!({"enum": all})
    },
}
