//! Maps as programs, spreadsheets and web pages spell them.

use keymaze::{Error, Level, ReadOptions, Reader};

use crate::common::par;
use crate::common::random::Random;

fn read(text: &str, tiles: &[&str]) -> Result<Level, Error> {
    let mut options = ReadOptions::default();
    options.legend = tiles.iter().map(|entry| entry.parse().unwrap()).collect();
    Level::parse_with(text, &options)
}

#[track_caller]
fn all_read_as(clean: &str, texts: &[&str]) {
    let expected = read(clean, &[]).unwrap();
    for text in texts {
        assert_eq!(read(text, &[]).unwrap_or_else(|error| panic!("{text}\n{error}")), expected, "{text}");
    }
}

#[track_caller]
fn all_are_refused(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let error = read(text, &[]).expect_err(text).to_string();
        assert!(error.contains(cause), "{text}\n{error}");
    }
}

#[test]
fn a_grid_of_digits_in_any_language() {
    all_read_as(
        "001\n100",
        &[
            "grid = [[0,0,1],[1,0,0]]",
            "Input: grid = [[0,0,1],[1,0,0]]\nOutput: 4",
            "const cells: number[][] = [\n  [0, 0, 1], // top\n  [1, 0, 0],\n];",
            "# the maze\nmaze = (\n  (0, 0, 1),  # top\n  (1, 0, 0))",
            "int[][] maze = new int[][] {{0,0,1}, {1,0,0}};",
            "int maze[2][3] =\n{\n{0,0,1},\n/* next */ {1,0,0}\n};",
            "let grid: Vec<Vec<u8>> = vec![vec![0, 0, 1], vec![1, 0, 0]];",
            "grid := [][]int{{0, 0, 1}, {1, 0, 0}}",
            "val grid = listOf(listOf(0, 0, 1), listOf(1, 0, 0))",
            "[[0. 0. 1.]\n [1. 0. 0.]]",
            "array([[0, 0, 1],\n       [1, 0, 0]], dtype=uint8)",
            "np.array([['0', '0', '1'], ['1', '0', '0']], dtype='<U1')",
            "```python\ngrid = [[0,0,1],\n[1,0,0]]\n```",
        ],
    );
}

#[test]
fn rows_of_characters_in_any_quotes() {
    all_read_as(
        "S.#\n#.E",
        &[
            "maze = ['S.#', \"#.E\",]",
            "char *maze[] = {\"S.#\", \"#.E\"};",
            "{\n\"S.#\",\n\"#.E\"\n}",
            "[[S, ., #], [#, ., E]]",
            "maze = [list(\"S.#\"), list(\"#.E\")]",
            "maze = \"\"\"\nS.#\n#.E\n\"\"\"",
            "const maze = `\nS.#\n#.E`;",
            "[['S', ' ', '#'], ['#', ' ', 'E']]",
        ],
    );
}

#[test]
fn a_literal_with_more_or_less_than_one_grid_is_refused() {
    all_are_refused(&[
        ("maze = [[0,0],[0,0]], entrance = [1,2]", "1:34: expected one grid"),
        ("[[0 0 ... 0]\n [0 0 ... 0]]", "left out"),
        ("[[0,0],\n[0,0]", "1:1: this `[` is never closed"),
        ("[[0,0],\n[0,10]]", "2:4: expected a cell of one character, found `10`"),
        ("[[0,0],\n[0,0,0]]", "2:6: row 2 has 3 cells"),
        ("[[True, False]]", "`True`"),
        ("[['S', ',', 'E']]", "unknown character `,`"),
    ]);
}

#[test]
fn a_table_as_spreadsheets_and_pandas_save_it() {
    all_read_as(
        "001\n100",
        &[
            "0;0;1\n1;0;0",
            "sep=;\n0;0;1\n1;0;0",
            "sep=;;\n0;0;1\n1;0;0",
            "sep=\t\n0.0\t0.0\t1.0\n1.0\t0.0\t0.0",
            "sep=,\n0,0,1\n1,0,0",
            ",0,1,2\r\r\n4,0,0,1\r\r\n7,1,0,0\r\r\n\n",
            "2;3;\n0;0;1\n1;0;0",
            "\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\"",
            "0.0,0.0,1.0\n1.0,0.0,0.0",
            "0E+00,0E+00,1E+00\n1E+00,0E+00,0E+00",
            "0,0;0,0;1,0\n1,0;0,0;0,0",
            "0.000e+00 0.000e+00 1.000e+00\n1.000e+00 0.000e+00 0.000e+00",
            ",0,1,2\n0,0,0,1\n1,1,0,0",
            "0,1,2\n0,0,1\n1,0,0",
            "0,0,1\r\r\n1,0,0\r\r\n",
        ],
    );
    all_are_refused(&[
        ("\n0;0;1\n1;;0", "3:"),
        ("0.0,0.5\n0.0,0.0", "1:3: expected a cell of one character, found `0.5`"),
        ("0,0\n0,NaN", "2:3: expected a cell of one character, found `NaN`"),
        (",0,1\n1,0,0\n1,1,0", "3:1: expected a rising row number"),
    ]);
}

