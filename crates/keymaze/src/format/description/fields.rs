//! The numbers above, below or beside a map, by name.

use serde::Deserialize;
use serde_json::{Map, Value};
use smallvec::SmallVec;

use crate::format::input::values::Table;

/// The names that have a meaning of their own.
pub(crate) mod field {
    pub const ROWS: &str = "rows";
    pub const COLUMNS: &str = "columns";
    /// Both of those, for a square map.
    pub const SIZE: &str = "size";
    /// The greatest answer that counts as solved.
    pub const LIMIT: &str = "limit";
    pub const START: [&str; 2] = ["start_row", "start_column"];
    pub const EXIT: [&str; 2] = ["exit_row", "exit_column"];

    /// Those that shape the level. Any other is kept in its `meta`.
    pub const OF_THE_MAP: [&str; 7] = [ROWS, COLUMNS, SIZE, START[0], START[1], EXIT[0], EXIT[1]];
}

/// The names of the numbers on each line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Fields(pub Vec<Vec<String>>);

impl TryFrom<String> for Fields {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text == "none" {
            return Ok(Fields::default());
        }
        let is_name = |word: &&str| {
            word.starts_with(|c: char| c.is_ascii_alphabetic())
                && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        if text.trim().is_empty() || !text.split_whitespace().all(|word| is_name(&word)) {
            return Err("expected \"none\", or a name for each number, as in \"limit rows columns\"".into());
        }
        let lines = text.lines().map(|line| line.split_whitespace().map(String::from).collect::<Vec<_>>());
        Ok(Fields(lines.filter(|names| !names.is_empty()).collect()))
    }
}

impl Fields {
    pub fn rows_columns() -> Fields {
        Fields(vec![vec![field::ROWS.into(), field::COLUMNS.into()]])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().flatten().map(String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    /// Whether it is one line of the rows and the columns, in either order.
    pub fn is_size_pair(&self) -> bool {
        matches!(&self.0[..], [line] if line.len() == 2) && self.has(field::ROWS) && self.has(field::COLUMNS)
    }

    /// Its lines, with the number that `value_of` gives each name.
    pub fn spell(&self, mut value_of: impl FnMut(&str) -> usize) -> String {
        let line = |names: &Vec<String>| {
            names.iter().map(|name| value_of(name).to_string()).collect::<Vec<_>>().join(" ") + "\n"
        };
        self.0.iter().map(line).collect()
    }
}

/// The values that stand beside a pasted array, in their order: the name of each, and those of its numbers.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Table<Map<String, Value>>")]
pub(crate) struct Values(pub Vec<(String, Fields)>);

impl TryFrom<Table<Map<String, Value>>> for Values {
    type Error = String;

    fn try_from(Table(table): Table<Map<String, Value>>) -> Result<Self, String> {
        let value = |(name, numbers): (String, Value)| {
            let fields = numbers.as_str().and_then(|text| Fields::try_from(text.to_owned()).ok());
            let refusal =
                || format!("expected `values.{name}` to name its numbers, as in \"start_row start_column\"");
            fields.filter(|fields| !fields.is_empty()).ok_or_else(refusal).map(|fields| (name, fields))
        };
        table.into_iter().map(value).collect::<Result<_, _>>().map(Values)
    }
}

impl Values {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn number_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().flat_map(|(_, fields)| fields.names())
    }
}

/// The numbers of one level.
#[derive(Default)]
pub(crate) struct Numbers<'a>(pub SmallVec<[(&'a str, usize); 4]>);

impl Numbers<'_> {
    pub fn get(&self, name: &str) -> Option<usize> {
        self.0.iter().find(|(own, _)| *own == name).map(|&(_, value)| value)
    }

    pub fn rows(&self) -> Option<usize> {
        self.get(field::ROWS).or_else(|| self.get(field::SIZE))
    }

    pub fn columns(&self) -> Option<usize> {
        self.get(field::COLUMNS).or_else(|| self.get(field::SIZE))
    }
}
