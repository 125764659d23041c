//! Pictures of levels. Everything is drawn as SVG, and the other formats are painted from that.

#[cfg(feature = "images")]
mod animation;
mod badge;
#[cfg(feature = "calls")]
pub(crate) mod board;
mod contact_sheet;
mod font;
mod heat;
mod marks;
pub(crate) mod numbering;
mod objects;
mod pushes;
#[cfg(feature = "images")]
mod raster;
mod scene;
mod shapes;
mod steps;
mod tiles;
mod trail;

pub use contact_sheet::ContactSheet;
#[cfg(all(feature = "editors", feature = "images"))]
pub(crate) use raster::tileset_png;
pub use tiles::{tile_svg, walker_svg};

use crate::analysis::{FatalMove, Reach};
use crate::error::{Error, ErrorKind};
use crate::level::{Level, Position};
use crate::limits::{Budget, Limits};
use crate::play::{Play, Route};
use crate::search::Distances;
use marks::Marks;
use scene::Scene;

/// The side of a cell in the units that everything is drawn in.
const UNIT: usize = 32;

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
    level: &'a Level,
    route: Option<&'a Route>,
    play: Option<&'a Play<'a>>,
    heat: Option<&'a Distances>,
    marks: Marks<'a>,
    cell_size: usize,
    limits: Limits,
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

    /// Draws a line for each step that play can make, and a dot for each stop.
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
            return Err(Error::of_kind(ErrorKind::TooLarge, message).with_help("draw a smaller map"));
        }
        if !(1..=MAX_CELL_SIZE).contains(&cell) {
            let message = format!("expected a cell size from 1 to {MAX_CELL_SIZE} pixels, but it is {cell}");
            return Err(Error::new(message).with_help("choose one in that range, or keep the default"));
        }
        Ok((width * cell + 2 * self.margin(), height * cell + 2 * self.margin()))
    }

    /// The picture as an SVG document, which needs no fonts and no other files.
    ///
    /// # Errors
    /// Where the picture is too large, or a limit comes first; see [`Error::stop`].
    pub fn svg(&self) -> Result<String, Error> {
        let budget = Budget::new(&self.limits);
        let mut body = String::new();
        Scene::new(self, &budget)?.draw_still(self, &mut |part| {
            budget.charge(3 * part.len())?;
            body += part;
            body.push('\n');
            Ok(())
        })?;
        let title = self.level.notes().title.as_deref().map(shapes::title).unwrap_or_default();
        self.document(&title, &body)
    }

    /// The picture as a PNG file. Needs the feature `images`.
    ///
    /// # Errors
    /// As for [`Picture::svg`], and past 32 million pixels.
    #[cfg(feature = "images")]
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        raster::png(self, &Budget::new(&self.limits))
    }

    /// The red, green and blue of each pixel on white, row by row. Needs the feature `images`.
    ///
    /// # Errors
    /// As for [`Picture::png`].
    #[cfg(feature = "images")]
    pub fn rgb(&self) -> Result<Vec<u8>, Error> {
        raster::rgb(self, &Budget::new(&self.limits))
    }

    /// A GIF file in which the route is played, in at most 300 frames. Needs the feature `images`.
    ///
    /// # Errors
    /// As for [`Picture::svg`], and past 8 million pixels.
    #[cfg(feature = "images")]
    pub fn gif(&self) -> Result<Vec<u8>, Error> {
        animation::gif(self, &Budget::new(&self.limits))
    }

    /// The pixels around the map: a whole number, so that cells have sharp sides.
    fn margin(&self) -> usize {
        self.cell_size.div_ceil(3)
    }

    fn document(&self, title: &str, body: &str) -> Result<String, Error> {
        let (margin, scale) = (self.margin(), self.cell_size as f64 / UNIT as f64);
        let content =
            format!("{title}\n<g transform='translate({margin} {margin}) scale({scale})'>\n{body}</g>");
        Ok(shapes::document(self.size()?, &content))
    }
}

/// Takes the parts of a picture, from the bottom layer up.
type Sink<'a> = dyn FnMut(&str) -> Result<(), Error> + 'a;

/// Moves `drawing` from the first cell to the one at `position`.
fn placed(position: Position, drawing: &str) -> String {
    format!("<g transform='translate({} {})'>{drawing}</g>", position.column * UNIT, position.row * UNIT)
}
