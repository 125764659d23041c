//! Files as people save them: each reads as the clean file does, or its error names the cause.

use crate::common::options;
use keymaze::{Error, Level, Limits, ReadOptions, Reader, Stop, Writer};

/// The format, and each level's rows or its error.
fn read(text: &str, options: &ReadOptions) -> String {
    let show = |reader: Reader<'_>| {
        let format = reader.format().clone();
        let levels = reader
            .map(|level| level.map_or_else(|error| error.to_string(), |level| format.rows(&level).join("/")));
        format!("{}: {}", format.name(), levels.collect::<Vec<_>>().join(" | "))
    };
    Reader::new(text.as_bytes(), "input", options).map_or_else(|error| error.to_string(), show)
}

#[test]
fn titles_are_told_from_rows() {
    for (text, expected) in [
        ("Case 1:\n1 7\n#S..KE#\nCase 2:\n1 7\n#S...E#", "swipe-bo: #S..KE# | #S...E#"),
        ("Test 1\n1 6\n#S..E#\nTest 2\n1 6\n#S.ED#", "swipe-bo: #S..E# | #S.ED#"),
        ("Test\n1 4\nS.#T", "maze: S.#T"),
        ("Level one\n=========\n1 4\nS.#T", "maze: S.#T"),
        ("[Input]\n1 4\nS.#T", "maze: S.#T"),
        ("\n10 \n2 2\n00\n10", "binary: S0/1E"),
        ("2 2\n0 1\n0 0", "binary: S1/0E"),
        ("ST\n.#\n1 2\nTS", "maze: ST/.# | TS"),
    ] {
        assert_eq!(read(text, &options(None)), expected);
        assert_eq!(read(text, &options(expected.split(':').next())), expected);
    }
}

#[test]
fn what_is_ambiguous_is_named() {
    for (text, cause) in [
        ("1 3\nS.T\nSaA.T\nXXXXX\n1 3\nS.T", "the map goes on"),
        ("1 5\nSaA.T\nXaXOX\n1 3\nS.T", "the map goes on"),
        ("S,,#,.\n.,#,,T", "row 1 has an empty cell"),
        (",S,#\n.,T,", "row 1 has an empty cell"),
        ("S\t#\t\n\t.\tT", "row 2 has an empty cell"),
        ("S.\u{200b}T", "U+200B"),
        ("Intro\n```\n@...$\n```", "may be a title"),
    ] {
        assert!(read(text, &options(None)).contains(cause), "{}", read(text, &options(None)));
    }
}

#[test]
fn a_longer_gap_or_a_fence_ends_a_map() {
    assert_eq!(read("@.a\r\r\n...\r\r\n\r\r\na.@\r\r\n...", &options(None)), "vault: @.a/... | a.@/...");
    assert_eq!(read("```\n@.a\n```\n```\na.@\n```", &options(None)), "vault: @.a | a.@");
}

