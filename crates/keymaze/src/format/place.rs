//! From a format's grid to a level: where the walkers start, and by which rules.

use super::ReadOptions;
use super::description::{Description, Starts};
use crate::level::{Cell, Grid, MAX_WALKERS, Spot};
use crate::{Error, Kind, Level, Position};

pub(super) fn level(mut grid: Grid, format: &Description, options: &ReadOptions) -> Result<Level, Error> {
    let mut starts = match options.start {
        Some(start) => move_start(&mut grid, start)?,
        None => start_tiles(&grid),
    };
    starts.extend(options.shared_start.and_then(|start| grid.spot(start)));
    let mut rules = format.rules;
    match format.start {
        Starts::Corner => {
            if starts.is_empty() {
                let corner = Position::new(0, 0);
                starts =
                    move_start(&mut grid, corner).unwrap_or_else(|_| grid.spot(corner).into_iter().collect());
            }
            add_corner_exit(&mut grid);
        }
        Starts::Split if starts.len() == 1 => starts = split_start(&mut grid, starts[0])?,
        Starts::None if starts.is_empty() && !options.start_optional => {
            return Err(Error::new(format!("a `{}` map does not say where the walker starts", format.name))
                .with_help("give the start, as in `--start 2:3`"));
        }
        Starts::None if starts.is_empty() => starts.extend(grid.spots().next()),
        _ => {}
    }
    if matches!(format.start, Starts::Each | Starts::Split) {
        rules.walkers = starts.len().clamp(1, MAX_WALKERS) as u8;
    }
    if let (true, Some(c)) = (starts.is_empty(), format.legend.character_for(Kind::Start)) {
        return Err(Error::new(format!("the map has no start: expected one `{c}`")));
    }
    Level::starting_at(grid, rules.with(&options.rules), starts)
}

fn start_tiles(grid: &Grid) -> Vec<Spot> {
    grid.marks_of(Kind::Start).map(|mark| mark.spot).take(MAX_WALKERS + 1).collect()
}

/// Puts the start where the caller asks, in place of the map's own.
pub(super) fn move_start(grid: &mut Grid, start: Position) -> Result<Vec<Spot>, Error> {
    let Some(spot) = grid.spot(start) else {
        let last = Position::new(grid.height() - 1, grid.width() - 1);
        return Err(Error::new(format!(
            "the start, {start}, lies outside the map, whose last cell is {last}"
        )));
    };
    if !matches!(grid.cell(spot).kind(), Kind::Ground | Kind::Start | Kind::Exit) {
        let message =
            format!("expected the start on ground or an exit, but {start} holds the {}", grid.tile(spot));
        return Err(Error::new(message).at_cell(start));
    }
    for old in start_tiles(grid) {
        grid.replace(old, Cell::plain(Kind::Ground, grid.cell(old).ground()));
    }
    if grid.cell(spot).kind() == Kind::Ground {
        grid.replace(spot, Cell::plain(Kind::Start, grid.cell(spot).ground()));
    }
    Ok(vec![spot])
}

/// Makes the bottom right cell the exit, unless there is one already or that cell is a wall.
fn add_corner_exit(grid: &mut Grid) {
    if let Some(corner) = grid.spot(Position::new(grid.height() - 1, grid.width() - 1))
        && !grid.has(Kind::Exit)
        && grid.cell(corner).kind() != Kind::Wall
    {
        grid.replace(corner, Cell::plain(Kind::Exit, grid.cell(corner).ground()));
    }
}

/// Walls in a start, and puts one on each of its diagonal neighbours.
fn split_start(grid: &mut Grid, start: Spot) -> Result<Vec<Spot>, Error> {
    let neighbours = grid.steps().map(|step| start.wrapping_add(step));
    if neighbours.iter().any(|&spot| grid.cell(spot).kind() != Kind::Ground) {
        let at = grid.position(start);
        return Err(Error::new(format!(
            "cannot split the start at {at}: expected floor on all 8 cells around it"
        ))
        .at_cell(at)
        .with_help("clear those cells, or write the four starts into the map"));
    }
    let (straight, diagonal) = neighbours.split_at(4);
    straight.iter().chain([&start]).for_each(|&spot| grid.replace(spot, Cell::plain(Kind::Wall, None)));
    diagonal.iter().for_each(|&spot| grid.replace(spot, Cell::plain(Kind::Start, None)));
    Ok(diagonal.to_vec())
}
