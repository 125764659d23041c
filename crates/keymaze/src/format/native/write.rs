//! Turns a level into the fields of a native level, and those into TOML.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::{Value, json};

use super::fields::{Version, Written};
use super::map::Map;
use crate::error::{Error, printable_json};
use crate::format::description::bare_map;
use crate::format::input::values::Table;
use crate::format::legend::Entries;
use crate::format::spell::spell;
use crate::format::start::require_shown_starts;
use crate::level::{Expect, Level, Notes, RuleChanges, Tile};
use crate::limits::{Budget, Stop};

/// The fields to save.
pub fn for_file(level: &Level, budget: &Budget) -> Result<Written, Error> {
    require_shown_starts(level)?;
    Ok(written(level, budget)?)
}

/// The rows of the map, and those of their characters that are not the default ones.
pub fn spelled(level: &Level, budget: &Budget) -> Result<(Vec<String>, BTreeMap<char, Tile>), Stop> {
    let (version, mut own) = (level.format_version(), Entries(level.characters.clone()));
    // An entry that the map does not use must not keep an older release from opening it.
    own.0.retain(|(_, tile)| tile.format_version() <= version);
    let defaults = &bare_map().legend;
    let (rows, added) = spell(&level.grid, &defaults.extended(own.clone(), false), defaults, budget)?;
    Ok((rows, own.0.into_iter().chain(added.0).collect()))
}

pub(super) fn written(level: &Level, budget: &Budget) -> Result<Written, Stop> {
    let (version, (rows, entries)) = (level.format_version(), spelled(level, budget)?);
    let changes = level.rules().as_changes();
    let Notes { title, minimize, expect, solution, meta } = level.notes().clone();
    Ok(Written {
        version: Some(Version(version)),
        title,
        map: Map(rows),
        minimize,
        solution,
        rules: Some(changes).filter(|changes| *changes != RuleChanges::default()),
        legend: (!entries.is_empty()).then(|| Entries(entries.into_iter().collect())),
        expect: Some(expect).filter(|expect| *expect != Expect::default()),
        meta: meta.map(Table),
    })
}

/// Writes the map a row to a line, and every other value on one line. The `toml` crate would leave characters
/// unescaped that can reorder a terminal's text. [`Written`] has its tables last, as TOML needs them.
pub fn to_toml(mut level: Written) -> Result<String, Error> {
    let rows = std::mem::take(&mut level.map.0).join("\n") + "\n";
    let mut text = String::new();
    for (name, value) in json!(level).as_object().into_iter().flatten() {
        let _ = match value {
            _ if name == "map" && rows.contains('\'') => writeln!(text, "map = {}", quoted(&rows)),
            _ if name == "map" => writeln!(text, "map = '''\n{rows}'''"),
            Value::Object(_) => writeln!(text, "\n[{name}]"),
            _ => writeln!(text, "{}", toml_field((name, value))?),
        };
        for field in value.as_object().into_iter().flatten() {
            let _ = writeln!(text, "{}", toml_field(field)?);
        }
    }
    Ok(text)
}

/// A JSON string, which is also a TOML string and can escape any character.
fn quoted(text: &str) -> String {
    printable_json(&text)
}

fn toml_field((key, value): (&String, &Value)) -> Result<String, Error> {
    let is_bare =
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' && key.len() > 1);
    Ok(format!("{} = {}", if is_bare { key.clone() } else { quoted(key) }, toml_value(value)?))
}

pub(super) fn toml_value(value: &Value) -> Result<String, Error> {
    match value {
        Value::Array(items) => {
            Ok(format!("[{}]", items.iter().map(toml_value).collect::<Result<Vec<_>, _>>()?.join(", ")))
        }
        Value::Object(fields) => {
            Ok(format!("{{ {} }}", fields.iter().map(toml_field).collect::<Result<Vec<_>, _>>()?.join(", ")))
        }
        _ if value.is_null() || value.is_u64() && !value.is_i64() => {
            Err(Error::unsupported(format!("TOML cannot hold the value {value} in this level's notes"))
                .with_help("write it as JSON, which can"))
        }
        _ => Ok(printable_json(value)),
    }
}
