//! The native level, in TOML or JSON.

#[cfg(feature = "calls")]
pub(super) mod draft;
mod fields;
#[cfg(feature = "calls")]
pub(crate) mod in_place;
pub(super) mod map;
pub(super) mod read;
#[cfg(feature = "schema")]
pub(super) mod schema;
mod serde_impls;
pub(super) mod write;
