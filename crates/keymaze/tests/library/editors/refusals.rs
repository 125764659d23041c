//! Files that are refused, and what the error says.

use keymaze::{ErrorKind, Level, Limits, Mapping, Stop};
use serde_json::json;

use super::{
    assert_refused, folder, json_with_object, layer, map, open, options, picture, read, with_objects,
};

#[test]
fn refusals_name_their_cause() {
    for (text, cause) in [
        (map(1, 1, "").replace("orthogonal", "hexagonal"), "hexagonal"),
        (map(2, 1, &layer("1,7")), "unpaired"),
        (map(1, 1, &["1", "4"].map(layer).concat()), "two features share the cell 1:1"),
        (map(1, 1, &["6", "1"].map(layer).concat()), "over a pit"),
        (with_objects("<object type='lock' x='10' width='20' height='10'/>"), "wider than a cell"),
        (with_objects("<object type='gem' x='-50'/>"), "outside the map"),
        (map(100_000, 100_000, ""), "past the limit"),
        (map(1, 1, &["<group>", "</group>"].map(|tag| tag.repeat(100_000)).concat()), "nest more than"),
        (map(1, 1, &"<group>".repeat(100_000)), "XML is damaged"),
        (map(1, 1, &"<group xmlns:a='b'/>".repeat(65)), "64 namespaces"),
        (format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{}", map(1, 1, "")), "entities"),
        (map(1, 1, "<layer>"), "XML is damaged"),
    ] {
        assert_refused(read(&text, ""), cause);
    }
    for mapping in ["emty = 'pit'", "tiles = [{ when = {}, is = 'wal' }]", "expect.move = 3"] {
        assert!(mapping.parse::<Mapping>().is_err(), "{mapping}");
    }
}

#[test]
fn nothing_vanishes_or_is_guessed() {
    let thin = r#"<object type="wall" x="10" y="0"><polygon points="0,0 2,0 2,30 0,30"/></object>"#;
    assert_refused(read(&with_objects(thin), ""), "covers the centre of no cell");
    let north = r#"<object type="arrow" x="15" y="5"><properties><property name="direction" value="north"/></properties></object>"#;
    assert_refused(read(&with_objects(north), ""), "`north`");
}

#[test]
fn a_missing_coordinate_is_not_zero() {
    for (shape, corner, cause) in
        [("polygon", json!({ "y": 1 }), "`x`"), ("polyline", json!({ "x": 1 }), "`y`")]
    {
        let text = json_with_object(json!({ "type": "wall", shape: [{ "x": 0, "y": 0 }, corner] }));
        let error = read(&text, "").unwrap_err();
        assert!(
            error.message().contains(cause) && error.line().is_some() && error.help().is_none(),
            "{error}"
        );
    }
    assert_refused(
        read(&with_objects("<object type='wall' x='25'><polygon points=',5'/></object>"), ""),
        "a number",
    );
    assert_refused(read(&with_objects("<object type='wall' x='25'><polygon/></object>"), ""), "no corners");
}

#[test]
fn errors_have_their_kind_and_name_no_flag() {
    let in_ldtk = json!({ "defs": {}, "levels": [{ "identifier": "A", "externalRelPath": "none.ldtkl" }] });
    let chunk = "<layer><data encoding='csv'><chunk x='0' y='0' width='2000' height='2000'/></data></layer>";
    for (text, kind) in [
        (map(1, 1, ""), ErrorKind::Invalid),
        (map(1, 1, &layer("8")), ErrorKind::Invalid),
        (map(1, 1, "").replace("orthogonal", "hexagonal"), ErrorKind::Unsupported),
        (map(1, 1, &["<group>", "</group>"].map(|tag| tag.repeat(99)).concat()), ErrorKind::TooLarge),
        (map(1, 1, "<tileset source='none.tsx'/>"), ErrorKind::Io),
        (in_ldtk.to_string(), ErrorKind::Io),
        (map(1, 1, chunk).replace("<map ", "<map infinite='1' "), ErrorKind::Stopped(Stop::Memory)),
    ] {
        let mut options = options("");
        options.limits = Limits::default().with_memory(8 << 20);
        let error = Level::parse_with(&text, &options).unwrap_err();
        assert_eq!((error.kind(), error.to_string().contains("--")), (kind, false), "{error}");
    }
}

#[test]
fn xml_that_is_cut_off_is_blamed_where_it_ends() {
    let error = read("<map width=\"1\">\n<layer>\n<data>1,", "").unwrap_err();
    assert!(error.line() == Some(3) && error.message().contains("cut off"), "{error}");
}

#[test]
fn a_wall_may_not_hide_what_wins_a_level() {
    let wall = "<object type='wall' x='10' y='0' width='20' height='10'/>";
    let under_wall = |class: &str, width: u8| {
        with_objects(&format!("<object type='{class}' x='10' y='0' width='{width}' height='10'/>{wall}"))
    };
    for class in ["start", "exit", "gem", "key", "small-key", "switch", "plate", "target"] {
        let error = read(&under_wall(class, 10), "").unwrap_err();
        let (covered, wall) = error.message().split_once(" is covered by ").unwrap();
        assert!(covered.starts_with(&format!("the {}", class.replace('-', " "))), "{error}");
        assert_eq!(wall, "the wall on layer `things` at 1:2");
    }
    assert_refused(read(&under_wall("exit", 20), ""), "is covered");
    assert_eq!(picture(&read(&under_wall("exit", 30), "").unwrap()), "swwe/..../....");
    assert_eq!(picture(&read(&under_wall("door", 10), "").unwrap()), "sww./..../....");
    let placed = read(&with_objects(wall), "place = [{ at = '1:3', is = 'exit' }]");
    assert_refused(placed, "the exit from `[[place]]` is covered");

    let mut options = options("");
    options.exits = vec!["3:4".parse().unwrap()];
    assert_eq!(picture(&Level::parse_with(&under_wall("exit", 10), &options).unwrap()), "sww./..../...e");
}

#[test]
fn a_value_of_the_wrong_type_is_refused_in_plain_words() {
    assert_refused(
        read(&json_with_object(json!({ "width": "wide" })), ""),
        r#"expected a number, found "wide""#,
    );
    assert_refused(read(&json_with_object(json!({ "gid": -1 })), ""), "expected a whole number, found -1");
    for mapping in ["tiles = [3]", "place = [3]", "expect = 3", "tiles = [{ when = { properties = 3 } }]"] {
        let error = mapping.parse::<Mapping>().unwrap_err();
        assert!(error.message().contains("expected a table") && error.line().is_some(), "{error}");
    }
}

#[test]
fn a_faulty_mapping_is_blamed_at_its_fault() {
    for (mapping, line, expected) in [
        ("[tiles]\nwhen = {}\nis = 'wall'", 1, "expected `[[tiles]]`, in double brackets"),
        ("[place]\nat = '1:1'\nis = 'wall'", 1, "expected `[[place]]`, in double brackets"),
        ("[[tiles]]\nwhen = {}\nis = 'wal'", 3, "did you mean `wall`?"),
        ("tileset_paths = 'res'", 1, "expected a list of folders"),
        ("empty = 'wal'", 1, "unknown word `wal`"),
        ("[expect]\nsoftlocks = 0\nmoves = '3..4'", 3, "expected a count"),
        ("[expect]\nsoftlocks = 0\nmove = 3", 3, "did you mean `moves`?"),
        ("[[tiles]]\nwhen = { layer = 3.5 }\nis = 'wall'", 2, "a name in quotes"),
        (r#"tileset_paths = ["C:\Users"]"#, 1, "single quotes"),
    ] {
        let error = mapping.parse::<Mapping>().unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_file_without_its_content_is_named_as_such() {
    let pointer = "version https://git-lfs.github.com/spec/v1\nsize 1\n";
    let with_tileset = map(1, 1, "<tileset firstgid='20' source='set.tsx'/>");
    for (text, cause) in [("", "is empty"), (pointer, "the file is a Git LFS pointer")] {
        let files = [("map.tmx", &*with_tileset), ("set.tsx", text), ("bare.tmx", text), ("bare.ldtk", text)];
        let folder = folder("no-content", &files);
        for name in ["map.tmx", "bare.tmx", "bare.ldtk"] {
            assert_refused(open(folder.join(name), &options("")), cause);
        }
    }
}

#[test]
fn a_draft_tells_apart_tiles_with_equal_properties_and_names_their_pictures() {
    let own = |id: u32, picture: &str| {
        format!(
            r#"<tile id="{id}"><properties><property name="solid" value="0"/></properties><image source="{picture}"/></tile>"#
        )
    };
    let tilesets = format!(
        r#"<tileset firstgid="20" name="own">{}{}</tileset><tileset firstgid="30" name="sheet" columns="4"><image source="all.png"/></tileset>"#,
        own(0, "hero.png"),
        own(1, "flag.png")
    );
    let text = map(4, 1, &(tilesets + &layer("20,30,36,21")));
    let error = read(&text, "").unwrap_err();
    let (_, draft) = error.help().unwrap().split_once("\n\n").unwrap();
    let mut entries = Vec::from_iter(draft.split("\n\n").map(String::from));
    for (picture, tile) in
        [("hero.png", "start"), ("flag.png", "exit"), ("row 1, column 1", "gem"), ("row 2, column 3", "pit")]
    {
        let entry = entries.iter_mut().find(|entry| entry.contains(picture)).expect(draft);
        *entry = entry.replace("unsupported", tile);
    }
    assert_eq!(super::picture(&read(&text, &entries.join("\n")).unwrap()), "sgpe");
}
