//! Whether a file in a game's folder holds levels, or is one of its other files.

use std::fs::File;
use std::path::Path;

use serde_json::Value;

use super::detect::level_file::{is_level_file, is_map_text};
use super::detect::syntax::ending_of;
use super::dialect::Format;
use super::editors::{Mapping, godot_has_tiles};
use super::input::document::Document;
use super::input::lines::{Lines, skip_filler};
use super::options::ReadOptions;
use super::reader::Reader;
use crate::error::{Error, ErrorKind};
use crate::level::Level;
use crate::limits::Limits;

/// The endings of the files that may hold levels.
pub const ENDINGS: [&str; 13] =
    ["toml", "json", "jsonl", "ndjson", "tmx", "tmj", "ldtk", "tscn", "xsb", "sok", "slc", "txt", "in"];

/// A text file with so many bad levels in a row holds none.
const MAX_BAD_LEVELS: usize = 8;

/// What a file holds.
#[derive(Debug)]
pub enum Holding {
    /// Levels, which may be broken.
    Levels,
    /// TOML or JSON that parses and is not shaped like a level, or a Godot scene without tiles.
    OtherData,
    /// Text that does not read as levels, and why.
    OtherText(String),
    /// It has none of the [`ENDINGS`].
    OtherEnding,
}

/// What the file at `path` holds. One that cannot be opened or parsed may be a broken level, and counts as levels.
pub fn holding(path: &Path, options: &ReadOptions) -> Holding {
    let ending = ending_of(path);
    let holds_levels = match ending.as_str() {
        "toml" => toml_holds_level(path, options).unwrap_or(true),
        "json" | "jsonl" | "ndjson" => json_holds_levels(path, options).unwrap_or(true),
        "tscn" => scene_holds_level(path, options).unwrap_or(true),
        "txt" | "in" if options.format.is_none() => return of_text(path, options),
        _ if ENDINGS.contains(&ending.as_str()) => true,
        _ => return Holding::OtherEnding,
    };
    if holds_levels { Holding::Levels } else { Holding::OtherData }
}

fn document(path: &Path, options: &ReadOptions) -> Option<Document> {
    let mut lines = Lines::new(File::open(path).ok()?, &options.limits);
    skip_filler(&mut lines).ok()?;
    Document::rest(&mut lines, &options.limits).ok()
}

fn toml_holds_level(path: &Path, options: &ReadOptions) -> Option<bool> {
    let table: Value = document(path, options)?.toml().ok()?;
    // A bare map whose rows begin with a wall parses as nothing but comments.
    let is_empty = table.as_object()?.is_empty();
    // Mappings and formats share the fields `rules`, `legend` and `expect` with a level.
    Some(is_empty || is_level_file(&table) && Mapping::open(path).is_err() && Format::open(path).is_err())
}

fn json_holds_levels(path: &Path, options: &ReadOptions) -> Option<bool> {
    let mut text = document(path, options)?.text;
    // Comments and trailing commas are allowed, as in the settings of many tools.
    json_strip_comments::strip(&mut text).ok()?;
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Value>().peekable();
    values.peek()?;
    // A list of rows may be in any format's characters.
    let reads = || Reader::open(path, options).is_ok_and(|mut reader| matches!(reader.next(), Some(Ok(_))));
    Some(values.any(|value| value.ok().is_none_or(|value| is_level_file(&value))) || reads())
}

/// Of a scene that needs a file which cannot be read, only its own text can tell.
fn scene_holds_level(path: &Path, options: &ReadOptions) -> Option<bool> {
    let document = document(path, options)?;
    match godot_has_tiles(&document, &options.files(&path.to_string_lossy())) {
        Ok(has_tiles) => Some(has_tiles),
        Err(error) if error.kind() == ErrorKind::Unsupported => {
            Some(["tile_data", "tile_map_data", ".scn\""].iter().any(|sign| document.text.contains(sign)))
        }
        Err(_) => None,
    }
}

fn of_text(path: &Path, options: &ReadOptions) -> Holding {
    let reader = match Reader::open(path, options) {
        Ok(reader) => reader,
        Err(error) => return of_error(&error, path),
    };
    // A version number or a list of scores may be nothing but zeros and ones.
    let needs_area = reader.format().name() == "binary";
    let is_map = |level: &Level| !needs_area || level.width().min(level.height()) > 1;
    let mut first_fault = None;
    for level in reader.take(MAX_BAD_LEVELS) {
        match level {
            Ok(level) if is_map(&level) => return Holding::Levels,
            Ok(_) => {}
            Err(error) => _ = first_fault.get_or_insert(error),
        }
    }
    first_fault.map_or_else(|| Holding::OtherText("it holds no map".into()), |error| of_error(&error, path))
}

fn of_error(error: &Error, path: &Path) -> Holding {
    let is_broken_map = || {
        let mut lines = Lines::new(File::open(path).ok()?, &Limits::default());
        lines.preview(1 << 16, |lines| is_map_text(&Vec::from_iter(lines).join("\n"))).ok()
    };
    match error.kind() {
        ErrorKind::Ambiguous | ErrorKind::Io | ErrorKind::Stopped(_) => Holding::Levels,
        _ if is_broken_map() == Some(true) => Holding::Levels,
        _ => Holding::OtherText(match error.line() {
            Some(line) => format!("line {line}: {}", error.message()),
            None => error.message().into(),
        }),
    }
}
