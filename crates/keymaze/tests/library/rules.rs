//! The traps and the corners of the rules, one by one.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::common::random::{Random, native};
use crate::common::{best, level, par, verdict};
use keymaze::{ErrorKind, Level, Limits, Loss, Objective, Route, Status, Stop, Verdict, replay, solve};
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

/// Limits that do `act` once the search has asked them 100 times, and so is well under way.
fn under_way(act: impl Fn() -> bool + Send + Sync + 'static) -> Limits {
    let asked = AtomicUsize::new(0);
    Limits::default().with_cancel_when(move || asked.fetch_add(1, Ordering::Relaxed) == 100 && act())
}

#[test]
fn each_limit_is_a_verdict_with_a_true_bound() {
    let random = &mut Random::new(1);
    let mut map = random.scatter(40, 40, "#", 100);
    // The mirror leaves the level to the general solver, which needs many states for it.
    random.place(&mut map, "@$******f");
    let mut written = native(&map, json!({}));
    written["legend"] = json!({"f": {"tile": "mirror", "slant": "/", "flips": true}});
    let level: Level = written.to_string().parse().unwrap();
    let (turns, _) = best(&level, Objective::Turns).unwrap();
    let timeout = Duration::from_secs(2);
    let outwait = move || {
        std::thread::sleep(timeout);
        false
    };
    for (limits, stop) in [
        (Limits::default().with_memory(1 << 20), Stop::Memory),
        (under_way(outwait).with_timeout(timeout), Stop::Time),
        (under_way(|| true), Stop::Cancelled),
    ] {
        let Ok(Verdict::Limit(partial)) = solve(&level, Objective::Turns, &limits) else { panic!("{stop}") };
        assert_eq!(partial.stop, stop);
        assert!((2..=turns).contains(&partial.lower_bound), "{partial:?}");
    }
}

#[test]
fn a_state_tracks_1024_things_and_no_more() {
    let row = |tile: &str, count| {
        json!({"map": [format!("@{}$", tile.repeat(count))], "rules": ice()}).to_string().parse::<Level>()
    };
    assert_eq!(best(&row("*", 1024).unwrap(), Objective::Cells), Some((1025, 1)));
    let refusal = row("*", 1025).unwrap_err();
    assert_eq!((refusal.kind(), refusal.message().contains("limit of 1,024")), (ErrorKind::TooLarge, true));
    assert_eq!(best(&row("a", 1024).unwrap(), Objective::Keys), Some((1024, 1)));
    let keys = row("a", 1025).unwrap();
    assert_eq!(verdict(&keys, Objective::Moves).solution().unwrap().counts.keys, 1025);
    assert_eq!(solve(&keys, Objective::Keys, &Limits::default()).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(par(&row("+", 5000).unwrap()), None, "locks without a small key are not tracked");
}
