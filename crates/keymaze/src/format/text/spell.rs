//! Turns a grid into rows of characters, choosing new ones for tiles that the legend lacks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::description::bare_map;
use crate::format::input::characters::{is_gap, narrow};
use crate::format::legend::{Entries, Legend};
use crate::level::{Direction, Grid, Kind, Spot, Tile};
use crate::limits::{Budget, Stop};

/// Spells `grid` by `legend`, and lists the entries that it had to add for tiles that the legend lacks.
pub fn spell(grid: &Grid, legend: &Legend, budget: &Budget) -> Result<(Vec<String>, Entries), Stop> {
    let identity = |spot: Spot| grid.tile_key(spot);
    let (mut seen, mut tiles) = (FxHashSet::default(), Vec::new());
    for spot in grid.spots() {
        budget.work(1)?;
        tiles.extend(seen.insert(identity(spot)).then(|| (identity(spot), grid.tile(spot))));
    }

    let mut known = FxHashMap::default();
    legend.entries().for_each(|(c, tile)| _ = known.entry(tile).or_insert(c));
    let mut taken: FxHashSet<char> = tiles.iter().filter_map(|(_, tile)| known.get(tile).copied()).collect();
    let mut spare = ('!'..=char::MAX).filter(|&c| is_spare(c) && legend.tile(c).is_none());
    let (mut characters, mut added) = (FxHashMap::default(), Entries::default());
    for (identity, tile) in tiles {
        let c = known.get(&tile).copied().unwrap_or_else(|| {
            let c = fitting(&tile).into_iter().chain(&mut spare).find(|&c| taken.insert(c)).unwrap_or('?');
            added.0.push((c, tile));
            c
        });
        characters.insert(identity, c);
    }
    let mut spelled = grid.spots().map(|spot| characters[&identity(spot)]);
    let rows = (0..grid.height())
        .map(|_| budget.work(grid.width()).map(|()| spelled.by_ref().take(grid.width()).collect()));
    Ok((rows.collect::<Result<_, _>>()?, added))
}

/// Whether `c` can stand in a map in any file without being escaped or taken for something else.
fn is_spare(c: char) -> bool {
    (c.is_ascii_graphic() || c.is_alphabetic()) && !is_gap(c) && !"\"'`\\".contains(c) && narrow(c) == c
}

/// Characters that would remind a reader of `tile`, best first.
fn fitting(tile: &Tile) -> Vec<char> {
    let initial = tile.name.iter().flat_map(|name| name.chars()).filter(char::is_ascii_alphabetic);
    match tile.kind {
        Kind::Key => initial.map(|c| c.to_ascii_lowercase()).collect(),
        Kind::Door => initial.map(|c| c.to_ascii_uppercase()).collect(),
        Kind::OneWay => vec![['n', 'u', '(', ')'][tile.direction.unwrap_or(Direction::Up) as usize % 4]],
        Kind::Ground | Kind::Wall | Kind::Pit => vec![],
        _ => {
            let is_alike = |other: &Tile| {
                (other.kind, other.direction, other.open) == (tile.kind, tile.direction, tile.open)
            };
            bare_map().legend.entries().filter(|(_, other)| is_alike(other)).map(|(c, _)| c).collect()
        }
    }
}
