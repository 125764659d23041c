//! A game after some moves. The page keeps only the moves, and asks what they come to.

use keymaze::frontend::report::Hint;
use keymaze::{Inventory, Limits, Play, Position, Route, Status, Tile};
use serde::Serialize;

use crate::refusal::Refusal;
use crate::request::{LevelRequest, Pair, pair, pairs};

/// The most cells that the walker and blocks may enter in one route.
const MAX_ROUTE_CELLS: usize = 1_000_000;

/// The cell that a move starts on, and those that it enters.
pub(crate) type Path = Vec<Pair>;

/// A game after some moves.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Game {
    status: Status,
    reason: Option<String>,
    walkers: Vec<Pair>,
    /// That of the last move.
    path: Path,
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
    let path = paths(&mut play, &route)?.pop().unwrap_or_default();
    let cells =
        (0..level.height()).flat_map(|row| (0..level.width()).map(move |column| Position::new(row, column)));
    let changed = cells.filter(|&cell| play.tile(cell) != level.tile(cell));
    Ok(Game {
        status: play.status(),
        reason: keymaze::replay(&level, &route).reason,
        walkers: pairs(&play.positions()),
        path,
        changed: changed.map(|cell| Change { at: pair(cell), tile: play.tile(cell) }).collect(),
        inventory: play.inventory(),
    })
}

pub(crate) fn advice(request: &LevelRequest, limits: &Limits) -> Result<Hint, Refusal> {
    let (level, route) = request.level_and_route(limits)?;
    Ok(Hint::after(&level, &route, limits)?.0)
}

/// Plays `route`, and gives the path of each move.
pub(crate) fn paths(play: &mut Play<'_>, route: &Route) -> Result<Vec<Path>, Refusal> {
    let (mut paths, mut cells, mut block_steps) = (Vec::new(), 0, 0);
    for &next in route.moves() {
        let mut path = vec![pair(play.positions()[usize::from(next.walker)])];
        let entered = |cell| {
            cells += 1;
            path.extend((cells <= MAX_ROUTE_CELLS).then(|| pair(cell)));
        };
        let status = play.step_pushing(next, entered, |_| block_steps += 1);
        if status == Status::Illegal {
            return Err(Refusal::IllegalMove(paths.len() + 1));
        }
        if cells + block_steps > MAX_ROUTE_CELLS {
            return Err(Refusal::TooLarge("the route enters over 1,000,000 cells"));
        }
        paths.push(path);
    }
    Ok(paths)
}
