//! The `[constraints]` table: what a problem's statement promises of its input.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Description, field};
use crate::error::Error;
use crate::format::input::document::suggest;
use crate::format::legend::Characters;
use crate::level::Range;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(expecting = "a table of ranges, such as rows = { min = 1, max = 100 }")]
pub(crate) struct Constraints {
    /// How often each cell may occur in one map, as the map spells it.
    #[serde(default)]
    pub tiles: BTreeMap<String, Range>,
    /// The cases of a file, the rows and columns of a map, and the numbers around it.
    #[serde(flatten)]
    pub numbers: BTreeMap<String, Range>,
}

impl Constraints {
    pub const CASES: &str = "cases";

    /// The range of a number. A square's size bounds both of its sides.
    pub fn of(&self, name: &str) -> Option<Range> {
        let is_side = [field::ROWS, field::COLUMNS].contains(&name);
        self.numbers.get(name).or_else(|| self.numbers.get(field::SIZE).filter(|_| is_side)).copied()
    }

    /// These with `changes`, of which a range such as `a-h` stands for each of its characters.
    pub(super) fn with(mut self, changes: Constraints, format: &Description) -> Result<Constraints, Error> {
        let mut known = vec![Self::CASES, field::ROWS, field::COLUMNS];
        known.extend(format.number_names().filter(|name| ![field::ROWS, field::COLUMNS].contains(name)));
        if let Some(name) = changes.numbers.keys().find(|name| !known.contains(&name.as_str())) {
            let known_names = known.join("`, `");
            let error =
                Error::new(format!("`constraints.{name}` bounds nothing: expected `tiles`, `{known_names}`"));
            return Err(suggest(error, name, known.into_iter()));
        }
        self.numbers.extend(changes.numbers);
        for (key, range) in changes.tiles {
            let cells: Vec<String> = match format.words {
                Some(_) => vec![key],
                None => Characters::try_from(key).map_err(Error::new)?.0.map(String::from).collect(),
            };
            if let Some(cell) = cells.iter().find(|cell| format.tile_spelled(cell).is_none()) {
                return Err(Error::new(format!(
                    "`constraints.tiles` counts `{cell}`, which is no tile of this format"
                )));
            }
            self.tiles.extend(cells.into_iter().map(|cell| (cell, range)));
        }
        Ok(self)
    }
}
