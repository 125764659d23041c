//! The patterns of `--exclude`.

use std::path::Path;

use glob::{MatchOptions, Pattern};

/// A pattern for files and folders to leave out.
#[derive(Clone)]
pub struct Exclude(Pattern);

impl Exclude {
    pub fn parse(text: &str) -> Result<Exclude, String> {
        let pattern = text.trim_start_matches("./").trim_end_matches('/');
        Pattern::new(pattern)
            .map(Exclude)
            .map_err(|error| format!("expected a pattern such as drafts or '*.old.json': {}", error.msg))
    }

    /// Whether it matches `path` or a folder above it, by name or by the whole of that path.
    pub fn matches(&self, path: &Path) -> bool {
        self.matches_whole(path) || path.iter().any(|name| self.matches_whole(name.as_ref()))
    }

    /// As [`Exclude::matches`], but never by a name alone.
    pub fn matches_whole(&self, path: &Path) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let mut paths =
            path.strip_prefix(".").unwrap_or(path).ancestors().filter(|path| *path != Path::new(""));
        paths.any(|path| self.0.matches_with(&path.to_string_lossy(), options))
    }
}
