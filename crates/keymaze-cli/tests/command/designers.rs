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

#[test]
fn a_games_own_text_is_held_to_its_par_and_its_limit() {
    let format = "header = 'par limit'\nexpect.moves = { number = 'par' }\n\
                  legend = { '.' = 'ground', '@' = 'start', '$' = 'exit', M = 'unsupported' }";
    let limited = "extends = 'map'\nheader = 'limit'\njudge = { strict_limit = true, plus = 1 }";
    let folder = Folder::with(&[("game.toml", format), ("limited.toml", limited)]);
    for (format, text, status) in [
        ("game", "2 2\n@.$", "passed"),
        ("game", "2 9\n@..$", "failed"),
        ("game", "2 9\n@M$", "skipped"),
        ("game", "3 2\n@..$", "error"),
        ("limited", "4\n@.$", "passed"),
        ("limited", "3\n@.$", "failed"),
    ] {
        assert_eq!(
            folder.pipe(&format!("check --format {format}.toml --json"), text).json()[0]["status"],
            status,
            "{text}"
        );
    }
    assert!(folder.pipe("solve --tile M=unsupported", "@M$").err.contains("`M` at 1:2"));
}

#[test]
fn a_godot_project_is_searched_for_scenes_with_tiles() {
    let base = "[gd_scene format=2]\n[node name=\"Level\" type=\"Node2D\"]\n[node name=\"Map\" type=\"TileMap\" parent=\".\"]\nformat = 1\n";
    let level = "[gd_scene format=2]\n[ext_resource path=\"res://base.tscn\" id=1]\n[node name=\"One\" instance=ExtResource( 1 )]\n\
                 [node name=\"Map\" parent=\".\"]\ntile_data = PoolIntArray( 0, 0, 0, 1, 1, 0 )\n";
    let mapping = "tiles = [{ when = { tile = 0 }, is = 'start' }, { when = { tile = 1 }, is = 'exit' }]";
    let folder = Folder::with(&[
        ("game/project.godot", ""),
        ("game/base.tscn", base),
        ("game/levels/level10.tscn", level),
        ("game/levels/level2.tscn", level),
        ("mapping.toml", mapping),
    ]);
    let checked = folder.run("check game --mapping mapping.toml --json").json();
    assert_eq!(
        Vec::from_iter(checked.iter().map(|report| &report["source"])),
        ["game/levels/level2.tscn", "game/levels/level10.tscn"]
    );

    let sheet = folder
        .run("render game/levels/level10.tscn game/levels/level2.tscn --mapping mapping.toml --sheet -o -")
        .out;
    assert!(sheet.find("<title>level2<").unwrap() < sheet.find("<title>level10<").unwrap());
}

#[test]
fn a_folder_is_converted_to_a_file_for_each_level_or_to_one() {
    let folder = Folder::with(&[
        ("game/a.txt", "@.$"),
        ("game/deep/b.txt", "@$\n\n$@"),
        ("other/a.toml", "map = '@$'"),
    ]);
    assert_eq!(folder.run("convert game --to native -o out").status, 0);
    assert!(
        ["a", "deep/b-1", "deep/b-2"].iter().all(|name| folder.path(&format!("out/{name}.toml")).exists())
    );
    assert_eq!(folder.run("convert game --to jsonl -o all.jsonl").status, 0);
    assert_eq!(folder.read("all.jsonl").lines().count(), 3);
    assert!(folder.run("convert game other --to tiled -o maps").err.contains("would both be written"));
    assert!(!folder.path("maps").exists());
}
