//! What a call gives.

use keymaze::frontend::printable_json;
use serde::Serialize;

use crate::refusal::Refusal;

/// What a call gives.
#[derive(Debug)]
pub enum Answer {
    /// The answer of most calls, as text.
    Json(String),
    /// The bytes of an exported file.
    File(Vec<u8>),
}

pub(crate) fn json(answer: &impl Serialize) -> Result<Answer, Refusal> {
    Ok(Answer::Json(printable_json(answer)))
}
