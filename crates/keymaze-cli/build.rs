//! Gathers the studio's page and the bundled levels.

use std::io::{ErrorKind, Result};
use std::path::{Path, PathBuf};

fn main() -> Result<()> {
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    std::fs::write(out.join("page.rs"), listing("page", "../../studio/page")?)?;
    std::fs::write(out.join("bundled.rs"), listing("levels", "../../levels")?)
}

/// The name and the text of each file in a folder, as Rust.
///
/// A package has its `own` copy. In a clone that is a link to the `original`, which Git on Windows may have
/// left as a file.
fn listing(own: &str, original: &str) -> Result<String> {
    let folder = [own, original].map(Path::new).into_iter().find(|folder| folder.is_dir());
    let folder = std::path::absolute(folder.ok_or(ErrorKind::NotFound)?)?;
    println!("cargo::rerun-if-changed={}", folder.display());

    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_file() && !name.starts_with('.') {
            files.push((name, std::fs::read_to_string(entry.path())?));
        }
    }
    files.sort();
    Ok(format!("&{files:?}"))
}
