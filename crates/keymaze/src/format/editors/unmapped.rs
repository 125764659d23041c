//! The error that lists what no entry matches, with a mapping to start from.

use std::collections::{BTreeMap, BTreeSet};

use super::scene::{Thing, text};
use crate::error::{Error, Setting, counted, printable};

/// The most entries that the help offers, and the most variants that it lists for each.
const MAX_ENTRIES: usize = 200;
const MAX_VARIANTS: usize = 8;

/// The most things that the message itself names.
const MAX_NAMED: usize = 3;

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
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

pub(super) fn error(things: &[&Thing]) -> Error {
    // By rank, so that a broad entry never hides a narrow one, and then by condition.
    let mut entries: BTreeMap<(u8, String), Entry> = BTreeMap::new();
    for thing in things {
        let (rank, condition) = match (&thing.tile, thing.value) {
            _ if !thing.class.is_empty() => (0, format!(", class = {}", quoted(&thing.class))),
            (_, Some(value)) => (1, format!(", value = {value}")),
            (Some((tileset, _)), _) if thing.properties.is_empty() => {
                (2, format!(", tileset = {}", quoted(tileset)))
            }
            (Some((tileset, id)), _) => (1, format!(", tileset = {}, tile = {id}", quoted(tileset))),
            _ => (3, String::new()),
        };
        let entry =
            entries.entry((rank, format!("layer = {}{condition}", quoted(&thing.layer)))).or_default();
        entry.tiles.extend(thing.tile.as_ref().filter(|_| rank == 2).map(|(_, id)| id));
        entry.variants.insert(describe(thing));
    }
    let count: usize = entries.values().map(|entry| entry.variants.len()).sum();
    let named: Vec<_> = entries.values().flat_map(|entry| &entry.variants).take(MAX_NAMED).cloned().collect();
    let rest = if count > MAX_NAMED { format!("; and {} more", count - MAX_NAMED) } else { String::new() };
    let mut help = String::from(
        "add these to a mapping, say what each is in place of \"ignore\", and read the file with it\n",
    );
    for ((_, condition), Entry { variants, tiles }) in entries.iter().take(MAX_ENTRIES) {
        help += "\n";
        for variant in variants.iter().take(if tiles.is_empty() { MAX_VARIANTS } else { 0 }) {
            help += &format!("# {}\n", printable(variant));
        }
        if tiles.is_empty() && variants.len() > MAX_VARIANTS {
            help += &format!("# and {} more\n", variants.len() - MAX_VARIANTS);
        }
        let ids =
            if tiles.is_empty() { String::new() } else { format!(", tile = {:?}", Vec::from_iter(tiles)) };
        help += &format!("[[tiles]]\nwhen = {{ {condition}{ids} }}\nis = \"ignore\"\n");
    }
    if entries.len() > MAX_ENTRIES {
        help += &format!("\n# {} more will be listed once these are mapped\n", entries.len() - MAX_ENTRIES);
    }
    let message = format!("no mapping entry matches {}: {}{rest}", counted(count, "thing"), named.join("; "));
    Error::new(message).with_help(help).with_setting(Setting::Mapping)
}
