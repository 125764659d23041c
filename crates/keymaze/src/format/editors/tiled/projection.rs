//! From a map's pixels to its cells. An isometric map is a square grid that is drawn as diamonds.

use crate::error::Error;
use crate::format::editors::scene::{Point, Turn};

#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub is_isometric: bool,
    tile: Point,
}

impl Projection {
    pub fn new(orientation: Option<&str>, tile: Point) -> Result<Projection, Error> {
        if let Some(other) = orientation.filter(|found| !["orthogonal", "isometric"].contains(found)) {
            let message = format!("expected an orthogonal or an isometric map, but this one is {other}");
            return Err(Error::unsupported(message).with_help("only a square grid can be solved"));
        }
        if tile.iter().any(|&side| side < 1.0) {
            return Err(Error::new("expected `tilewidth` and `tileheight` to be at least 1"));
        }
        Ok(Projection { is_isometric: orientation == Some("isometric"), tile })
    }

    /// An object's coordinates, in cells. On an isometric map both count in tile heights.
    pub fn in_cells(self, [x, y]: Point) -> Point {
        [x / self.tile[usize::from(self.is_isometric)], y / self.tile[1]]
    }

    /// The reverse of [`in_cells`](Self::in_cells).
    pub fn in_pixels(self, [x, y]: Point) -> Point {
        [x * self.tile[usize::from(self.is_isometric)], y * self.tile[1]]
    }

    /// A layer's offset, in cells. On an isometric map it gives height, and moves nothing.
    pub fn layer_offset(self, pixels: Point) -> Point {
        if self.is_isometric { [0.0; 2] } else { self.in_cells(pixels) }
    }

    /// On an isometric map, the middle of the diamond that an upright picture stands on, in cells from the point
    /// `anchor` of the picture.
    pub fn foot(self, size: Point, anchor: Point) -> Point {
        let right = (0.5 - anchor[0]) * size[0] / self.tile[0];
        let down = (1.0 - anchor[1]) * size[1] / self.tile[1] - 0.5;
        [down + right, down - right]
    }

    /// What a picture's flips do to the grid. Mirroring a diamond swaps its axes.
    pub fn turn(self, drawn: Turn) -> Turn {
        if !self.is_isometric {
            return drawn;
        }
        let is_askew = drawn.diagonal || drawn.degrees != 0.0;
        Turn {
            diagonal: drawn.horizontal != drawn.vertical,
            horizontal: drawn.vertical,
            vertical: drawn.vertical,
            degrees: if is_askew { 45.0 } else { 0.0 },
        }
    }
}
