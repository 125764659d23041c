//! The error that lists what no entry matches, with a mapping to start from.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::scene::{Thing, TileName, text};
use crate::error::{Error, Setting, counted, printable};

/// The most entries that the help offers, and the most variants that it lists for each.
const MAX_ENTRIES: usize = 200;
const MAX_VARIANTS: usize = 8;

/// More tiles than this that only their ids tell apart are taken for art, and share an entry.
const MAX_TOLD_APART: usize = 16;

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
        (Some(TileName { tileset, id, .. }), _) if tileset.is_empty() => format!("tile {id}"),
        (Some(TileName { tileset, id, .. }), _) => format!("tile {id} of `{tileset}`"),
        (_, Some(value)) => format!("value {value}"),
        _ => "object".into(),
    };
    if !thing.class.is_empty() {
        words += &format!(" of class `{}`", thing.class);
    }
    words += &thing.on_layer();
    let properties =
        thing.properties.iter().map(|(name, value)| format!("{name} = {}", shortened(&text(value))));
    if !thing.properties.is_empty() {
        words += &format!(" ({})", properties.collect::<Vec<_>>().join(", "));
    }
    words
}

/// A thing as a comment in the draft shows it.
fn describe_with_picture(thing: &Thing) -> String {
    let picture = thing.tile.as_ref().and_then(|tile| tile.picture.as_ref());
    describe(thing) + &picture.map(|picture| format!(", drawn as {picture}")).unwrap_or_default()
}

/// What an entry tells its things by. In this order, a broad entry never hides a narrow one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Class,
    Value,
    Ids,
    /// So many properties.
    Properties(Reverse<usize>),
    Layer,
}

/// An entry of the draft: its rank, and the conditions in its `when`.
type When = (Rank, Vec<String>);

/// The condition that a thing has its properties, if it has some and they can be matched as they are.
fn by_properties(thing: &Thing) -> Option<String> {
    let condition = |(name, value): (&String, &Value)| {
        let is_plain = !value.is_array() && text(value).len() <= 60 && !text(value).contains('*');
        is_plain.then(|| format!("{} = {}", quoted(name), quoted(&text(value))))
    };
    let conditions: Vec<String> = thing.properties.iter().map(condition).collect::<Option<_>>()?;
    (!conditions.is_empty()).then(|| format!("properties = {{ {} }}", conditions.join(", ")))
}

/// The tiles of one layer and tileset that have equal properties share this.
fn likeness(thing: &Thing) -> Option<(&str, &str, String)> {
    let tile = thing.tile.as_ref().filter(|_| thing.class.is_empty())?;
    Some((&thing.layer, &tile.tileset, format!("{:?}", thing.properties)))
}

/// Ids in the order of their numbers.
type Ids<'a> = BTreeSet<(usize, &'a str)>;

/// The entry for a thing. If it is a tile, `alike` are those of its [`likeness`], and `has_twin` says whether another
/// tile of its layer has its properties.
fn when(thing: &Thing, alike: &Ids<'_>, has_twin: bool) -> When {
    let spelled = |id: &str| if id.parse::<u32>().is_ok() { id.into() } else { quoted(id) };
    let (rank, conditions) = match (&thing.tile, thing.value, by_properties(thing)) {
        _ if !thing.class.is_empty() => (Rank::Class, vec![format!("class = {}", quoted(&thing.class))]),
        (_, Some(value), _) => (Rank::Value, vec![format!("value = {value}")]),
        (Some(_), _, Some(properties)) if !has_twin => {
            (Rank::Properties(Reverse(thing.properties.len())), vec![properties])
        }
        (Some(TileName { tileset, id, .. }), ..) => {
            let ids = match alike.len() > MAX_TOLD_APART {
                true => format!("[{}]", Vec::from_iter(alike.iter().map(|(_, id)| spelled(id))).join(", ")),
                false => spelled(id),
            };
            let tileset = (!tileset.is_empty()).then(|| format!("tileset = {}", quoted(tileset)));
            let subtile =
                thing.properties.get("subtile").map(|at| format!("properties = {{ subtile = {at} }}"));
            (Rank::Ids, tileset.into_iter().chain([format!("tile = {ids}")]).chain(subtile).collect())
        }
        _ => (Rank::Layer, Vec::new()),
    };
    let layer = (!thing.layer.is_empty()).then(|| format!("layer = {}", quoted(&thing.layer)));
    (rank, layer.into_iter().chain(conditions).collect())
}

/// The entries of the draft, each with the different things that it matches.
fn entries<'a>(things: &[&'a Thing]) -> BTreeMap<When, BTreeMap<String, &'a Thing>> {
    let mut groups: BTreeMap<_, (Ids<'_>, Vec<&Thing>)> = BTreeMap::new();
    for &thing in things {
        let (ids, members) = groups.entry(likeness(thing)).or_default();
        ids.extend(thing.tile.as_ref().map(|tile| (tile.id.len(), tile.id.as_str())));
        members.push(thing);
    }
    let mut tiles_by_properties: BTreeMap<_, usize> = BTreeMap::new();
    for (likeness, (ids, _)) in &groups {
        let key = likeness.as_ref().map(|(layer, _, properties)| (*layer, properties));
        *tiles_by_properties.entry(key).or_default() += ids.len();
    }
    let mut entries: BTreeMap<When, BTreeMap<String, &Thing>> = BTreeMap::new();
    for (likeness, (ids, members)) in &groups {
        let has_twin =
            tiles_by_properties[&likeness.as_ref().map(|(layer, _, properties)| (*layer, properties))] > 1;
        let is_shared = likeness.is_some() && ids.len() > MAX_TOLD_APART;
        for sharers in members.chunks(if is_shared { members.len() } else { 1 }) {
            let variants = entries.entry(when(sharers[0], ids, has_twin)).or_default();
            variants.extend(sharers.iter().map(|&thing| (describe(thing), thing)));
        }
    }
    entries
}

pub(super) fn error(things: &[&Thing]) -> Error {
    let entries = entries(things);
    let count: usize = entries.values().map(BTreeMap::len).sum();
    let named: Vec<_> = entries.values().flat_map(BTreeMap::keys).take(MAX_NAMED).cloned().collect();
    let rest = if count > MAX_NAMED { format!("; and {} more", count - MAX_NAMED) } else { String::new() };
    let mut help = String::from(
        "add these to a mapping, say what each is in place of \"unsupported\" (or \"ignore\"), and read the file with it\n",
    );
    for ((_, conditions), variants) in entries.iter().take(MAX_ENTRIES) {
        help += "\n";
        for thing in variants.values().take(MAX_VARIANTS) {
            help += &format!("# {}\n", printable(&describe_with_picture(thing)));
        }
        if variants.len() > MAX_VARIANTS {
            help += &format!("# and {} more\n", variants.len() - MAX_VARIANTS);
        }
        help += &format!("[[tiles]]\nwhen = {{ {} }}\nis = \"unsupported\"\n", conditions.join(", "));
    }
    if entries.len() > MAX_ENTRIES {
        help += &format!("\n# {} more will be listed once these are mapped\n", entries.len() - MAX_ENTRIES);
    }
    let message = format!("no mapping entry matches {}: {}{rest}", counted(count, "thing"), named.join("; "));
    Error::new(message).with_help(help).with_setting(Setting::Mapping)
}
