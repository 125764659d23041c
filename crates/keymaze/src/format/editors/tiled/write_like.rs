//! A level as a Tiled map with the tilesets and layers of another. It is read back before it is handed over.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::stamps::{Stamp, Stamps, on_usual_ground};
use super::write::{DECLARATION, csv, escaped, properties_element};
use super::{map, xml};
use crate::error::{Error, ErrorKind};
use crate::format::editors::files::Files;
use crate::format::editors::mapping::Mapping;
use crate::format::editors::notes::properties_of;
use crate::format::editors::scene::Origin;
use crate::format::input::document::Document;
use crate::format::settings::Settings;
use crate::format::start::require_shown_starts;
use crate::level::{Level, Position, Rules, tile_caption};
use crate::limits::{Budget, Limits};

/// The text of a map that will be saved as `output`.
pub fn tmx_like(
    level: &Level,
    like: &Path,
    mapping: &Mapping,
    output: &Path,
    limits: &Limits,
) -> Result<String, Error> {
    require_shown_starts(level)?;
    let budget = &Budget::new(limits);
    let files = |path: &Path| Files::new(&path.to_string_lossy(), mapping.clone(), limits);
    let (text, stamps) = files(like).read(like, |document| {
        if !document.text.trim_start().starts_with('<') {
            return Err(Error::new("expected a Tiled map in XML to take after").with_help("save it as .tmx"));
        }
        let (scene, tilesets) = map::scene(document, &files(like))?;
        let stamps = Stamps::new(&scene, &tilesets, mapping, level)?;
        let tree = xml::tree(document)?;
        let mut copier = Copier::new(level, mapping, tree.root_element(), way_between(output, like)?);
        budget.charge(64 * level.width() * level.height() * (1 + copier.layers.len()))?;
        copier.stamp_cells(&stamps, budget)?;
        Ok((copier.map(), stamps))
    })?;

    let document = Document { text, first_line: 1 };
    let settings = Settings { limits: limits.clone(), ..Settings::default() };
    let back = super::level(&document, &files(output), &settings)
        .map_err(|error| error.with_context("the map would not read back"))?;
    for spot in level.grid.spots() {
        let (at, wanted) = (level.grid.position(spot), stamps.adapted(level.grid.tile(spot)));
        if let Some(found) = back
            .tile(at)
            .map(|tile| on_usual_ground(tile, level.rules().ground))
            .filter(|found| *found != wanted)
        {
            let (wanted, found) = (tile_caption(&wanted), tile_caption(&found));
            let message =
                format!("the game's layers cannot hold the {wanted} at {at}: it would read back as {found}");
            return Err(Error::of_kind(ErrorKind::Unsupported, message));
        }
    }
    Ok(document.text)
}

/// The path from the folder of one file to that of another.
fn way_between(from: &Path, to: &Path) -> Result<PathBuf, Error> {
    let folder = |file: &Path| {
        let folder = Path::new(".").join(file.parent().unwrap_or(Path::new("")));
        folder
            .canonicalize()
            .map_err(|error| Error::io(&format!("find the folder `{}`", folder.display()), &error))
    };
    let to = folder(to)?;
    Ok(pathdiff::diff_paths(&to, folder(from)?).unwrap_or(to))
}

fn is_layer(node: &Node<'_, '_>) -> bool {
    ["layer", "objectgroup", "group"].contains(&node.tag_name().name())
        && node.ancestors().all(|outer| !outer.has_tag_name("tileset"))
}

struct Copier<'a> {
    level: &'a Level,
    mapping: &'a Mapping,
    root: Node<'a, 'a>,
    layers: Vec<Node<'a, 'a>>,
    /// What to put before the other map's paths.
    way: PathBuf,
    /// By layer.
    gids: BTreeMap<usize, Vec<u32>>,
    objects: BTreeMap<usize, String>,
    next_object_id: usize,
}

impl<'a> Copier<'a> {
    fn new(level: &'a Level, mapping: &'a Mapping, root: Node<'a, 'a>, way: PathBuf) -> Self {
        let layers = root.descendants().filter(is_layer).collect();
        Copier {
            level,
            mapping,
            root,
            layers,
            way,
            gids: BTreeMap::new(),
            objects: BTreeMap::new(),
            next_object_id: 1,
        }
    }

    fn cell_count(&self) -> usize {
        self.level.width() * self.level.height()
    }

    fn stamp_cells(&mut self, stamps: &Stamps, budget: &Budget) -> Result<(), Error> {
        let (grid, mut of_tiles) = (&self.level.grid, FxHashMap::default());
        for spot in grid.spots() {
            budget.work(64)?;
            let tile = stamps.adapted(grid.tile(spot));
            if !of_tiles.contains_key(&tile) {
                of_tiles.insert(tile.clone(), stamps.of(&tile)?);
            }
            of_tiles[&tile].iter().for_each(|&stamp| self.stamp(stamp, grid.position(spot)));
        }
        Ok(())
    }

