//! Levels of the size that a designer draws, with what a designer asks of them.

use std::time::Duration;

use keymaze::{Level, Limits, Objective, Range, Verdict, check, solve};
use serde_json::{Value, json};

use crate::maps::{self, nine_rooms, walled};
use crate::measure::{geometric_mean, measure, row, table, time};
use crate::random::{Map, Random, native};

const LEVELS: usize = 5;
const TIME_FOR_EACH: Duration = Duration::from_secs(2);

pub fn run() {
    table(&["level", "any route", "par", "a hint", "any softlock?"]);
    let gems = |count| "*".repeat(count);
    kind("18 gems and a hole", json!({}), |random| nine_rooms(random, "", &(gems(18) + "'")));
    kind("13 gems, 3 keys, 6 timed hazards", json!({}), |random| {
        nine_rooms(random, "ABC", &(gems(13) + "abc;;;;;;"))
    });
    kind("12 gems, 2 flipping mirrors", json!({}), |random| nine_rooms(random, "", &(gems(12) + ",,")));
    kind("13 gems and a block", json!({}), |random| nine_rooms(random, "", &(gems(13) + "0")));
    kind("3 keys, 6 loose blocks", json!({}), |random| nine_rooms(random, "ABC", "abc000000"));
    kind("5 blocks, 5 holes in doorways", json!({}), |random| nine_rooms(random, "'''''", "00000"));
    kind("3 blocks, a plate, 4 gates", json!({}), |random| nine_rooms(random, "====", "000`"));
    kind("Sokoban with a spare block", json!({"goal": "collect"}), |random| room(random, "@00000::::"));
    kind("Sokoban with a key and a door", json!({"goal": "collect"}), |random| room(random, "@0000::::aA"));
    kind("Sokoban by kicks", json!({"goal": "collect", "push": "kick"}), |random| room(random, "@0000::::"));
    kind("Sokoban by chains", json!({"goal": "collect", "push": "chain"}), |random| {
        room(random, "@0000::::")
    });
    kind("3 blocks for 2 targets, on ice", json!({"goal": "collect", "ground": "ice"}), |random| {
        room(random, "@000::")
    });
    kind("crumbling floor, 5 gems", json!({}), |random| {
        room(random, &format!("@${}{}", gems(5), "?".repeat(100)))
    });
}

/// 12 x 11.
fn room(random: &mut Random, tiles: &str) -> Map {
    let mut map = walled(random.scatter(12, 11, "#", 70), b'#');
    random.place(&mut map, tiles);
    map
}

/// The first few levels of a kind that can be won.
fn kind(name: &str, rules: Value, draw: impl Fn(&mut Random) -> Map) {
    let limits = &Limits::default().with_timeout(TIME_FOR_EACH);
    let drawn = (0..).map(|seed| {
        let mut level = native(&draw(&mut Random::new(seed)), rules.clone());
        level["legend"] = maps::legend();
        let mut level: Level = level.to_string().parse().unwrap();
        level.notes_mut().expect.softlocks = Some(Range::exactly(0));
        level
    });
    let is_solved =
        |level: &Level, objective| matches!(solve(level, objective, limits), Ok(Verdict::Solved(_)));
    let levels: Vec<Level> = drawn.filter(|level| is_solved(level, Objective::None)).take(LEVELS).collect();
    let cell = |is_answered: &dyn Fn(&Level) -> bool| {
        let runs: Vec<_> = levels.iter().map(|level| measure(|| is_answered(level))).collect();
        let mean = time(geometric_mean(runs.iter().map(|run| run.seconds)));
        match runs.iter().filter(|run| !run.result).count() {
            0 => mean,
            open => format!("{mean}, **{open} open**"),
        }
    };
    row(&[
        name,
        &cell(&|level| is_solved(level, Objective::None)),
        &cell(&|level| is_solved(level, Objective::Moves)),
        &cell(&|level| keymaze::Play::new(level).advice(limits).is_ok()),
        &cell(&|level| check(level, limits).is_ok()),
    ]);
}
