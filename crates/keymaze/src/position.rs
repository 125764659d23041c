//! A place on a map. Errors point at one, so it lies below every other module.

use std::fmt;

/// A cell of a map. The fields count from 0; as text it is `row:column`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The row, from 0 at the top.
    pub row: usize,
    /// The column, from 0 at the left.
    pub column: usize,
}

impl Position {
    /// The cell at this row and column, both from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Position { row, column }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.row.saturating_add(1), self.column.saturating_add(1))
    }
}