    fn stamp(&mut self, stamp: Stamp, at: Position) {
        match stamp.origin {
            Origin::Tile { layer, gid } => {
                let cells = self.cell_count();
                self.gids.entry(layer).or_insert_with(|| vec![0; cells])
                    [at.row * self.level.width() + at.column] = gid;
            }
            Origin::Object { layer, index } => {
                let objects = self.layers.get(layer).into_iter().flat_map(Node::children);
                let Some(object) = objects.filter(|child| child.has_tag_name("object")).nth(index) else {
                    return;
                };
                let number = |node: Node<'_, '_>, name: &str| {
                    node.attribute(name).and_then(|text| text.parse().ok()).unwrap_or(0.0)
                };
                let x =
                    number(object, "x") + (at.column as f64 - stamp.cell[0]) * number(self.root, "tilewidth");
                let y =
                    number(object, "y") + (at.row as f64 - stamp.cell[1]) * number(self.root, "tileheight");
                let changes =
                    [("id", self.next_object_id.to_string()), ("x", x.to_string()), ("y", y.to_string())];
                let copy = self.element(object, &changes, &self.content(object));
                *self.objects.entry(layer).or_default() += &format!("\n  {copy}");
                self.next_object_id += 1;
            }
        }
    }

    fn size(&self) -> [(&'static str, String); 2] {
        [("width", self.level.width().to_string()), ("height", self.level.height().to_string())]
    }

    fn map(&self) -> String {
        let usual_rules = Rules::default().with(&self.mapping.table.rules);
        let mut own = properties_of(self.level, &usual_rules);
        own.extend(self.mapping.table.expect.properties_for(&self.level.notes().expect));
        let speaks_of_its_level = |name: &str| {
            let lower = name.to_lowercase();
            lower.starts_with("keymaze")
                || lower == "title"
                || lower == "name"
                || own.iter().any(|(own, _)| own == name)
        };
        let theirs = self
            .root
            .children()
            .filter(|child| child.has_tag_name("properties"))
            .flat_map(|list| list.children());
        let kept = theirs
            .filter(|property| property.attribute("name").is_some_and(|name| !speaks_of_its_level(name)));
        let properties =
            properties_element(&own, &kept.map(|property| self.copy(property)).collect::<String>());
        let rest =
            self.root.children().filter(|child| child.is_element() && !child.has_tag_name("properties"));
        let content: String = rest.map(|child| format!(" {}\n", self.copy(child))).collect();
        let changes = [
            &self.size()[..],
            &[("infinite", "0".into()), ("nextobjectid", self.next_object_id.to_string())],
        ]
        .concat();
        format!(
            "{DECLARATION}\n{}\n",
            self.element(self.root, &changes, &format!("\n{properties}\n{content}"))
        )
    }

    /// A node as it is, but for a layer, which gets the level's content in place of its own.
    fn copy(&self, node: Node<'_, '_>) -> String {
        if !node.is_element() {
            return node
                .text()
                .filter(|text| node.is_text() && !text.trim().is_empty())
                .map(escaped)
                .unwrap_or_default();
        }
        let Some(layer) = self.layers.iter().position(|layer| layer.id() == node.id()) else {
            return self.element(node, &[], &self.content(node));
        };
        let kept =
            node.children().filter(|child| !child.has_tag_name("data") && !child.has_tag_name("object"));
        let content: String = kept.map(|child| self.copy(child)).collect();
        if node.has_tag_name("layer") {
            let gid = |cell: usize| self.gids.get(&layer).map_or(0, |gids| gids[cell]);
            return self.element(
                node,
                &self.size(),
                &(content + &csv((0..self.cell_count()).map(gid), self.level.width())),
            );
        }
        self.element(node, &[], &(content + self.objects.get(&layer).map_or("", String::as_str)))
    }

    fn content(&self, node: Node<'_, '_>) -> String {
        node.children().map(|child| self.copy(child)).collect()
    }

    /// The element with some attributes changed, and with its paths leading from the new map's folder.
    fn element(&self, node: Node<'_, '_>, changes: &[(&str, String)], content: &str) -> String {
        let kept =
            node.attributes().filter(|attribute| changes.iter().all(|(name, _)| *name != attribute.name()));
        let kept = kept.map(|attribute| match (attribute.name(), attribute.value()) {
            (name @ ("source" | "template"), path) => {
                (name, self.way.join(path).to_string_lossy().replace('\\', "/"))
            }
            (name, value) => (name, value.to_owned()),
        });
        let attributes: String = changes
            .iter()
            .cloned()
            .chain(kept)
            .map(|(name, value)| format!(" {name}=\"{}\"", escaped(&value)))
            .collect();
        let tag = node.tag_name().name();
        if content.is_empty() {
            format!("<{tag}{attributes}/>")
        } else {
            format!("<{tag}{attributes}>{content}</{tag}>")
        }
    }
}
