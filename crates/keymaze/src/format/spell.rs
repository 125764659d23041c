//! Turns a grid into rows of characters, choosing new ones for tiles that the legend lacks.
//!
//! `defaults` is the legend of the default characters.

use rustc_hash::{FxHashMap, FxHashSet};

use super::input::characters::{is_gap, narrow};
use super::legend::{Entries, Legend};
use crate::level::{AtExit, Direction, Grid, Kind, Slant, Spot, Tile};
use crate::limits::{Budget, Stop};

/// Spells `grid` by `legend`, and lists the entries that it had to add for tiles that the legend lacks.
pub fn spell(
    grid: &Grid,
    legend: &Legend,
    defaults: &Legend,
    budget: &Budget,
) -> Result<(Vec<String>, Entries), Stop> {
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
            let c = fitting(&tile, legend, defaults)
                .into_iter()
                .chain(&mut spare)
                .find(|&c| taken.insert(c))
                .unwrap_or('?');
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

/// A character for each tile: its default one, or else one that fits it. Equal tiles get the same.
pub(super) fn stand_ins<'a>(tiles: impl Iterator<Item = &'a Tile>, defaults: &'a Legend) -> Vec<char> {
    let mut known: FxHashMap<&Tile, char> = defaults.entries().map(|(c, tile)| (tile, c)).collect();
    let mut spare = ('!'..=char::MAX).filter(|&c| is_spare(c) && defaults.tile(c).is_none());
    let (mut taken, mut characters) = (FxHashSet::default(), Vec::new());
    for tile in tiles {
        let unused = || fitting(tile, defaults, defaults).into_iter().filter(|&c| defaults.tile(c).is_none());
        let choose = || unused().chain(&mut spare).find(|&c| taken.insert(c)).unwrap_or('?');
        characters.push(*known.entry(tile).or_insert_with(choose));
    }
    characters
}

/// Whether `c` can stand in a map in any file without being escaped or taken for something else.
fn is_spare(c: char) -> bool {
    (c.is_ascii_graphic() || c.is_alphabetic()) && !is_gap(c) && !"\"'`\\".contains(c) && narrow(c) == c
}

/// Characters that would remind a reader of `tile`, best first.
fn fitting(tile: &Tile, legend: &Legend, defaults: &Legend) -> Vec<char> {
    let letters = || tile.name.iter().flat_map(|name| name.chars()).filter(char::is_ascii_alphabetic);
    let usual = || {
        let looks = |tile: &Tile| (tile.kind, tile.direction, tile.open, tile.slant);
        let alike = defaults.entries().filter(move |(_, other)| looks(other) == looks(tile));
        alike.map(|(c, _)| c)
    };
    let list = |characters: &str| characters.chars().collect();
    match tile.kind {
        _ if tile.start => legend.character_for(Kind::Start).into_iter().chain(['@']).collect(),
        _ if tile.block => list("8BQ"),
        Kind::Start if tile.at_exit == AtExit::Ignore => list("Hh"),
        Kind::Start if tile.at_exit == AtExit::Lose => list("Xx"),
        Kind::Block if tile.name.is_some() => letters().map(|c| c.to_ascii_uppercase()).collect(),
        Kind::Target if tile.name.is_some() => letters().map(|c| c.to_ascii_lowercase()).collect(),
        Kind::Key => letters().map(|c| c.to_ascii_lowercase()).collect(),
        Kind::Door => letters().map(|c| c.to_ascii_uppercase()).collect(),
        Kind::OneWay => vec![['n', 'u', '(', ')'][tile.direction.unwrap_or(Direction::Up) as usize % 4]],
        Kind::Ground if !tile.walls.is_empty() => list(thin_wall_characters(&tile.walls)),
        Kind::Ground if tile.stops_blocks => list(";x"),
        Kind::Ground => {
            char::from_digit(tile.cost.into(), 10).filter(|_| tile.cost != 1).into_iter().collect()
        }
        Kind::Wall | Kind::Pit => vec![],
        Kind::Mirror if tile.slant == Some(Slant::Rising) => usual().chain(['Z', 'z']).collect(),
        Kind::Mirror => usual().chain(['N', 'Y']).collect(),
        Kind::SmallKey => usual().chain(letters().map(|c| c.to_ascii_lowercase())).collect(),
        Kind::Lock => usual().chain(letters().map(|c| c.to_ascii_uppercase())).collect(),
        Kind::Warp => ['W', 'w'].into_iter().chain('1'..='9').collect(),
        Kind::Crumble => usual().chain(['c', 'C']).collect(),
        Kind::Hazard => list("xXhH"),
        Kind::GemDoor => list("GD"),
        Kind::Plate => list("pPq"),
        Kind::Hole => list("oO"),
        _ => usual().collect(),
    }
}

/// Characters whose strokes lie on these sides.
fn thin_wall_characters(sides: &[Direction]) -> &'static str {
    use Direction::{Down, Left, Right, Up};
    match sides {
        [Up] => "T",
        [Down] => "_",
        [Left] => "[",
        [Right] => "]",
        [Up, Down] => "I",
        [Left, Right] => "H",
        [Up, Left] => "F",
        [Up, Right] => "7",
        [Down, Left] => "L",
        [Down, Right] => "J",
        [Up, Down, Left] => "C",
        [Up, Down, Right] => "D",
        [Up, Left, Right] => "M",
        [Down, Left, Right] => "U",
        _ => "O",
    }
}
