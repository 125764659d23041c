//! Turns a grid into a level: places the starts and any implied exit as its format says.

use super::description::{Description, Starts};
use crate::error::{Error, Setting};
use crate::format::settings::Settings;
use crate::format::start::{finish_level, move_start, start_tiles};
use crate::level::{Cell, Grid, Kind, Level, MAX_WALKERS, Position, Spot};

pub fn level(mut grid: Grid, format: &Description, settings: &Settings) -> Result<Level, Error> {
    let mut starts = match settings.start {
        Some(start) => move_start(&mut grid, start)?,
        None => start_tiles(&grid),
    };
    starts.extend(settings.shared_start.and_then(|start| grid.spot(start)));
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
        Starts::None if starts.is_empty() && !settings.start_optional => {
            return Err(Error::new(format!("a `{}` map does not say where the walker starts", format.name))
                .with_help("give the start's row and column")
                .with_setting(Setting::Start));
        }
        Starts::None if starts.is_empty() => starts.extend(grid.spots().next()),
        _ => {}
    }
    if matches!(format.start, Starts::Each | Starts::Split) {
        rules.walkers = starts.len().clamp(1, MAX_WALKERS) as u8;
    }
    if let (true, Some(c)) =
        (starts.is_empty() && !settings.is_template, format.legend.character_for(Kind::Start))
    {
        return Err(Error::new(format!("the map has no start: expected one `{c}`")));
    }
    finish_level(grid, rules.with(&settings.rules), starts, settings)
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
