//! A level as a Tiled map with a tileset of its own, which reads back with no mapping.

use std::fmt::Write;

use base64::Engine;
use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use super::map::TITLES;
use crate::error::Error;
use crate::format::description::bare_map;
use crate::format::editors::notes::properties_of;
use crate::format::editors::scene::{Thing, text};
use crate::format::editors::tile_fields::{WHOLE_TILE, built_in};
use crate::format::start::require_shown_starts;
use crate::level::{Level, Rules, Tile};
use crate::limits::Budget;
use crate::markup::escaped;

const MAX_TILES: usize = 4096;

/// Where the picture of the tileset is.
#[derive(Clone, Copy)]
pub enum Picture<'a> {
    File(&'a str),
    /// Within the map, as these bytes of PNG.
    Embedded(&'a [u8]),
}

/// The tiles of the default characters, to draw on with, and then any others that the level has.
pub struct OwnTileset {
    pub tiles: Vec<Tile>,
    /// For each cell, an index into those.
    cells: Vec<u32>,
}

impl OwnTileset {
    pub const COLUMNS: usize = 12;
    const SIDE: usize = 32;

    pub fn new(level: &Level, budget: &Budget) -> Result<OwnTileset, Error> {
        require_shown_starts(level)?;
        budget.charge(16 * level.width() * level.height())?;
        let mut tiles: Vec<Tile> = bare_map().legend.entries().map(|(_, tile)| tile.clone()).collect();
        tiles.sort();
        tiles.dedup();
        let mut indices: FxHashMap<Tile, u32> = tiles.iter().cloned().zip(0..).collect();
        let mut cells = Vec::new();
        for spot in level.grid.spots() {
            budget.work(8)?;
            cells.push(*indices.entry(level.grid.tile(spot)).or_insert_with_key(|tile| {
                tiles.push(tile.clone());
                tiles.len() as u32 - 1
            }));
            if tiles.len() > MAX_TILES {
                return Err(Error::too_large(format!(
                    "the level is past a tileset's limit of {MAX_TILES} different tiles"
                )));
            }
        }
        Ok(OwnTileset { tiles, cells })
    }

    pub fn tmx(&self, level: &Level, picture: Picture<'_>) -> String {
        let (width, height, side, columns) = (level.width(), level.height(), Self::SIDE, Self::COLUMNS);
        let rows = self.tiles.len().div_ceil(columns);
        let size = format!("width=\"{}\" height=\"{}\"", columns * side, rows * side);
        let image = match picture {
            Picture::File(name) => format!("<image source=\"{}\" {size}/>", escaped(name)),
            Picture::Embedded(png) => {
                let data = base64::engine::general_purpose::STANDARD.encode(png);
                format!("<image format=\"png\" {size}><data encoding=\"base64\">{data}</data></image>")
            }
        };
        let tiles: String = self.tiles.iter().enumerate().map(|(id, tile)| tile_element(id, tile)).collect();
        let data = csv(self.cells.iter().map(|index| index + 1), width);
        format!(
            r#"{DECLARATION}
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{side}" tileheight="{side}" infinite="0" nextlayerid="2" nextobjectid="1">
{properties}
 <tileset firstgid="1" name="keymaze" tilewidth="{side}" tileheight="{side}" tilecount="{count}" columns="{columns}">
  {image}
{tiles} </tileset>
 <layer id="1" name="level" width="{width}" height="{height}">
  {data}
 </layer>
</map>
"#,
            properties = properties_element(&properties_of(level, &Rules::default(), TITLES[0]), ""),
            count = rows * columns,
        )
    }
}

pub(super) const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

/// By its class and plain properties where those say it all, since they are easier to edit.
fn tile_element(id: usize, tile: &Tile) -> String {
    let entry = json!(tile);
    let class = text(entry.get("tile").unwrap_or(&entry));
    let fields = entry.as_object().into_iter().flatten().filter(|(name, _)| *name != "tile");
    let thing = Thing {
        class,
        properties: fields.map(|(name, value)| (name.clone(), value.clone())).collect(),
        ..Thing::default()
    };
    let properties = match built_in(&thing) {
        Some(Ok(read)) if read == *tile => Map::from_iter(thing.properties),
        _ => Map::from_iter([(WHOLE_TILE.into(), entry.to_string().into())]),
    };
    let start = format!("  <tile id=\"{id}\" type=\"{}\"", thing.class);
    match properties.is_empty() {
        true => format!("{start}/>\n"),
        false => format!("{start}>{}</tile>\n", properties_element(&properties, "").trim()),
    }
}

/// `more` is further `<property>` elements.
pub(super) fn properties_element(properties: &Map<String, Value>, more: &str) -> String {
    let mut element = String::from(" <properties>");
    for (name, value) in properties {
        let kind = match value {
            Value::Bool(_) => " type=\"bool\"",
            _ if value.as_i64().is_some_and(|number| i32::try_from(number).is_ok()) => " type=\"int\"",
            _ => "",
        };
        let (name, value) = (escaped(name), escaped(&text(value)));
        let _ = write!(element, "<property name=\"{name}\"{kind} value=\"{value}\"/>");
    }
    element + more + "</properties>"
}

/// The `<data>` element of a layer.
pub(super) fn csv(gids: impl Iterator<Item = u32>, width: usize) -> String {
    let mut data = String::from("<data encoding=\"csv\">");
    for (index, gid) in gids.enumerate() {
        data.extend((index > 0).then_some(',').into_iter().chain((index % width == 0).then_some('\n')));
        let _ = write!(data, "{gid}");
    }
    data + "\n</data>"
}
