//! Reading and writing levels. Nothing here knows of search.
//!
//! Each layer imports only from those listed before it:
//!
//! 1. `input`, `tile_spec`, `legend`, `settings` and `start`, which all formats share;
//! 2. `text`, then `native` (whose map is a text map), and `editors`;
//! 3. `dialect`, `syntax`, `reader` and `writer`, which choose among them, and `routes`.

mod dialect;
#[cfg(feature = "editors")]
mod editors;
mod input;
mod legend;
mod native;
mod position;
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
pub use reader::{Pending, ReadOptions, Reader};
pub use routes::{RouteLine, RouteReader};
pub(crate) use text::description::Print;
pub use writer::Writer;
