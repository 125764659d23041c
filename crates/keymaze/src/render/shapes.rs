//! The pieces of SVG that drawings are made of.

use crate::error::{Error, printable};
use crate::level::{Direction, Position};

pub(super) const INK: &str = "#1d2433";

/// The most characters of a title or a name that a picture holds.
const MAX_TITLE: usize = 200;

pub(super) fn path(fill: &str, shape: &str) -> String {
    format!("<path fill='{fill}' d='{shape}'/>")
}

/// A disc in the middle of a cell.
pub(super) fn disc(fill: &str, radius: f64) -> String {
    format!("<circle cx='16' cy='16' r='{radius}' fill='{fill}'/>")
}

pub(super) fn outlined(drawing: &str) -> String {
    format!(
        "<g stroke='{INK}' stroke-width='1.3' stroke-linecap='round' stroke-linejoin='round'>{drawing}</g>"
    )
}

/// The drawing of a cell, made smaller around the point `(x, y)`.
pub(super) fn shrunk(drawing: &str, scale: f64, (x, y): (f64, f64)) -> String {
    format!("<g transform='translate({x} {y}) scale({scale}) translate(-16 -16)'>{drawing}</g>")
}

/// The drawing of a cell, turned from pointing right.
pub(super) fn turned(drawing: &str, direction: Direction) -> String {
    format!("<g transform='rotate({} 16 16)'>{drawing}</g>", angle(direction))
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

/// A whole SVG document of so many pixels.
pub(super) fn document((width, height): (usize, usize), content: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='0 0 {width} {height}' role='img'>{content}</svg>\n"
    )
}

/// The side of a cell in the units that everything is drawn in.
pub(super) const UNIT: usize = 32;

/// Takes the parts of a picture, from the bottom layer up.
pub(super) type Sink<'a> = dyn FnMut(&str) -> Result<(), Error> + 'a;

/// Moves `drawing` from the first cell to the one at `position`.
pub(super) fn placed(position: Position, drawing: &str) -> String {
    format!("<g transform='translate({} {})'>{drawing}</g>", position.column * UNIT, position.row * UNIT)
}
