//! Validating a problem's input, and making its tests.

use keymaze::frontend::judge_tests;
use keymaze::{ErrorKind, Limits, validate};

use crate::common::{format, read_as};

#[test]
fn input_must_keep_to_the_letter() {
    let check = |input: &str| validate(&"pluto".parse().unwrap(), input.as_bytes(), &Limits::default());
    assert_eq!(check("2 2\nSa\nAT\n").unwrap(), 1);
    for (input, cause) in [
        ("", "the file ends"),
        ("1 2\nST", "a newline"),
        ("1 2\r\nST\r\n", "CRLF"),
        ("\u{feff}1 2\nST\n", "byte-order mark"),
        ("1  2\nST\n", "one space"),
        ("01 2\nST\n", "plain numbers"),
        ("2 1\nST\n", "expected 1 cell, found 2"),
        ("1 2\nST \n", "a stray space"),
        ("1 2\nsT\n", "found `s`"),
        ("1 2\nST\n\n", "`rows columns`"),
        ("1 2\nST\n1 2\nST\n", "the number of cases to be 1"),
        ("201 1\n", "`rows` to be 1 to 200"),
        ("1 4\nSbbT\n", "`b` in this map to be at most 1"),
    ] {
        let error = check(input).expect_err(input);
        assert!(
            error.kind() == ErrorKind::Invalid && error.message().contains(cause) && error.line().is_some(),
            "{input}\n{error}"
        );
    }
    let unsupported = validate(&"sokoban".parse().unwrap(), &b"#@#\n"[..], &Limits::default());
    assert_eq!(unsupported.unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn drawn_tests_are_valid_reach_the_bounds_and_are_not_all_solvable() {
    let bounds = "constraints = { rows = { max = 12 }, columns = { max = 12 }, cases = { max = 8 } }\n";
    for keys in [
        "extends = 'maze'\nfile.count = true",
        "extends = 'key-task'\njudge.unsolvable = '-1'",
        "extends = 'vault'",
        "extends = 'binary'\nseparator = ' '\nheader = 'size'",
        "extends = 'maze'\nheader = 'limit rows columns'\nfooter = 'start_row start_column'\nexit = 'border'",
        "words = { 10 = 'wall', 0 = 'ground', 1 = 'start', 2 = 'exit', 33 = 'portal' }",
    ] {
        let format = format(&format!("{bounds}{keys}")).unwrap();
        let tests =
            judge_tests(&format, 1, &Limits::default()).unwrap_or_else(|error| panic!("{keys}\n{error}"));
        let cases: usize = tests
            .iter()
            .map(|test| validate(&format, test.input.as_bytes(), &Limits::default()).unwrap())
            .sum();
        let unsolvable =
            tests.iter().flat_map(|test| test.answer.lines()).filter(|&line| line == "-1").count();
        assert!((cases / 6..cases / 2).contains(&unsolvable), "{keys}: {unsolvable} of {cases}");
        assert_eq!(read_as(&format, &tests.last().unwrap().input).unwrap()[0].width(), 12);
    }
    let unbounded = judge_tests(&"maze".parse().unwrap(), 1, &Limits::default()).unwrap_err();
    assert!(unbounded.help().unwrap().contains("[constraints]"));
}
