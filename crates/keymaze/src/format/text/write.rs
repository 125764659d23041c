//! Writes a level in a text format, or says which of its tiles or rules the format lacks.

use rustc_hash::FxHashMap;

use super::description::{Description, Header};
use crate::error::{Error, ErrorKind};
use crate::level::{Cell, Ground, Kind, Level, Rules, Spot, Tile};
use crate::limits::Budget;

pub fn cannot_hold(format: &Description, why: &str) -> Error {
    Error::of_kind(ErrorKind::Unsupported, format!("`{}` cannot hold this level: {why}", format.name))
        .with_help("the native format can")
}

/// A tile with its ground spelled out.
fn grounded(tile: Tile, ground: Ground) -> Tile {
    let has_ground = !matches!(tile.kind, Kind::Wall | Kind::Pit | Kind::Arrow);
    Tile { ground: has_ground.then_some(tile.ground.unwrap_or(ground)), ..tile }
}

/// The level in the characters of `format`, under its header.
pub fn to_text(level: &Level, format: &Description, budget: &Budget) -> Result<String, Error> {
    let grid = &level.grid;
    if let Some(why) = other_rule(level, &format.rules) {
        return Err(cannot_hold(format, &why));
    }
    let choices: Vec<(char, Tile)> =
        format.legend.entries().map(|(c, tile)| (c, grounded(tile.clone(), format.rules.ground))).collect();
    let (mut renamed, mut characters) = (FxHashMap::<String, &str>::default(), FxHashMap::default());
    let mut text = match format.header {
        Header::RowsColumns => format!("{} {}\n", grid.height(), grid.width()),
        Header::ColumnsRows => format!("{} {}\n", grid.width(), grid.height()),
        Header::None => String::new(),
    };
    let mut choose = |spot: Spot| {
        let tile = grounded(grid.tile(spot), level.rules().ground);
        let alike =
            || choices.iter().filter(|(_, other)| Tile { name: tile.name.clone(), ..other.clone() } == tile);
        let Some(own) = &tile.name else { return alike().next().map(|choice| choice.0) };
        let is_free = |new: &str| {
            !grid.names().iter().any(|old| old == new) && !renamed.values().any(|&taken| taken == new)
        };
        let names = || alike().filter_map(|(_, other)| other.name.as_deref());
        let new = renamed
            .get(own)
            .copied()
            .or_else(|| names().find(|new| new == own))
            .or_else(|| names().find(|new| is_free(new)))?;
        renamed.insert(own.clone(), new);
        alike().find(|(_, other)| other.name.as_deref() == Some(new)).map(|choice| choice.0)
    };
    for (index, spot) in grid.spots().enumerate() {
        budget.work(1)?;
        let identity = grid.tile_key(spot);
        let Some(c) = *characters.entry(identity).or_insert_with(|| choose(spot)) else {
            let ground = if grid.cell(spot).is_ice(level.rules().ground) { "ice" } else { "floor" };
            return Err(cannot_hold(
                format,
                &format!(
                    "it has no character for the {} at {}, on {ground}",
                    grid.tile(spot),
                    grid.position(spot)
                ),
            ));
        };
        text.push(c);
        text.extend(((index + 1) % grid.width() == 0).then_some('\n'));
    }
    Ok(text)
}

/// A rule of the level that differs from `theirs` and makes a difference on its map.
fn other_rule(level: &Level, theirs: &Rules) -> Option<String> {
    let (grid, ours) = (&level.grid, level.rules());
    let touches_edge = |spot: Spot| {
        grid.steps()[..4].iter().any(|&step| grid.cell(spot.wrapping_add(step)) == Cell::OUTSIDE)
    };
    let is_open = || grid.spots().any(|spot| grid.cell(spot).kind() != Kind::Wall && touches_edge(spot));
    let differs = |rule: &str, ours: &dyn ToString, theirs: &dyn ToString, matters: &dyn Fn() -> bool| {
        let (ours, theirs) = (ours.to_string(), theirs.to_string());
        (ours != theirs && matters())
            .then(|| format!("its rule `{rule}` is {theirs}, and the level's is {ours}"))
    };
    differs("goal", &ours.goal, &theirs.goal, &|| true)
        .or_else(|| differs("directions", &ours.directions, &theirs.directions, &|| true))
        .or_else(|| differs("edge", &ours.edge, &theirs.edge, &is_open))
        .or_else(|| differs("finish", &ours.finish, &theirs.finish, &|| level.has_slides()))
        .or_else(|| differs("portals", &ours.portals, &theirs.portals, &|| grid.has(Kind::Portal)))
}
