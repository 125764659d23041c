//! A `TileSet`: the size of its cells, and what is known of each tile.

use std::rc::Rc;

use serde_json::Value;

use super::text_file::{Loader, Section, TextFile, stem_of};
use super::tree::{Property, Tree};
use super::variant::Variant;
use crate::error::Error;
use crate::format::editors::scene::{Point, Properties, Scene, Thing, TileName};

/// A tile as a cell has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TileId {
    /// Godot 4's source, or Godot 3's tile.
    pub source: u32,
    /// The column and the row in its atlas.
    pub atlas: [u16; 2],
    pub alternative: u16,
}

pub(super) struct TileSet {
    /// That of its file. One that is saved within a scene has none.
    name: String,
    file: Rc<TextFile>,
    section: Rc<Section>,
}

/// A section, and the file that has it.
type Resource = (Rc<Section>, Rc<TextFile>);

/// What a reference in `file` leads to.
fn resolve(reference: &Variant, file: &Rc<TextFile>, loader: &Loader<'_>) -> Result<Option<Resource>, Error> {
    let Some(source) = file.external_path(reference) else {
        return Ok(file.sub_resource(reference).map(|section| (Rc::clone(section), Rc::clone(file))));
    };
    let file = loader.load("tile set", source, file)?;
    let section = file.sections.iter().rfind(|section| section.tag == "resource").cloned();
    Ok(section.map(|section| (section, file)))
}

impl TileSet {
    /// The one that a property refers to, if it does.
    pub fn of(Property { value, file }: &Property, loader: &Loader<'_>) -> Result<Option<TileSet>, Error> {
        let name = file.external_path(value).map(stem_of).unwrap_or_default();
        Ok(resolve(value, file, loader)?.map(|(section, file)| TileSet { name, file, section }))
    }

    /// Godot 4's size of a cell, in pixels.
    pub fn tile_size(&self) -> Point {
        self.section.properties.get("tile_size").and_then(|size| size.point()).unwrap_or([16.0; 2])
    }

    /// Godot 4's shape of a cell, unless it is square.
    pub fn odd_shape(&self) -> Option<&'static str> {
        match self.section.number("tile_shape").unwrap_or(0.0) {
            0.0 => None,
            1.0 => Some("isometric"),
            2.0 => Some("offset by half a cell"),
            _ => Some("hexagons"),
        }
    }

    /// A tile of Godot 3, with its `name`. One of an atlas also has its `subtile`.
    pub fn godot_3_tile(
        tile_set: Option<&TileSet>,
        TileId { source: id, atlas: [x, y], .. }: TileId,
    ) -> Thing {
        const ATLAS_MODE: Variant = Variant::Number(2.0);
        let mut tile = TileName { id: id.to_string(), ..TileName::default() };
        let mut properties = Properties::new();
        if let Some(TileSet { name, file, section }) = tile_set {
            let field = |field: &str| section.properties.get(&format!("{id}/{field}")).map(Rc::as_ref);
            (tile.tileset, tile.picture) = (name.clone(), picture_name(field("texture"), file));
            properties.extend(field("name").and_then(Variant::plain).map(|name| ("name".into(), name)));
            if field("tile_mode") == Some(&ATLAS_MODE) {
                properties.insert("subtile".into(), format!("{x}:{y}").into());
            }
        }
        Thing { tile: Some(tile), properties, ..Thing::default() }
    }

    /// A tile of Godot 4, with its custom data. One that is a scene has that scene's name and properties.
    pub fn godot_4_tile(&self, id: TileId, loader: &Loader<'_>, scene: &Scene) -> Result<Thing, Error> {
        let TileId { source, atlas: [x, y], alternative } = id;
        let suffix = if alternative == 0 { String::new() } else { format!("/{alternative}") };
        let mut tile =
            TileName { tileset: self.name.clone(), id: format!("{source}/{x}:{y}{suffix}"), picture: None };
        let reference = self.section.properties.get(&format!("sources/{source}"));
        let found = reference.map(|reference| resolve(reference, &self.file, loader)).transpose()?;
        let Some((source, file)) = found.flatten() else {
            return Ok(Thing { tile: Some(tile), ..Thing::default() });
        };
        let field = |field: &str| source.properties.get(field).map(Rc::as_ref);
        if let Some(path) =
            field(&format!("scenes/{alternative}/scene")).and_then(|to| file.external_path(to))
        {
            let tree = Tree::new(&loader.load("scene", path, &file)?, loader, scene)?;
            let properties = tree.nodes[0].plain_properties();
            return Ok(Thing { tile: Some(tile), class: stem_of(path), properties, ..Thing::default() });
        }
        tile.picture = picture_name(field("texture"), &file);
        let properties =
            self.custom_data(|layer| field(&format!("{x}:{y}/{alternative}/custom_data_{layer}")));
        Ok(Thing { tile: Some(tile), properties, ..Thing::default() })
    }

    /// By the name of each layer. Godot does not save a value that is the default of its type.
    fn custom_data<'a>(&self, saved: impl Fn(usize) -> Option<&'a Variant>) -> Properties {
        let field =
            |layer, field: &str| self.section.properties.get(&format!("custom_data_layer_{layer}/{field}"));
        let default = |layer| match field(layer, "type")?.number()? {
            1.0 => Some(Value::from(false)),
            2.0 | 3.0 => Some(0.into()),
            4.0 | 21.0 => Some("".into()),
            5.0 | 6.0 => Some("0,0".into()),
            _ => None,
        };
        let datum = |layer| {
            let value = saved(layer).map_or_else(|| default(layer), Variant::plain);
            Some((field(layer, "name")?.text()?.to_owned(), value?))
        };
        (0..)
            .take_while(|&layer| field(layer, "name").or(field(layer, "type")).is_some())
            .filter_map(datum)
            .collect()
    }
}

fn picture_name(texture: Option<&Variant>, file: &TextFile) -> Option<String> {
    file.external_path(texture?).map(String::from)
}
