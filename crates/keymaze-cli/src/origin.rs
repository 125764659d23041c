//! Where a level came from.

use std::sync::Arc;

use keymaze::Format;

#[derive(Clone)]
pub struct Origin {
    /// The name of its file.
    pub source: Arc<str>,
    /// Its number in its file, from 1.
    pub index: usize,
    /// `None` where the file could not be opened.
    pub format: Option<Format>,
}
