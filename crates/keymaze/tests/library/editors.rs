//! Tiled and LDtk files, read through a mapping.
#![cfg(feature = "editors")]

use std::io::Write;
use std::path::{Path, PathBuf};

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use keymaze::{
    Direction, Error, ErrorKind, Ground, Kind, Level, Limits, Mapping, Position, Range, ReadOptions, Reader,
    Stop, Tile,
};
use serde_json::{Value, json};

/// Numbered from 1 in a map.
const TILES: &str = r#"<tile id="0" type="Player"/><tile id="1" class="goal"/><tile id="2" type="wall"/>
    <tile id="3" type="arrow"><properties><property name="direction" value="right"/></properties></tile>
    <tile id="4" type="ice"/><tile id="5" type="pit"/><tile id="6" type="portal"/>
    <tile id="7" type="Lava"><properties><property name="heat" type="int" value="9"/></properties></tile>"#;

pub fn map(width: usize, height: usize, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="10" tileheight="10">
        <tileset firstgid="1" name="set" tilewidth="10" tileheight="10">{TILES}</tileset>{body}</map>"#
    )
}

pub fn layer(csv: &str) -> String {
    format!(r#"<layer name="main"><data encoding="csv">{csv}</data></layer>"#)
}

pub fn with_objects(objects: &str) -> String {
    let start = r#"<object type="spawn" x="1" y="1"/>"#;
    map(4, 3, &format!(r#"<objectgroup name="things">{start}{objects}</objectgroup>"#))
}

pub fn options(mapping: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.mapping = Some(mapping.parse().unwrap());
    options
}

pub fn read(text: &str, mapping: &str) -> Result<Level, Error> {
    Level::parse_with(text, &options(mapping))
}

pub fn tile(level: &Level, row: usize, column: usize) -> Tile {
    level.tile(Position::new(row, column)).unwrap()
}

/// The first letter of each cell's kind, with `.` for ground and `/` between rows.
pub fn picture(level: &Level) -> String {
    let letter = |kind: Kind| if kind == Kind::Ground { "." } else { &kind.word()[..1] };
    let row =
        |row| (0..level.width()).map(|column| letter(tile(level, row, column).kind)).collect::<String>();
    (0..level.height()).map(row).collect::<Vec<_>>().join("/")
}

#[track_caller]
fn assert_refused(level: Result<Level, Error>, cause: &str) {
    let report = level.unwrap_err().to_string();
    assert!(report.contains(cause), "{report}");
}

fn folder(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("editors").join(name);
    for (path, text) in files {
        std::fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.join(path), text).unwrap();
    }
    folder
}

fn open(path: PathBuf, options: &ReadOptions) -> Result<Level, Error> {
    Reader::open(path, options)?.next().unwrap()
}

#[test]
fn every_encoding_gives_the_same_level() {
    let raw: Vec<u8> = [1u32, 0, 3, 2].iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&raw).and(zlib.write_all(&raw)).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    for (name, bytes) in
        [("", raw), ("gzip", gzip.finish().unwrap()), ("zlib", zlib.finish().unwrap()), ("zstd", zstd)]
    {
        let data = base64::engine::general_purpose::STANDARD.encode(bytes);
        let layer = format!("<layer><data encoding='base64' compression='{name}'>\n {data}\n</data></layer>");
        assert_eq!(picture(&read(&map(2, 2, &layer), "").unwrap()), "s./we");
        assert_refused(read(&map(1, 2, &layer), ""), "expected 2 tiles");
    }
    let elements = "<layer><data><tile gid='1'/><tile/><tile gid='3'/><tile gid='2'/></data></layer>";
    for layer in [elements, &layer("1,0,\n3,2\n")] {
        assert_eq!(picture(&read(&map(2, 2, layer), "").unwrap()), "s./we");
    }
}

#[test]
fn json_is_told_from_a_native_level() {
    let map = json!({ "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{ "firstgid": 1, "tiles": [{ "id": 0, "type": "start" }] }],
        "layers": [{ "type": "tilelayer", "name": "a", "data": [1, 0, 0] },
                   { "type": "tilelayer", "name": "Walls", "data": [0, 0, 9] }] });
    for text in [format!("{map}"), format!("{map:#}")] {
        let mut reader = Reader::new(text.as_bytes(), "-", &ReadOptions::default()).unwrap();
        assert_eq!(reader.format().name(), "tiled");
        assert_eq!(picture(&reader.next().unwrap().unwrap()), "s.w");
    }
    assert_eq!(picture(&read(r#"{"meta": {"layers": 1}, "map": ["@.$"]}"#, "").unwrap()), "s.e");
}

#[test]
fn flips_turn_arrows() {
    use Direction::{Down, Left, Right, Up};
    let (h, v, d) = (1u32 << 31, 1 << 30, 1 << 29);
    for (flags, direction) in [(0, Right), (h, Left), (v, Right), (d, Down), (d | h, Down), (d | v, Up)] {
        let level = read(&map(2, 1, &layer(&format!("1,{}", 4 | flags))), "").unwrap();
        assert_eq!(tile(&level, 0, 1).direction, Some(direction));
    }
    let level = read(&with_objects("<object gid='4' x='10' y='10' rotation='90'/>"), "").unwrap();
    assert_eq!(tile(&level, 1, 1).direction, Some(Down));
    assert_refused(read(&with_objects("<object gid='4' x='10' y='10' rotation='30'/>"), ""), "askew");
}

#[test]
fn layers_combine() {
    let layers = ["6,5,2,6", "5,1,7,0", "0,0,3,0"].map(layer).concat();
    let level = read(&map(4, 1, &layers), "").unwrap();
    assert_eq!(picture(&level), ".swp");
    assert_eq!(tile(&level, 0, 1).ground, Some(Ground::Ice));
    let group = format!(
        "{}<group offsetx='10'><group offsetx='10'>{}</group></group>",
        layer("1,0,0"),
        layer("2,0,0")
    );
    assert_eq!(picture(&read(&map(3, 1, &group), "empty = 'pit'").unwrap()), "spe");
}

#[test]
fn an_infinite_map_is_as_large_as_what_it_holds() {
    let chunks = "<layer><data encoding='csv'><chunk x='-2' y='-1' width='2' height='1'>0,1</chunk>
        <chunk x='0' y='0' width='2' height='1'>2,0</chunk></data></layer>";
    let text = map(9, 9, chunks).replace("<map ", "<map infinite='1' ");
    assert_eq!(picture(&read(&text, "").unwrap()), "s./.e");
    assert_refused(read(&text.replace("x='-2'", "x='-2000000000'"), ""), "past the limit");
}

#[test]
fn objects_cover_cells() {
    for (object, expected) in [
        ("<object type='wall' x='14' y='10' width='1e12' height='10'/>", "s.../.www/...."),
        ("<object type='gem' x='10' y='0' width='30' height='30'/>", "s.../..g./...."),
        ("<object type='door' x='20' y='0' width='20' height='10' rotation='90'/>", "sd../.d../...."),
        ("<object type='wall' x='10' y='0'><polygon points='0,0 32,0 0,32'/></object>", "swww/.ww./.w.."),
        ("<object gid='2' x='10' y='20'/>", "s.../.e../...."),
        ("<object type='pit' x='20' y='0' width='10' height='30'/>", "s.p./..p./..p."),
        ("<object type='pit' x='10' y='0'><polygon points='0,0 32,0 0,32'/></object>", "sppp/.pp./.p.."),
        ("<object gid='6' x='10' y='30' width='20' height='20'/>", "s.../.pp./.pp."),
        ("<object type='exit' x='30' y='0' width='10' height='30'/>", "s..e/...e/...e"),
        (
            "<object type='exit' x='30' width='10' height='30'/><object type='exit' y='20' width='40' height='10'/>",
            "s..e/...e/eeee",
        ),
        (
            "<object type='pit' width='40' height='30'/><object type='floor' width='30' height='20'/>",
            "s..p/...p/pppp",
        ),
    ] {
        assert_eq!(picture(&read(&with_objects(object), "").unwrap()), expected, "{object}");
    }
    let text = with_objects("<object gid='2' x='10' y='20'/>")
        .replace("<tileset ", "<tileset objectalignment='topleft' ");
    assert_eq!(picture(&read(&text, "").unwrap()), "s.../..../.e..");
}

#[test]
fn external_files_are_found_and_can_be_confined() {
    let text = "<map width='2' height='1' tilewidth='10' tileheight='10'><tileset firstgid='1' source='set.tsx'/>
        <objectgroup><object gid='1' x='0' y='10'/><object template='door.tx' x='10' y='10'/></objectgroup></map>";
    let template =
        "<template><tileset firstgid='11' source='set.tsx'/><object gid='18' type='Hatch'/></template>";
    let mapping =
        "tileset_paths = ['res']\n[[tiles]]\nwhen = { class = ['x', 'Ha*'], properties = { heat = 9 } }
        is = { tile = 'door', name = { from = 'heat' } }";
    let tileset = format!("<tileset name='set' tilewidth='10' tileheight='10'>{TILES}</tileset>");
    let files = [
        ("maps/a.tmx", text),
        ("maps/door.tx", template),
        ("res/set.tsx", &tileset),
        ("mapping.toml", mapping),
    ];
    let (folder, mut options) = (folder("external", &files), ReadOptions::default());
    assert_refused(open(folder.join("maps/a.tmx"), &options), "cannot find the tileset `set.tsx`");
    options.mapping = Some(Mapping::open(folder.join("mapping.toml")).unwrap());
    options.root = Some(folder.clone());
    assert_eq!(tile(&open(folder.join("maps/a.tmx"), &options).unwrap(), 0, 1).to_string(), "door \"9\"");
    options.root = Some(folder.join("maps"));
    assert_refused(open(folder.join("maps/a.tmx"), &options), "`set.tsx` within");
    assert_refused(read(&text.replace("set.tsx", "."), ""), "not a regular file");
}

#[test]
fn properties_override_the_mapping() {
    let properties = "<properties><property name='par' value='5'/><property name='name' value='One'/>
        <property name='keymaze.softlocks' value='2'/><property name='keymaze_ground' value='ice'/></properties>";
    let text = map(3, 1, &format!("{properties}{}", layer("1,0,0")));
    let mapping = "rules.ground = 'floor'
        place = [{ at = '1:3', is = 'exit', level = 'One' }, { at = '1:2', is = 'wall', level = 'Two' }]
        expect = { moves = { property = 'par', offset = -1 }, softlocks = 0, keys = { min = 1, max = 3 } }";
    let level = read(&text, mapping).unwrap();
    let (notes, expect) = (level.notes(), level.notes().expect);
    assert_eq!(
        (picture(&level).as_str(), notes.title.as_deref(), level.rules().ground),
        ("s.e", Some("One"), Ground::Ice)
    );
    assert_eq!([expect.moves, expect.softlocks], [4, 2].map(|count| Some(Range::exactly(count))));
    assert_eq!(expect.keys, Some(Range { min: 1, max: 3 }));
    assert_refused(read(&text, "expect.moves.property = 'best'"), "`best`");
    let mut options = options(mapping);
    options.start = Some(Position::new(0, 1));
    assert_eq!(picture(&Level::parse_with(&text, &options).unwrap()), ".se");
}

#[test]
fn what_is_unmapped_comes_with_a_mapping_that_works() {
    let text = map(4, 1, &layer("1,8,20,21"));
    let error = read(&text, "").unwrap_err();
    assert!(error.message().contains("class `Lava` on layer `main` (heat = 9)"), "{error}");
    let (_, mapping) = error.help().unwrap().split_once('\n').unwrap();
    assert_eq!(picture(&read(&text, &mapping.replace("unsupported", "pit")).unwrap()), "sppp");
}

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
        (map(1, 1, &"<group>".repeat(100_000)), "nest more than"),
        (format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{}", map(1, 1, "")), "entities"),
        (map(1, 1, "<layer>"), "XML is damaged"),
    ] {
        assert_refused(read(&text, ""), cause);
    }
    for mapping in ["emty = 'pit'", "tiles = [{ when = {}, is = 'wal' }]", "expect.move = 3"] {
        assert!(mapping.parse::<Mapping>().is_err(), "{mapping}");
    }
}

fn ldtk_level(name: &str, values: &[u8]) -> Value {
    json!({ "identifier": name, "fieldInstances": [{ "__identifier": "keymaze_moves", "__value": 7 }],
        "layerInstances": [
        { "__identifier": "Things", "__type": "Entities", "__gridSize": 4, "entityInstances": [
            { "__identifier": "Player", "__pivot": [0.5, 1], "px": [4, 8], "width": 8, "height": 8 },
            { "__identifier": "Door", "px": [8, 0], "width": 8, "height": 16,
              "fieldInstances": [{ "__identifier": "Name", "__value": "red" }] }] },
        { "__identifier": "Signs", "__type": "Tiles", "__gridSize": 8, "__cWid": 3, "__cHei": 2,
          "gridTiles": [{ "px": [0, 8], "t": 5, "f": 1 }] },
        { "__identifier": "Land", "__type": "IntGrid", "__gridSize": 8, "__cWid": 3, "__cHei": 2,
          "layerDefUid": 1, "intGridCsv": values, "autoLayerTiles": [{ "px": [0, 0], "t": 1 }] }] })
}

#[test]
fn each_ldtk_level_stands_alone() {
    let project = json!({
        "defs": { "layers": [{ "uid": 1, "intGridValues": [{ "value": 1, "identifier": "Wall" }, { "value": 2 }] }] },
        "worlds": [{ "levels": [ldtk_level("A", &[0, 0, 1, 0, 0, 2]), ldtk_level("B", &[0])] },
                   { "levels": [{ "identifier": "C", "layerInstances": null, "externalRelPath": "p/C.ldtkl" }] }] });
    let files = [("p.ldtk", &*project.to_string()), ("p/C.ldtkl", &ldtk_level("C", &[0; 6]).to_string())];
    let options = options(
        "tiles = [{ when = { value = 2 }, is = 'pit' }, { when = { tile = 5 }, is = { tile = 'oneway', direction = 'right' } }]",
    );
    let mut levels = Reader::open(folder("ldtk", &files).join("p.ldtk"), &options).unwrap();
    let first = levels.next().unwrap().unwrap();
    assert_eq!(picture(&first), "sdw/odp");
    assert_eq!(tile(&first, 1, 0).direction, Some(Direction::Left));
    assert_eq!(tile(&first, 1, 1).name.as_deref(), Some("red"));
    assert_eq!(first.notes().expect.moves, Some(Range::exactly(7)));
    assert_refused(levels.next().unwrap(), "in the level `B`: expected 6 values");
    let last = levels.next().unwrap().unwrap();
    assert_eq!((picture(&last).as_str(), last.notes().title.as_deref()), ("sd./od.", Some("C")));
}

#[test]
fn an_ldtk_level_keeps_the_grid_of_its_main_layer() {
    let mut level = ldtk_level("A", &[0, 0, 1, 0, 0, 1]);
    let layers = level["layerInstances"].as_array_mut().unwrap();
    layers[1] = json!({ "__identifier": "Moss", "__type": "IntGrid", "__gridSize": 4, "__cWid": 6, "__cHei": 4,
        "intGridCsv": vec![1; 24] });
    layers.iter_mut().for_each(|layer| layer["__pxTotalOffsetX"] = json!(4));
    let project = json!({ "defs": {}, "levels": [level] }).to_string();
    let mapping =
        "tiles = [{ when = { layer = 'Moss' }, is = 'ignore' }, { when = { value = 1 }, is = 'wall' }]";
    assert_eq!(picture(&read(&project, mapping).unwrap()), "sdw/.dw");
}

#[test]
fn a_tile_object_has_its_own_size_and_its_tilesets_offset() {
    let images = r#"<tileset firstgid="20" tilewidth="30" tileheight="20"><tileoffset x="10" y="10"/>
        <tile id="0" type="wall"><image width="10" height="10"/></tile></tileset><objectgroup"#;
    let text = with_objects(r#"<object gid="20" x="10" y="20"/>"#).replacen("<objectgroup", images, 1);
    assert_eq!(picture(&read(&text, "").unwrap()), "s.../..../..w.");
}

#[test]
fn a_thing_has_its_layers_properties() {
    let objects =
        r#"<properties><property name="n" type="float" value="1.0"/></properties><object x="15" y="5"/>"#;
    let mapping = "tiles = [{ when = { class = 'spawn' }, is = 'start' }, { when = { properties = { n = 1 } }, is = 'gem' }]";
    assert_eq!(picture(&read(&with_objects(objects), mapping).unwrap()), "sg../..../....");
}

#[test]
fn nothing_vanishes_or_is_guessed() {
    let thin = r#"<object type="wall" x="10" y="0"><polygon points="0,0 2,0 2,30 0,30"/></object>"#;
    assert_refused(read(&with_objects(thin), ""), "covers the centre of no cell");
    let north = r#"<object type="arrow" x="15" y="5"><properties><property name="direction" value="north"/></properties></object>"#;
    assert_refused(read(&with_objects(north), ""), "`north`");
}

#[test]
fn large_ice_lies_under_every_feature_on_it() {
    let level = read(&with_objects("<object type='ice' width='30' height='10'/>"), "").unwrap();
    let ice = Some(Ground::Ice);
    assert_eq!([0, 1, 2, 3].map(|column| tile(&level, 0, column).ground), [ice, ice, ice, None]);
}

#[test]
fn a_large_ldtk_entity_covers_its_cells() {
    let mut level = ldtk_level("A", &[0; 6]);
    level["layerInstances"][1]["gridTiles"] = json!([]);
    for (class, expected) in [("Pit", "sp./.p."), ("Exit", "se./.e.")] {
        level["layerInstances"][0]["entityInstances"][1]["__identifier"] = json!(class);
        assert_eq!(
            picture(&read(&json!({ "defs": {}, "levels": [level] }).to_string(), "").unwrap()),
            expected
        );
    }
}

/// A JSON map of two cells, with the start in the first and `object` in the second.
fn json_with_object(mut object: Value) -> String {
    (object["x"], object["y"]) = (json!(15), json!(5));
    let objects = json!([{ "type": "start", "x": 5, "y": 5 }, object]);
    json!({ "width": 2, "height": 1, "tilewidth": 10, "tileheight": 10, "layers": [{ "objects": objects }] })
        .to_string()
}

/// Whether the object in the second cell has these properties.
fn has_properties(text: &str, properties: &str) -> bool {
    let mapping = format!(
        "tiles = [{{ when = {{ class = ['start', 'spawn'] }}, is = 'start' }},
            {{ when = {{ properties = {{ {properties} }} }}, is = 'wall' }}, {{ when = {{}}, is = 'ignore' }}]"
    );
    tile(&read(text, &mapping).unwrap(), 0, 1).kind == Kind::Wall
}

#[test]
fn a_list_property_matches_by_any_value_in_it() {
    let xml = with_objects(
        "<object x='15' y='5'><properties>
          <property name='tags' type='list'>
            <item value='stone'/><item type='float' value='2.0'/><item>two\nlines</item>
            <item type='list'><item type='list'><item type='bool' value='true'/></item></item>
            <item type='class'><properties><property name='value' value='a'/></properties></item>
            <item type='class'><properties><property name='value' value='b'/></properties></item>
          </property>
          <property name='body' type='class'><properties>
            <property name='parts' type='list'><item value='leg'/></property>
          </properties></property>
          <property name='none' type='list'/>
        </properties></object>",
    );
    let item = |kind: &str, value: Value| json!({ "type": kind, "value": value });
    let items = [
        item("string", json!("stone")),
        item("float", json!(2.0)),
        item("string", json!("two\nlines")),
        item("list", json!([item("list", json!([item("bool", json!(true))]))])),
        item("class", json!({ "value": "a" })),
        item("class", json!({ "value": "b" })),
    ];
    let typed = json_with_object(json!({ "properties": [
        { "name": "tags", "type": "list", "value": items },
        { "name": "body", "type": "class", "value": { "parts": [item("string", json!("leg"))] } },
        { "name": "none", "type": "list", "value": [] }] }));
    let untyped = json_with_object(json!({ "properties": {
        "tags": ["stone", 2.0, "two\nlines", [[true]], { "value": "a" }, { "value": "b" }],
        "body": { "parts": ["leg"] }, "none": [] } }));
    for text in [xml, typed, untyped] {
        for found in [
            "tags = 'stone'",
            "tags = 2",
            "tags = 'two*lines'",
            "tags = true",
            "'tags.value' = 'a'",
            "'tags.value' = 'b'",
            "'body.parts' = 'leg'",
        ] {
            assert!(has_properties(&text, found), "{found} in {text}");
        }
        for missing in ["tags = 'a'", "tags = '*string*'", "'tags.type' = '*'", "none = '*'"] {
            assert!(!has_properties(&text, missing), "{missing} in {text}");
        }
    }
    let door = json_with_object(json!({ "type": "door", "properties": { "name": [1, 2] } }));
    assert_refused(read(&door, ""), "found a list");
}

#[test]
fn an_objects_list_replaces_an_inherited_one() {
    let list = |items: &str| {
        format!("<properties><property name='loot' type='list'>{items}</property></properties>")
    };
    let inherited = list(
        "<item value='x'/><item type='class'><properties><property name='gold' value='1'/></properties></item>",
    );
    for (own, matches) in [(String::new(), true), (list(""), false)] {
        let text = with_objects(&format!("{inherited}<object x='15' y='5'>{own}</object>"));
        assert_eq!(["loot = 'x'", "'loot.gold' = 1"].map(|asked| has_properties(&text, asked)), [matches; 2]);
    }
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
fn a_layer_with_tiles_is_read_without_its_type() {
    let map = json!({ "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [{ "firstgid": 1 }],
        "layers": [{ "objects": [{ "type": "start" }] }, { "name": "walls", "data": [0, 1] }] });
    assert_eq!(picture(&read(&map.to_string(), "").unwrap()), "sw");
}

#[test]
fn errors_have_their_kind_and_name_no_flag() {
    let in_ldtk = json!({ "defs": {}, "levels": [{ "identifier": "A", "externalRelPath": "none.ldtkl" }] });
    let chunk = "<layer><data encoding='csv'><chunk x='0' y='0' width='2000' height='2000'/></data></layer>";
    for (text, kind) in [
        (map(1, 1, ""), ErrorKind::Invalid),
        (map(1, 1, &layer("8")), ErrorKind::Invalid),
        (map(1, 1, "").replace("orthogonal", "hexagonal"), ErrorKind::Unsupported),
        (map(1, 1, &"<group>".repeat(99)), ErrorKind::TooLarge),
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

/// An object of one cell in the second row, with these properties.
fn object(class: &str, column: usize, properties: &[(&str, &str)]) -> String {
    let property = |(name, value): &(&str, &str)| format!(r#"<property name="{name}" value="{value}"/>"#);
    let properties: String = properties.iter().map(property).collect();
    let place = format!(r#"x="{}" y="10" width="10" height="10""#, 10 * column);
    format!(r#"<object type="{class}" {place}><properties>{properties}</properties></object>"#)
}

fn entry(class: &str, is: &str) -> String {
    format!("[[tiles]]\nwhen = {{ class = '{class}' }}\nis = {is}\n")
}

#[test]
fn the_new_classes_need_no_entry_and_read_their_properties() {
    for (class, properties, expected) in [
        ("Block", &[][..], json!("block")),
        ("GemDoor", &[("Count", "2")], json!({"tile": "gem-door", "count": 2})),
        (
            "mirror",
            &[("slant", "/"), ("flips", "true")],
            json!({"tile": "mirror", "slant": "/", "flips": true}),
        ),
        ("warp", &[("name", "A"), ("to", "A")], json!({"tile": "warp", "name": "A", "to": "A"})),
        (
            "crumble",
            &[("into", "Wall"), ("holds", "false")],
            json!({"tile": "crumble", "into": "wall", "holds": false}),
        ),
        ("hazard", &[("pattern", "01")], json!({"tile": "hazard", "pattern": "01"})),
        ("hole", &[("deadly", "true")], json!({"tile": "hole", "deadly": true})),
        ("plate", &[("name", "b")], json!({"tile": "plate", "name": "b"})),
        ("lock", &[("name", "Cellar door"), ("cost", "5")], json!("lock")),
    ] {
        assert_eq!(
            json!(tile(&read(&with_objects(&object(class, 1, properties)), "").unwrap(), 1, 1)),
            expected
        );
    }
    assert_refused(read(&with_objects(&object("mirror", 1, &[])), ""), "no mapping entry");
    let walls = format!(r#"<objectgroup name="Walls">{}</objectgroup>"#, object("block", 1, &[]));
    assert_eq!(picture(&read(&map(2, 2, &(layer("1,0,0,0") + &walls)), "").unwrap()), "s./.w");
}

#[test]
fn an_entry_reads_any_attribute_from_a_property() {
    let mapping =
        entry("a", "{ tile = 'lock', name = { from = 'n' }, walls = { from = 'w' }, cost = { from = 'c' } }");
    let lock = |name, cost| {
        read(&with_objects(&object("a", 1, &[("n", name), ("w", "Left,Up"), ("c", cost)])), &mapping)
    };
    assert_eq!(
        json!(tile(&lock("Red", "3").unwrap(), 1, 1)),
        json!({"tile": "lock", "name": "Red", "walls": ["up", "left"], "cost": 3})
    );
    assert_eq!(tile(&lock("", "1").unwrap(), 1, 1).name, None);
    assert_refused(lock("", "dear"), "expected a `cost` from 0 to 65,535");
}

#[test]
fn a_block_or_the_start_stands_on_a_feature_that_bears_it() {
    let stack = |classes: &[&str]| {
        let objects: String = classes.iter().map(|class| object(class, 1, &[])).collect();
        let start = if classes.contains(&"start") { "" } else { "<object type='start' x='1' y='1'/>" };
        read(&map(4, 3, &format!("<objectgroup name='o'>{start}{objects}</objectgroup>")), "")
    };
    for (classes, expected) in [
        (&["block", "target"][..], json!({"tile": "target", "block": true})),
        (&["ice", "gem", "block"], json!({"tile": "gem", "ground": "ice", "block": true})),
        (&["block", "ice"], json!({"tile": "block", "ground": "ice"})),
        (&["start", "exit"], json!({"tile": "exit", "start": true})),
        (&["plate", "start"], json!({"tile": "plate", "name": "main", "start": true})),
    ] {
        assert_eq!(json!(tile(&stack(classes).unwrap(), 1, 1)), expected);
    }
    for classes in
        [&["block", "door"][..], &["gem", "start"], &["target", "block", "start"], &["block", "block"]]
    {
        assert_refused(stack(classes), "two features share the cell 2:2");
    }
    assert_refused(stack(&["block", "wall"]), "stands in a wall at 2:2");
    assert_refused(stack(&["block", "pit"]), "over a pit at 2:2");
}

#[test]
fn thin_walls_add_up_and_a_cost_lies_under_a_feature() {
    let mapping = entry("top", "{ tile = 'ground', walls = ['up'] }")
        + &entry("side", "{ tile = 'ground', walls = ['left'] }")
        + &entry("slush", "{ tile = 'ice', cost = 4 }");
    let objects = ["top", "slush", "side", "gem"].map(|class| object(class, 1, &[])).concat();
    assert_eq!(
        json!(tile(&read(&with_objects(&objects), &mapping).unwrap(), 1, 1)),
        json!({"tile": "gem", "ground": "ice", "walls": ["up", "left"], "cost": 4})
    );
}

#[test]
fn a_start_that_is_moved_leaves_its_thin_walls() {
    let mut options = options(&entry("spawn", "{ tile = 'start', walls = ['down'] }"));
    options.start = Some(Position::new(1, 1));
    let level = Level::parse_with(&with_objects(""), &options).unwrap();
    assert_eq!(json!(tile(&level, 0, 0)), json!({"tile": "ground", "walls": ["down"]}));
}

#[test]
fn mirrors_and_thin_walls_turn_with_their_tile() {
    let mapping = entry("Lava", "{ tile = 'mirror', slant = '/', walls = ['left'] }");
    let (across, down, diagonal) = (1u32 << 31, 1 << 30, 1 << 29);
    for (flips, slant, side) in [
        (0, "/", "left"),
        (across, "\\", "right"),
        (across | down, "/", "right"),
        (across | diagonal, "\\", "up"),
    ] {
        let level = read(&map(2, 1, &layer(&format!("1,{}", 8 | flips))), &mapping).unwrap();
        assert_eq!(json!(tile(&level, 0, 1)), json!({"tile": "mirror", "slant": slant, "walls": [side]}));
    }
}

#[test]
fn a_large_hazard_covers_its_cells() {
    let hazard = r#"<object type="hazard" x="10" y="10" width="30" height="20"/>"#;
    assert_eq!(picture(&read(&with_objects(hazard), "").unwrap()), "s.../.hhh/.hhh");
}

#[test]
fn properties_set_the_new_rules_and_figures() {
    let property = |(name, value)| format!(r#"<property name="keymaze.{name}" value="{value}"/>"#);
    let properties =
        [("push", "Kick"), ("grip", "true"), ("gems", "0"), ("pushes", "2")].map(property).concat();
    let text = map(2, 1, &format!("<properties>{properties}</properties>{}", layer("1,2")));
    let level = read(&text, "[expect]\ncost = 3").unwrap();
    let rules = json!(level.rules());
    assert_eq!(json!([rules["push"], rules["grip"], rules["gems"]]), json!(["kick", true, 0]));
    assert_eq!(json!(level.notes().expect), json!({"pushes": 2, "cost": 3}));
}
