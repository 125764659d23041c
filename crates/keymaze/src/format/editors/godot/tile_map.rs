//! The grid and the cells of a `TileMap` or a `TileMapLayer`.
//!
//! Every version packs a cell into little-endian words of 16 bits, of which the first two are its column and its row:
//!
//! | version | the other words |
//! | --- | --- |
//! | Godot 3 | two for the tile, whose three highest bits flip it; with `format = 1`, its column and row in an atlas |
//! | Godot 4 | the source; the column and the row in its atlas; the alternative, of which bits 12 to 14 flip it |
//!
//! A `TileMap` keeps them as numbers of 32 bits. A `TileMapLayer` keeps them as bytes, after one word for their format.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;

use super::text_file::Loader;
use super::tile_set::{TileId, TileSet};
use super::tree::{Node, Tree};
use super::variant::Variant;
use crate::error::Error;
use crate::format::editors::scene::{Point, Scene, Thing, Turn};

/// The source of a cell of Godot 4 that has been erased.
const NO_SOURCE: u32 = 0xffff;

/// A tile, and a bit each for its horizontal, vertical and diagonal flip.
type FlippedTile = (TileId, u16);

pub(super) struct TileMap {
    /// In pixels.
    pub cell_size: Point,
    /// The shape of its cells, unless they are squares in rows.
    pub odd_shape: Option<&'static str>,
    /// Each kind of tile in each layer from the bottom up, with the columns and rows that have it. The `layer` of a
    /// thing is the name of a `TileMap`'s own layer, if it has one.
    pub tiles: Vec<(Thing, Vec<[i16; 2]>)>,
}

pub(super) fn is_tile_map(node: &Node) -> bool {
    ["TileMap", "TileMapLayer"].contains(&node.r#type.as_str())
}

pub(super) fn has_tiles(node: &Node) -> bool {
    is_tile_map(node) && !layers(node).is_empty()
}

/// The name and the data of each layer that has any, from the bottom up.
fn layers(node: &Node) -> Vec<(&str, &Variant)> {
    let number_of = |property: &str| match property {
        "tile_data" | "tile_map_data" => Some(0),
        _ => property.strip_prefix("layer_")?.strip_suffix("/tile_data")?.parse::<u32>().ok(),
    };
    let numbered = node.properties.iter().filter_map(|(name, data)| Some((number_of(name)?, &*data.value)));
    let layers: BTreeMap<_, _> = numbered.filter(|(_, data)| !data.items().is_empty()).collect();
    let name = |number| node.get(&format!("layer_{number}/name")).and_then(Variant::text).unwrap_or_default();
    layers.into_iter().map(|(number, data)| (name(number), data)).collect()
}

impl TileMap {
    /// That of a node which [`has_tiles`]. It is charged to the budget of `scene`.
    pub fn new(tree: &Tree, index: usize, loader: &Loader<'_>, scene: &Scene) -> Result<TileMap, Error> {
        let node = &tree.nodes[index];
        // A layer under a `TileMap` may use the tile set of that.
        let mut holders =
            [node].into_iter().chain(tree.ancestors(index).take(1).filter(|node| is_tile_map(node)));
        let property = holders.find_map(|node| node.properties.get("tile_set"));
        let tile_set = property.map(|property| TileSet::of(property, loader)).transpose()?.flatten();
        let (cell_size, odd_shape) = match &tile_set {
            _ if node.is_godot_3 => {
                (node.get("cell_size").and_then(Variant::point).unwrap_or([64.0; 2]), godot_3_shape(node))
            }
            Some(tile_set) => (tile_set.tile_size(), tile_set.odd_shape()),
            None => {
                return Err(Error::new("it has tiles, but no `tile_set`").with_help("give it one in Godot"));
            }
        };
        if cell_size.iter().any(|&side| side < 1.0) {
            return Err(Error::new("expected its cells to be at least a pixel wide and high"));
        }
        let mut tiles = Vec::new();
        for (layer, data) in layers(node) {
            let mut cells_by_tile: BTreeMap<FlippedTile, Vec<[i16; 2]>> = BTreeMap::new();
            for (cell, tile) in cells(node, data, scene)? {
                cells_by_tile.entry(tile).or_default().push(cell);
            }
            for ((id, flips), cells) in cells_by_tile {
                let thing = match tile_set.as_ref().filter(|_| !node.is_godot_3) {
                    Some(tile_set) => tile_set.godot_4_tile(id, loader, scene)?,
                    None => TileSet::godot_3_tile(tile_set.as_ref(), id),
                };
                let [horizontal, vertical, diagonal] = [0, 1, 2].map(|bit| flips >> bit & 1 == 1);
                let turn = Turn { diagonal, horizontal, vertical, degrees: 0.0 };
                let thing = Thing { layer: layer.into(), turn, ..thing };
                scene.charge(thing.size())?;
                tiles.push((thing, cells));
            }
        }
        Ok(TileMap { cell_size, odd_shape, tiles })
    }
}

fn godot_3_shape(node: &Node) -> Option<&'static str> {
    const NO_HALF_OFFSET: f64 = 2.0;
    match (node.number("mode").unwrap_or(0.0), node.number("cell_half_offset").unwrap_or(NO_HALF_OFFSET)) {
        (0.0, NO_HALF_OFFSET) => None,
        (0.0, _) => Some("offset by half a cell, as hexagons are"),
        (1.0, _) => Some("isometric"),
        _ => Some("under a custom transform"),
    }
}

