//! Which solver a level gets, and what the stats say of its work.

use keymaze::Objective::{Cells, Cost, Keys, Moves, Pushes, Turns};
use keymaze::{Level, Limits, Objective, Solver, Stats, solve};
use serde_json::{Value, json};

use crate::common::random::{Random, rows};

fn stats(map: &str, rules: &Value, objective: Objective) -> Stats {
    let legend = json!({
        ")": {"tile": "oneway", "direction": "right"},
        "|": {"tile": "ground", "walls": ["up"]},
        "w": {"tile": "warp", "to": "w"},
        "f": {"tile": "mirror", "slant": "/", "flips": true},
        "h": "hazard",
        "o": "hole",
        "9": {"tile": "ground", "cost": 9},
    });
    let level: Level = json!({"map": Vec::from_iter(map.lines()), "rules": rules, "legend": legend})
        .to_string()
        .parse()
        .unwrap();
    Stats::measure(&Limits::default().with_memory(8 << 20), |limits| {
        solve(&level, objective, limits).unwrap()
    })
    .1
}

#[test]
fn each_kind_of_level_gets_its_solver() {
    let (floor, ice, collect) = (json!({}), json!({"ground": "ice"}), json!({"goal": "collect"}));
    for (map, rules, objective, expected) in [
        ("@.#!$", &floor, Moves, Solver::Maze),
        ("@.#!$", &floor, Cells, Solver::Maze),
        ("@.#!$", &floor, Keys, Solver::Maze),
        ("@aB$", &json!({"edge": "deadly", "directions": 8}), Moves, Solver::Maze),
        ("@.$", &ice, Moves, Solver::CompactBfs),
        ("@.$", &json!({"edge": "wrap"}), Moves, Solver::CompactBfs),
        ("@>11)+=$", &floor, Moves, Solver::CompactBfs),
        ("@aA*$", &floor, Moves, Solver::FewKeys),
        ("@aA*$", &floor, Keys, Solver::FewKeys),
        ("@aA*", &collect, Moves, Solver::KeyOrder),
        ("@aA@b", &json!({"goal": "collect", "walkers": 2}), Moves, Solver::KeyOrder),
        ("@*>$", &ice, Moves, Solver::SlideTour),
        ("@*11$", &floor, Moves, Solver::SlideTour),
        ("@aA$", &ice, Moves, Solver::Mixed),
        ("@%+$", &floor, Moves, Solver::Mixed),
        ("@&=$", &floor, Moves, Solver::Mixed),
        ("@.$", &floor, Turns, Solver::Mixed),
        ("@.$", &ice, Cells, Solver::Mixed),
        ("@9$", &floor, Moves, Solver::Maze),
        ("@9|$", &floor, Cost, Solver::CostMaze),
        ("@.$", &floor, Cost, Solver::Maze),
        ("@.$", &json!({"ground": "ice", "grip": true}), Pushes, Solver::Maze),
        ("@|w/$", &ice, Moves, Solver::CompactBfs),
        ("@|w/*$", &ice, Moves, Solver::SlideTour),
        ("@0:", &collect, Moves, Solver::Sokoban),
        ("@0:!$", &floor, Pushes, Solver::Sokoban),
        ("@00:$", &floor, Moves, Solver::General),
        ("@0:$", &json!({"push": "kick"}), Moves, Solver::General),
        ("@0:$", &ice, Pushes, Solver::General),
        ("@%+o$", &floor, Moves, Solver::General),
        ("@f$", &ice, Moves, Solver::General),
        ("@h$", &floor, Moves, Solver::Mixed),
        ("@**$", &json!({"gems": 1}), Moves, Solver::Mixed),
    ] {
        assert_eq!(stats(map, rules, objective).solver, Some(expected), "{map} {rules} {objective}");
    }
}

#[test]
fn a_level_past_the_size_that_a_solver_takes_goes_to_a_more_general_one() {
    let row = |tile: &str, count| format!("@a{}$", tile.repeat(count));
    for (map, rules, expected) in [
        (row("*", 10), json!({}), Solver::FewKeys),
        (row("*", 11), json!({}), Solver::KeyOrder),
        (row("*", 17), json!({}), Solver::KeyOrder),
        (row("*", 18), json!({}), Solver::Mixed),
        (row("*A", 63), json!({}), Solver::KeyOrder),
        (row("*A", 64), json!({}), Solver::Mixed),
        (row("*", 19), json!({"ground": "ice"}), Solver::SlideTour),
        (row("*_", 20), json!({"ground": "ice"}), Solver::LongTour),
        (row("A", 253), json!({}), Solver::FewKeys),
        (row("A", 254), json!({}), Solver::General),
        (format!("@0:{}", ".".repeat(60)), json!({"goal": "collect"}), Solver::Sokoban),
        (format!("@0:{}", ".".repeat(61)), json!({"goal": "collect"}), Solver::General),
    ] {
        assert_eq!(stats(&map, &rules, Moves).solver, Some(expected), "{map} {rules}");
    }
}

/// Each room is too large for the first short search.
#[test]
fn what_play_cannot_reach_or_use_costs_no_solver() {
    let (floor, ice) = (json!({}), json!({"ground": "ice", "goal": "collect"}));
    for (things, walled_off, rules, expected) in [
        ("aA*********o", "", &floor, Solver::KeyOrder),
        ("aA*********", "0fh", &floor, Solver::KeyOrder),
        ("aA*********", "o", &json!({"edge": "exit"}), Solver::KeyOrder),
        ("aA*********f", "", &floor, Solver::General),
        ("aA*********?", "", &floor, Solver::Mixed),
        ("00::&", "=", &floor, Solver::Sokoban),
        ("00::aB", "0", &floor, Solver::Sokoban),
        ("00000::::###############", "", &ice, Solver::CompactBfs),
    ] {
        let solver_of = |seed| {
            let random = &mut Random::new(seed);
            let mut room = random.rooms([1, 1], 14, 0, "");
            random.place(&mut room, &format!("@${things}"));
            stats(&format!("{}\n{walled_off:#<16}", rows(&room).join("\n")), rules, Moves).solver
        };
        assert!((0..8).any(|seed| solver_of(seed) == Some(expected)), "{things} beside {walled_off}");
    }
}

#[test]
fn stats_grow_with_the_work() {
    let corridor = |length| stats(&format!("@{}$", ".".repeat(length)), &json!({}), Moves);
    let (short, long) = (corridor(8), corridor(998));
    assert_eq!((short.states, long.states), (10, 1000));
    assert!(0 < short.memory && short.memory < long.memory, "{short:?} {long:?}");

    let without_exit = stats("@.", &json!({}), Moves);
    assert_eq!((without_exit.solver, without_exit.states), (None, 0));
}
