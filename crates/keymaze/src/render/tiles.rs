//! A whole cell in a box of 32 by 32: its ground, its object with its attributes, and a walker.

use std::fmt::Write;

use super::badge::Badges;
use super::font::text;
use super::objects;
use super::shapes::{UNIT, outlined, title};
use crate::level::{AtExit, Direction, Ground, Kind, Position, Tile, tile_caption};

/// The thickness of a thin wall.
pub(super) const THIN_WALL: usize = 4;

/// The colour of each walker and of its route.
pub(super) const WALKERS: [&str; 8] =
    ["#d6336c", "#1c64d1", "#13804a", "#8a4bd0", "#b4500a", "#0b7a85", "#6b6b12", "#5a6275"];

/// What fills a cell, under any object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Base {
    Floor,
    Ice,
    Wall,
}

impl Base {
    pub fn of(tile: &Tile, default_ground: Ground) -> Base {
        match tile.kind {
            Kind::Wall => Base::Wall,
            _ if tile.ground.unwrap_or(default_ground) == Ground::Ice => Base::Ice,
            _ => Base::Floor,
        }
    }

    /// This base on all of `cells`, in three paths however many they are.
    pub fn draw(self, cells: &[Position]) -> String {
        let (seam, face, shape, grain, marks) = match self {
            Base::Floor => ("#ddd3bf", "#f6f0e2", "m.5 .5h31v31h-31z", "#ddd3bf", "m15 16h2"),
            Base::Ice => {
                ("#b5dbef", "#d8effb", "m.5 .5h31v31h-31z", "#9ccbe6", "m4 10l6-6m12 24l6-6m-2 6l2-2")
            }
            Base::Wall => (
                "#333c52",
                "#46516c",
                "m1 1h30v14h-30zm-1 16h15v14h-15zm17 0h15v14h-15z",
                "#566282",
                "m3 3h26",
            ),
        };
        let each = |shape: &str| {
            cells.iter().fold(String::new(), |mut path, cell| {
                let _ = write!(path, "M{} {}{shape}", cell.column * UNIT, cell.row * UNIT);
                path
            })
        };
        format!(
            "<path fill='{seam}' shape-rendering='crispEdges' d='{}'/><path fill='{face}' d='{}'/>\
             <path fill='none' stroke='{grain}' stroke-width='1.2' d='{}'/>",
            each("h32v32h-32z"),
            each(shape),
            each(marks)
        )
    }
}

/// One cell with its ground, as an SVG fragment without ids, in a box of 32 by 32.
///
/// A door, gem door or lock with `open` set is drawn open, and a hazard harmless.
pub fn tile_svg(tile: &Tile, default_ground: Ground) -> String {
    cell(tile, default_ground, &Badges::default())
}

pub(super) fn cell(tile: &Tile, default_ground: Ground, badges: &Badges<'_>) -> String {
    // The box cuts off the outer half of a thin wall.
    Base::of(tile, default_ground).draw(&[Position::new(0, 0)])
        + &object(tile, badges)
        + &thin_walls(tile.walls.iter().copied(), 2 * THIN_WALL)
}

/// The walker, as an SVG fragment to lay over a [`tile_svg`].
pub fn walker_svg() -> String {
    walker(0, &[AtExit::Leave])
}

/// The walker with this index, given what an exit does to each. It has a face where it is alone, and else its number.
pub(super) fn walker(index: usize, at_exit: &[AtExit]) -> String {
    let (number, middle) =
        ((index + 1).to_string(), if at_exit[index] == AtExit::Lose { 18.5 } else { 16.0 });
    let face = match at_exit.len() {
        1 => {
            "<path d='M12.5 13v2M19.5 13v2M12.5 19.5q3.5 3 7 0' fill='none' stroke='#fff' stroke-width='2'/>"
                .into()
        }
        _ => text(&number, (16.0, middle), (8.0 + 2.0 * number.len() as f64, 10.0), "#fff"),
    };
    let body = objects::body(at_exit[index], 10.0, &format!("fill='{}'", WALKERS[index % WALKERS.len()]));
    outlined(&(body + &face))
}

/// What stands on the base, but for thin walls. Empty for plain ground and walls.
pub(super) fn object(tile: &Tile, badges: &Badges<'_>) -> String {
    let mut drawing = objects::feature(tile, badges);
    if tile.has_block() {
        drawing = objects::block(&drawing, tile.name_of_block().map(|name| badges.get(name)));
    }
    if tile.start {
        drawing += &objects::start(tile.at_exit);
    }
    if tile.stops_blocks {
        drawing += objects::STUDS;
    }
    if tile.cost != 1 {
        drawing = with_cost(&drawing, tile.cost);
    }
    if drawing.is_empty() { drawing } else { outlined(&(title(&tile_caption(tile)) + &drawing)) }
}

/// The dearer a cell, the darker. Its cost stands at the bottom left.
fn with_cost(drawing: &str, cost: u16) -> String {
    let (label, darkness) = (cost.to_string(), (f64::from(cost.max(1)).log2() * 0.12).min(0.55));
    let width = (5 + 5 * label.len()).min(24) as f64;
    format!(
        "<path fill='#8a5a1e' fill-opacity='{darkness:.2}' stroke='none' d='M.5 .5h31v31H.5z'/>{drawing}\
         <path fill='#5c3d14' stroke='none' d='M1 20h{width}v11H1z'/>{}",
        text(&label, (1.0 + width / 2.0, 25.5), (width - 4.0, 7.0), "#fff")
    )
}

/// Lines along these sides of a cell. Half of each lies in the next cell.
pub(super) fn thin_walls(sides: impl Iterator<Item = Direction>, thickness: usize) -> String {
    let along = |side| match side {
        Direction::Up => "M0 0h32",
        Direction::Down => "M0 32h32",
        Direction::Left => "M0 0v32",
        _ => "M32 0v32",
    };
    let lines: String = sides.map(along).collect();
    if lines.is_empty() {
        return lines;
    }
    format!(
        "<path stroke='#333c52' stroke-width='{thickness}' stroke-linecap='square' \
         shape-rendering='crispEdges' d='{lines}'/>"
    )
}
