//! A thing's tile, from the fields that its entry or its class gives and the properties that they read.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::scene::{Thing, any_case, as_list, text, typed};
use super::unstated::unknown_default;
use crate::format::tile_spec::TileSpec;
use crate::level::{Kind, Tile};

/// The name of a key, door, portal or warp that is given none.
pub(super) const UNNAMED: &str = "main";

/// The property that gives a thing's tile outright, as a legend's value in JSON.
pub(super) const WHOLE_TILE: &str = "keymaze.tile";

/// What an entry says that its things are.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(super) enum Is {
    Ignored,
    Unsupported,
    Tile(TileFields),
}

/// The fields of a legend's value, of which any but `tile` may be `{ from = "property" }`.
#[derive(Debug)]
pub(super) struct TileFields(Map<String, Value>);

impl TryFrom<Value> for Is {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let fields = TileFields(match value {
            Value::String(word) if word == "ignore" => return Ok(Is::Ignored),
            Value::String(word) if word == "unsupported" => return Ok(Is::Unsupported),
            Value::Object(fields) => fields,
            word => Map::from_iter([("tile".into(), word)]),
        });
        // Trying it on valid values finds a faulty entry before any map is read.
        fields.tile(|field, _| match field {
            "name" | "to" => Ok(UNNAMED.into()),
            "direction" | "walls" => Ok("up".into()),
            "open" | "flips" | "holds" | "deadly" | "block" | "stops_blocks" => Ok(false.into()),
            "start" => Ok(fields.has("at_exit").into()),
            "at_exit" => Ok("leave".into()),
            "pattern" | "count" | "cost" => Ok(1.into()),
            "ground" => Ok("ice".into()),
            "slant" => Ok("/".into()),
            "into" => Ok("pit".into()),
            _ => Err(format!("`{field}` cannot come from a property")),
        })?;
        Ok(Is::Tile(fields))
    }
}

impl TileFields {
    pub fn has(&self, field: &str) -> bool {
        self.0.contains_key(field)
    }

    /// The property that a field comes from.
    pub fn property_of(&self, field: &str) -> Option<&str> {
        self.0.get(field)?.get("from")?.as_str()
    }

    /// A `name` or `to` that is a link stays unset until the links are followed. The target of a link may lack it.
    pub fn tile_of(&self, thing: &Thing, is_linked: bool) -> Result<Tile, String> {
        self.tile(|field, from| match (field, thing.properties.get(from)) {
            ("name" | "to", found) if thing.links.contains_key(from) || found.is_none() && is_linked => {
                Ok(Value::Null)
            }
            (_, Some(found)) => Ok(found.clone()),
            _ if thing.unstated.unknown.contains(from) || thing.unstated.may_have_more => {
                Err(unknown_default(from))
            }
            _ => Err(format!("it has no property `{from}`, which its entry reads")),
        })
    }

    /// The tile described. `property` gives the value for a field and a property's name.
    fn tile(&self, property: impl Fn(&str, &str) -> Result<Value, String>) -> Result<Tile, String> {
        let mut fields = self.0.clone();
        let needs_name =
            Kind::all().any(|kind| kind.has_name() && self.0.get("tile") == Some(&json!(kind.word())));
        for (field, value) in &mut fields {
            let Some(table) = value.as_object() else { continue };
            let from = table.get("from").and_then(Value::as_str).filter(|_| table.len() == 1);
            let from = from.ok_or("expected a value or { from = \"property\" }")?;
            let found = property(field, from)?;
            *value = match field.as_str() {
                "walls" => sides(&found),
                "name" | "to" if found.is_null() => Value::Null,
                _ if found.is_array() || found.is_object() => {
                    return Err(format!("expected one value in its property `{from}`, found a list"));
                }
                // An editor leaves a property empty where it is not set.
                "to" if found == "" => Value::Null,
                "name" if found == "" && !needs_name => Value::Null,
                "block" | "at_exit" if found == "" => Value::Null,
                "block" if !typed(&text(&found)).is_boolean() => text(&found).into(),
                "name" | "to" | "pattern" => text(&found).into(),
                _ => typed(&text(&found)),
            };
        }
        serde_json::from_value::<TileSpec>(fields.into()).map_err(|error| error.to_string())?.tile(UNNAMED)
    }
}

