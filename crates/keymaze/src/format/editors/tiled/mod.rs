//! Tiled maps, in XML or JSON. A written one needs a picture of its tiles, and so the feature `images`.

mod custom_types;
mod layer_data;
#[cfg(feature = "images")]
pub mod like;
mod map;
mod painted;
#[cfg(feature = "calls")]
pub mod patch;
mod project;
mod projection;
mod properties;
mod resolve;
mod shape;
mod tileset;
#[cfg(feature = "images")]
pub mod write;
mod written;
mod xml;

use self::map::MapScene;
use self::project::Projects;
use self::written::Map;
use super::assemble;
use super::files::{Files, with_content};
use crate::error::Error;
use crate::format::input::document::Document;
use crate::format::settings::Settings;
use crate::level::Level;

pub fn level(document: &Document, files: &Files, settings: &Settings) -> Result<Level, Error> {
    level_within(&Map::parse(with_content(document)?)?, &Projects::load(files)?, files, settings)
}

fn level_within(map: &Map, projects: &Projects, files: &Files, settings: &Settings) -> Result<Level, Error> {
    projects
        .agreed(|types| assemble::level(&MapScene::new(map, types, files)?.scene, &files.mapping, settings))
}
