//! The request and the answer of each call. A cell is `[row, column]`, counted from 0.

use serde::Deserialize;
use serde_json::{Value, json};

use super::level::{level_from_json, level_to_json};
use super::refusal::Refusal;
use crate::format::Format;
use crate::format::Writer;
use crate::generate::{self, Generated, Request};
use crate::level::{Ground, Kind, Level, Objective, Position, Rules, Tile};
use crate::limits::Limits;
use crate::play::{self, Event, Play, Route, Status};
use crate::render::{Picture, tile_svg, walker_svg};
use crate::{analysis, search};

const MAX_TILES: usize = 4096;
/// The most cells that the walker and blocks may enter in one route.
const MAX_ROUTE_CELLS: usize = 1_000_000;

#[derive(Deserialize)]
pub(super) struct LevelRequest {
    level: Value,
    #[serde(default)]
    route: String,
    #[serde(default)]
    format: String,
}

impl LevelRequest {
    fn level_and_route(&self, limits: &Limits) -> Result<(Level, Route), Refusal> {
        let level = level_from_json(&self.level, limits)?;
        let route = Route::parse(&self.route, level.rules())?;
        Ok((level, route))
    }
}

#[derive(Deserialize)]
pub(super) struct TilesRequest {
    tiles: Vec<Tile>,
    ground: Ground,
}

#[derive(Deserialize)]
pub(super) struct GenerateRequest {
    request: Request,
    seed: u64,
}

pub(super) fn setup() -> Result<Value, Refusal> {
    let legend: serde_json::Map<_, _> =
        "map".parse::<Format>()?.legend().map(|(c, tile)| (c.into(), json!(tile))).collect();
    let kinds: Value = Kind::all()
        .map(|kind| {
            json!({
                "tile": kind.word(),
                "named": kind.has_name(),
                "points": kind.has_direction(),
                "may_be_named": kind.may_have_name(),
                "bears_block": kind.bears_block(),
                "bears_start": kind.bears_start(),
            })
        })
        .collect();
    Ok(json!({"kinds": kinds, "legend": legend, "rules": Rules::default(), "walker": walker_svg()}))
}

pub(super) fn tiles(TilesRequest { tiles, ground }: &TilesRequest) -> Result<Value, Refusal> {
    if tiles.len() > MAX_TILES {
        return Err(Refusal::TooLarge("expected at most 4096 tiles"));
    }
    Ok(tiles.iter().map(|tile| tile_svg(tile, *ground)).collect())
}

/// A level with several walkers cannot be analyzed, and is only solved.
pub(super) fn analyze(request: &LevelRequest, limits: &Limits) -> Result<Value, Refusal> {
    let level = level_from_json(&request.level, limits)?;
    let (mut fields, verdict, space) = if level.starts().len() == 1 {
        let analysis = analysis::analyze(&level, limits)?;
        (json!(analysis), analysis.verdict, analysis.play_space.ok())
    } else {
        let verdict = search::solve(&level, Objective::Moves, limits)?;
        (json!(verdict), verdict, None)
    };
    let best = verdict.solution();
    let cells = space.iter().filter(|_| best.is_some()).flat_map(|space| &space.softlock_cells);
    fields["stuck"] = cells
        .map(|cell| json!({"at": pair(cell.position), "always": cell.softlocks == cell.states}))
        .collect();
    let paths = best.map(|best| follow(&mut Play::new(&level), &best.route)).transpose()?;
    fields["paths"] = json!(paths.unwrap_or_default());
    Ok(fields)
}

pub(super) fn play(request: &LevelRequest, limits: &Limits) -> Result<Value, Refusal> {
    let (level, route) = request.level_and_route(limits)?;
    let mut play = Play::new(&level);
    let path = follow(&mut play, &route)?.pop().unwrap_or_default();
    let cells =
        (0..level.height()).flat_map(|row| (0..level.width()).map(move |column| Position::new(row, column)));
    let changed = cells
        .filter(|&cell| play.tile(cell) != level.tile(cell))
        .map(|cell| json!({"at": pair(cell), "tile": play.tile(cell)}));
    Ok(json!({
        "status": play.status().code(),
        "reason": play::replay(&level, &route).reason,
        "walkers": play.positions().into_iter().map(pair).collect::<Vec<_>>(),
        "path": path,
        "changed": changed.collect::<Vec<_>>(),
    }))
}

pub(super) fn advice(request: &LevelRequest, limits: &Limits) -> Result<Value, Refusal> {
    let (level, route) = request.level_and_route(limits)?;
    let mut play = Play::new(&level);
    follow(&mut play, &route)?;
    let advice = play.advice(limits)?;
    let best: Vec<_> = advice.moves().map(|best| best.text(level.rules())).collect();
    Ok(json!({"moves_left": advice.moves_left, "best_moves": best}))
}

pub(super) fn generate(
    GenerateRequest { request, seed }: &GenerateRequest,
    limits: &Limits,
) -> Result<Value, Refusal> {
    match generate::generate(request, *seed, 1, limits)? {
        Generated::Level(level) => Ok(level_to_json(&level)?),
        Generated::Missed(how_close) => {
            Err(Refusal::invalid(format!("no such level was found: {how_close}")))
        }
    }
}

pub(super) fn export(request: &LevelRequest, limits: &Limits) -> Result<Vec<u8>, Refusal> {
    let (level, route) = request.level_and_route(limits)?;
    let picture = Picture::new(&level).with_route(&route).with_limits(limits);
    Ok(match request.format.as_str() {
        "toml" | "json" => Writer::new(&request.format.parse()?).level(&level)?.into_bytes(),
        "svg" => picture.svg()?.into_bytes(),
        #[cfg(feature = "images")]
        "png" => picture.png()?,
        #[cfg(feature = "images")]
        "gif" => picture.gif()?,
        _ if cfg!(feature = "images") => {
            return Err(Refusal::Unknown("expected the format toml, json, svg, png or gif"));
        }
        _ => return Err(Refusal::Unknown("expected the format toml, json or svg")),
    })
}

fn pair(cell: Position) -> [usize; 2] {
    [cell.row, cell.column]
}

/// Plays `route`, and gives for each move the cell that it starts on and those that it enters.
fn follow(play: &mut Play<'_>, route: &Route) -> Result<Vec<Vec<[usize; 2]>>, Refusal> {
    let (mut paths, mut cells) = (Vec::new(), 0);
    for &next in route.moves() {
        let mut path = vec![pair(play.positions()[usize::from(next.walker)])];
        let status = play.step_watched(next, |event, board| match event {
            Event::Entering { spot, .. } => {
                cells += 1;
                path.extend((cells <= MAX_ROUTE_CELLS).then(|| pair(board.game.grid.position(spot))));
            }
            Event::BlockMoved { .. } => cells += 1,
            _ => {}
        });
        if status == Status::Illegal {
            return Err(Refusal::IllegalMove(paths.len() + 1));
        }
        if cells > MAX_ROUTE_CELLS {
            return Err(Refusal::TooLarge("the route enters over 1,000,000 cells"));
        }
        paths.push(path);
    }
    Ok(paths)
}
