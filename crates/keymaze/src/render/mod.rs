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
mod output;
mod picture;
mod pushes;
#[cfg(feature = "images")]
mod raster;
mod scene;
mod shapes;
mod steps;
mod tiles;
mod trail;

pub use contact_sheet::ContactSheet;
pub use picture::Picture;
#[cfg(all(feature = "editors", feature = "images"))]
pub(crate) use raster::tileset_png;
pub use tiles::{tile_svg, walker_svg};
