//! Text formats: a map of characters, perhaps under a header.
//!
//! `read` follows a format's description: `framing` takes the lines between the maps, and `plain`, `walled`,
//! `one_line` or `lattice` a map, by its layout.

pub(super) mod finish;
mod framing;
mod lattice;
mod one_line;
mod plain;
pub(super) mod read;
pub(super) mod rows;
pub(super) mod walled;
pub(super) mod write;
