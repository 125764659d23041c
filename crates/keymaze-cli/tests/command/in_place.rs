//! `mend` writes a fix into the level's own file, and changes no other byte.

use crate::common::Folder;

#[track_caller]
fn mended(name: &str, bytes: &[u8], flags: &str) -> Vec<u8> {
    let words = "header = 'none'\n[words]\nrock = 'wall'\nF = 'ground'\nme = 'start'\nout = 'exit'";
    let mapping = "tiles = [{ when = { layer = 'floor' }, is = 'ignore' }]";
    let folder = Folder::with(&[("words.toml", words), ("mapping.toml", mapping)]);
    folder.write(name, bytes);
    let run = folder.run(&format!("mend {name} --in-place {flags}"));
    assert_eq!(run.status, 0, "{name}: {}{}", run.out, run.err);
    std::fs::read(folder.path(name)).unwrap()
}

/// In `text`, `«old¦new»` is what the fix changes.
#[track_caller]
fn assert_mends(name: &str, text: &str, flags: &str) {
    let version = |side: usize| {
        let parts = text.split(['«', '»']).enumerate();
        String::from_iter(
            parts.map(|(index, part)| if index % 2 == 1 { part.split('¦').nth(side).unwrap() } else { part }),
        )
    };
    assert_eq!(String::from_utf8(mended(name, version(0).as_bytes(), flags)).unwrap(), version(1));
}

#[test]
fn only_the_cells_of_the_fix_change_in_any_text() {
    for (name, text, flags) in [
        ("crlf.txt", "\u{feff}\r\n@ . «#¦.» $  \n# # # #\r\n", ""),
        ("added.txt", "@«.¦T».$\n...T", "--tile T=wall --expect moves=5"),
        ("emoji.txt", "🧱\u{fe0f}@«🧱\u{fe0f}¦🟩»🟩$", "--tile 🧱=wall --tile 🟩=ground"),
        ("several.in", "1 3\nS«X¦.»T\n1 3\nS.T\n1 4\nS.«X¦.»T\n", "--format pluto"),
        ("grid.csv", "0,«1¦0»,0\n1,1,0\n", "--keep 2:1"),
        ("rows.py", "maze = [\n  [0, «1¦0», 0],\n  [1, 1, 0],\n]\n", "--keep 2:1"),
        ("game.txt", "me, F, «rock¦F», out\n", "--format words.toml"),
        (
            "pack.sok",
            "One\n\n#####\n#@$.#\n#####\n\nTwo\n\n  #######\n  #@«#¦-»-$.#\n  #######\nAuthor: #1\n",
            "",
        ),
        (
            "own.toml",
            "# mine\r\nmap = \"\"\"\n  @«T¦_»_$  \r\n\"\"\" # rows\nlegend = { T = 'wall', _ = 'ground' }",
            "",
        ),
        ("cells.json", "{ \"map\" : [[\"@\",«\"#\"¦\".\"» , \"$\"]] }", ""),
        ("many.jsonl", "{\"map\":\"@.$\"}\n{\"map\":\"@«#¦.»$\",\"title\":\"@#$\"}\n", ""),
        ("escaped.toml", "map = \"@«#¦.»$\\n###\"", ""),
        ("quoted.csv", "\"0\",\"«1¦0»\",\"0\"\n\"1\",\"1\",\"0\"\n", "--keep 2:1"),
        ("floats.csv", ",a,b,c\n0,0.0,«1¦0».0,0.0\n1,1.0,1.0,0.0\n", "--keep 2:1"),
        (
            "set.slc",
            "<SokobanLevels><Level>\n <L>#######</L>\n <L>#@$ «#¦ ».#</L>\n <L>#######</L>\n</Level></SokobanLevels>",
            "",
        ),
        ("flags.toml", "map = '@«T¦.».$'", "--tile T=wall --ground ice"),
        ("wide.toml", &format!("map = '@{}«#¦.»$'", ".".repeat(300)), ""),
    ] {
        assert_mends(name, text, flags);
    }
}

#[test]
fn utf_16_and_stray_bytes_stay() {
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
    assert_eq!(mended("a.txt", &wide("\u{feff}@#.$\r\n"), ""), wide("\u{feff}@..$\r\n"));
    let latin = |row: &str| [b"; Caf\xe9\n######\n", row.as_bytes(), b"\n######\n"].concat();
    assert_eq!(mended("a.xsb", &latin("#@#$.#"), ""), latin("#@ $.#"));
}

const TILESET: &str =
    r#"<tileset firstgid="1" name="t"><tile id="0" type="start"/><tile id="1" type="exit"/></tileset>"#;

/// A map of 4 x 2, with the start and the exit at the ends of its first row.
fn tmx(layers: &str) -> String {
    format!(
        "<map width=\"4\" height=\"2\" tilewidth=\"8\" tileheight=\"8\">\r\n{TILESET}<!-- mine -->\r\n<group>{layers}</group>\
         <layer name=\"things\"><data encoding=\"csv\">1,0,0,2,0,0,0,0</data></layer></map>"
    )
}

