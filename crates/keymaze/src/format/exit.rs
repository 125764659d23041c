//! Putting the exits where the caller asks, in place of the map's own.

use std::str::FromStr;

use crate::error::{Error, Setting};
use crate::level::{Cell, Goal, Grid, Kind, Position, Rules, Spot, Tile};

/// Where to put an exit. It is written as `ROW:COLUMN` from 1, or as `border`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExitAt {
    /// On this cell, which must be bare ground or the start.
    Cell(Position),
    /// On all the bare ground along the map's border, but for the start.
    Border,
}

impl FromStr for ExitAt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let exit = if text == "border" { Ok(ExitAt::Border) } else { text.parse().map(ExitAt::Cell) };
        let expected = "`border`, or ROW:COLUMN counted from 1, such as 3:7";
        exit.map_err(|_| Error::new(format!("expected {expected}; found `{text}`")))
    }
}

/// Without `exits`, the map keeps its own.
pub(super) fn move_exits(
    grid: &mut Grid,
    exits: &[ExitAt],
    starts: &[Spot],
    rules: &Rules,
) -> Result<(), Error> {
    if exits.is_empty() {
        return Ok(());
    }
    if rules.goal == Goal::Collect {
        return Err(Error::new("an exit was given, but the level's goal is `collect`, which needs none")
            .with_help("set the rule `goal` to `exit` too"));
    }
    let old: Vec<Spot> = grid.marks_of(Kind::Exit).map(|exit| exit.spot).collect();
    grid.clear(&old);
    let mut spots = Vec::new();
    for &exit in exits {
        match exit {
            ExitAt::Cell(at) => spots.push(free_spot(grid, at)?),
            ExitAt::Border => match open_border(grid, starts) {
                open if open.is_empty() => {
                    return Err(Error::new("the border has no open cell for an exit, apart from any start")
                        .with_help("give the exit's row and column"));
                }
                open => spots.extend(open),
            },
        }
    }
    for &start in starts.iter().filter(|start| old.contains(start)) {
        grid.replace(start, Cell::plain(Kind::Start, grid.cell(start).ground()));
    }
    add_exits(grid, spots);
    Ok(())
}

pub(super) fn add_exits(grid: &mut Grid, mut spots: Vec<Spot>) {
    spots.sort_unstable();
    spots.into_iter().for_each(|spot| grid.replace(spot, Cell::plain(Kind::Exit, grid.cell(spot).ground())));
}

/// The spot of the `end`, which is "start" or "exit".
pub(super) fn spot_of(grid: &Grid, end: &str, at: Position) -> Result<Spot, Error> {
    let last = Position::new(grid.height() - 1, grid.width() - 1);
    let outside = || Error::new(format!("the {end}, {at}, lies outside the map, whose last cell is {last}"));
    grid.spot(at).ok_or_else(outside)
}

fn free_spot(grid: &Grid, at: Position) -> Result<Spot, Error> {
    let spot = spot_of(grid, "exit", at)?;
    if !matches!(grid.cell(spot).kind(), Kind::Ground | Kind::Start) {
        let message = format!("expected the exit on ground, but {at} holds the {}", grid.tile(spot));
        return Err(with_advice_on_letter(Error::new(message).at_cell(at), &grid.tile(spot), "exit"));
    }
    Ok(spot)
}

/// Where the `tile` that is in the way of an `end` is a key or a door, its letter may be meant to mark that end.
pub(super) fn with_advice_on_letter(error: Error, tile: &Tile, end: &'static str) -> Error {
    let letter = match (tile.kind, tile.name.as_deref().and_then(|name| name.parse::<char>().ok())) {
        (Kind::Key, Some(letter)) => letter,
        (Kind::Door, Some(letter)) => letter.to_ascii_uppercase(),
        _ => return error,
    };
    error
        .with_help(format!("if its letter marks the {end}, say so instead"))
        .with_setting(Setting::Tile(letter, end))
}

/// The bare ground along the border, but for the starts.
pub(super) fn open_border(grid: &Grid, starts: &[Spot]) -> Vec<Spot> {
    let (last_row, last_column) = (grid.height() - 1, grid.width() - 1);
    let across = (0..=last_column).flat_map(|column| [0, last_row].map(|row| Position::new(row, column)));
    let down = (0..=last_row).flat_map(|row| [0, last_column].map(|column| Position::new(row, column)));
    let is_open = |spot: &Spot| grid.cell(*spot).kind() == Kind::Ground && !starts.contains(spot);
    across.chain(down).filter_map(|at| grid.spot(at)).filter(is_open).collect()
}
