//! What `solve`, `judge`, `replay` and `grade` print, and how they exit.

use crate::common::{Folder, Run, transcript};
use insta::assert_snapshot;

const MIXED: &str = r#"{"title": "Easy", "map": ["@.$"], "meta": {"by": "me"}}
{"map": ["@.$", ";"]}
{"title": "Shut", "map": ["@#$"]}
"#;

fn folder() -> Folder {
    Folder::with(&[
        ("ice.toml", "map = '''\n@..a#\n.#...\n$A..!\n'''\n[rules]\nground = 'ice'\ngoal = 'collect'\n"),
        ("mixed.jsonl", MIXED),
        ("diagonal.txt", "011\n101\n100\n"),
        ("wide.txt", &format!("S{}T\n", ".".repeat(300))),
        ("pluto.in", "4 5\nS.a.T\n.XXX.\n.....\nAXXXX\n1 3\nSAT\n"),
        ("broken.in", "1 2\nSE\n2 2\nSE\n.\n1 2\nSE\n"),
        ("routes.txt", "rr\n\nR\n"),
    ])
}

#[test]
fn solve() {
    assert_snapshot!(transcript(
        &folder(),
        &[
            "solve ice.toml pluto.in",
            "solve pluto.in --minimize moves --level 1",
            "solve diagonal.txt --directions 8",
            "solve wide.txt --ground ice",
            "solve mixed.jsonl",
            "solve mixed.jsonl missing.txt --json",
            "solve mixed.jsonl --level Shut --json",
            "solve mixed.jsonl --level 9",
            "solve pluto.in --timeout 0s",
            "solve pluto.in --timeout 0s --json --level 1",
            "solve pluto.in --format plato",
        ]
    ));
}

#[test]
fn judge() {
    assert_snapshot!(transcript(
        &folder(),
        &[
            "judge pluto pluto.in",
            "judge binary-8 diagonal.txt",
            "judge swipe-bo broken.in",
            "judge pluto pluto.in --timeout 0s",
        ]
    ));
}

#[test]
fn replay() {
    assert_snapshot!(transcript(
        &folder(),
        &[
            "replay ice.toml r",
            "replay ice.toml DU --goal exit",
            "replay ice.toml RDR --goal exit",
            "replay ice.toml D",
            "replay ice.toml DD",
            "replay ice.toml DX",
            "replay ice.toml",
            "replay mixed.jsonl --routes routes.txt --json",
            "replay ice.toml --routes routes.txt --json",
        ]
    ));
}

#[test]
fn grade_follows_testlib() {
    let folder = folder();
    let longest = format!("{}DDRRRRUU\n-1\n", "DU".repeat(4_999_996));
    for (output, status) in [
        ("DDRRRRUU\n-1\n", 0),
        ("\u{feff}duddrrrruu \r\n\r\n-1", 0),
        (longest.as_str(), 0),
        (&format!("DU{longest}"), 1),
        ("RRRR\n-1\n", 1),
        ("DDRRRRUUD\n-1\n", 1),
        ("-1\n-1\n", 1),
        ("DDRRRRUU\nR\n", 1),
        ("D?\n-1\n", 2),
        ("DDRRRRUU\n", 2),
        ("DDRRRRUU\n-1\n-1\n", 2),
    ] {
        folder.write("out", output);
        assert_eq!(
            folder.run("grade pluto --testset tests --group 1 pluto.in out").status,
            status,
            "{output:.40}"
        );
    }
    folder.write("ans", "DDRRRRUU\n-1\n");
    folder.write("bad.ans", "RRRR\n-1\n");
    for (line, status) in [
        ("grade pluto pluto.in ans ans", 0),
        ("grade pluto pluto.in bad.ans ans report.xml -appes", 1),
        ("grade pluto pluto.in ans bad.ans", 3),
        ("grade pluto broken.in ans", 3),
        ("grade pluto pluto.in ans ans ans", 3),
        ("grade pluto pluto.in ans --timeout 0s", 3),
        ("grade pluto pluto.in", 3),
        ("grade pluto --nonsense", 3),
    ] {
        assert_eq!(folder.run(line).status, status, "{line}");
    }
    assert!(folder.read("report.xml").contains("<result outcome = \"wrong-answer\">level 1: "));
}

