//! Tiled's custom properties, flattened to the names that a mapping uses.

use serde_json::Value;

use crate::format::editors::scene::{Properties, text};

/// A list of names and values, or a table of them. A class's members are named `class.member`.
pub(super) fn properties(source: &Value) -> Properties {
    fn add(all: &mut Properties, name: String, value: &Value) {
        match value {
            Value::Object(members) => {
                members.iter().for_each(|(member, value)| add(all, format!("{name:.200}.{member}"), value));
            }
            _ => drop(all.insert(name, value.clone())),
        }
    }
    let mut all = Properties::new();
    match source {
        Value::Array(list) => list.iter().for_each(|item| add(&mut all, text(&item["name"]), &item["value"])),
        Value::Object(table) => table.iter().for_each(|(name, value)| add(&mut all, name.clone(), value)),
        _ => {}
    }
    all
}
