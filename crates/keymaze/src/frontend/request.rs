//! How to read levels, as a user says it: the command's flags, Python's keywords and JavaScript's options.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, de};
use serde_json::{Map, Value};

use crate::error::{Error, ErrorKind};
use crate::format::{ExitAt, Format, Mapping, ReadOptions, Resolver, TileEntry, read_text};
use crate::level::{Position, RuleChanges};

/// How to read levels.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Reading {
    /// A built-in format, or the name of a `.toml` file that describes one.
    pub format: Option<String>,
    /// The name of the mapping for a Tiled, LDtk or Godot file.
    pub mapping: Option<PathBuf>,
    /// These override the level's own.
    pub rules: RuleChanges,
    /// The start, in place of the map's own.
    #[serde(deserialize_with = "start")]
    pub start: Option<Position>,
    /// The exit or exits, in place of the map's own: cells, or `border`.
    #[serde(alias = "exits", deserialize_with = "exits")]
    #[cfg_attr(feature = "types", schemars(with = "Option<OneOrMore>"))]
    pub exit: Vec<ExitAt>,
    /// Entries to add to the legend, or to replace its own, such as `G` for `exit`.
    #[serde(alias = "tiles", deserialize_with = "legend")]
    #[cfg_attr(feature = "types", schemars(with = "Option<crate::format::Entries>"))]
    pub legend: Vec<TileEntry>,
}

impl Reading {
    /// Loads the format and the mapping: from the `resolver` where there is one, and else from the disk.
    pub fn options(self, resolver: Option<Arc<dyn Resolver>>) -> Result<ReadOptions, Error> {
        let resolved = |path: &Path| {
            let missing = || Error::of_kind(ErrorKind::Io, "expected `resolve` to give this file");
            Some(resolver.as_ref()?.read(path).ok_or_else(missing).and_then(|bytes| read_text(&bytes[..])))
        };
        let format = |name: String| {
            let text = name.to_lowercase().ends_with(".toml").then(|| resolved(name.as_ref())).flatten();
            text.map_or_else(|| name.parse(), |text| Format::of_file(name.as_ref(), text))
        };
        let mapping = |path: PathBuf| {
            resolved(&path).map_or_else(|| Mapping::open(&path), |text| Mapping::of_file(&path, text))
        };
        Ok(ReadOptions {
            format: self.format.map(format).transpose()?,
            mapping: self.mapping.map(mapping).transpose()?,
            rules: self.rules,
            start: self.start,
            exits: self.exit,
            legend: self.legend,
            resolver,
            ..ReadOptions::default()
        })
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected `ROW:COLUMN` or `border`, or a list of those")]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema), schemars(rename = "Exits"))]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

fn parsed<T: FromStr<Err = Error>, E: de::Error>(text: String) -> Result<T, E> {
    text.parse().map_err(E::custom)
}

fn start<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Position>, D::Error> {
    Option::deserialize(deserializer)?.map(parsed).transpose()
}

fn exits<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<ExitAt>, D::Error> {
    let texts = match Option::deserialize(deserializer)? {
        None => Vec::new(),
        Some(OneOrMore::One(text)) => vec![text],
        Some(OneOrMore::More(texts)) => texts,
    };
    texts.into_iter().map(parsed).collect()
}

fn legend<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<TileEntry>, D::Error> {
    let entry = |(character, tile)| match tile {
        Value::String(word) => parsed(format!("{character}={word}")),
        table => parsed(format!("{character}={table}")),
    };
    Option::<Map<String, Value>>::deserialize(deserializer)?.into_iter().flatten().map(entry).collect()
}
