//! Levels that no fast solver lists, with far too many states to visit.

use std::sync::{Arc, Mutex};

use keymaze::{
    Level, Limits, Objective, Oracle, Progress, Range, Solver, Stats, Status, Stop, Verdict, check, replay,
    solve,
};
use serde_json::{Value, json};

use crate::common::random::{Map, Random, native, sokoban_legend, version_2_legend};
use crate::common::{best_by, level, replayed};

fn parse(map: &Map, rules: Value) -> Level {
    let mut written = native(map, rules);
    written["legend"] = version_2_legend();
    written.to_string().parse().unwrap()
}

/// 22 x 22, with the start and the exit in opposite corners.
fn nine_rooms(seed: u64, doors: &str, tiles: &str, rules: Value) -> Level {
    let random = &mut Random::new(seed);
    let mut map = random.rooms([3, 3], 6, 2, doors);
    (map[1][1], map[20][20]) = (b'@', b'$');
    random.place(&mut map, tiles);
    parse(&map, rules)
}

/// A blind search of these levels needs hundreds of megabytes.
fn little_memory() -> Limits {
    Limits::default().with_memory(16 << 20)
}

#[test]
fn one_more_tile_costs_no_blind_search() {
    let gems = "*".repeat(18);
    for (tiles, rules) in [
        ("o", json!({})),
        ("FF", json!({})),
        ("HHt", json!({})),
        ("00", json!({"push": "kick"})),
        ("", json!({"edge": "exit"})),
    ] {
        let level = nine_rooms(1, "", &(gems.clone() + tiles), rules);
        let verdict = solve(&level, Objective::Moves, &little_memory()).unwrap();
        assert!(replayed(&level, Objective::Moves, verdict).is_some(), "{tiles}");
    }
}

#[test]
fn the_guided_search_agrees_with_breadth_first_search() {
    let kinds = [
        ("", "***0"),
        ("oo", "000"),
        ("AB", "ab0"),
        ("==", "0p*"),
        ("+", "%0:"),
        ("", "****HtF"),
        ("???", "***"),
    ];
    let mut solvable = 0;
    for (seed, (doors, tiles)) in (0..42).zip(kinds.into_iter().cycle()) {
        let random = &mut Random::new(seed);
        let mut map = random.rooms([2, 2], 4, 1, doors);
        random.place(&mut map, &format!("@${tiles}"));
        let level = parse(&map, json!({"push": random.pick(&["step", "step", "kick", "chain"])}));
        let expected = best_by(Solver::CompactBfs, &level, Objective::Moves);
        assert_eq!(best_by(Solver::General, &level, Objective::Moves), expected, "seed {seed}");
        solvable += u32::from(expected.is_some());

        // Hints on demand look only for routes that are short enough.
        let limits = &Limits::default();
        let tabled = Oracle::with_table_limit(level, 100_000, limits).unwrap();
        let mut play = tabled.play();
        while tabled.states().is_some() && play.counts().moves < 12 && !play.legal_moves().is_empty() {
            assert_eq!(
                play.advice(limits).unwrap(),
                tabled.hint(&play, limits).unwrap().into(),
                "seed {seed}"
            );
            play.step(random.pick(&play.legal_moves()));
        }
    }
    assert!(solvable > 15, "{solvable}");
}

#[test]
fn a_level_whose_relaxation_cannot_be_won_is_refuted_at_once() {
    let room = "....0.....0.../..0....0....../".repeat(4);
    let crumbling = "?????????/".repeat(7);
    for (map, reason) in [
        (
            format!("@............./{room}.............#/............#$"),
            "the exit at 11:14 cannot be reached",
        ),
        (format!("@...........#*/............##/{room}.............$"), "the gem at 1:14 cannot be reached"),
        (
            format!("@???????$/{crumbling}####?####/####*####"),
            "no route goes on to win after the gem at 10:5",
        ),
    ] {
        let level = level(&map, json!({}));
        let (verdict, stats) =
            Stats::measure(&little_memory(), |limits| solve(&level, Objective::Moves, limits));
        let Ok(Verdict::Unsolvable(found)) = verdict else { panic!("{verdict:?}") };
        assert_eq!((found.to_string().as_str(), stats.states < 1000), (reason, true));
    }
}

#[test]
fn a_reason_from_a_trimmed_level_names_the_cells_of_the_whole_map() {
    let room = "###..............##/".repeat(14);
    let map = format!(
        "{}###$@***********.##/{room}###v###############/###*#0#############",
        "###################/".repeat(3)
    );
    let verdict = solve(&level(&map, json!({})), Objective::Moves, &little_memory());
    let Ok(Verdict::Unsolvable(reason)) = verdict else { panic!("{verdict:?}") };
    assert_eq!(reason.to_string(), "no route goes on to win after the gem at 20:4");
}

