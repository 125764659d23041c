//! The native level, in TOML or JSON.

mod fields;
pub(super) mod map;
pub(super) mod read;
#[cfg(feature = "schema")]
mod schema;
mod serde_impls;
pub(super) mod write;
