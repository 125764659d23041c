//! Tiled, LDtk and Godot files. Each reader makes a scene of placed things, which a mapping turns into a level.

#![cfg_attr(not(feature = "images"), allow(dead_code, reason = "some items serve only the writers"))]

mod assemble;
mod files;
mod godot;
mod ldtk;
mod links;
mod mapping;
mod names;
mod notes;
mod resolver;
mod scene;
mod stack;
mod tile_fields;
mod tiled;
mod unmapped;
mod unstated;

pub(super) use files::Files;
#[cfg(feature = "calls")]
pub(super) use godot::has_tiles as godot_has_tiles;
pub(super) use godot::level as godot_level;
pub(super) use ldtk::levels as ldtk_levels;
pub use mapping::Mapping;
pub use resolver::Resolver;
pub(super) use tiled::level as tiled_level;
#[cfg(feature = "images")]
pub(crate) use tiled::like::tmx_like;
#[cfg(feature = "calls")]
pub(super) use tiled::patch::patch as patch_tiled;
#[cfg(feature = "images")]
pub(crate) use tiled::write::{OwnTileset, Picture as TilesetPicture};
