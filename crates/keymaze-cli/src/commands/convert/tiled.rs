//! `keymaze convert --to tiled`.

use std::ffi::OsStr;
use std::path::Path;

use keymaze::{Error, Level, Limits, TiledMap};

use super::dropped::Dropped;
use crate::input::Levels;
use crate::outcome::Outcome;
use crate::output::{self, Output};
use crate::report::{Exit, Failure, Report};
use crate::settings::Settings;

/// Converts the one level that there must be.
pub(super) fn to_tiled(
    levels: Levels,
    output: Option<&Path>,
    like: Option<&Path>,
    force: bool,
    settings: &Settings,
) -> Result<Exit, Failure> {
    let (origin, level, began) = levels.only()?;
    let mut dropped = Dropped::default();
    level.iter().for_each(|level| dropped.add_for_tiled(level));
    let (mut files, limits) =
        (Output::new(settings.inputs(), force), settings.limits().after(began.elapsed()));
    let tmx =
        match level.and_then(|level| Ok(tiled_map(&level, output, like, &limits, &mut files, settings)?)) {
            Ok(tmx) => tmx,
            Err(problem) => return Report::of_problem(&origin, None, &problem, settings.as_json).print(),
        };
    output.iter().for_each(|path| _ = files.add_chosen(path, tmx.clone()));
    files.write()?;
    dropped.report();
    match (settings.as_json, output) {
        (true, _) => Report::json(Exit::Success, &origin, None, Outcome::Converted { text: &tmx }),
        (false, None) => Report::text(Exit::Success, tmx),
        (false, Some(_)) => Report::default(),
    }
    .print()
}

/// The text of a map that will be saved as `output`. The picture of its tileset is added to `files`.
pub(super) fn tiled_map(
    level: &Level,
    output: Option<&Path>,
    like: Option<&Path>,
    limits: &Limits,
    files: &mut Output,
    settings: &Settings,
) -> Result<String, Error> {
    // Nothing can lie beside a stream such as `/dev/stdout`, so there the map holds its picture.
    let picture_path =
        output.filter(|path| !output::is_stream(path)).map(|path| path.with_extension("tiles.png"));
    let picture_name = picture_path.as_deref().and_then(Path::file_name).map(OsStr::to_string_lossy);
    let mapping = settings.options.mapping.clone().unwrap_or_default();
    let map = match like {
        Some(like) => TiledMap::like(level, like, &mapping, output.unwrap_or(Path::new("-")), limits)?,
        None => TiledMap::new(level, picture_name.as_deref(), limits)?,
    };
    map.sources.iter().for_each(|source| settings.inputs().add(source));
    picture_path.into_iter().zip(map.picture).for_each(|(path, png)| files.add(path, png));
    Ok(map.tmx)
}
