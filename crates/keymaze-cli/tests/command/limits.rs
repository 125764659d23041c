//! Each limit from both sides, and faults of the system, with a capped address space and processor time.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::common::{Folder, Run};

/// Any set of its small keys can be held, and only visiting them all shows that the gates never both open.
const HARD: &str = "@%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.%.&#####\n\
                    .............................................................+=-.$#\n";

fn capped(folder: &Folder, megabytes: usize, line: &str) -> Run {
    Run::of(&mut folder.shell(&format!("ulimit -v {} -t 120; {line}", megabytes << 10)), "")
}

fn assert_ends(folder: &Folder, line: &str, status: i32, words: &str) {
    let run = capped(folder, 1000, line);
    assert_eq!(run.status, status, "{line}\n{:.500}", run.err);
    assert!(run.out.contains(words) || run.err.contains(words), "{line}\n{:.500}{:.500}", run.out, run.err);
}

#[test]
fn the_largest_map_and_one_row_more() {
    let folder = Folder::with(&[("row", &".".repeat(8190))]);
    let map =
        |rows: usize| format!("(echo ST$(<row); yes ..$(<row) | head -{}) | keymaze judge maze", rows - 1);
    assert_ends(&folder, &map(8192), 0, "1\n");
    assert_ends(&folder, &map(8193), 2, "limit of 67,108,864 cells");
    assert_ends(
        &folder,
        "printf '1000000000 1000000000\\nST\\n' | keymaze solve",
        2,
        "limit of 67,108,864 cells",
    );
    assert_eq!(capped(&folder, 60, "printf '8192 8192\\nSE\\n' | keymaze solve --threads 1").status, 2);
}

#[test]
fn the_most_things_and_one_more() {
    for (tile, flags) in [("*", ""), ("%", ""), ("a", "--goal collect"), ("a", "--minimize keys")] {
        let line = |count| format!("echo '@{}$' | keymaze solve {flags}", tile.repeat(count));
        assert_ends(&Folder::with(&[]), &line(1024), 0, "Solved");
        assert_ends(&Folder::with(&[]), &line(1025), 2, "limit of 1,024");
    }
}

