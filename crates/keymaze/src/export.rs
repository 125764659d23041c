//! Levels as Tiled maps, which need both a format and a picture.

use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::format::{Mapping, OwnTileset, TilesetPicture, tmx_like};
use crate::level::Level;
use crate::limits::{Budget, Limits};
use crate::render::tileset_png;
use crate::search::solve;

/// A level as a `.tmx` file for Tiled. Needs the features `editors` and `images`.
///
/// ```
/// use keymaze::{Level, Limits, TiledMap};
///
/// let level: Level = "@aA$".parse()?;
/// assert_eq!(TiledMap::new(&level, None, &Limits::default())?.tmx.parse::<Level>()?, level);
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TiledMap {
    /// The map.
    pub tmx: String,
    /// A PNG file of its tileset, where the map names one that must be saved beside it.
    pub picture: Option<Vec<u8>>,
    /// The map that it takes after, and the files that this depends on.
    pub sources: Vec<PathBuf>,
}

impl TiledMap {
    /// A map with a tileset of its own, which reads back with no mapping. It keeps all of the level but its `meta`.
    /// Without a `picture_name`, the picture is held within the map.
    ///
    /// # Errors
    /// Where the level has over 4,096 different tiles or starts on one that cannot show it, or a limit comes first.
    pub fn new(level: &Level, picture_name: Option<&str>, limits: &Limits) -> Result<TiledMap, Error> {
        let budget = &Budget::new(limits);
        let tileset = OwnTileset::new(level, budget)?;
        let png = tileset_png(&tileset.tiles, level.rules().ground, OwnTileset::COLUMNS, budget)?;
        let tmx =
            tileset.tmx(level, picture_name.map_or(TilesetPicture::Embedded(&png), TilesetPicture::File));
        Ok(TiledMap { tmx, picture: picture_name.map(|_| png), sources: Vec::new() })
    }

    /// A map with the tilesets and layers of the `.tmx` file `like`, to be saved as `output` and read with `mapping`.
    /// Keys, portals and switches are tied to their partners as `like` ties them: by links, or by the game's names.
    /// Where the mapping reads par from a property and the level expects none, the level is solved for it.
    ///
    /// # Errors
    /// Where `like` cannot be read, no such map would play as the level does, or a limit comes first.
    pub fn like(
        level: &Level,
        like: &Path,
        mapping: &Mapping,
        output: &Path,
        limits: &Limits,
    ) -> Result<TiledMap, Error> {
        let par = |objective, limits: &Limits| {
            Ok(solve(level, objective, limits)?.proved(objective)?.map(|best| best.counts.of(objective)))
        };
        let (tmx, sources) = tmx_like(level, like, mapping, output, limits, par)?;
        Ok(TiledMap { tmx, picture: None, sources })
    }
}
