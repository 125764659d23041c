//! What each tile looks like, in a box of 32 by 32.

use std::fmt::Write;

use super::UNIT;
use super::badge::Badge;
use super::font::text;
use crate::{Direction, Ground, Kind, Position, Tile, printable};

pub(super) const INK: &str = "#1d2433";

/// The colour of each walker and of its route.
pub(super) const WALKERS: [&str; 4] = ["#d6336c", "#1c64d1", "#13804a", "#8a4bd0"];

/// The most characters of a title or a name that a picture holds.
const MAX_TITLE: usize = 200;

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
/// A door or a lock with `open` set is drawn open.
pub fn tile_svg(tile: &Tile, default_ground: Ground) -> String {
    let badge = Badge::of(tile.name.as_deref().unwrap_or_default());
    Base::of(tile, default_ground).draw(&[Position::new(0, 0)]) + &object(tile, &badge)
}

/// The walker, as an SVG fragment to lay over a [`tile_svg`].
pub fn walker_svg() -> String {
    walker(0, 1)
}

/// The walker with this index: a face where it is alone, and else its number.
pub(super) fn walker(index: usize, walkers: usize) -> String {
    let face = match walkers {
        1 => {
            "<path d='M12.5 13v2M19.5 13v2M12.5 19.5q3.5 3 7 0' fill='none' stroke='#fff' stroke-width='2'/>"
                .into()
        }
        _ => text(&(index + 1).to_string(), (16.0, 16.0), (10.0, 10.0), "#fff"),
    };
    outlined(&format!("<circle cx='16' cy='16' r='10' fill='{}'/>{face}", WALKERS[index % WALKERS.len()]))
}

