//! The JSON of `hint --table`.

use std::time::Instant;

use keymaze::frontend::report::Walkers;
use keymaze::frontend::{HintTable, Next};
use keymaze::{Error, Level, Limits, Position, Stop};
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

/// A table is held row by row, as one text that grows, and once more on its way out.
const COPIES_OF_A_TABLE: usize = 4;

#[derive(Serialize)]
pub struct Table {
    #[serde(skip)]
    pub is_winnable: bool,
    moves: Vec<String>,
    /// The text of each [`Row`], which takes less memory than its fields.
    states: Vec<Box<RawValue>>,
}

#[derive(Serialize)]
struct Row<'a> {
    at: Walkers<'a, Option<Position>>,
    moves_left: Option<u64>,
    #[serde(serialize_with = "destinations")]
    next: &'a [Next],
}

impl Table {
    pub fn new(level: &Level, limits: &Limits) -> Result<Table, Error> {
        let (started, rules) = (Instant::now(), level.rules());
        // The table and its text each get half of the memory.
        let half = limits.shared_by(2);
        let (mut states, mut bytes, mut is_winnable) = (Vec::new(), 0, false);
        for row in HintTable::new(level, &half)? {
            if !half.allows(bytes * COPIES_OF_A_TABLE) {
                return Err(Stop::Memory.into());
            }
            if limits.timeout().is_some_and(|timeout| started.elapsed() > timeout) {
                return Err(Stop::Time.into());
            }
            is_winnable |= row.moves_left.is_some();
            let row = Row { at: Walkers::at(&row.at), moves_left: row.moves_left, next: &row.next };
            let text = to_raw_value(&row).expect("a row is plain data, written to memory");
            bytes += text.get().len() + ",".len();
            states.push(text);
        }
        Ok(Table { is_winnable, moves: rules.actions().map(|action| action.text(rules)).collect(), states })
    }
}

/// Each as a state's number, `"won"`, `"lost"`, or null for an illegal move.
fn destinations<S: Serializer>(moves: &[Next], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Destination {
        State(u32),
        End(&'static str),
    }
    serializer.collect_seq(moves.iter().map(|&next| match next {
        Next::State(row) => Some(Destination::State(row)),
        Next::Won => Some(Destination::End("won")),
        Next::Lost => Some(Destination::End("lost")),
        Next::Illegal => None,
    }))
}
