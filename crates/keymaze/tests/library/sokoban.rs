//! The formats `sokoban` and `inertia`: their layouts, their detection, and writing them.

use crate::common::random::Random;
use crate::common::read;
use keymaze::frontend::lurd;
use keymaze::{
    Format, Grade, Grader, Kind, Level, Limits, Objective, Position, Route, Writer, judge, replay,
};

/// The fewest moves are 3, with 2 pushes.
const RAGGED: &str = "  ####\n###  ##\n#@ $ .#\n#   ###\n#####\n";

const SMALL: &str = "#####\n#@$.#\n#####\n";

fn format(name: &str) -> Format {
    name.parse().unwrap()
}

fn sokoban(text: &str) -> Vec<Level> {
    read(text, Some("sokoban"))
        .into_iter()
        .map(|level| level.unwrap_or_else(|e| panic!("{text}\n{e}")))
        .collect()
}

fn rows(level: &Level) -> String {
    format("sokoban").rows(level).join("/")
}

fn judged(name: &str, level: &Level, objective: Objective) -> String {
    judge(&format(name), level, objective, &Limits::default()).unwrap()
}

#[test]
fn what_lies_outside_the_walls_becomes_wall() {
    assert_eq!(rows(&sokoban(RAGGED)[0]), "#######/###  ##/#@ $ .#/#   ###/#######");
    let level = &sokoban("######\n#+*$-#\n#_  _#\n######")[0];
    let tile = |column| level.tile(Position::new(1, column)).unwrap();
    assert_eq!([1, 2, 3, 4].map(|at| tile(at).kind), [Kind::Target, Kind::Target, Kind::Block, Kind::Ground]);
    assert!(tile(1).start && tile(2).block);
}

#[test]
fn a_block_outside_the_walls_stays_on_ground() {
    let level = &sokoban("#####\n#@$.#  $\n#####")[0];
    assert_eq!(level.tile(Position::new(1, 7)).unwrap().kind, Kind::Block);
    let text = Writer::new(&format("json")).level(level).unwrap();
    assert_eq!(text.parse::<Level>().unwrap().id(), level.id());
}

#[test]
fn the_judge_and_the_grader_count_moves_or_pushes() {
    let level = &sokoban(RAGGED)[0];
    for (objective, least) in [(Objective::Moves, "3\n"), (Objective::Pushes, "2\n")] {
        assert_eq!(judged("sokoban", level, objective), least);
        let grade = |output: &str| {
            let grader = Grader::new(&format("sokoban"), output.as_bytes());
            grader.minimizing(objective).grade(level, &Limits::default()).unwrap()
        };
        assert_eq!((grade(least), grade("4") == Grade::Accepted), (Grade::Accepted, false));
    }
    assert_eq!(judged("sokoban", &sokoban("#####\n#$@.#\n#####")[0], Objective::Moves), "-1\n");
}

#[test]
fn lurd_has_capitals_for_pushes_and_reads_back() {
    let level = &sokoban(RAGGED)[0];
    let route = Route::parse("durRR", level.rules()).unwrap();
    assert_eq!((lurd(level, &route).as_deref(), replay(level, &route).status.code()), (Some("durRR"), "won"));
    assert_eq!(lurd(&"@.$".parse().unwrap(), &route), None);
}

