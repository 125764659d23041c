//! What counts as a skip, and as out of reach.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::level::{Grid, Kind, Position, Spot, Tile};
use crate::limits::{Budget, Stop};
use crate::play::{Game, Route};
use crate::space::{LevelSpace, every_thing};

/// Something that a winning route can do without: the keys, doors, portals, warps or switches of one
/// name, or one small key, lock or gem door.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skip {
    /// The first of its tiles.
    pub tile: Tile,
    /// Where all of them are.
    pub positions: Vec<Position>,
    /// A winning route that uses none of them. Where the states were counted, it is a shortest one.
    pub route: Route,
}

/// What a tile may take until it is reported, as a skip or as out of reach.
const BYTES_OF_FINDING: usize = 256;

impl Skip {
    pub(super) fn new(grid: &Grid, spots: &[Spot], route: Route, budget: &Budget) -> Result<Skip, Stop> {
        let positions = spots.iter().map(|&spot| grid.position(spot)).collect();
        let skip = Skip { tile: grid.tile(spots[0]), positions, route };
        budget.charge(skip.reported_size())?;
        budget.work(512 + 4 * skip.route.len())?;
        Ok(skip)
    }

    /// A report holds each route again, as text and as JSON.
    pub(super) fn reported_size(&self) -> usize {
        8 * BYTES_OF_FINDING + 4 * size_of_val(self.route.moves())
    }
}

/// The sorted spots of each thing that a route might do without, in the order of their first tiles.
pub(super) fn skippables(grid: &Grid, budget: &Budget) -> Result<Vec<Vec<Spot>>, Stop> {
    use Kind::*;
    let (mut skippables, mut indices) = (Vec::new(), FxHashMap::default());
    for mark in grid.marks() {
        budget.work(16)?;
        let kind = grid.cell(mark.spot).kind();
        if matches!(kind, Key | Door | GemDoor | Portal | Switch | SmallKey | Lock)
            || kind == Warp && mark.destination().is_some()
        {
            budget.charge(BYTES_OF_FINDING)?;
            let identity = (kind, if kind.has_name() { mark.name } else { mark.spot });
            let index = *indices.entry(identity).or_insert(skippables.len());
            skippables.resize_with(indices.len(), Vec::new);
            budget.push(&mut skippables[index], mark.spot)?;
        }
    }
    Ok(skippables)
}

/// The tiles that a route uses.
pub(super) struct UsedTiles(FxHashSet<Spot>);

impl UsedTiles {
    pub fn of(game: Game<'_>, route: &Route, budget: &Budget) -> Result<Self, Stop> {
        let mut used = FxHashSet::default();
        budget.scoped(|| {
            let mut space = LevelSpace::new(game, every_thing(&game), budget)?.unsorted();
            let mut state = space.start()?;
            route.moves().iter().try_for_each(|next| {
                state = space.play_watched(state, *next, &mut |event| used.extend(event.tile_used()))?.1;
                budget.work(4)
            })
        })?;
        budget.charge(2 * used.capacity() * size_of::<Spot>())?;
        Ok(UsedTiles(used))
    }

    pub fn avoids(&self, spots: &[Spot]) -> bool {
        !spots.iter().any(|spot| self.0.contains(spot))
    }
}

/// Whether a tile of this kind is reported where no move enters it.
pub(super) fn is_sought(kind: Kind) -> bool {
    kind.is_pickup() || kind == Kind::Exit
}

/// The tiles to report, given for each of the grid's marks whether it is ever `entered`.
pub(super) fn unreached(grid: &Grid, entered: &[bool], budget: &Budget) -> Result<Vec<Position>, Stop> {
    let mut positions = Vec::new();
    for (mark, &is_entered) in grid.marks().iter().zip(entered) {
        budget.work(1)?;
        if !is_entered && is_sought(grid.cell(mark.spot).kind()) {
            budget.charge(BYTES_OF_FINDING)?;
            positions.push(grid.position(mark.spot));
        }
    }
    Ok(positions)
}
