//! Full analyses of millions of states, and checks for softlocks where the states are too many to count.

use keymaze::{Level, Limits, Range, analyze, check};

use crate::maps;
use crate::measure::{measure, megabytes, row, table, time};
use crate::random::{Map, Random};

const KEYS: &str = "abcdefghijklmnopqrstuwxyz";

pub fn run() {
    let limits = &Limits::default().with_memory(512_000_000);
    table(&["level", "states", "time", "peak"]);
    let random = &mut Random::new(0);
    let mut room = random.scatter(155, 155, "#", 150);
    random.place(&mut room, "@$abcd****ABCD");
    for (name, map) in [
        ("155 x 155, 4 gems, 4 keys", room),
        ("81 x 81 maze, 12 keys", dungeon(81, 12, "")),
        ("the same, with a lock and a switch", dungeon(81, 12, "%+&=")),
    ] {
        let level: Level = maps::text(&map).parse().unwrap();
        let run = measure(|| analyze(&level, limits).unwrap().figures);
        row(&[name, &run.result.states.unwrap().to_string(), &time(run.seconds), &megabytes(run.peak_bytes)]);
    }

    println!();
    table(&["check of a 201 x 201 maze, 25 keys", "softlocks", "time", "peak"]);
    for (name, extras) in [
        ("nothing else", ""),
        ("3 locks", "%%%+++"),
        ("a switch", "&=-"),
        ("2 portal pairs", "1122"),
        ("12 ice cells", "~~~~~~~~~~~~"),
        ("4 arrows", "<>^v"),
    ] {
        let mut level: Level = maps::text(&dungeon(201, 25, extras)).parse().unwrap();
        level.notes_mut().expect.softlocks = Some(Range::exactly(0));
        let run = measure(|| check(&level, limits).unwrap());
        let found = run.result.first().map_or("0".into(), |shortfall| shortfall.found.to_string());
        row(&[name, &found, &time(run.seconds), &megabytes(run.peak_bytes)]);
    }
}

/// A maze with loops, with a door for each of its keys, and with `extras`.
fn dungeon(side: usize, keys: usize, extras: &str) -> Map {
    let (random, keys) = (&mut Random::new(0), &KEYS[..keys]);
    let mut map = random.maze(side, side);
    random.add_loops(&mut map, side * side / 100);
    random.place(&mut map, &format!("@${keys}{}{extras}", keys.to_uppercase()));
    map
}