#[test]
fn files_read_alike_however_they_are_saved() {
    let text = format!("{RAGGED}\n{SMALL}");
    let expected: Vec<_> = sokoban(&text).iter().map(rows).collect();
    for variant in [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r\r\n"),
        text.replace('\n', "  \t\n"),
        text.replace(' ', "-"),
        text.replace(' ', "\u{a0}"),
        text.replace("#\n", "# ; a remark\n"),
        format!("\t{}", text.replace('\n', "\n\t")),
        format!("   {}", text.replace('\n', "\n   ")),
        format!("```\n{RAGGED}```\n```\n{SMALL}```"),
        format!("{RAGGED}\n\u{feff}{SMALL}"),
        format!("; 1\n{RAGGED}; 2\n{SMALL}"),
        format!("# My levels\n*****\nLevel 1\n.......\n{RAGGED}-----\n#2\n{SMALL}\nBy me@example.org, $5."),
        format!("#########\nA banner\n#########\nOne\n{text}"),
        text.replace('@', "p").replace('$', "b"),
        text.replace('\n', "\n\n"),
        format!("{RAGGED}-----\n{SMALL}"),
        format!("{RAGGED}Comment:\n#####\n#@$.#\nComment-End:\n{SMALL}"),
        "2-4#|3#2-2#|#p-b-.#|#3-3#|5#|\n5#|#@$.#|5#".into(),
        "  4#\n3#2 2#|#@(-$)-.#\n#3-3#\n5#\n\n5(#)\n#@$.#\n5#".into(),
    ] {
        assert_eq!(sokoban(&variant).iter().map(rows).collect::<Vec<_>>(), expected, "{variant}");
    }
}

#[test]
fn titles_stand_above_a_map_or_in_a_field_below_it() {
    for (text, expected) in [
        (format!("; A set\n\n; 1\n\n{SMALL}\n; 2\n\n{SMALL}"), ["1", "2"]),
        (format!("Title: Set\n\n1\n{SMALL}Author: A\nTitle: a\nDate: 1\n\n2\n{SMALL}Title: b"), ["a", "b"]),
        (format!("Title: a\nAuthor: A\n{SMALL}Title: b\n{SMALL}"), ["a", "b"]),
        (format!("Title: Set\n\n{SMALL}\nTitle: a\n\n{SMALL}\nTitle: b"), ["a", "b"]),
        (format!("Title: a\n\n{SMALL}\nTitle: b\n\n{SMALL}"), ["a", "b"]),
        (format!("{SMALL}Title: a\n{SMALL}Title: ?"), ["a", "?"]),
        (format!("1.\n{SMALL}\n2.\n{SMALL}"), ["1.", "2."]),
        (format!("; A set\n\n{SMALL}; 1\n; Copyright: x\n\n{SMALL}; 2\n; Copyright: x\n"), ["1", "2"]),
        (format!("; A set\n; By me\n\n{SMALL}; 1\n\n{SMALL}; 2\n"), ["1", "2"]),
        (format!(":: Notes\nDate Created: 1\n\nOne\n\n{SMALL}\nSolution\nR\n\n3D\n\n{SMALL}"), ["One", "3D"]),
    ] {
        let titles: Vec<_> =
            sokoban(&text).iter().map(|level| level.notes().title.clone().unwrap()).collect();
        assert_eq!(titles, expected, "{text}");
    }
}

#[test]
fn a_stored_solution_is_the_levels_own() {
    for (notes, expected) in [
        ("Solution\nr2R", Some("rRR")),
        ("Solution: rRR", Some("rRR")),
        ("\nSaved game\nr*R\n\nBest\nd u\nr2(R)\nTime: 1", Some("durRR")),
        ("\nSnapshot\nrRR\n\nSolution 1/0\nr", Some("r")),
        ("\nReverse Solution\n[]LL\n\nSaved game\nrR", None),
        ("Comment: no solution known\nlurdlurd", None),
        ("\nrRR", Some("rRR")),
    ] {
        let levels = sokoban(&format!("{RAGGED}{notes}\n\n{SMALL}"));
        assert_eq!(levels[0].notes().solution.as_deref(), expected, "{notes}");
        assert_eq!(*levels[1].notes(), Default::default(), "{notes}");
    }
}

#[test]
fn a_route_may_have_counts_before_moves_and_groups() {
    let route = |text| Route::parse(text, &Default::default()).map(|route| route.to_string()).ok();
    assert_eq!(route("uDld2RU").as_deref(), Some("UDLDRRU"));
    assert_eq!(route("2(2(dr)R)").as_deref(), Some("DRDRRDRDRR"));
    assert_eq!([route("R3U"), route("u0R"), route("u9999999R"), route("2(u")], [None, None, None, None]);
}

