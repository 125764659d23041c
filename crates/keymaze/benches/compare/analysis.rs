//! A full analysis of over five million states.

use keymaze::{Level, Limits, analyze};

use crate::maps;
use crate::measure::{measure, megabytes, row, table, time};
use crate::random::Random;

pub fn run() {
    let random = &mut Random::new(0);
    let mut map = random.scatter(155, 155, "#", 150);
    random.place(&mut map, "@$abcd****ABCD");
    let level: Level = maps::text(&map).parse().unwrap();
    let run =
        measure(|| analyze(&level, &Limits::default().with_memory(512_000_000)).unwrap().play_space.unwrap());
    table(&["level", "states", "time", "peak"]);
    row(&[
        "155 x 155, 4 gems, 4 keys",
        &run.result.states.to_string(),
        &time(run.seconds),
        &megabytes(run.peak_bytes),
    ]);
}
