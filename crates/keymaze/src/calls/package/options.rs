//! The options of the package's functions, as `types.d.ts` describes them.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use crate::error::{Error, ErrorKind, Setting};
use crate::format::{Format, Mapping, ReadOptions, Resolver, read_text};
use crate::generate::Request;
use crate::level::{Expect, Objective, RuleChanges};
use crate::limits::Limits;

const DEFAULT_MEMORY: u64 = 512 << 20;

/// Half of what WebAssembly can address. The rest is for the gaps that growing tables leave.
const MAX_MEMORY: u64 = (2 << 30) - 1;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Options {
    name: Option<String>,
    format: Option<String>,
    mapping: Option<String>,
    pub level: Option<NonZeroUsize>,
    pub rules: RuleChanges,
    start: Option<String>,
    exits: Vec<String>,
    tiles: BTreeMap<String, String>,
    /// In milliseconds.
    timeout: Option<f64>,
    max_memory: Option<u64>,
    pub minimize: Option<Objective>,
    pub route: Option<String>,
    pub expect: Expect,
    pub edits: Option<usize>,
    pub count: Option<usize>,
    pub cell: Option<u32>,
    pub request: Request,
    pub seed: u64,
    pub number: Option<u64>,
}

impl Options {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("<text>")
    }

    pub fn limits(&self) -> Result<Limits, Error> {
        let memory = self.max_memory.unwrap_or(DEFAULT_MEMORY).min(MAX_MEMORY);
        let limits = Limits::default().with_memory(memory as usize);
        let Some(milliseconds) = self.timeout else { return Ok(limits) };
        let timeout = Duration::try_from_secs_f64(milliseconds / 1000.0);
        Ok(limits
            .with_timeout(timeout.map_err(|_| Error::new("expected a `timeout` of 0 or more milliseconds"))?))
    }

    pub fn for_reading(&self, resolver: &Arc<dyn Resolver>, limits: &Limits) -> Result<ReadOptions, Error> {
        let text_of = |path: &Path| match resolver.read(path) {
            Some(bytes) => read_text(&bytes[..]),
            None => Err(Error::of_kind(ErrorKind::Io, "expected `resolve` to give this file")),
        };
        let format = |name: &String| match name.to_lowercase().ends_with(".toml") {
            true => Format::of_file(name.as_ref(), text_of(name.as_ref())),
            false => name.parse(),
        };
        let mapping = |name: &String| Mapping::of_file(name.as_ref(), text_of(name.as_ref()));
        let entry = |(character, tile)| format!("{character}={tile}").parse();
        Ok(ReadOptions {
            format: self.format.as_ref().map(format).transpose()?,
            mapping: self.mapping.as_ref().map(mapping).transpose()?,
            rules: self.rules,
            start: self.start.as_deref().map(str::parse).transpose()?,
            exits: self.exits.iter().map(|exit| exit.parse()).collect::<Result<_, _>>()?,
            tiles: self.tiles.iter().map(entry).collect::<Result<_, _>>()?,
            limits: limits.clone(),
            resolver: Some(Arc::clone(resolver)),
            ..ReadOptions::default()
        })
    }
}

/// The option that gives a setting which an error asks for.
pub(super) fn option_for(setting: &Setting) -> Option<String> {
    Some(match setting {
        Setting::Start => r#"start: "2:3""#.into(),
        Setting::Exit => r#"exits: ["4:5"]"#.into(),
        Setting::Format(name) => format!("format: {name:?}"),
        Setting::Tile(character, tile) => format!("tiles: {{ {:?}: {tile:?} }}", character.to_string()),
        Setting::Mapping => r#"mapping: "mapping.toml""#.into(),
    })
}
