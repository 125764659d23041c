//! Building an oracle, and asking it, as the states grow.

use std::hint::black_box;

use keymaze::{Level, Limits, Oracle, Play, Status};

use crate::maps;
use crate::measure::{measure, megabytes, row, table, time};
use crate::random::Random;

/// The games that are asked about, all along one random walk.
const QUESTIONS: usize = 10_000;

pub fn run() {
    let limits = &Limits::default();
    table(&["level", "states", "build", "peak", "one hint"]);
    for (side, ground, gems) in [(10, "", 2), (40, "", 6), (40, "", 12), (200, "~", 9)] {
        let random = &mut Random::new(0);
        let mut map = random.scatter(side, side, "#", 150);
        random.place(&mut map, &format!("@${}", "*".repeat(gems)));
        let text = maps::text(&map);
        let level: Level = if ground.is_empty() { text } else { text.replace('.', ground) }.parse().unwrap();
        let built = measure(|| Oracle::new(level.clone(), limits).unwrap());
        let (oracle, plays) = (&built.result, wander(&built.result, random));
        let asked = measure(|| plays.iter().for_each(|play| _ = black_box(oracle.hint(play, limits))));
        row(&[
            &format!("{side} x {side} of {}, {gems} gems", if ground.is_empty() { "floor" } else { "ice" }),
            &oracle.states().unwrap().to_string(),
            &time(built.seconds),
            &megabytes(built.peak_bytes),
            &format!("{:.0} ns", asked.seconds * 1e9 / QUESTIONS as f64),
        ]);
    }
}

fn wander(oracle: &Oracle, random: &mut Random) -> Vec<Play<'static>> {
    let mut play = oracle.play();
    let mut step = || {
        if play.step(random.pick(&play.legal_moves())) != Status::Unfinished {
            play = oracle.play();
        }
        play.clone()
    };
    (0..QUESTIONS).map(|_| step()).collect()
}
