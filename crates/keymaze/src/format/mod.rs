//! Reading and writing levels. Nothing here knows of search.
//!
//! Each layer imports only from those listed before it:
//!
//! 1. `input`, `tile_spec`, `legend`, `settings`, `start` and `exit`, which all formats share;
//! 2. `text`, then `native` (whose map is a text map), and `editors`;
//! 3. `dialect`, `syntax`, `reader` and `writer`, which choose among them; `routes`, `prompt` and `play_text`.

mod dialect;
#[cfg(feature = "editors")]
mod editors;
mod exit;
mod input;
mod legend;
mod native;
mod play_text;
mod position;
mod prompt;
mod reader;
mod routes;
mod settings;
mod start;
mod syntax;
mod text;
mod tile_spec;
mod writer;

pub use dialect::Format;
#[cfg(feature = "editors")]
pub use editors::Mapping;
#[cfg(feature = "editors")]
pub(crate) use editors::{OwnTileset, TilesetPicture, tmx_like};
pub use exit::ExitAt;
pub use reader::{Pending, ReadOptions, Reader};
pub use routes::{RouteLine, RouteReader};
pub(crate) use text::description::Print;
pub use writer::Writer;
