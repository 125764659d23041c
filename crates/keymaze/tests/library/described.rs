//! Formats of a user's own.

use keymaze::{Error, Grade, Grader, Limits};

use crate::common::{format, read_as};

const MAZE: &str = "extends = 'maze'\n";
const VALUES: &str = "values = { from = 'start_row start_column', to = 'exit_row exit_column' }";

/// The judge's output, which the grader must accept.
fn judged(description: &str, input: &str) -> Result<String, Error> {
    let (format, limits) = (format(description).unwrap(), &Limits::default());
    let levels = read_as(&format, input)?;
    let answers = levels
        .iter()
        .zip(1..)
        .map(|(level, case)| keymaze::frontend::judge_case(&format, level, case, format.objective(), limits));
    let output: String = answers.collect::<Result<_, _>>()?;
    let mut grader = Grader::new(&format, output.as_bytes());
    levels
        .iter()
        .for_each(|level| assert_eq!(grader.grade(level, limits).unwrap(), Grade::Accepted, "{output}"));
    assert_eq!(grader.finish().unwrap(), Grade::Accepted);
    Ok(output)
}

#[test]
fn each_key_does_what_it_says() {
    for (keys, input, output) in [
        (
            "file.count = true\njudge.solved = 'Case #{case}: {}'",
            "2\n1 2\nSE\n1 3\nS.E",
            "Case #1: 1\nCase #2: 2\n",
        ),
        ("header = 'limit rows columns'", "1 1 3\nS.E\n2 1 3\nS.E", "-1\n2\n"),
        ("header = 'limit rows columns'\njudge.strict_limit = true", "2 1 3\nS.E\n3 1 3\nS.E", "-1\n2\n"),
        ("judge.limit = 2", "1 3\nS.E\n1 4\nS..E", "2\n-1\n"),
        (VALUES, "grid = ['...', '##.'], to = [2, 3], from = [1, 1]", "3\n"),
        (VALUES, r###"{"grid": ["...", "##."], "from":[1, 1], "to" : [2, 3]}"###, "3\n"),
        (VALUES, "s.shortest(['...', '##.'], [1, 1], [2, 3]);", "3\n"),
        (VALUES, "**Input:** grid = ['...'], from = [1, 1], to = [1, 3]\n**Output:** 2", "2\n"),
        (VALUES, "['...', '##.']\n[1, 2]\n[2, 3]", "2\n"),
        ("header = \"id\\ncolumns rows\"\njudge.unsolvable = '{id}: no'", "7\n3 1\nS#E", "7: no\n"),
        ("header = 'rows'\nends_with_zeros = true", "2\nS.\n.E\n0\nS", "2\n"),
        (
            "footer = 'start_row start_column exit_row exit_column'",
            "1 3\n...\n1 3 1 1\n1 2\n#.\n1 1 1 2",
            "2\n-1\n",
        ),
        (
            "header = 'rows columns start_row start_column'\ncoordinates_from = 0\nexit = 'border'",
            "1 3 0 0\n.#.\n1 2 0 0\n..",
            "-1\n1\n",
        ),
        ("header = 'none'\nragged = 'wall'", "S\n...\n#.E", "4\n"),
        (
            "header = 'none'\nfile = { begin_after = 'LEVELS', pass_over = ['='], end_at = 'END' }",
            "a = b\nlevels\n==\nSE\n=\nS.E\nEND\nx",
            "1\n2\n",
        ),
        (
            "header = 'none'\nrows = 1\nfile = { lines_above = 1, lines_below = 1 }",
            "SE\nS.E\nSE\n\nx\nS..E\ny",
            "2\n3\n",
        ),
        (
            "judge = { solved = \"{value} by {route}\\nok\", plus = [1, 'start_cost'] }",
            "1 3\nS.E",
            "4 by RR\nok\n",
        ),
        ("header = 'none'\nwords = { 10 = 'start', -1 = 'ground', 200 = 'exit' }", "10,-1,\n-1,200", "2\n"),
        ("cell_width = 2\nwords = { '()' = 'start', '  ' = 'ground', '[]' = 'exit' }", "1 3\n()  []", "2\n"),
        (
            "json = { levels = 'pack.all', map = 'grid' }\nwords = { 10 = 'start', 11 = 'exit' }",
            r#"{"pack": {"all": [{"grid": [[10, 11]]}]}}"#,
            "1\n",
        ),
    ] {
        assert_eq!(
            judged(&format!("{MAZE}{keys}"), input).unwrap_or_else(|error| panic!("{keys}\n{error}")),
            output,
            "{keys}"
        );
    }
}

#[test]
fn titles_stand_where_the_format_says() {
    for (keys, input) in [
        ("header = 'none'\nfile.title = 'message'", "message One\nSE\nmessage Two\nSE"),
        ("file = { lines_above = 2, title = 1 }", "One\nby me\n1 2\nSE\nTwo\nby me\n1 2\nSE"),
        (
            "json = { map = 'rows', title = 'name' }",
            r#"[{"name": "One", "rows": ["SE"]}, {"rows": "SE", "name": "Two"}]"#,
        ),
    ] {
        let levels = read_as(&format(&format!("{MAZE}{keys}")).unwrap(), input).unwrap();
        assert_eq!(
            Vec::from_iter(levels.iter().map(|level| level.notes().title.as_deref())),
            [Some("One"), Some("Two")]
        );
    }
}

#[test]
fn input_is_held_to_its_description() {
    for (keys, input, cause) in [
        ("file.count = true", "3\n1 2\nSE\n1 2\nSE", "ends after 2 cases, but its count is 3"),
        ("file.count = true", "1\n1 2\nSE\n1 2\nSE", "4:1: the file goes on"),
        ("file.count = true", "1 2\nSE", "the number of cases"),
        ("header = 'limit rows columns'", "1 2\nSE", "`limit rows columns`"),
        ("header = 'limit rows columns'", "9 1 2\nSE\n..", "the map goes on"),
        ("footer = 'start_row start_column'", "1 2\n.E\n0 0", "count from 1"),
        ("file.begin_after = 'map'", "1 2\nSE", "a line `map`"),
        ("words = { 10 = 'start', 11 = 'exit' }", "1 2\n10 12", "2:4: unknown cell `12`"),
        ("json.map = 'grid'", r#"{"rows": []}"#, "the field `grid`"),
    ] {
        let error = judged(&format!("{MAZE}{keys}"), input).expect_err(keys).to_string();
        assert!(error.contains(cause), "{keys}\n{error}");
    }
}

#[test]
fn a_key_or_placeholder_with_no_effect_is_an_error() {
    for (keys, cause) in [
        ("judge.solved = '{nought}'", "`{nought}` stands for nothing"),
        ("judge.unsolvable = '{value}'", "`{value}` stands for nothing"),
        ("judge = { print = 'route', solved = '{}' }", "no effect"),
        ("judge = { solved = 'YES', plus = 1 }", "no effect"),
        ("judge.solved = '{route}!'", "last word"),
        ("cell_width = 2", "without `[words]`"),
        ("coordinates_from = 0", "without coordinates"),
        ("rows = 3", "where the header gives them"),
        ("layout = 'walled'\nragged = 'wall'", "`ragged` has no effect"),
        ("header = 'rows colums'", "so like `columns`"),
        ("footer = 'start_row'", "needs `start_column`"),
        ("constraints.limit = 3", "bounds nothing"),
        ("constraints.tiles.Q = 1", "no tile"),
    ] {
        let error = format(&format!("{MAZE}{keys}")).expect_err(keys);
        assert!(error.message().contains(cause), "{keys}\n{error}");
    }
}

#[test]
fn any_best_route_is_accepted_among_other_words_and_no_other() {
    let format =
        format(&format!("{MAZE}judge = {{ solved = \"YES\\n{{}}\\n{{route}}\", unsolvable = 'NO' }}"))
            .unwrap();
    let level = &read_as(&format, "2 2\nS.\n.E").unwrap()[0];
    let is_accepted = |output: &str| {
        Grader::new(&format, output.as_bytes()).grade(level, &Limits::default()).unwrap() == Grade::Accepted
    };
    assert_eq!(
        ["YES 2 RD", "YES 2 DR", "YES 2 RLRD", "YES 4 RD", "YES 2 RR", "NO", "YES 2"].map(is_accepted),
        [true, true, false, false, false, false, false]
    );
}
