//! The difficulty counts decisions, and never walking.

use keymaze::{Difficulty, Limits};
use serde_json::{Value, json};

use crate::common::random::{Random, native};

fn bits(map: &str, rules: Value) -> Option<f64> {
    let legend =
        json!({"{": {"tile": "oneway", "direction": "left"}, "}": {"tile": "oneway", "direction": "right"}});
    let level = json!({"map": Vec::from_iter(map.split('/')), "rules": rules, "legend": legend});
    Difficulty::of(&level.to_string().parse().unwrap(), &Limits::default()).unwrap().map(Difficulty::bits)
}

#[test]
fn walking_that_can_be_taken_back_adds_nothing() {
    for map in [
        "@.......$/.........",
        "...@..$/.#...#.",
        ".....#.../@.a..A..$/.....#...",
        "1.@#$/...#./...#1",
        "..../.@}./...$",
    ] {
        assert_eq!(bits(map, json!({})), Some(0.0), "{map}");
    }
    assert_eq!(bits("@#$", json!({})), None);
}

#[test]
fn each_kind_of_decision_counts() {
    for (map, why) in [
        ("*..@..*$", "the order of two gems"),
        (".+.%@.+$/.##...##", "which lock gets the key"),
        (".{.@..$", "a way with no way back"),
        (".0.@..$", "a push"),
        (".~~@..$", "a slide"),
    ] {
        assert_eq!(bits(map, json!({})), Some(1.0), "{why}");
    }
    assert_eq!(bits("*.@.*", json!({"goal": "collect"})), Some(0.0), "both orders are best");
}

#[test]
fn a_chance_too_small_for_a_float_is_still_counted() {
    let map = format!("@{}$/#{}#", "~.".repeat(1500), "#~".repeat(1500));
    assert_eq!(bits(&map, json!({})), Some(1500.0));
}

#[test]
fn a_maze_with_nothing_to_pick_up_has_none() {
    let mut won = 0;
    for seed in 0..100 {
        let random = &mut Random::new(seed);
        let mut map = random.scatter(9, 7, "#", 250);
        random.place(&mut map, "@$$");
        let found = Difficulty::of(&native(&map, json!({})).to_string().parse().unwrap(), &Limits::default())
            .unwrap();
        won += usize::from(found.is_some());
        assert!(found.is_none_or(|found| found.bits() == 0.0), "{map:?}");
    }
    assert!(won >= 60, "{won}");
}
