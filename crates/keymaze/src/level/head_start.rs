//! What has happened in a level before its first move.

use super::grid::Spot;

/// Empty, but in the remainder of a game in progress, which the oracle solves as a level of its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeadStart {
    /// The tiles whose things are set.
    pub changed: Vec<Spot>,
    /// The moves made, modulo the period of the patterns.
    pub phase: u16,
    /// Whether the walkers that must leave stand on exits, and came there before the rest of the goal was met. A level
    /// that began so would be won at its start.
    pub waits_on_exits: bool,
}
