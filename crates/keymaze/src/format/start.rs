//! Finding a grid's start tiles, and moving the start to another cell.

use super::exit::{move_exits, spot_of, with_advice_on_letter};
use super::settings::Settings;
use crate::error::Error;
use crate::level::{Cell, Grid, Kind, Level, MAX_WALKERS, Position, Rules, Spot};

/// The start tiles in reading order: at most one more than a level may have.
pub(super) fn start_tiles(grid: &Grid) -> Vec<Spot> {
    grid.starts(MAX_WALKERS + 1)
}

/// Puts the start where the caller asks, in place of the map's own.
pub(super) fn move_start(grid: &mut Grid, start: Position) -> Result<Vec<Spot>, Error> {
    let spot = spot_of(grid, "start", start)?;
    let tile = grid.tile(spot);
    if !matches!(tile.kind, Kind::Ground | Kind::Start) && !tile.kind.bears_start() || tile.has_block() {
        let held = if tile.has_block() { "a block".into() } else { format!("the {tile}") };
        let message =
            format!("expected the start on ground, an exit, a target or a plate, but {start} holds {held}");
        return Err(with_advice_on_letter(Error::new(message).at_cell(start), &tile, "start"));
    }
    grid.share_starts(&[]);
    for old in start_tiles(grid) {
        grid.replace(old, Cell::plain(Kind::Ground, grid.cell(old).ground()));
    }
    if grid.cell(spot).kind() == Kind::Ground {
        grid.replace(spot, Cell::plain(Kind::Start, grid.cell(spot).ground()));
    }
    grid.share_starts(&[spot]);
    Ok(vec![spot])
}

/// The level with these starts, and with any exits that the caller asks for.
pub(super) fn finish_level(
    mut grid: Grid,
    rules: Rules,
    starts: Vec<Spot>,
    settings: &Settings,
) -> Result<Level, Error> {
    if settings.start.is_some() && starts.len() < rules.walkers.into() {
        let error = Error::new(format!("one start is given, but the level has {} walkers", rules.walkers));
        return Err(error.with_help("move the starts in the map itself, or set the rule `walkers` to 1"));
    }
    move_exits(&mut grid, &settings.exits, &starts, &rules)?;
    grid.share_starts(&starts);
    // A level needs a start, so a template without one gets a stand-in that no tile shows.
    let starts =
        if starts.is_empty() && settings.is_template { grid.spots().take(1).collect() } else { starts };
    Level::starting_at(grid, rules, starts)
}

/// A start that its tile does not show, such as one in a wall.
pub(super) fn hidden_start(level: &Level) -> Option<Spot> {
    level.starts.iter().copied().find(|&start| !level.grid.tile(start).is_start())
}

/// In a file the start can share only an exit, a target or a plate, so a level that starts on any other tile
/// cannot be saved.
pub(super) fn require_shown_starts(level: &Level) -> Result<(), Error> {
    let Some(start) = hidden_start(level) else { return Ok(()) };
    let (at, tile) = (level.grid.position(start), level.grid.tile(start));
    Err(Error::unsupported(format!("a native level cannot start on the {tile} at {at}")))
}
