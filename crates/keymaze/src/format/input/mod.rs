//! From bytes to lines and whole documents, for every format.

pub(super) mod characters;
pub(super) mod document;
pub(super) mod encoding;
pub(super) mod lines;
