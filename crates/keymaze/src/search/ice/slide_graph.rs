//! The moves of a level in which no barrier changes, as a graph.
//!
//! Where no tile's blocking depends on what is held, a move from a cell always ends in the same cell.
//! A node is a resting cell, or a *lane*: a straight run of bare ice, with only the two moves along it,
//! which end in the same cells from each of its cells. A walker that has slid along a lane into a wall
//! cannot go on, and going back does only what it could have done at once. So a best route turns there,
//! and such a slide leads to the lane that crosses its end. On ice that leaves a third of the
//! [fixed moves](crate::graph::FixedMoves).

use super::ports::Port;
use crate::graph::branchless_vec::BranchlessVec;
use crate::level::Direction;

/// The index of a node's first [`Pair`].
pub(super) type Node = u32;

/// Where moves that lose lead.
pub(super) const DEAD: Node = 0;

/// The directions in opposite pairs.
pub(super) const AXES: [[Direction; 2]; 4] = {
    use Direction::*;
    [[Up, Down], [Left, Right], [UpLeft, DownRight], [UpRight, DownLeft]]
};

/// The first two of those.
pub(super) const VERTICAL: usize = 0;
pub(super) const HORIZONTAL: usize = 1;

/// A node's two moves along one axis. A lane has one pair, and a cell one for each axis, side by side.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    /// Where they lead. A move that is illegal is on no shortest way, wherever it is said to lead.
    pub ends: [Node; 2],
    /// An index into [`AXES`].
    pub axis: u8,
    /// How many pairs of the same node come before it.
    pub rank: u8,
}

impl Pair {
    /// The node of the pair with this index.
    #[inline(always)]
    pub fn node(self, index: usize) -> usize {
        index - usize::from(self.rank)
    }

    pub fn moves(self) -> impl Iterator<Item = (Direction, Node)> {
        AXES[usize::from(self.axis)].into_iter().zip(self.ends)
    }
}

/// A move that passes ports.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub from: Node,
    pub direction: Direction,
    pub first_port: usize,
}

/// The part of a level that its start can reach, in about the order of distance from there.
pub(super) struct SlideGraph {
    pub pairs: BranchlessVec<Pair>,
    pub ports: Vec<Port>,
    /// The node where the move through each port ends.
    pub port_ends: Vec<Node>,
    pub entries: Vec<Entry>,
    /// The exits on which a move ends.
    pub exits: Vec<Node>,
}

impl SlideGraph {
    pub const START: Node = 1;

    /// Each move of `node`, with where it leads.
    pub fn moves(&self, node: Node) -> impl Iterator<Item = (Direction, Node)> {
        let pairs = (0..).zip(&self.pairs[node as usize..]).take_while(|(rank, pair)| pair.rank == *rank);
        pairs.flat_map(|(_, pair)| pair.moves())
    }

    /// `port` and the ports that follow it in the same move. Those of an endless move may come more than once.
    pub fn onward(&self, port: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(port), |&port| self.ports[port].next).take(self.ports.len())
    }
}
