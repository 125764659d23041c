//! What makes a grid, its rules and its starts a valid level.

use super::cell::Cell;
use super::grid::{Grid, Spot};
use super::rules::{Edge, Goal, Rules};
use super::tile::Kind;
use crate::error::{Error, counted};

pub(super) fn validate(grid: &Grid, rules: &Rules, starts: &[Spot]) -> Result<(), Error> {
    rules.validate()?;
    check_starts(grid, rules, starts)?;
    check_portals(grid)?;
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

fn check_portals(grid: &Grid) -> Result<(), Error> {
    if !grid.has(Kind::Portal) {
        return Ok(());
    }
    let mut counts = vec![0; grid.names().len()];
    grid.marks_of(Kind::Portal).for_each(|mark| counts[mark.name as usize] += 1);
    let Some(mark) = grid.marks_of(Kind::Portal).find(|mark| counts[mark.name as usize] != 2) else {
        return Ok(());
    };
    let (tile, at) = (grid.tile(mark.spot), grid.position(mark.spot));
    let message = match counts[mark.name as usize] {
        1 => format!("the {tile} at {at} is unpaired: no other portal has its name"),
        count => format!("the {tile} at {at} is one of {count} with that name"),
    };
    Err(Error::new(message).at_cell(at).with_help("a level needs exactly two portals of each name"))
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
    let allowed = |cell: Cell| match cell.kind() {
        Kind::Wall => true,
        Kind::Ground | Kind::Start | Kind::Gem | Kind::Key | Kind::Door => !cell.is_ice(rules.ground),
        _ => false,
    };
    if grid.palette().iter().all(|&cell| allowed(cell)) {
        return Ok(());
    }
    let Some(spot) = grid.spots().find(|&spot| !allowed(grid.cell(spot))) else {
        return Ok(());
    };
    let at = grid.position(spot);
    let what = if grid.cell(spot).is_ice(rules.ground) { "ice".into() } else { grid.tile(spot).to_string() };
    Err(Error::new(format!("several walkers cannot share a level with the {what} at {at}"))
        .at_cell(at)
        .with_help("their levels hold only walls, floor, gems, keys and doors"))
}
