//! Tiled's custom properties as a file has them, with their types and without any defaults.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::format::editors::scene::text;

/// The properties of an object, a tile, a layer or a map, or the members of a class.
#[derive(Clone, Default, Deserialize, PartialEq)]
#[serde(from = "Value")]
pub(super) struct PropertySet(pub BTreeMap<String, Property>);

#[derive(Clone, PartialEq)]
pub(super) struct Property {
    /// JSON leaves it out for the members of a class, since the project has it.
    pub r#type: Option<Type>,
    pub content: Content,
}

#[derive(Clone, PartialEq)]
pub(super) struct Type {
    /// Such as `int`, `object` or `class`.
    pub built_in: String,
    /// The name of one of the project's classes or enums, or empty.
    pub custom: String,
}

#[derive(Clone, PartialEq)]
pub(super) enum Content {
    Plain(Value),
    List(Vec<Property>),
    Members(PropertySet),
}

impl From<Value> for PropertySet {
    fn from(source: Value) -> PropertySet {
        PropertySet::read(&source)
    }
}

impl PropertySet {
    /// Reads a list of properties, or a table from names to values, as the JSON of before Tiled 1.2 has them.
    pub fn read(source: &Value) -> PropertySet {
        match source {
            Value::Array(list) => {
                PropertySet(list.iter().map(|entry| (text(&entry["name"]), Property::typed(entry))).collect())
            }
            table => PropertySet::of_table(table, Property::bare),
        }
    }

    fn of_table(table: &Value, read_item: ReadItem) -> PropertySet {
        let entries = table.as_object().into_iter().flatten();
        PropertySet(
            entries.map(|(name, value)| (name.clone(), Property::untyped(value, read_item))).collect(),
        )
    }

    /// A set of one property.
    pub fn single(name: &str, value: &str) -> PropertySet {
        PropertySet(BTreeMap::from([(name.into(), Property::bare(&value.into()))]))
    }

    /// With the types that the older JSON keeps in a table beside the values.
    pub fn with_types(mut self, types: &BTreeMap<String, String>) -> PropertySet {
        for (name, property) in &mut self.0 {
            if let Some(built_in) = types.get(name) {
                property.r#type = Some(Type { built_in: built_in.clone(), custom: String::new() });
            }
        }
        self
    }
}

/// Reads an item of a list. The older JSON has bare values there, and the newer one gives each its type.
type ReadItem = fn(&Value) -> Property;

impl Property {
    /// Reads a table with a `type` and a `value`. Both parsers bound how deep it nests.
    fn typed(entry: &Value) -> Property {
        let Some(value) = entry.get("value") else {
            return Property::untyped(if entry.is_object() { &Value::Null } else { entry }, Property::typed);
        };
        let field = |name: &str| entry[name].as_str().map(String::from);
        let r#type = Type {
            built_in: field("type").unwrap_or_default(),
            // Maps and projects spell it differently.
            custom: field("propertytype").or_else(|| field("propertyType")).unwrap_or_default(),
        };
        let content = match r#type.built_in.as_str() {
            // Members that come from XML are a list, and have their types.
            "class" if !value.is_object() => Content::Members(PropertySet::read(value)),
            _ => Property::untyped(value, Property::typed).content,
        };
        Property { r#type: Some(r#type), content }
    }

    fn bare(value: &Value) -> Property {
        Property::untyped(value, Property::bare)
    }

    fn untyped(value: &Value, read_item: ReadItem) -> Property {
        let content = match value {
            Value::Array(items) => Content::List(items.iter().map(read_item).collect()),
            Value::Object(_) => Content::Members(PropertySet::of_table(value, read_item)),
            plain => Content::Plain(plain.clone()),
        };
        Property { r#type: None, content }
    }
}
