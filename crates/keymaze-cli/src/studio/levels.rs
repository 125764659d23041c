//! The requests that are about one level. The page sends it as native JSON each time.

use axum::http::StatusCode;
use axum::{Extension, Json};
use keymaze::{
    Format, Generated, Ground, Kind, Level, Limits, Objective, Picture, Play, Position, ReadOptions, Route,
    Rules, Status, Tile, Writer,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Refusal, Reply, Work};

/// The longest side of a level on the page.
const MAX_SIDE: usize = 200;

#[derive(Deserialize)]
pub struct About {
    level: Value,
    #[serde(default)]
    route: String,
    #[serde(default)]
    format: String,
}

fn fitting(level: Level) -> Result<Level, Refusal> {
    if level.width().max(level.height()) > MAX_SIDE {
        let message = format!(
            "the studio shows levels of up to {MAX_SIDE} cells a side; use `keymaze analyze` for larger ones"
        );
        return Err(Refusal(StatusCode::UNPROCESSABLE_ENTITY, message));
    }
    Ok(level)
}

pub fn from_page(level: &Value, limits: &Limits) -> Result<Level, Refusal> {
    let mut options = ReadOptions::default();
    (options.format, options.limits) = (Some("jsonl".parse()?), limits.clone());
    let mut level = level.clone();
    if let Some(meta) = level["meta"].as_str().and_then(|text| text.parse().ok()) {
        level["meta"] = meta;
    }
    fitting(Level::parse_with(&level.to_string(), &options)?)
}

/// Its `meta` goes as text, since JavaScript would round the numbers in it.
pub fn for_page(level: Level) -> Result<Value, Refusal> {
    let mut fields = json!(fitting(level)?);
    fields.get_mut("meta").into_iter().for_each(|meta| *meta = meta.to_string().into());
    Ok(fields)
}

fn pair(cell: Position) -> [usize; 2] {
    [cell.row, cell.column]
}

pub async fn setup() -> Reply {
    let legend: serde_json::Map<_, _> =
        "map".parse::<Format>()?.legend().map(|(c, tile)| (c.into(), json!(tile))).collect();
    let kinds: Value = Kind::all()
        .map(|kind| json!({"tile": kind.word(), "named": kind.has_name(), "points": kind.has_direction()}))
        .collect();
    Ok(Json(
        json!({"kinds": kinds, "legend": legend, "rules": Rules::default(), "walker": keymaze::walker_svg()}),
    ))
}

#[derive(Deserialize)]
pub struct Tiles {
    tiles: Vec<Tile>,
    ground: Ground,
}

pub async fn tiles(Json(Tiles { tiles, ground }): Json<Tiles>) -> Reply {
    if tiles.len() > 4096 {
        return Err(Refusal(StatusCode::PAYLOAD_TOO_LARGE, "expected at most 4096 tiles".into()));
    }
    Ok(Json(tiles.iter().map(|tile| keymaze::tile_svg(tile, ground)).collect()))
}

/// Plays `route`, and gives for each move the cell that it starts on and those that it enters.
fn follow(play: &mut Play<'_>, route: &Route) -> Result<Vec<Vec<[usize; 2]>>, Refusal> {
    let mut paths = Vec::new();
    for &next in route.moves() {
        let mut path = vec![pair(play.positions()[usize::from(next.walker)])];
        if play.step_through(next, |cell| path.push(pair(cell))) == Status::Illegal {
            return Err(Refusal(StatusCode::CONFLICT, format!("move {} is not allowed", paths.len() + 1)));
        }
        if play.counts().cells > 1_000_000 {
            return Err(Refusal(
                StatusCode::PAYLOAD_TOO_LARGE,
                "the route enters over 1,000,000 cells".into(),
            ));
        }
        paths.push(path);
    }
    Ok(paths)
}

