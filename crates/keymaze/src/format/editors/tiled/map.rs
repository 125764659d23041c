//! A Tiled map as a scene.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::custom_types::{CustomTypes, Usage};
use super::projection::Projection;
use super::properties::PropertySet;
use super::resolve::resolve;
use super::shape::Instance;
use super::tileset::{Cache, ID_BITS, Tilesets};
use super::written::{Layer, Map, Object, TemplateFile};
use super::{layer_data, xml};
use crate::error::Error;
use crate::format::editors::files::Files;
use crate::format::editors::scene::{Area, Origin, Point, Properties, Scene, Thing, Turn, any_case, text};
use crate::format::editors::tile_fields::is_for_walls;
use crate::level::check_size;

/// The properties that give a map its title. The first that is set counts.
pub(super) const TITLES: [&str; 2] = ["title", "name"];

#[derive(Default)]
struct Template {
    tilesets: Tilesets,
    object: Object,
}

/// What a layer and the groups around it give to the things on it.
#[derive(Clone, Default)]
struct Surroundings<'a> {
    layer: &'a str,
    /// From the outermost on.
    groups: Vec<&'a str>,
    /// The innermost class.
    class: &'a str,
    /// From the innermost on.
    properties: Vec<&'a PropertySet>,
    /// In cells.
    offset: Point,
}

/// A map's scene, with what it was made from.
pub(super) struct MapScene<'a> {
    pub scene: Scene,
    pub projection: Projection,
    pub tilesets: Tilesets,
    map: &'a Map,
    types: &'a CustomTypes,
    files: &'a Files,
    cache: Cache,
    templates: BTreeMap<PathBuf, Rc<Template>>,
    /// For each layer, as an [`Origin`] counts them.
    surroundings: Vec<Surroundings<'a>>,
}

impl<'a> MapScene<'a> {
    pub fn new(map: &'a Map, types: &'a CustomTypes, files: &'a Files) -> Result<Self, Error> {
        let projection = Projection::new(map.orientation.as_deref(), [map.tilewidth.0, map.tileheight.0])?;
        let size = (!map.infinite).then_some([map.width.0, map.height.0]);
        size.map_or(Ok(()), |[width, height]| check_size(width, height))?;
        let mut scene = Scene::new(size, Default::default(), &files.limits);
        let sources = [&map.properties].into_iter().chain(types.class(&map.class, Usage::Map));
        scene.properties = resolve(sources, types, &scene)?.properties;
        scene.names.extend(TITLES.iter().find_map(|name| any_case(&scene.properties, name)).map(text));
        scene.is_titled = !scene.names.is_empty();
        scene.names.extend(files.level_names());
        let mut cache = Cache::new();
        let tilesets = Tilesets::load(&map.tilesets, &files.path, files, &mut cache)?;
        let (templates, surroundings) = Default::default();
        let mut built =
            MapScene { scene, projection, tilesets, map, types, files, cache, templates, surroundings };
        built.add_layers(&map.layers, None)?;
        Ok(built)
    }

    /// How far a layer lies from the cells of the map, in whole cells.
    pub fn shift_of(&self, layer: usize) -> [i64; 2] {
        let corner = Area { corner: self.surroundings[layer].offset, size: [1.0; 2] };
        corner.cells(false).map(|cells| cells.start)
    }

    /// The properties that the map's class gives it.
    pub fn class_defaults(&self) -> Result<Properties, Error> {
        Ok(resolve(self.types.class(&self.map.class, Usage::Map), self.types, &self.scene)?.properties)
    }

    /// Adds the layers of the map, or of a group. Both parsers bound how deep groups nest.
    fn add_layers(&mut self, layers: &'a [Layer], group: Option<usize>) -> Result<(), Error> {
        for layer in layers {
            let index = self.surroundings.len();
            let around = self.surroundings_of(layer, group.map(|group| &self.surroundings[group]));
            self.scene.charge(2 * size_of::<Surroundings<'_>>() + 64 * around.groups.len())?;
            self.surroundings.push(around);
            if layer.r#type == "tilelayer" || !layer.data.is_null() || !layer.chunks.is_empty() {
                self.add_tiles(layer, index)?;
            }
            for (number, object) in layer.objects.iter().enumerate() {
                self.add_object(object, Origin::Object { layer: index, index: number })?;
            }
            self.add_layers(&layer.layers, Some(index))?;
        }
        Ok(())
    }

