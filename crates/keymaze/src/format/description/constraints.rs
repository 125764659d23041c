//! The `[constraints]` table: what a problem's statement promises of its input.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::fields::field;
use crate::format::input::values::Table;
use crate::level::Range;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(expecting = "a table of ranges, such as rows = { min = 1, max = 100 }")]
pub(crate) struct Constraints {
    /// How often each cell may occur in one map, as the map spells it.
    #[serde(default)]
    pub tiles: Table<BTreeMap<String, Range>>,
    /// The cell that stands all round each map.
    pub border: Option<String>,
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
}
