//! Which character stands for which tile.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::input::characters::narrow;
use crate::level::{Cell, Direction, Ground, Kind, Rubble, Slant, Tile};

/// The most characters in one range, such as `a-z`.
const MAX_RANGE: usize = 256;

/// A legend's value as it is written: a word, or a table with the tile's details.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, remote = "Self")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub(crate) struct TileSpec {
    #[cfg_attr(feature = "schema", schemars(schema_with = "tile_word_schema"))]
    pub tile: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(default, schema_with = "straight_direction_schema"))]
    pub direction: Option<Direction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub open: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<Ground>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slant: Option<Slant>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flips: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub into: Option<Rubble>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadly: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<String>>"))]
    pub walls: Option<Vec<Direction>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<bool>,
}

impl TileSpec {
    pub fn words() -> Vec<&'static str> {
        Kind::all().map(Kind::word).chain(["floor", "ice"]).collect()
    }

    pub fn word(tile: &str) -> Self {
        TileSpec { tile: tile.into(), ..TileSpec::default() }
    }

    pub fn of(tile: &Tile) -> Self {
        let (word, ground) = match (tile.kind, tile.ground) {
            (Kind::Ground, Some(ground)) => (ground.to_string(), None),
            (kind, ground) => (kind.word().into(), ground),
        };
        TileSpec {
            tile: word,
            name: tile.name.clone(),
            direction: tile.direction,
            open: tile.open.then_some(true),
            ground,
            slant: tile.slant,
            flips: tile.flips.then_some(true),
            to: tile.to.clone(),
            into: Some(tile.into).filter(|&into| into != Rubble::default()),
            holds: (!tile.holds).then_some(false),
            pattern: tile.pattern.clone(),
            count: tile.count,
            deadly: tile.deadly.then_some(true),
            walls: (!tile.walls.is_empty()).then(|| tile.walls.clone()),
            cost: Some(tile.cost).filter(|&cost| cost != 1),
            block: tile.block.then_some(true),
            start: tile.start.then_some(true),
        }
    }

    /// The tile meant. A key, door or portal without a name is given `default_name`.
    pub fn tile(&self, default_name: &str) -> Result<Tile, String> {
        let word = self.tile.as_str();
        let (kind, ground) = match (word.parse::<Ground>(), Kind::all().find(|kind| kind.word() == word)) {
            (_, Some(kind)) => (kind, self.ground),
            (Ok(ground), _) if self.ground.is_none_or(|own| own == ground) => (Kind::Ground, Some(ground)),
            (Ok(_), _) => return Err(format!("the tile `{word}` takes no `ground`")),
            _ => {
                let known = TileSpec::words();
                return Err(format!("unknown tile `{word}`, expected one of `{}`", known.join("`, `")));
            }
        };
        if self.open.is_some() && kind != Kind::Gate {
            return Err(format!("the tile `{word}` takes no `open`"));
        }
        let tile = Tile {
            kind,
            name: self.name.clone(),
            direction: self.direction,
            open: self.open == Some(true),
            ground,
            slant: self.slant,
            flips: self.flips == Some(true),
            to: self.to.clone(),
            into: self.into.unwrap_or_default(),
            holds: self.holds != Some(false),
            pattern: self.pattern.clone(),
            count: self.count,
            deadly: self.deadly == Some(true),
            walls: self.walls.clone().unwrap_or_default(),
            cost: self.cost.unwrap_or(1),
            block: self.block == Some(true),
            start: self.start == Some(true),
        };
        tile.validated(Some(default_name))
    }
}

impl Serialize for TileSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if *self == TileSpec::word(&self.tile) {
            serializer.serialize_str(&self.tile)
        } else {
            TileSpec::serialize(self, serializer)
        }
    }
}

impl<'de> Deserialize<'de> for TileSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SpecVisitor)
    }
}

/// As a legend's value.
impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Serialize::serialize(&TileSpec::of(self), serializer)
    }
}

/// From a legend's value. A door, lock or hazard may be `open`, as it is in a game in progress.
impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut written = serde_json::Value::deserialize(deserializer)?;
        let has_opened = Kind::all()
            .any(|kind| (kind.is_barrier() || kind == Kind::Hazard) && written["tile"] == kind.word());
        let open = written.as_object_mut().filter(|_| has_opened).and_then(|table| table.remove("open"));
        let spec = <TileSpec as Deserialize>::deserialize(written).map_err(de::Error::custom)?;
        let tile = spec.tile("").map_err(de::Error::custom)?;
        Ok(Tile { open: tile.open || open.is_some_and(|open| open == true), ..tile })
    }
}

struct SpecVisitor;

impl<'de> Visitor<'de> for SpecVisitor {
    type Value = TileSpec;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a tile, such as \"wall\" or { tile = \"key\", name = \"red\" }")
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<TileSpec, E> {
        let spec = TileSpec::word(word);
        spec.tile("").map(|_| spec).map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<TileSpec, A::Error> {
        let spec = TileSpec::deserialize(de::value::MapAccessDeserializer::new(map))?;
        spec.tile("").map(|_| spec).map_err(de::Error::custom)
    }
}

