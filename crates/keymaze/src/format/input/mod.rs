//! From bytes to lines, tokens and whole documents, for every format.

pub(super) mod characters;
pub(super) mod document;
pub(super) mod encoding;
pub(super) mod lines;
pub(super) mod numbers;
pub(super) mod suggestion;
pub(super) mod table;
pub(super) mod tokens;
pub(super) mod values;
pub(super) mod xml;
