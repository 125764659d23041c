//! Many pictures on one page.

use super::Picture;
use super::font::text;
use super::shapes::{INK, document};
use crate::error::Error;
use crate::limits::{Budget, Limits};
use crate::markup::escaped;

const MAX_PICTURES: usize = 400;

/// In pixels: the space around each picture, and the height of each line under it.
const GAP: usize = 16;
const LINE: usize = 16;

const CAPTION_LINES: usize = 2;

/// The most characters in a line.
const MAX_LINE: usize = 48;

/// Pictures in rows, each with a caption.
///
/// ```
/// use keymaze::frontend::ContactSheet;
/// use keymaze::{Level, Limits, Picture};
///
/// let levels: [Level; 2] = ["@.$".parse()?, "@~~$".parse()?];
/// let sheet = ContactSheet::new(levels.iter().map(|level| (Picture::new(level), "par 1".into())))?;
/// assert!(sheet.svg(&Limits::default())?.starts_with("<svg"));
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ContactSheet<'a> {
    pictures: Vec<(Picture<'a>, String)>,
    /// The width and height that each picture has to itself, with its caption and its gap.
    slot: (usize, usize),
    columns: usize,
}

impl<'a> ContactSheet<'a> {
    /// The most pictures on one sheet.
    pub const LIMIT: usize = MAX_PICTURES;

    /// A caption has up to two lines. It shows its letters as capitals, its digits and its full stops, and all else as
    /// spaces; an SVG also has its first line, as it is, for a tooltip.
    ///
    /// # Errors
    /// Where there is no picture or there are over 400, or one of them is too large.
    pub fn new(pictures: impl IntoIterator<Item = (Picture<'a>, String)>) -> Result<Self, Error> {
        let pictures: Vec<_> = pictures.into_iter().take(MAX_PICTURES + 1).collect();
        if !(1..=MAX_PICTURES).contains(&pictures.len()) {
            let error = Error::too_large(format!("expected 1 to {MAX_PICTURES} levels for a sheet"));
            return Err(error.with_help("make several sheets"));
        }
        let (mut width, mut height) = (0, 0);
        for (picture, _) in &pictures {
            let size = picture.size()?;
            (width, height) = (width.max(size.0), height.max(size.1));
        }
        let slot = (width + GAP, height + CAPTION_LINES * LINE + GAP);
        // The sheet is about three wide to two high.
        let columns = (3 * pictures.len() * slot.1 / (2 * slot.0)).isqrt().clamp(1, pictures.len());
        Ok(ContactSheet { pictures, slot, columns })
    }

    /// The width and the height in pixels.
    pub fn size(&self) -> (usize, usize) {
        (self.columns * self.slot.0 + GAP, self.pictures.len().div_ceil(self.columns) * self.slot.1 + GAP)
    }

    /// The sheet as an SVG document.
    ///
    /// # Errors
    /// Where a limit comes first; see [`Error::stop`].
    pub fn svg(&self, limits: &Limits) -> Result<String, Error> {
        let (budget, mut body) = (Budget::new(limits), String::new());
        self.draw(&budget, |part| Ok(budget.charge(3 * part.len()).map(|()| body += part)?))?;
        Ok(document(self.size(), &body))
    }

    /// The sheet as a PNG file. Needs the feature `images`.
    ///
    /// # Errors
    /// As for [`svg`](Self::svg), and past 32 million pixels.
    #[cfg(feature = "images")]
    pub fn png(&self, limits: &Limits) -> Result<Vec<u8>, Error> {
        let budget = &Budget::new(limits);
        super::raster::png_of(self.size(), budget, |sink| self.draw(budget, sink))
    }

    fn draw(&self, budget: &Budget, mut sink: impl FnMut(&str) -> Result<(), Error>) -> Result<(), Error> {
        let ((width, height), (across, down)) = (self.size(), self.slot);
        sink(&format!("<path fill='#fff' d='M0 0h{width}v{height}H0z'/>\n"))?;
        for (index, (picture, caption)) in self.pictures.iter().enumerate() {
            let (x, y) = (GAP + index % self.columns * across, GAP + index / self.columns * down);
            let (width, height) = picture.size()?;
            let line = |(number, line): (usize, &str)| {
                let centre = (width as f64 / 2.0, (height + number * LINE + LINE / 2) as f64 + 4.0);
                let capitals = line
                    .chars()
                    .take(MAX_LINE)
                    .map(|c| if c.is_ascii() { c.to_ascii_uppercase() } else { ' ' });
                text(&String::from_iter(capitals), centre, (width as f64, 9.0), INK)
            };
            let title = escaped(&format!("{:.200}", caption.lines().next().unwrap_or_default()));
            let caption: String = caption.lines().take(CAPTION_LINES).enumerate().map(line).collect();
            let drawn = picture.clone().with_limits(&budget.left()).svg()?;
            sink(&format!("<g transform='translate({x} {y})'><title>{title}</title>{drawn}{caption}</g>\n"))?;
        }
        Ok(())
    }
}
