//! What most requests hold: a level, and perhaps a route through it.

use keymaze::frontend::Draft;
use keymaze::frontend::error;
use keymaze::{Error, ErrorKind, Level, Limits, Position, ReadOptions, Route};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

#[derive(Debug, Deserialize)]
pub(crate) struct LevelRequest {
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

pub(crate) fn typed<T: DeserializeOwned>(request: Value) -> Result<T, Error> {
    serde_json::from_value(request)
        .map_err(|fault| error(ErrorKind::Invalid, &format!("bad request: {fault}"), None))
}

/// The default options, within `limits`.
pub(crate) fn read_options(limits: &Limits) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.limits = limits.clone();
    options
}

/// A cell as the page has it: its row and column, from 0.
pub(crate) type Pair = (usize, usize);

pub(crate) fn pair(cell: Position) -> Pair {
    (cell.row, cell.column)
}

pub(crate) fn pairs(cells: &[Position]) -> Vec<Pair> {
    cells.iter().copied().map(pair).collect()
}
