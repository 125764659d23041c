//! The model's relative paths, as they lead from the new map's folder.

use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::format::editors::files::Files;
use crate::format::editors::resolver::normalized;

pub(super) struct Paths<'a> {
    /// Those of the model.
    files: &'a Files,
    old_folder: PathBuf,
    new_folder: PathBuf,
}

impl<'a> Paths<'a> {
    pub fn new(files: &'a Files, output: &Path) -> Result<Self, Error> {
        let (old_folder, new_folder) = (files.real_folder()?, files.for_new_map(output).real_folder()?);
        Ok(Paths { files, old_folder, new_folder })
    }

    pub fn rebased(&self, path: &str) -> String {
        if self.old_folder == self.new_folder || !is_relative(path) {
            return path.into();
        }
        self.way_to(&normalized(&self.old_folder.join(path.replace('\\', "/"))))
    }

    /// A tileset may have been found through the mapping, and not where its `source` says.
    pub fn rebased_tileset(&self, source: &str) -> Result<String, Error> {
        let model = &self.files.path;
        if self.old_folder == self.new_folder || self.files.find("tileset", source, model).is_ok() {
            return Ok(self.rebased(source));
        }
        Ok(self.way_to(&self.files.find_tileset(source, model)?))
    }

    fn way_to(&self, target: &Path) -> String {
        let way = pathdiff::diff_paths(target, &self.new_folder).unwrap_or_else(|| target.into());
        if way.as_os_str().is_empty() { ".".into() } else { way.to_string_lossy().replace('\\', "/") }
    }
}

/// Whether it is set, and is neither absolute on any system nor a URL.
fn is_relative(path: &str) -> bool {
    let is_scheme_or_drive =
        |start: &str| start.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
    !path.is_empty()
        && !path.starts_with(['/', '\\'])
        && !path.split_once(':').is_some_and(|(start, _)| is_scheme_or_drive(start))
}
