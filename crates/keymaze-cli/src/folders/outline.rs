//! The outline of a TOML or JSON value: enough to say whether it is meant as a level, sound or not.
//! It is built as the value is parsed, and takes constant memory.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// The fields of a native level besides `map`: each with its type, and whether it suggests a level by itself.
const LEVEL_FIELDS: [(&str, Type, bool); 7] = [
    ("version", Type::Integer, false),
    ("title", Type::Text, true),
    ("solution", Type::Text, true),
    ("rules", Type::Table, false),
    ("legend", Type::Table, true),
    ("expect", Type::Table, true),
    ("meta", Type::Table, false),
];

/// An editor's map has a field of each list of a pair. Tilesets, sprite sheets and the like have only one.
const EDITOR_FIELDS: [[&[&str]; 2]; 2] = [
    [&["layers", "tilesets"], &["orientation", "tilewidth", "tiledversion"]],
    [&["levels", "worlds"], &["jsonVersion", "defs", "__header__"]],
];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Type {
    Integer,
    Text,
    List,
    Table,
    #[default]
    Other,
}

#[derive(Default)]
pub struct Outline {
    of_type: Type,
    /// The entries of a list or table.
    len: usize,
    /// The characters of a string, or of the strings and integers in a list and its inner lists.
    characters: Characters,
    /// Whether it is a list with strings or lists in it.
    has_rows: bool,
    /// Whether it is a table shaped like a level or an editor's map, or a list with such a table in it.
    has_level: bool,
    /// Whether it has, at any depth, a field `map` that looks like one, or a tile layer of Tiled's.
    has_map: bool,
    /// Whether it is the `type` of such a layer.
    is_tile_layer_type: bool,
}

impl Outline {
    /// Whether a file with this value is meant to hold levels.
    pub fn is_level_file(&self) -> bool {
        self.has_level || self.has_map || self.is_drawn()
    }

    /// Whether it is text, or a list of rows, that looks like a map.
    fn is_drawn(&self) -> bool {
        (self.of_type == Type::Text || self.has_rows) && self.characters.look_like_a_map()
    }

    pub fn is_empty_table(&self) -> bool {
        self.of_type == Type::Table && self.len == 0
    }
}

#[derive(Clone, Copy, Default)]
struct Characters {
    /// All but white space.
    count: usize,
    /// Walls, ground, starts and exits in the default legend.
    common_tiles: usize,
    /// Zeros and ones, of which some maps are made.
    bits: usize,
    starts: usize,
    exits: usize,
    line_breaks: usize,
}

impl Characters {
    fn of(text: &str) -> Characters {
        let count = |wanted: &[char]| text.matches(wanted).count();
        Characters {
            count: text.chars().filter(|c| !c.is_whitespace()).count(),
            common_tiles: count(&['#', '.', '~', '@', '$']),
            bits: count(&['0', '1']),
            starts: count(&['@']),
            exits: count(&['$']),
            line_breaks: count(&['\n']),
        }
    }

    fn add(&mut self, other: Characters) {
        self.count += other.count;
        self.common_tiles += other.common_tiles;
        self.bits += other.bits;
        self.starts += other.starts;
        self.exits += other.exits;
        self.line_breaks += other.line_breaks;
    }

    /// Whether they look like the rows of a map, and not like words or the names of files.
    fn look_like_a_map(self) -> bool {
        self.are_mostly_tiles()
            || (self.count > 0 && self.bits == self.count)
            || self.starts.min(self.exits) > 0
    }

    fn are_mostly_tiles(self) -> bool {
        self.count > 1 && 2 * self.common_tiles >= self.count
    }
}

/// What the fields of a table suggest.
#[derive(Default)]
struct Fields {
    /// Whether it has rows in `map`, or a map with a start under another name.
    has_rows: bool,
    /// Whether it has any `map`, or another field that suggests a level.
    suggests_level: bool,
    /// Whether it has a field that no level has.
    has_foreign: bool,
    /// Which lists of [`EDITOR_FIELDS`] it has a field of.
    editors: [[bool; 2]; 2],
}

impl Fields {
    fn add(&mut self, name: &str, value: &Outline) {
        let Characters { starts, exits, line_breaks, .. } = value.characters;
        match LEVEL_FIELDS.iter().find(|&&(field, of_type, _)| field == name && of_type == value.of_type) {
            Some(&(_, _, suggests_level)) => self.suggests_level |= suggests_level,
            None if name.eq_ignore_ascii_case("map") => {
                self.suggests_level = true;
                self.has_rows |= value.has_rows || starts + exits + line_breaks > 0;
            }
            None => {
                self.has_foreign = true;
                self.has_rows |= starts > 0 && value.characters.are_mostly_tiles();
            }
        }
        for (seen, names) in self.editors.as_flattened_mut().iter_mut().zip(EDITOR_FIELDS.as_flattened()) {
            *seen |= names.contains(&name);
        }
    }

    fn make_a_level(&self) -> bool {
        self.has_rows || (self.suggests_level && !self.has_foreign) || self.editors.contains(&[true, true])
    }
}

impl<'de> Deserialize<'de> for Outline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Outline::default())
    }
}

impl<'de> Visitor<'de> for Outline {
    type Value = Outline;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<Outline, E> {
        Ok(self)
    }

    fn visit_bool<E: Error>(self, _: bool) -> Result<Outline, E> {
        Ok(self)
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<Outline, E> {
        Ok(self)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Outline, E> {
        self.visit_u64(number.cast_unsigned())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Outline, E> {
        let characters = Characters { count: 1, bits: usize::from(number < 2), ..Characters::default() };
        Ok(Outline { of_type: Type::Integer, characters, ..self })
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Outline, E> {
        Ok(Outline {
            of_type: Type::Text,
            characters: Characters::of(text),
            is_tile_layer_type: text == "tilelayer",
            ..self
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Outline, A::Error> {
        while let Some(item) = list.next_element::<Outline>()? {
            self.len += 1;
            self.characters.add(item.characters);
            self.has_rows |= matches!(item.of_type, Type::Text | Type::List);
            self.has_level |= item.has_level;
            self.has_map |= item.has_map;
        }
        Ok(Outline { of_type: Type::List, ..self })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Outline, A::Error> {
        let mut fields = Fields::default();
        while let Some((name, value)) = table.next_entry::<String, Outline>()? {
            self.len += 1;
            self.has_map |= value.has_map || (name == "map" && value.is_drawn());
            self.has_map |= name == "type" && value.is_tile_layer_type;
            fields.add(&name, &value);
        }
        Ok(Outline { of_type: Type::Table, has_level: fields.make_a_level(), ..self })
    }
}
