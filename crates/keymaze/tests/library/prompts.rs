//! A prompt holds the whole puzzle, and nothing of its answer.

use keymaze::{Level, Limits, Objective};
use serde_json::json;

use crate::common::random::Random;

fn prompt(level: &serde_json::Value) -> String {
    level.to_string().parse::<Level>().unwrap().prompt(Objective::Moves, &Limits::default()).unwrap()
}

#[test]
fn notes_change_nothing() {
    let noted = json!({"map": ["@.$"], "title": "Go right", "solution": "RR", "expect": {"moves": 2}});
    assert_eq!(prompt(&noted), prompt(&json!({"map": ["@.$"]})));
}

#[test]
fn the_legend_has_every_character_of_the_map() {
    for seed in 0..300 {
        let text = prompt(&Random::new(seed).version_2_level());
        let map = text.split("```").nth(1).unwrap();
        for character in map.chars().filter(|&character| character != '\n') {
            assert!(text.contains(&format!("- `{character}`: ")), "{character} in {text}");
        }
    }
}
