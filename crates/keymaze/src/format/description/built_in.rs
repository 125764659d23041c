//! The text formats that need no file.

use crate::error::Error;
use crate::format::input::suggestion::suggest;

/// The built-in text formats. To add one, add its file here.
pub(super) const BUILT_IN: [(&str, &str); 14] = [
    ("swipe-bo", include_str!("builtin/swipe-bo.toml")),
    ("maze", include_str!("builtin/maze.toml")),
    ("pluto", include_str!("builtin/pluto.toml")),
    ("binary", include_str!("builtin/binary.toml")),
    ("binary-8", include_str!("builtin/binary-8.toml")),
    ("vault", include_str!("builtin/vault.toml")),
    ("vault-split", include_str!("builtin/vault-split.toml")),
    ("key-task", include_str!("builtin/key-task.toml")),
    ("pokemon-ice", include_str!("builtin/pokemon-ice.toml")),
    ("westminster", include_str!("builtin/westminster.toml")),
    ("sokoban", include_str!("builtin/sokoban.toml")),
    ("inertia", include_str!("builtin/inertia.toml")),
    ("lattice", include_str!("builtin/lattice.toml")),
    ("map", include_str!("builtin/map.toml")),
];

pub fn built_in_names() -> impl Iterator<Item = &'static str> + Clone {
    BUILT_IN.iter().map(|&(name, _)| name)
}

/// The error for a name that is not among `known`. `otherwise` ends the list of what would do.
pub fn unknown_format(name: &str, known: &[&str], otherwise: &str) -> Error {
    let error =
        Error::new(format!("unknown format `{name}`: expected one of {}{otherwise}", known.join(", ")));
    suggest(error, name, known.iter().copied())
}
