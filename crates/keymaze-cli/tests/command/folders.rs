//! Which files `check` takes from a folder, and what it says of the others.

use crate::common::{Folder, Run};

/// Checks a folder that holds one sound level and one other file.
fn check_beside_a_level(name: &str, bytes: impl AsRef<[u8]>) -> Run {
    let folder = Folder::with(&[("game/a.toml", "map = '@$'")]);
    folder.write(&format!("game/{name}"), bytes);
    folder.run("check game")
}

fn sources(run: &Run) -> Vec<String> {
    run.json().iter().map(|report| report["source"].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn a_level_is_checked_however_it_is_spelled() {
    let padded = format!(r#"{{"title": "{}", "map": "@#$"}}"#, "a".repeat(2 << 20));
    for (name, text) in [
        ("b.toml", "'map' = '@#$'"),
        ("b.toml", r#""\u006dap" = '@#$'"#),
        ("b.TOML", "map = '@#$'"),
        ("b.json", r#"["@#$"]"#),
        ("b.json", r#"["SXT"]"#),
        ("b.json", "[[0, 1], [1, 0]]"),
        ("b.json", "{\"map\"\n: \"@#$\"}"),
        ("b.json", r#"[{"\u006dap": "@#$"}]"#),
        ("b.json", "```json\n{\"map\": \"@#$\"}\n```"),
        ("b.json", &padded),
        ("b.ndjson", r#"{"map": "@#$"}"#),
    ] {
        let run = check_beside_a_level(name, text);
        assert_eq!(run.status, 1, "{text:.60}\n{}", run.err);
    }
    let utf16: Vec<u8> = "\u{feff}map = '@#$'".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(check_beside_a_level("b.toml", utf16).status, 1);
}

#[test]
fn a_broken_level_is_an_error() {
    let deep = format!("a = {}", "[".repeat(100_000));
    let key = ["a"; 78].join(".");
    let dotted = format!("{key} = {}1{}", format!("{{{key} = ").repeat(78), "}".repeat(78));
    for (name, text) in [
        ("b.toml", &*dotted),
        ("b.toml", ""),
        ("b.toml", "map: '@$'"),
        ("b.toml", "Map = '@$'"),
        ("b.toml", "map = 7"),
        ("b.toml", "title = 'No map'"),
        ("b.toml", "[rules]\nground = 'ice'\nmap = '@.$'"),
        ("b.toml", "#####\n#@.$#\n#####"),
        ("b.toml", "titel = 'x'\nmap = '''\nwwww\nwpew\n'''"),
        ("b.toml", &deep),
        ("b.json", ""),
        ("b.json", r#"{"title": "Cut", "ma"#),
        ("b.json", r#"{"map": "@$",}"#),
        ("b.json", r#"{"mpa": "@$", "author": "me"}"#),
        ("b.json", r#"{"map": "@abc", "titel": "x"}"#),
        ("b.json", r#"{"levels": [{"map": "@.$"}]}"#),
        ("b.json", r#"["@.$", "?"]"#),
        ("b.json", r#"{"width": 1, "layers": [{"type": "tilelayer"}]}"#),
        ("b.json", r#"{"jsonVersion": "1.5.3", "levels": 7}"#),
        ("b.json", &deep[4..]),
        ("b.jsonl", "{\"note\": 1}\n{\"map\": \"@$\"}"),
    ] {
        let run = check_beside_a_level(name, text);
        assert!(
            run.status == 2 && run.err.contains(name) && run.err.contains("--exclude"),
            "{text:.60}\n{}",
            run.err
        );
    }
}

#[test]
fn the_other_files_of_a_game_are_passed_over() {
    for (name, text) in [
        ("hero.json", r#"{"frames": {}, "meta": {"image": "hero.png", "layers": [{"name": "body"}]}}"#),
        ("intro.json", r#"{"v": "5.7", "layers": [{"ty": 4}]}"#),
        ("tiles.json", r#"{"type": "tileset", "tiledversion": "1.10", "tilewidth": 16}"#),
        ("quest.json", r#"{"title": "Quest", "map": "forest.tmx", "music": "a.ogg"}"#),
        ("keys.json", r#"{"bindings": {"map": "M", "jump": "Space"}}"#),
        ("game.json", r#"{"title": "My game", "version": "1.0.0"}"#),
        ("font.json", r##"{"size": 8, "characters": "abcdef@#$", "player": "@"}"##),
        ("names.json", r#"["sword", "shield"]"#),
        ("points.json", "[[10, 25], [3, 4]]"),
        ("none.json", "[]"),
        ("tsconfig.json", "// Comments are usual here.\n{\"include\": [\"src\",],}"),
        ("scores.jsonl", "{\"score\": 1}\n{\"score\": 2}"),
        ("Cargo.toml", "[package]\nname = 'game'\n[dependencies]\nmap = '1.0.0'"),
        ("nested.toml", &format!("{} = 1", ["a"; 70].join("."))),
        ("mapping.toml", "[expect]\nsoftlocks = 0"),
        ("format.toml", "extends = 'maze'\n[legend]\n'@' = 'start'"),
    ] {
        let run = check_beside_a_level(name, text);
        assert_eq!(
            (run.status, run.err.as_str()),
            (0, "note: passed over 1 file: 1 with no level\n"),
            "{name}"
        );
    }
}

#[test]
fn the_backups_of_ldtk_are_passed_over_and_other_backups_are_not() {
    let folder = Folder::with(&[
        ("game/backups/a.toml", "map = '@$'"),
        ("game/world/backups/world_2024-01-01/world.ldtk", "{"),
        ("game/cave.json", r#"{"map": "@$"}"#),
        ("game/cave/backups/cave_2024-01-01/cave.json", "{"),
    ]);
    let run = folder.run("check game --json");
    assert_eq!(sources(&run), ["game/backups/a.toml", "game/cave.json"]);
    assert_eq!((run.status, run.err.as_str()), (0, "note: passed over 2 files: 2 LDtk backups\n"));
    assert_eq!(folder.run("check game/world/backups").status, 2);
}

#[test]
fn exclude_takes_names_paths_and_patterns() {
    let files = ["game/a.toml", "game/b.old.toml", "game/drafts/a.toml", "game/more/drafts/c.toml"];
    let folder = Folder::with(&files.map(|name| (name, "map = '@$'")));
    for (arguments, kept) in [
        ("game --exclude drafts", &[0, 1][..]),
        ("game --exclude drafts/", &[0, 1]),
        ("game --exclude a.toml --exclude *.old.*", &[3]),
        ("game --exclude more/drafts", &[0, 1, 2]),
        ("game --exclude ./game/drafts/*", &[0, 1, 3]),
        ("game --exclude game/*.toml", &[2, 3]),
        ("game --exclude **/drafts/?.toml", &[0, 1]),
        ("game/a.toml game/b.old.toml --exclude b.*", &[0]),
        ("game/a.toml game/drafts/a.toml game/more/drafts --exclude drafts", &[0]),
    ] {
        let run = folder.run(&format!("check --json {arguments}"));
        assert_eq!(sources(&run), kept.iter().map(|&index| files[index]).collect::<Vec<_>>(), "{arguments}");
        assert!(run.status == 0 && run.err.ends_with(" excluded\n"), "{arguments}\n{}", run.err);
    }
    for (arguments, words) in [
        ("game --exclude *.toml", "4 excluded"),
        ("game/a.toml --exclude a.toml", "leaves none"),
        ("game --exclude [", "expected a pattern"),
    ] {
        let run = folder.run(&format!("check {arguments}"));
        assert!(run.status == 2 && run.err.contains(words), "{arguments}\n{}", run.err);
    }
}

#[test]
fn a_text_file_is_checked_if_it_reads_as_levels_and_else_named() {
    for (text, status) in
        [("@#$", 1), ("1 2\nST", 0), ("@?|\n\n@#$", 2), ("1 3\nS.E", 2), ("@.|$", 2), ("###\n@$", 2)]
    {
        let run = check_beside_a_level("b.txt", text);
        assert!(run.status == status && !run.err.contains("passed over"), "{text}\n{}", run.err);
    }
    for text in ["Ask before you rename one.", "1", "", "#A.B#"] {
        let run = check_beside_a_level("b.in", text);
        assert!(
            run.status == 0 && run.err.starts_with("note: passed over game/b.in: "),
            "{text}\n{}",
            run.err
        );
    }
    assert_eq!(Folder::with(&[("game/a.txt", "Words")]).run("check game --format maze").status, 2);
}

#[cfg(unix)]
#[test]
fn a_broken_link_is_an_error_and_a_pipe_is_not_opened() {
    let folder = Folder::with(&[("game/a.toml", "map = '@$'")]);
    let run =
        Run::of(&mut folder.shell("mkfifo game/b.json; ln -s gone game/c.toml; keymaze check game"), "");
    assert!(
        run.status == 2 && run.err.contains("c.toml") && run.err.contains("1 not a regular file"),
        "{}",
        run.err
    );
}
