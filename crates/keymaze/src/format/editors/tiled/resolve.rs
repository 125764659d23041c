//! From the properties that something has and inherits to the names and values that a mapping can ask about.
//!
//! A class's member is named `class.member`, and has its default where it is not set. A list becomes one flat list
//! of the plain values in it, at any depth, and the members of the classes in it become lists named `list.member`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::custom_types::{CustomTypes, Usage};
use super::properties::{Content, Property, PropertySet, Type};
use crate::error::Error;
use crate::format::editors::scene::{Scene, Thing, text};

/// The most characters that are kept of the name of a class or a list, since each member repeats it.
const MAX_PREFIX: usize = 200;

/// How deep classes and lists may nest, and how many defaults one thing may take from within its properties.
const MAX_NESTING: usize = 128;
const MAX_DEFAULTS: usize = 1 << 16;

/// A thing with nothing but the properties of `sources`, and their links. The first source that has a property
/// gives the whole of it, also where it is a list or a class.
pub(super) fn resolve<'a>(
    sources: impl IntoIterator<Item = &'a PropertySet>,
    types: &'a CustomTypes,
    scene: &Scene,
) -> Result<Thing, Error> {
    let mut flattener =
        Flattener { types, scene, thing: Thing::default(), defaulted_classes: Vec::new(), default_count: 0 };
    let mut seen = BTreeSet::new();
    for (name, property) in sources.into_iter().flat_map(|source| &source.0) {
        if seen.insert(name) {
            flattener.add(name, property, Context::default())?;
        }
    }
    Ok(flattener.thing)
}

/// Where a value stands.
#[derive(Clone, Copy, Default)]
struct Context<'a> {
    /// The type that its class gives it.
    declared: Option<&'a Type>,
    is_in_unknown_class: bool,
    is_in_list: bool,
    depth: usize,
}

struct Flattener<'a, 's> {
    types: &'a CustomTypes,
    scene: &'s Scene,
    thing: Thing,
    /// The classes whose defaults are being added. One that holds itself gets them only once.
    defaulted_classes: Vec<&'a str>,
    default_count: usize,
}

impl<'a> Flattener<'a, '_> {
    fn add(&mut self, name: &str, property: &'a Property, context: Context<'a>) -> Result<(), Error> {
        self.default_count += usize::from(!self.defaulted_classes.is_empty());
        if context.depth > MAX_NESTING || self.default_count > MAX_DEFAULTS {
            let outermost = name.split('.').next().unwrap_or(name);
            let message = format!(
                "the property `{outermost}` is past the limit of {MAX_DEFAULTS} members, or of {MAX_NESTING} deep"
            );
            return Err(Error::too_large(message).with_help("simplify its class"));
        }
        self.scene.charge(name.len() + size_of::<Value>())?;
        let r#type = property.r#type.as_ref().or(context.declared);
        let inner = Context { declared: None, depth: context.depth + 1, ..context };
        match &property.content {
            Content::Plain(value) => self.add_plain(name, value, r#type, context),
            Content::Members(members) => {
                self.add_members(name, members, r#type.map_or("", |r#type| &r#type.custom), inner)
            }
            Content::List(items) => {
                let name = format!("{name:.MAX_PREFIX$}");
                self.extend_list(&name, None);
                items.iter().try_for_each(|item| self.add(&name, item, Context { is_in_list: true, ..inner }))
            }
        }
    }

    fn add_members(
        &mut self,
        name: &str,
        members: &'a PropertySet,
        class: &'a str,
        context: Context<'a>,
    ) -> Result<(), Error> {
        let defaults = self.types.class(class, Usage::Property);
        let context = Context { is_in_unknown_class: defaults.is_none(), ..context };
        let full_name = |member: &str| format!("{name:.MAX_PREFIX$}.{member}");
        for (member, property) in &members.0 {
            let declared = defaults.and_then(|defaults| defaults.0.get(member)?.r#type.as_ref());
            self.add(&full_name(member), property, Context { declared, ..context })?;
        }
        let Some(defaults) = defaults.filter(|_| !self.defaulted_classes.contains(&class)) else {
            return Ok(());
        };
        self.defaulted_classes.push(class);
        for (member, default) in defaults.0.iter().filter(|(member, _)| !members.0.contains_key(*member)) {
            self.add(&full_name(member), default, context)?;
        }
        self.defaulted_classes.pop();
        Ok(())
    }

    fn add_plain(
        &mut self,
        name: &str,
        value: &Value,
        r#type: Option<&Type>,
        context: Context<'_>,
    ) -> Result<(), Error> {
        if !context.is_in_list && self.thing.properties.contains_key(name) {
            return Ok(());
        }
        let id = || Some(text(value)).filter(|id| id != "0" && !id.is_empty());
        match r#type {
            Some(r#type) if r#type.built_in == "object" => {
                self.thing.links.entry(name.into()).or_default().extend(id())
            }
            None if context.is_in_unknown_class && value.is_u64() => {
                self.thing.possible_links.entry(name.into()).or_default().extend(id())
            }
            _ => {}
        }
        let named = r#type.and_then(|r#type| self.name_enum_value(name, value, r#type));
        let value = named.map_or_else(|| value.clone(), Value::from);
        self.scene.charge(value.as_str().map_or(0, str::len))?;
        if context.is_in_list {
            self.extend_list(name, Some(value));
        } else {
            self.thing.properties.insert(name.into(), value);
        }
        Ok(())
    }

    /// The name of an enum's value that is stored as a number. The number is kept, for a mapping to match.
    fn name_enum_value(&mut self, property: &str, value: &Value, r#type: &Type) -> Option<String> {
        let r#enum = self.types.enum_named(&r#type.custom)?;
        let number = match value {
            Value::String(digits) if r#type.built_in == "int" => digits.parse().ok()?,
            _ => value.as_u64()?,
        };
        let name = r#enum.name_of(number)?;
        if !r#enum.has_numeric_name {
            self.thing.enum_numbers.entry(property.into()).or_default().push(number);
        }
        Some(name)
    }

    fn extend_list(&mut self, name: &str, item: Option<Value>) {
        let list = self.thing.properties.entry(name.into()).or_insert(Value::Array(Vec::new()));
        if let Value::Array(items) = list {
            items.extend(item);
        }
    }
}
