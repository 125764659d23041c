//! The error that lists what no entry matches, with a mapping to start from.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::scene::{Thing, text};
use crate::error::{Error, Setting, counted, printable};

/// The most entries that the help offers, and the most variants that it lists for each.
const MAX_ENTRIES: usize = 200;
const MAX_VARIANTS: usize = 8;

/// The most things that the message itself names.
const MAX_NAMED: usize = 3;

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

fn shortened(text: &str) -> String {
    let end = text.floor_char_boundary(60);
    format!("{}{}", &text[..end], if end < text.len() { "…" } else { "" })
}

/// A thing as a message names it.
pub(super) fn describe(thing: &Thing) -> String {
    let mut words = match (&thing.tile, thing.value) {
        (Some((tileset, id)), _) => format!("tile {id} of `{tileset}`"),
        (_, Some(value)) => format!("value {value}"),
        _ => "object".into(),
    };
    if !thing.class.is_empty() {
        words += &format!(" of class `{}`", thing.class);
    }
    words += &format!(" on layer `{}`", thing.layer);
    let properties =
        thing.properties.iter().map(|(name, value)| format!("{name} = {}", shortened(&text(value))));
    if !thing.properties.is_empty() {
        words += &format!(" ({})", properties.collect::<Vec<_>>().join(", "));
    }
    words
}

#[derive(Default)]
struct Entry {
    variants: BTreeSet<String>,
    /// Tiles that have nothing else to tell them apart share an entry.
    tiles: BTreeSet<u32>,
}

/// What an entry tells its things by. In this order, a broad entry never hides a narrow one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Class,
    Value,
    /// The ids of the tiles that have these properties.
    Ids(Vec<String>),
    /// So many properties.
    Properties(Reverse<usize>),
    Layer,
}

/// The condition that a thing has its properties, if it has some and they can be matched as they are.
fn by_properties(thing: &Thing) -> Option<String> {
    let condition = |(name, value): (&String, &Value)| {
        let is_plain = !value.is_array() && text(value).len() <= 60 && !text(value).contains('*');
        is_plain.then(|| format!("{} = {}", quoted(name), quoted(&text(value))))
    };
    let conditions: Vec<String> = thing.properties.iter().map(condition).collect::<Option<_>>()?;
    (!conditions.is_empty()).then(|| format!(", properties = {{ {} }}", conditions.join(", ")))
}

pub(super) fn error(things: &[&Thing]) -> Error {
    let mut entries: BTreeMap<(Rank, String), Entry> = BTreeMap::new();
    for thing in things {
        let (rank, condition) = match (&thing.tile, thing.value, by_properties(thing)) {
            _ if !thing.class.is_empty() => (Rank::Class, format!(", class = {}", quoted(&thing.class))),
            (_, Some(value), _) => (Rank::Value, format!(", value = {value}")),
            (Some(_), _, Some(condition)) => (Rank::Properties(Reverse(thing.properties.len())), condition),
            (Some((tileset, _)), ..) => (
                Rank::Ids(thing.properties.iter().map(|(name, value)| format!("{name}={value}")).collect()),
                format!(", tileset = {}", quoted(tileset)),
            ),
            _ => (Rank::Layer, String::new()),
        };
        let lists_ids = matches!(rank, Rank::Ids(_));
        let entry =
            entries.entry((rank, format!("layer = {}{condition}", quoted(&thing.layer)))).or_default();
        entry.tiles.extend(thing.tile.as_ref().filter(|_| lists_ids).map(|(_, id)| id));
        entry.variants.insert(describe(thing));
    }
    let count: usize = entries.values().map(|entry| entry.variants.len()).sum();
    let named: Vec<_> = entries.values().flat_map(|entry| &entry.variants).take(MAX_NAMED).cloned().collect();
    let rest = if count > MAX_NAMED { format!("; and {} more", count - MAX_NAMED) } else { String::new() };
    let mut help = String::from(
        "add these to a mapping, say what each is in place of \"unsupported\" (or \"ignore\"), and read the file with it\n",
    );
    for ((rank, condition), Entry { variants, tiles }) in entries.iter().take(MAX_ENTRIES) {
        // A comment shows what the condition leaves out.
        let shown = match rank {
            Rank::Properties(_) => 0,
            Rank::Ids(properties) => properties.len().min(1),
            _ => MAX_VARIANTS,
        };
        help += "\n";
        help.extend(variants.iter().take(shown).map(|variant| format!("# {}\n", printable(variant))));
        if shown > 0 && variants.len() > shown {
            help += &format!("# and {} more\n", variants.len() - shown);
        }
        let ids =
            if tiles.is_empty() { String::new() } else { format!(", tile = {:?}", Vec::from_iter(tiles)) };
        help += &format!("[[tiles]]\nwhen = {{ {condition}{ids} }}\nis = \"unsupported\"\n");
    }
    if entries.len() > MAX_ENTRIES {
        help += &format!("\n# {} more will be listed once these are mapped\n", entries.len() - MAX_ENTRIES);
    }
    let message = format!("no mapping entry matches {}: {}{rest}", counted(count, "thing"), named.join("; "));
    Error::new(message).with_help(help).with_setting(Setting::Mapping)
}
