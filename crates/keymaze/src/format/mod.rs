//! Reading and writing levels. Nothing here knows of search.
//!
//! Each layer imports only from those listed before it:
//!
//! 1. `input`, `tile_spec`, `legend`, `tile_entry`, `settings`, `start` and `exit`, which all formats share;
//! 2. `text`, then `native` (whose map is a text map), `literal`, `game_json`, and `editors`;
//! 3. `dialect`, `options`, `syntax`, `source`, `foreign`, `reader` and `writer`, which choose among them; `routes`,
//!    `prompt` and `play_text`.

mod dialect;
#[cfg(feature = "editors")]
mod editors;
mod exit;
mod foreign;
mod game_json;
mod input;
mod legend;
mod literal;
mod native;
mod options;
mod play_text;
mod position;
mod prompt;
mod reader;
mod routes;
mod settings;
mod source;
mod start;
mod syntax;
mod text;
mod tile_entry;
mod tile_spec;
mod writer;

pub use dialect::Format;
#[cfg(feature = "editors")]
pub use editors::{Mapping, Resolver};
#[cfg(all(feature = "editors", feature = "images"))]
pub(crate) use editors::{OwnTileset, TilesetPicture, tmx_like};
pub use exit::ExitAt;
pub(crate) use input::encoding::as_utf8;
pub use options::ReadOptions;
pub use reader::{Pending, Reader};
pub use routes::{RouteLine, RouteReader};
pub(crate) use text::description::{
    Addend, Constraints, Description, Exits, Frame, Layout, Numbers, Print, Starts, Template, field,
};
pub use tile_entry::TileEntry;
pub use writer::Writer;
#[cfg(feature = "calls")]
pub(crate) use {input::document::read_text, native::draft::Draft, native::in_place};