/// A legend's key: one character, or a range such as `a-f`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Characters(std::ops::RangeInclusive<char>);

impl TryFrom<String> for Characters {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        let range = match *key.chars().collect::<Vec<_>>() {
            [one] => Some(one..=one),
            [first, '-', last] => Some(first..=last),
            _ => None,
        };
        let is_sound = |range: &std::ops::RangeInclusive<char>| {
            (1..=MAX_RANGE).contains(&range.clone().count()) && range.clone().all(crate::error::is_printable)
        };
        let refusal =
            || format!("expected one printable character or a range such as \"a-f\", found `{key}`");
        range.filter(is_sound).map(Characters).ok_or_else(refusal)
    }
}

/// A `[legend]` table, in the order in which it is written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entries(pub Vec<(char, Tile)>);

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries::default())
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Entries;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a table from characters to tiles")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Entries, A::Error> {
        while let Some((Characters(range), spec)) = map.next_entry::<Characters, TileSpec>()? {
            for c in range {
                self.0.push((c, spec.tile(&c.to_lowercase().to_string()).map_err(de::Error::custom)?));
            }
            if self.0.len() > char::MAX as usize {
                return Err(de::Error::custom("the legend has more entries than there are characters"));
            }
        }
        Ok(self)
    }
}

impl Serialize for Entries {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(c, tile)| (c, TileSpec::of(tile))))
    }
}

/// A legend, ready for look-ups.
#[derive(Clone, Debug)]
pub(crate) struct Legend {
    entries: Vec<(char, Tile)>,
    /// For each ASCII character, its index in `entries`, or an index past their end.
    ascii: [u32; 128],
    others: BTreeMap<char, u32>,
    ignore_case: bool,
}

impl Legend {
    /// Of two entries for one character, the later holds.
    pub fn new(entries: Vec<(char, Tile)>, ignore_case: bool) -> Self {
        let (mut ascii, mut others) = ([u32::MAX; 128], BTreeMap::new());
        for (index, &(c, _)) in (0..).zip(&entries) {
            *ascii.get_mut(c as usize).unwrap_or_else(|| others.entry(c).or_default()) = index;
        }
        Legend { entries, ascii, others, ignore_case }
    }

    /// This legend, with more entries that take precedence.
    pub fn extended(&self, more: Entries, ignore_case: bool) -> Self {
        Legend::new(self.entries.iter().cloned().chain(more.0).collect(), ignore_case)
    }

    pub fn ignores_case(&self) -> bool {
        self.ignore_case
    }

    #[inline]
    fn index(&self, c: char) -> usize {
        *self.ascii.get(c as usize).or_else(|| self.others.get(&c)).unwrap_or(&u32::MAX) as usize
    }

    /// The tile of exactly this character.
    #[inline]
    pub fn exact(&self, c: char) -> Option<&Tile> {
        self.entries.get(self.index(c)).map(|(_, tile)| tile)
    }

    /// The tile of this character, of its narrow form, or, where case is ignored, of its other case.
    #[inline]
    pub fn tile(&self, c: char) -> Option<&Tile> {
        self.exact(c)
            .or_else(|| self.exact(narrow(c)))
            .or_else(|| self.other_case(c).filter(|_| self.ignore_case))
    }

    pub fn other_case(&self, c: char) -> Option<&Tile> {
        self.exact(narrow(c).to_ascii_uppercase()).or_else(|| self.exact(narrow(c).to_ascii_lowercase()))
    }

    /// The entries that hold, in the order written.
    pub fn entries(&self) -> impl Iterator<Item = (char, &Tile)> {
        let holds = |&(index, (c, _)): &(usize, &(char, Tile))| self.index(*c) == index;
        self.entries.iter().enumerate().filter(holds).map(|(_, (c, tile))| (*c, tile))
    }

    pub fn character_for(&self, kind: Kind) -> Option<char> {
        self.entries().find(|(_, tile)| tile.kind == kind).map(|(c, _)| c)
    }

    /// The byte and the cell of the first wall and the first ground: most of a map.
    pub fn commonest(&self) -> Option<[(u8, Cell); 2]> {
        let first = |kind| {
            let (c, tile) = self
                .entries()
                .find(|(c, tile)| c.is_ascii() && tile.kind == kind && tile.format_version() == 1)?;
            Some((c as u8, Cell::of(tile)))
        };
        Some([first(Kind::Wall)?, first(Kind::Ground)?])
    }
}

/// The characters, with runs shortened: `# . S a-h`.
impl fmt::Display for Legend {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let characters: Vec<char> = self.entries().map(|(c, _)| c).collect();
        let runs = characters.chunk_by(|&a, &b| a.is_alphanumeric() && a as u32 + 1 == b as u32).take(40);
        let words = runs.map(|run| match run {
            [first, _, .., last] => format!("{first}-{last}"),
            _ => run.iter().map(char::to_string).collect::<Vec<_>>().join(" "),
        });
        out.write_str(&words.collect::<Vec<_>>().join(" "))
    }
}

#[cfg(feature = "schema")]
pub(super) fn tile_word_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({"enum": TileSpec::words()})
}

#[cfg(feature = "schema")]
fn straight_direction_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({"enum": Direction::ALL[..4]})
}
