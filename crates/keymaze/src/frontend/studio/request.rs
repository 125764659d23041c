//! What most requests hold: a level, and perhaps a route through it.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::Error;
use crate::format::Draft;
use crate::level::{Level, Position};
use crate::limits::Limits;
use crate::play::Route;

#[derive(Debug, Deserialize)]
pub(super) struct LevelRequest {
    level: Value,
    #[serde(default)]
    route: String,
}

impl LevelRequest {
    pub fn draft(&self) -> Result<Draft, Error> {
        Draft::from_json(self.level.clone())
    }

    pub fn level(&self, limits: &Limits) -> Result<Level, Error> {
        self.draft()?.level(limits)
    }

    pub fn level_and_route(&self, limits: &Limits) -> Result<(Level, Route), Error> {
        let level = self.level(limits)?;
        let route = Route::parse(&self.route, level.rules())?;
        Ok((level, route))
    }
}

pub(super) fn typed<T: DeserializeOwned>(request: Value) -> Result<T, Error> {
    serde_json::from_value(request).map_err(|error| Error::new(format!("bad request: {error}")))
}

/// A cell as the page has it: its row and column, from 0.
pub(super) type Pair = (usize, usize);

pub(super) fn pair(cell: Position) -> Pair {
    (cell.row, cell.column)
}

pub(super) fn pairs(cells: &[Position]) -> Vec<Pair> {
    cells.iter().copied().map(pair).collect()
}
