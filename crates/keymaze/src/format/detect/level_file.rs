//! Whether a text, or a TOML or JSON value, is meant to hold levels, sound or not, or is one of a game's other files.

use serde_json::{Map, Value};

/// An editor's map has a field of each list of a pair. Tilesets, sprite sheets and the like have only one.
const EDITOR_FIELDS: [[&[&str]; 2]; 2] = [
    [&["layers", "tilesets"], &["orientation", "tilewidth", "tiledversion"]],
    [&["levels", "worlds"], &["jsonVersion", "defs", "__header__"]],
];

pub fn is_level_file(value: &Value) -> bool {
    is_level(value) || has_map(value) || is_drawn(value)
}

/// Whether a text is a map with a start, in the usual characters for the most part, and nothing else.
pub fn is_map_text(text: &str) -> bool {
    text.contains(['@', 'S']) && are_mostly_tiles(text) && !text.lines().any(super::title::is_words)
}

/// Whether it is a table shaped like a level or an editor's map, or a list with one in it.
fn is_level(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(is_level),
        Value::Object(fields) => has_rows(fields) || has_only_level_fields(fields) || is_editors(fields),
        _ => false,
    }
}

/// Whether it has rows under `map`, or a map with a start under a mistaken name.
fn has_rows(fields: &Map<String, Value>) -> bool {
    fields.iter().any(|(name, value)| match name.eq_ignore_ascii_case("map") {
        true => is_list_of_rows(value) || characters(value).contains(['@', '$', '\n']),
        false => characters(value).contains('@') && are_mostly_tiles(&characters(value)),
    })
}

fn has_only_level_fields(fields: &Map<String, Value>) -> bool {
    let is_of_level = |(name, value): (&String, &Value)| match name.as_str() {
        "version" => value.is_u64(),
        "title" | "solution" | "minimize" => value.is_string(),
        "rules" | "legend" | "expect" | "meta" => value.is_object(),
        _ => name.eq_ignore_ascii_case("map"),
    };
    // Many other files have just these.
    let is_common = |name: &String| ["version", "rules", "meta"].contains(&name.as_str());
    fields.iter().all(is_of_level) && !fields.keys().all(is_common)
}

fn is_editors(fields: &Map<String, Value>) -> bool {
    let has_one = |names: &&[&str]| names.iter().any(|&name| fields.contains_key(name));
    EDITOR_FIELDS.iter().any(|pair| pair.iter().all(has_one))
}

/// Whether it has, at any depth, a field `map` that looks like one, or a tile layer of Tiled's.
fn has_map(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_map),
        Value::Object(fields) => {
            fields.get("map").is_some_and(is_drawn)
                || value["type"] == "tilelayer"
                || fields.values().any(has_map)
        }
        _ => false,
    }
}

/// Whether it is text, or a list of rows, that looks like a map, and not like words or the names of files.
fn is_drawn(value: &Value) -> bool {
    let text = characters(value);
    let is_bits =
        text.contains(['0', '1']) && text.chars().all(|c| c == '0' || c == '1' || c.is_whitespace());
    (value.is_string() || is_list_of_rows(value))
        && (are_mostly_tiles(&text) || is_bits || text.contains('@') && text.contains('$'))
}

fn is_list_of_rows(value: &Value) -> bool {
    value.as_array().is_some_and(|items| items.iter().any(|item| item.is_string() || item.is_array()))
}

/// The characters of a string, or of the strings and whole numbers in a list and its inner lists.
fn characters(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if !number.is_f64() => number.to_string(),
        Value::Array(items) => items.iter().map(characters).collect(),
        _ => String::new(),
    }
}

fn are_mostly_tiles(text: &str) -> bool {
    let count = text.chars().filter(|c| !c.is_whitespace()).count();
    count > 1 && 2 * text.matches(['#', '.', '~', '@', '$']).count() >= count
}
