//! What has happened in a level before its first move.

use super::Level;
use super::contents::Feature;
use super::grid::Spot;

/// Empty, but in the remainder of a game in progress, which the oracle solves as a level of its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeadStart {
    /// The tiles whose things are set.
    pub changed: Vec<Spot>,
    /// The moves made, modulo the period of the patterns.
    pub phase: u16,
}

impl Level {
    pub(crate) fn with_head_start(mut self, changed: Vec<Spot>, moves_made: u16) -> Level {
        let phase = moves_made % self.wiring.period;
        if !changed.is_empty() || phase != 0 {
            self.contents = self.contents.with(&[Feature::HeadStart]);
        }
        Level { head_start: HeadStart { changed, phase }, ..self }
    }
}
