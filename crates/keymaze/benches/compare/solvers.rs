//! What each special solver earns: its time beside that of the next one that takes the level.

use std::time::Duration;

use keymaze::{Level, Limits, Objective, ReadOptions, Solver, Stats, Verdict, solve};
use serde_json::json;

use crate::maps::{self, corner_to_corner};
use crate::measure::{geometric_mean, measure, row, table, time};
use crate::random::{Random, native};

const LEVELS: usize = 4;

pub fn run() {
    table(&["level", "its solver", "time", "the next solver", "times as long"]);
    kind("maze, 501 x 501", "maze", |random| {
        maps::with_header(&corner_to_corner(random.maze(501, 501), *b"ST"))
    });
    kind("Sokoban, 4 blocks", "sokoban", |random| maps::sokoban(random, 8, 4));
    kind("ice, 3 blocks", "json", |random| {
        let mut map = random.scatter(12, 12, "#", 150);
        random.place(&mut map, "@$000::");
        native(&map, json!({"ground": "ice"})).to_string()
    });
    kind("pluto, nine rooms", "pluto", |random| maps::with_header(&maps::pluto(random)));
    kind("vault", "vault", |random| maps::text(&maps::vault(random)));
    kind("Swipe Bo, dense", "swipe-bo", |random| maps::with_header(&maps::swipe_bo(random, 150, 5, 7)));
    kind("ice, 8 gems and a lock", "json", |random| {
        let mut map = random.scatter(60, 60, "#", 150);
        random.place(&mut map, "@$%+********");
        native(&map, json!({"ground": "ice"})).to_string()
    });
}

fn kind(name: &str, format: &str, draw: impl Fn(&mut Random) -> String) {
    let mut options = ReadOptions::default();
    let objective = options.format.insert(format.parse().unwrap()).objective();
    let limits = &Limits::default().with_timeout(Duration::from_secs(10));
    let drawn = (0..).map(|seed| Level::parse_with(&draw(&mut Random::new(seed)), &options).unwrap());
    let is_solvable = |level: &Level| matches!(solve(level, objective, limits), Ok(Verdict::Solved(_)));
    let levels: Vec<Level> = drawn.filter(is_solvable).take(LEVELS).collect();
    let chosen = Stats::measure(limits, |limits| solve(&levels[0], objective, limits)).1.solver.unwrap();
    let mut timed = Solver::ALL.into_iter().skip_while(|&solver| solver != chosen).filter_map(|solver| {
        seconds(solver, &levels, objective, limits).map(|seconds| (solver.to_string(), seconds))
    });
    let (own, next) = (timed.next().unwrap(), timed.next().unwrap());
    row(&[name, &own.0, &time(own.1), &next.0, &format!("{:.1}", next.1 / own.1)]);
}

/// `None` where the solver declines a level.
fn seconds(solver: Solver, levels: &[Level], objective: Objective, limits: &Limits) -> Option<f64> {
    let of_level = |level: &Level| {
        let run = measure(|| solver.solve(level, objective, limits).unwrap());
        run.result.map(|_| run.seconds)
    };
    Some(geometric_mean(levels.iter().map(of_level).collect::<Option<Vec<_>>>()?.into_iter()))
}
