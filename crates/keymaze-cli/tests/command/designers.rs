//! `analyze`, `check` and `convert`, and the bundled levels.

use crate::common::{Folder, Run, repository, transcript};
use insta::assert_snapshot;

fn folder() -> Folder {
    let room = format!("@{0}\n{1}{0}$\n", ".".repeat(39), format!("{}\n", ".".repeat(40)).repeat(30));
    Folder::with(&[
        (
            "game/trap.toml",
            "title = 'Trap'\nmap = '''\n#<@aA$\n##.##.\n##....\n#%####\n'''\n[expect]\nmoves = { min = 4 }\nsoftlocks = 0\n",
        ),
        (
            "game/fine.toml",
            "map = '@.$'\nsolution = 'RR'\nexpect = { moves = 2, turns = { max = 1 } }\n[meta]\nby = 'me'\n",
        ),
        ("game/more/levels.jsonl", "{\"map\": \"@#$\"}\n{\"map\": \"@.$\", \"solution\": \"R\"}\n"),
        ("game/mapping.toml", "empty = 'wall'\n"),
        ("keys.txt", &room.replacen(&".".repeat(20), "abcdefghijklmnopqrst", 1)),
        ("empty/notes.md", ""),
    ])
}

#[test]
fn analyze() {
    assert_snapshot!(transcript(
        &folder(),
        &["analyze game/trap.toml game/more/levels.jsonl", "analyze game/trap.toml --json"]
    ));
}

#[test]
fn analyze_keeps_par_when_the_states_pass_the_limit() {
    let run = folder().run("analyze keys.txt --max-memory 6MB --json");
    let report = &run.json()[0];
    assert_eq!((run.status, &report["status"], &report["moves"]), (3, &"limit".into(), &70.into()));
    assert!(report["states"].is_null() && report["missing"][0] == "states");
    assert_eq!(report["softlock_free"], true);
    let text = folder().run("analyze keys.txt --max-memory 6MB").out;
    assert!(
        text.contains("A player can never get stuck.") && text.contains("can be skipped, at par"),
        "{text}"
    );
}

#[test]
fn analyze_calls_a_level_unsolvable_however_many_states_it_has() {
    let run = folder().pipe("analyze", "@abcdefghijklmnopqrst#$\n.....................##\n");
    assert!(run.status == 0 && run.out.contains("Unsolvable: the exit at 1:23"), "{}", run.out);
}

#[test]
fn check() {
    assert_snapshot!(transcript(
        &folder(),
        &["check game", "check game/trap.toml game/fine.toml --json", "check empty"]
    ));
}

#[test]
fn convert() {
    assert_snapshot!(transcript(
        &folder(),
        &[
            "convert game/fine.toml --to native",
            "convert game/fine.toml --to key-task",
            "convert game/more/levels.jsonl --to native",
            "convert game/more/levels.jsonl --to toml",
            "convert game/fine.toml --to swipe-bo",
            "convert game/trap.toml --to pluto -o out.txt",
            "convert game/fine.toml --to native -o game/../game/fine.toml",
        ]
    ));
}

#[test]
fn a_failed_write_leaves_nothing() {
    let folder = folder();
    assert_eq!(folder.run("convert game/trap.toml --to pluto -o empty/out").status, 2);
    assert_eq!(folder.run("convert game/fine.toml --to pluto -o empty/missing/out").status, 2);
    assert_eq!(std::fs::read_dir(folder.path("empty")).unwrap().count(), 1);
    assert_eq!(folder.run("convert game/fine.toml --to pluto -o empty/out").status, 0);
    assert_eq!(folder.read("empty/out"), "1 3\nS.T\n");
}

#[test]
fn the_bundled_levels_pass() {
    let run = Run::of(folder().command("check levels --exclude contest").current_dir(repository()), "");
    assert!(run.status == 0 && run.out.lines().count() > 12, "{}{}", run.out, run.err);
}
