//! What each kind of tile looks like, in a box of 32 by 32. Shapes and letters say all that colours do.

use super::badge::{Badge, Badges};
use super::font::text;
use super::shapes::{INK, disc, path, shrunk, turned};
use crate::level::{AtExit, Direction, Kind, Rubble, Slant, Tile};

/// In the corners of a cell that stops blocks.
pub(super) const STUDS: &str =
    "<path fill='#8a5a1e' stroke='none' d='M1 1h7L1 8zM31 1v7l-7-7zM31 31h-7l7-7zM1 31v-7l7 7z'/>";

const SHUT_DOOR: &str = "M3 30V14a13 12 0 0 1 26 0v16z";
const OPEN_DOOR: &str = "M3 30V14a13 12 0 0 1 26 0v16h-3.5V14a9.5 8.5 0 0 0-19 0v16z";

/// The longest pattern whose moves are ruled off from each other.
const MAX_RULED: usize = 12;

/// The tile's own drawing, without a block or any other attribute that several kinds may have.
pub(super) fn feature(tile: &Tile, badges: &Badges<'_>) -> String {
    let badge = badges.get(tile.name.as_deref().unwrap_or_default());
    let colour = badge.colour;
    let letters = |x, y, height| text(&badge.letters, (x, y), (height * 1.25, height), INK);
    let pointed = |drawing: String| turned(&drawing, tile.direction.unwrap_or(Direction::Right));
    let if_named = |unnamed| if tile.name.is_some() { colour } else { unnamed };
    let name_at = |x, y| if tile.name.is_some() { letters(x, y, 7.0) } else { String::new() };
    match (tile.kind, tile.open) {
        (Kind::Ground | Kind::Wall | Kind::Block, _) => String::new(),
        (Kind::Pit, _) => {
            path("#8a7863", "M3 9l6-6 7 2 8-2 5 7-1 7 1 7-7 5-7-2-7 2-5-6 1-7z")
                + &path("#0d1018", "M7 13l4-4 5 1 6-1 4 4v10l-5 3-6-1-6 1-3-4z")
        }
        (Kind::Start, _) => start(tile.at_exit),
        (Kind::Exit, _) => {
            path("#fff", "M8 4h18v15H8z")
                + &path(INK, "M8 4h6v5H8zM20 4h6v5h-6zM14 9h6v5h-6zM8 14h6v5H8zM20 14h6v5h-6z")
                + "<path d='M8 4v24M5 28h6' stroke-width='2'/>"
        }
        (Kind::Gem, _) => gem(),
        (Kind::Key, _) => {
            path(colour, "M17.6 13.5H30V23h-3.5v-4.5H24V22h-3v-3.5h-3.4a8 8 0 1 1 0-5z")
                + &letters(10.0, 16.0, 8.0)
        }
        (Kind::Door, false) => {
            path(colour, SHUT_DOOR) + &letters(16.0, 15.0, 11.0) + &path("none", "M3 26h26")
        }
        (Kind::Door, true) => path(colour, OPEN_DOOR) + &letters(16.0, 12.0, 6.0),
        (Kind::Arrow, _) => pointed(path("#ffd75e", "M5 12.5h11V6l11 10-11 10v-6.5H5z")),
        (Kind::OneWay, _) => pointed(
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
            path(if_named("#ccd2da"), "M14.5 15.3a5 5 0 1 1 3 0V20H21v2.5h-3.5V24H21v3h-6.5z")
                + "<circle cx='16' cy='10' r='1'/>"
                + &name_at(6.5, 23.0)
        }
        (Kind::Lock, false) => {
            path(if_named("#8791a6"), "M2 2h28v28H2z")
                + "<path d='M11 15v-4a5 5 0 0 1 10 0v4' fill='none' stroke-width='2.4'/>"
                + &path("#eef1f5", "M8 15h16v11H8z")
                + &match tile.name {
                    Some(_) => letters(16.0, 20.5, 7.0),
                    None => "<path d='M16 19v3' stroke-width='2.6'/>".into(),
                }
        }
        (Kind::Lock, true) => {
            path("none", "M2 8V2h6M24 2h6v6M30 24v6h-6M8 30H2v-6M17 17v-5a3 3 0 0 1 6 0v2")
                + &path(if_named("#eef1f5"), "M10 17h10v7H10z")
                + &name_at(9.5, 10.0)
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
        (Kind::Mirror, _) => mirror(tile),
        (Kind::Warp, _) => warp(&badge, tile.to.as_ref().map(|to| badges.get(to))),
        (Kind::Crumble, _) => crumble(tile),
        (Kind::Hazard, _) => hazard(tile, tile.name.is_some().then_some(&badge)),
        (Kind::GemDoor, false) => {
            let count = tile.count.map_or("ALL".into(), |count| count.to_string());
            path("#c4f3e8", SHUT_DOOR)
                + &shrunk(&gem(), 0.55, (16.0, 11.0))
                + &text(&count, (16.0, 23.5), (18.0, 7.5), INK)
        }
        (Kind::GemDoor, true) => path("#c4f3e8", OPEN_DOOR) + &shrunk(&gem(), 0.4, (16.0, 6.0)),
        (Kind::Target, _) if tile.name.is_some() => {
            "<path d='M3 9V3h6M23 3h6v6M29 23v6h-6M9 29H3v-6' fill='none' stroke='#13804a' stroke-width='2'/>"
                .to_owned()
                + &disc(colour, 9.0)
                + &letters(16.0, 16.0, 9.0)
        }
        (Kind::Target, _) => {
            "<g fill='none' stroke='#13804a' stroke-width='2'><circle cx='16' cy='16' r='6.5'/>\
             <path d='M3 9V3h6M23 3h6v6M29 23v6h-6M9 29H3v-6M16 15v2M15 16h2'/></g>"
                .into()
        }
        (Kind::Plate, _) => {
            path("#ccd2da", "M4 4h24v24H4z")
                + &path(colour, "M8.5 8.5h15v15h-15z")
                + "<path d='M4 4l4.5 4.5M28 4l-4.5 4.5M28 28l-4.5-4.5M4 28l4.5-4.5' stroke-width='.8'/>"
                + &letters(16.0, 16.0, 8.0)
        }
        (Kind::Hole, _) => hole(tile),
        #[allow(unreachable_patterns, reason = "a new kind shows its initial until it is drawn")]
        (kind, _) => {
            disc("#fff", 12.0) + &text(&kind.word()[..1].to_uppercase(), (16.0, 16.0), (12.0, 12.0), INK)
        }
    }
}

/// A walker that must leave is round, one that ignores exits square, and one that loses there a triangle.
pub(super) fn body(at_exit: AtExit, radius: f64, style: &str) -> String {
    let (from, side) = (16.0 - radius, 2.0 * radius);
    match at_exit {
        AtExit::Leave => format!("<circle cx='16' cy='16' r='{radius}' {style}/>"),
        AtExit::Ignore => {
            format!("<rect x='{from}' y='{from}' width='{side}' height='{side}' rx='3' {style}/>")
        }
        AtExit::Lose => {
            format!("<path d='M16 {}l{} {}H{}z' {style}/>", from - 2.0, radius + 2.5, side + 2.0, from - 2.5)
        }
    }
}

pub(super) fn start(at_exit: AtExit) -> String {
    body(at_exit, 13.0, "fill='none' stroke-dasharray='2.4 3.43'")
}

/// A crate, with a window on the drawing of what lies under it. One with a name has its colour and its letters.
pub(super) fn block(beneath: &str, badge: Option<Badge>) -> String {
    let colour = badge.as_ref().map_or("#d9a05b", |badge| badge.colour);
    let frame = path(colour, "M3 3h26v26H3z") + "<path d='M5 5h.1M27 5h.1M5 27h.1M27 27h.1'/>";
    let window = || path("#fff", "M7 7h18v18H7z") + &shrunk(beneath, 0.54, (16.0, 16.0));
    let inside = match (beneath, badge) {
        ("", None) => path("#b97a38", "M7 7h18v18H7z") + &path(colour, "M7 25v-3L22 7h3v3L10 25z"),
        ("", Some(badge)) => {
            path("none", "M7 7h18v18H7z") + &text(&badge.letters, (16.0, 16.0), (13.0, 10.0), INK)
        }
        (_, None) => window(),
        (_, Some(badge)) => {
            window() + &path(colour, "M2 2h13v11H2z") + &text(&badge.letters, (8.5, 7.5), (9.0, 7.0), INK)
        }
    };
    frame + &inside
}

fn gem() -> String {
    path("#3fd6b8", "M10 7h12l5 7-11 13L5 14z")
        + "<path d='M5 14h22M14 7l-3 7 5 13 5-13-3-7' fill='none' stroke-width='.8'/>"
}

/// One that flips has a pivot, and arrows that turn about it.
fn mirror(tile: &Tile) -> String {
    let mut drawing =
        path("#eef1f5", "M0 13.5h32v5H0z") + "<path d='M3 16h26' stroke='#62a0f5' stroke-width='1.6'/>";
    if tile.flips {
        drawing +=
            "<path d='M8 9a10.5 10.5 0 0 1 16 0m0-4v4h-4M24 23a10.5 10.5 0 0 1-16 0m0 4v-4h4' fill='none'/>";
        drawing += &disc("#ffd75e", 3.8);
    }
    turned(
        &drawing,
        if tile.slant == Some(Slant::Falling) { Direction::DownRight } else { Direction::UpRight },
    )
}

/// A hexagon with its name, and a tag with that of the warp it leads to. A place to land is hollow.
fn warp(own: &Badge, destination: Option<Badge>) -> String {
    let hexagon = path(own.colour, "M9 3.5h14L30 16l-7 12.5H9L2 16z");
    let Some(Badge { letters, colour }) = destination else {
        return hexagon
            + &path("#fff", "M11.2 7.5h9.6l4.8 8.5-4.8 8.5h-9.6L6.4 16z")
            + &text(&own.letters, (16.0, 16.0), (10.0, 8.0), INK);
    };
    hexagon
        + &text(&own.letters, (16.0, 11.0), (10.0, 7.0), INK)
        + &path("#fff", "M4 18h12v12H4z")
        + &path(colour, "M16 18h12v12H16z")
        + &path("none", "M6.5 24h7m-3-3l3 3-3 3")
        + &text(&letters, (22.0, 24.0), (8.5, 7.0), INK)
}

/// A cracked slab, or loose shards where it does not hold, about a little of what it will become.
fn crumble(tile: &Tile) -> String {
    let (slab, cracks) = match tile.holds {
        true => ("M3 3h26v26H3z", "M13 3l2 5-2 3 3 5 5-3 3 2 5-2M16 16l3 5-2 3 2 5M16 16l-5 3-3-2-5 3"),
        false => {
            ("M3 4l8-1 2 6-3 5-7 2zM17 3l12 1-1 7-6 1-4-3zM29 17v11l-7 1-1-7 3-5zM4 21l6-1 5 4 1 5-12-1z", "")
        }
    };
    let rubble = match tile.into {
        Rubble::Pit => path("#0d1018", "M13 14l4-2 3 4-2 4-5-1z"),
        Rubble::Wall => {
            path("#46516c", "M10 11h12v10H10z")
                + "<path d='M11 16h10M16 16v4' stroke='#fff' stroke-width='1'/>"
        }
    };
    format!(
        "<path fill='#c9b48f' fill-opacity='.55' stroke='#6b5a45' d='{slab}'/>\
         <path fill='none' stroke='#6b5a45' d='{cracks}'/>{rubble}"
    )
}

/// A square shaft. A kerb keeps the walker out, unless it is deadly: then it has teeth.
fn hole(tile: &Tile) -> String {
    let shaft = path("#0d1018", "M5 5h22v22H5z")
        + &path("#8a7863", "M5 5h22v6H10z")
        + &path("#5e4f3e", "M5 5l5 6v16H5z");
    match tile.deadly {
        true => shaft + &path("#fff", "M6 27l3.3-11 3.4 11L16 16l3.3 11 3.4-11L26 27z"),
        false => {
            path("#eef1f5", "M1.5 1.5h29v29h-29z")
                + "<path d='M3.3 3.3h25.4v25.4H3.3z' fill='none' stroke-width='3' stroke-linecap='butt' stroke-dasharray='3.2 3.15'/>"
                + &shaft
        }
    }
}

/// Spikes, or their sockets while it is harmless, over its pattern and under the name that guards against it.
fn hazard(tile: &Tile, guard: Option<&Badge>) -> String {
    let mut drawing = match tile.open {
        true => path("#ccd2da", "M3 19h26v3H3z") + "<path d='M6.5 19h2M15 19h2M23.5 19h2' stroke-width='3'/>",
        false => path("#f4665f", "M3 22L7.3 8l4.4 14L16 4l4.3 18 4.4-14L29 22z"),
    };
    drawing.extend(tile.pattern.as_deref().map(pattern));
    if let Some(Badge { letters, colour }) = guard {
        drawing += &(path(colour, "M1.5 1.5h12v11h-12z") + &text(letters, (7.5, 7.0), (8.5, 6.5), INK));
    }
    drawing
}

/// A strip with a box for each move, filled where the hazard is live.
fn pattern(digits: &str) -> String {
    let width = 26.0 / digits.len() as f64;
    let left = |index: usize| 3.0 + width * index as f64;
    let live: String = digits
        .match_indices('1')
        .map(|(index, _)| format!("M{:.2} 25h{width:.2}v5h-{width:.2}z", left(index)))
        .collect();
    let ruled = if digits.len() <= MAX_RULED { digits.len() } else { 0 };
    let rules: String = (1..ruled).map(|index| format!("M{:.2} 25v5", left(index))).collect();
    format!(
        "<path fill='#fff' stroke='none' d='M3 25h26v5H3z'/><path fill='#b3261e' stroke='none' d='{live}'/>\
         <path fill='none' stroke-width='.8' d='M3 25h26v5H3z{rules}'/>"
    )
}