/// The sides in a list, or in text with commas between them, as Tiled saves a set of flags.
fn sides(found: &Value) -> Value {
    let words = as_list(found).iter().map(text).collect::<Vec<_>>().join(",").to_lowercase();
    words.split([',', ' ']).filter(|word| !word.is_empty()).collect()
}

pub(super) fn is_for_walls(layer: &str) -> bool {
    ["wall", "walls"].iter().any(|name| layer.eq_ignore_ascii_case(name))
}

/// A word without the ending of a plural. No tile's own word ends in `s`.
fn singular(word: &str) -> &str {
    let ending = if word.ends_with("ches") { "es" } else { "s" };
    word.strip_suffix(ending).unwrap_or(word)
}

/// The property for a `field`. One of two words, such as `at_exit`, may be `AtExit`, `at-exit` or `keymaze.at_exit`.
fn any_spelling<'a>(thing: &'a Thing, field: &str) -> Option<&'a Value> {
    let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' ', '.'], "");
    let is_field =
        |name: &&String| field.contains('_') && letters(name).trim_start_matches("keymaze") == letters(field);
    any_case(&thing.properties, thing.properties.keys().find(is_field).map_or(field, String::as_str))
}

/// The tile of a thing whose class or layer needs no entry.
pub(super) fn built_in(thing: &Thing) -> Option<Result<Tile, String>> {
    use Kind::{Block, Crumble, GemDoor, Hazard, Hole, Mirror, Plate, Target, Warp};
    if let Some(entry) = any_case(&thing.properties, WHOLE_TILE) {
        let spec = serde_json::from_str::<TileSpec>(&text(entry));
        let spec = spec.map_err(|error| format!("in its property `{WHOLE_TILE}`: {error}"));
        return Some(spec.and_then(|spec| spec.tile(UNNAMED)));
    }
    let class = thing.class.to_lowercase().replace(['-', '_', ' '], "");
    let kind = match singular(&class) {
        "player" | "spawn" => Some(Kind::Start),
        "goal" => Some(Kind::Exit),
        word @ ("floor" | "ice") => {
            return word.parse().ok().map(|ground| Ok(Tile::new(Kind::Ground).on(ground)));
        }
        word => Kind::all().find(|kind| kind.word().replace('-', "") == word),
    };
    // On a layer of walls, these classes are taken for the names of wall art.
    let kind = match kind {
        None | Some(Block | Hole | Plate | Target | Mirror | Warp | Crumble | Hazard | GemDoor)
            if is_for_walls(&thing.layer) =>
        {
            Kind::Wall
        }
        kind => kind?,
    };
    let (needed, optional): (&[&str], &[&str]) = match kind {
        Kind::Arrow | Kind::OneWay => (&["direction"], &[]),
        Mirror => (&["slant"], &["flips"]),
        Kind::Gate => (&[], &["name", "open"]),
        Warp => (&[], &["name", "to"]),
        Crumble => (&[], &["into", "holds"]),
        Hazard => (&[], &["name", "pattern"]),
        GemDoor => (&[], &["count"]),
        Hole => (&[], &["deadly"]),
        Kind::Start => (&[], &["at_exit"]),
        _ if kind.has_name() => (&[], &["name"]),
        _ => (&[], &[]),
    };
    let is_link = |field: &str| thing.links.keys().any(|name| name.eq_ignore_ascii_case(field));
    let property = |field: &str| any_spelling(thing, field).filter(|_| !is_link(field));
    let of_any_tile = Some(&"stops_blocks").filter(|_| kind != Kind::Wall);
    let all = needed.iter().chain(optional).chain(of_any_tile);
    if let Some(field) = all.clone().find(|&&field| thing.unstated.unknown.contains(field)) {
        return Some(Err(unknown_default(field)));
    }
    let read = all.filter(|field| property(field).is_some());
    let read = read.map(|&field| (field.into(), json!({ "from": field })));
    let fields = TileFields(read.chain([("tile".into(), kind.word().into())]).collect());
    let is_complete = needed.iter().all(|field| property(field).is_some());
    is_complete.then(|| fields.tile(|field, _| Ok(property(field).cloned().unwrap_or_default())))
}
