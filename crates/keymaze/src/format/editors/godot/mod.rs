//! The text scenes of Godot 3 and 4.
//!
//! | file | job |
//! | --- | --- |
//! | `variant`, `text_file` | the syntax of `.tscn` and `.tres` files |
//! | `statements`, `script` | the defaults of the properties that a scene leaves out |
//! | `tree` | the nodes of a scene, with those that it inherits and instances |
//! | `transform` | where each node lies |
//! | `tile_set`, `tile_map` | the tiles that there are, and the cells that have them |
//! | `things` | all that as a [`Scene`](super::scene::Scene) |

mod script;
mod statements;
mod text_file;
mod things;
mod tile_map;
mod tile_set;
mod transform;
mod tree;
mod variant;

use std::rc::Rc;

use self::text_file::{Loader, TextFile};
use self::tree::Tree;
use super::assemble;
use super::files::{Files, with_content};
use super::scene::Scene;
use crate::error::Error;
use crate::format::input::document::Document;
use crate::format::settings::Settings;
use crate::level::Level;

pub fn level(document: &Document, files: &Files, settings: &Settings) -> Result<Level, Error> {
    let (mut scene, loader) = (Scene::new(None, Default::default(), &files.limits), Loader::new(files));
    let tree = Tree::new(&own_file(document, files)?, &loader, &scene)?;
    things::add_all(&tree, &loader, &mut scene)?;
    assemble::level(&scene, &files.mapping, settings)
}

/// Whether any tile is painted in the scene, or in one that it inherits or instances.
#[cfg(feature = "calls")]
pub fn has_tiles(document: &Document, files: &Files) -> Result<bool, Error> {
    let scene = Scene::new(None, Default::default(), &files.limits);
    let tree = Tree::new(&own_file(document, files)?, &Loader::new(files), &scene)?;
    Ok(tree.nodes.iter().any(tile_map::has_tiles))
}

fn own_file(document: &Document, files: &Files) -> Result<Rc<TextFile>, Error> {
    TextFile::parse(with_content(document)?, &files.path).map(Rc::new)
}
