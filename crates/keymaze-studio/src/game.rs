//! A game after some moves. The page keeps only the moves, and asks what they come to.

use keymaze::frontend::report::Hint;
use keymaze::frontend::walker_drawings;
use keymaze::{AtExit, Inventory, Limits, Play, Position, Route, Status, Tile};
use serde::Serialize;

use crate::refusal::Refusal;
use crate::request::{LevelRequest, Pair, pair};

/// The most cells that the walker and blocks may enter in one route.
const MAX_ROUTE_CELLS: usize = 1_000_000;

/// What one walker does in a move.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub(crate) struct Path {
    walker: usize,
    /// The cell that it starts on, and those that it enters.
    cells: Vec<Pair>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
struct Walker {
    at: Pair,
    at_exit: AtExit,
    has_left: bool,
    drawing: String,
}

/// A game after some moves.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Game {
    status: Status,
    reason: Option<String>,
    walkers: Vec<Walker>,
    /// Those of the last move.
    paths: Vec<Path>,
    /// The cells that are not as they were at the start.
    changed: Vec<Change>,
    inventory: Inventory,
}

#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
struct Change {
    at: Pair,
    #[cfg_attr(feature = "types", schemars(with = "serde_json::Value", extend("tsType" = "Entries[string]")))]
    tile: Option<Tile>,
}

pub(crate) fn play(request: &LevelRequest, limits: &Limits) -> Result<Game, Refusal> {
    let (level, route) = request.level_and_route(limits)?;
    let mut play = Play::new(&level);
    let paths = paths(&mut play, &route)?.pop().unwrap_or_default();
    let cells =
        (0..level.height()).flat_map(|row| (0..level.width()).map(move |column| Position::new(row, column)));
    let changed = cells.filter(|&cell| play.tile(cell) != level.tile(cell));
    let walker = |(index, (at, drawing))| Walker {
        at: pair(at),
        at_exit: level.at_exit()[index],
        has_left: play.has_left(index),
        drawing,
    };
    Ok(Game {
        status: play.status(),
        reason: keymaze::replay(&level, &route).reason,
        walkers: play.positions().into_iter().zip(walker_drawings(&level)).enumerate().map(walker).collect(),
        paths,
        changed: changed.map(|cell| Change { at: pair(cell), tile: play.tile(cell) }).collect(),
        inventory: play.inventory(),
    })
}

pub(crate) fn advice(request: &LevelRequest, limits: &Limits) -> Result<Hint, Refusal> {
    let (level, route) = request.level_and_route(limits)?;
    Ok(Hint::after(&level, &route, limits)?.0)
}

/// Plays `route`, and gives the paths of each move. Only a tilt can have several.
pub(crate) fn paths(play: &mut Play<'_>, route: &Route) -> Result<Vec<Vec<Path>>, Refusal> {
    let (mut paths, mut cells, mut block_steps) = (Vec::new(), 0, 0);
    for &next in route.moves() {
        let (before, mut of_move) = (play.positions(), Vec::<Path>::new());
        let begin = |walker: usize| Path { walker, cells: vec![pair(before[walker])] };
        let entered = |walker, cell| {
            cells += 1;
            let mut path = of_move.pop_if(|last| last.walker == walker).unwrap_or_else(|| begin(walker));
            path.cells.extend((cells <= MAX_ROUTE_CELLS).then(|| pair(cell)));
            of_move.push(path);
        };
        let status = play.step_pushing(next, entered, |_| block_steps += 1);
        if status == Status::Illegal {
            return Err(Refusal::IllegalMove(paths.len() + 1));
        }
        if cells + block_steps > MAX_ROUTE_CELLS {
            return Err(Refusal::TooLarge("the route enters over 1,000,000 cells"));
        }
        // A kick enters no cell.
        paths.push(if of_move.is_empty() { vec![begin(next.walker.into())] } else { of_move });
    }
    Ok(paths)
}
