//! Tiled's XML, recast in the shape of its JSON so that one reader serves both.

use roxmltree::{Node, ParsingOptions};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::error::{Error, ErrorKind};
use crate::format::input::document::{self, Document, MAX_DEPTH};

const NUMBERS: [&str; 12] = [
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

pub(super) fn is_xml(document: &Document) -> bool {
    document.text.trim_start().starts_with('<')
}

/// Reads a file of Tiled's from JSON, or from XML whose outermost element is `root`.
pub(super) fn parse<T: DeserializeOwned>(document: &Document, root: &str) -> Result<T, Error> {
    let text = document.text.as_str();
    if !is_xml(document) {
        return document::from_json(text, document.first_line);
    }
    let (tree, start) = (tree(document)?, text.len() - text.trim_start().len());
    let found = tree.root_element().tag_name().name();
    if found != root {
        return Err(Error::new(format!("expected a Tiled <{root}>, found <{found}>")));
    }
    let fields =
        element(tree.root_element()).map_err(|(error, offset)| document.blame(error, start + offset))?;
    serde_json::from_value(fields.into())
        .map_err(|error| document::explain(&format!("in the <{root}>: {error}")))
}

/// The XML from its first tag on.
pub(super) fn tree(document: &Document) -> Result<roxmltree::Document<'_>, Error> {
    let text = document.text.as_str();
    check_nesting(text).map_err(|(error, offset)| document.blame(error, offset))?;
    let start = text.len() - text.trim_start().len();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    roxmltree::Document::parse_with_options(&text[start..], options).map_err(|error| {
        if matches!(error, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode) {
            let error = Error::new("the XML is cut off here").with_help("save or copy the file again");
            return document.blame(error, text.trim_end().len());
        }
        let lines = text[start..].split_inclusive('\n').take(error.pos().row.saturating_sub(1) as usize);
        let offset = start + lines.map(str::len).sum::<usize>() + error.pos().col.saturating_sub(1) as usize;
        document.blame(Error::new(format!("the XML is damaged: {error}")), offset)
    })
}

/// An error, and the offset of the byte that it is about.
type Fault = (Error, usize);

/// Refuses what would make the parser recurse deeply or expand entities.
fn check_nesting(text: &str) -> Result<(), Fault> {
    let (mut at, mut depth) = (0, 0usize);
    while let Some(start) = text[at..].find('<').map(|found| at + found) {
        let rest = &text[start..];
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
        if let Some((open, close)) = skipped.into_iter().find(|(open, _)| rest.starts_with(open)) {
            let Some(end) = rest[open.len()..].find(close) else { break };
            at = start + open.len() + end;
            continue;
        }
        let mut quote = None;
        let end = rest.bytes().position(|byte| {
            if quote == Some(byte) {
                quote = None;
            } else if quote.is_none() && matches!(byte, b'"' | b'\'') {
                quote = Some(byte);
            }
            quote.is_none() && matches!(byte, b'>' | b'[')
        });
        let Some(tag) = end.map(|end| &rest[..=end]) else { break };
        if tag.ends_with('[') {
            let message = "expected XML that declares no entities, as Tiled writes it";
            return Err((Error::of_kind(ErrorKind::Unsupported, message), start));
        } else if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.ends_with("/>") && !tag.starts_with("<!") {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            let message = format!("elements nest more than {MAX_DEPTH} deep");
            return Err((Error::of_kind(ErrorKind::TooLarge, message), start));
        }
        at = start + tag.len();
    }
    Ok(())
}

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
