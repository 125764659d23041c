//! What makes a grid, its rules and its starts a valid level.

use super::cell::Cell;
use super::gems::Gems;
use super::grid::{Grid, Spot};
use super::kind::Kind;
use super::rules::{Edge, Goal, Rules};
use crate::error::{Error, counted};

/// The most blocks that a level may have.
const MAX_BLOCKS: usize = 256;

pub(super) fn validate(grid: &Grid, rules: &Rules, starts: &[Spot]) -> Result<(), Error> {
    rules.validate()?;
    check_starts(grid, rules, starts)?;
    check_blocks(grid, starts)?;
    check_gems(grid, rules)?;
    check_thin_walls(grid, rules)?;
    check_walkers(grid, rules)
}

fn check_starts(grid: &Grid, rules: &Rules, starts: &[Spot]) -> Result<(), Error> {
    let walkers = usize::from(rules.walkers);
    if starts.is_empty() {
        return Err(Error::new("the map has no start"));
    }
    if let Some(&extra) = starts.get(walkers) {
        let (first, at) = (grid.position(starts[0]), grid.position(extra));
        let message = match walkers {
            1 => format!("expected one start, but there is one at {first} and a second at {at}"),
            _ => format!("expected {walkers} starts, one for each walker, but there is another at {at}"),
        };
        return Err(Error::new(message)
            .at_cell(at)
            .with_help("remove it; a level has one start for each walker"));
    }
    if starts.len() < walkers {
        let found = counted(starts.len(), "start");
        return Err(Error::new(format!(
            "expected {walkers} starts, one for each walker, but the map has {found}"
        )));
    }
    Ok(())
}

fn check_blocks(grid: &Grid, starts: &[Spot]) -> Result<(), Error> {
    if let Some(&block) = grid.blocks().get(MAX_BLOCKS) {
        let at = grid.position(block);
        let message = format!("the block at {at} is past the limit of {MAX_BLOCKS} blocks");
        return Err(Error::too_large(message).at_cell(at));
    }
    let Some(&start) = starts.iter().find(|start| grid.blocks().contains(start)) else { return Ok(()) };
    let at = grid.position(start);
    Err(Error::new(format!("the walker cannot start at {at}, where a block stands")).at_cell(at))
}

fn check_gems(grid: &Grid, rules: &Rules) -> Result<(), Error> {
    let Gems::Count(needed) = rules.gems else { return Ok(()) };
    let gems = grid.marks_of(Kind::Gem).count();
    if usize::from(needed) <= gems {
        return Ok(());
    }
    Err(Error::new(format!("the rule `gems` asks for {needed}, but the map has {}", counted(gems, "gem")))
        .with_help("ask for fewer, or add gems"))
}

fn check_thin_walls(grid: &Grid, rules: &Rules) -> Result<(), Error> {
    let mut spots = grid.spots().take_while(|_| grid.has_thin_walls() && rules.directions == 8);
    let Some(spot) = spots.find(|&spot| !grid.tile(spot).walls.is_empty()) else { return Ok(()) };
    let at = grid.position(spot);
    Err(Error::new(format!("the cell at {at} has a thin wall, which needs a level with 4 directions"))
        .at_cell(at)
        .with_help("set `directions` to 4, or use whole cells as walls"))
}

fn check_walkers(grid: &Grid, rules: &Rules) -> Result<(), Error> {
    let Rules { walkers, goal, directions, edge, .. } = *rules;
    if walkers == 1 {
        return Ok(());
    }
    if (goal, directions, edge) != (Goal::Collect, 4, Edge::Wall) {
        return Err(Error::new("several walkers need the goal `collect`, 4 directions and a wall edge")
            .with_help("set those rules, or keep one start"));
    }
    let is_allowed = |cell: Cell| match cell.kind() {
        Kind::Wall => true,
        Kind::Ground | Kind::Start | Kind::Gem | Kind::Key | Kind::Door => !cell.is_ice(rules.ground),
        _ => false,
    };
    let has_attributes = grid.has_thin_walls() || grid.has_costs() || !grid.blocks().is_empty();
    if grid.palette().iter().all(|&cell| is_allowed(cell)) && !has_attributes {
        return Ok(());
    }
    let stranger = |spot: Spot| match (grid.tile(spot), grid.cell(spot)) {
        (tile, _) if tile.has_block() => Some("block".into()),
        (tile, _) if !tile.walls.is_empty() => Some("thin wall".into()),
        (tile, _) if tile.cost != 1 => Some("cost".into()),
        (_, cell) if is_allowed(cell) => None,
        (tile, cell) => Some(if cell.is_ice(rules.ground) { "ice".into() } else { tile.to_string() }),
    };
    let Some((at, what)): Option<(_, String)> =
        grid.spots().find_map(|spot| Some((grid.position(spot), stranger(spot)?)))
    else {
        return Ok(());
    };
    Err(Error::new(format!("several walkers cannot share a level with the {what} at {at}"))
        .at_cell(at)
        .with_help("their levels hold only walls, floor, gems, keys and doors"))
}
