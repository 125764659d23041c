//! Frozen blocks: those that hold each other in place for good.
//!
//! A block leaves its cell only if the cell ahead is free and the walker stands behind it. Take a set of blocks in which
//! each has, for every way that it might leave, another of the set ahead or behind. None can be the first to move.
//! That fails for chains, where a block pushes the one ahead.

use smallvec::{SmallVec, smallvec};

use crate::graph::Playfield;
use crate::level::{Direction, Feature, Spot};

/// For each of the sorted `blocks`, whether it is frozen.
pub(super) fn frozen(field: &Playfield<'_>, blocks: &[Spot]) -> SmallVec<[bool; 32]> {
    let game = &field.game;
    let mut frozen: SmallVec<_> = smallvec![!game.contents.has(Feature::Chains); blocks.len()];
    loop {
        let mut has_thawed = false;
        for (index, &block) in blocks.iter().enumerate() {
            let is_held = |way: Direction| {
                blocks.binary_search(&game.ahead(block, way)).is_ok_and(|other| frozen[other])
            };
            let can_go = |&way: &Direction| {
                field.at(block).block_leaves.has(way) && !is_held(way) && !is_held(way.opposite())
            };
            if frozen[index] && game.rules.moves().iter().any(can_go) {
                (frozen[index], has_thawed) = (false, true);
            }
        }
        if !has_thawed {
            return frozen;
        }
    }
}
