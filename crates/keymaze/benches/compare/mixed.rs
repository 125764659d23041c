//! A grid of base level by extra tile or objective, in which a cliff shows at a glance.

use std::time::Duration;

use keymaze::{Level, Limits, Objective, Verdict};
use serde_json::{Value, json};

use crate::maps;
use crate::measure::{geometric_mean, measure, row, table, time};
use crate::random::{Map, Random, native};

const LEVELS_IN_A_CELL: usize = 3;
const SEEDS: u64 = 200;
const TIME_FOR_EACH: Duration = Duration::from_secs(1);

type Base = fn(&mut Random) -> (Map, Value);

const BASES: [(&str, Base); 5] =
    [("rooms", rooms), ("vault", vault), ("dungeon", dungeon), ("room", room), ("ice", ice)];

/// The name of a row, the tiles that it adds, and the rules that it changes or the objective.
const VARIANTS: [(&str, &str, &str); 38] = [
    ("nothing", "", ""),
    ("a pit", "!", ""),
    ("two portals", "11", ""),
    ("two portals that act at rest", "11", "portals=stop"),
    ("a warp", "([", ""),
    ("a one-way", ")", ""),
    ("an arrow", ">", ""),
    ("a mirror", "/", ""),
    ("a thin wall", "|", ""),
    ("a cell of ice, and one of floor", "~_", ""),
    ("a lock", "%+", ""),
    ("a switch", "&=", ""),
    ("a gem door", "*]", ""),
    ("a hazard with a key", "{}", ""),
    ("a crumbling cell", "?", ""),
    ("a hole", "'", ""),
    ("a timed hazard", ";", ""),
    ("a flipping mirror", ",", ""),
    ("a block", "0", ""),
    ("a block and a hole", "0'", ""),
    ("a block, a plate and a gate", "0`=", ""),
    ("a block and a target", "0:", ""),
    ("a block that is kicked", "0", "push=kick"),
    ("two blocks that chain", "00", "push=chain"),
    ("a named block and its target", "\"\\", ""),
    ("a block, and a cell that stops it", "0^", ""),
    ("a second walker", "@", "walkers=2"),
    ("a second walker, solid", "@", "walkers=2 crowd=solid"),
    ("a second walker, tilting", "@", "walkers=2 crowd=tilt"),
    ("an exit edge", "", "edge=exit"),
    ("a wrapping edge", "", "edge=wrap"),
    ("a deadly edge", "", "edge=deadly"),
    ("a finish at rest", "", "finish=stop"),
    ("8 directions", "", "directions=8"),
    ("a lock, fewest keys", "%+", "minimize=keys"),
    ("a lock, fewest cells", "%+~", "minimize=cells"),
    ("a lock, fewest turns", "%+", "minimize=turns"),
    ("a dear cell, least cost", "9", "minimize=cost"),
];

pub fn run() {
    table(&[&["added"][..], &BASES.map(|base| base.0)].concat());
    for (name, tiles, settings) in VARIANTS {
        let cells = BASES.map(|(_, base)| cell(base, tiles, settings));
        row(&[&[name][..], &cells.each_ref().map(String::as_str)].concat());
    }
}

/// The mean time of the first few levels that are not unsolvable, and how many of those reach the limit.
fn cell(base: Base, tiles: &str, settings: &str) -> String {
    let draw = |seed| {
        let random = &mut Random::new(seed);
        let (mut map, rules) = base(random);
        random.place(&mut map, tiles);
        let mut level = native(&map, rules);
        level["legend"] = maps::legend();
        for (name, value) in settings.split(' ').filter_map(|setting| setting.split_once('=')) {
            let place = if name == "minimize" { &mut level[name] } else { &mut level["rules"][name] };
            *place = serde_json::from_str(value).unwrap_or(json!(value));
        }
        level.to_string()
    };
    let solve = |text: &str, objective: Option<Objective>| {
        let (level, limits): (Level, _) =
            (text.parse().unwrap(), Limits::default().with_timeout(TIME_FOR_EACH));
        keymaze::solve(&level, objective.unwrap_or(level.objective()), &limits).unwrap()
    };
    let may_be_won = |text: &String| !matches!(solve(text, Some(Objective::None)), Verdict::Unsolvable(_));
    let texts = (0..SEEDS).map(draw).filter(may_be_won).take(LEVELS_IN_A_CELL);
    let runs: Vec<_> = texts.map(|text| measure(|| solve(&text, None))).collect();
    let mean = time(geometric_mean(runs.iter().map(|run| run.seconds)));
    match runs.iter().filter(|run| matches!(run.result, Verdict::Limit(_))).count() {
        _ if runs.is_empty() => "none can be won".into(),
        0 => mean,
        unproved => format!("{mean}, **{unproved} unproved**"),
    }
}

/// 22 x 22 in nine rooms, with 16 gems.
fn rooms(random: &mut Random) -> (Map, Value) {
    (maps::nine_rooms(random, "", &"*".repeat(16)), json!({}))
}

fn vault(random: &mut Random) -> (Map, Value) {
    (maps::vault(random), json!({"goal": "collect"}))
}

/// 201 x 201 in 400 rooms, with 26 keys and doors of which the way to the exit needs some.
fn dungeon(random: &mut Random) -> (Map, Value) {
    let mut map = random.rooms([20, 20], 9, 20, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    (map[1][1], map[199][199]) = (b'@', b'$');
    random.place(&mut map, "abcdefghijklmnopqrstuvwxyz");
    (map, json!({}))
}

/// 30 x 30 with 20 gems.
fn room(random: &mut Random) -> (Map, Value) {
    let mut map = random.scatter(30, 30, "#", 100);
    random.place(&mut map, &format!("@${}", "*".repeat(20)));
    (map, json!({}))
}

/// 81 x 81 with 14 gems.
fn ice(random: &mut Random) -> (Map, Value) {
    let mut map = random.scatter(81, 81, "#########_", 170);
    random.place(&mut map, &format!("@${}", "*".repeat(14)));
    (map, json!({"ground": "ice"}))
}
