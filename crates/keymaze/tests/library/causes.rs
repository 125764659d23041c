//! Why a level cannot be won, why a game is stuck, and how hard a level is.

use keymaze::{Direction, Level, Limits, Position, analyze, fatal_moves};
use serde_json::json;

use crate::common::level;
use crate::common::random::Random;

fn cause(level: &Level) -> String {
    analyze(level, &Limits::default()).unwrap().cause.map(|cause| cause.to_string()).unwrap_or_default()
}

#[test]
fn an_unsolvable_level_names_the_barrier_at_the_root() {
    for (map, expected) in [
        ("@.%.+.+.$", "too few small keys for the lock at 1:7"),
        ("*+%@+$", "too few small keys for the lock at 1:5"),
        ("%#@+$", "too few small keys for the lock at 1:4: the one at 1:1 is out of reach"),
        ("aB@A$", r#"no key is named "b" like the door at 1:2"#),
        ("@A$a", r#"the key "a" at 1:4 is out of reach, and the door "a" at 1:2 needs it"#),
        ("@=$", "there is no switch or plate for the gate at 1:2"),
        ("@aA#$", ""),
    ] {
        assert_eq!(cause(&level(map, json!({}))), expected, "{map}");
    }
    let legend = json!({"r": {"tile": "key", "name": "Red"}, "R": {"tile": "door", "name": "red"}});
    assert_eq!(
        cause(&json!({"map": "@rR$", "legend": legend}).to_string().parse().unwrap()),
        r#"no key is named "red" like the door at 1:3, though the one at 1:2 is named "Red""#
    );
}

#[test]
fn a_softlock_says_what_its_last_move_did() {
    for (map, expected) in [
        (".+%@+$", "the only small key was spent on the lock at 1:2"),
        ("#<@.$", "the arrow at 1:2 points at what blocks it, and holds the walker"),
        ("*.@?$", "the crumbling floor at 1:4 is used up, and is needed again"),
        ("....\n.0@$\n.:..", "with a block pushed to 2:1, no block can be brought to the target at 3:2"),
        ("..<@$", "there is no way back from 1:2, and the exit at 1:5 cannot be reached"),
    ] {
        let found = cause(&level(map, json!({})));
        assert_eq!(found, expected, "{map}");
    }
}

#[test]
fn an_exit_on_the_way_is_no_trap() {
    let moves = fatal_moves(&level(".+%@$+*", json!({})), &Limits::default()).unwrap();
    let found: Vec<_> =
        moves.iter().map(|fatal| (fatal.from, fatal.direction, fatal.is_always_fatal)).collect();
    assert_eq!(found, [(Position::new(0, 2), Direction::Left, true)]);
}

#[test]
fn a_level_has_fatal_moves_just_where_it_can_be_won_and_has_softlocks() {
    for seed in 0..600 {
        let level: Level = Random::new(seed).level_of_any_version(2 + seed % 4).to_string().parse().unwrap();
        let limits = &Limits::default().with_memory(1 << 18);
        let (Ok(analysis), Ok(moves)) = (analyze(&level, limits), fatal_moves(&level, limits)) else {
            continue;
        };
        let Some(route) = analysis.figures.softlock_route.as_ref() else {
            assert!(moves.is_empty() || analysis.figures.softlock_free.is_none(), "seed {seed}");
            continue;
        };
        assert_eq!(moves.is_empty(), route.is_empty(), "seed {seed}");
    }
}