/// The tile of each column and row.
fn cells(node: &Node, data: &Variant, scene: &Scene) -> Result<BTreeMap<[i16; 2], FlippedTile>, Error> {
    let damaged = || Error::new("its tile data is damaged").with_help("save the scene again in Godot");
    let mut words = words(data).ok_or_else(damaged)?;
    scene.charge(24 * words.len())?;
    let is_layer = node.r#type == "TileMapLayer";
    let format =
        if is_layer && !words.is_empty() { Some(words.remove(0).into()) } else { node.number("format") };
    let words_per_cell = match (is_layer, node.is_godot_3, format) {
        (false, true, None | Some(0.0)) => 4,
        (false, true, Some(1.0)) | (false, false, None | Some(2.0)) | (true, _, None | Some(0.0)) => 6,
        _ => {
            return Err(Error::unsupported("its tile data is in the format of another version of Godot")
                .with_help("open the scene in Godot 3 or 4, and save it"));
        }
    };
    if words.len() % words_per_cell != 0 {
        return Err(damaged());
    }
    let tile = |rest: &[u16]| match node.is_godot_3 {
        true => {
            let source = u32::from(rest[0]) | u32::from(rest[1] & 0x1fff) << 16;
            (
                TileId { source, atlas: rest[2..].try_into().unwrap_or_default(), alternative: 0 },
                rest[1] >> 13,
            )
        }
        false => {
            let (atlas, alternative) = ([rest[1], rest[2]], rest[3] & 0xfff);
            (TileId { source: rest[0].into(), atlas, alternative }, rest[3] >> 12 & 7)
        }
    };
    let cells = words.chunks(words_per_cell).map(|cell| ([cell[0] as i16, cell[1] as i16], tile(&cell[2..])));
    let mut cells: BTreeMap<_, FlippedTile> = cells.collect();
    cells.retain(|_, (id, _)| node.is_godot_3 || id.source != NO_SOURCE);
    Ok(cells)
}

/// The words in an array of bytes, which may be written in base64, or in one of larger numbers.
fn words(data: &Variant) -> Option<Vec<u16>> {
    let Variant::Call(name, items) = data else { return None };
    let bytes = match &items[..] {
        [Variant::Text(base64)] => STANDARD_PAD_INDIFFERENT.decode(base64).ok()?,
        _ => {
            let width = if name.contains("Byte") { 1 } else { 4 };
            let numbers: Vec<f64> = items.iter().map(Variant::number).collect::<Option<_>>()?;
            numbers
                .into_iter()
                .flat_map(|number| (number as i64).to_le_bytes().into_iter().take(width))
                .collect()
        }
    };
    let (words, []) = bytes.as_chunks() else { return None };
    Some(words.iter().map(|&word| u16::from_le_bytes(word)).collect())
}
