//! The pruning among blocks, held to searches that prune nothing; and levels built to hurt.

use crate::common::plain::Puzzle;
use crate::common::random::{Random, native, sokoban_legend};
use crate::common::{best, best_by, level, par, verdict};
use keymaze::{
    ErrorKind, Level, Limits, Objective, Route, Solver, Status, Stop, Ties, Verdict, analyze, distances,
    replay, solve, solve_with_ties,
};
use serde_json::{Value, json};

fn parsed(written: &Value) -> Level {
    written.to_string().parse().unwrap()
}

#[test]
fn sokoban_agrees_with_the_general_solver() {
    let mut solvable = 0;
    for seed in 0..500 {
        let random = &mut Random::new(seed);
        let (width, height, blocks) =
            random.pick(&[(5, 4, 4), (6, 5, 3), (6, 6, 2), (13, 6, 2), (30, 5, 1), (21, 20, 1)]);
        let mut map = random.warehouse(width, height, blocks, 12);
        let more = random.some("#!", 1);
        random.place(&mut map, &format!("${more}"));
        let rules =
            json!({"goal": random.pick(&["collect", "exit"]), "edge": random.pick(&["wall", "deadly"])});
        let mut written = native(&map, rules);
        written["legend"] = sokoban_legend();
        let sokoban = parsed(&written);
        for objective in [Objective::Moves, Objective::Pushes] {
            assert_eq!(
                best(&sokoban, objective),
                best_by(Solver::General, &sokoban, objective),
                "seed {seed}, {objective}"
            );
        }
        solvable += u32::from(par(&sokoban).is_some_and(|moves| moves > 4));
    }
    assert!((150..480).contains(&solvable), "{solvable}");
}

#[test]
fn dead_squares_lose_no_route_on_floor_or_ice() {
    let mut solvable = 0;
    for seed in 0..600 {
        let random = &mut Random::new(seed);
        let mut map = random.scatter(5, 4, "##__~![", 250);
        let blocks = random.pick(&["0:", "00:", "00::", "0:11", "00:o"]);
        random.place(&mut map, &format!("@${blocks}"));
        let mut rules = random.rules();
        (rules["push"], rules["directions"]) = (json!(random.pick(&["step", "kick", "chain"])), json!(4));
        let mut written = native(&map, rules);
        written["legend"] = crate::common::random::version_2_legend();
        let level = parsed(&written);
        let by_every_state = distances(&level, &Limits::default()).unwrap().get(level.starts()[0]);
        assert_eq!(par(&level), by_every_state.map(u64::from), "{written}");
        if by_every_state.is_some() {
            assert_eq!(best(&level, Objective::Pushes), Puzzle::new(&written).best("pushes"), "{written}");
            solvable += 1;
        }
    }
    assert!(solvable > 60, "{solvable}");
}

#[test]
fn a_spare_block_in_a_corner_may_be_there_to_stop_against() {
    let rules = json!({"ground": "ice", "goal": "collect", "push": "kick"});
    assert_eq!(par(&level("@0.:0", rules.clone())), Some(1));
    assert_eq!(par(&level("@0.:.", rules)), None);
}

#[test]
fn the_fewest_pushes_may_take_more_moves() {
    let detour = level("@0.../.##$./.....", json!({}));
    assert_eq!(
        (best(&detour, Objective::Moves), best(&detour, Objective::Pushes)),
        (Some((4, 4)), Some((0, 6)))
    );
}

#[test]
fn the_most_blocks_in_an_open_room_stay_within_the_limits() {
    let room = |blocks: usize| {
        let mut map = vec![vec![b'.'; 40]; 40];
        let inside = (0..).map(|index| (2 + index / 18 * 2, 2 + index % 18 * 2));
        inside
            .take(blocks)
            .for_each(|(row, column)| (map[row][column], map[row + 1][column + 1]) = (b'0', b':'));
        map[0][0] = b'@';
        native(&map, json!({"goal": "collect"})).to_string().parse::<Level>()
    };
    assert_eq!(room(257).unwrap_err().kind(), ErrorKind::TooLarge);
    for objective in [Objective::Moves, Objective::Pushes] {
        let verdict = solve(&room(256).unwrap(), objective, &Limits::default().with_memory(8 << 20)).unwrap();
        assert!(
            matches!(verdict, Verdict::Limit(partial) if partial.stop == Stop::Memory && partial.lower_bound > 0)
        );
    }
}

