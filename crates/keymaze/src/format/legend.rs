//! Which character stands for which tile.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::input::characters::{is_gap, narrow, without_selectors};
use super::tile_spec::{SpecReader, TileSpec, unsupported_spelling};
use crate::error::{Error, Setting};
use crate::level::{Cell, Kind, Tile};

/// The most characters in one range, such as `a-z`.
const MAX_RANGE: usize = 256;

pub(super) const LOST_CASE: &str = "letter case matters here: a key is a small letter and its door a capital. \
    In a map that has lost its case they look alike, so copy it again from its source";

/// A legend's key: one character, or a range such as `a-f`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Characters(pub std::ops::RangeInclusive<char>);

impl TryFrom<String> for Characters {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        let range = match *without_selectors(&key).collect::<Vec<_>>() {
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
pub struct Entries(pub Vec<(char, Tile)>);

impl Entries {
    pub(super) fn add(&mut self, Characters(range): Characters, spec: &TileSpec) -> Result<(), String> {
        for c in range {
            self.0.push((c, spec.tile_spelled(&c.to_string())?));
        }
        Ok(())
    }
}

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
        while let Some(Characters(range)) = map.next_key()? {
            let spec = map.next_value_seed(SpecReader { entry: Some(*range.start()) })?;
            self.add(Characters(range), &spec).map_err(de::Error::custom)?;
            if self.0.len() > char::MAX as usize {
                return Err(de::Error::custom("the legend has more entries than there are characters"));
            }
        }
        Ok(self)
    }
}

impl Serialize for Entries {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(c, tile)| (c, tile)))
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
    /// The probable kind of some characters that it lacks, for an error to suggest.
    likely: Vec<(char, Kind)>,
}

impl Default for Legend {
    fn default() -> Self {
        Legend::new(Vec::new(), false)
    }
}

impl Legend {
    /// Of two entries for one character, the later holds.
    pub fn new(entries: Vec<(char, Tile)>, ignore_case: bool) -> Self {
        let (mut ascii, mut others) = ([u32::MAX; 128], BTreeMap::new());
        for (index, &(c, _)) in (0..).zip(&entries) {
            *ascii.get_mut(c as usize).unwrap_or_else(|| others.entry(c).or_default()) = index;
        }
        Legend { entries, ascii, others, ignore_case, likely: Vec::new() }
    }

    /// This legend, with more entries that take precedence.
    pub fn extended(&self, more: Entries, ignore_case: bool) -> Self {
        Legend::new(self.entries.iter().cloned().chain(more.0).collect(), ignore_case)
    }

    /// As [`extended`](Self::extended), but the new entries come first, so that a writer prefers them.
    pub fn led_by(&self, Entries(mut entries): Entries) -> Self {
        let leading = Legend::new(entries.clone(), false);
        entries.extend(self.entries.iter().filter(|(c, _)| leading.exact(*c).is_none()).cloned());
        Legend::new(entries, self.ignore_case)
    }

    pub fn with_likely(self, likely: Vec<(char, Kind)>) -> Self {
        Legend { likely, ..self }
    }

    /// The error for a character that it lacks.
    pub fn unknown_character(&self, c: char) -> Error {
        let shown =
            if c.is_ascii_graphic() { format!("`{c}`") } else { format!("`{c}` (U+{:04X})", c as u32) };
        let error = Error::new(format!("unknown character {shown}: expected one of {self}"));
        if self.other_case(c).is_some() && self.character_for(Kind::Door).is_some() {
            return error.with_help(LOST_CASE);
        }
        let likely = self.likely.iter().find(|&&(other, _)| other == c).map(|(_, kind)| kind.word());
        error
            .with_help("correct it, name the file's format, or say which tile it is")
            .with_setting(Setting::Tile(c, likely.unwrap_or("TILE")))
    }

    /// The characters of a row that are cells, each with its column from 0.
    pub fn cells<'a>(&'a self, row: &'a str) -> impl Iterator<Item = (usize, char)> + Clone + 'a {
        without_selectors(row).enumerate().filter(|&(_, c)| !is_gap(c) || self.tile(c).is_some())
    }

    pub fn kind(&self, c: char) -> Option<Kind> {
        self.tile(c).map(|tile| tile.kind)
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

    /// The entries that hold and are not unsupported, in the order written.
    pub fn entries(&self) -> impl Iterator<Item = (char, &Tile)> {
        let holds = |&(index, (c, tile)): &(usize, &(char, Tile))| {
            self.index(*c) == index && unsupported_spelling(tile).is_none()
        };
        self.entries.iter().enumerate().filter(holds).map(|(_, (c, tile))| (*c, tile))
    }

    pub fn character_for(&self, kind: Kind) -> Option<char> {
        self.entries().find(|(_, tile)| tile.kind == kind).map(|(c, _)| c)
    }

    /// The byte and the cell of its first plain wall and first plain ground, which make up most of a map.
    pub fn commonest(&self) -> Option<[(u8, Cell); 2]> {
        let first = |kind| {
            let (c, tile) = self
                .entries()
                .find(|(c, tile)| c.is_ascii() && tile.kind == kind && !tile.has_attributes())?;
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
