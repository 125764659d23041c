//! The options of the package's functions. Their doc comments become those of the TypeScript types.

use std::num::NonZeroUsize;
use std::time::Duration;

use keymaze::frontend::{Reading, error};
use keymaze::{EditKind, Error, ErrorKind, Expect, Limits, Objective, Request, Ties};
use serde::Deserialize;
use serde_json::Value;

const DEFAULT_MEMORY: u64 = 512 << 20;

/// Half of what WebAssembly can address. The rest is for the gaps that growing tables leave.
const MAX_MEMORY: u64 = (2 << 30) - 1;

/// The options of all the functions together.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Options {
    /// The file's name. Its ending helps detection, and its folder is where references start from.
    name: Option<String>,
    /// Which level of a file of several, from 1.
    pub level: Option<NonZeroUsize>,
    #[serde(flatten)]
    pub reading: Reading,
    /// In milliseconds: 10,000 by default, and `Infinity` for none.
    timeout: Option<f64>,
    /// In bytes: 512 MiB by default, and 2 GiB at most.
    max_memory: Option<u64>,
    /// What to have least of; by default the level's own objective.
    pub minimize: Option<Objective>,
    /// Among the best routes, one with the fewest moves, which is the default; or any.
    pub ties: Option<Ties>,
    pub route: Option<String>,
    /// Figures to expect too, or in place of the level's own.
    pub expect: Expect,
    /// The most edits in one fix; by default 2.
    pub edits: Option<usize>,
    /// The most fixes to give; by default 10.
    pub count: Option<usize>,
    /// The cells that no fix may edit, each as `3:4` or as two corners, `3:4..5:8`.
    pub keep: Vec<String>,
    /// The one kind of edit that a fix may make.
    pub only: Option<EditKind>,
    /// Allows a fix that opens the outer wall.
    pub open_border: bool,
    /// The pixels of one cell.
    pub cell: Option<u32>,
    pub request: Request,
    pub seed: u64,
    /// Which level of the seed's series, from 1.
    pub number: Option<u64>,
}

impl Options {
    pub fn parse(json: &str) -> Result<Options, Error> {
        // By way of a value, so that an error gives no place in a text that the caller never sees.
        let options = serde_json::from_str::<Value>(json).and_then(serde_json::from_value);
        options.map_err(|fault| invalid(&format!("bad request: {fault}")))
    }

    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("<text>")
    }

    /// The number of the level to take, from 1.
    pub fn index(&self) -> usize {
        self.level.map_or(1, usize::from)
    }

    pub fn limits(&self) -> Result<Limits, Error> {
        let memory = self.max_memory.unwrap_or(DEFAULT_MEMORY).min(MAX_MEMORY);
        let limits = Limits::default().with_memory(memory as usize);
        let Some(milliseconds) = self.timeout else { return Ok(limits) };
        let timeout = Duration::try_from_secs_f64(milliseconds / 1000.0);
        Ok(limits
            .with_timeout(timeout.map_err(|_| invalid("expected a `timeout` of 0 or more milliseconds"))?))
    }
}

pub fn invalid(message: &str) -> Error {
    error(ErrorKind::Invalid, message, None)
}
