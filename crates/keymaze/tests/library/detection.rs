//! Detection gives the one reading of a file, or names the cause and the setting for each of two.

use keymaze::frontend::Setting;
use keymaze::{Error, Goal, Level, ReadOptions, Reader, Writer};

use crate::common::par;

/// The options that some words such as `format=maze` or `G=exit` give.
fn options(words: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    for word in words.split_whitespace() {
        match word.split_once('=').unwrap() {
            ("format", name) => options.format = Some(name.parse().unwrap()),
            ("start", cell) => options.start = Some(cell.parse().unwrap()),
            ("exit", cell) => options.exits.push(cell.parse().unwrap()),
            ("ground", ground) => options.rules.ground = Some(ground.parse().unwrap()),
            ("goal", goal) => options.rules.goal = Some(goal.parse().unwrap()),
            _ => options.legend.push(word.parse().unwrap()),
        }
    }
    options
}

/// The format of a spreadsheet's file, and its first level.
fn read(text: &str, words: &str) -> Result<(String, Level), Error> {
    let mut reader = Reader::new(text.as_bytes(), "map.csv", &options(words))?;
    Ok((reader.format().name().into(), reader.next().unwrap()?))
}

#[track_caller]
fn all_read_as(cases: &[(&str, &str, &str, Option<u64>)]) {
    for &(text, words, format, moves) in cases {
        let (found, level) = read(text, words).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!((found.as_str(), par(&level)), (format, moves), "{text}");
    }
}

/// Each case has a word of the cause, and the settings that the advice ends with.
#[track_caller]
fn all_are_refused(cases: &[(&str, &str, &str, &str)]) {
    let spell = |setting: &Setting| match setting {
        Setting::Format(name) => Some(format!("format={name}")),
        Setting::Tile(c, tile) => Some(format!("{c}={tile}")),
        other => Some(format!("{other:?}")),
    };
    for &(text, words, cause, settings) in cases {
        let error = read(text, words).expect_err(text).spell_settings(spell);
        let advised = error.help().unwrap().split_once(", as in ").map_or("", |(_, settings)| settings);
        assert!(error.message().contains(cause), "{text}\n{error}");
        assert_eq!(advised.replace('`', ""), settings, "{text}");
    }
}

#[test]
fn two_formats_that_could_differ_are_both_named() {
    let room = "3 3\nS..\n...\n..E";
    all_are_refused(&[
        (room, "", "floor in one, and ice in the other", "format=maze or format=swipe-bo"),
        ("1 3\nS-E", "-=ground", "ice", "format=maze or format=swipe-bo"),
        ("1 5\nS.E.T", "", "`E` is the exit in one, and the door", "format=maze or format=pluto"),
        ("S..\n..F", "", "ice or floor", "format=westminster or F=exit"),
        ("@00\n00$", "", "`0` may be a block or ground", "format=native or 0=ground"),
    ]);
    all_read_as(&[
        (room, "format=maze", "maze", Some(4)),
        (room, "ground=floor", "maze", Some(4)),
        (room, "ground=ice", "swipe-bo", None),
        ("1 4\nS.KE", "", "swipe-bo", Some(1)),
        ("1 3\nS.T", "", "maze", Some(2)),
        ("S..\n..E", "", "maze", Some(3)),
        ("S..\n..F", "F=exit", "maze", Some(3)),
        ("@00\n00$", "0=ground", "native", Some(3)),
        ("2 2\nS.\n..", "exit=2:2", "maze", Some(2)),
        ("@0.?$", "", "native", None),
        ("@?$", "", "native", Some(2)),
        ("3x1:Sgw", "", "inertia", Some(1)),
        ("3x1:\n1 3\nS.T", "", "maze", Some(2)),
    ]);
}

#[test]
fn a_maze_whose_exit_is_not_marked_is_no_vault() {
    all_are_refused(&[
        ("@..\n#.E", "", "no exit", "E=exit or Exit"),
        ("['@.#', '..X']", "", "no exit", "X=exit or Exit"),
        ("@.a\n\n@?a", "", "may not have `?`", "format=native or format=vault"),
        ("#..\n...", "start=2:1", "no exit", "E=exit or Exit"),
    ]);
    all_read_as(&[
        ("@..\n#.E", "E=exit", "native", Some(3)),
        ("@.a\n#.E", "E=exit", "native", Some(3)),
        ("@.#", "goal=collect", "vault", Some(0)),
        ("@.#", "format=vault", "vault", Some(0)),
        ("@.\n\n@.a", "", "vault", Some(0)),
    ]);
}

#[test]
fn the_advice_for_an_unknown_character_follows_what_the_map_lacks() {
    all_are_refused(&[
        ("S.#\n..G", "", "`G`", "G=exit"),
        ("2 3\nS..\n..F", "", "`F`", "F=exit"),
        ("A.#\n..B", "", "`A`", "A=start"),
        ("A.#\n..B", "A=start", "no exit", "B=exit or Exit"),
        ("SXX\n..E", "", "`X`", "X=wall"),
        ("Soo\n#oE", "", "`o`", "o=ground"),
        ("%%%%\n%S.%\n%%%%", "", "`%`", "%=wall"),
        ("# #\n# #\n## ", "", "no start", "Start"),
        ("A.B", "start=1:2 exit=1:3", "holds the door", "B=exit"),
        ("S.?\n#.E", "", "`?`", "?=TILE"),
    ]);
}

