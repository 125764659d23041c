//! A Tiled map as a scene.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use super::properties::{inherit, properties};
use super::tileset::{self, Cache, ID_BITS, Tilesets};
use super::{layer_data, xml};
use crate::error::{Error, ErrorKind};
use crate::format::editors::files::Files;
use crate::format::editors::scene::{Area, Origin, Outline, Point, Scene, Thing, any_case, text};
use crate::format::input::document::Document;
use crate::level::check_size;

#[derive(Deserialize)]
#[serde(expecting = "a Tiled map")]
struct Map {
    orientation: Option<String>,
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
    if let Some(orientation) = map.orientation.as_ref().filter(|&found| found != "orthogonal") {
        return Err(Error::of_kind(
            ErrorKind::Unsupported,
            format!("expected an orthogonal map, but this one is {orientation}"),
        )
        .with_help("only a grid of squares or rectangles can be solved"));
    }
    if map.tilewidth < 1.0 || map.tileheight < 1.0 {
        return Err(Error::new("expected `tilewidth` and `tileheight` to be at least 1"));
    }
    let size = (!map.infinite).then_some([map.width, map.height]);
    size.map_or(Ok(()), |[width, height]| check_size(width, height))?;
    let mut scene = Scene::new(size, properties(&map.properties), &files.limits);
    scene.names.extend(["title", "name"].iter().find_map(|name| any_case(&scene.properties, name)).map(text));
    scene.is_titled = !scene.names.is_empty();
    let file_names = [files.path.file_name(), files.path.file_stem()].into_iter().flatten();
    scene.names.extend(file_names.map(|name| name.to_string_lossy().into_owned()).chain(["1".into()]));
    let mut cache = Cache::new();
    let tilesets = Tilesets::load(&map.tilesets, &files.path, files, &mut cache)?;
    let (templates, groups) = (BTreeMap::new(), Vec::new());
    let mut builder =
        SceneBuilder { map: &map, files, scene, tilesets, cache, templates, groups, layers_before: 0 };
    builder.layers(&map.layers, [0.0; 2])?;
    Ok((builder.scene, builder.tilesets))
}

struct SceneBuilder<'a> {
    map: &'a Map,
    files: &'a Files,
    scene: Scene,
    tilesets: Tilesets,
    cache: Cache,
    templates: BTreeMap<PathBuf, Rc<Template>>,
    /// The groups around the layer being read.
    groups: Vec<String>,
    layers_before: usize,
}

impl SceneBuilder<'_> {
    /// `offset` is in pixels. Both parsers bound how deep groups nest.
    fn layers(&mut self, layers: &[Layer], offset: Point) -> Result<(), Error> {
        for layer in layers {
            let offset = [offset[0] + layer.offsetx, offset[1] + layer.offsety];
            if layer.r#type == "tilelayer" || !layer.data.is_null() || !layer.chunks.is_empty() {
                self.tiles(layer, [offset[0] / self.map.tilewidth, offset[1] / self.map.tileheight])?;
            }
            for (index, object) in layer.objects.iter().enumerate() {
                self.object(object, Origin::Object { layer: self.layers_before, index }, layer, offset)?;
            }
            self.layers_before += 1;
            self.groups.push(layer.name.clone());
            self.layers(&layer.layers, offset)?;
            self.groups.pop();
        }
        Ok(())
    }

    fn add(&mut self, mut thing: Thing, origin: Origin, layer: &Layer) -> Result<usize, Error> {
        inherit(&mut thing.properties, properties(&layer.properties));
        self.scene.add(Thing {
            layer: layer.name.clone(),
            groups: self.groups.clone(),
            origin: Some(origin),
            ..thing
        })
    }

    fn tiles(&mut self, layer: &Layer, offset: Point) -> Result<(), Error> {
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
                        layer,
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

    fn object(&mut self, own: &Object, origin: Origin, layer: &Layer, offset: Point) -> Result<(), Error> {
        let template =
            own.template.as_ref().map(|source| self.template(source)).transpose()?.unwrap_or_default();
        let base = &template.object;
        let tile =
            own.gid.map(|gid| self.tilesets.thing(gid)).or(base.gid.map(|gid| template.tilesets.thing(gid)));
        let (mut thing, (tile_size, anchor)) = match tile.transpose()? {
            Some((thing, tileset)) => {
                let placement = tileset.placement(thing.tile.as_ref().map_or(0, |tile| tile.1));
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
        let length = |given: Option<f64>, of_tile| given.filter(|&length| length > 0.0).unwrap_or(of_tile);
        let size = [
            length(own.width.or(base.width), tile_size[0]),
            length(own.height.or(base.height), tile_size[1]),
        ];
        let degrees = own.rotation.or(base.rotation).unwrap_or(0.0);
        thing.turn.degrees = if thing.tile.is_some() { degrees } else { 0.0 };

        // An object turns about its own position.
        let ((sin, cos), map) = (degrees.to_radians().sin_cos(), self.map);
        let turned =
            |[x, y]: Point| [(x * cos - y * sin) / map.tilewidth, (x * sin + y * cos) / map.tileheight];
        let in_cells = |point: Point| {
            let [x, y] = turned(point);
            [x + (own.x + offset[0]) / map.tilewidth, y + (own.y + offset[1]) / map.tileheight]
        };
        let of_box = |[x, y]: Point| in_cells([(x - anchor[0]) * size[0], (y - anchor[1]) * size[1]]);
        let polygon = own.polygon.as_ref().or(base.polygon.as_ref());
        let polyline = own.polyline.as_ref().or(base.polyline.as_ref());
        let corners: Vec<Point> = match polygon.or(polyline) {
            Some(corners) if corners.is_empty() => {
                let message = format!("a polygon or polyline on the layer `{}` has no corners", layer.name);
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
        let thing = self.add(thing, origin, layer)?;
        self.scene.place(thing, area)
    }
}
