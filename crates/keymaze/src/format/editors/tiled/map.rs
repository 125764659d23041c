//! A Tiled map as a scene.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use super::project::Classes;
use super::projection::Projection;
use super::properties::{inherit, links, properties};
use super::tileset::{self, Cache, ID_BITS, Tilesets};
use super::{layer_data, xml};
use crate::error::{Error, ErrorKind};
use crate::format::editors::files::Files;
use crate::format::editors::scene::{Area, Origin, Outline, Point, Properties, Scene, Thing, any_case, text};
use crate::format::editors::tile_fields::is_for_walls;
use crate::format::input::document::Document;
use crate::level::check_size;

#[derive(Deserialize)]
#[serde(expecting = "a Tiled map")]
struct Map {
    orientation: Option<String>,
    #[serde(default)]
    class: String,
    width: usize,
    height: usize,
    tilewidth: f64,
    tileheight: f64,
    #[serde(default)]
    infinite: bool,
    #[serde(default)]
    properties: Value,
    #[serde(default)]
    tilesets: Vec<tileset::Written>,
    #[serde(default)]
    layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
struct Layer {
    r#type: String,
    name: String,
    class: String,
    offsetx: f64,
    offsety: f64,
    width: Option<usize>,
    height: Option<usize>,
    encoding: String,
    compression: String,
    data: Value,
    chunks: Vec<Chunk>,
    objects: Vec<Object>,
    layers: Vec<Layer>,
    properties: Value,
}

#[derive(Deserialize)]
struct Chunk {
    x: f64,
    y: f64,
    width: usize,
    height: usize,
    data: Value,
}

/// A point of a polygon or a polyline, from its object's position.
#[derive(Deserialize)]
#[serde(expecting = "a corner with `x` and `y`")]
struct Corner {
    x: f64,
    y: f64,
}

/// Whatever it leaves out comes from its template.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct Object {
    id: Option<u64>,
    x: f64,
    y: f64,
    template: Option<String>,
    name: Option<String>,
    class: String,
    r#type: String,
    gid: Option<u32>,
    width: Option<f64>,
    height: Option<f64>,
    rotation: Option<f64>,
    ellipse: bool,
    capsule: bool,
    polygon: Option<Vec<Corner>>,
    polyline: Option<Vec<Corner>>,
    properties: Value,
}

#[derive(Deserialize)]
struct TemplateFile {
    tileset: Option<tileset::Written>,
    object: Object,
}

#[derive(Default)]
struct Template {
    tilesets: Tilesets,
    object: Object,
}

pub(super) fn scene(document: &Document, files: &Files) -> Result<(Scene, Tilesets), Error> {
    let map: Map = xml::parse(document, "map").map_err(|error| {
        match ["width", "height", "tilewidth", "tileheight"]
            .iter()
            .any(|field| error.message().contains(&format!("missing field `{field}`")))
        {
            true => error.with_help("give a map, not a tileset, a template or a world"),
            false => error,
        }
    })?;
    let projection = Projection::new(map.orientation.as_deref(), [map.tilewidth, map.tileheight])?;
    let size = (!map.infinite).then_some([map.width, map.height]);
    size.map_or(Ok(()), |[width, height]| check_size(width, height))?;
    let classes = Classes::load(files)?;
    let mut scene = Scene::new(size, properties(&map.properties), &files.limits);
    inherit(&mut scene.properties, classes.properties(&map.class));
    scene.names.extend(["title", "name"].iter().find_map(|name| any_case(&scene.properties, name)).map(text));
    scene.is_titled = !scene.names.is_empty();
    let file_names = [files.path.file_name(), files.path.file_stem()].into_iter().flatten();
    scene.names.extend(file_names.map(|name| name.to_string_lossy().into_owned()).chain(["1".into()]));
    let mut cache = Cache::new();
    let tilesets = Tilesets::load(&map.tilesets, &files.path, files, &mut cache)?;
    let templates = BTreeMap::new();
    let mut builder = SceneBuilder {
        map: &map,
        projection,
        files,
        classes,
        scene,
        tilesets,
        cache,
        templates,
        layers_before: 0,
    };
    builder.layers(&map.layers, &Surroundings::default())?;
    Ok((builder.scene, builder.tilesets))
}

/// What a layer and the groups around it give to the things on it.
#[derive(Default)]
struct Surroundings {
    /// From the outermost group to the layer itself.
    names: Vec<String>,
    /// The innermost class.
    class: String,
    properties: Properties,
    /// In cells.
    offset: Point,
}

