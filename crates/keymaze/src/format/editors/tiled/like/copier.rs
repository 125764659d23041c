//! The model's XML, with the level's tiles and objects in place of its own.

use roxmltree::{Node, NodeId};
use rustc_hash::FxHashMap;

use super::map_properties::MapProperties;
use super::paths::Paths;
use super::plan::Plan;
use super::relink::Relinker;
use crate::error::Error;
use crate::format::editors::tiled::layer_data;
use crate::format::editors::tiled::projection::Projection;
use crate::format::editors::tiled::write::{DECLARATION, csv, properties_element};
use crate::format::editors::tiled::xml::{children, is_layer};
use crate::limits::Budget;
use crate::markup::escaped;

/// The most bytes that a cell of a layer takes as text.
const BYTES_PER_CELL: usize = 24;

/// How many times a piece of text may be held at once, as it is joined to the rest and read back.
const COPIES: usize = 4;

type Attribute<'a> = (&'a str, String);

fn is_in_tileset(node: Node<'_, '_>) -> bool {
    node.ancestors().any(|outer| outer.has_tag_name("tileset"))
}

/// The value of a property or of a list's item, if it has this type.
fn value_of<'a>(node: Node<'a, 'a>, r#type: &str) -> Option<&'a str> {
    let is_value = node.has_tag_name("property") || node.has_tag_name("item");
    let value = node.attribute("value").or(node.text());
    value.filter(|_| is_value && node.attribute("type") == Some(r#type))
}

/// The id that a link leads to. The collision shapes of a tile link only to each other, and are copied as they are.
fn link_target<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
    let is_in_collision_shape =
        || node.ancestors().any(|outer| outer.has_tag_name("object") && is_in_tileset(outer));
    value_of(node, "object").filter(|_| !is_in_collision_shape())
}

pub(super) struct Copier<'a> {
    root: Node<'a, 'a>,
    /// The index of each layer, as the plan counts them.
    layers: FxHashMap<NodeId, usize>,
    plan: &'a Plan,
    projection: Projection,
    paths: Paths<'a>,
    budget: &'a Budget,
}

impl<'a> Copier<'a> {
    pub fn new(
        root: Node<'a, 'a>,
        plan: &'a Plan,
        projection: Projection,
        paths: Paths<'a>,
        budget: &'a Budget,
    ) -> Self {
        let layers = root.descendants().filter(is_layer).map(|layer| layer.id()).zip(0..).collect();
        Copier { root, layers, plan, projection, paths, budget }
    }

    pub fn map(&self, own: &MapProperties) -> Result<String, Error> {
        let links = &mut Relinker::new(self.plan, None);
        let theirs = children(self.root, "properties").flat_map(|list| list.children());
        let kept = theirs.filter(|property| property.attribute("name").is_some_and(|name| own.keeps(name)));
        let mut content = format!("\n{}\n", properties_element(&own.0, &self.copy_all(kept, links)?));
        for child in
            self.root.children().filter(|child| child.is_element() && !child.has_tag_name("properties"))
        {
            content += &format!(" {}\n", self.copy(child, links)?);
        }
        let mut changes = self.size();
        changes
            .extend([("infinite", "0".into()), ("nextobjectid", (self.plan.object_count + 1).to_string())]);
        Ok(format!("{DECLARATION}\n{}\n", self.element(self.root, &changes, &content)?))
    }