#[test]
fn grade_follows_kattis_and_accepts_any_shortest_path() {
    let folder =
        Folder::with(&[("in", "2 3\n000\n000\n"), ("ans", "2\n(1,1) (1,2) (2,3)\n"), ("feedback/keep", "")]);
    for (output, status) in
        [("2\n(1,1) (2,2) (2,3)", 42), ("2\n(1,1) (2,1) (2,3)", 43), ("3", 43), ("two", 43)]
    {
        assert_eq!(
            folder.pipe("grade binary-8 --protocol kattis in ans feedback", output).status,
            status,
            "{output}"
        );
    }
    assert!(folder.read("feedback/judgemessage.txt").contains("expected a number"));
}

#[test]
fn a_file_of_routes_may_be_saved_in_any_way() {
    let folder = Folder::with(&[("two", "1 2\nST\n1 3\nT.S\n")]);
    let utf16: Vec<u8> = "\u{feff}R\r\nLL".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for routes in ["R\rLL\r".into(), "```\nR\nLL\n```\n\n".into(), "Ｒ\n Ｌ\u{a0}Ｌ".into(), utf16] {
        folder.write("routes", &routes);
        assert_eq!(folder.run("replay two --routes routes").status, 0, "{routes:?}");
    }
}

#[test]
fn threads_change_nothing() {
    let level = |index: usize| format!("2 {0}\nS{1}K.\n{1}.E.\n", index % 37 + 3, ".".repeat(index % 37));
    let input: String = (0..3000).map(level).collect();
    let [one, many] =
        [1, 7].map(|threads| folder().pipe(&format!("solve --json --edge wall --threads {threads}"), &input));
    assert_eq!(one.out, many.out);
    assert!(one.json().iter().map(|report| report["index"].as_u64().unwrap()).eq(1..=3000));
}

#[test]
fn colour_is_for_those_who_want_it() {
    let folder = folder();
    let has_colour = |variables: &[(&str, &str)]| {
        Run::of(folder.command("solve ice.toml").envs(variables.iter().copied()), "").out.contains('\x1b')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn digits_pick_a_number_or_else_a_title() {
    let levels = ["2048", "3", "1", "0"]
        .map(|title| format!("{{\"title\": \"{title}\", \"map\": \"@$\"}}\n"))
        .concat();
    let folder = Folder::with(&[("levels.jsonl", &levels)]);
    for (flags, index) in [
        ("--level 2048", 1),
        ("--level 3", 3),
        ("--level 1", 1),
        ("--level 0", 4),
        ("--title 3", 2),
        ("--title 1", 3),
    ] {
        for file in ["levels.jsonl", "-"] {
            let run = folder.pipe(&format!("solve {file} {flags} --json"), &levels);
            assert_eq!((run.status, &run.json()[0]["index"]), (0, &index.into()), "{file} {flags}");
        }
    }
    for flags in ["--level 5", "--title 2", "--level 1 --title 1"] {
        assert_eq!(folder.run(&format!("solve levels.jsonl {flags}")).status, 2, "{flags}");
    }
}

#[test]
fn a_file_of_routes_is_read_to_its_end() {
    let folder = Folder::with(&[("level", "1 2\nST\n")]);
    let (blank, long) = ("\n".repeat((1 << 20) + 1) + "R", "R".repeat(8 << 20));
    for (rest, status, words) in [
        (&b"\n\xff\xfe\n"[..], 2, "routes:3"),
        (b"\0", 2, "NUL"),
        (blank.as_bytes(), 2, "blank lines"),
        (long.as_bytes(), 3, "memory limit"),
    ] {
        folder.write("routes", [b"R\n", rest].concat());
        let run = folder.run("replay level --routes routes --max-memory 10MB");
        assert!(run.status == status && run.err.contains(words), "{words}: {}", run.err);
    }
}