#[test]
fn a_long_chain_on_wrapping_ice_comes_round_to_the_walker() {
    let rules = json!({"ground": "ice", "edge": "wrap", "push": "chain"});
    let ring = level(&format!("@{}{}", "0".repeat(256), ".".repeat(20)), rules);
    assert!(matches!(replay(&ring, &Route::parse("R", ring.rules()).unwrap()).status, Status::Lost(_)));
}

/// Each mirror sends every other arrival back to the start of the row, and the rest on to the next.
fn binary_counter(mirrors: usize) -> Level {
    let map = [["###", ">v", "#"], ["@>>", "f>", "$"], ["#^<", "<<", "#"]]
        .map(|[first, each, last]| format!("{first}{}{last}", each.repeat(mirrors)));
    let legend = json!({"f": {"tile": "mirror", "slant": "\\", "flips": true}});
    parsed(&json!({"map": map, "legend": legend, "rules": {"ground": "ice"}}))
}

#[test]
fn a_move_that_counts_in_binary_is_given_up_and_never_called_a_loss() {
    let cells = verdict(&binary_counter(12), Objective::Moves).solution().unwrap().counts.cells;
    assert!(cells > 1 << 12, "{cells}");

    let (endless, limits) = (binary_counter(60), Limits::default());
    let analysis = analyze(&endless, &limits).unwrap();
    assert!(matches!(analysis.verdict, Verdict::Limit(partial) if partial.stop == Stop::LongMove));
    assert_eq!(replay(&endless, &Route::parse("R", endless.rules()).unwrap()).status, Status::Limit);
}

#[test]
fn one_push_of_a_long_chain_is_held_to_the_limit_on_a_move() {
    let rules = json!({"ground": "ice", "push": "chain", "grip": true});
    let row = level(&format!("@{}{}", "0".repeat(20), ".".repeat(1_000_000)), rules);
    assert_eq!(replay(&row, &Route::parse("R", row.rules()).unwrap()).status, Status::Limit);
}

#[test]
fn the_guided_searches_agree_with_the_search_from_both_ends() {
    for seed in 0..40 {
        let mut written = native(&Random::new(seed).warehouse(9, 8, 5, 60), json!({"goal": "collect"}));
        written["legend"] = sokoban_legend();
        for objective in [Objective::Pushes, Objective::Moves] {
            let [guided, both] =
                [Solver::GuidedSokoban, Solver::Sokoban].map(|it| best_by(it, &parsed(&written), objective));
            assert_eq!(guided, both, "fewest {objective}: {written}");
        }
    }
}

#[test]
fn a_large_warehouse_has_its_fewest_pushes_proved_before_its_ties() {
    let rows = [
        "@.............",
        ".0.0.0.0.#..::",
        "..0.0.0..#..::",
        ".0.0.0.0....::",
        "..0......#..::",
        ".........#..::",
        ".........#..::",
    ];
    let (level, limits) = (
        parsed(&json!({"map": rows, "rules": {"goal": "collect"}})),
        Limits::default().with_memory(16 << 20),
    );
    let any = solve_with_ties(&level, Objective::Pushes, Ties::Any, &limits).unwrap().solution().unwrap();
    let Ok(Verdict::Limit(partial)) = solve(&level, Objective::Pushes, &limits) else { panic!() };
    assert_eq!(
        [Some(partial.lower_bound), partial.best_found.unwrap().counts.pushes],
        [any.counts.pushes; 2]
    );
}
