//! Tiled's encodings, layers, objects and external files.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use keymaze::{Direction, Ground, Kind, Mapping, ReadOptions, Reader};
use serde_json::json;

use super::{TILES, assert_refused, folder, layer, map, open, picture, read, tile, with_objects};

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
    let layers = ["6,5,4,6", "5,1,7,0", "0,0,3,0"].map(layer).concat();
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
fn a_tile_object_has_its_own_size_and_its_tilesets_offset() {
    let images = r#"<tileset firstgid="20" tilewidth="30" tileheight="20"><tileoffset x="10" y="10"/>
        <tile id="0" type="wall"><image width="10" height="10"/></tile></tileset><objectgroup"#;
    let text = with_objects(r#"<object gid="20" x="10" y="20"/>"#).replacen("<objectgroup", images, 1);
    assert_eq!(picture(&read(&text, "").unwrap()), "s.../..../..w.");
}

#[test]
fn large_ice_lies_under_every_feature_on_it() {
    let level = read(&with_objects("<object type='ice' width='30' height='10'/>"), "").unwrap();
    let ice = Some(Ground::Ice);
    assert_eq!([0, 1, 2, 3].map(|column| tile(&level, 0, column).ground), [ice, ice, ice, None]);
}

#[test]
fn a_layer_with_tiles_is_read_without_its_type() {
    let map = json!({ "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [{ "firstgid": 1 }],
        "layers": [{ "objects": [{ "type": "start" }] }, { "name": "walls", "data": [0, 1] }] });
    assert_eq!(picture(&read(&map.to_string(), "").unwrap()), "sw");
}

#[test]
fn an_isometric_map_is_a_square_grid() {
    // Objects count in tile heights, and a tile object stands on the near corner of its cell.
    let objects = r#"<objectgroup offsety="-20"><object type="wall" x="0" y="10" width="20" height="10"/>
        <object gid="2" x="30" y="20" width="20" height="40"/></objectgroup>"#;
    let text = map(3, 2, &(layer("1,2147483652,0,0,0,0") + objects));
    let level = read(
        &text.replacen("orthogonal", "isometric", 1).replacen("tilewidth=\"10", "tilewidth=\"20", 1),
        "",
    )
    .unwrap();
    assert_eq!((picture(&level).as_str(), tile(&level, 0, 1).kind), ("sa./wwe", Kind::Arrow));
    assert_eq!(tile(&level, 0, 1).direction, Some(Direction::Down));
}

#[test]
fn a_drawing_offset_moves_no_isometric_object() {
    for offset in ["x='0' y='5'", "x='10' y='0'", "x='-10' y='-12'"] {
        let text = map(
            3,
            3,
            &(layer("1,0,0,0,0,0,0,0,0") + "<objectgroup><object gid='2' x='20' y='20'/></objectgroup>"),
        )
        .replacen("orthogonal", "isometric", 1)
        .replace("tilewidth=\"10", "tilewidth=\"20")
        .replacen("<tile ", &format!("<tileoffset {offset}/><tile "), 1);
        assert_eq!(picture(&read(&text, "").unwrap()), "s../.e./...", "{offset}");
    }
}

#[test]
fn a_class_may_be_a_plural() {
    for (class, expected) in [
        ("Walls", "wall"),
        ("pits", "pit"),
        ("Switches", "switch"),
        ("small_keys", "small-key"),
        ("goals", "exit"),
        ("floors", "ground"),
    ] {
        let level = read(&with_objects(&format!("<object type='{class}' x='15' y='5'/>")), "").unwrap();
        assert_eq!(tile(&level, 0, 1).kind.word(), expected);
    }
    assert_refused(read(&with_objects("<object type='pites' x='15' y='5'/>"), ""), "no mapping entry");
}

#[test]
fn the_doctype_of_an_old_map_is_passed_over() {
    let text = format!("<!DOCTYPE map SYSTEM 'map.dtd'>{}", map(2, 1, &layer("1,2")));
    assert_eq!(picture(&read(&text, "").unwrap()), "se");
}
