//! Finding the level files in a folder.

use std::io::Read;
use std::path::{Path, PathBuf};

use keymaze::printable;
use walkdir::WalkDir;

use crate::report::Failure;

/// How much of a TOML or JSON file is searched for the sign of a level.
const SNIFFED_BYTES: u64 = 1 << 20;

/// The level files under `folder`, in order. With `has_format`, text files count too.
pub fn levels_under(folder: &Path, has_format: bool) -> Result<Vec<PathBuf>, Failure> {
    let files: Result<_, _> = walk(folder, has_format).filter_map(Result::transpose).collect();
    files.map_err(|error| Failure::usage(printable(&error.to_string())))
}

/// An item for each entry under `folder` that is not hidden, with its path where it is a level file.
pub fn walk(
    folder: &Path,
    has_format: bool,
) -> impl Iterator<Item = Result<Option<PathBuf>, walkdir::Error>> + use<> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let is_level = move |path: &PathBuf| match path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
        .as_str()
    {
        "jsonl" | "tmx" | "tmj" | "ldtk" => path.is_file(),
        "toml" | "json" => path.is_file() && may_be_level(path),
        "txt" | "in" => path.is_file() && has_format,
        _ => false,
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
    entries.map(move |entry| Ok(Some(entry?.into_path()).filter(is_level)))
}

/// Mappings, formats, tilesets and manifests share these endings. A level has a field called `map`,
/// or is a Tiled map. A file that cannot be searched counts, so that its reader will say what is wrong.
fn may_be_level(path: &Path) -> bool {
    let mut bytes = Vec::new();
    if std::fs::File::open(path).and_then(|file| file.take(SNIFFED_BYTES).read_to_end(&mut bytes)).is_err() {
        return true;
    }
    bytes.retain(|&byte| !matches!(byte, 0 | b' ' | b'\t' | 0x80..));
    let text = format!("\n{}", String::from_utf8_lossy(&bytes).replace('\r', "\n"));
    ["\nmap=", "\"map\":", "\"map\"=", "\"layers\":", "\"tilelayer\""].iter().any(|sign| text.contains(sign))
}
