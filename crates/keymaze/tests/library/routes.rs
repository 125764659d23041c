//! Routes as people write them, and what a replay says of one.

use keymaze::{Level, Position, Route, RouteFault, Rules, Status, replay};
use serde_json::json;

use crate::common::level;

fn read(text: &str, rules: &Rules) -> Result<String, String> {
    Route::parse(text, rules).map(|route| route.to_string()).map_err(|error| error.to_string())
}

#[test]
fn a_route_may_be_spelled_in_many_ways() {
    for text in [
        "RRRU",
        "r r r u",
        "right, right, right, up",
        "['R','R','R','U']",
        r#"["Right", "Right", "Right", "Up"]"#,
        "R -> R -> R -> U",
        "R → R → R → U",
        "→→→↑",
        "➡️➡️➡️⬆️",
        ">>>^",
        "R3U1",
        "R3 U1",
        "3R 1U",
        "3R1U",
        "right x3, then up.",
        "east*3 and north",
        "1. Right\n2. Right\n3. Right\n4. Up",
        "**RRRU**",
        "`R-R-R-U`",
    ] {
        assert_eq!(read(text, &Rules::default()), Ok("RRRU".into()), "{text}");
    }
}

#[test]
fn a_text_that_could_mean_two_routes_is_refused() {
    for text in
        ["2R3", "R3U", "R 2 U", "RU x3", "R0", "R ↑", "R ... U", "R then stop", "3", "R99999999999", "1:R"]
    {
        assert!(read(text, &Rules::default()).is_err(), "{text}");
    }
}

#[test]
fn diagonals_and_walkers_have_their_spellings() {
    let diagonal = *level("@$", json!({"directions": 8})).rules();
    assert_eq!(read("down-right x2, southwest, then U", &diagonal), Ok("DR DR DL U".into()));
    assert_eq!(read("↘↘↙↑", &diagonal), Ok("DR DR DL U".into()));
    assert!(read("DRD", &diagonal).is_err() && read("down and right", &diagonal).is_err());

    let pair = *level("a@@b", json!({"goal": "collect", "walkers": 2})).rules();
    assert_eq!(read("['1:left', '2:R']", &pair), Ok("1:L 2:R".into()));
    assert!(read("L R", &pair).is_err() && read("3:L", &pair).is_err());
}

#[test]
fn a_replay_says_where_it_ended_and_when_it_won() {
    let level: Level = "!@.$.".parse().unwrap();
    let ended = |text| {
        let played = replay(&level, &Route::parse(text, level.rules()).unwrap());
        (played.status.code(), played.reason_code, played.at, played.won_at)
    };
    let at = |column| vec![Position::new(0, column)];
    assert_eq!(ended("RR"), (Status::Won.code(), None, at(3), Some(2)));
    assert_eq!(ended("RRR"), ("illegal", Some(RouteFault::GameOver), at(3), Some(2)));
    assert_eq!(ended("RU"), ("illegal", Some(RouteFault::Blocked), at(2), None));
    assert_eq!(ended("L"), ("lost", Some(RouteFault::Pit), at(0), None));
    assert_eq!(ended("R"), ("unfinished", Some(RouteFault::NotAtExit), at(2), None));
}
