//! Tiled maps, in XML or JSON. A written one needs a picture of its tiles, and so the feature `images`.

mod layer_data;
mod map;
mod project;
mod projection;
mod properties;
#[cfg(feature = "images")]
mod stamps;
mod tileset;
#[cfg(feature = "images")]
pub mod write;
#[cfg(feature = "images")]
pub mod write_like;
mod xml;

use super::assemble;
use super::files::Files;
use crate::error::Error;
use crate::format::input::document::Document;
use crate::format::settings::Settings;
use crate::level::Level;

pub fn level(document: &Document, files: &Files, settings: &Settings) -> Result<Level, Error> {
    assemble::level(&map::scene(document, files)?.0, &files.mapping, settings)
}
