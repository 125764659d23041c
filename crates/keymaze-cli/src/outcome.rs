//! The results that only the command gives as JSON. The library's `report` has those that all front ends share.

use keymaze::Route;
use serde::Serialize;

use crate::hint_table::Table;

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Outcome<'a> {
    /// Of `judge`.
    Answered {
        output: &'a str,
    },
    /// Of `prompt`.
    Written {
        prompt: &'a str,
    },
    /// Of `convert`.
    Converted {
        text: &'a str,
    },
    /// Of `check`, for a level that it passes over.
    Skipped {
        reason: &'a str,
    },
    /// Of `studio`.
    Serving {
        address: &'a str,
    },
    /// Of `render`.
    Rendered {
        output: &'a str,
        width: usize,
        height: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        route: Option<&'a Route>,
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<&'a str>,
    },
    /// Of `hint --table`.
    Solved(Table),
    Unsolvable(Table),
    /// Of `validate`.
    Valid {
        cases: usize,
    },
    Invalid {
        reason: &'a str,
        line: Option<usize>,
        column: Option<usize>,
    },
}
