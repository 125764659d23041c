//! A picture as a file, or as pixels.

use super::picture::Picture;
use super::scene::Scene;
use super::shapes;
#[cfg(feature = "images")]
use super::{animation, raster};
use crate::error::Error;
use crate::limits::Budget;

impl Picture<'_> {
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
}
