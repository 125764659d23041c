//! Text formats: a map of characters, perhaps under a header. A description says what each format expects.

mod coordinates;
pub(super) mod description;
mod enclosure;
pub(super) mod header;
mod new_characters;
mod one_line;
pub(super) mod read;
pub(super) mod rows;
pub(super) mod sniffer;
pub(super) mod spell;
pub(super) mod starts;
mod walled;
pub(super) mod write;
