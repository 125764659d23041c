//! Tiled maps, in XML or JSON.

mod layer_data;
mod map;
mod project;
mod projection;
mod properties;
mod stamps;
mod tileset;
pub mod write;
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