/// What stands on the base. Empty for ground and walls.
pub(super) fn object(tile: &Tile, badge: &Badge) -> String {
    let path = |fill: &str, shape: &str| format!("<path fill='{fill}' d='{shape}'/>");
    let disc = |fill: &str, radius: f64| format!("<circle cx='16' cy='16' r='{radius}' fill='{fill}'/>");
    let letters = |x, y, height| text(&badge.letters, (x, y), (height * 1.25, height), INK);
    let turned = |drawing: String| {
        format!(
            "<g transform='rotate({} 16 16)'>{drawing}</g>",
            angle(tile.direction.unwrap_or(Direction::Right))
        )
    };
    let colour = badge.colour;
    let drawing = match (tile.kind, tile.open) {
        (Kind::Ground | Kind::Wall, _) => return String::new(),
        (Kind::Pit, _) => {
            path("#8a7863", "M3 9l6-6 7 2 8-2 5 7-1 7 1 7-7 5-7-2-7 2-5-6 1-7z")
                + &path("#0d1018", "M7 13l4-4 5 1 6-1 4 4v10l-5 3-6-1-6 1-3-4z")
        }
        (Kind::Start, _) => "<circle cx='16' cy='16' r='13' fill='none' stroke-dasharray='2.4 3.43'/>".into(),
        (Kind::Exit, _) => {
            path("#fff", "M8 4h18v15H8z")
                + &path(INK, "M8 4h6v5H8zM20 4h6v5h-6zM14 9h6v5h-6zM8 14h6v5H8zM20 14h6v5h-6z")
                + "<path d='M8 4v24M5 28h6' stroke-width='2'/>"
        }
        (Kind::Gem, _) => {
            path("#3fd6b8", "M10 7h12l5 7-11 13L5 14z")
                + "<path d='M5 14h22M14 7l-3 7 5 13 5-13-3-7' fill='none' stroke-width='.8'/>"
        }
        (Kind::Key, _) => {
            path(colour, "M17.6 13.5H30V23h-3.5v-4.5H24V22h-3v-3.5h-3.4a8 8 0 1 1 0-5z")
                + &letters(10.0, 16.0, 8.0)
        }
        (Kind::Door, false) => {
            path(colour, "M3 30V14a13 12 0 0 1 26 0v16z")
                + &letters(16.0, 15.0, 11.0)
                + &path("none", "M3 26h26")
        }
        (Kind::Door, true) => {
            path(colour, "M3 30V14a13 12 0 0 1 26 0v16h-3.5V14a9.5 8.5 0 0 0-19 0v16z")
                + &letters(16.0, 12.0, 6.0)
        }
        (Kind::Arrow, _) => turned(path("#ffd75e", "M5 12.5h11V6l11 10-11 10v-6.5H5z")),
        (Kind::OneWay, _) => turned(
            path("#8791a6", "M2 2h28v3H2zM2 27h28v3H2z")
                + "<path d='M8 10l6 6-6 6M17 10l6 6-6 6' fill='none' stroke-width='2.5'/>",
        ),
        (Kind::Portal, _) => {
            disc(colour, 13.5)
                + "<circle cx='16' cy='16' r='10.8' fill='none' stroke-dasharray='7 4.3'/>"
                + &disc("#fff", 8.0)
                + &letters(16.0, 16.0, 8.0)
        }
        (Kind::SmallKey, _) => {
            path("#ccd2da", "M14.5 15.3a5 5 0 1 1 3 0V20H21v2.5h-3.5V24H21v3h-6.5z")
                + "<circle cx='16' cy='10' r='1'/>"
        }
        (Kind::Lock, false) => {
            path("#8791a6", "M2 2h28v28H2z")
                + "<path d='M11 15v-4a5 5 0 0 1 10 0v4' fill='none' stroke-width='2.4'/>"
                + &path("#eef1f5", "M8 15h16v11H8z")
                + "<path d='M16 19v3' stroke-width='2.6'/>"
        }
        (Kind::Lock, true) => {
            path("none", "M2 8V2h6M24 2h6v6M30 24v6h-6M8 30H2v-6M17 17v-5a3 3 0 0 1 6 0v2")
                + &path("#eef1f5", "M10 17h10v7H10z")
        }
        (Kind::Switch, _) => {
            path("#ccd2da", "M16 2l14 14-14 14L2 16z") + &disc(colour, 7.5) + &letters(16.0, 16.0, 7.5)
        }
        (Kind::Gate, false) => {
            path(colour, "M2 2h28v28H2z")
                + "<path d='M7 2v28M13 2v28M19 2v28M25 2v28' stroke-width='2.2'/>"
                + &path("#fff", "M9 9h14v14H9z")
                + &letters(16.0, 16.0, 8.0)
        }
        (Kind::Gate, true) => {
            path(colour, "M2 2h28v4H2zM2 26h28v4H2z")
                + &path("none", "M7 2v4M13 2v4M19 2v4M25 2v4M7 26v4M13 26v4M19 26v4M25 26v4")
                + &letters(16.0, 16.0, 8.0)
        }
        #[allow(unreachable_patterns, reason = "a new kind shows its initial until it is drawn")]
        (kind, _) => {
            disc("#fff", 12.0) + &text(&kind.word()[..1].to_uppercase(), (16.0, 16.0), (12.0, 12.0), INK)
        }
    };
    outlined(&(title(&tile.to_string()) + &drawing))
}

fn outlined(drawing: &str) -> String {
    format!(
        "<g stroke='{INK}' stroke-width='1.3' stroke-linecap='round' stroke-linejoin='round'>{drawing}</g>"
    )
}

/// The degrees clockwise from pointing right.
pub(super) fn angle(direction: Direction) -> f64 {
    let (down, right) = direction.offset();
    (down as f64).atan2(right as f64).to_degrees().round()
}

/// A `<title>` that holds `text` as text, whatever is in it.
pub(super) fn title(text: &str) -> String {
    let text: String = text.chars().take(MAX_TITLE).collect();
    let escaped = printable(&text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<title>{escaped}</title>")
}
