//! Painting SVG into pixels, a little at a time so that the limits are watched.

use std::fmt::Display;
use std::io::Write;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::Picture;
use super::scene::Scene;
use super::shapes::{Sink, document};
use crate::error::Error;
use crate::limits::{Budget, Stop};

const MAX_PNG_PIXELS: usize = 32_000_000;
const MAX_SIDE: usize = 16_384;

/// The bytes of SVG that are painted in one go.
const BATCH: usize = 32 << 10;

/// Makes a whole SVG document of some parts of a picture.
type Document<'a> = dyn Fn(&str) -> Result<String, Error> + 'a;

pub(super) struct Canvas<'a> {
    document: Box<Document<'a>>,
    budget: &'a Budget,
    pixmap: Pixmap,
    waiting: String,
}

impl<'a> Canvas<'a> {
    pub fn new(picture: &'a Picture<'a>, max_pixels: usize, budget: &'a Budget) -> Result<Self, Error> {
        Canvas::of_size(picture.size()?, Box::new(|body| picture.document("", body)), max_pixels, budget)
    }

    fn of_size(
        (width, height): (usize, usize),
        document: Box<Document<'a>>,
        max_pixels: usize,
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        if width.max(height) > MAX_SIDE || width * height > max_pixels {
            return Err(Error::new(format!(
                "a picture of {width}x{height} pixels is past this format's limit of {max_pixels} pixels, \
                 or of {MAX_SIDE} on a side"
            ))
            .with_help("choose a smaller cell size, or SVG"));
        }
        // The pixels, and as much again for the encoder and its output.
        budget.charge(2 * 4 * width * height)?;
        let pixmap = Pixmap::new(width as u32, height as u32).ok_or(Stop::Memory)?;
        Ok(Canvas { document, budget, pixmap, waiting: String::new() })
    }

    pub fn add(&mut self, part: &str) -> Result<(), Error> {
        self.waiting += part;
        if self.waiting.len() >= BATCH {
            self.painted()?;
        }
        Ok(())
    }

    /// The pixels, with all that was added.
    pub fn painted(&mut self) -> Result<&Pixmap, Error> {
        self.budget.work(BATCH)?;
        let document = (self.document)(&std::mem::take(&mut self.waiting))?;
        let tree = Tree::from_str(&document, &Options::default(), &Resolvers::default()).map_err(failed)?;
        resvg::render(&tree, Transform::identity(), &mut self.pixmap.as_mut());
        Ok(&self.pixmap)
    }
}

pub(super) fn png(picture: &Picture, budget: &Budget) -> Result<Vec<u8>, Error> {
    encode_png(still(picture, budget)?.painted()?, budget)
}

/// A PNG file of the parts that `draw` gives.
pub(super) fn png_of(
    size: (usize, usize),
    budget: &Budget,
    draw: impl FnOnce(&mut Sink) -> Result<(), Error>,
) -> Result<Vec<u8>, Error> {
    let mut canvas =
        Canvas::of_size(size, Box::new(move |body| Ok(document(size, body))), MAX_PNG_PIXELS, budget)?;
    draw(&mut |part| canvas.add(part))?;
    encode_png(canvas.painted()?, budget)
}

/// The tiles in rows of so many `columns`, 32 pixels each.
#[cfg(feature = "editors")]
pub(crate) fn tileset_png(
    tiles: &[crate::level::Tile],
    ground: crate::level::Ground,
    columns: usize,
    budget: &Budget,
) -> Result<Vec<u8>, Error> {
    use super::shapes::UNIT;
    use super::{tile_svg, walker_svg};
    png_of((columns * UNIT, tiles.len().div_ceil(columns) * UNIT), budget, |sink| {
        tiles.iter().enumerate().try_for_each(|(index, tile)| {
            let walker = if tile.kind == crate::level::Kind::Start { walker_svg() } else { String::new() };
            let (x, y, drawing) = (index % columns * UNIT, index / columns * UNIT, tile_svg(tile, ground));
            sink(&format!("<svg x='{x}' y='{y}' width='{UNIT}' height='{UNIT}'>{drawing}{walker}</svg>"))
        })
    })
}

pub(super) fn rgb(picture: &Picture, budget: &Budget) -> Result<Vec<u8>, Error> {
    // The colours are already multiplied by their alpha.
    let on_white = |&[red, green, blue, alpha]: &[u8; 4]| {
        [red, green, blue].map(|part| part.saturating_add(u8::MAX - alpha))
    };
    Ok(still(picture, budget)?.painted()?.data().as_chunks().0.iter().flat_map(on_white).collect())
}

fn still<'a>(picture: &'a Picture, budget: &'a Budget) -> Result<Canvas<'a>, Error> {
    let mut canvas = Canvas::new(picture, MAX_PNG_PIXELS, budget)?;
    Scene::new(picture, budget)?.draw_still(picture, &mut |part| canvas.add(part))?;
    Ok(canvas)
}

/// Encodes a row at a time. `Pixmap::encode_png` would copy the pixels once and its output twice.
fn encode_png(pixmap: &Pixmap, budget: &Budget) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().map_err(failed)?;
    let mut rows = writer.stream_writer().map_err(failed)?;
    for row in pixmap.pixels().chunks(pixmap.width() as usize) {
        budget.work(row.len())?;
        let colours = row.iter().map(|pixel| pixel.demultiply());
        let row: Vec<_> = colours.map(|c| [c.red(), c.green(), c.blue(), c.alpha()]).collect();
        rows.write_all(row.as_flattened()).map_err(failed)?;
    }
    rows.finish().and_then(|()| writer.finish()).map_err(failed)?;
    Ok(bytes)
}

pub(super) fn failed(cause: impl Display) -> Error {
    Error::new(format!("cannot paint the picture: {cause}")).with_help("draw it as SVG")
}
