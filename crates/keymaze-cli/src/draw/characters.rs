//! The character that shows each cell, and the key that explains the less familiar ones.

use std::collections::HashMap;

use keymaze::frontend::printable;
use keymaze::{AtExit, Format, Kind, Level, Position, Tile, tile_caption};

use crate::report::DIM;

/// The most characters that a key explains.
const MAX_EXPLAINED: usize = 24;

/// The widest line of a key.
const KEY_WIDTH: usize = 80;

pub struct Characters {
    /// In reading order.
    pub cells: Vec<char>,
    key: Vec<(char, String)>,
}

impl Characters {
    /// The characters of `format`, or of the level's own legend. Thin walls are drawn between the cells,
    /// so a tile that has some looks like the same tile without any.
    pub fn new(level: &Level, format: Option<&Format>) -> Characters {
        let rows = format.map(|format| format.rows(level)).unwrap_or_default();
        let mut cells: Vec<char> = printable(&rows.concat()).chars().collect();
        let tile = |index: usize| level.tile(Position::new(index / level.width(), index % level.width()));

        let mut firsts = HashMap::new();
        cells.iter().enumerate().for_each(|(index, &c)| _ = firsts.entry(c).or_insert(index));
        let mut tiles: Vec<_> = firsts.into_iter().filter_map(|(c, index)| Some((c, tile(index)?))).collect();
        tiles.sort_by_key(|(c, tile)| (!tile.walls.is_empty(), *c));

        let (mut shown, mut of_bare_tiles, mut key) = (HashMap::new(), HashMap::new(), Vec::new());
        let usual = usual_characters();
        for (own, mut tile) in tiles.iter().cloned() {
            let has_walls = !std::mem::take(&mut tile.walls).is_empty();
            let c = *of_bare_tiles.entry(tile).or_insert_with_key(|tile| {
                let is_free = |c: &char| tiles.iter().all(|(taken, _)| taken != c);
                let usual = usual.get(tile).copied().filter(|c| has_walls && is_free(c));
                if is_unfamiliar(tile) || has_walls && usual.is_none() {
                    key.push((usual.unwrap_or(own), tile_caption(tile)));
                }
                usual.unwrap_or(own)
            });
            shown.insert(own, c);
        }
        cells.iter_mut().for_each(|c| *c = shown.get(c).copied().unwrap_or(*c));
        if level.rules().walkers > 1 {
            for (start, number) in level.starts().into_iter().zip(1..) {
                let c = cells.get(start.row * level.width() + start.column);
                key.extend(c.map(|&c| (c, format!("at {start} is walker {number}"))));
            }
        }
        Characters { cells, key }
    }

    /// Adds a character to the key.
    pub fn explain(&mut self, c: char, meaning: &str) {
        self.key.push((c, meaning.into()));
    }

    /// The lines of the key, if it needs any.
    pub fn key(&self, columns: usize) -> String {
        let entries = self.key.iter().take(MAX_EXPLAINED).map(|(c, meaning)| format!("{c} {meaning}"));
        let unexplained = self.key.len().saturating_sub(MAX_EXPLAINED);
        let mut lines = Vec::<String>::new();
        for entry in entries.chain((unexplained > 0).then(|| format!("and {unexplained} more"))) {
            let fits =
                |line: &str| line.chars().count() + 3 + entry.chars().count() <= columns.min(KEY_WIDTH);
            match lines.last_mut() {
                Some(line) if fits(line) => *line += &format!("   {entry}"),
                _ => lines.push(entry),
            }
        }
        lines.iter().map(|line| format!("{DIM}{line}{DIM:#}\n")).collect()
    }
}

/// The default characters of a native level.
fn usual_characters() -> HashMap<Tile, char> {
    let format = "map".parse::<Format>();
    format.iter().flat_map(Format::legend).map(|(c, tile)| (tile.clone(), c)).collect()
}

/// Whether a reader may need to be told what it is: the tiles of the first format version need no key.
fn is_unfamiliar(tile: &Tile) -> bool {
    let has_own_name = tile.name.is_some() && !tile.kind.has_name();
    let has_attributes =
        tile.cost != 1 || tile.block || tile.start || tile.stops_blocks || tile.at_exit != AtExit::Leave;
    tile.kind > Kind::OneWay || has_own_name || has_attributes
}
