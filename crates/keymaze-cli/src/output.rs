//! Files that commands write.

use std::path::Path;

/// Whether two paths lead to one existing file, through any links.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    same_file::is_same_file(first, second).unwrap_or(false)
}