#[test]
fn words_above_a_bare_map_may_be_a_title() {
    all_are_refused(&[
        ("start\n@.#.$\n..#..", "", "title", "format=native"),
        ("Map:\n\n@.#$\n..#.", "", "title", "format=native"),
        ("10/12/20\n@..#...$", "", "title", "format=native"),
        ("@#$\n.#.\n\ntwo\n@#$\n.#.", "", "title", "format=native"),
        ("@.#$\n..#.\nDone", "", "title", "format=native"),
        ("http://ab.c\n@.........$", "", "title", "format=native"),
        ("3x3:\n@..$", "", "title", "format=native"),
        ("#Maze\n@.#.$", "", "title", "format=native"),
        ("Level #1\n@.#....$", "", "title", ""),
        ("Maze one\n+--+--+\n|S   E|\n+--+--+", "", "title", ""),
        ("# my maze\nS.#E", "", "title", ""),
        ("Level 10\nby Ann\n000\n010", "", "title", ""),
    ]);
    all_read_as(&[
        ("start\n@.#.$\n..#..", "format=native", "native", Some(6)),
        ("@....\nabc/.\nABC.$", "", "native", Some(6)),
        ("abc..\n@.#.$", "", "native", Some(6)),
        ("@#$\nabc", "", "native", Some(4)),
        ("S010\n000E", "", "binary", Some(4)),
        ("ST\n.#", "", "maze", Some(1)),
    ]);
}

#[test]
fn a_heading_above_a_table_is_passed_over_unless_it_could_be_a_row() {
    for heading in
        ["Garden plan,,\n", "A,B,C", "x,y,z", "1,2,3", "V1,V2,V3", "# by hand", "Plan,1\n,,\nDate,2024-01-02"]
    {
        let text = format!("{heading}\n0,0,1\n1,0,0");
        for text in [text.replace(',', ";"), text.replace(',', "\t"), text] {
            all_read_as(&[(&text, "", "binary", Some(3)), (&text, "format=binary", "binary", Some(3))]);
        }
    }
    all_are_refused(&[
        ("0,1\n0,0\n1,0", "", "header", "format=binary"),
        ("a,b,c\n@,#,$", "", "column names", "format=native"),
        ("0,0,\n0,0,", "", "empty cell", "format=binary"),
        ("0,O,1\n0,0,0", "", "`O`", "O=TILE"),
    ]);
    all_read_as(&[
        ("0,1\n0,0\n1,0", "format=binary", "binary", Some(3)),
        ("a,b,c\n@,#,$", "format=native", "native", Some(4)),
        ("0,0,\n0,0", "", "binary", Some(2)),
        ("#,#,#\nS,.,E", "", "maze", Some(2)),
        ("\"\",\"V1\",\"V2\"\n\"1\",0,1\n\"2\",0,0", "", "binary", Some(2)),
        ("index,a,b\n0,0,1\n1,0,0", "", "binary", Some(2)),
    ]);
}

#[test]
fn sokoban_is_known_in_every_spelling() {
    let rows = ["######", "#@ $.#", "#    #", "######"];
    let text = rows.join("\n");
    for text in [
        text.replace(' ', "-"),
        text.replace(' ', "_"),
        text.replace('@', "p").replace('$', "b"),
        format!("Level one\n{text}"),
        format!("4 6\n{text}"),
        format!("{rows:?}"),
        "6#|#@-$.#|#4-#|6#".into(),
        text,
    ] {
        all_read_as(&[(&text, "", "sokoban", Some(2))]);
    }
    all_are_refused(&[
        ("#####\n#@$.#\n#####", "", "box", "format=native or format=sokoban"),
        ("#######\n#@-$$.#\n#-----#\n#######", "", "box", "format=native or format=sokoban"),
    ]);
    all_read_as(&[
        ("#####\n#@$.#\n#####\n\n######\n#@ $.#\n######", "", "sokoban", Some(1)),
        ("#####\n#@.$#\n#####", "", "native", Some(2)),
        ("# # # # #\n# @ $ . #\n# # # # #", "", "native", Some(1)),
        ("######\n#@  $#\n######", "", "native", Some(3)),
        ("######\n#@_.$#\n#....#\n######", "", "native", Some(3)),
    ]);
}

#[test]
fn a_bare_map_with_targets_and_no_exit_is_won_by_covering_them() {
    all_read_as(&[
        ("@0:", "", "native", Some(1)),
        ("['@0:']", "", "native", Some(1)),
        ("@0:", "format=native", "native", Some(1)),
        (".PB.C", "P=start B=block C=target", "maze", Some(2)),
        ("0230", "2=block 3=target", "binary", Some(1)),
        ("@0:", "goal=exit", "native", None),
        ("{\"map\": \"@0:\"}", "", "native", None),
    ]);
    let mut options = ReadOptions::default();
    options.goal_follows_map = true;
    assert_eq!(Level::parse_with("map = '@0:'", &options).unwrap().rules().goal, Goal::Collect);
    let written = |text: &str| Writer::new(&"map".parse().unwrap()).level(&text.parse().unwrap()).ok();
    assert_eq!([written("@0:"), written("map = '@0:'")], [Some("@0:\n".into()), None]);
}

#[test]
fn mazes_as_other_programs_draw_them() {
    all_read_as(&[
        ("# ###\n#   #\n### #", "start=1:2 exit=3:4", "maze", Some(4)),
        ("o---o---o\n| S | G |\no   o   o\n|       |\no---o---o", "", "lattice", Some(3)),
        ("grid = {{0,0},  // top\n{1,0}};//2", "", "binary", Some(2)),
        ("grid = [[0,0],\n[1,0]] #two (of four)", "", "binary", Some(2)),
    ]);
    all_are_refused(&[
        ("# # # #\n# S   #\n#   E #", "", "a space may be a cell", ""),
        ("title Sheds\nOBJECTS\nWall\nLEVELS\n#P#", "", "PuzzleScript", ""),
    ]);
}
