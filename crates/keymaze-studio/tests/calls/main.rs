//! The JSON calls, whose fields the studio's page depends on.

mod in_place;
#[expect(dead_code, reason = "the library's tests use the rest")]
#[path = "../../../keymaze/tests/library/common/random.rs"]
mod random;

use keymaze::Limits;
use keymaze_studio::{Answer, Refusal, call};
use serde_json::{Value, json};

fn ask(name: &str, request: Value) -> Value {
    match call(name, request, &Limits::default()).unwrap() {
        Answer::Json(text) => text.parse().unwrap(),
        Answer::File(bytes) => String::from_utf8(bytes).unwrap().into(),
    }
}

#[test]
fn each_call_answers() {
    let after = |route: &str| json!({"level": {"map": "@*$"}, "route": route, "format": "json"});
    let analysis = ask("analyze", after(""));
    assert_eq!((&analysis["moves"], &analysis["stuck"]), (&json!(2), &json!([])));
    let step = |from: u32| json!([{"walker": 0, "cells": [[0, from], [0, from + 1]]}]);
    assert_eq!(analysis["paths"], json!([step(0), step(1)]));
    assert_eq!(ask("solve", after(""))["paths"], analysis["paths"]);
    assert_eq!(ask("check", after("")), json!({"status": "passed", "failures": []}));
    let game = ask("play", after("R"));
    assert_eq!((&game["status"], &game["walkers"][0]["at"]), (&json!("unfinished"), &json!([0, 1])));
    assert_eq!((&game["changed"][0]["at"], &game["inventory"]["gems"]), (&json!([0, 1]), &json!(1)));
    assert_eq!(
        ask("advice", after("R")),
        json!({"status": "unfinished", "moves_left": 1, "best_moves": ["R"]})
    );
    assert_eq!(ask("export", after("")), "{\"version\":1,\"map\":[\"@*$\"]}\n");
    let wall = &ask("setup", Value::Null)["legend"]["#"];
    assert!(ask("tiles", json!({"tiles": [wall], "ground": "ice"}))[0].as_str().unwrap().contains("<path"));
    let made = ask("generate", json!({"request": {"width": 5, "height": 4}, "seed": 1}));
    assert_eq!(ask("analyze", json!({"level": made}))["status"], "solved");
    let mended = ask("mend", json!({"level": {"map": "@#$"}}));
    assert_eq!(mended["fixes"][0]["edits"], json!([{"at": "1:2", "tile": "ground"}]));
}

#[test]
fn only_the_moves_that_matter_are_numbered() {
    for (level, numbers) in [
        (json!({"map": ["@.#", "#.#", "#.$"]}), json!([4])),
        (json!({"map": ["@.#", "#.#", "#.$"], "rules": {"ground": "ice"}}), json!([1, 2, 3])),
        (json!({"map": "$.A.@.a"}), json!([2, 6, 8])),
        (json!({"map": "$.@.*.*"}), json!([2, 4, 10])),
        (json!({"map": ["@0..:", "###.$"]}), json!([3, 5])),
    ] {
        assert_eq!(ask("solve", json!({"level": level}))["numbered"], numbers, "{level}");
    }
}

#[test]
fn the_cells_where_a_block_is_lost_are_marked() {
    let analysis = |map| ask("analyze", json!({"level": {"map": map, "rules": {"goal": "collect"}}}));
    let corridor = analysis(json!([".@0.:", "#...#"]));
    assert_eq!(corridor["block_traps"], json!([[0, 0]]));
    assert_eq!(corridor["softlock_block"], json!([0, 1]));
    assert_eq!(analysis(json!([".@0.:", "#..0#"]))["block_traps"], json!([]));
}

#[test]
fn a_refused_request_for_a_level_is_blamed_on_its_fields() {
    for (mut request, fields) in [
        (json!({"gems": 1}), json!([])),
        (json!({"gems": 900, "keys": 1}), json!(["gems"])),
        (json!({"gems": 1, "moves": {"min": 9, "max": 3}}), json!(["moves"])),
        (json!({"rules": {"edge": "exit", "ground": "ice"}}), json!(["rules.edge"])),
        (json!({"blocks": 900, "moves": {"min": 9, "max": 3}}), json!(["moves"])),
    ] {
        request["width"] = json!(8);
        request["height"] = json!(6);
        assert_eq!(ask("blame", json!({"request": request})), fields, "{request}");
    }
}

#[test]
fn a_bad_request_is_refused() {
    let refusal = |name, request| call(name, request, &Limits::default()).unwrap_err();
    let level = json!({"map": "@$"});
    assert!(matches!(refusal("nonsense", Value::Null), Refusal::Unknown(_)));
    assert!(matches!(refusal("export", json!({"level": level, "format": "bmp"})), Refusal::Unknown(_)));
    assert!(matches!(refusal("play", json!({"level": level, "route": "L"})), Refusal::IllegalMove(1)));
    for (request, words) in [
        (json!({}), "missing field `level`"),
        (json!({"level": 7}), "expected a level"),
        (json!({"level": {"map": []}}), "empty"),
        (json!({"level": {"map": format!("@{}$", ".".repeat(199))}}), "200 cells a side"),
    ] {
        let message = refusal("analyze", request).to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_level_that_breaks_a_rule_is_blamed_and_still_exported() {
    let request = |format| json!({"level": {"map": "@1.$"}, "format": format});
    let verdict = ask("solve", request(""));
    assert_eq!((&verdict["status"], &verdict["blamed"]), (&json!("invalid"), &json!([[0, 1]])));
    assert_eq!(ask("export", request("toml")), "version = 1\nmap = '''\n@1.$\n'''\n");
    assert!(ask("export", request("svg")).as_str().unwrap().contains("<title>portal"));
}
