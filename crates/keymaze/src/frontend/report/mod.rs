//! Each result as JSON. The command prints these, and the studio and the packages return them.
//!
//! Their doc comments become those of the TypeScript types.

mod analysis;
mod check;
mod play;
mod values;
mod verdict;

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value};

pub use self::analysis::Analysis;
pub use self::check::{Check, Mending};
pub use self::play::{Hint, Replay};
pub use self::values::Walkers;
pub use self::verdict::{Limit, NoAnswer, Verdict};
use crate::format::Format;
use crate::level::Level;
use crate::stats::Stats;

/// Where a level came from.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The name of its file.
    pub source: Arc<str>,
    /// Its number in its file, from 1.
    pub index: usize,
    /// `None` where the file could not be opened.
    pub format: Option<Format>,
}

/// The fields that every result has.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema), schemars(rename = "Frame"))]
pub struct Frame<'a, T> {
    /// The name of the level's file.
    source: &'a str,
    /// The level's number in that file, from 1.
    index: usize,
    format: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(flatten)]
    result: T,
    /// Only the command gives these.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "types", schemars(skip))]
    pub stats: Option<Stats>,
    #[serde(skip_serializing_if = "Option::is_none")]
    meta: Option<&'a Map<String, Value>>,
}

impl<'a, T> Frame<'a, T> {
    /// Puts them around a `result`, whose own fields begin with `status`.
    pub fn new(origin: &'a Origin, level: Option<&'a Level>, result: T) -> Self {
        Frame {
            source: &origin.source,
            index: origin.index,
            format: origin.format.as_ref().map_or("unknown", Format::name),
            title: level.and_then(|level| level.notes().title.as_deref()),
            result,
            stats: None,
            meta: level.and_then(|level| level.notes().meta.as_ref()),
        }
    }
}
