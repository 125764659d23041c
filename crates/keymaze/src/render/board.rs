//! Drawings for an editor, whose tiles need not make a level yet.

use super::badge::Badges;
use super::shapes::{self, UNIT, placed};
use super::tiles::{Base, THIN_WALL, cell, object, thin_walls, walker};
use crate::level::{Ground, Level, Position, Tile};

/// As [`tile_svg`](super::tile_svg) for each tile. No two of `names` get the same letters.
pub fn tile_drawings(tiles: &[Tile], ground: Ground, names: &[String]) -> Vec<String> {
    let badges = Badges::new(names);
    tiles.iter().map(|tile| cell(tile, ground, &badges)).collect()
}

/// As [`walker_svg`](super::walker_svg) for each of the level's walkers.
pub fn walker_drawings(level: &Level) -> Vec<String> {
    (0..level.at_exit.len()).map(|index| walker(index, &level.at_exit)).collect()
}

/// An SVG file of rows of tiles.
pub fn rows_svg(rows: &[Vec<&Tile>], ground: Ground) -> String {
    let cells = || {
        let rows = rows.iter().enumerate();
        rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &tile)| (Position::new(y, x), tile)))
    };
    let mut names: Vec<String> =
        cells().flat_map(|(_, tile)| tile.name.iter().chain(&tile.block_name)).cloned().collect();
    names.sort();
    names.dedup();
    let badges = Badges::new(&names);
    let bases = [Base::Floor, Base::Ice, Base::Wall].map(|base| {
        base.draw(&Vec::from_iter(
            cells().filter(|(_, tile)| Base::of(tile, ground) == base).map(|(at, _)| at),
        ))
    });
    let objects = cells()
        .map(|(at, tile)| (at, object(tile, &badges) + &thin_walls(tile.walls.iter().copied(), THIN_WALL)));
    let objects =
        objects.filter(|(_, drawing)| !drawing.is_empty()).map(|(at, drawing)| placed(at, &drawing));
    let size = (rows.first().map_or(0, Vec::len) * UNIT, rows.len() * UNIT);
    shapes::document(size, &bases.into_iter().chain(objects).collect::<String>())
}
