//! A record of the files that levels come from.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// The files that reading has depended on, so that a program can keep from overwriting them: each file that a
/// [`Reader`](crate::Reader) has opened, with its tilesets, their pictures, and its templates and project.
///
/// Clones share one record.
#[derive(Clone, Debug, Default)]
pub struct Sources(Arc<Mutex<BTreeSet<PathBuf>>>);

impl Sources {
    /// Adds a file, which need not exist.
    pub fn add(&self, path: impl AsRef<Path>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path.as_ref().into());
    }

    /// The files so far.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}
