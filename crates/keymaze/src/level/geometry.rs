//! Positions and directions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::Error;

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

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |digits: &str| digits.trim().parse::<usize>().ok()?.checked_sub(1);
        text.split_once(':')
            .and_then(|(row, column)| Some(Position::new(number(row)?, number(column)?)))
            .ok_or_else(|| {
                Error::new(format!("expected ROW:COLUMN, counted from 1, such as 3:7; found `{text}`"))
            })
    }
}

/// The way that a move goes or a tile points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Direction {
    /// The four straight directions, then the four diagonals.
    pub const ALL: [Direction; 8] = {
        use Direction::*;
        [Up, Down, Left, Right, UpLeft, UpRight, DownLeft, DownRight]
    };

    /// How a route spells it: `U`, `DR`.
    pub fn letters(self) -> &'static str {
        ["U", "D", "L", "R", "UL", "UR", "DL", "DR"][self as usize]
    }

    /// The change of row and of column in one step.
    pub const fn offset(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)][self as usize]
    }

    pub(crate) fn opposite(self) -> Direction {
        use Direction::*;
        [Down, Up, Right, Left, DownRight, DownLeft, UpRight, UpLeft][self as usize]
    }

    pub(crate) fn is_straight(self) -> bool {
        (self as usize) < 4
    }
}
