//! `hint` and `prompt`.

use serde_json::{Value, json};

use crate::common::Folder;

fn hint(map: &str, arguments: &str) -> (i32, Value) {
    let run = Folder::with(&[("a.txt", map)]).run(&format!("hint a.txt {arguments} --json"));
    (run.status, serde_json::from_str(&run.out).unwrap())
}

#[test]
fn a_hint_follows_the_game_to_any_end() {
    for (route, exit, status, moves_left, best_moves) in [
        ("", 0, "unfinished", json!(2), json!(["D", "R"])),
        ("right,down", 0, "won", json!(0), json!([])),
        ("L", 1, "lost", json!(null), json!([])),
        ("U", 1, "illegal", json!(null), json!([])),
    ] {
        let (status_code, fields) = hint("!@.\n#.$", route);
        let found = (status_code, &fields["status"], &fields["moves_left"], &fields["best_moves"]);
        assert_eq!(found, (exit, &json!(status), &moves_left, &best_moves), "{route}");
    }
}

#[test]
fn each_best_move_names_its_walker() {
    assert_eq!(hint("a@#@b", "--goal collect --walkers 2").1["best_moves"], json!(["1:L", "2:R"]));
}

#[test]
fn the_table_has_every_state() {
    let (_, table) = hint("@.$", "--table");
    let states = json!([
        {"at": "1:1", "moves_left": 2, "next": [null, null, null, 1]},
        {"at": "1:2", "moves_left": 1, "next": [null, null, 0, "won"]},
    ]);
    assert_eq!((&table["moves"], &table["states"]), (&json!(["U", "D", "L", "R"]), &states));
}

#[test]
fn a_prompt_states_the_rules_of_what_the_level_has() {
    insta::assert_snapshot!(Folder::with(&[("a.txt", "@aA*\n.>.$")]).run("prompt a.txt --ground ice").out);
}
