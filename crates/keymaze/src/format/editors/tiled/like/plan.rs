//! What the new map has on each layer of its model.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::art::{Art, KeptObject};
use super::renaming::Renaming;
use super::stamps::{Stamp, Stamps};
use crate::error::Error;
use crate::format::editors::names::name_of;
use crate::format::editors::scene::{Origin, Point};
use crate::level::{Kind, Level, Position, Tile};
use crate::limits::Budget;

/// A copy of one of the model's objects.
pub(super) struct NewObject {
    pub id: usize,
    /// Which of its layer's objects it copies.
    pub original: usize,
    /// How far it lies from that one, in cells.
    pub shift: Point,
    pub at: Position,
    /// The level's tile, unless the object is only its ground or what stands on it.
    pub tile: Option<Tile>,
}

#[derive(Default)]
pub(super) struct Plan {
    pub width: usize,
    pub height: usize,
    /// By layer. One that gets no tile has none.
    pub gids: BTreeMap<usize, Vec<u32>>,
    /// By layer.
    pub objects: BTreeMap<usize, Vec<NewObject>>,
    pub object_count: usize,
    /// The kind of each of the model's objects that is a tile, by its id.
    pub old_kinds: BTreeMap<String, Kind>,
    /// The new id of each of the model's objects that is kept as art, by its old one.
    pub kept_ids: BTreeMap<String, usize>,
    /// The ids of the new objects of each kind.
    pub ids_by_kind: BTreeMap<Kind, Vec<usize>>,
    /// The id of each tile that has this kind and name in the level; `None` for one in a tile layer.
    pub ids_by_name: BTreeMap<(Kind, String), Vec<Option<usize>>>,
}

impl Plan {
    pub fn new(level: &Level, stamps: &Stamps, art: &Art<'_>, budget: &Budget) -> Result<Plan, Error> {
        let (width, height, old_kinds) = (level.width(), level.height(), stamps.object_kinds.clone());
        let mut plan = Plan { width, height, old_kinds, ..Plan::default() };
        let (renaming, mut stamps_by_tile) = (Renaming::new(level, stamps, budget)?, FxHashMap::default());
        for spot in level.grid.spots() {
            budget.work(64)?;
            let (at, tile) = (level.grid.position(spot), level.grid.tile(spot));
            let is_unchanged = art.is_unchanged(at, &tile, level);
            if !is_unchanged && !stamps_by_tile.contains_key(&tile) {
                stamps_by_tile.insert(tile.clone(), stamps.of(&renaming.apply(tile.clone()))?);
            }
            let own = stamps_by_tile.get(&tile).filter(|_| !is_unchanged).map_or(&[][..], Vec::as_slice);
            for floor in art.floor.iter().filter(|_| tile.kind.has_ground() && !is_unchanged) {
                plan.paint(floor.layer, at, floor.gid, budget)?;
            }
            own.iter().try_for_each(|&stamp| plan.put(stamp, at, &tile, budget))?;
            for (paint, at) in art.paints(at).filter(|(paint, _)| is_unchanged || paint.kind.is_none()) {
                if !own.iter().any(|stamp| stamp.kind.is_some() && stamp.origin.layer() == paint.layer) {
                    plan.paint(paint.layer, at, paint.gid, budget)?;
                }
            }
        }
        for KeptObject { layer, index, id, at, shift } in art.objects(level) {
            plan.object_count += 1;
            plan.kept_ids.extend(id.map(|id| (id.into(), plan.object_count)));
            let object = NewObject { id: plan.object_count, original: index, shift, at, tile: None };
            budget.push(plan.objects.entry(layer).or_default(), object)?;
        }
        Ok(plan)
    }

    fn paint(&mut self, layer: usize, at: Position, gid: u32, budget: &Budget) -> Result<(), Error> {
        let gids = self.gids.entry(layer).or_default();
        if gids.is_empty() {
            *gids = budget.filled(0, self.width * self.height)?;
        }
        if at.row < self.height && at.column < self.width {
            gids[at.row * self.width + at.column] = gid;
        }
        Ok(())
    }

    fn put(&mut self, stamp: Stamp, at: Position, tile: &Tile, budget: &Budget) -> Result<(), Error> {
        let tile = (stamp.kind == Some(tile.kind)).then_some(tile);
        let id = match stamp.origin {
            Origin::Tile { layer, gid } => self.paint(layer, at, gid, budget).map(|()| None)?,
            Origin::Object { layer, index } => {
                self.object_count += 1;
                let id = self.object_count;
                let shift = [at.column as f64 - stamp.cell[0], at.row as f64 - stamp.cell[1]];
                let object = NewObject { id, original: index, shift, at, tile: tile.cloned() };
                budget.push(self.objects.entry(layer).or_default(), object)?;
                if let Some(kind) = stamp.kind {
                    budget.push(self.ids_by_kind.entry(kind).or_default(), id)?;
                }
                Some(id)
            }
        };
        if let Some(key) = tile.and_then(|tile| Some((tile.kind, name_of(tile)?.into()))) {
            budget.push(self.ids_by_name.entry(key).or_default(), id)?;
        }
        Ok(())
    }
}
