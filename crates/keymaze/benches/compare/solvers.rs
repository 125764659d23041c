//! What each special solver earns: its time beside that of another that takes the level.

use std::time::Duration;

use keymaze::{Level, Limits, ReadOptions, Solver, Stats, Verdict, solve};
use serde_json::{Value, json};

use crate::maps::{self, corner_to_corner};
use crate::measure::{geometric_mean, measure, row, table, time};
use crate::random::{Random, native};

const LEVELS: usize = 4;

pub fn run() {
    use Solver::*;
    table(&["level", "its solver", "time", "another", "times as long"]);
    kind("maze, 501 x 501", "maze", CompactBfs, |random| {
        maps::with_header(&corner_to_corner(random.maze(501, 501), *b"ST"))
    });
    kind("Sokoban, 4 blocks", "sokoban", General, |random| maps::sokoban(random, 8, 4));
    kind("ice, 3 blocks", "json", General, |random| {
        scattered(random, 16, 150, "@$000::", json!({"ground": "ice"}))
    });
    kind("pluto, nine rooms", "pluto", KeyOrder, |random| maps::with_header(&maps::pluto(random)));
    kind("vault", "vault", Mixed, |random| maps::text(&maps::vault(random)));
    kind("Swipe Bo, dense", "swipe-bo", Mixed, |random| {
        maps::with_header(&maps::swipe_bo(random, 150, 5, 7))
    });
    kind("ice, 8 gems and a lock", "json", General, |random| {
        scattered(random, 60, 150, "@$%+********", json!({"ground": "ice"}))
    });
    kind("Ricochet Robots, 4 on 16 x 16", "json", General, |random| random.robots(16, 3, 150).to_string());
    kind("open room, 18 gems", "json", KeyOrder, |random| {
        scattered(random, 30, 100, &format!("@${}", "*".repeat(18)), json!({}))
    });
    kind("open room, 32 gems", "json", Mixed, |random| {
        scattered(random, 30, 100, &format!("@${}", "*".repeat(32)), json!({}))
    });
    kind("ice in 8 directions, 32 gems", "json", SlideTour, |random| {
        scattered(
            random,
            18,
            300,
            &format!("@${}", "*".repeat(32)),
            json!({"ground": "ice", "directions": 8}),
        )
    });
}

/// A square with so many walls in a thousand cells.
fn scattered(random: &mut Random, side: usize, walls: usize, tiles: &str, rules: Value) -> String {
    let mut map = random.scatter(side, side, "#", walls);
    random.place(&mut map, tiles);
    native(&map, rules).to_string()
}

fn kind(name: &str, format: &str, other: Solver, draw: impl Fn(&mut Random) -> String) {
    let mut options = ReadOptions::default();
    let objective = options.format.insert(format.parse().unwrap()).objective();
    let limits = &Limits::default().with_timeout(Duration::from_secs(5));
    let drawn = (0..).map(|seed| Level::parse_with(&draw(&mut Random::new(seed)), &options).unwrap());
    let is_solvable = |level: &Level| matches!(solve(level, objective, limits), Ok(Verdict::Solved(_)));
    let levels: Vec<Level> = drawn.filter(is_solvable).take(LEVELS).collect();
    // A level that a first short search solves shows no choice.
    let solver_of = |level: &Level| Stats::measure(limits, |limits| solve(level, objective, limits)).1.solver;
    let chosen = levels.iter().filter_map(solver_of).find(|&solver| solver != Solver::General).unwrap();
    let [own, others] = [chosen, other].map(|solver| {
        let seconds = |level: &Level| measure(|| solver.solve(level, objective, limits).unwrap()).seconds;
        geometric_mean(levels.iter().map(seconds))
    });
    row(&[name, &format!("`{chosen}`"), &time(own), &format!("`{other}`"), &format!("{:.1}", others / own)]);
}
