//! A level as a Tiled map with the tilesets and layers of another, its model. It is read back before it is handed over.

mod art;
mod copier;
mod map_properties;
mod paths;
mod plan;
mod read_back;
mod relink;
mod renaming;
mod stamps;

use std::path::{Path, PathBuf};

use self::art::Art;
use self::copier::Copier;
use self::map_properties::MapProperties;
use self::paths::Paths;
use self::plan::Plan;
use self::stamps::Stamps;
use super::map::MapScene;
use super::project::Projects;
use super::written::Map;
use crate::error::Error;
use crate::format::editors::files::Files;
use crate::format::editors::mapping::Mapping;
use crate::format::input::document::Document;
use crate::format::input::xml;
use crate::format::start::require_shown_starts;
use crate::level::{Level, Objective};
use crate::limits::{Budget, Limits};

/// The text of a map that will be saved as `output`. `par` gives the level's least count, if it can be won.
/// Also gives the files that `model` depends on.
pub fn tmx_like(
    level: &Level,
    model: &Path,
    mapping: &Mapping,
    output: &Path,
    limits: &Limits,
    par: impl Fn(Objective, &Limits) -> Result<Option<u64>, Error>,
) -> Result<(String, Vec<PathBuf>), Error> {
    require_shown_starts(level)?;
    let budget = &Budget::new(limits);
    let files = Files::new(&model.to_string_lossy(), mapping.clone(), limits);
    let (text, projects) = files.read(model, |document| {
        if !document.is_xml() {
            return Err(Error::new("expected a Tiled map in XML to take after").with_help("save it as .tmx"));
        }
        let (map, projects) = (Map::parse(document)?, Projects::load(&files)?);
        let model = MapScene::new(&map, &projects.types, &files)?;
        let (stamps, art) = (Stamps::new(&model, mapping, level.rules().ground)?, Art::new(&model, mapping)?);
        let plan = Plan::new(level, &stamps, &art, budget)?;
        let properties =
            MapProperties::new(level, &model, mapping, |objective| par(objective, &budget.left()))?;
        let (tree, paths) = (xml::tree(document)?, Paths::new(&files, output)?);
        let copier = Copier::new(tree.root_element(), &plan, model.projection, paths, budget);
        Ok((copier.map(&properties)?, projects))
    })?;
    let document = Document::new(text);
    read_back::check(level, &document, &projects, &files.for_new_map(output), budget)?;
    Ok((document.text, files.sources.paths()))
}
