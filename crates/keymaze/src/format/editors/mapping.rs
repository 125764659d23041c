//! The mapping file: which tile each of an editor's things stands for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use glob::Pattern;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::scene::{Thing, as_list, text};
use super::tile_fields::{Is, built_in};
use super::unstated::{DEFAULT, unknown_default};
use crate::error::Error;
use crate::format::expected::ExpectTable;
use crate::format::input::document::{Document, read_file};
use crate::format::input::values::{List, Listed, Table};
use crate::format::tile_spec::TileSpec;
use crate::level::{Kind, Position, RuleChanges, Tile, wording, words};

/// Says what the tiles, objects and entities of a Tiled, LDtk or Godot file are.
///
/// ```
/// let mut options = keymaze::ReadOptions::default();
/// options.mapping = Some("[[tiles]]\nwhen = { layer = 'rocks' }\nis = 'wall'".parse()?);
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mapping {
    pub(super) table: Arc<Written>,
    folder: Option<PathBuf>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Written {
    pub empty: Empty,
    tileset_paths: List<PathBuf>,
    project: Option<PathBuf>,
    pub rules: RuleChanges,
    tiles: List<Entry>,
    pub place: List<Place>,
    pub expect: ExpectTable,
}

impl Listed for PathBuf {
    const LIST: &str = "a list of folders, such as [\"../res\"]";
}

impl Listed for Entry {
    const LIST: &str = "`[[tiles]]`, in double brackets, above each entry";
}

impl Listed for Place {
    const LIST: &str = "`[[place]]`, in double brackets, above each entry";
}

impl Mapping {
    /// Reads a mapping from a TOML file.
    ///
    /// # Errors
    /// Where the file cannot be read or is no mapping.
    pub fn open(path: impl AsRef<Path>) -> Result<Mapping, Error> {
        Mapping::of_file(path.as_ref(), read_file(path.as_ref()))
    }

    #[doc(hidden)]
    pub fn of_file(path: &Path, text: Result<String, Error>) -> Result<Mapping, Error> {
        let mapping = text.and_then(|text| text.parse::<Mapping>());
        let mapping = mapping.map_err(|error| error.in_file(&path.to_string_lossy()))?;
        Ok(Mapping { folder: path.parent().map(Path::to_path_buf), ..mapping })
    }

    /// Each of `tileset_paths`, from the mapping's own folder and then from the map's.
    pub(super) fn tileset_folders(&self, map_folder: &Path) -> Vec<PathBuf> {
        let bases = self.folder.as_deref().into_iter().chain([map_folder]);
        bases.flat_map(|base| self.table.tileset_paths.0.iter().map(|path| base.join(path))).collect()
    }

    /// The number of `[[tiles]]` entries, each of which may be tried for a thing.
    pub(super) fn entry_count(&self) -> usize {
        self.table.tiles.0.len()
    }

    /// Whether every thing on `layer` is ignored.
    pub(super) fn ignores(&self, layer: &str) -> bool {
        let thing = Thing { layer: layer.into(), ..Thing::default() };
        let may_apply = |entry: &&Entry| entry.when.layer.as_ref().is_none_or(|names| names.allow(layer));
        let first = self.table.tiles.0.iter().find(may_apply);
        first.is_some_and(|entry| entry.matches(&thing) && matches!(entry.is, Is::Ignored))
    }

    /// The Tiled project that it names.
    pub(super) fn project(&self, map_folder: &Path) -> Option<PathBuf> {
        Some(self.folder.as_deref().unwrap_or(map_folder).join(self.table.project.as_ref()?))
    }

    fn entry(&self, thing: &Thing) -> Option<&Entry> {
        self.table.tiles.0.iter().find(|entry| entry.matches(thing))
    }

    pub(super) fn has_entry(&self, thing: &Thing) -> bool {
        self.entry(thing).is_some()
    }

    /// Whether it has an entry, or would with some value of a default that is unknown.
    pub(super) fn may_have_entry(&self, thing: &Thing) -> bool {
        self.has_entry(thing) || self.deciding_default(thing).is_some()
    }

    /// Whether the thing's entry asks for its class or its properties, and does not ignore it.
    pub(super) fn singles_out(&self, thing: &Thing) -> bool {
        self.entry(thing).is_some_and(|entry| !matches!(entry.is, Is::Ignored) && entry.when.is_particular())
    }

    /// Whether the thing's entry takes a field from this property.
    pub(super) fn reads(&self, thing: &Thing, property: &str) -> bool {
        matches!(self.entry(thing), Some(Entry { is: Is::Tile(fields), .. })
            if ["name", "to"].iter().any(|field| fields.property_of(field) == Some(property)))
    }

    /// Whether a link may name the thing, whose tile is of this kind: its entry gives no other name.
    pub(super) fn names_by_link(&self, thing: &Thing, kind: Kind) -> bool {
        let Some(Entry { is: Is::Tile(fields), .. }) = self.entry(thing) else { return kind.has_name() };
        match fields.property_of("name") {
            Some(property) => thing.links.contains_key(property) || !thing.properties.contains_key(property),
            None => kind.has_name() && !fields.has("name"),
        }
    }

    /// Whether a link in this property may aim a warp: its entry takes `to` from nowhere else.
    pub(super) fn aims_by_link(&self, warp: &Thing, property: &str) -> bool {
        match self.entry(warp) {
            Some(Entry { is: Is::Tile(fields), .. }) if fields.has("to") => {
                fields.property_of("to") == Some(property)
            }
            _ => {
                property.eq_ignore_ascii_case("to")
                    || !warp.links.keys().any(|name| name.eq_ignore_ascii_case("to"))
            }
        }
    }

    pub(super) fn is_ignored(&self, thing: &Thing) -> bool {
        matches!(self.meaning(thing, false), Ok(Meaning::Ignored))
    }

    /// A property of unknown value for which an entry is passed over, unless the thing's own entry is for that case.
    fn deciding_default(&self, thing: &Thing) -> Option<&String> {
        if thing.unstated.unknown.is_empty() && !thing.unstated.may_have_more {
            return None;
        }
        let is_settled = |name| self.entry(thing).is_some_and(|own| own.when.properties.0.contains_key(name));
        let passed_over = self.table.tiles.0.iter().take_while(|entry| !entry.matches(thing));
        passed_over
            .filter(|entry| entry.matches_where(thing, |_| true))
            .flat_map(|entry| {
                entry.when.properties.0.keys().filter(|name| entry.when.is_unknown(thing, name))
            })
            .find(|&name| !is_settled(name))
    }

    /// What a thing is, or why the entry that matches it gives no tile. `is_linked` says whether a link leads to it.
    pub(super) fn meaning(&self, thing: &Thing, is_linked: bool) -> Result<Meaning, String> {
        if let Some(name) = self.deciding_default(thing) {
            return Err(unknown_default(name));
        }
        let tile = match self.entry(thing) {
            Some(Entry { is: Is::Ignored, .. }) => return Ok(Meaning::Ignored),
            Some(Entry { is: Is::Unsupported, .. }) => return Ok(Meaning::Unsupported),
            Some(Entry { is: Is::Tile(fields), .. }) => fields.tile_of(thing, is_linked)?,
            None => match built_in(thing).filter(|_| !thing.needs_entry) {
                Some(tile) => tile?,
                None => return Ok(Meaning::Unmapped),
            },
        };
        let askew = "it is rotated askew, and can point only up, down, left or right";
        Ok(Meaning::Tile(thing.turn.apply_to(tile).ok_or(askew)?))
    }
}

/// Reads a mapping from TOML text. Its `tileset_paths` start from the map's folder.
impl FromStr for Mapping {
    type Err = Error;

    fn from_str(text: &str) -> Result<Mapping, Error> {
        Ok(Mapping { table: Arc::new(Document::new(text).toml()?), folder: None })
    }
}

pub(super) enum Meaning {
    Tile(Tile),
    Ignored,
    Unsupported,
    Unmapped,
}

words! {
    Empty {
        #[default]
        Ground = "ground",
        Wall = "wall",
        Pit = "pit",
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `when` and `is`")]
struct Entry {
    when: When,
    is: Is,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of conditions, such as { layer = \"walls\" }")]
struct When {
    layer: Option<Choices>,
    class: Option<Choices>,
    tileset: Option<Choices>,
    tile: Option<Choices>,
    value: Option<Choices>,
    properties: Table<BTreeMap<String, Choices<true>>>,
}

impl Entry {
    fn matches(&self, thing: &Thing) -> bool {
        self.matches_where(thing, |choices| choices.0.iter().any(|choice| choice.as_str() == DEFAULT))
    }

    /// `allows_unknown` says whether a condition holds of a property whose value is unknown.
    fn matches_where(&self, thing: &Thing, allows_unknown: impl Fn(&Choices<true>) -> bool) -> bool {
        let may_mean_nodes = self.when.is_particular() || matches!(self.is, Is::Ignored);
        let layers = thing
            .groups
            .iter()
            .chain([&thing.layer])
            .chain(thing.tile_maps.iter().filter(|_| may_mean_nodes));
        self.when.matches(thing, layers, allows_unknown)
    }
}

impl When {
    /// Whether it asks for a class or for properties.
    fn is_particular(&self) -> bool {
        self.class.is_some() || !self.properties.0.is_empty()
    }

    /// Whether the thing may have this property at an unknown default. A condition that names no class is
    /// taken to be about other things, unless the thing's script declares the property.
    fn is_unknown(&self, thing: &Thing, property: &str) -> bool {
        let unstated = &thing.unstated;
        let may_be_declared = unstated.may_have_more
            && self.class.is_some()
            && property != "tags"
            && unstated.engine_default(property).is_none();
        !thing.properties.contains_key(property) && (unstated.unknown.contains(property) || may_be_declared)
    }

    fn matches<'a>(
        &self,
        thing: &Thing,
        mut layers: impl Iterator<Item = &'a String>,
        allows_unknown: impl Fn(&Choices<true>) -> bool,
    ) -> bool {
        let fits = |choices: &Option<Choices>, found: Option<&str>| {
            choices.as_ref().is_none_or(|choices| found.is_some_and(|found| choices.allow(found)))
        };
        let has = |(name, choices): (&String, &Choices<true>)| {
            let mut numbers = thing.enum_numbers.get(name).into_iter().flatten();
            let mut values = thing.properties.get(name).into_iter().flat_map(as_list);
            numbers.any(|number| choices.allow(&number.to_string()))
                || values.any(|value| choices.allow(&text(value)))
                || !thing.properties.contains_key(name)
                    && thing.unstated.engine_default(name).is_some_and(|value| choices.allow(value))
                || self.is_unknown(thing, name) && allows_unknown(choices)
        };
        layers.any(|name| fits(&self.layer, Some(name)))
            && fits(&self.class, Some(thing.class.as_str()).filter(|class| !class.is_empty()))
            && fits(&self.tileset, thing.tile.as_ref().map(|tile| tile.tileset.as_str()))
            && fits(&self.tile, thing.tile.as_ref().map(|tile| tile.id.as_str()))
            && fits(&self.value, thing.value.map(|value| value.to_string()).as_deref())
            && self.properties.0.iter().all(has)
    }
}

/// One value or a list of them. Only `*` is a wildcard, and only a property can be a fraction.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Choices<const TAKES_FRACTIONS: bool = false>(Vec<Pattern>);

impl<const TAKES_FRACTIONS: bool> Choices<TAKES_FRACTIONS> {
    pub fn allow(&self, found: &str) -> bool {
        self.0.iter().any(|pattern| pattern.matches(found))
    }
}

impl<const TAKES_FRACTIONS: bool> TryFrom<Value> for Choices<TAKES_FRACTIONS> {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let values = as_list(&value);
        if values.iter().any(|value| value.is_array() || value.is_object()) {
            return Err("expected text, a number, true or false, or a list of those");
        }
        if !TAKES_FRACTIONS && values.iter().filter_map(Value::as_f64).any(|number| number.fract() != 0.0) {
            return Err("expected a name in quotes, or a whole number");
        }
        values.iter().map(|value| pattern(&text(value))).collect::<Result<_, _>>().map(Choices)
    }
}

fn pattern(text: &str) -> Result<Pattern, &'static str> {
    // To `glob`, `**` stands for folders.
    let mut characters: Vec<char> = text.chars().collect();
    characters.dedup_by(|a, b| (*a, *b) == ('*', '*'));
    let parts: Vec<String> = String::from_iter(characters).split('*').map(Pattern::escape).collect();
    // Matching recurses for each `*`.
    if parts.len() > 257 {
        return Err("expected at most 256 wildcards in one text");
    }
    Pattern::new(&parts.join("*")).map_err(|error| error.msg)
}

/// A tile that only the game's code knows of.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `at` and `is`")]
pub(super) struct Place {
    #[serde(deserialize_with = "position")]
    pub at: Position,
    pub is: TileSpec,
    pub level: Option<Choices>,
}

fn position<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
    wording::text(deserializer, "a cell such as \"3:4\"", str::parse)
}
