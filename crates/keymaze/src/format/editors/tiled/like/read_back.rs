//! Reads the new map as it will be read once saved, and refuses it unless it plays as the level does.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::error::Error;
use crate::format::editors::files::Files;
use crate::format::editors::names::{family, is_opened, name_of};
use crate::format::editors::scene::text;
use crate::format::editors::tiled::level_within;
use crate::format::editors::tiled::project::Projects;
use crate::format::editors::tiled::written::Map;
use crate::format::input::document::Document;
use crate::format::settings::Settings;
use crate::level::{Kind, Level, Tile, tile_caption};
use crate::limits::{Budget, Stop};

/// Reads it with the model's Tiled projects, as the game will, and with those near its new folder, as keymaze will.
/// `files` are the new map's.
pub(super) fn check(
    level: &Level,
    document: &Document,
    model_projects: &Projects,
    files: &Files,
    budget: &Budget,
) -> Result<(), Error> {
    let map = Map::parse(document)?;
    let check_within = |projects: &Projects| {
        let settings = Settings { limits: budget.left(), ..Settings::default() };
        let found = level_within(&map, projects, files, &settings).map_err(|error| match error.stop() {
            Some(_) => error,
            None => error.with_context("the map would not read back"),
        })?;
        compare_rules(level, &found)?;
        compare_tiles(level, &found, budget)
    };
    check_within(model_projects)?;
    let projects = Projects::load(files)?;
    if projects.paths == model_projects.paths {
        return Ok(());
    }
    check_within(&projects).map_err(|error| match error.stop() {
        Some(_) => error,
        None => error.with_context("outside the Tiled project of the map that it takes after").with_help(
            "save it within that project's folder, or name the project in the mapping as `project`",
        ),
    })
}

fn mismatch(message: String) -> Error {
    Error::unsupported(message).with_help("take after a map that has such a tile, or change the level")
}

fn compare_rules(level: &Level, found: &Level) -> Result<(), Error> {
    let (wanted, found) = (json!(level.rules()), json!(found.rules()));
    let mut rules = wanted.as_object().into_iter().flatten();
    let Some((rule, value)) = rules.find(|(rule, value)| found[rule] != **value) else { return Ok(()) };
    let (value, found) = (text(value), text(&found[rule]));
    let error = mismatch(format!("the rule `{rule}` is {value}, but would read back as {found}"));
    Err(error.with_help("give the level the game's rule"))
}

fn compare_tiles(level: &Level, found: &Level, budget: &Budget) -> Result<(), Error> {
    let (wanted_names, found_names) = (Numbering::new(level, budget)?, Numbering::new(found, budget)?);
    for spot in level.grid.spots() {
        budget.work(16)?;
        let (at, wanted) = (level.grid.position(spot), level.grid.tile(spot));
        let tile = found.tile(at).unwrap_or(Tile::new(Kind::Wall));
        let usual = |tile: &Tile| tile.clone().on_usual(level.rules().ground);
        let (wanted_form, found_form) = (wanted_names.apply(usual(&wanted)), found_names.apply(usual(&tile)));
        if wanted_form == found_form {
            continue;
        }
        let nameless = |tile: Tile| Tile { name: None, to: None, ..tile };
        let fault = match nameless(wanted_form) == nameless(found_form) {
            true => "it would not be tied to the same tiles".into(),
            false => format!("it would read back as {}", tile_caption(&tile)),
        };
        return Err(mismatch(format!(
            "the game's layers cannot hold the {} at {at}: {fault}",
            tile_caption(&wanted)
        )));
    }
    Ok(())
}

/// A number for each name that ties tiles together, in reading order, so that levels compare whatever their names are.
struct Numbering(BTreeMap<(Kind, String), usize>);

impl Numbering {
    fn new(level: &Level, budget: &Budget) -> Result<Numbering, Stop> {
        let (mut numbers, mut openers, mut barriers) = (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
        let mut targets = BTreeSet::new();
        for (number, mark) in level.grid.marks().iter().enumerate() {
            budget.work(16)?;
            let tile = level.grid.tile(mark.spot);
            let Some(name) = name_of(&tile).map(|name| (family(tile.kind), name.to_owned())) else {
                continue;
            };
            numbers.entry(name.clone()).or_insert(number);
            if is_opened(tile.kind) { &mut barriers } else { &mut openers }.insert(name);
            targets.extend(tile.to);
        }
        numbers.retain(|name, _| match name.0 {
            Kind::Portal => true,
            Kind::Warp => targets.contains(&name.1),
            _ => openers.contains(name) && barriers.contains(name),
        });
        Ok(Numbering(numbers))
    }

    /// The tile with numbers for names, and with no name where that ties it to nothing.
    fn apply(&self, tile: Tile) -> Tile {
        let number = |name: &str| self.0.get(&(family(tile.kind), name.into())).map(usize::to_string);
        Tile { name: name_of(&tile).and_then(number), to: tile.to.as_deref().and_then(number), ..tile }
    }
}