#[test]
fn a_row_with_no_wall_lies_within_its_board() {
    let level = &sokoban(&format!("## ##\n-\n ***\n{SMALL}"))[0];
    assert_eq!(rows(level), "#####/#####/#***#/#####/#@$.#/#####");
}

#[test]
fn an_slc_collection_is_read_in_the_encoding_that_it_declares() {
    let rows: String = RAGGED.lines().map(|row| format!("<L>{row}</L>\n")).collect();
    let text = |encoding: &str| {
        format!(
            "<?xml version='1.0' encoding='{encoding}'?>\n<SokobanLevels><Title>Set</Title><LevelCollection Copyright='A &amp; B'>\n\
             <Level Id='Café &amp; co'>\n{rows}</Level><Level Id='2'><L>#@x#</L></Level>\n\
             <Level><L>###</L><L/>{rows}</Level></LevelCollection></SokobanLevels>"
        )
    };
    let latin: Vec<u8> = text("ISO-8859-1").chars().map(|c| c as u8).collect();
    let utf16 = format!("\u{feff}{}", text("UTF-16")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text("utf-8").into_bytes(), latin, utf16] {
        for format in [None, Some("sokoban")] {
            let [first, second, third] = &read(&bytes, format)[..] else { panic!("expected three levels") };
            let (first, third) = (first.as_ref().unwrap(), third.as_ref().unwrap());
            assert_eq!(first.notes().title.as_deref(), Some("Café & co"));
            assert_eq!([first, third].map(crate::common::par), [Some(3), Some(3)]);
            assert_eq!(second.as_ref().unwrap_err().line(), Some(9));
        }
    }
    let cut_off = read(text("utf-8").replace("</SokobanLevels>", ""), None).remove(0).unwrap_err();
    assert!(cut_off.message().contains("cut off"), "{cut_off}");
    let stray = read(text("utf-8").replace("A &amp; B", "A & B"), None).remove(0).unwrap_err();
    assert!(stray.message().contains("XML is damaged") && stray.line() == Some(2), "{stray}");
}

#[test]
fn a_damaged_map_is_placed_and_explained() {
    for (name, text, line, column, words) in [
        ("sokoban", "#####\n#@$.#\n", 2, 2, "open at 2:2"),
        ("sokoban", "####\n###  ##\n#@ $ .#\n#######", 2, 5, "leading spaces"),
        ("sokoban", "#####\n#@$.#\n#x  #\n#####", 3, 2, "unknown character `x`"),
        ("sokoban", "#####\n#@$.#\n#   x\n#####", 2, 2, "do not enclose"),
        ("sokoban", "\t####\n#####\n#@$.#\n#####", 1, 1, "U+0009"),
        ("sokoban", "; 1\n  ######\n  #@$.+#\n  ######", 3, 7, "a second at 2:5"),
        ("sokoban", "#####\n# $.#\n#####", 1, 1, "no start: expected one `@`"),
        ("sokoban", "5#|#@$x#|5#", 1, 4, "unknown character `x`"),
        ("sokoban", "2(5#|#@$.#|5#", 1, 1, "unknown character `2`"),
        ("sokoban", "99999999#\n#@$.#\n5#", 1, 1, "unknown character `9`"),
        ("sokoban", "@$.", 1, 1, "do not enclose"),
        ("sokoban", "Only words", 1, 1, "no line is a row"),
        ("inertia", "2x2:Sgb", 1, 8, "has 3 cells, but 2x2 needs 4"),
        ("inertia", "2x2:Sg?b", 1, 7, "unknown character `?`"),
        ("inertia", "2x2:SgbS", 1, 8, "a second at 2:2"),
        ("inertia", "\n2x2:sgbb", 2, 5, "no start"),
        ("inertia", "10x8#12345", 1, 1, "random seed"),
        ("inertia", "Sgbb", 1, 1, "`WIDTHxHEIGHT:`"),
        ("inertia", "99999999999999999999x9:S", 1, 1, "past the limit"),
    ] {
        let error = read(text, Some(name)).remove(0).expect_err(text);
        assert!(error.to_string().contains(words), "{text:?}: {error}");
        assert_eq!((error.line(), error.column()), (Some(line), Some(column)), "{error}");
    }
}

