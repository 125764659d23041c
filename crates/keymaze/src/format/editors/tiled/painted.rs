//! The tiles that a map has in each cell, layer by layer.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::error::Error;
use crate::format::editors::mapping::{Mapping, Meaning};
use crate::format::editors::scene::{Origin, Scene};
use crate::level::{Kind, Level};

/// A tile in a tile layer, which the mapping knows.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub layer: usize,
    pub gid: u32,
    /// That of what it stands for; `None` for art.
    pub kind: Option<Kind>,
}

/// By the `x` and `y` of a cell, from the bottom layer up.
pub(super) struct Painted(FxHashMap<[i64; 2], SmallVec<[Paint; 2]>>);

impl Painted {
    pub fn new(scene: &Scene, mapping: &Mapping) -> Result<Painted, Error> {
        scene.charge(128 * scene.placed.len())?;
        scene.budget.work(scene.things.len() * mapping.entry_count())?;
        let paints = Vec::from_iter(scene.things.iter().map(|thing| {
            let Some(Origin::Tile { layer, gid }) = thing.origin else { return None };
            match mapping.meaning(thing, false) {
                Ok(Meaning::Tile(tile)) => Some(Paint { layer, gid, kind: Some(tile.kind) }),
                Ok(Meaning::Ignored) => Some(Paint { layer, gid, kind: None }),
                _ => None,
            }
        }));
        let mut cells: FxHashMap<_, SmallVec<_>> = FxHashMap::default();
        for (thing, area) in &scene.placed {
            if let Some(paint) = paints[*thing] {
                cells.entry(area.cells(false).map(|cells| cells.start)).or_default().push(paint);
            }
        }
        Ok(Painted(cells))
    }

    /// The art under the start of the map's `level`, in each layer that has a tile under every start, exit and pickup.
    pub fn floor_art(&self, level: &Level) -> impl Iterator<Item = Paint> {
        let under = |spot| level.editor_cell(level.grid.position(spot)).map_or(&[][..], |cell| self.at(cell));
        let features = level.starts.iter().copied().chain(level.grid.marks().iter().map(|mark| mark.spot));
        let is_floor = move |art: &Paint| {
            features.clone().all(|spot| under(spot).iter().any(|paint| paint.layer == art.layer))
        };
        let art = level
            .starts
            .first()
            .map_or(&[][..], |&start| under(start))
            .iter()
            .filter(|paint| paint.kind.is_none());
        art.copied().filter(is_floor)
    }

    pub fn at(&self, cell: [i64; 2]) -> &[Paint] {
        self.0.get(&cell).map_or(&[], |paints| paints)
    }
}