#[test]
fn endless_streams_end() {
    let folder = Folder::with(&[("level", "1 2\nST\n")]);
    for (line, words) in [
        ("keymaze solve /dev/zero", "NUL"),
        ("yes '' | keymaze solve", "blank lines"),
        ("yes $(printf '%5000s' | tr ' ' '#') | keymaze solve", "limit"),
        ("tr '\\0' . < /dev/zero | keymaze solve", "limit"),
    ] {
        assert_ends(&folder, line, 2, words);
    }
    assert_ends(&folder, "tr '\\0' R < /dev/zero | keymaze replay level --routes -", 3, "memory limit");
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    let folder = Folder::with(&[
        ("a.json", &format!(r#"{{"map": "@$", "meta": {{"a": {}}}}}"#, deep("[", "]"))),
        ("a.toml", &format!("map = '@$'\nmeta.a = {}", deep("[", "]"))),
        ("b.toml", &format!("map = '@$'\nmeta{} = 1", deep(".a", ""))),
        ("a.tmx", &format!("<map>{}</map>", deep("<group>", "</group>"))),
        ("a.ldtk", &format!(r#"{{"levels": {}}}"#, deep("[", "]"))),
    ]);
    for name in ["a.json", "a.toml", "b.toml", "a.tmx", "a.ldtk"] {
        assert_ends(&folder, &format!("keymaze solve {name}"), 2, name);
    }
}

#[test]
fn a_layer_may_not_unpack_past_its_map() {
    let folder = Folder::with(&[]);
    let line = r#"echo "<map orientation='orthogonal' width='2' height='2' tilewidth='1' tileheight='1'>
        <layer name='walls' width='2' height='2'><data encoding='base64' compression='gzip'>
        $(head -c 200M /dev/zero | gzip -1 | base64)</data></layer></map>" | keymaze solve --threads 1"#;
    let run = capped(&folder, 100, line);
    assert!(run.status == 2 && run.err.contains("walls"), "{}", run.err);
}

#[test]
fn a_picture_too_large_is_refused() {
    let square =
        |side: usize| format!("ST{}\n", ".".repeat(side - 2)) + &(".".repeat(side) + "\n").repeat(side - 1);
    let folder = Folder::with(&[("500", &square(500)), ("501", &square(501))]);
    assert_ends(&folder, "keymaze render 500 -o a.svg", 0, "Wrote");
    assert_ends(&folder, "keymaze render 501 -o b.svg", 2, "250000 cells");
    assert_ends(&folder, "keymaze render 500 -o b.png --cell 256", 2, "pixels");
    assert!(!folder.path("b.svg").exists() && !folder.path("b.png").exists());
}

#[test]
fn running_out_is_a_verdict_in_every_command() {
    // Analysis soon proves that `HARD` cannot be won, so it gets a level that can, and whose states it must count.
    let counted = format!("map = '''\n{}'''\nexpect.states = 1\n", HARD.replace('-', "."));
    let folder = Folder::with(&[("hard", HARD), ("counted.toml", &counted)]);
    for command in
        ["solve hard", "analyze counted.toml", "check counted.toml", "render hard -o a.svg", "judge map hard"]
    {
        for (megabytes, limit) in [(1000, "--timeout 50ms"), (1000, "--max-memory 12MB"), (50, "--threads 1")]
        {
            let run = capped(&folder, megabytes, &format!("keymaze {command} {limit}"));
            assert_eq!(run.status, 3, "{command} {limit}\n{}", run.err);
        }
    }
    assert_ends(
        &folder,
        "keymaze generate --moves 90 --ground ice --effort 99999999999 --timeout 50ms",
        3,
        "time limit",
    );
}

#[test]
fn levels_stream_in_constant_memory() {
    // The input is four times the size of the address space, and would not fit.
    let level = format!(r#"{{"map": "@.$", "title": "{}"}}"#, "a".repeat(2400));
    let line = "yes $(<level) | head -100000 | keymaze solve --json --threads 1 | grep -c solved";
    assert_eq!(capped(&Folder::with(&[("level", &level)]), 60, line).out, "100000\n");
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_an_error() {
    let folder = Folder::with(&[("level", "1 3\nS.T\n"), ("old.svg", "old")]);
    for command in
        ["solve", "analyze", "check", "judge maze", "convert --to jsonl", "replay - RR", "render -o -"]
    {
        assert_ends(&folder, &format!("keymaze {command} < level > /dev/full"), 2, "cannot write");
    }
    assert_ends(&folder, "echo 2 | keymaze grade maze level - --json > /dev/full", 3, "cannot write");
    for (level, status) in [("S#T", 1), ("S.T", 141)] {
        let line = format!("yes $'1 3\\n{level}' | keymaze check | head -1; exit ${{PIPESTATUS[1]}}");
        assert_ends(&folder, &line, status, "#1");
    }
    assert_ends(&folder, "keymaze generate > /dev/full", 2, "cannot write");
    for line in ["yes \"$(<level)\" | keymaze solve", "keymaze generate --count 99999999"] {
        let run = capped(&folder, 1000, &format!("{line} | head -1; exit ${{PIPESTATUS[-2]}}"));
        assert_eq!((run.status, run.err.as_str()), (0, ""), "{line}");
    }
    assert_ends(&folder, "ulimit -f 1; keymaze render level -o old.svg", 2, "cannot write");
    assert_eq!((folder.read("old.svg").as_str(), folder.path("").read_dir().unwrap().count()), ("old", 2));
}

#[test]
fn ctrl_c_leaves_only_whole_files() {
    for _ in 0..10 {
        let folder = Folder::with(&[]);
        let line = "echo $$; exec keymaze generate --size 6x6 --ground ice --count 99999999 -o made";
        let mut child = folder.shell(line).stdout(Stdio::piped()).spawn().unwrap();
        let id = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Run::of(&mut folder.shell(&format!("until ls made/level*; do sleep 0.01; done; kill -INT {id}")), "");
        assert_eq!(child.wait().unwrap().signal(), Some(2));
        assert_ends(&folder, "! ls -A made | grep -v '^level-' && keymaze check made/*", 0, "0 failed");
    }
}

#[test]
fn level_text_cannot_drive_a_terminal() {
    let name = r"\u001b[2J\u009b\u0007\u202e";
    let level = format!(
        r#"{{"title": "{name}", "map": "@qQ*$", "meta": {{"{name}": 1}}, "solution": "R",
            "legend": {{"q": {{"tile": "key", "name": "{name}"}}, "Q": {{"tile": "door", "name": "{name}!"}}}}}}"#
    );
    let folder = Folder::with(&[("a é\x1b.json", &level), ("b.json", &format!(r#"{{"{name}": 1}}"#))]);
    folder.write("f.toml", format!("extends = 'map'\njudge.solved = \"{name}\""));
    assert_ends(&folder, "echo @$ | keymaze judge f.toml", 2, "U+001B");
    let usage = capped(&folder, 1000, "CLICOLOR_FORCE=1 keymaze solve --timeout $'\\e[2J'");
    assert!(usage.status == 2 && !usage.err.contains("\x1b[2J"), "{:?}", usage.err);
    for command in
        ["solve", "analyze", "check", "replay", "render -o -", "convert --to toml", "convert --to json"]
    {
        for rest in ["a*.json", "a*.json --json", "b.json", "b.json --json"] {
            let run = capped(&folder, 1000, &format!("keymaze {command} {rest} 2>&1"));
            assert!(
                !run.out.is_empty() && !run.out.contains(['\x1b', '\u{9b}', '\x07', '\u{202e}']),
                "{command} {rest}: {:?}",
                run.out
            );
        }
    }
}
