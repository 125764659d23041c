//! Text formats: a map of characters, perhaps under a header. A description says what each format expects.

mod coordinates;
pub(super) mod description;
pub(super) mod header;
pub(super) mod read;
pub(super) mod rows;
pub(super) mod sniffer;
pub(super) mod spell;
pub(super) mod starts;
pub(super) mod write;