#[test]
fn a_tiled_map_keeps_its_encoding_and_a_new_wall_copies_the_nearest() {
    let walls = |data: &str| tmx(&format!("<layer name=\"walls\">{data}</layer>"));
    let elements =
        "<tile/>\n<tile gid=\"«5¦0»\" /><tile/><tile/>".to_owned() + &"<tile gid=\"6\"/>".repeat(4);
    for data in [
        "<data encoding=\"csv\">\r\n0, «5¦0», 0,0,\r\n6,6,6,6\r\n</data>",
        &format!("<data>{elements}</data>"),
        "<data encoding=\"base64\">\n  «AAAAAAUAAAAAAAAAAAAAAAYAAAAGAAAABgAAAAYAAAA=¦AAAAAAAAAAAAAAAAAAAAAAYAAAAGAAAABgAAAAYAAAA=»\n </data>",
    ] {
        assert_mends("a.tmx", &walls(data), "");
    }
    assert_mends("a.tmx", &walls("<data encoding=\"csv\">0,«0¦7»,0,0,0,0,0,7</data>"), "--expect moves=5");
}

#[test]
fn compressed_layers_and_json_read_back_mended() {
    let zlib = "eJxjYGBgYGVAADY0DAABnAAe";
    let text = tmx(&format!(
        "<layer name=\"walls\"><data encoding=\"base64\" compression=\"zlib\">{zlib}</data></layer>"
    ));
    let folder = Folder::with(&[]);
    folder.write("a.tmx", mended("a.tmx", text.as_bytes(), ""));
    let (before, after) = text.split_once(zlib).unwrap();
    assert!(folder.read("a.tmx").starts_with(before) && folder.read("a.tmx").ends_with(after));
    assert_eq!(folder.run("check a.tmx").status, 0);

    let json = r#"{"width":3,"height":1,"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1,"tiles":[{"id":0,"type":"start"},{"id":1,"type":"exit"}]}],
      "layers":[{"layers":[{"name":"things","data":[1,0,2]}]}, {"name":"walls","data":[0, «5¦0», 0]}]}"#;
    assert_mends("a.tmj", json, "");
}

#[test]
fn a_removed_wall_gets_the_floor_that_the_game_draws() {
    let layers = "<layer name=\"floor\"><data encoding=\"csv\">8,«0¦9»,9,9,0,0,0,0</data></layer>\
                  <layer name=\"walls\"><data encoding=\"csv\">0,«5¦0»,0,0,5,5,5,5</data></layer>";
    assert_mends("a.tmx", &tmx(layers), "--mapping mapping.toml");
}

#[test]
fn an_infinite_map_gets_a_chunk_where_it_needs_one() {
    let chunk = |x: i32, tiles: &str| {
        format!("\n <chunk x=\"{x}\" y=\"-2\" width=\"2\" height=\"2\">{tiles}</chunk>")
    };
    let layer = |name: &str, chunks: String| {
        format!("<layer name=\"{name}\"><data encoding=\"csv\">{chunks}</data></layer>")
    };
    let walls = layer("walls", format!("{}«¦{}»", chunk(0, "0,0,0,7"), chunk(-2, "0,7,0,0")));
    let things = layer("things", chunk(-2, "1,0,0,0") + &chunk(0, "0,2,0,0"));
    let map = format!(
        r#"<map infinite="1" width="9" height="9" tilewidth="8" tileheight="8">{TILESET}{walls}{things}</map>"#
    );
    assert_mends("a.tmx", &map, "--expect moves=5");
}

#[test]
fn a_folder_is_mended_in_place_or_into_another() {
    let files = [
        ("game/a.txt", "@#$"),
        ("game/deep/b.toml", "map = '@.$'"),
        ("game/c.txt", "@###$"),
        ("game/d.txt", "@M$"),
    ];
    let folder = Folder::with(&files);
    assert_eq!(folder.run("mend game --tile M=unsupported -o out").status, 1);
    assert_eq!([folder.read("out/a.txt"), folder.read("out/deep/b.toml")], ["@.$", files[1].1]);
    assert!(!folder.path("out/c.txt").exists());

    folder.write("out/a.txt", "mine");
    assert_eq!(folder.run("mend game/a.txt -o out").status, 2);
    assert_eq!(folder.run("mend game -o game --force --tile M=wall").status, 2);
    assert_eq!([folder.read("out/a.txt"), folder.read("game/a.txt")], ["mine", "@#$"]);

    assert_eq!(folder.run("mend game --tile M=unsupported --in-place").status, 1);
    assert_eq!(files.map(|(name, _)| folder.read(name)), ["@.$", files[1].1, files[2].1, files[3].1]);
}

#[test]
fn a_file_that_cannot_hold_its_fix_stays_as_it_is() {
    let of_objects =
        tmx(r#"<objectgroup name="walls"><object x="8" y="0" width="8" height="16"/></objectgroup>"#);
    let files = [("a.tmx", of_objects.as_str()), ("b.sok", "8#\n#@3#$.#\n8#\n")];
    let folder = Folder::with(&files);
    for (name, text) in files {
        let run = folder.run(&format!("mend {name} --in-place --edits 3"));
        assert!(run.status == 2 && run.err.contains("was not written"), "{}", run.err);
        assert_eq!(folder.read(name), text);
    }
    assert_eq!(folder.pipe("mend --in-place", "@#$").status, 2);
}

#[test]
fn what_stands_in_the_way_of_a_fix_or_needs_updating_is_named() {
    let folder = Folder::with(&[
        ("pit.txt", "#####\n#@O$#\n#####"),
        ("solved.toml", "map = ['@.$', '...']\nsolution = 'RR'"),
        ("par.toml", "map = ['@.$', '...']\nexpect.moves = 2"),
    ]);
    assert!(folder.run("mend pit.txt --tile O=pit").out.contains("--open-border"));
    assert!(folder.run("mend solved.toml --expect moves=4").out.contains("own `solution`"));
    assert!(
        folder
            .run("mend par.toml --expect moves=4 --in-place")
            .err
            .contains("declares for moves: expected 2, found 4")
    );
}
