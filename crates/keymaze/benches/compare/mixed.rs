//! A grid of base level by extra tile or objective, in which a cliff shows at a glance.

use std::time::Duration;

use keymaze::{Limits, Objective, Verdict};
use serde_json::{Value, json};

use crate::maps;
use crate::measure::{geometric_mean, measure, row, table, time};
use crate::random::{Map, Random, native};

const LEVELS_IN_A_CELL: usize = 3;
const SEEDS: u64 = 400;
const TIME_FOR_EACH: Duration = Duration::from_secs(5);

type Base = fn(&mut Random) -> (Map, Value);

const BASES: [(&str, Base); 4] = [("vault", vault), ("dungeon", dungeon), ("room", room), ("ice", ice)];

/// The name of a row, the tiles that it adds, and its objective.
const VARIANTS: [(&str, &str, Objective); 13] = [
    ("nothing", "", Objective::Moves),
    ("two portals", "11", Objective::Moves),
    ("a warp", "([", Objective::Moves),
    ("a one-way", ")", Objective::Moves),
    ("an arrow", ">", Objective::Moves),
    ("a cell of ice, and one of floor", "~_", Objective::Moves),
    ("a lock", "%+", Objective::Moves),
    ("a switch", "&=", Objective::Moves),
    ("a gem door", "*]", Objective::Moves),
    ("a hazard with a key", "{}", Objective::Moves),
    ("a lock, fewest keys", "%+", Objective::Keys),
    ("a lock, fewest cells", "%+~", Objective::Cells),
    ("a lock, fewest turns", "%+", Objective::Turns),
];

pub fn run() {
    table(&[&["added"][..], &BASES.map(|base| base.0)].concat());
    for (name, tiles, objective) in VARIANTS {
        let cells = BASES.map(|(_, base)| cell(base, tiles, objective));
        row(&[&[name][..], &cells.each_ref().map(String::as_str)].concat());
    }
}

/// The mean time of the first few levels that are not unsolvable, and how many of those reach the limit.
fn cell(base: Base, tiles: &str, objective: Objective) -> String {
    let solve = |seed| {
        let random = &mut Random::new(seed);
        let (mut map, rules) = base(random);
        random.place(&mut map, tiles);
        let mut level = native(&map, rules);
        level["legend"] = legend();
        let (text, limits) = (level.to_string(), Limits::default().with_timeout(TIME_FOR_EACH));
        measure(|| keymaze::solve(&text.parse().unwrap(), objective, &limits).unwrap())
    };
    let may_be_won = (0..SEEDS).map(solve).filter(|run| !matches!(run.result, Verdict::Unsolvable(_)));
    let runs: Vec<_> = may_be_won.take(LEVELS_IN_A_CELL).collect();
    let mean = time(geometric_mean(runs.iter().map(|run| run.seconds)));
    match runs.iter().filter(|run| matches!(run.result, Verdict::Limit(_))).count() {
        0 => mean,
        unproved => format!("{mean}, **{unproved} unproved**"),
    }
}

fn legend() -> Value {
    json!({
        "v": {"tile": "key", "name": "v"},
        "V": {"tile": "door", "name": "v"},
        "(": {"tile": "warp", "name": "from", "to": "to"},
        "[": {"tile": "warp", "name": "to"},
        ")": {"tile": "oneway", "direction": "right"},
        "]": {"tile": "gem-door", "count": 1},
        "{": {"tile": "key", "name": "boots"},
        "}": {"tile": "hazard", "name": "boots"},
    })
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