struct SceneBuilder<'a> {
    map: &'a Map,
    projection: Projection,
    files: &'a Files,
    classes: Classes,
    scene: Scene,
    tilesets: Tilesets,
    cache: Cache,
    templates: BTreeMap<PathBuf, Rc<Template>>,
    layers_before: usize,
}

impl SceneBuilder<'_> {
    /// Both parsers bound how deep groups nest.
    fn layers(&mut self, layers: &[Layer], outer: &Surroundings) -> Result<(), Error> {
        for layer in layers {
            let offset = self.projection.layer_offset([layer.offsetx, layer.offsety]);
            let mut around = Surroundings {
                names: outer.names.iter().chain([&layer.name]).cloned().collect(),
                class: if layer.class.is_empty() { &outer.class } else { &layer.class }.clone(),
                properties: properties(&layer.properties),
                offset: [outer.offset[0] + offset[0], outer.offset[1] + offset[1]],
            };
            inherit(&mut around.properties, self.classes.properties(&layer.class));
            inherit(&mut around.properties, outer.properties.clone());
            self.scene.budget.work(around.properties.len())?;
            if layer.r#type == "tilelayer" || !layer.data.is_null() || !layer.chunks.is_empty() {
                self.tiles(layer, &around)?;
            }
            for (index, object) in layer.objects.iter().enumerate() {
                self.object(object, Origin::Object { layer: self.layers_before, index }, &around)?;
            }
            self.layers_before += 1;
            self.layers(&layer.layers, &around)?;
        }
        Ok(())
    }

    fn add(&mut self, mut thing: Thing, origin: Origin, around: &Surroundings) -> Result<usize, Error> {
        let mut groups = around.names.clone();
        let layer = groups.pop().unwrap_or_default();
        for (name, ids) in self.classes.links(&thing.class) {
            if !thing.properties.contains_key(&name) {
                thing.links.insert(name, ids);
            }
        }
        inherit(&mut thing.properties, self.classes.properties(&thing.class));
        inherit(&mut thing.properties, around.properties.clone());
        // A layer that is named for walls holds walls, whatever its class.
        if thing.class.is_empty() && !is_for_walls(&layer) {
            thing.class.clone_from(&around.class);
        }
        self.scene.add(Thing {
            layer,
            groups,
            origin: Some(origin),
            turn: self.projection.turn(thing.turn),
            ..thing
        })
    }

    fn tiles(&mut self, layer: &Layer, around: &Surroundings) -> Result<(), Error> {
        let offset = around.offset;
        let size = [layer.width.unwrap_or(self.map.width), layer.height.unwrap_or(self.map.height)];
        let is_blank = match &layer.data {
            Value::String(text) => text.trim().is_empty(),
            data => data.as_array().is_none_or(Vec::is_empty),
        };
        let whole = (!(self.map.infinite && is_blank)).then_some(([0.0; 2], size, &layer.data));
        let chunks =
            layer.chunks.iter().map(|chunk| ([chunk.x, chunk.y], [chunk.width, chunk.height], &chunk.data));
        let mut known = FxHashMap::default();
        for ([left, top], [width, height], data) in whole.into_iter().chain(chunks) {
            check_size(width, height)?;
            self.scene.charge(8 * width * height)?;
            let gids = layer_data::decode(data, &layer.encoding, &layer.compression, width * height)
                .map_err(|why| Error::new(format!("in the layer `{}`: {why}", layer.name)))?;
            for (index, gid) in gids.into_iter().enumerate().filter(|(_, gid)| gid & ID_BITS != 0) {
                let thing = match known.entry(gid) {
                    Entry::Occupied(entry) => *entry.get(),
                    Entry::Vacant(entry) => *entry.insert(self.add(
                        self.tilesets.thing(gid)?.0,
                        Origin::Tile { layer: self.layers_before, gid },
                        around,
                    )?),
                };
                let corner =
                    [offset[0] + left + (index % width) as f64, offset[1] + top + (index / width) as f64];
                self.scene.place(thing, Area { corner, size: [1.0; 2] })?;
            }
        }
        Ok(())
    }

    fn template(&mut self, source: &str) -> Result<Rc<Template>, Error> {
        let path = self.files.find("template", source, &self.files.path)?;
        if !self.templates.contains_key(&path) {
            let TemplateFile { tileset, object } =
                self.files.read(&path, |text| xml::parse(text, "template"))?;
            let tilesets = Tilesets::load(tileset.as_slice(), &path, self.files, &mut self.cache)?;
            self.templates.insert(path.clone(), Rc::new(Template { tilesets, object }));
        }
        Ok(Rc::clone(&self.templates[&path]))
    }

    fn object(&mut self, own: &Object, origin: Origin, around: &Surroundings) -> Result<(), Error> {
        let (projection, template) = (
            self.projection,
            own.template.as_ref().map(|source| self.template(source)).transpose()?.unwrap_or_default(),
        );
        let base = &template.object;
        let (gid, tilesets) =
            if own.gid.is_some() { (own.gid, &self.tilesets) } else { (base.gid, &template.tilesets) };
        let tile = gid.filter(|gid| gid & ID_BITS != 0).map(|gid| tilesets.thing(gid));
        let (mut thing, (tile_size, anchor)) = match tile.transpose()? {
            Some((thing, tileset)) => {
                let placement =
                    tileset.placement(thing.tile.as_ref().map_or(0, |tile| tile.1), projection.is_isometric);
                (thing, placement)
            }
            None => Default::default(),
        };
        let classes = [&own.class, &own.r#type, &base.class, &base.r#type];
        if let Some(class) = classes.into_iter().find(|class| !class.is_empty()) {
            thing.class.clone_from(class);
        }
        let of_tile = std::mem::replace(&mut thing.properties, properties(&own.properties));
        inherit(&mut thing.properties, properties(&base.properties));
        inherit(&mut thing.properties, of_tile);
        if let Some(name) = own.name.as_ref().or(base.name.as_ref()).filter(|name| !name.is_empty()) {
            thing.properties.entry("name".into()).or_insert_with(|| name.as_str().into());
        }
        thing.id = own.id.map(|id| id.to_string());
        thing.links = links(&base.properties).into_iter().chain(links(&own.properties)).collect();
        let length = |given: Option<f64>, of_tile| given.filter(|&length| length > 0.0).unwrap_or(of_tile);
        let size = [
            length(own.width.or(base.width), tile_size[0]),
            length(own.height.or(base.height), tile_size[1]),
        ];
        let degrees = own.rotation.or(base.rotation).unwrap_or(0.0);
        thing.turn.degrees = if thing.tile.is_some() { degrees } else { 0.0 };

        let (layer, position) =
            (around.names.last().map_or("", String::as_str), projection.in_cells([own.x, own.y]));
        let placed = |[x, y]: Point| [x + position[0] + around.offset[0], y + position[1] + around.offset[1]];
        if projection.is_isometric && thing.tile.is_some() {
            thing.outline = Some(Outline::Box);
            let thing = self.add(thing, origin, around)?;
            return self
                .scene
                .place(thing, Area { corner: placed(projection.foot(size, anchor)), size: [0.0; 2] });
        }
        if projection.is_isometric && degrees != 0.0 {
            let message = format!(
                "a shape on the layer `{layer}` is rotated, which on an isometric map leaves the grid"
            );
            return Err(
                Error::of_kind(ErrorKind::Unsupported, message).with_help("draw it without rotating it")
            );
        }

        // An object turns about its own position.
        let (sin, cos) = degrees.to_radians().sin_cos();
        let turned = |[x, y]: Point| projection.in_cells([x * cos - y * sin, x * sin + y * cos]);
        let in_cells = |point: Point| placed(turned(point));
        let of_box = |[x, y]: Point| in_cells([(x - anchor[0]) * size[0], (y - anchor[1]) * size[1]]);
        let polygon = own.polygon.as_ref().or(base.polygon.as_ref());
        let polyline = own.polyline.as_ref().or(base.polyline.as_ref());
        let corners: Vec<Point> = match polygon.or(polyline) {
            Some(corners) if corners.is_empty() => {
                let message = format!("a polygon or polyline on the layer `{layer}` has no corners");
                return Err(Error::new(message).with_help("draw it again, or delete it"));
            }
            Some(corners) => corners.iter().map(|corner| in_cells([corner.x, corner.y])).collect(),
            None => [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(of_box).into(),
        };
        self.scene.charge(size_of_val(corners.as_slice()))?;
        let area = Area::around(&corners);
        thing.outline = Some(if own.ellipse || base.ellipse {
            Outline::Ellipse([of_box([0.5; 2]), turned([size[0] / 2.0, 0.0]), turned([0.0, size[1] / 2.0])])
        } else if polyline.is_some() {
            Outline::Other("polyline")
        } else if own.capsule || base.capsule {
            Outline::Other("capsule")
        } else if polygon.is_some() || degrees % 90.0 != 0.0 {
            Outline::Polygon(corners)
        } else {
            Outline::Box
        });
        let thing = self.add(thing, origin, around)?;
        self.scene.place(thing, area)
    }
}