/// Each is beyond its solver in this much memory.
fn too_hard() -> [(Level, Solver); 3] {
    let random = &mut Random::new(3);
    let mut sokoban = native(&random.warehouse(14, 14, 9, 60), json!({"goal": "collect"}));
    sokoban["legend"] = sokoban_legend();
    let mut field = random.scatter(24, 24, "#", 50);
    random.place(&mut field, &format!("@$%+{}", "*".repeat(100)));
    let mut yard = random.scatter(20, 20, "#", 50);
    random.place(&mut yard, "@00000000:::::");
    [
        (sokoban.to_string().parse().unwrap(), Solver::Sokoban),
        (parse(&field, json!({})), Solver::Mixed),
        (parse(&yard, json!({"goal": "collect", "push": "chain"})), Solver::CompactBfs),
    ]
}

#[test]
fn a_limit_has_a_route_and_progress_has_told_of_it() {
    for (level, solver) in too_hard() {
        let latest = Arc::new(Mutex::new(Progress::default()));
        let told = Arc::clone(&latest);
        let limits = Limits::default()
            .with_memory(24 << 20)
            .with_progress(move |progress| *told.lock().unwrap() = progress);
        let (verdict, stats) = Stats::measure(&limits, |limits| solve(&level, Objective::Moves, limits));
        let Ok(Verdict::Limit(partial)) = verdict else { panic!("{solver}: {verdict:?}") };
        assert_eq!((partial.stop, stats.solver), (Stop::Memory, Some(solver)));
        let best = partial.best_found.unwrap_or_else(|| panic!("{solver} has no route"));
        assert_eq!(replay(&level, &best.route).status, Status::Won);
        let progress = *latest.lock().unwrap();
        // The mixed solver runs out of memory so soon that its route is found only then.
        let told_of = (solver != Solver::Mixed).then_some(best.counts.moves);
        assert_eq!((progress.unit, progress.best_found), ("moves", told_of), "{solver}");
        assert!(
            (2..=partial.lower_bound).contains(&progress.lower_bound) && progress.memory > 1 << 20,
            "{progress:?}"
        );
    }
}

#[test]
fn any_route_and_a_plain_check_need_no_par() {
    for (level, solver) in too_hard() {
        let limits = Limits::default().with_memory(24 << 20);
        let verdict = solve(&level, Objective::None, &limits).unwrap();
        assert!(replayed(&level, Objective::None, verdict).is_some(), "{solver}");
        assert_eq!(check(&level, &limits).unwrap(), [], "{solver}");
    }
}

#[test]
fn softlocks_are_found_or_ruled_out_without_a_count() {
    let crumbling = level(&format!("@???????/{}???????$", "????????/".repeat(7)), json!({}));
    for (mut level, has_one) in [
        (crumbling, true),
        (nine_rooms(1, "", "****************0000", json!({})), true),
        (nine_rooms(1, "", "00000::", json!({})), true),
        (nine_rooms(1, "", "******************HHt", json!({})), false),
    ] {
        level.notes_mut().expect.softlocks = Some(Range::exactly(0));
        let shortfalls = check(&level, &little_memory()).unwrap();
        assert_eq!(shortfalls.len(), usize::from(has_one), "{shortfalls:?}");
        for shortfall in shortfalls {
            assert_eq!(
                (shortfall.found.to_string().as_str(), replay(&level, &shortfall.route).status),
                ("at least 1", Status::Unfinished)
            );
        }
    }
}

#[test]
fn a_hint_and_a_check_tell_what_they_know_of_par_at_a_limit() {
    let (mut level, _) = too_hard().into_iter().next().unwrap();
    let limits = Limits::default().with_memory(24 << 20);
    let Ok(Verdict::Limit(partial)) = solve(&level, Objective::Moves, &limits) else { panic!() };
    let known =
        format!("at least {}, at most {}", partial.lower_bound, partial.best_found.unwrap().counts.moves);
    level.notes_mut().expect.moves = Some(keymaze::Range::exactly(partial.lower_bound));
    let error = check(&level, &limits).unwrap_err();
    assert_eq!(error.message(), format!("the memory limit was reached (fewest moves: {known})"));
    let error = keymaze::frontend::report::Hint::after(
        &level,
        &keymaze::Route::new(Vec::new(), level.rules()),
        &limits,
    )
    .err()
    .unwrap();
    assert!(error.message().contains("(fewest moves: at least "), "{error}");
}

#[test]
fn a_check_at_a_limit_is_settled_by_bounds_that_lie_on_one_side() {
    let [_, (mut level, _), _] = too_hard();
    let mut check = |expected: &str| {
        level.notes_mut().expect = expected.parse().unwrap();
        keymaze::check(&level, &Limits::default().with_memory(24 << 20)).map(|shortfalls| shortfalls.len())
    };
    assert_eq!((check("moves=2..5000").unwrap(), check("moves=1").unwrap()), (0, 1));
    assert_eq!(check("moves=200").unwrap_err().stop(), Some(Stop::Memory));
}
