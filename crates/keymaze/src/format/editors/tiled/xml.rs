//! Tiled's XML, recast in the shape of its JSON so that one reader serves both.

use roxmltree::Node;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::error::Error;
use crate::format::input::document::Document;
use crate::format::input::suggestion::with_suggestion;
use crate::format::input::xml::{blame, tree};

/// The attributes that are numbers in JSON.
const NUMBERS: [&str; 13] = [
    "columns",
    "x",
    "y",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "offsetx",
    "offsety",
    "rotation",
    "id",
    "gid",
    "firstgid",
];

/// Reads a file of Tiled's from JSON, or from XML whose outermost element is `root`.
pub(super) fn parse<T: DeserializeOwned>(document: &Document, root: &str) -> Result<T, Error> {
    if !document.is_xml() {
        return document.json();
    }
    let tree = tree(document)?;
    let found = tree.root_element().tag_name().name();
    if found != root {
        return Err(Error::new(format!("expected a Tiled <{root}>, found <{found}>")));
    }
    let fields = element(tree.root_element()).map_err(|(error, offset)| blame(document, error, offset))?;
    serde_json::from_value(fields.into())
        .map_err(|error| with_suggestion(&format!("in the <{root}>: {error}")))
}

/// Whether it is one of the layers that an [`Origin`](crate::format::editors::scene::Origin) counts.
pub(super) fn is_layer(node: &Node<'_, '_>) -> bool {
    let is_in_map = |parent: Node<'_, '_>| parent.parent_element().is_none() || parent.has_tag_name("group");
    ["layer", "objectgroup", "group"].contains(&node.tag_name().name())
        && node.parent_element().is_some_and(is_in_map)
}

pub(super) fn children<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

/// An error, and the offset of the byte that it is about, counted from the first tag.
type Fault = (Error, usize);

fn number(node: Node<'_, '_>, name: &str, text: &str) -> Result<Value, Fault> {
    let real = || text.parse().ok().and_then(serde_json::Number::from_f64).map(Value::Number);
    let number = text.parse::<i64>().ok().map(Value::from).or_else(real);
    number.ok_or_else(|| {
        (Error::new(format!("expected `{name}` to be a number, found `{text:.20}`")), node.range().start)
    })
}

fn append(fields: &mut Map<String, Value>, list: &str, item: Value) {
    match fields.get_mut(list) {
        Some(Value::Array(items)) => items.push(item),
        _ => drop(fields.insert(list.into(), json!([item]))),
    }
}

fn element(node: Node<'_, '_>) -> Result<Map<String, Value>, Fault> {
    let mut fields = Map::new();
    for attribute in node.attributes() {
        let value = match (attribute.name(), attribute.value()) {
            ("infinite", text) => matches!(text, "1" | "true").into(),
            (name, text) if NUMBERS.contains(&name) => number(node, name, text)?,
            (_, text) => text.into(),
        };
        fields.insert(attribute.name().into(), value);
    }
    let parent = node.tag_name().name();
    for child in node.children().filter(Node::is_element) {
        match (parent, child.tag_name().name()) {
            (_, "properties") => drop(fields.insert("properties".into(), properties(child))),
            ("objecttypes", "objecttype") => {
                let object_type = json!({"name": child.attribute("name"), "properties": properties(child)});
                append(&mut fields, "objecttypes", object_type);
            }
            ("map", "tileset") => append(&mut fields, "tilesets", element(child)?.into()),
            ("tileset", "tile") => append(&mut fields, "tiles", element(child)?.into()),
            ("tileset", "tileoffset") => drop(fields.insert("tileoffset".into(), element(child)?.into())),
            ("tile" | "tileset", "image") => {
                let field =
                    |name: String| if name == "source" { "image".into() } else { format!("image{name}") };
                fields.extend(element(child)?.into_iter().map(|(name, value)| (field(name), value)));
            }
            ("objectgroup", "object") => append(&mut fields, "objects", element(child)?.into()),
            ("template", name) => drop(fields.insert(name.into(), element(child)?.into())),
            ("map" | "group", name @ ("layer" | "objectgroup" | "group")) => {
                let mut layer = element(child)?;
                layer.insert("type".into(), if name == "layer" { "tilelayer" } else { name }.into());
                append(&mut fields, "layers", layer.into());
            }
            ("layer", "data") => {
                fields.extend(element(child)?);
                fields.insert("data".into(), data(child)?);
            }
            ("data", "chunk") => {
                let mut chunk = element(child)?;
                chunk.insert("data".into(), data(child)?);
                append(&mut fields, "chunks", chunk.into());
            }
            ("object", name @ ("ellipse" | "capsule")) => drop(fields.insert(name.into(), true.into())),
            ("object", name @ ("polygon" | "polyline")) => drop(fields.insert(name.into(), points(child)?)),
            _ => {}
        }
    }
    Ok(fields)
}

fn data(node: Node<'_, '_>) -> Result<Value, Fault> {
    if node.ancestors().take(2).any(|node| node.has_attribute("encoding")) {
        return Ok(node
            .children()
            .filter(Node::is_text)
            .filter_map(|node| node.text())
            .collect::<String>()
            .into());
    }
    let tiles = node.children().filter(|child| child.has_tag_name("tile"));
    tiles.map(|tile| number(tile, "gid", tile.attribute("gid").unwrap_or("0"))).collect()
}

fn points(node: Node<'_, '_>) -> Result<Value, Fault> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok(json!({ "x": number(node, "points", x)?, "y": number(node, "points", y)? }))
    };
    node.attribute("points").unwrap_or("").split_whitespace().map(point).collect()
}

fn properties(node: Node<'_, '_>) -> Value {
    node.children().filter(|node| node.has_attribute("name")).map(typed).collect()
}

/// A `<property>`, or a list's `<item>`, with its type.
fn typed(node: Node<'_, '_>) -> Value {
    let members = node.children().find(|child| child.has_tag_name("properties"));
    json!({
        "name": node.attribute("name"),
        "type": members.map_or(node.attribute("type"), |_| Some("class")),
        "propertytype": node.attribute("propertytype"),
        "value": members.map_or_else(|| value(node), properties),
    })
}

/// The text, the number or the list in a `<property>` or an `<item>`. An object type calls it the `default`.
fn value(node: Node<'_, '_>) -> Value {
    let text = node.attribute("value").or(node.attribute("default")).or(node.text()).unwrap_or("");
    match node.attribute("type") {
        Some("list") => node.children().filter(|child| child.has_tag_name("item")).map(typed).collect(),
        Some("float") => {
            text.parse::<f64>().ok().filter(|real| real.is_finite()).map_or(text.into(), Value::from)
        }
        _ => text.into(),
    }
}
