//! Gathers the bundled levels for the studio.

use std::path::{Path, PathBuf};

fn main() -> std::io::Result<()> {
    // A package has its own copy. In a clone that is a link, which Git on Windows may have left as a file.
    let folder = ["levels", "../../levels"].map(Path::new).into_iter().find(|folder| folder.is_dir());
    let folder = std::path::absolute(folder.ok_or(std::io::ErrorKind::NotFound)?)?;
    println!("cargo::rerun-if-changed={}", folder.display());

    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
    paths.sort();
    let texts = paths.iter().map(std::fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    std::fs::write(out.join("bundled.rs"), format!("&{texts:?}"))
}
