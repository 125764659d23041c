//! Tiled's tilesets: what a tile's number stands for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;

use super::properties::PropertySet;
use super::xml;
use crate::error::Error;
use crate::format::editors::files::Files;
use crate::format::editors::scene::{Point, TileName, Turn, text};
use crate::format::input::values::{Number, Table};

/// The bits of a tile's number that are left when its flags are cleared.
pub(super) const ID_BITS: u32 = 0x0fff_ffff;

/// A tileset as a file has it: whole, or as a reference to another file.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a Tiled tileset")]
pub(super) struct Written {
    firstgid: Number<u32>,
    source: Option<String>,
    name: String,
    image: Option<String>,
    columns: Number<u32>,
    tilewidth: Number<f64>,
    tileheight: Number<f64>,
    objectalignment: String,
    tileoffset: Offset,
    /// A list; before Tiled 1.2, a table by id.
    tiles: Value,
    /// Before Tiled 1.2, each tile's properties by id.
    tileproperties: Table<BTreeMap<u32, Value>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an offset with `x` and `y`")]
struct Offset {
    x: Number<f64>,
    y: Number<f64>,
}

pub(super) struct Tileset {
    name: String,
    tile_size: Point,
    /// The one picture of all its tiles, and how many of them lie in a row.
    sheet: Option<(String, u32)>,
    /// The tiles that have a picture of their own.
    pictures: BTreeMap<u32, String>,
    /// The tiles of a collection of images, each of which has its own size.
    sizes: BTreeMap<u32, Point>,
    /// How far a tile is drawn from its place, in pixels.
    offset: Point,
    /// The point of a tile object that its position gives, as fractions of its size.
    anchor: Option<Point>,
    tiles: BTreeMap<u32, (String, PropertySet)>,
}

impl Tileset {
    /// `path` is that of the file in which it is `written`.
    fn new(written: &Written, path: &Path, files: &Files) -> Tileset {
        let listed = written.tiles.as_array().into_iter().flatten().map(|tile| (text(&tile["id"]), tile));
        let keyed = written.tiles.as_object().into_iter().flatten().map(|(id, tile)| (id.clone(), tile));
        let all = listed.chain(keyed);
        let pictures =
            all.clone().filter_map(|(id, tile)| Some((id.parse().ok()?, tile["image"].as_str()?.into())));
        let pictures: BTreeMap<u32, String> = pictures.collect();
        pictures.values().chain(&written.image).for_each(|picture| files.note_picture(picture, path));
        let size = |tile: &Value, side: &str| tile[side].as_f64().or(tile[format!("image{side}")].as_f64());
        let sizes = all
            .clone()
            .filter_map(|(id, tile)| Some((id.parse().ok()?, [size(tile, "width")?, size(tile, "height")?])))
            .collect();
        let tiles = all.filter_map(|(id, tile)| {
            let class =
                ["class", "type"].iter().filter_map(|key| tile[key].as_str()).find(|name| !name.is_empty());
            Some((id.parse().ok()?, (class.unwrap_or("").to_owned(), PropertySet::read(&tile["properties"]))))
        });
        let mut tiles: BTreeMap<u32, _> = tiles.collect();
        for (&id, source) in &written.tileproperties.0 {
            tiles.entry(id).or_default().1.0.extend(PropertySet::read(source).0);
        }
        let anchor = match written.objectalignment.as_str() {
            "topleft" => Some([0.0, 0.0]),
            "top" => Some([0.5, 0.0]),
            "topright" => Some([1.0, 0.0]),
            "left" => Some([0.0, 0.5]),
            "center" => Some([0.5, 0.5]),
            "right" => Some([1.0, 0.5]),
            "bottom" => Some([0.5, 1.0]),
            "bottomright" => Some([1.0, 1.0]),
            "bottomleft" => Some([0.0, 1.0]),
            _ => None,
        };
        Tileset {
            name: written.name.clone(),
            tile_size: [written.tilewidth.0, written.tileheight.0],
            sheet: written.image.clone().map(|picture| (picture, written.columns.0)),
            pictures,
            sizes,
            offset: [written.tileoffset.x.0, written.tileoffset.y.0],
            anchor,
            tiles,
        }
    }
}

/// How a tile lies as an object.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    /// In pixels, where the object has no size of its own.
    pub size: Point,
    /// The point that the object's position gives, as fractions of its size.
    pub anchor: Point,
}