    fn surroundings_of(&self, layer: &'a Layer, group: Option<&Surroundings<'a>>) -> Surroundings<'a> {
        let outer = group.cloned().unwrap_or_default();
        let own = [&layer.properties].into_iter().chain(self.types.class(&layer.class, Usage::Layer));
        let offset = self.projection.layer_offset([layer.offsetx.0, layer.offsety.0]);
        Surroundings {
            layer: &layer.name,
            groups: outer.groups.into_iter().chain(group.map(|group| group.layer)).collect(),
            class: if layer.class.is_empty() { outer.class } else { &layer.class },
            properties: own.chain(outer.properties).collect(),
            offset: [outer.offset[0] + offset[0], outer.offset[1] + offset[1]],
        }
    }

    /// A tile or an object of this class, with the properties of `sources` and those that it inherits.
    fn thing(&self, origin: Origin, class: &str, sources: &[&PropertySet]) -> Result<Thing, Error> {
        let around = &self.surroundings[origin.layer()];
        let usage = if matches!(origin, Origin::Tile { .. }) { Usage::Tile } else { Usage::Object };
        let inherited = self.types.class(class, usage).into_iter().chain(around.properties.iter().copied());
        // A layer that is named for walls holds walls, whatever its class.
        let class = if class.is_empty() && !is_for_walls(around.layer) { around.class } else { class };
        Ok(Thing {
            layer: around.layer.into(),
            groups: around.groups.iter().map(|&name| name.into()).collect(),
            class: class.into(),
            origin: Some(origin),
            ..resolve(sources.iter().copied().chain(inherited), self.types, &self.scene)?
        })
    }

    /// What the tile with this number is on a layer, whether or not the map has it there.
    pub fn tile_on(&self, layer: usize, gid: u32) -> Result<Thing, Error> {
        let tile = self.tilesets.tile(gid)?;
        let thing = self.thing(Origin::Tile { layer, gid }, tile.class(), tile.properties().as_slice())?;
        Ok(Thing { tile: Some(tile.name()), turn: self.projection.turn(tile.flips), ..thing })
    }

    fn add_tiles(&mut self, layer: &Layer, layer_index: usize) -> Result<(), Error> {
        let offset = self.surroundings[layer_index].offset;
        let size = [layer.width.unwrap_or(self.map.width).0, layer.height.unwrap_or(self.map.height).0];
        let is_blank = match &layer.data {
            Value::String(text) => text.trim().is_empty(),
            data => data.as_array().is_none_or(Vec::is_empty),
        };
        let whole = (!(self.map.infinite && is_blank)).then_some(([0.0; 2], size, &layer.data));
        let chunks = layer
            .chunks
            .iter()
            .map(|chunk| ([chunk.x.0, chunk.y.0], [chunk.width.0, chunk.height.0], &chunk.data));
        let mut known = FxHashMap::default();
        for ([left, top], [width, height], data) in whole.into_iter().chain(chunks) {
            check_size(width, height)?;
            self.scene.charge(8 * width * height)?;
            let gids = layer_data::decode(data, &layer.encoding, &layer.compression, width * height)
                .map_err(|why| Error::new(format!("in the layer `{}`: {why}", layer.name)))?;
            for (index, gid) in gids.into_iter().enumerate().filter(|(_, gid)| gid & ID_BITS != 0) {
                let thing = match known.entry(gid) {
                    Entry::Occupied(entry) => *entry.get(),
                    Entry::Vacant(entry) => *entry.insert(self.scene.add(self.tile_on(layer_index, gid)?)?),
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

    fn add_object(&mut self, own: &Object, origin: Origin) -> Result<(), Error> {
        let template = own.template.as_ref().map(|source| self.template(source)).transpose()?;
        let template = template.unwrap_or_default();
        let base = &template.object;
        let (gid, tilesets) =
            if own.gid.is_some() { (own.gid, &self.tilesets) } else { (base.gid, &template.tilesets) };
        let tile = gid.filter(|gid| gid.0 & ID_BITS != 0).map(|gid| tilesets.tile(gid.0)).transpose()?;

        let classes = [&own.class, &own.r#type, &base.class, &base.r#type].map(String::as_str);
        let class = classes.into_iter().chain(tile.map(|tile| tile.class())).find(|class| !class.is_empty());
        let name = own.name.as_ref().or(base.name.as_ref()).filter(|name| !name.is_empty());
        let name = name.map(|name| PropertySet::single("name", name));
        let properties = own.properties.clone().with_types(&own.propertytypes.0);
        let mut sources = vec![&properties, &base.properties];
        sources.extend(tile.and_then(|tile| tile.properties()));
        sources.extend(&name);
        let thing = self.thing(origin, class.unwrap_or(""), &sources)?;

        let placement = tile.map(|tile| tile.placement(self.projection.is_isometric));
        let instance = Instance { own, base, placement };
        let around = &self.surroundings[origin.layer()];
        let (outline, area) = instance.shape(self.projection, around.layer, around.offset)?;
        let turn = tile.map(|tile| Turn { degrees: instance.degrees(), ..tile.flips });
        let corners = [&base.polygon, &base.polyline].into_iter().flatten().map(Vec::len).sum::<usize>();
        self.scene.charge(corners * size_of::<Point>())?;
        let index = self.scene.add(Thing {
            id: own.id.map(|id| id.0.to_string()),
            tile: tile.map(|tile| tile.name()),
            turn: self.projection.turn(turn.unwrap_or_default()),
            outline: Some(outline),
            ..thing
        })?;
        self.scene.place(index, area)
    }
}