#[test]
fn a_square_may_stand_under_its_side() {
    all_read_as("2 2\n01\n00", &["2\n01\n00", "2\n0 1\n0 0"]);
    let ten = format!("10\n{}", "0000000000\n".repeat(10));
    let sides = Reader::new(ten.repeat(2).into_bytes().as_slice(), "", &ReadOptions::default())
        .unwrap()
        .map(|level| level.unwrap().width())
        .collect::<Vec<_>>();
    assert_eq!(sides, [10, 10]);
    all_are_refused(&[("3\n000\n000", "ends after 2 rows")]);
}

#[test]
fn spaces_are_ground_where_nothing_else_is() {
    all_read_as(
        "#####\n#S..#\n###.#\nE...#\n#####",
        &[
            "#####\n#S  #\n### #\nE   #\n#####",
            "  #####  \n  #S  #\n  ### # \n  E   #\n  #####",
            "['#####', '#S  #', '### #', 'E   #', '#####']",
        ],
    );
    all_are_refused(&[
        ("#####\n#S .#\n#E  #\n#####", "make the space a tile"),
        ("# S   # #\n#   # E #\n# #   # #", "do not line up"),
    ]);
    let spaced = read("# # # #\n# S   #\n# # E #", &[" =ground"]).unwrap_err();
    assert!(spaced.message().contains("every other character"), "{spaced}");
}

#[test]
fn the_callers_tiles_join_any_legend() {
    for (text, tiles, moves) in [
        ("110\n011", &["1=ground", "0=wall"][..], 3),
        ("S.\n.G", &["G=exit"], 2),
        ("@x$", &[r#"x={ tile = "arrow", direction = "right" }"#], 1),
        ("map = '@=$'", &["==ground"], 2),
        ("🐱⬜️\n⬛️🐟", &["🐱=start", "🐟=exit", "⬜️=ground", "⬛=wall"], 2),
    ] {
        assert_eq!(par(&read(text, tiles).unwrap()), Some(moves), "{text}");
    }
}

#[test]
fn a_lattice_plays_as_the_same_maze_in_blocks() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let (width, height, room) =
            (2 * random.between(2, 6) + 1, 2 * random.between(2, 6) + 1, random.between(1, 4));
        let mut map = random.maze(width, height);
        random.add_loops(&mut map, 2);
        let is_wall = |row: usize, column: usize| map[row][column] == b'#';
        let mut blocks = String::new();
        let mut lattice = String::new();
        for row in 0..height {
            for column in 0..width {
                let is_post = row % 2 == 0 && column % 2 == 0;
                let end = [((1, 1), "S"), ((height - 2, width - 2), "E")]
                    .into_iter()
                    .find(|end| end.0 == (row, column));
                blocks += end.map_or(if is_post || is_wall(row, column) { "#" } else { "." }, |end| end.1);
                lattice += &match (column % 2, is_wall(row, column)) {
                    _ if is_post => "+".into(),
                    (0, is_wall) => if is_wall { "|" } else { " " }.into(),
                    (_, true) => "-".repeat(room),
                    (_, false) => format!("{:room$}", end.map_or("", |end| end.1)),
                };
            }
            blocks += "\n";
            lattice = lattice.trim_end_matches(' ').to_owned() + "\n";
        }
        assert_eq!(
            par(&read(&lattice, &[]).unwrap()).map(|moves| 2 * moves),
            par(&read(&blocks, &[]).unwrap()),
            "{lattice}"
        );
    }
}

#[test]
fn a_lattice_is_entered_by_its_gaps() {
    let level = read("+  +--+\n|     |\n+--+  +\n|      \n+--+--+", &[]).unwrap();
    assert_eq!((level.starts()[0].to_string(), par(&level)), ("1:1".into(), Some(2)));
    all_are_refused(&[
        ("+--+--+\n|     |\n+--+--+", "expected 2 rooms with a gap"),
        ("+--+--+\n|S   E|\n+--+-+", "3:6"),
        ("+--+--+\n|S   E|", "to close the maze"),
        ("+--+\n|SE|\n+--+", "at most one thing"),
    ]);
}

#[test]
fn messages_use_plain_words_and_suggest_only_near_misses() {
    let said = |text: &str| read(text, &[]).unwrap_err().to_string();
    assert!(said(r#"{"map":"@$","titel":"x"}"#).contains("did you mean `title`"));
    assert!(!said(r#"{"map":"@$","remarks":"x"}"#).contains("did you mean"));
    assert!(said(r#"{"map":"@$","rules":{"walkers":"x"}}"#).contains("expected a whole number"));
    assert!(said("1 3 9\nS.T").contains("a header of 3 numbers"));
    assert_eq!(
        par(&read(
            r#"{"version":1.0,"map":"@$","rules":{"directions":8.0},"expect":{"moves":{"min":1.0}}}"#,
            &[]
        )
        .unwrap()),
        Some(1)
    );
    let open = |text: &'static str, name| {
        Reader::new(text.as_bytes(), name, &ReadOptions::default()).map(Iterator::count)
    };
    assert!(open("[gd_scene format=3]", "a.scn").unwrap_err().message().contains("Godot"));
    assert_eq!(open("local maze = {{0, 0}}", "a.lua").unwrap(), 1);
}
