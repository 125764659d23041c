//! Tiled and LDtk files. Each reader makes a scene of placed things, which a mapping turns into a level.

mod assemble;
mod files;
mod layer_data;
mod ldtk;
mod mapping;
mod notes;
mod scene;
mod tiled;
mod tileset;
mod tmx;
mod unmapped;

pub use mapping::Mapping;

use super::document::Document;
use super::reader::Levels;
use super::{Editor, ReadOptions};
use crate::Error;
use files::Files;

/// The levels of the file called `name`, each built when it is asked for.
pub(super) fn levels(
    editor: Editor,
    document: &Document,
    name: &str,
    options: &ReadOptions,
) -> Result<Levels, Error> {
    let files = Files::beside(name, options);
    Ok(match editor {
        Editor::Tiled => {
            let level = tiled::scene(document, &files).and_then(|scene| assemble::level(&scene, options));
            Box::new(std::iter::once(level))
        }
        Editor::Ldtk => Box::new(ldtk::levels(document, files)?),
    })
}