pub async fn analyze(Extension(work): Extension<Work>, Json(about): Json<About>) -> Reply {
    work.run(move |limits| {
        let level = from_page(&about.level, limits)?;
        let analysis = (level.starts().len() == 1).then(|| keymaze::analyze(&level, limits)).transpose()?;
        let (mut fields, verdict, space) = match analysis {
            Some(analysis) => (json!(analysis), analysis.verdict, analysis.play_space.ok()),
            None => {
                let verdict = keymaze::solve(&level, Objective::Moves, limits)?;
                (json!(verdict), verdict, None)
            }
        };
        let best = verdict.solution();
        let cells = space.iter().filter(|_| best.is_some()).flat_map(|space| &space.softlock_cells);
        fields["stuck"] = cells
            .map(|cell| json!({"at": pair(cell.position), "always": cell.softlocks == cell.states}))
            .collect();
        fields["paths"] = json!(
            best.map(|best| follow(&mut Play::new(&level), &best.route)).transpose()?.unwrap_or_default()
        );
        Ok(Json(fields))
    })
    .await
}

/// How the game could go on after a route.
pub async fn advice(Extension(work): Extension<Work>, Json(about): Json<About>) -> Reply {
    work.run(move |limits| {
        let level = from_page(&about.level, limits)?;
        let mut play = Play::new(&level);
        follow(&mut play, &Route::parse(&about.route, level.rules())?)?;
        let advice = play.advice(limits)?;
        let best: Vec<_> = advice.best_moves.iter().map(|way| way.letters()).collect();
        Ok(Json(json!({"moves_left": advice.moves_left, "best_moves": best})))
    })
    .await
}

/// The game after a route.
pub async fn play(Extension(work): Extension<Work>, Json(about): Json<About>) -> Reply {
    work.run(move |limits| {
        let level = from_page(&about.level, limits)?;
        let (route, mut play) = (Route::parse(&about.route, level.rules())?, Play::new(&level));
        let path = follow(&mut play, &route)?.pop().unwrap_or_default();
        let cells = (0..level.height())
            .flat_map(|row| (0..level.width()).map(move |column| Position::new(row, column)));
        let changed = cells
            .filter(|&cell| play.tile(cell) != level.tile(cell))
            .map(|cell| json!({"at": pair(cell), "tile": play.tile(cell)}));
        Ok(Json(json!({
            "status": play.status().code(),
            "reason": keymaze::replay(&level, &route).reason,
            "walkers": play.positions().into_iter().map(pair).collect::<Vec<_>>(),
            "path": path,
            "changed": changed.collect::<Vec<_>>(),
        })))
    })
    .await
}

#[derive(Deserialize)]
pub struct Order {
    request: keymaze::Request,
    seed: u64,
}

pub async fn generate(Extension(work): Extension<Work>, Json(Order { request, seed }): Json<Order>) -> Reply {
    work.run(move |limits| match keymaze::generate(&request, seed, 1, limits)? {
        Generated::Level(level) => for_page(*level).map(Json),
        Generated::Missed(how_close) => {
            Err(Refusal(StatusCode::UNPROCESSABLE_ENTITY, format!("no such level was found: {how_close}")))
        }
    })
    .await
}

pub async fn export(Extension(work): Extension<Work>, Json(about): Json<About>) -> Result<Vec<u8>, Refusal> {
    work.run(move |limits| {
        let level = from_page(&about.level, limits)?;
        let route = Route::parse(&about.route, level.rules())?;
        let picture = Picture::new(&level).with_route(&route).with_limits(limits);
        Ok(match about.format.as_str() {
            "toml" | "json" => Writer::new(&about.format.parse()?).level(&level)?.into_bytes(),
            "svg" => picture.svg()?.into_bytes(),
            "png" => picture.png()?,
            "gif" => picture.gif()?,
            _ => {
                return Err(Refusal(
                    StatusCode::BAD_REQUEST,
                    "expected the format toml, json, svg, png or gif".into(),
                ));
            }
        })
    })
    .await
}
