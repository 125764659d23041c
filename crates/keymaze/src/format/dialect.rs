//! The [`Format`] type: which syntax or text format a name stands for.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::description::{self, Description, unknown_format};
use super::input::document::read_file;
use super::legend::Entries;
use super::spell::spell;
use crate::error::Error;
use crate::level::{Level, Objective, Rules, Tile};
use crate::limits::{Budget, Limits};

/// A way to write levels down.
///
/// ```
/// let format: keymaze::Format = "pluto".parse()?;
/// assert_eq!(format.objective(), keymaze::Objective::Keys);
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Format(pub(super) Dialect);

#[derive(Clone, Debug)]
pub(super) enum Dialect {
    /// Any of the native spellings.
    Native,
    Toml,
    Json,
    JsonLines,
    Text(Arc<Description>),
    Tiled,
    Ldtk,
    Godot,
}

const DOCUMENT_FORMATS: [(&str, Dialect); 7] = [
    ("native", Dialect::Native),
    ("toml", Dialect::Toml),
    ("json", Dialect::Json),
    ("jsonl", Dialect::JsonLines),
    ("tiled", Dialect::Tiled),
    ("ldtk", Dialect::Ldtk),
    ("godot", Dialect::Godot),
];

impl Format {
    /// The names of the built-in formats.
    pub fn names() -> impl Iterator<Item = &'static str> {
        DOCUMENT_FORMATS.map(|(name, _)| name).into_iter().chain(description::built_in_names())
    }

    /// A text format of your own, from the TOML file that describes it.
    ///
    /// # Errors
    /// Where the file cannot be read or is no such description.
    pub fn open(path: impl AsRef<Path>) -> Result<Format, Error> {
        Format::of_file(path.as_ref(), read_file(path.as_ref()))
    }

    pub(crate) fn of_file(path: &Path, text: Result<String, Error>) -> Result<Format, Error> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let description = text.and_then(|text| Description::parse(&text, &name));
        let description = description.map_err(|error| error.in_file(&path.to_string_lossy()))?;
        Ok(Format(Dialect::Text(Arc::new(description))))
    }

    /// Its name. Every spelling of the native level is called `native`.
    pub fn name(&self) -> &str {
        match &self.0 {
            Dialect::Text(format) => format.shown_name(),
            Dialect::Tiled => "tiled",
            Dialect::Ldtk => "ldtk",
            Dialect::Godot => "godot",
            _ => "native",
        }
    }

    /// The rules that its levels have unless they say otherwise.
    pub fn rules(&self) -> Rules {
        self.description().rules
    }

    /// Its characters, each with its tile. Those of the native formats are the default characters.
    pub fn legend(&self) -> impl Iterator<Item = (char, &Tile)> {
        self.description().legend.entries()
    }

    /// What its problem asks to minimize.
    pub fn objective(&self) -> Objective {
        self.description().minimize
    }

    /// What a judge of its problem minimizes on `level`. Only a text format has a problem of its own.
    pub fn objective_for(&self, level: &Level) -> Objective {
        if self.is_text() && self.name() != "native" { self.objective() } else { level.objective() }
    }

    /// The map of `level` in this format's characters, or in those of the level's own legend.
    /// A tile that has no character is given a free one.
    pub fn rows(&self, level: &Level) -> Vec<String> {
        let own = Entries(level.characters.clone());
        let legend = self.description().legend.extended(own, false);
        spell(&level.grid, &legend, &description::bare_map().legend, &Budget::new(&Limits::default()))
            .unwrap_or_default()
            .0
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.0, Dialect::Text(_))
    }

    pub(crate) fn is_built_in(&self) -> bool {
        description::built_in(self.name()).is_some_and(|own| std::ptr::eq(&**own, self.description()))
    }

    pub(crate) fn description(&self) -> &Description {
        match &self.0 {
            Dialect::Text(format) => format,
            _ => description::bare_map(),
        }
    }
}

/// Looks up a built-in format, or opens a description where the name ends in `.toml`.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format, Error> {
        if name.to_lowercase().ends_with(".toml") {
            return Format::open(name);
        }
        let document =
            DOCUMENT_FORMATS.into_iter().find(|(known, _)| *known == name).map(|(_, dialect)| dialect);
        let text = || description::built_in(name).cloned().map(Dialect::Text);
        let unknown =
            || unknown_format(name, &Vec::from_iter(Format::names()), ", or a .toml file that describes one");
        document.or_else(text).map(Format).ok_or_else(unknown)
    }
}
