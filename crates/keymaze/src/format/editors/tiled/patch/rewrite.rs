//! Changes one tile in the text of a map, in the encoding that its layer has.

use super::blocks::{Block, ChunkText, blocks};
use crate::error::Error;
use crate::format::editors::tiled::layer_data;
use crate::format::editors::tiled::written::{Chunk, Layer, Map};
use crate::format::input::document::Document;

/// The map with `gid` at `[x, y]` of the layer with this index. An infinite map gets a new chunk where it needs one.
pub(super) fn with_tile(text: &str, layer_index: usize, [x, y]: [i64; 2], gid: u32) -> Result<String, Error> {
    let document = Document::new(text);
    let (map, blocks) = (Map::parse(&document)?, blocks(&document, layer_index)?);
    let outside = || {
        Error::unsupported(format!("the layer to edit does not reach x {x}, y {y}"))
            .with_help("make the edit in Tiled")
    };
    let layer = with_descendants(&map.layers).into_iter().nth(layer_index).ok_or_else(outside)?;
    let (width, height) = (layer.width.unwrap_or(map.width), layer.height.unwrap_or(map.height));
    let whole =
        [Chunk { x: Default::default(), y: Default::default(), width, height, data: layer.data.clone() }];
    let chunks = if layer.chunks.is_empty() { &whole[..] } else { &layer.chunks };
    let index_in = |chunk: &Chunk| {
        let [column, row] =
            [x - chunk.x.0 as i64, y - chunk.y.0 as i64].map(|offset| usize::try_from(offset).ok());
        Some(
            row.filter(|&row| row < chunk.height.0)? * chunk.width.0
                + column.filter(|&column| column < chunk.width.0)?,
        )
    };
    let gids_of = |chunk: &Chunk| {
        layer_data::decode(&chunk.data, &layer.encoding, &layer.compression, chunk.width.0 * chunk.height.0)
            .map_err(Error::new)
    };

    let mut text = document.text.clone();
    if let Some((chunk, block, index)) =
        chunks.iter().zip(&blocks).find_map(|(chunk, block)| Some((chunk, block, index_in(chunk)?)))
    {
        let (old, mut new) = (gids_of(chunk)?, gids_of(chunk)?);
        new[index] = gid;
        text.replace_range(
            block.data.clone(),
            &respelled(&document.text[block.data.clone()], layer, &old, &new)?,
        );
        return Ok(text);
    }
    let (Some(last), Some(Block { data, chunk: Some(ChunkText { whole, corner }) })) =
        (chunks.last(), blocks.last())
    else {
        return Err(outside());
    };
    // The new chunk is a copy of the last, on the same lattice.
    let [width, height] = [last.width.0, last.height.0].map(|side| side as i64);
    let (column, row) = ((x - last.x.0 as i64).rem_euclid(width), (y - last.y.0 as i64).rem_euclid(height));
    let old = gids_of(last)?;
    let new =
        Vec::from_iter((0..width * height).map(|index| if index == row * width + column { gid } else { 0 }));
    let tiles = respelled(&text[data.clone()], layer, &old, &new)?;
    let mut parts =
        [(data, tiles), (&corner[0], (x - column).to_string()), (&corner[1], (y - row).to_string())];
    parts.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    let start = text[..whole.start].trim_end().len();
    let mut copy = text[start..whole.end].to_owned();
    parts.iter().for_each(|(range, part)| copy.replace_range(range.start - start..range.end - start, part));
    text.insert_str(whole.end, &format!("{}{copy}", if document.is_xml() { "" } else { "," }));
    Ok(text)
}

fn with_descendants(layers: &[Layer]) -> Vec<&Layer> {
    layers.iter().flat_map(|layer| [layer].into_iter().chain(with_descendants(&layer.layers))).collect()
}

/// The text of a block that has the `old` numbers, with the `new` ones.
fn respelled(text: &str, layer: &Layer, old: &[u32], new: &[u32]) -> Result<String, Error> {
    if layer.encoding == "base64" && !text.starts_with('[') {
        let base64 = layer_data::encode(new.iter().copied(), &layer.compression)?;
        // JSON may escape its slashes, as Tiled's does.
        return Ok(if text.contains("\\/") { base64.replace('/', "\\/") } else { base64 });
    }
    let has_elements = text.starts_with('<');
    let mut changes = old.iter().zip(new).map(|(old, new)| (old != new).then_some(new));
    let pieces = text.split_inclusive(if has_elements { '>' } else { ',' }).map(|piece| {
        let tile = match has_elements {
            true => Some(piece.trim()).filter(|element| element.starts_with("<tile")),
            false => piece.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty()),
        };
        match tile.and_then(|tile| Some((tile, changes.next()??))) {
            Some((tile, gid)) if has_elements => {
                let end = &tile[tile.trim_end_matches(['>', '/', ' ']).len()..];
                piece.replacen(tile, &format!("<tile gid=\"{gid}\"{end}"), 1)
            }
            Some((tile, gid)) => piece.replacen(tile, &gid.to_string(), 1),
            None => piece.into(),
        }
    });
    Ok(pieces.collect())
}
