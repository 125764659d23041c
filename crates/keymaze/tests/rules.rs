//! The traps and the corners of the rules, one by one, and the reasons given for unsolvable levels.

mod common;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use common::random::{Random, native};
use common::{best, level, par, verdict};
use keymaze::{Level, Limits, Loss, Objective, Route, Status, Stop, Verdict, replay, solve};
use serde_json::{Value, json};

fn ice() -> Value {
    json!({"ground": "ice"})
}

fn played(level: &Level, route: &str) -> (Status, Option<usize>) {
    let played = replay(level, &Route::parse(route, level.rules()).unwrap());
    (played.status, played.failed_at)
}

#[test]
fn a_key_can_make_a_level_unsolvable() {
    assert_eq!(par(&level("@..A./##$##", ice())), Some(2));
    assert_eq!(par(&level("@a.A./##$##", ice())), None);
}

#[test]
fn a_key_in_a_corridor_is_an_obstacle_when_keys_count() {
    let detour = level("@.a.$/.###./.....", json!({}));
    assert_eq!(
        (best(&detour, Objective::Moves), best(&detour, Objective::Keys)),
        (Some((4, 4)), Some((0, 8)))
    );
}

#[test]
fn keys_of_one_name_count_tile_by_tile() {
    assert_eq!(best(&level("@aaA$", json!({})), Objective::Keys), Some((2, 4)));
}

#[test]
fn a_key_opens_a_door_later_in_the_same_slide() {
    assert_eq!(par(&level("@.a.A.$", ice())), Some(1));
}

#[test]
fn a_longer_way_between_keys_may_avoid_a_door() {
    assert_eq!(par(&level("@aBb/#.#./#...", json!({"goal": "collect"}))), Some(7));
}

#[test]
fn an_arrow_into_a_wall_holds_the_walker() {
    let trap = level("@.>#/##$#", ice());
    assert_eq!(par(&trap), None);
    assert_eq!(
        (played(&trap, "R"), played(&trap, "RD")),
        ((Status::Unfinished, None), (Status::Illegal, Some(2)))
    );
}

#[test]
fn the_three_ways_to_lose() {
    assert_eq!(played(&level("@!$", json!({})), "R").0, Status::Lost(Loss::Pit));
    assert_eq!(played(&level("@$", json!({"edge": "deadly"})), "L").0, Status::Lost(Loss::Edge));
    assert_eq!(played(&level("@>v/$^<", json!({})), "R").0, Status::Lost(Loss::Endless));
}

#[test]
fn an_endless_move_can_still_win_on_its_second_lap() {
    assert_eq!(par(&level("@>$v/#^*<", ice())), Some(1));
}

#[test]
fn a_stop_finish_needs_the_move_to_end_on_the_exit() {
    assert_eq!(par(&level("@.$.", ice())), Some(1));
    assert_eq!(par(&level("@.$.", json!({"ground": "ice", "finish": "stop"}))), None);
}

#[test]
fn a_goal_met_at_the_start_takes_no_move_and_allows_none() {
    let won = level("@.", json!({"goal": "collect"}));
    assert_eq!(
        (par(&won), played(&won, ""), played(&won, "R")),
        (Some(0), (Status::Won, None), (Status::Illegal, Some(1)))
    );
}

#[test]
fn reasons_say_what_to_mend() {
    for (map, rules, code, text) in [
        ("@.%", json!({}), "no_exit", "the level has no exit"),
        ("@$#*", json!({}), "item_unreachable", "the gem at 1:4 cannot be reached"),
        (
            "@A$a",
            json!({}),
            "exit_unreachable",
            "the exit at 1:3 cannot be reached; the door \"a\" at 1:2 never opens",
        ),
        (
            "@.B$",
            json!({}),
            "exit_unreachable",
            "the exit at 1:4 cannot be reached; the door \"b\" at 1:3 never opens",
        ),
        ("!*@*!/##$##", ice(), "items_exclusive", "no route collects both the gem at 1:2 and the gem at 1:4"),
        ("$@*!", ice(), "no_way_on", "no route goes on to win after the gem at 1:3"),
        (
            "@$.",
            json!({"ground": "ice", "finish": "stop"}),
            "cannot_stop_on_exit",
            "no move ends on the exit at 1:2",
        ),
    ] {
        for objective in [Objective::Moves, Objective::Turns] {
            let Verdict::Unsolvable(reason) = verdict(&level(map, rules.clone()), objective) else {
                panic!("{map}")
            };
            assert_eq!(reason.code(), code, "{map}");
            assert!(
                reason.to_string() == text
                    || objective == Objective::Turns && text.starts_with(&reason.to_string()),
                "{reason}"
            );
        }
    }
}

#[test]
fn each_limit_is_a_verdict_with_a_true_bound() {
    let random = &mut Random::new(1);
    let mut map = random.scatter(40, 40, "#", 100);
    random.place(&mut map, "@$********");
    let level: Level = native(&map, json!({})).to_string().parse().unwrap();
    let (turns, _) = best(&level, Objective::Turns).unwrap();
    for (limits, stop, least) in [
        (Limits::default().with_memory(1 << 20), Stop::Memory, 1),
        (Limits::default().with_timeout(Duration::ZERO), Stop::Time, 0),
        (Limits::default().with_cancel(Arc::new(AtomicBool::new(true))), Stop::Cancelled, 0),
    ] {
        let Ok(Verdict::Limit(partial)) = solve(&level, Objective::Turns, &limits) else { panic!("{stop}") };
        assert_eq!(partial.stop, stop);
        assert!((least..=turns).contains(&partial.lower_bound), "{partial:?}");
    }
}

#[test]
fn a_state_tracks_64_things_and_no_more() {
    let row = |tile: &str, count| {
        json!({"map": [format!("@{}$", tile.repeat(count))]}).to_string().parse::<Level>()
    };
    assert_eq!(par(&row("*", 64).unwrap()), Some(65));
    assert!(row("*", 65).unwrap_err().message().contains("limit of 64"));
    let keys = row("a", 65).unwrap();
    assert_eq!(verdict(&keys, Objective::Moves).solution().unwrap().counts.keys, 65);
    assert!(solve(&keys, Objective::Keys, &Limits::default()).unwrap_err().message().contains("limit of 64"));
}
