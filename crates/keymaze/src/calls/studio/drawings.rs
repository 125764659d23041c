//! What the page needs to offer and to draw every tile.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::calls::Refusal;
use crate::format::Format;
use crate::level::{Ground, Kind, Rules, Tile};
use crate::render::board::{numbered_walkers, tile_drawings};
use crate::render::walker_svg;

const MAX_TILES: usize = 4096;

pub(super) fn setup() -> Result<Value, Refusal> {
    let legend: serde_json::Map<_, _> =
        "map".parse::<Format>()?.legend().map(|(c, tile)| (c.into(), json!(tile))).collect();
    let kinds: Value = Kind::all()
        .map(|kind| {
            json!({
                "tile": kind.word(),
                "named": kind.has_name(),
                "points": kind.has_direction(),
                "may_be_named": kind.may_have_name(),
                "bears_block": kind.bears_block(),
                "bears_start": kind.bears_start(),
            })
        })
        .collect();
    Ok(json!({
        "kinds": kinds,
        "legend": legend,
        "rules": Rules::default(),
        "walker": walker_svg(),
        "walkers": numbered_walkers(),
    }))
}

#[derive(Deserialize)]
pub(super) struct TilesRequest {
    tiles: Vec<Tile>,
    ground: Ground,
    /// All those of the level, so that each gets letters of its own.
    #[serde(default)]
    names: Vec<String>,
}

pub(super) fn tiles(TilesRequest { tiles, ground, names }: &TilesRequest) -> Result<Value, Refusal> {
    if tiles.len() > MAX_TILES {
        return Err(Refusal::TooLarge("expected at most 4096 tiles"));
    }
    Ok(tile_drawings(tiles, *ground, names).into())
}
