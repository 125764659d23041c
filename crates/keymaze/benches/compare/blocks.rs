//! Sokoban levels of two sizes, and a maze with a cost in each cell.

use std::time::Duration;

use keymaze::{Level, Limits, Objective, ReadOptions, Verdict};
use serde_json::json;

use crate::maps;
use crate::measure::{compare, comparison_table, keymaze, measure, row, table, time};
use crate::peer;
use crate::random::{Random, rows};

const SMALL_LEVELS: usize = 200;
const LARGE_LEVELS: usize = 155;
const TIME_FOR_EACH: Duration = Duration::from_secs(5);

pub fn run() {
    comparison_table();
    small_levels();
    maze_with_costs();
    println!();
    large_levels();
}

/// The size of Boxoban's: 10 x 10 with the wall around them, and 4 blocks.
fn small_levels() {
    let drawn = (0..).map(|seed| maps::sokoban(&mut Random::new(seed), 8, 4));
    let levels: Vec<String> =
        drawn.filter(|text| keymaze("sokoban", text) >= Some(25)).take(SMALL_LEVELS).collect();
    let ours = measure(|| levels.iter().map(|text| keymaze("sokoban", text)).collect::<Vec<_>>());
    let theirs = measure(|| levels.iter().map(|text| peer::sokoban(text)).collect::<Vec<_>>());
    assert_eq!(ours.result, theirs.result);
    compare("Sokoban, 200 levels of 4 blocks", &[(ours, theirs)]);
}

fn maze_with_costs() {
    let mut map = Random::new(0).scatter(2048, 2048, "123456789", 1000);
    (map[0][0], map[2047][2047]) = (b'@', b'$');
    let legend: serde_json::Map<_, _> =
        (1..=9).map(|cost| (cost.to_string(), json!({"tile": "ground", "cost": cost}))).collect();
    let (native, bare) = (json!({"map": rows(&map), "legend": legend}).to_string(), maps::text(&map));
    let ours = measure(|| {
        let verdict = keymaze::solve(&native.parse().unwrap(), Objective::Cost, &Limits::default()).unwrap();
        verdict.solution().and_then(|best| best.counts.cost)
    });
    let theirs = measure(|| peer::maze_with_costs(&bare));
    assert_eq!(ours.result, theirs.result);
    compare("maze with costs, 2048 x 2048", &[(ours, theirs)]);
}

/// About the size of Microban's larger ones: 11 x 11 with the wall, and 3 to 7 blocks.
fn large_levels() {
    let mut options = ReadOptions::default();
    options.format = "sokoban".parse().ok();
    let level = |seed: usize| maps::sokoban(&mut Random::new(seed as u64), 9, 3 + seed % 5);
    let levels: Vec<Level> =
        (0..LARGE_LEVELS).map(|seed| Level::parse_with(&level(seed), &options).unwrap()).collect();
    table(&["155 levels of 3 to 7 blocks, fewest", "proved within 5 s each", "time for all"]);
    for objective in [Objective::Moves, Objective::Pushes] {
        let limits = Limits::default().with_timeout(TIME_FOR_EACH);
        let is_proved =
            |level: &&Level| matches!(keymaze::solve(level, objective, &limits), Ok(Verdict::Solved(_)));
        let proved = measure(|| levels.iter().filter(is_proved).count());
        row(&[&objective.to_string(), &proved.result.to_string(), &time(proved.seconds)]);
    }
}
