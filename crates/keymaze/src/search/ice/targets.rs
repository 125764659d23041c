//! The places on a slide graph that a tour goes to, and the distances to them.

use super::slide_graph::Node;
use crate::level::Direction;
use crate::limits::Stop;

/// A target, as the nodes from which one move passes it, each with that move, and those that stand on it.
#[derive(Default)]
pub(super) struct Target {
    pub from: Vec<(Node, Option<Direction>)>,
}

/// The fewest moves from a node to a target.
pub(super) trait TargetDistances {
    /// Fills `row` with the distance to each target, or [`FAR`](crate::search::bounds::tour::FAR).
    fn from(&mut self, source: Node, row: &mut [u32]) -> Result<(), Stop>;

    /// Appends a shortest way to `target`, which can be reached, to `route`.
    fn trace(&mut self, source: Node, target: usize, route: &mut Vec<Direction>) -> Result<(), Stop>;
}
