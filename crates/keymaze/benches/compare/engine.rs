//! The contest problems and plain mazes, with solvable and unsolvable maps apart.

use crate::maps::{self, corner_to_corner, sealed, walled};
use crate::measure::{compare, comparison_table, keymaze, measure};
use crate::peer;
use crate::random::{Map, Random};

const MAPS: usize = 4;

pub fn run() {
    comparison_table();
    for (solvable, outcome) in [(true, "solvable"), (false, "unsolvable")] {
        let workload =
            |name: &str, format: &str, peer: fn(&str) -> Option<u64>, draw: &dyn Fn(&mut Random) -> Map| {
                let drawn = (0..).map(|seed| draw(&mut Random::new(seed)));
                let chosen = drawn
                    .filter(|map| keymaze(format, &maps::with_header(map)).is_some() == solvable)
                    .take(MAPS);
                let run = |map: Map| {
                    let (with_header, bare) = (maps::with_header(&map), maps::text(&map));
                    let (ours, theirs) = (measure(|| keymaze(format, &with_header)), measure(|| peer(&bare)));
                    assert_eq!(ours.result, theirs.result, "{name}");
                    (ours, theirs)
                };
                compare(&format!("{name}, {outcome}"), &chosen.map(run).collect::<Vec<_>>());
            };
        let maze = |map: Map| {
            if solvable { corner_to_corner(map, *b"ST") } else { sealed(corner_to_corner(map, *b"ST")) }
        };
        workload("Swipe Bo, sparse", "swipe-bo", peer::swipe_bo, &|random| maps::swipe_bo(random, 50, 3, 7));
        workload("Swipe Bo, dense", "swipe-bo", peer::swipe_bo, &|random| maps::swipe_bo(random, 150, 5, 7));
        workload("Swipe Bo, corridors", "swipe-bo", peer::swipe_bo, &maps::swipe_bo_corridors);
        workload("pluto, nine rooms", "pluto", peer::pluto, &maps::pluto);
        workload("maze, scattered walls", "maze", peer::maze, &|random| {
            maze(walled(random.scatter(1500, 1500, "#", 250), b'#'))
        });
        workload("maze, corridors", "maze", peer::maze, &|random| maze(random.maze(1001, 1001)));
    }
}
