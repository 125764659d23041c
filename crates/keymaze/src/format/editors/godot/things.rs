//! The tiles and nodes of a tree as things, on the cells of its finest tile map.
//!
//! An instance is one thing, and its insides are none. But one that holds a tile map is a part of the level, such as
//! a room, and its nodes count as the level's own. Only an entry that asks for its class or its properties makes it a
//! thing again.

use super::text_file::Loader;
use super::tile_map::{TileMap, has_tiles, is_tile_map};
use super::transform::{self, Place};
use super::tree::{Node, Tree};
use crate::error::Error;
use crate::format::editors::mapping::{Mapping, Meaning};
use crate::format::editors::scene::{Area, Links, Outline, Point, Scene, Thing};
use crate::level::Kind;

/// How far a tile map may lie off the cells of the level, in cells, as art often does.
const MAX_SHIFT: f64 = 0.25;

/// How far short of the edge of its cell Godot may save a node that was put on that edge, in pixels.
const ROUNDING: f64 = 0.005;

/// Cells in rows: the corner of the cell 0, 0 and their size, in pixels.
#[derive(Clone, Copy)]
struct Lattice {
    origin: Point,
    cell_size: Point,
}

impl Lattice {
    fn in_cells(self, at: Point) -> Point {
        [0, 1].map(|axis| (at[axis] - self.origin[axis]) / self.cell_size[axis])
    }

    /// The area that the cell 0, 0 of `other` takes, if each of its cells covers a whole number of this lattice's.
    fn area_of(self, other: Lattice) -> Option<Area> {
        let (corner, size) =
            (self.in_cells(other.origin), [0, 1].map(|axis| other.cell_size[axis] / self.cell_size[axis]));
        let fits = corner.iter().all(|part| (part - part.round()).abs() <= MAX_SHIFT)
            && size.iter().all(|side| side.fract() == 0.0);
        fits.then(|| Area { corner: corner.map(f64::round), size })
    }
}

struct Placer<'a> {
    tree: &'a Tree,
    mapping: &'a Mapping,
    places: Vec<Place<'a>>,
}

pub(super) fn add_all(tree: &Tree, loader: &Loader<'_>, scene: &mut Scene) -> Result<(), Error> {
    let files = loader.files;
    scene.properties = tree.nodes[0].plain_properties();
    scene.names = files.level_names().collect();
    let placer = Placer { tree, mapping: &files.mapping, places: transform::places(tree) };
    let (maps, nodes) = placer.sort_out(scene)?;
    let maps = maps.into_iter().map(|index| placer.tile_map(index, loader, scene).map(|map| (index, map)));
    let maps = maps.collect::<Result<Vec<_>, _>>()?;
    let rank = |&(_, map): &&(usize, TileMap)| {
        let is_ignored = |(thing, _): &(Thing, _)| placer.mapping.is_ignored(thing);
        (map.tiles.iter().all(is_ignored), (map.cell_size[0] * map.cell_size[1]) as u64)
    };
    let Some((main, TileMap { cell_size, .. })) = maps.iter().min_by_key(rank) else {
        return Err(Error::new(
            "expected a `TileMap` or a `TileMapLayer` with tiles, but this Godot scene has none",
        )
        .with_help("give the scene of a level; tiles that a script lays cannot be read"));
    };
    let cells = Lattice { origin: placer.places[*main].at, cell_size: *cell_size };
    for (index, map) in maps {
        placer.add_tiles(index, map, cells, scene)?;
    }
    nodes.into_iter().try_for_each(|(index, thing)| placer.add_node(index, thing, cells, scene))
}

/// The tile maps that count, and the nodes that are things.
type SortedOut = (Vec<usize>, Vec<(usize, Thing)>);

