//! Huge maps without keys, each searched to the last cell: memory for each cell, and growth in time.

use keymaze::{Limits, Objective, ReadOptions, Reader, Verdict};

use crate::maps::{self, corner_to_corner, sealed, walled};
use crate::measure::{measure, row, table, time};
use crate::random::{Map, Random};

/// The larger has ten times the cells.
const SIDES: [usize; 2] = [1295, 4095];

pub fn run() {
    table(&["map", "1295 x 1295", "4095 x 4095", "growth", "bytes a cell"]);
    let scattered = |side, walls| walled(Random::new(0).scatter(side, side, "#", walls), b'#');
    let workload = |name: &str, format: &str, draw: &dyn Fn(usize) -> Map| {
        let mut options = ReadOptions::default();
        options.format = format.parse().ok();
        let [small, large] = SIDES.map(|side| {
            let text = maps::with_header(&sealed(corner_to_corner(draw(side), *b"SE")));
            let read = || Reader::new(text.as_bytes(), name, &options).unwrap().next().unwrap().unwrap();
            let mut runs =
                [(); 3].map(|()| measure(|| keymaze::solve(&read(), Objective::Moves, &Limits::default())));
            runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            assert!(matches!(runs[0].result, Ok(Verdict::Unsolvable(_))));
            (runs[0].seconds, runs[0].peak_bytes as f64 / (side * side) as f64)
        });
        row(&[
            name,
            &time(small.0),
            &time(large.0),
            &format!("{:.1}x", large.0 / small.0),
            &format!("{:.1}", large.1),
        ]);
    };
    workload("walking, open", "maze", &|side| scattered(side, 0));
    workload("walking, scattered walls", "maze", &|side| scattered(side, 250));
    workload("walking, corridors", "maze", &|side| Random::new(0).maze(side, side));
    workload("sliding, scattered walls", "swipe-bo", &|side| scattered(side, 150));
}
