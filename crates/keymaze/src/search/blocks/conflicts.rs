//! Groups of a few blocks that are in each other's way: a second lower bound on the pushes.
//!
//! Take the targets' [prices](super::assignment) at the start. A group alone needs some least number of pushes, less the
//! prices of the targets that it ends on. Its *conflict* is what that adds to the worths of its blocks. A win moves each
//! group as if it were alone, and pays each price once. So the prices, the worths and the conflicts of any disjoint groups
//! add up to a lower bound.

use smallvec::SmallVec;

use super::assignment::Assignment;
use super::bitboard::Bitboard;
use super::group_search::{Ends, GroupSearch};
use super::pruning::Pruning;
use super::warehouse::{Key, States};
use crate::limits::{Budget, Stop};
use crate::space::Interner;

/// The conflict of a group that can never be brought to targets.
const DEADLOCK: i32 = 1 << 20;

/// Some cells for the walker, and what holds while it is there.
type ByRegion<const N: usize> = SmallVec<[(Bitboard<N>, i32); 1]>;

fn at<const N: usize>(values: &ByRegion<N>, walker: usize) -> Option<i32> {
    values.iter().find(|(region, _)| region.has(walker)).map(|&(_, value)| value)
}

/// A group, or the lowest cells of some.
struct Node<const N: usize> {
    conflicts: ByRegion<N>,
    /// The higher cells with which some group goes on.
    next: Bitboard<N>,
}

/// Some groups, each with its conflict.
type Found<const N: usize> = SmallVec<[(i32, Bitboard<N>); 16]>;

pub(super) struct Conflicts<const N: usize> {
    ends: Ends<N>,
    /// For each cell, the worth of a block there, and the higher cells with which some group begins.
    worths: Vec<ByRegion<N>>,
    seconds: Vec<Bitboard<N>>,
    nodes: Interner<Bitboard<N>, Node<N>>,
}

impl<const N: usize> Conflicts<N> {
    /// With no group yet. The latest state of the `assignment` is the start, and has a bound.
    pub fn new(
        pruning: &Pruning<'_, N>,
        assignment: &Assignment<'_, N>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (warehouse, (table, prices)) = (pruning.warehouse, assignment.latest());
        let all_targets = Vec::from_iter(warehouse.targets().cells());
        let targets = table.targets.iter().map(|&rank| all_targets[rank]).zip(prices.iter().copied());
        let ends = Ends::new(warehouse, targets.collect());
        let mut worths = budget.filled(ByRegion::new(), 64 * N)?;
        for cell in (ends.floor & pruning.live).cells() {
            let worth = |region: Bitboard<N>| Some((region, assignment.worth(cell, region.first()?)?));
            worths[cell] = warehouse.parts(ends.floor & !Bitboard::single(cell)).filter_map(worth).collect();
        }
        Ok(Conflicts {
            ends,
            worths,
            seconds: budget.filled(Bitboard::EMPTY, 64 * N)?,
            nodes: Interner::default(),
        })
    }

    /// Adds the groups of this `size` whose conflict is more than that of their parts.
    pub fn add_groups(&mut self, size: usize, pruning: &Pruning<'_, N>, budget: &Budget) -> Result<(), Stop> {
        let ends = self.ends.clone();
        GroupSearch::run(pruning, &ends, size, budget, |group, cost| {
            let Some(known) = self.of_blocks(group.key()) else { return Ok(()) };
            if cost.is_some_and(|cost| cost <= known) {
                return Ok(());
            }
            let worths = self.worth(group.key()).unwrap_or_default();
            self.note(group, cost.map_or(DEADLOCK, |cost| cost - worths), budget)
        })
    }

    fn note(&mut self, group: States<N>, conflict: i32, budget: &Budget) -> Result<(), Stop> {
        let (mut cells, mut lowest, mut node) = (group.blocks.cells(), Bitboard::EMPTY, None);
        let first = cells.next().unwrap_or_default();
        for cell in cells.map(Bitboard::single) {
            *node.map_or(&mut self.seconds[first], |id| &mut self.nodes.value_mut(id).next) |= cell;
            lowest |= Bitboard::single(first) | cell;
            node = Some(self.nodes.intern(
                lowest,
                Node { conflicts: ByRegion::new(), next: Bitboard::EMPTY },
                budget,
            )?);
        }
        node.into_iter().for_each(|id| self.nodes.value_mut(id).conflicts.push((group.walkers, conflict)));
        budget.charge(size_of::<ByRegion<N>>())
    }

    /// `None` where some group is a deadlock.
    #[inline]
    pub fn bound(&self, state: Key<N>) -> Option<u32> {
        let of_blocks = self.of_blocks(Key { blocks: state.blocks & self.ends.floor, ..state })?;
        Some((self.ends.prices + of_blocks).max(0) as u32)
    }

    #[inline]
    fn worth(&self, state: Key<N>) -> Option<i32> {
        state.blocks.cells().map(|block| at(&self.worths[block], state.walker)).sum()
    }

    /// Their worths, and the conflicts of the groups that are picked greedily.
    fn of_blocks(&self, state: Key<N>) -> Option<i32> {
        let (mut total, mut groups, mut grouped) = (self.worth(state)?, Found::new(), Bitboard::EMPTY);
        for first in state.blocks.cells() {
            self.find(state, Bitboard::single(first), self.seconds[first], &mut groups);
        }
        groups.sort_by_key(|&(conflict, _)| -conflict);
        for (conflict, group) in groups {
            if !grouped.meets(group) {
                (total, grouped) = (total + conflict, grouped | group);
            }
        }
        (total < DEADLOCK / 2).then_some(total)
    }

    /// Lists the state's groups that begin with the cells `lowest`, and go on with one of `next`.
    fn find(&self, state: Key<N>, lowest: Bitboard<N>, next: Bitboard<N>, found: &mut Found<N>) {
        for group in (next & state.blocks).cells().map(|cell| lowest | Bitboard::single(cell)) {
            let Some(node) = self.nodes.find(&group).map(|id| self.nodes.value(id)) else { continue };
            found.extend(at(&node.conflicts, state.walker).map(|conflict| (conflict, group)));
            self.find(state, group, node.next, found);
        }
    }
}
