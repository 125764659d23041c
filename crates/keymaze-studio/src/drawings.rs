//! What the page needs to offer and to draw every tile.

use keymaze::frontend::tile_drawings;
use keymaze::{Format, Ground, Kind, Rules, Tile};
use serde::{Deserialize, Serialize, Serializer};

use crate::refusal::Refusal;

const MAX_TILES: usize = 4096;

/// What the page needs before it shows any level.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Setup {
    kinds: Vec<TileKind>,
    /// The default characters. Of several for one tile, the first is the usual one.
    #[cfg_attr(feature = "types", schemars(with = "keymaze::frontend::Entries"))]
    #[serde(serialize_with = "as_map")]
    legend: Vec<(char, Tile)>,
    /// The default rules.
    #[cfg_attr(feature = "types", schemars(with = "keymaze::RuleChanges"))]
    rules: Rules,
}

#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
struct TileKind {
    tile: &'static str,
    named: bool,
    points: bool,
    may_be_named: bool,
    bears_block: bool,
    bears_start: bool,
}

fn as_map<S: Serializer>(entries: &[(char, Tile)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(character, tile)| (character, tile)))
}

pub(crate) fn setup() -> Result<Setup, Refusal> {
    let kinds = Kind::all().map(|kind| TileKind {
        tile: kind.word(),
        named: kind.has_name(),
        points: kind.has_direction(),
        may_be_named: kind.may_have_name(),
        bears_block: kind.bears_block(),
        bears_start: kind.bears_start(),
    });
    Ok(Setup {
        kinds: kinds.collect(),
        legend: "map".parse::<Format>()?.legend().map(|(c, tile)| (c, tile.clone())).collect(),
        rules: Rules::default(),
    })
}

#[derive(Deserialize)]
pub(crate) struct TilesRequest {
    tiles: Vec<Tile>,
    ground: Ground,
    /// All those of the level, so that each gets letters of its own.
    #[serde(default)]
    names: Vec<String>,
}

pub(crate) fn tiles(TilesRequest { tiles, ground, names }: &TilesRequest) -> Result<Vec<String>, Refusal> {
    if tiles.len() > MAX_TILES {
        return Err(Refusal::TooLarge("expected at most 4096 tiles"));
    }
    Ok(tile_drawings(tiles, *ground, names))
}
