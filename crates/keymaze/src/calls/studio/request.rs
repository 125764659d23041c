//! What most requests hold: a level, and perhaps a route through it.

use serde::Deserialize;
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

/// A cell as the page has it.
pub(super) fn pair(cell: Position) -> [usize; 2] {
    [cell.row, cell.column]
}

pub(super) fn pairs(cells: &[Position]) -> Value {
    cells.iter().map(|&cell| Value::from(pair(cell))).collect()
}
