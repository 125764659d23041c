//! Tiled and LDtk files, read through a mapping. This file holds what their tests share.
#![cfg(feature = "editors")]

mod godot;
mod ldtk;
mod like;
mod links;
mod mapping;
mod project;
mod refusals;
mod tiled;
mod version_2;

use std::path::{Path, PathBuf};

use keymaze::{Error, Kind, Level, Position, ReadOptions, Reader, Tile};
use serde_json::{Value, json};

/// Numbered from 1 in a map.
const TILES: &str = r#"<tile id="0" type="Player"/><tile id="1" class="goal"/><tile id="2" type="wall"/>
    <tile id="3" type="arrow"><properties><property name="direction" value="right"/></properties></tile>
    <tile id="4" type="ice"/><tile id="5" type="pit"/><tile id="6" type="portal"/>
    <tile id="7" type="Lava"><properties><property name="heat" type="int" value="9"/></properties></tile>"#;

fn map(width: usize, height: usize, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="10" tileheight="10">
        <tileset firstgid="1" name="set" tilewidth="10" tileheight="10">{TILES}</tileset>{body}</map>"#
    )
}

fn layer(csv: &str) -> String {
    format!(r#"<layer name="main"><data encoding="csv">{csv}</data></layer>"#)
}

fn with_objects(objects: &str) -> String {
    let start = r#"<object type="spawn" x="1" y="1"/>"#;
    map(4, 3, &format!(r#"<objectgroup name="things">{start}{objects}</objectgroup>"#))
}

fn options(mapping: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.mapping = Some(mapping.parse().unwrap());
    options
}

fn read(text: &str, mapping: &str) -> Result<Level, Error> {
    Level::parse_with(text, &options(mapping))
}

fn tile(level: &Level, row: usize, column: usize) -> Tile {
    level.tile(Position::new(row, column)).unwrap()
}

/// The first letter of each cell's kind, with `.` for ground and `/` between rows.
fn picture(level: &Level) -> String {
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
    let _ = std::fs::remove_dir_all(&folder);
    for (path, text) in files {
        std::fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.join(path), text).unwrap();
    }
    folder
}

fn open(path: PathBuf, options: &ReadOptions) -> Result<Level, Error> {
    Reader::open(path, options)?.next().unwrap()
}

/// A JSON map of two cells, with the start in the first and `object` in the second.
fn json_with_object(mut object: Value) -> String {
    (object["x"], object["y"]) = (json!(15), json!(5));
    let objects = json!([{ "type": "start", "x": 5, "y": 5 }, object]);
    json!({ "width": 2, "height": 1, "tilewidth": 10, "tileheight": 10, "layers": [{ "objects": objects }] })
        .to_string()
}