#[test]
fn a_bad_level_does_not_hide_the_next() {
    for (name, text) in [
        ("sokoban", format!("{SMALL}\n####\n#@?#\n####\n\n{SMALL}")),
        ("inertia", "2x1:Sg\n2x1:S\n\n2x1:gS".into()),
    ] {
        assert_eq!(read(text, Some(name)).iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    }
}

#[test]
fn in_inertia_the_last_gem_counts_only_if_the_ball_survives() {
    for (text, moves) in
        [("4x1:Sgbw", "1\n"), ("4x1:Sgbm", "-1\n"), ("3x3:Sbbbgbbbs", "1\n"), ("4x1:Ssgb", "2\n")]
    {
        assert_eq!(judged("inertia", &text.parse().unwrap(), Objective::Moves), moves, "{text}");
    }
}

#[test]
fn they_are_written_as_they_are_read() {
    for (name, text) in [
        ("sokoban", "######\n#+*$ #\n#    #\n######\n\n#####\n#@$.#\n#####\n"),
        ("inertia", "3x2:Sgbwms\n2x1:gS\n"),
    ] {
        let mut writer = Writer::new(&format(name));
        let levels = read(text, Some(name)).into_iter().map(Result::unwrap);
        assert_eq!(levels.map(|level| writer.level(&level).unwrap()).collect::<String>(), text);
    }
}

#[test]
fn mangled_files_never_panic_and_read_back_as_written() {
    let (mut good, mut bad) = (0, 0);
    for seed in 0..20_000 {
        let random = &mut Random::new(seed);
        let (name, text) =
            random.pick(&[("sokoban", RAGGED), ("sokoban", SMALL), ("inertia", "3x2:Sgbwms\n")]);
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..random.between(1, 3) {
            let (at, byte) = (random.below(bytes.len() + 1), random.pick(b"\n\r\t  ##;:x09@$.*+gS\xff\xc2`"));
            bytes.splice(at..bytes.len().min(at + random.below(2)), (random.below(4) > 0).then_some(byte));
        }
        for level in read(&bytes, random.pick(&[None, Some(name)])) {
            let written = level.and_then(|level| Ok((Writer::new(&format(name)).level(&level)?, level)));
            let Ok((text, level)) = written.inspect_err(|_| bad += 1) else { continue };
            let back = read(&text, Some(name)).remove(0).unwrap();
            assert_eq!(crate::common::par(&back), crate::common::par(&level), "{text}");
            good += 1;
        }
    }
    assert!(good > 1000 && bad > 1000, "{good} good, {bad} bad");
}

#[test]
fn damaged_xml_gets_its_cause_and_advice() {
    let with = |inner: &str| format!("<SokobanLevels>{inner}</SokobanLevels>");
    for (text, cause, advice) in [
        (with("Tom & Jerry"), "an `&` stands alone", "`&amp;`"),
        (with("&copy;"), "`&copy;` is unknown", "the character itself"),
        (with("a\u{c}b"), "it may not hold U+000C", "delete"),
        (with("<!-- -- -->"), "a comment holds `--`", "remove the dashes"),
        (with("<a xsi:b=''/>"), "the prefix `xsi:` is not declared", "`xmlns:`"),
        (with("<br>"), "expected `</br>`, found `</SokobanLevels>`", "close"),
        (with("<a b='' b=''/>"), "`b` is given twice", "remove"),
        (with("<me@example.org>"), "`<name key=\"value\">`", "`&lt;`"),
        (with("") + "\n\u{1a}", "no part of an element", "delete"),
        (format!("<!-- a -->\n<?xml version='1.0'?>{}", with("")), "not at the start", "remove"),
    ] {
        let reader = keymaze::Reader::new(text.as_bytes(), "a.slc", &keymaze::ReadOptions::default());
        let error = reader.and_then(|mut levels| levels.next().unwrap()).unwrap_err();
        assert!(error.message().ends_with(cause) && error.help().unwrap().contains(advice), "{error}");
    }
}
