//! Long tours: branch and cut against the search over sets of items, and beyond it.

use keymaze::{Level, Limits, Objective, Solver, Stats, solve};
use serde_json::json;

use crate::common::random::{Random, native};
use crate::common::{best_by, replayed};

#[test]
fn branch_and_cut_agrees_with_the_search_over_sets() {
    let (mut solved, mut with_branches) = (0, 0);
    for seed in 0..120 {
        let random = &mut Random::new(seed);
        let (ground, directions, walls) =
            random.pick(&[("ice", 8, "#__!"), ("ice", 4, "#_"), ("floor", 4, "#")]);
        let mut map = random.scatter(14, 12, walls, if directions == 8 { 450 } else { 250 });
        random.place(&mut map, &format!("@${}", "*".repeat(20)));
        let (goal, finish) = (random.pick(&["exit", "collect"]), random.pick(&["touch", "stop"]));
        let written =
            native(&map, json!({"ground": ground, "directions": directions, "goal": goal, "finish": finish}));
        let level: Level = written.to_string().parse().unwrap();
        let by_cuts = |limits: &Limits| Solver::LongTour.solve(&level, Objective::Moves, limits).unwrap();
        let (verdict, stats) = Stats::measure(&Limits::default(), by_cuts);
        let found = verdict.and_then(|verdict| replayed(&level, Objective::Moves, verdict));
        assert_eq!(found, best_by(Solver::SlideTour, &level, Objective::Moves), "{written}");
        (solved, with_branches) =
            (solved + u32::from(found.is_some()), with_branches + u32::from(stats.states > 1));
    }
    assert!(solved > 50 && with_branches > 10, "{solved}, {with_branches}");
}

#[test]
fn a_floor_of_more_than_64_cells_is_painted_in_the_fewest_moves() {
    // Each move paints at most one cell, and a serpentine path paints one with each.
    let mut map = vec![vec![b'*'; 11]; 9];
    map[0][0] = b'@';
    let level: Level = native(&map, json!({"goal": "collect"})).to_string().parse().unwrap();
    let (verdict, stats) =
        Stats::measure(&Limits::default(), |limits| solve(&level, Objective::Moves, limits));
    assert_eq!(replayed(&level, Objective::Moves, verdict.unwrap()), Some((98, 98)));
    assert_eq!(stats.solver, Some(Solver::LongTour));
}
