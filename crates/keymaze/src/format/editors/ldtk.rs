//! The levels of an LDtk project, each as a scene.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde::Deserialize;
use serde_json::Value;

use super::assemble;
use super::files::{Files, with_content};
use super::scene::{Area, Links, Outline, Point, Properties, Scene, Thing, TileName, Turn, as_list};
use crate::error::Error;
use crate::format::input::document::Document;
use crate::format::input::suggestion::with_suggestion;
use crate::format::input::values::Number;
use crate::format::settings::Settings;
use crate::level::{Level, check_size};

/// Levels stay unparsed here, so that a bad one does not stop the others.
#[derive(Deserialize)]
#[serde(expecting = "an LDtk project")]
struct Project {
    defs: Definitions,
    #[serde(default)]
    levels: Vec<Value>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(expecting = "a world")]
struct World {
    levels: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a project's definitions")]
struct Definitions {
    layers: Vec<LayerDefinition>,
    tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer's definition")]
struct LayerDefinition {
    uid: Number<i64>,
    int_grid_values: Vec<NamedValue>,
}

#[derive(Deserialize)]
#[serde(expecting = "an IntGrid value")]
struct NamedValue {
    value: Number<i64>,
    identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tileset")]
struct Tileset {
    uid: Number<i64>,
    identifier: String,
    rel_path: Option<String>,
    enum_tags: Vec<Tag>,
    custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an enum tag")]
struct Tag {
    enum_value_id: String,
    tile_ids: Vec<Number<u32>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tile's custom data")]
struct CustomData {
    tile_id: Number<u32>,
    data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
struct Written {
    identifier: String,
    #[serde(default)]
    field_instances: Vec<Field>,
    layer_instances: Option<Vec<Layer>>,
    external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(default, rename = "__type")]
    kind: String,
    #[serde(default, rename = "__value")]
    value: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: Number<usize>,
    #[serde(rename = "__cHei")]
    height: Number<usize>,
    #[serde(rename = "__gridSize")]
    grid: Number<u32>,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: Number<f64>,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: Number<f64>,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<Number<i64>>,
    layer_def_uid: Number<i64>,
    int_grid_csv: Vec<Number<i64>>,
    grid_tiles: Vec<GridTile>,
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
struct GridTile {
    px: [Number<f64>; 2],
    /// Its corner in the tileset's picture, in pixels.
    #[serde(default)]
    src: [Number<f64>; 2],
    t: Number<u32>,
    #[serde(default)]
    f: Number<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
struct Entity {
    #[serde(rename = "__identifier")]
    class: String,
    iid: Option<String>,
    #[serde(default, rename = "__tags")]
    tags: Vec<String>,
    #[serde(default, rename = "__pivot")]
    pivot: [Number<f64>; 2],
    px: [Number<f64>; 2],
    width: Number<f64>,
    height: Number<f64>,
    #[serde(default)]
    field_instances: Vec<Field>,
}

/// The levels of a project, each built when it is asked for. An error names its level, unless it names a file.
pub fn levels(
    document: &Document,
    files: Files,
    settings: Settings,
) -> Result<impl Iterator<Item = Result<Level, Error>> + use<>, Error> {
    let Project { defs, mut levels, worlds } = with_content(document)?.json()?;
    let pictures = defs.tilesets.iter().filter_map(|tileset| tileset.rel_path.as_deref());
    pictures.for_each(|picture| files.note_picture(picture, &files.path));
    levels.extend(worlds.into_iter().flat_map(|world| world.levels));
    if levels.is_empty() {
        return Err(Error::new("expected a level, but the project has none"));
    }
    Ok(levels.into_iter().zip(1usize..).map(move |(level, number)| {
        let name = level["identifier"].as_str().map_or(number.to_string(), |name| format!("`{name}`"));
        scene(level, number, &defs, &files)
            .and_then(|scene| assemble::level(&scene, &files.mapping, &settings))
            .map_err(|error| match (error.stop(), error.file()) {
                (None, None) => error.with_context(&format!("in the level {name}")),
                _ => error,
            })
    }))
}

fn scene(level: Value, number: usize, definitions: &Definitions, files: &Files) -> Result<Scene, Error> {
    let mut level = Written::deserialize(level).map_err(|error| with_suggestion(&error.to_string()))?;
    if let (None, Some(source)) = (&level.layer_instances, &level.external_rel_path) {
        let path = files.find("level file", source, &files.path)?;
        level = files.read(&path, |document| document.json())?;
    }
    let layers = level.layer_instances.unwrap_or_default();
    // The cells are those of the finest IntGrid layer, or else of the finest layer that could hold walls.
    // A layer that the mapping ignores comes last.
    let rank = |layer: &&Layer| {
        let kinds = ["IntGrid", "Tiles", "Entities"].map(|kind| layer.kind != kind);
        (files.mapping.ignores(&layer.name), kinds, layer.grid.0)
    };
    let Some(main) = layers.iter().min_by_key(rank).filter(|layer| layer.grid.0 > 0) else {
        return Err(Error::new("expected a layer with a `__gridSize` of at least 1"));
    };
    check_size(main.width.0, main.height.0)?;
    let size = Some([main.width.0, main.height.0]);
    let mut scene = Scene::new(size, properties(&level.field_instances), &files.limits);
    (scene.names, scene.is_titled) = (vec![level.identifier, number.to_string()], true);
    // LDtk lists the top layer first.
    for layer in layers.iter().rev() {
        let cell = f64::from(main.grid.0);
        let area = |[x, y]: Point, size: Point| Area {
            corner: [
                (x + layer.offset_x.0 - main.offset_x.0) / cell,
                (y + layer.offset_y.0 - main.offset_y.0) / cell,
            ],
            size: size.map(|length| length / cell),
        };
        let square = |corner| area(corner, [f64::from(layer.grid.0); 2]);
        add_values(&mut scene, layer, definitions, square)?;
        add_tiles(&mut scene, layer, definitions, square)?;
        for Entity { class, iid, tags, pivot, px, width, height, field_instances } in &layer.entity_instances
        {
            let mut properties = properties(field_instances);
            if !tags.is_empty() {
                properties.entry("tags".into()).or_insert_with(|| tags.clone().into());
            }
            let thing = scene.add(Thing {
                layer: layer.name.clone(),
                class: class.clone(),
                properties,
                id: iid.clone(),
                links: links(field_instances),
                outline: Some(Outline::Box),
                ..Thing::default()
            })?;
            let size = [width.0, height.0];
            scene.place(thing, area([0, 1].map(|axis| px[axis].0 - pivot[axis].0 * size[axis]), size))?;
        }
    }
    Ok(scene)
}

fn add_values(
    scene: &mut Scene,
    layer: &Layer,
    definitions: &Definitions,
    square: impl Fn(Point) -> Area,
) -> Result<(), Error> {
    if layer.kind != "IntGrid" {
        return Ok(());
    }
    let (count, found) = (layer.width.0.saturating_mul(layer.height.0), layer.int_grid_csv.len());
    if count != found {
        return Err(Error::new(format!(
            "expected {count} values in the layer `{}`, found {found}",
            layer.name
        )));
    }
    let definition = definitions.layers.iter().find(|definition| definition.uid == layer.layer_def_uid);
    let names = definition.map_or(&[][..], |definition| &definition.int_grid_values);
    let mut known = BTreeMap::new();
    for (index, &Number(value)) in layer.int_grid_csv.iter().enumerate().filter(|(_, value)| value.0 != 0) {
        if let Entry::Vacant(entry) = known.entry(value) {
            let name =
                names.iter().find(|named| named.value.0 == value).and_then(|named| named.identifier.clone());
            let (layer, class) = (layer.name.clone(), name.unwrap_or_default());
            entry.insert(scene.add(Thing { layer, class, value: Some(value), ..Thing::default() })?);
        }
        let corner = [index % layer.width.0, index / layer.width.0]
            .map(|index| index as f64 * f64::from(layer.grid.0));
        scene.place(known[&value], square(corner))?;
    }
    Ok(())
}

fn add_tiles(
    scene: &mut Scene,
    layer: &Layer,
    definitions: &Definitions,
    square: impl Fn(Point) -> Area,
) -> Result<(), Error> {
    let missing = Tileset::default();
    let tileset =
        definitions.tilesets.iter().find(|tileset| Some(tileset.uid) == layer.tileset).unwrap_or(&missing);
    let mut known = BTreeMap::new();
    for &GridTile { px, src, t: Number(id), f: Number(flips) } in &layer.grid_tiles {
        if let Entry::Vacant(entry) = known.entry((id, flips)) {
            let tags = tileset.enum_tags.iter().filter(|tag| tag.tile_ids.contains(&Number(id)));
            let tags: Vec<_> = tags.map(|tag| tag.enum_value_id.as_str()).collect();
            let tags = (!tags.is_empty()).then(|| ("tags".into(), tags.into()));
            let data = tileset.custom_data.iter().find(|data| data.tile_id.0 == id);
            let data = data.map(|data| ("data".into(), data.data.as_str().into()));
            let picture =
                tileset.rel_path.as_ref().map(|path| format!("{path}, at x {}, y {}", src[0].0, src[1].0));
            entry.insert(scene.add(Thing {
                layer: layer.name.clone(),
                tile: Some(TileName { tileset: tileset.identifier.clone(), id: id.to_string(), picture }),
                properties: tags.into_iter().chain(data).collect(),
                turn: Turn { horizontal: flips & 1 != 0, vertical: flips & 2 != 0, ..Turn::default() },
                ..Thing::default()
            })?);
        }
        scene.place(known[&(id, flips)], square([px[0].0, px[1].0]))?;
    }
    Ok(())
}

/// The fields that are set.
fn properties(fields: &[Field]) -> Properties {
    let set = fields.iter().filter(|field| !field.value.is_null());
    set.map(|field| (field.name.clone(), field.value.clone())).collect()
}

fn links(fields: &[Field]) -> Links {
    let ids = |value: &Value| {
        let references = as_list(value).iter();
        references.filter_map(|reference| Some(reference["entityIid"].as_str()?.into())).collect::<Vec<_>>()
    };
    let all = fields.iter().map(|field| (field, ids(&field.value)));
    let links = all.filter(|(field, ids)| field.kind.contains("EntityRef") || !ids.is_empty());
    links.map(|(field, ids)| (field.name.clone(), ids)).collect()
}