/// A tile as a map uses it.
#[derive(Clone, Copy)]
pub(super) struct UsedTile<'a> {
    tileset: &'a Tileset,
    id: u32,
    pub flips: Turn,
}

impl<'a> UsedTile<'a> {
    pub fn name(self) -> TileName {
        let Tileset { name, pictures, sheet, .. } = self.tileset;
        let in_sheet = || {
            let (picture, columns) = sheet.as_ref()?;
            Some(match self.id.checked_div(*columns) {
                Some(row) => format!("{picture}, row {}, column {}", row + 1, self.id % columns + 1),
                None => picture.clone(),
            })
        };
        let picture = pictures.get(&self.id).cloned().or_else(in_sheet);
        TileName { tileset: name.clone(), id: self.id.to_string(), picture }
    }

    pub fn class(self) -> &'a str {
        self.tileset.tiles.get(&self.id).map_or("", |(class, _)| class)
    }

    pub fn properties(self) -> Option<&'a PropertySet> {
        self.tileset.tiles.get(&self.id).map(|(_, properties)| properties)
    }

    pub fn placement(self, is_isometric: bool) -> Placement {
        let Tileset { anchor, offset, sizes, tile_size, .. } = self.tileset;
        let size = sizes.get(&self.id).copied().unwrap_or(*tile_size);
        if is_isometric {
            // Here the offset fits a picture to its diamond, in tile layers too, so it leads to no other cell.
            return Placement { size, anchor: anchor.unwrap_or([0.5, 1.0]) };
        }
        // The offset grows with the object, so it is a change of the anchor.
        let anchor = anchor.unwrap_or([0.0, 1.0]);
        Placement { size, anchor: [0, 1].map(|axis| anchor[axis] - offset[axis] / size[axis].max(1.0)) }
    }
}

/// The tilesets of a map or a template, by their first tile's number.
#[derive(Default)]
pub(super) struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

/// The external tilesets read so far.
pub(super) type Cache = BTreeMap<PathBuf, Rc<Tileset>>;

impl Tilesets {
    pub fn load(list: &[Written], referrer: &Path, files: &Files, cache: &mut Cache) -> Result<Self, Error> {
        let mut tilesets = Tilesets::default();
        for written in list {
            let tileset = match &written.source {
                None => Rc::new(Tileset::new(written, referrer, files)),
                Some(source) => {
                    let path = files.find_tileset(source, referrer)?;
                    if !cache.contains_key(&path) {
                        let written = files.read(&path, |document| xml::parse(document, "tileset"))?;
                        cache.insert(path.clone(), Rc::new(Tileset::new(&written, &path, files)));
                    }
                    Rc::clone(&cache[&path])
                }
            };
            tilesets.0.insert(written.firstgid.0.max(1), tileset);
        }
        Ok(tilesets)
    }

    /// The numbers of the tiles that have a class or properties.
    pub fn described(&self) -> impl Iterator<Item = u32> {
        self.0
            .iter()
            .flat_map(|(first, tileset)| tileset.tiles.keys().filter_map(move |id| first.checked_add(*id)))
    }

    /// The tile with this number and its flags.
    pub fn tile(&self, gid: u32) -> Result<UsedTile<'_>, Error> {
        let number = gid & ID_BITS;
        let Some((first, tileset)) = self.0.range(..=number).next_back() else {
            return Err(Error::new(format!(
                "the tile number {number} belongs to none of the map's tilesets"
            )));
        };
        let [horizontal, vertical, diagonal] = [31, 30, 29].map(|bit| gid & (1 << bit) != 0);
        let flips = Turn { diagonal, horizontal, vertical, degrees: 0.0 };
        Ok(UsedTile { tileset, id: number - first, flips })
    }
}
