//! Files that come from the caller, where there is no disk or it must not be read.

use std::fmt::Debug;
use std::path::{Component, Path, PathBuf};

/// Gives the tilesets, templates and level files that a Tiled, LDtk or Godot file refers to, in place of the disk.
///
/// ```
/// use std::path::Path;
/// use std::sync::Arc;
///
/// use keymaze::{ReadOptions, Reader, Resolver};
///
/// #[derive(Debug)]
/// struct Assets;
///
/// impl Resolver for Assets {
///     fn read(&self, path: &Path) -> Option<Vec<u8>> {
///         let tileset = r#"<tileset><tile id="0" type="start"/><tile id="1" type="exit"/></tileset>"#;
///         (path == Path::new("art/things.tsx")).then(|| tileset.into())
///     }
/// }
///
/// let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
///   <tileset firstgid="1" source="../art/things.tsx"/>
///   <layer name="all" width="2" height="1"><data encoding="csv">1,2</data></layer>
/// </map>"#;
/// let mut options = ReadOptions::default();
/// options.resolver = Some(Arc::new(Assets));
/// assert_eq!(Reader::new(map.as_bytes(), "maps/one.tmx", &options)?.next().unwrap()?, "@$".parse()?);
/// # Ok::<(), keymaze::Error>(())
/// ```
pub trait Resolver: Debug + Send + Sync {
    /// The bytes of a file, if there is one. `path` is the reference joined to the folder of the file that
    /// makes it, with `..` only at its start. One path may be asked for more than once.
    fn read(&self, path: &Path) -> Option<Vec<u8>>;

    /// The Tiled projects that the map may belong to, where the mapping names none. They must agree about it.
    fn projects(&self) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// `path` without `.`, and without each `..` that follows a name.
pub(super) fn normalized(path: &Path) -> PathBuf {
    let mut kept = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if kept.file_name().is_some() => _ = kept.pop(),
            _ => kept.push(part),
        }
    }
    kept
}
