//! How a game draws each tile, learned from one of its maps.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::tileset::Tilesets;
use crate::error::{Error, ErrorKind};
use crate::format::editors::mapping::{Empty, Mapping, Meaning};
use crate::format::editors::scene::{Origin, Point, Scene, Thing};
use crate::level::{Ground, Kind, Level, Tile, tile_caption};

/// A tile of a layer or an object, to be copied into cells.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub origin: Origin,
    /// The column and row where the map has the object.
    pub cell: Point,
}

impl Stamp {
    pub fn layer(self) -> usize {
        let (Origin::Tile { layer, .. } | Origin::Object { layer, .. }) = self.origin;
        layer
    }
}

pub(super) struct Stamps {
    /// Each with the tile that it makes. Those that the map uses most come first, and those that it lacks last.
    known: Vec<(Tile, Stamp)>,
    /// A tile without a meaning that covers most of the map.
    backdrop: Option<Stamp>,
    ground: Ground,
    empty: Empty,
    /// The game's name for each of the level's that it does not have, by the kind that stands for their family.
    new_names: BTreeMap<(Kind, String), String>,
}

/// The kind whose names this one shares.
fn family(kind: Kind) -> Kind {
    match kind {
        Kind::Door | Kind::Hazard => Kind::Key,
        Kind::Lock => Kind::SmallKey,
        Kind::Gate | Kind::Plate => Kind::Switch,
        _ => kind,
    }
}

/// The tile without a ground of its own where that is the usual one.
pub(super) fn on_usual_ground(tile: Tile, usual: Ground) -> Tile {
    Tile { ground: tile.ground.filter(|&ground| ground != usual), ..tile }
}

impl Stamps {
    pub fn new(
        scene: &Scene,
        tilesets: &Tilesets,
        mapping: &Mapping,
        level: &Level,
    ) -> Result<Stamps, Error> {
        let mut uses = vec![(0usize, [0.0; 2]); scene.things.len()];
        for (thing, area) in scene.placed.iter().filter(|(_, area)| !area.is_large()) {
            uses[*thing] = (uses[*thing].0 + 1, area.cells(false).map(|cells| cells.start as f64));
        }
        let mut placed: Vec<_> = scene.things.iter().zip(uses).filter(|(_, (count, _))| *count > 0).collect();
        placed.sort_by_key(|(_, (count, _))| Reverse(*count));
        let (ground, empty) = (level.rules().ground, mapping.table.empty);
        let mut stamps =
            Stamps { known: Vec::new(), backdrop: None, ground, empty, new_names: BTreeMap::new() };
        let cells = scene.size.map_or(usize::MAX, |[width, height]| width * height);
        let mut layers = BTreeMap::new();
        for &(thing, (count, cell)) in &placed {
            let Some(origin) = thing.origin else { continue };
            if let (Ok(Meaning::Ignored), true) = (mapping.meaning(thing, false), count > cells / 2) {
                stamps.backdrop.get_or_insert(Stamp { origin, cell });
            }
            if let Origin::Tile { layer, .. } = origin {
                layers.entry(layer).or_insert(thing);
            }
            stamps.learn(thing, Stamp { origin, cell }, mapping);
        }
        let used = placed.iter().filter_map(|(thing, _)| {
            if let Origin::Tile { gid, .. } = thing.origin? { Some(gid) } else { None }
        });
        let gids: Vec<u32> = used.chain(tilesets.described()).collect();
        // Each way to flip a tile, by its three highest bits, may turn an arrow or a mirror.
        for flips in (0..8).map(|flips: u32| flips << 29) {
            for (&layer, neighbour) in layers.iter().rev() {
                for gid in gids.iter().map(|gid| gid ^ flips) {
                    scene.budget.work(16 * mapping.entry_count() + stamps.known.len() + 64)?;
                    let thing = Thing {
                        layer: neighbour.layer.clone(),
                        groups: neighbour.groups.clone(),
                        ..tilesets.thing(gid)?.0
                    };
                    stamps.learn(
                        &thing,
                        Stamp { origin: Origin::Tile { layer, gid }, cell: [0.0; 2] },
                        mapping,
                    );
                }
            }
        }
        stamps.rename(level);
        Ok(stamps)
    }