#[test]
fn a_space_may_be_a_tile() {
    let path = format!("{}/spaces.toml", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(
        &path,
        "```toml\nheader = 'none'\nlegend = { ' ' = 'ground', S = 'start', E = 'exit' }\n```",
    )
    .unwrap();
    assert_eq!(read("   \nS\u{a0}E\n   \n", &options(Some(&path))), "spaces:    /S E/   ");
}

#[test]
fn documents_from_a_web_page_are_mended_and_sound_ones_kept() {
    for text in [
        "map\u{a0}=\u{a0}'@.$'",
        "{\n\u{a0}\"map\":\u{a0}\"@.$\"\n}",
        "ｍａｐ ＝ ＇＠．＄＇",
        "\u{a0}[\u{a0}\"@.$\"]",
    ] {
        assert_eq!(read(text, &options(None)), "native: @.$");
    }
    let level: Level = "title = '！\u{a0}'\nmap = '@$'".parse().unwrap();
    assert_eq!(level.notes().title.as_deref(), Some("！\u{a0}"));
}

#[test]
fn what_nests_within_the_limit_is_written_and_read_again() {
    let nested = |depth: usize| format!("map = '@$'\nmeta{} = 1", ".a".repeat(depth)).parse::<Level>();
    for format in ["toml", "json"] {
        let text = Writer::new(&format.parse().unwrap()).level(&nested(64).unwrap()).unwrap();
        assert_eq!(text.parse::<Level>().unwrap().notes(), nested(64).unwrap().notes());
    }
    let product =
        format!("map = '@$'\nmeta = {}1{}", format!("{{ a{} = ", ".a".repeat(69)).repeat(70), "}".repeat(70));
    for refused in [nested(65), product.parse()] {
        assert!(refused.unwrap_err().message().contains("limit of 64"));
    }
}

#[test]
fn a_line_too_long_to_hold_hides_no_other_level() {
    let text =
        format!("{{\"map\": \"@$\"}}\n{{\"map\": \"@{}$\"}}\n{{\"map\": \"$@\"}}", ".".repeat(3 << 20));
    let mut options = options(None);
    options.limits = Limits::default().with_memory(1 << 20);
    assert_eq!(read(&text, &options), "native: @$ | input: the memory limit was reached | $@");
}

#[test]
fn reading_a_large_level_is_on_the_clock() {
    let mut options = options(None);
    options.limits = Limits::default().with_timeout(std::time::Duration::ZERO);
    assert!(Level::parse_with("ST", &options).is_ok());
    let tall = "S\nT\n".to_owned() + &".\n".repeat(1 << 20);
    assert_eq!(Level::parse_with(&tall, &options).unwrap_err().stop(), Some(Stop::Time));
}

#[test]
fn reading_many_small_levels_can_be_cancelled_on_another_thread() {
    let mut options = options(Some("maze"));
    options.limits = Limits::default().with_cancel_when(|| true);
    let text = "1 2\nST\n".repeat(1 << 18);
    let reader = Reader::new(text.as_bytes(), "input", &options).unwrap();
    let last = std::thread::scope(|scope| scope.spawn(|| reader.last()).join().unwrap());
    assert_eq!(last.unwrap().unwrap_err().stop(), Some(Stop::Cancelled));
}

#[test]
fn an_empty_row_never_splits_a_table_silently() {
    let outcomes = |text: &str, name: &str| {
        let reader = Reader::new(text.as_bytes(), name, &options(None)).unwrap();
        let outcome = |level: Result<Level, Error>| {
            level.map_or_else(|error| error.message().into(), |_| "level".to_owned())
        };
        reader.map(outcome).collect::<Vec<_>>()
    };
    for (text, name) in [
        ("0,0,1\n\n1,0,1\n0,0,0\n", "maze.csv"),
        ("0,0,1\r\n0,0,1\r\n\r\n1,0,0\r\n", "MAZE.CSV"),
        ("0\t0\n0\t0\n\t\n1\t0\n", "maze.tsv"),
        ("S,0,E\n\n0,0,0\n", "maze.csv"),
        ("0,0,1\n0,0,1\n,,\n1,0,1\n0,0,0\n", "-"),
    ] {
        let found = outcomes(text, name);
        assert!(matches!(&found[..], [error] if error.contains("the empty row")), "{text}: {found:?}");
    }
    for text in ["0,0,0\n\n0,0\n\n0\n", "S,0,E\n\nE,0,S\n\nS,E\n", "S,.,T\n,,\nT,.,S\n\nS,T\n"] {
        assert_eq!(outcomes(text, "mazes.csv"), ["level"; 3]);
    }
    assert_eq!(outcomes("S,.,#\n,,\n#,.,T\n", "maze.csv"), ["level"]);
    assert_eq!(outcomes("1,2\n0,0\n\n1,2\n0,0\n", "mazes.csv"), ["level", "level"]);
    assert_eq!(outcomes("0,0\n0,0\n\n0,0\n0,0\n", "mazes.txt"), ["level", "level"]);
}

#[test]
fn a_wrong_value_is_refused_in_plain_words() {
    for (text, expected) in [
        ("map = '@$'\ntitle = 1.5", "2:9: expected text in quotes, found 1.5"),
        ("map = '@$'\ntitle = 2024-01-01", "expected text in quotes, found a table or a date"),
        ("map = '@$'\nsolution = ['R']", "expected text in quotes, found a list"),
        ("map = '@$'\nmeta = []", "expected a table, found a list"),
        ("map = '@$'\nversion = 1.5", "expected a whole number, found 1.5"),
        ("map = '@$'\nrules.ground = 'ise'", "unknown word `ise`, expected one of `floor`, `ice`"),
        ("map = '@$'\nrules.ground = 'ise'", "did you mean `ice`?"),
        ("map = '@$'\nlegend.x = { tile = 'arrow', direction = 'north' }", "unknown word `north`"),
        ("map = '@$'\nlegend.x = { tile = 'ground', walls = 'up' }", "expected a list of sides"),
        (r#"{"map": "@$", "title": ["x"]}"#, "expected text in quotes, found a list"),
        (r#"{"map": "@$", "rules": {"ground": 1}}"#, "expected one of `floor`, `ice`"),
        (r#"{"map": "@$", "expect": {"moves": [1, 2]}}"#, "max = 5 }, found a list"),
        ("map = \"\"\"\n@\\$\n\"\"\"", "single quotes"),
        (r#"{"map": "@\$"}"#, r"write each `\` as `\\`"),
    ] {
        let report = text.parse::<Level>().unwrap_err().to_string();
        assert!(report.contains(expected), "{report}");
    }
    for direction in keymaze::Direction::ALL {
        assert_eq!(serde_json::from_value(serde_json::json!(direction)).ok(), Some(direction));
    }
}
