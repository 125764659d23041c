//! Several walkers: their corner cases, their refusals, and the search on several threads.

use std::time::Duration;

use keymaze::{Level, Limits, Objective, Reason, ReasonCode, Solver, Stats, Stop, Verdict, solve};
use serde_json::{Value, json};

use crate::common::random::Random;
use crate::common::{par, verdict};

/// From rows joined by `/`.
fn read(map: &str, rules: Value) -> Result<Level, keymaze::Error> {
    let legend = json!({
        "H": {"tile": "start", "at_exit": "ignore"},
        "L": {"tile": "start", "at_exit": "lose"},
        "T": {"tile": "target", "block": true},
        "R": {"tile": "target", "name": "red"},
        "b": {"tile": "block", "name": "blue"},
    });
    json!({"map": Vec::from_iter(map.split('/')), "rules": rules, "legend": legend}).to_string().parse()
}

fn reason(map: &str, rules: Value) -> Reason {
    match verdict(&read(map, rules).unwrap(), Objective::Moves) {
        Verdict::Unsolvable(reason) => reason,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_rest_of_the_last_tilt_may_bare_a_target_but_must_not_lose() {
    let rules = || json!({"walkers": 2, "crowd": "tilt"});
    assert_eq!(par(&read("@$#/HT.", rules()).unwrap()), Some(1));
    assert_eq!(par(&read("@$/L$", rules()).unwrap()), None);
}

#[test]
fn a_faulty_crowd_is_refused_with_its_cause() {
    for (map, rules, words) in [
        (&*format!("{}$", "@".repeat(33)), json!({"walkers": 33}), "32"),
        (&*format!("{}$", "@".repeat(33)), json!({"walkers": 32}), "at most 32 walkers"),
        ("HL$", json!({"walkers": 2}), "no walker must leave"),
        ("@@.", json!({"walkers": 2, "edge": "exit"}), "edge"),
        ("@H*", json!({"walkers": 2, "goal": "collect"}), "at_exit"),
    ] {
        let error = read(map, rules).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_valid_level_that_cannot_be_won_has_its_reason() {
    let stranded = reason("@.$#@", json!({"walkers": 2}));
    assert!(
        stranded.code() == ReasonCode::ExitUnreachable && stranded.to_string().contains("1:5"),
        "{stranded}"
    );
    let unnamed = reason("@b.R", json!({"goal": "collect"}));
    assert!(unnamed.code() == ReasonCode::TooFewBlocks && unnamed.to_string().contains("red"), "{unnamed}");
}

#[test]
fn thirty_two_walkers_in_an_open_room_keep_to_the_limits() {
    let limits = &Limits::default().with_memory(16 << 20).with_timeout(Duration::from_secs(60));
    for crowd in ["overlap", "solid", "tilt"] {
        let map = format!("{0}/{0}/{1}/{2}$", "@".repeat(16), ".".repeat(16), ".".repeat(15));
        let level = read(&map, json!({"walkers": 32, "crowd": crowd})).unwrap();
        match solve(&level, Objective::Moves, limits).unwrap() {
            // Each walker's own way is as long as it would be alone.
            Verdict::Solved(best) if crowd != "tilt" => assert_eq!(best.counts.moves, 320),
            Verdict::Solved(best) => assert!(best.counts.moves >= 32),
            Verdict::Limit(partial) => assert!(partial.stop == Stop::Memory && partial.lower_bound >= 18),
            Verdict::Unsolvable(reason) => panic!("{crowd}: {reason}"),
        }
    }
}

#[test]
fn robots_get_one_route_on_any_number_of_threads_and_within_the_memory() {
    let route = |level: &Level, threads| {
        let limits = &Limits::default().with_threads(threads);
        let (verdict, stats) =
            Stats::measure(limits, |limits| solve(level, Objective::Moves, limits).unwrap());
        (verdict.solution().map(|best| best.route), stats)
    };
    let boards = (0..).map(|seed| Random::new(seed).robots(14, 3, 150).to_string().parse().unwrap());
    let is_hard = |level: &Level| matches!(route(level, 1), (Some(_), stats) if stats.states > 1_000_000);
    let level = boards.take(200).find(is_hard).expect("some board is hard");
    let (alone, stats) = route(&level, 1);
    assert_eq!(stats.solver, Some(Solver::Robots));
    for threads in [2, 5] {
        assert_eq!(route(&level, threads).0, alone);
        let tight = Limits::default().with_threads(threads).with_memory(stats.memory / 2);
        let (verdict, used) =
            Stats::measure(&tight, |limits| solve(&level, Objective::Moves, limits).unwrap());
        assert!(matches!(verdict, Verdict::Limit(_)) && used.memory <= stats.memory / 2, "{used:?}");
    }
}