    fn learn(&mut self, thing: &Thing, stamp: Stamp, mapping: &Mapping) {
        if let Ok(Meaning::Tile(tile)) = mapping.meaning(thing, false) {
            let tile = on_usual_ground(tile, self.ground);
            if self.find(&tile).is_none() {
                self.known.push((tile, stamp));
            }
        }
    }

    fn find(&self, tile: &Tile) -> Option<Stamp> {
        self.known.iter().find(|(known, _)| known == tile).map(|&(_, stamp)| stamp)
    }

    /// Gives each name that the game lacks one of the game's that the level leaves unused.
    fn rename(&mut self, level: &Level) {
        let named =
            |tile: Tile| Some((family(tile.kind), tile.name?)).filter(|(kind, _)| *kind != Kind::Warp);
        let own: Vec<_> =
            level.grid.marks().iter().filter_map(|mark| named(level.grid.tile(mark.spot))).collect();
        let offered: Vec<_> = self.known.iter().filter_map(|(tile, _)| named(tile.clone())).collect();
        let mut spare: Vec<_> = offered.iter().filter(|name| !own.contains(name)).collect();
        for name in own.iter().filter(|name| !offered.contains(name)) {
            if let (false, Some(new)) =
                (self.new_names.contains_key(name), spare.iter().copied().find(|new| new.0 == name.0))
            {
                self.new_names.insert(name.clone(), new.1.clone());
                spare.retain(|&other| other != new);
            }
        }
    }

    /// A tile of the level as the game would have it.
    pub fn adapted(&self, tile: Tile) -> Tile {
        let new_name =
            tile.name.clone().and_then(|name| self.new_names.get(&(family(tile.kind), name)).cloned());
        on_usual_ground(Tile { name: new_name.or(tile.name.clone()), ..tile }, self.ground)
    }

    /// What to put in a cell to make an [`adapted`](Self::adapted) tile, from the least needed on. A later stamp takes
    /// the place of an earlier one on its layer.
    pub fn of(&self, tile: &Tile) -> Result<Vec<Stamp>, Error> {
        let missing = |tile: &Tile| {
            let message = format!("the map and its tilesets have no {} to copy", tile_caption(tile));
            Error::of_kind(ErrorKind::Unsupported, message).with_help(
                "place one in that map, or give its tile a class or a property that the mapping knows",
            )
        };
        let plain = Tile::new(Kind::Ground);
        let mut stamps = Vec::from_iter(self.backdrop.into_iter().chain(self.find(&plain)));
        if *tile == plain && matches!(self.empty, Empty::Ground) {
            return Ok(stamps);
        }
        if let Some(whole) = self.find(tile) {
            // Ground that lay above a wall or a pit would hide it.
            stamps.retain(|under| under.layer() < whole.layer() || tile.kind.has_ground());
            return Ok([stamps, vec![whole]].concat());
        }
        if matches!((tile.kind, self.empty), (Kind::Wall, Empty::Wall) | (Kind::Pit, Empty::Pit)) {
            return Ok(Vec::new());
        }
        let parts = [
            tile.ground.map(|ground| plain.clone().on(ground)),
            Some(Tile { ground: None, block: false, start: false, ..tile.clone() })
                .filter(|feature| *feature != plain || tile.ground.is_none()),
            tile.block.then(|| Tile::new(Kind::Block)),
            tile.start.then(|| Tile::new(Kind::Start)),
        ];
        for part in parts.iter().flatten() {
            stamps.push(self.find(part).ok_or_else(|| missing(part))?);
        }
        Ok(stamps)
    }
}
