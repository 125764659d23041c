//! Where on a slide graph a tour goes, and the distances to them.

use super::slide_graph::Node;
use crate::level::Direction;
use crate::limits::Stop;

/// A destination, as the nodes from which one move passes it, each with that move, and those that stand on it.
#[derive(Default)]
pub(super) struct Destination {
    pub from: Vec<(Node, Option<Direction>)>,
}

/// The fewest moves from a node to a destination.
pub(super) trait DestinationDistances {
    /// Fills `row` with the distance to each destination, or [`FAR`](crate::search::bounds::tour::FAR).
    fn from(&mut self, source: Node, row: &mut [u32]) -> Result<(), Stop>;

    /// Appends a shortest way to `destination`, which can be reached, to `route`.
    fn trace(&mut self, source: Node, destination: usize, route: &mut Vec<Direction>) -> Result<(), Stop>;
}
