//! Tiled's custom properties, flattened to the names and values that a mapping can ask about.
//!
//! A class's member is named `class.member`. A list becomes one flat list of the plain values in it, at any
//! depth, and the members of the classes in it become lists named `list.member`.

use serde_json::Value;

use crate::format::editors::scene::{Links, Properties, text};

/// The most characters that are kept of the name of a class or a list, since each member repeats it.
const MAX_PREFIX: usize = 200;

/// Reads a list of properties, or a table from names to values, as the JSON of before Tiled 1.2 has them.
pub(super) fn properties(source: &Value) -> Properties {
    let mut flat = Flattener { all: Properties::new(), has_typed_items: source.is_array() };
    match source {
        Value::Array(list) => {
            list.iter().for_each(|item| flat.add(&text(&item["name"]), &item["value"], false))
        }
        Value::Object(table) => table.iter().for_each(|(name, value)| flat.add(name, value, false)),
        _ => {}
    }
    flat.all
}

/// The properties of the type `object`, and the lists that hold such items.
pub(super) fn links(source: &Value) -> Links {
    let link = |property: &Value| {
        let items = property["value"].as_array().map_or(std::slice::from_ref(property), Vec::as_slice);
        let mut ids =
            items.iter().filter(|item| item["type"] == "object").map(|item| text(&item["value"])).peekable();
        ids.peek()?;
        Some((text(&property["name"]), ids.filter(|id| id != "0" && !id.is_empty()).collect()))
    };
    source.as_array().into_iter().flatten().filter_map(link).collect()
}

/// Adds the properties of `base` that `own` does not set. A list replaces an inherited one whole, with the
/// members of its classes.
pub(super) fn inherit(own: &mut Properties, mut base: Properties) {
    let is_list = |name: &str| own.get(name).is_some_and(Value::is_array);
    base.retain(|name, _| !name.match_indices('.').take(MAX_PREFIX).any(|(dot, _)| is_list(&name[..dot])));
    for (name, value) in base {
        own.entry(name).or_insert(value);
    }
}

struct Flattener {
    all: Properties,
    /// Whether each item of a list is a table with its `type` and its `value`.
    has_typed_items: bool,
}

impl Flattener {
    /// Both parsers bound how deep `value` nests.
    fn add(&mut self, name: &str, value: &Value, is_in_list: bool) {
        match value {
            Value::Object(members) => {
                for (member, value) in members {
                    self.add(&format!("{name:.MAX_PREFIX$}.{member}"), value, is_in_list);
                }
            }
            Value::Array(items) => {
                let name = &format!("{name:.MAX_PREFIX$}");
                self.extend_list(name, None);
                for item in items {
                    self.add(name, item.get("value").filter(|_| self.has_typed_items).unwrap_or(item), true);
                }
            }
            _ if is_in_list => self.extend_list(name, Some(value)),
            _ => drop(self.all.insert(name.into(), value.clone())),
        }
    }

    fn extend_list(&mut self, name: &str, item: Option<&Value>) {
        match self.all.get_mut(name) {
            Some(Value::Array(items)) => items.extend(item.cloned()),
            _ => drop(self.all.insert(name.into(), item.into_iter().cloned().collect())),
        }
    }
}
