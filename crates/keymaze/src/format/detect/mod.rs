//! The guesses about a file, on which the readers call.
//!
//! A guess may forgive whatever cannot change the answer. Where two readings could answer differently, the file is
//! refused, with the cause and the setting for each. Once a format is named, whatever can be a row of it is one.
//!
//! | question | module |
//! | --- | --- |
//! | Is it text, TOML, JSON, XML or a program's list? | `syntax`, `literal`, `foreign` |
//! | Is it CSV, and what stands above the grid? | `table` |
//! | Which text format is it? | `census`, `fit`, `choice`, `sokoban` |
//! | Are its spaces ground? | `spaces` |
//! | Where does each map begin and end? | `header`, `title`, `counted`, `gaps`, `coordinates`, `sokoban` |
//! | Is a file in a game's folder meant to hold levels? | `level_file` |

mod census;
mod choice;
pub(super) mod coordinates;
pub(super) mod counted;
mod fit;
pub(super) mod foreign;
pub(super) mod gaps;
pub(super) mod header;
#[cfg(feature = "calls")]
pub(super) mod level_file;
pub(super) mod literal;
pub(super) mod sokoban;
mod spaces;
pub(super) mod syntax;
mod table;
mod text;
mod title;

pub(super) use table::is_spreadsheet;
pub(super) use text::{format_of_lines, format_of_rows};

/// Detection reads the first level whole, and what follows it up to this many bytes.
const SAMPLE_BYTES: u64 = 256 << 10;

/// The fields of a native level.
const LEVEL_FIELDS: [&str; 9] =
    ["version", "title", "map", "minimize", "solution", "rules", "legend", "expect", "meta"];
