//! The caller's settings that the reader of every format applies.

use super::exit::ExitAt;
use super::tile_entry::TileEntry;
use crate::level::{Edge, Goal, Position, RuleChanges};
use crate::limits::Limits;

/// The part of [`ReadOptions`](crate::ReadOptions) that is the same for every format.
/// The readers cannot take the whole, whose `Format` and `Mapping` would make their imports a cycle.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub rules: RuleChanges,
    pub start: Option<Position>,
    pub exits: Vec<ExitAt>,
    pub tiles: Vec<TileEntry>,
    pub start_optional: bool,
    pub is_template: bool,
    pub goal_follows_map: bool,
    /// A start that the map cannot show, such as one in a wall.
    pub hidden_start: Option<Position>,
    pub sought_cell: Option<Position>,
    pub limits: Limits,
}

impl Settings {
    /// Whether the caller says which tile `c` is.
    pub fn has_tile(&self, c: char) -> bool {
        self.tiles.iter().any(|entry| entry.is_for(c))
    }

    /// Whether the caller gives the level an exit, or will, whatever its map has.
    pub fn gives_exit(&self) -> bool {
        !self.exits.is_empty() || self.rules.edge == Some(Edge::Exit) || self.is_template
    }

    /// Whether the caller takes the level to be won at an exit.
    pub fn needs_exit(&self) -> bool {
        self.rules.goal.map_or_else(|| self.gives_exit(), |goal| goal == Goal::Exit)
    }
}
