//! A [`SlideGraph`] with half its nodes taken out, so that a sweep over it is shorter and goes two moves at a time.
//!
//! A horizontal lane mostly leads to two vertical ones. Such a lane is *skipped*: whoever leads to it leads to those
//! two instead, in two moves. That changes no distance between the nodes that are kept.

use std::hint::select_unpredictable;

use super::destinations::Destination;
use super::slide_graph::{HORIZONTAL, Node, Pair, SlideGraph};
use crate::limits::{Budget, Stop};

/// A node's distance to anything is so many `moves` more than the lesser of those in two rows of a table.
#[derive(Clone, Copy)]
pub(super) struct Shortcut {
    pub rows: [u32; 2],
    pub moves: u8,
}

/// A [`Pair`] that is kept, with the shortcuts for making each of its moves.
#[derive(Clone, Copy)]
pub(super) struct KeptPair {
    pub rows: [[u32; 2]; 2],
    pub moves: [u8; 2],
    pub rank: u8,
}

/// In place of a row.
const SKIPPED: u32 = u32::MAX;

pub(super) struct Contraction<'a> {
    pairs: &'a [Pair],
    /// For each pair.
    rows: Vec<u32>,
    /// A table has a row for each. That of a node is the row of its first.
    pub kept: Vec<KeptPair>,
}

impl<'a> Contraction<'a> {
    /// It keeps the nodes from which a destination is one move away.
    pub fn new(graph: &'a SlideGraph, destinations: &[Destination], budget: &Budget) -> Result<Self, Stop> {
        let pairs = &graph.pairs[..];
        budget.charge(pairs.len() * size_of::<KeptPair>())?;
        let (mut rows, mut kept) = (budget.filled(SKIPPED, pairs.len())?, budget.filled(0, pairs.len())?);
        destinations.iter().flat_map(|it| &it.from).for_each(|&(node, _)| rows[node as usize] = 0);
        let (is_horizontal, mut count) = (|pair: &Pair| usize::from(pair.axis) == HORIZONTAL, 0);
        for ((index, pair), row) in (0u32..).zip(pairs).zip(&mut rows) {
            let [first, second] = pair.ends.map(|end| is_horizontal(&pairs[end as usize]));
            // A cell's horizontal pair is its second.
            let is_skipped = (*row == SKIPPED) & is_horizontal(pair) & (pair.rank == 0) & !first & !second;
            (*row, kept[count]) = (select_unpredictable(is_skipped, SKIPPED, count as u32), index);
            count += usize::from(!is_skipped);
        }
        let contraction = Contraction { pairs, rows, kept: Vec::new() };
        let kept_pair = |&index: &u32| {
            let Pair { ends, rank, .. } = pairs[index as usize];
            let (first, second) = (contraction.shortcut(ends[0]), contraction.shortcut(ends[1]));
            KeptPair { rows: [first.rows, second.rows], moves: [first.moves + 1, second.moves + 1], rank }
        };
        Ok(Contraction { kept: kept[..count].iter().map(kept_pair).collect(), ..contraction })
    }

    #[inline(always)]
    pub fn shortcut(&self, node: Node) -> Shortcut {
        let (is_skipped, [first, second]) =
            (self.rows[node as usize] == SKIPPED, self.pairs[node as usize].ends);
        let row = |end: Node| self.rows[select_unpredictable(is_skipped, end, node) as usize];
        Shortcut { rows: [row(first), row(second)], moves: is_skipped.into() }
    }
}