impl Placer<'_> {
    /// For each node, whether it is a tile map or an instance that holds one.
    fn holders_of_tile_maps(&self) -> Vec<bool> {
        let nodes = &self.tree.nodes;
        let mut holds = vec![false; nodes.len()];
        for (index, node) in nodes.iter().enumerate().rev() {
            holds[index] |= is_tile_map(node);
            if let Some(owner) = node.owner {
                holds[owner] |= holds[index] && (has_tiles(node) || !is_tile_map(node));
            }
        }
        holds
    }

    fn sort_out(&self, scene: &Scene) -> Result<SortedOut, Error> {
        let nodes = &self.tree.nodes;
        // Whether each node is a part of the level: one that holds a tile map, unless an entry makes a thing of it.
        let mut is_part = self.holders_of_tile_maps();
        let (mut maps, mut things) = SortedOut::default();
        for (index, node) in nodes.iter().enumerate() {
            if node.owner.is_some_and(|owner| !is_part[owner]) {
                is_part[index] = false;
                continue;
            }
            let thing = self.thing(index);
            scene.charge(thing.size())?;
            scene.budget.work(2 * self.mapping.entry_count())?;
            let is_instance = node.scene.is_some() && index > 0;
            is_part[index] &= !(is_instance && self.mapping.singles_out(&thing));
            let needs_entry = is_instance || !node.groups.is_empty();
            if is_part[index] || index == 0 {
                maps.extend(has_tiles(node).then_some(index));
            } else if needs_entry || transform::is_placed(node) && self.mapping.may_have_entry(&thing) {
                things.push((index, thing));
            }
        }
        Ok((maps, things))
    }

    fn thing(&self, index: usize) -> Thing {
        let node = &self.tree.nodes[index];
        let mut properties = node.plain_properties();
        properties.entry("name".into()).or_insert_with(|| node.name.as_str().into());
        if !node.groups.is_empty() {
            properties.entry("tags".into()).or_insert_with(|| node.groups.clone().into());
        }
        // Each level's root may have a name of its own, so a draft of the mapping should not ask for it.
        let parent = node.parent.filter(|&parent| parent > 0).map(|parent| &self.tree.nodes[parent]);
        let (tile_maps, others): (Vec<_>, Vec<_>) =
            self.tree.ancestors(index).partition(|above| is_tile_map(above));
        let names = |nodes: Vec<&Node>| nodes.into_iter().map(|node| node.name.clone()).collect();
        let class = node.scene.as_ref().unwrap_or(&node.r#type).clone();
        Thing {
            layer: parent
                .filter(|parent| !is_tile_map(parent))
                .map(|parent| parent.name.clone())
                .unwrap_or_default(),
            groups: names(others),
            tile_maps: names(tile_maps),
            // In a game of boxes, that is a target as often as an exit.
            needs_entry: class.to_lowercase().starts_with("goal"),
            class,
            properties,
            unstated: node.unstated(),
            turn: transform::turn(node),
            outline: Some(Outline::Box),
            id: Some(index.to_string()),
            links: self.links(index),
            ..Thing::default()
        }
    }

    /// Its properties that are paths to other nodes, or lists of them.
    fn links(&self, index: usize) -> Links {
        let mut links = Links::new();
        for (name, property) in &self.tree.nodes[index].properties {
            let list = property.value.argument_of("Array").unwrap_or(&property.value);
            let paths = [list]
                .into_iter()
                .chain(list.items())
                .filter_map(|item| item.argument_of("NodePath")?.text());
            for path in paths {
                let target = self.tree.find(index, path).map(|target| target.to_string());
                links.entry(name.clone()).or_default().extend(target);
            }
        }
        links
    }

    fn tile_map(&self, index: usize, loader: &Loader<'_>, scene: &Scene) -> Result<TileMap, Error> {
        let name = &self.tree.nodes[index].name;
        let mut map = TileMap::new(self.tree, index, loader, scene).map_err(|error| match error.stop() {
            None if error.file().is_none() => error.with_context(&format!("in the tile map `{name}`")),
            _ => error,
        })?;
        for (thing, _) in &mut map.tiles {
            thing.groups = self.tree.ancestors(index).map(|node| node.name.clone()).collect();
            match thing.layer.is_empty() {
                true => thing.layer = name.clone(),
                false => thing.groups.push(name.clone()),
            }
            scene.charge(thing.size())?;
            scene.budget.work(2 * self.mapping.entry_count())?;
        }
        Ok(map)
    }

    /// Tiles that cannot be placed exactly are refused, unless they are ignored.
    fn add_tiles(&self, index: usize, map: TileMap, cells: Lattice, scene: &mut Scene) -> Result<(), Error> {
        let (node, place) = (&self.tree.nodes[index], self.places[index]);
        let what = format!("the tile map `{}`", node.name);
        let refuse = |why: &str| {
            Err(Error::unsupported(format!("{what} cannot be placed exactly: its cells {why}"))
                .with_help("keymaze needs square cells on one grid; if it is only art, map it to \"ignore\""))
        };
        let own = Lattice { origin: place.at, cell_size: map.cell_size };
        let first = match (map.odd_shape, transform::distortion_under(node, place)) {
            (Some(shape), _) => refuse(&format!("are {shape}")),
            (_, Some(distortion)) => Err(distortion.refusal(&what)),
            _ => cells
                .area_of(own)
                .map_or_else(|| refuse("do not line up with those of the finest tile map"), Ok),
        };
        for (thing, own_cells) in map.tiles {
            let Area { corner, size } = match &first {
                Ok(area) => *area,
                Err(_) if self.mapping.is_ignored(&thing) => continue,
                Err(error) => return Err(error.clone()),
            };
            let thing = scene.add(thing)?;
            for cell in own_cells {
                let corner = [0, 1].map(|axis| corner[axis] + f64::from(cell[axis]) * size[axis]);
                scene.place(thing, Area { corner, size })?;
            }
        }
        Ok(())
    }

    fn add_node(&self, index: usize, thing: Thing, cells: Lattice, scene: &mut Scene) -> Result<(), Error> {
        let (node, place) = (&self.tree.nodes[index], self.places[index]);
        if let Ok(Meaning::Tile(tile)) = self.mapping.meaning(&thing, true) {
            check_place(node, place, tile.kind)?;
        }
        let thing = scene.add(thing)?;
        scene.place(
            thing,
            Area { corner: cells.in_cells(place.at.map(|pixels| pixels + ROUNDING)), size: [0.0; 2] },
        )
    }
}

/// Refuses a node that stands for a tile of this kind, unless it lies in exactly one cell.
fn check_place(node: &Node, place: Place<'_>, kind: Kind) -> Result<(), Error> {
    let what = format!("the node `{}`", node.name);
    let is_stretched = transform::scale(node).iter().any(|factor| factor.abs() > 1.0);
    if let Some(distortion) = place.distortion {
        Err(distortion.refusal(&what))
    } else if !transform::is_placed(node) {
        Err(Error::unsupported(format!("{what} is a `{}`, which has no position", node.r#type))
            .with_help("map it to \"ignore\""))
    } else if is_stretched && matches!(kind, Kind::Wall | Kind::Ground | Kind::Pit) {
        Err(Error::unsupported(format!("{what} has a scale, so it may cover more than one cell"))
            .with_help("paint it as tiles, or give each cell a node of its own"))
    } else {
        Ok(())
    }
}
