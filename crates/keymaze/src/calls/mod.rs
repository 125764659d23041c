//! The library as JSON calls, for keymaze's own front ends: a name and a request in, an answer out.
//!
//! They serve the front ends of the same release, and are no stable API.

pub mod package;
mod refusal;
pub mod report;
pub mod studio;

use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::refusal::Refusal;
use crate::error::Error;
pub use crate::format::survey::{ENDINGS, Holding, holding};

/// What a call gives.
#[derive(Debug)]
pub enum Answer {
    /// The answer of most calls.
    Json(Value),
    /// The bytes of an exported file.
    File(Vec<u8>),
}

fn typed<T: DeserializeOwned>(request: Value) -> Result<T, Error> {
    serde_json::from_value(request).map_err(|error| Error::new(format!("bad request: {error}")))
}
