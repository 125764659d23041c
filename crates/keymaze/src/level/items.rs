//! The things that a state tracks, and the bit that stands for each.

use super::{Goal, Grid, Kind, Spot};
use crate::Error;

/// A set of tracked things: pickups taken, locks opened and switches flipped.
pub(crate) type Held = u64;

/// The indices of the bits that are set, from the lowest.
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Whether coloured keys of one name share a bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keys {
    ByName,
    ByTile,
}

impl Keys {
    pub fn for_goal(goal: Goal) -> Keys {
        if goal == Goal::Collect { Keys::ByTile } else { Keys::ByName }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Items {
    /// The first tile of each bit, in reading order.
    pub spots: Vec<Spot>,
    pub gems: Held,
    pub keys: Held,
    pub small_keys: Held,
    pub locks: Held,
    /// Whether small keys and locks that play from the start never meets are left out.
    pub is_partial: bool,
    /// For each name, the bits of its keys.
    pub keys_named: Vec<Held>,
    /// For each name, the bit of its switches.
    pub switch_named: Vec<Held>,
}

impl Items {
    pub fn new(grid: &Grid, keys: Keys) -> Result<Items, Error> {
        Items::gather(grid, keys, None)
    }

    /// With only these small keys and locks.
    pub fn with_only(grid: &Grid, goal: Goal, spots: &[Spot]) -> Result<Items, Error> {
        Items::gather(grid, Keys::for_goal(goal), Some(spots))
    }

    fn gather(grid: &Grid, keys: Keys, only: Option<&[Spot]>) -> Result<Items, Error> {
        let by_name = vec![0; grid.names().len()];
        let mut items = Items { keys_named: by_name.clone(), switch_named: by_name, ..Items::default() };
        let mut of_kind = [0; Kind::COUNT];
        for mark in grid.marks().iter().filter(|mark| grid.cell(mark.spot).kind().is_tracked()) {
            let (kind, name) = (grid.cell(mark.spot).kind(), mark.name as usize);
            let set = match kind {
                Kind::SmallKey | Kind::Lock if only.is_some_and(|only| !only.contains(&mark.spot)) => {
                    continue;
                }
                Kind::Key if keys == Keys::ByName && items.keys_named[name] != 0 => continue,
                Kind::Switch if items.switch_named[name] != 0 => continue,
                Kind::Key => &mut items.keys_named[name],
                Kind::Switch => &mut items.switch_named[name],
                _ => &mut of_kind[kind as usize],
            };
            *set |= 1u64.checked_shl(items.spots.len() as u32).ok_or_else(|| too_many(grid, mark.spot))?;
            items.spots.push(mark.spot);
        }
        [items.gems, items.small_keys, items.locks] =
            [Kind::Gem, Kind::SmallKey, Kind::Lock].map(|kind| of_kind[kind as usize]);
        items.is_partial = only.is_some();
        items.keys = items.keys_named.iter().fold(0, |all, keys| all | keys);
        Ok(items)
    }

    /// The bit of the tile at `spot`, or 0 where it has none of its own.
    pub fn bit_at(&self, spot: Spot) -> Held {
        self.spots.binary_search(&spot).map_or(0, |index| 1 << index)
    }
}

fn too_many(grid: &Grid, spot: Spot) -> Error {
    let at = grid.position(spot);
    Error::new(format!(
        "the {} at {at} is past the limit of 64 things that a state can track",
        grid.tile(spot)
    ))
    .at_cell(at)
    .with_help(
        "gems, small keys, locks, switch names and key names count; \
             with the goal `collect`, or when minimizing keys, every key tile does",
    )
}
