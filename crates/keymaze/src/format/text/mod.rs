//! Text formats: a map of characters, perhaps under a header.
//!
//! A `description` says what a format expects, and `sniffer` guesses the format. `read` follows the description:
//! `framing` takes the lines between the maps, and `plain`, `walled`, `one_line` or `lattice` a map, by its layout.

pub(super) mod description;
mod enclosure;
mod framing;
pub(super) mod header;
mod lattice;
mod new_characters;
mod one_line;
mod plain;
pub(super) mod read;
pub(super) mod rows;
pub(super) mod sniffer;
pub(super) mod spaces;
pub(super) mod spell;
pub(super) mod starts;
pub(super) mod table;
mod walled;
pub(super) mod write;