    fn size(&self) -> Vec<Attribute<'static>> {
        vec![("width", self.plan.width.to_string()), ("height", self.plan.height.to_string())]
    }

    fn charge(&self, bytes: usize) -> Result<(), Error> {
        self.budget.charge(COPIES.saturating_mul(bytes))?;
        Ok(self.budget.work(1 + bytes / 16)?)
    }

    fn copy_all(
        &self,
        nodes: impl Iterator<Item = Node<'a, 'a>>,
        links: &mut Relinker<'_>,
    ) -> Result<String, Error> {
        nodes.map(|node| self.copy(node, links)).collect()
    }

    /// A node, with its links and paths leading to the right things. The parser bounds how deep nodes nest.
    fn copy(&self, node: Node<'a, 'a>, links: &mut Relinker<'_>) -> Result<String, Error> {
        if !node.is_element() {
            let text = node.text().filter(|text| node.is_text() && !text.trim().is_empty()).unwrap_or("");
            self.charge(text.len())?;
            return Ok(escaped(text));
        }
        // Tiled would export the new map over the model's export.
        if node.has_tag_name("export") {
            return Ok(String::new());
        }
        if let Some(&index) = self.layers.get(&node.id()) {
            return self.layer(node, index, links);
        }
        if let Some(path) = value_of(node, "file") {
            return self.element(node, &[("value", self.paths.rebased(path))], "");
        }
        if let Some(old_id) = link_target(node) {
            let property = node.ancestors().find_map(|outer| outer.attribute("name")).unwrap_or("");
            return self.element(node, &[("value", links.new_target(old_id, property)?.to_string())], "");
        }
        let content = match node.attribute("type") {
            Some("list") if !node.has_tag_name("object") => self.items(node, links)?,
            _ => self.copy_all(node.children(), links)?,
        };
        self.element(node, &[], &content)
    }

    /// The items of a list. One that links to a partner is written once for each partner that needs a link.
    fn items(&self, list: Node<'a, 'a>, links: &mut Relinker<'_>) -> Result<String, Error> {
        let mut content = String::new();
        for item in list.children() {
            let Some(kind) = item.descendants().find_map(|node| links.partner_kind(link_target(node)?))
            else {
                content += &self.copy(item, links)?;
                continue;
            };
            let mut waiting_before = usize::MAX;
            while let waiting @ 1.. = links.waiting(kind)?.len()
                && waiting < waiting_before
            {
                content += &self.copy(item, links)?;
                waiting_before = waiting;
            }
        }
        Ok(content)
    }

    fn layer(&self, layer: Node<'a, 'a>, index: usize, links: &mut Relinker<'_>) -> Result<String, Error> {
        let kept =
            layer.children().filter(|child| !child.has_tag_name("data") && !child.has_tag_name("object"));
        let content = self.copy_all(kept, links)?;
        if layer.has_tag_name("layer") {
            return self.element(layer, &self.size(), &(content + &self.data(layer, index)?));
        }
        self.element(layer, &[], &(content + &self.objects(layer, index)?))
    }

    /// The tiles of a layer, in the model's encoding, since a game may read no other.
    fn data(&self, layer: Node<'a, 'a>, index: usize) -> Result<String, Error> {
        let Plan { width, height, gids, .. } = self.plan;
        self.charge((width * height).saturating_mul(BYTES_PER_CELL))?;
        let gids = gids.get(&index);
        let gids = (0..width * height).map(|cell| gids.map_or(0, |gids| gids[cell]));
        let Some(data) = children(layer, "data").next() else { return Ok(csv(gids, *width)) };
        let content = match data.attribute("encoding") {
            Some("base64") => layer_data::encode(gids, data.attribute("compression").unwrap_or(""))?,
            Some(_) => return Ok(csv(gids, *width)),
            None => gids.map(|gid| format!("<tile gid=\"{gid}\"/>")).collect(),
        };
        self.element(data, &[], &content)
    }

    fn objects(&self, layer: Node<'a, 'a>, index: usize) -> Result<String, Error> {
        let (originals, mut content) = (Vec::from_iter(children(layer, "object")), String::new());
        for object in self.plan.objects.get(&index).into_iter().flatten() {
            // Reading back finds whatever is left out here.
            let Some(&original) = originals.get(object.original) else { continue };
            let mut links = Relinker::new(self.plan, Some((object, original.attribute("id"))));
            let inner = self.copy_all(original.children(), &mut links)?;
            links.finish()?;
            let [right, down] = self.projection.in_pixels(object.shift);
            let old = |name: &str| original.attribute(name).and_then(|text| text.parse().ok()).unwrap_or(0.0);
            let (x, y) = (old("x") + right, old("y") + down);
            let changes = [("id", object.id.to_string()), ("x", x.to_string()), ("y", y.to_string())];
            content += &format!("\n  {}", self.element(original, &changes, &inner)?);
        }
        Ok(content)
    }

    /// The element with some attributes changed, and with its paths leading from the new map's folder.
    fn element(&self, node: Node<'_, '_>, changes: &[Attribute<'_>], content: &str) -> Result<String, Error> {
        let (tag, mut attributes) = (node.tag_name().name(), changes.to_vec());
        for attribute in node.attributes() {
            let (name, value) = (attribute.name(), attribute.value());
            if changes.iter().any(|(changed, _)| *changed == name) {
                continue;
            }
            let value = match (tag, name) {
                ("tileset", "source") => self.paths.rebased_tileset(value)?,
                (_, "source" | "template") => self.paths.rebased(value),
                _ => value.into(),
            };
            attributes.push((name, value));
        }
        let attributes: String =
            attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", escaped(value))).collect();
        self.charge(2 * tag.len() + attributes.len())?;
        Ok(match content {
            "" => format!("<{tag}{attributes}/>"),
            _ => format!("<{tag}{attributes}>{content}</{tag}>"),
        })
    }
}
