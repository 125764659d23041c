//! The caller's settings that the reader of every format applies.

use super::exit::ExitAt;
use super::tile_entry::TileEntry;
use crate::level::{Position, RuleChanges};
use crate::limits::Limits;

/// The part of [`ReadOptions`](crate::ReadOptions) that is the same for every format.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub rules: RuleChanges,
    pub start: Option<Position>,
    pub exits: Vec<ExitAt>,
    pub tiles: Vec<TileEntry>,
    pub start_optional: bool,
    pub is_template: bool,
    /// A start that leaves the tile under it as it is.
    pub shared_start: Option<Position>,
    pub limits: Limits,
}
