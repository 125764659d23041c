//! Walking a folder, and sorting its files into level files and those that are passed over.

use std::path::{Path, PathBuf};

use alphanumeric_sort::compare_os_str;
use keymaze::ReadOptions;
use keymaze::frontend::{Holding, holding};
use walkdir::{DirEntry, WalkDir};

use super::exclude::Exclude;

/// Why a file is not taken.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum PassedOver {
    /// A text file that does not read as levels, and why.
    Text(PathBuf, String),
    NoLevel,
    OtherEnding,
    /// A link to a folder, a pipe or a device.
    NotRegular,
    LdtkBackup,
    Excluded,
}

/// An entry of a folder.
pub enum Entry {
    /// A file that holds levels, or may do so and cannot be read.
    Levels(PathBuf),
    PassedOver(PassedOver),
    Folder,
}

pub struct Search<'a> {
    pub options: &'a ReadOptions,
    pub excludes: &'a [Exclude],
}

impl Search<'_> {
    /// Each entry under `folder` that is not hidden, in the order of their names: `level2` before `level10`.
    pub fn walk(&self, folder: &Path) -> impl Iterator<Item = Result<Entry, walkdir::Error>> {
        let is_shown =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let entries = WalkDir::new(folder)
            .sort_by(|a, b| compare_os_str(a.file_name(), b.file_name()))
            .into_iter()
            .filter_entry(is_shown);
        entries.map(move |entry| match entry {
            Ok(entry) if entry.depth() == 0 || entry.file_type().is_dir() => Ok(Entry::Folder),
            Ok(entry) => Ok(match self.reason_to_pass_over(folder, entry.path()) {
                Some(reason) => Entry::PassedOver(reason),
                None => Entry::Levels(entry.into_path()),
            }),
            Err(error) if error.path().is_some_and(|path| self.is_excluded(folder, path)) => {
                Ok(Entry::Folder)
            }
            Err(error) => Err(error),
        })
    }

    /// Whether a pattern matches `path`, as it is given or from `folder` on, or the name of `folder`.
    pub fn is_excluded(&self, folder: &Path, path: &Path) -> bool {
        let within = path.strip_prefix(folder).unwrap_or(path);
        let name = Path::new(folder.file_name().unwrap_or_default());
        self.excludes
            .iter()
            .any(|exclude| exclude.matches(within) || exclude.matches(name) || exclude.matches_whole(path))
    }

    fn reason_to_pass_over(&self, folder: &Path, path: &Path) -> Option<PassedOver> {
        if self.is_excluded(folder, path) {
            return Some(PassedOver::Excluded);
        }
        if is_ldtk_backup(folder, path) {
            return Some(PassedOver::LdtkBackup);
        }
        // A broken link has no metadata, and is taken so that its error is reported.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Some(PassedOver::NotRegular);
        }
        match holding(path, self.options) {
            Holding::Levels => None,
            Holding::OtherData => Some(PassedOver::NoLevel),
            Holding::OtherText(why) => Some(PassedOver::Text(path.into(), why)),
            Holding::OtherEnding => Some(PassedOver::OtherEnding),
        }
    }
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// LDtk keeps old copies of the project `NAME.ldtk` or `NAME.json` under `NAME/backups`. An `.ldtk` file under
/// any other `backups` counts too, since a project may be renamed or choose the place itself.
fn is_ldtk_backup(folder: &Path, path: &Path) -> bool {
    let is_beside_project = |backups: &Path| {
        let project = |ending| Some(backups.parent()?.with_added_extension(ending));
        ["ldtk", "json"].into_iter().filter_map(project).any(|project| project.is_file())
    };
    let above = path.ancestors().skip(1).take_while(|above| *above != folder);
    above
        .filter(|above| above.ends_with("backups"))
        .any(|backups| has_ending(path, "ldtk") || (has_ending(path, "json") && is_beside_project(backups)))
}
