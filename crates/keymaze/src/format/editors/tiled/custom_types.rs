//! The classes and enums of a Tiled project.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;

use super::properties::PropertySet;

/// What a class may be given to. One name can be a different class for each.
#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub(super) enum Usage {
    Property,
    Map,
    Layer,
    Object,
    Tile,
    #[serde(other)]
    Other,
}

/// An entry of a project's `propertyTypes`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a class or an enum")]
pub(super) struct PropertyType {
    name: String,
    #[serde(default)]
    r#type: String,
    #[serde(default)]
    members: PropertySet,
    use_as: Option<Vec<Usage>>,
    #[serde(default)]
    values: Vec<String>,
    #[serde(default)]
    values_as_flags: bool,
}

/// An entry of an object types file, which held the classes of objects and tiles before Tiled 1.9.
#[derive(Deserialize)]
#[serde(expecting = "an object type")]
pub(super) struct ObjectType {
    name: String,
    #[serde(default)]
    properties: PropertySet,
}

#[derive(PartialEq)]
pub(super) struct Enum {
    values: Vec<String>,
    is_flags: bool,
    /// Whether one of its values is named by a number, which could be taken for the index of another.
    pub has_numeric_name: bool,
}

impl Enum {
    /// The text that Tiled would have stored for this number, if it has one: flags have commas between them.
    pub fn name_of(&self, number: u64) -> Option<String> {
        if !self.is_flags {
            return self.values.get(usize::try_from(number).ok()?).cloned();
        }
        let bits = (0..u64::BITS as usize).filter(|bit| number >> bit & 1 == 1);
        let names: Option<Vec<&str>> = bits.map(|bit| self.values.get(bit).map(String::as_str)).collect();
        Some(names?.join(","))
    }
}

#[derive(Default, PartialEq)]
pub(super) struct CustomTypes {
    /// For each name and usage, the members of the class, with their defaults.
    classes: BTreeMap<String, BTreeMap<Usage, Rc<PropertySet>>>,
    enums: BTreeMap<String, Enum>,
}

impl CustomTypes {
    /// As in Tiled, the first type of a name counts, but an object type replaces a class.
    pub fn new(property_types: Vec<PropertyType>, object_types: Vec<ObjectType>) -> CustomTypes {
        let mut types = CustomTypes::default();
        for written in property_types.into_iter().rev() {
            if written.r#type == "class" {
                // Projects had no `useAs` while classes served only as properties.
                let usages = written.use_as.unwrap_or(vec![Usage::Property]);
                types.set_class(written.name, &usages, written.members);
            } else {
                let (values, is_flags) = (written.values, written.values_as_flags);
                let has_numeric_name = values.iter().any(|name| name.parse::<u64>().is_ok());
                types.enums.insert(written.name, Enum { values, is_flags, has_numeric_name });
            }
        }
        for ObjectType { name, properties } in object_types {
            types.set_class(name, &[Usage::Object, Usage::Tile], properties);
        }
        types
    }

    fn set_class(&mut self, name: String, usages: &[Usage], members: PropertySet) {
        let members = Rc::new(members);
        self.classes
            .entry(name)
            .or_default()
            .extend(usages.iter().map(|&usage| (usage, Rc::clone(&members))));
    }

    /// The members of a class, if it may be used in this way.
    pub fn class(&self, name: &str, usage: Usage) -> Option<&PropertySet> {
        self.classes.get(name).filter(|_| !name.is_empty())?.get(&usage).map(Rc::as_ref)
    }

    pub fn enum_named(&self, name: &str) -> Option<&Enum> {
        self.enums.get(name).filter(|_| !name.is_empty())
    }
}
