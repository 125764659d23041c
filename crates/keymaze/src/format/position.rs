//! Reads a position as people write it.

use std::str::FromStr;

use crate::error::Error;
use crate::level::Position;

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
