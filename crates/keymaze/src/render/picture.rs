//! What a picture shows, and its size.

use super::marks::Marks;
use super::shapes::{self, UNIT};
use crate::analysis::{FatalMove, Reach};
use crate::error::Error;
use crate::level::{Level, Position};
use crate::limits::Limits;
use crate::play::{Play, Route};
use crate::search::Distances;

const MAX_CELLS: usize = 250_000;
const MAX_CELL_SIZE: usize = 256;

/// The default cell size shrinks to keep the map's longer side within this many pixels.
const USUAL_SIDE: usize = 1920;
const USUAL_CELL_SIZE: usize = 48;

/// A picture of a level, with a route or a heat map on it.
///
/// ```
/// use keymaze::{Level, Picture, Route};
///
/// let level: Level = "@~~$".parse()?;
/// let route = Route::parse("R", level.rules())?;
/// assert!(Picture::new(&level).with_route(&route).svg()?.starts_with("<svg"));
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a> {
    pub(super) level: &'a Level,
    pub(super) route: Option<&'a Route>,
    pub(super) play: Option<&'a Play<'a>>,
    pub(super) heat: Option<&'a Distances>,
    pub(super) marks: Marks<'a>,
    pub(super) cell_size: usize,
    pub(super) limits: Limits,
}

impl<'a> Picture<'a> {
    /// The level as it starts.
    pub fn new(level: &'a Level) -> Self {
        let cell_size = (USUAL_SIDE / level.width().max(level.height()).max(1)).clamp(2, USUAL_CELL_SIZE);
        Picture {
            level,
            route: None,
            play: None,
            heat: None,
            marks: Marks::default(),
            cell_size,
            limits: Limits::default(),
        }
    }

    /// The level as it stands in `play`. A GIF still begins at the level's start.
    pub fn of_play(play: &'a Play<'a>) -> Self {
        Picture { play: Some(play), ..Picture::new(play.level()) }
    }

    /// Draws `route`, up to a move that loses or is illegal.
    pub fn with_route(self, route: &'a Route) -> Self {
        Picture { route: Some(route), ..self }
    }

    /// Shades and numbers each cell by its distance.
    pub fn with_distances(self, distances: &'a Distances) -> Self {
        Picture { heat: Some(distances), ..self }
    }

    /// Draws a line for each step that play can make, and a dot for each rest.
    pub fn with_reach(self, reach: &'a Reach) -> Self {
        Picture { marks: Marks { reach: Some(reach), ..self.marks }, ..self }
    }

    /// Draws a red arrowhead for each of these moves: solid where it is always fatal, and else hollow.
    pub fn with_fatal_moves(self, fatal_moves: &'a [FatalMove]) -> Self {
        Picture { marks: Marks { fatal_moves, ..self.marks }, ..self }
    }

    /// Draws a red ring around each of these cells.
    pub fn with_rings(self, rings: &'a [Position]) -> Self {
        Picture { marks: Marks { rings, ..self.marks }, ..self }
    }

    /// Sets the side of a cell, from 1 to 256 pixels. The default is 48, and less for a large map.
    pub fn with_cell_size(self, pixels: u32) -> Self {
        Picture { cell_size: pixels as usize, ..self }
    }

    /// Bounds the time and memory of drawing.
    pub fn with_limits(self, limits: &Limits) -> Self {
        Picture { limits: limits.clone(), ..self }
    }

    /// The width and the height in pixels.
    ///
    /// # Errors
    /// Where the map has over 250,000 cells, or the cell size is out of range.
    pub fn size(&self) -> Result<(usize, usize), Error> {
        let (width, height, cell) = (self.level.width(), self.level.height(), self.cell_size);
        if width * height > MAX_CELLS {
            let message = format!("a map of {width}x{height} is past a picture's limit of {MAX_CELLS} cells");
            return Err(Error::too_large(message).with_help("draw a smaller map"));
        }
        if !(1..=MAX_CELL_SIZE).contains(&cell) {
            let message = format!("expected a cell size from 1 to {MAX_CELL_SIZE} pixels, but it is {cell}");
            return Err(Error::new(message).with_help("choose one in that range, or keep the default"));
        }
        Ok((width * cell + 2 * self.margin(), height * cell + 2 * self.margin()))
    }

    /// The pixels around the map: a whole number, so that cells have sharp sides.
    pub(super) fn margin(&self) -> usize {
        self.cell_size.div_ceil(3)
    }

    pub(super) fn document(&self, title: &str, body: &str) -> Result<String, Error> {
        let (margin, scale) = (self.margin(), self.cell_size as f64 / UNIT as f64);
        let content =
            format!("{title}\n<g transform='translate({margin} {margin}) scale({scale})'>\n{body}</g>");
        Ok(shapes::document(self.size()?, &content))
    }
}
