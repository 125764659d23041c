//! All that the guided searches know of a state: whether it is lost, and how many pushes it still takes at least.

use super::assignment::Assignment;
use super::conflicts::Conflicts;
use super::corrals::Corrals;
use super::group_search::{MAX_SIZE, choose};
use super::packing_order::PackingOrder;
use super::pruning::Pruning;
use super::warehouse::{Key, States};
use crate::limits::{Budget, Stop};

/// The most groups of one size whose conflicts are worked out.
const MAX_GROUPS: usize = 1 << 21;

/// About what that takes, for each word of a bitboard.
const WORK_PER_GROUP: usize = 16;

pub(super) struct Guide<'a, const N: usize> {
    pub pruning: Pruning<'a, N>,
    pub order: PackingOrder<N>,
    pub corrals: Corrals<'a, N>,
    assignment: Assignment<'a, N>,
    conflicts: Conflicts<N>,
    /// The largest groups among the conflicts, and the work that had been done when they were added.
    group_size: usize,
    sharpened_at: usize,
    /// The bound at the start. Each push changes the colour of a block's cell, as on a chessboard, so the pushes of
    /// every win differ from this by an even number.
    pub first_bound: u32,
}

impl<'a, const N: usize> Guide<'a, N> {
    /// `None` where the start is lost.
    pub fn new(pruning: Pruning<'a, N>, budget: &Budget) -> Result<Option<Self>, Stop> {
        let mut assignment = Assignment::new(pruning, budget)?;
        let Some(first_bound) = assignment.bound(pruning.warehouse.start(), budget)? else { return Ok(None) };
        let mut conflicts = Conflicts::new(&pruning, &assignment, budget)?;
        conflicts.add_groups(2, &pruning, budget)?;
        let (order, corrals) = (PackingOrder::new(&pruning, budget)?, Corrals::new(pruning));
        let sharpened_at = budget.work_done();
        Ok(Some(Guide {
            pruning,
            order,
            corrals,
            assignment,
            conflicts,
            group_size: 2,
            sharpened_at,
            first_bound,
        }))
    }

    /// Adds the conflicts of the next larger groups, once the searches have taken about as long as that does.
    pub fn sharpen(&mut self, budget: &Budget) -> Result<(), Stop> {
        let size = self.group_size + 1;
        let groups = choose(self.pruning.live.len(), size);
        let is_due = budget.work_done() - self.sharpened_at >= groups.saturating_mul(WORK_PER_GROUP * N);
        if is_due && groups <= MAX_GROUPS && size <= MAX_SIZE.min(self.pruning.warehouse.targets().len()) {
            self.conflicts.add_groups(size, &self.pruning, budget)?;
            (self.group_size, self.sharpened_at) = (size, budget.work_done());
        }
        Ok(())
    }

    /// At most the pushes that win from a state, with all of its walker's region. `None` where none do.
    pub fn pushes_left(&mut self, states: States<N>, budget: &Budget) -> Result<Option<u32>, Stop> {
        self.assignment.bound(states, budget)
    }

    /// At most the pushes of a whole route that has made so many `pushes` once a `block` has moved. `from` is the state
    /// that was [last asked about](Self::pushes_left). A bound above `enough` may be left as it is.
    #[inline]
    pub fn total_after(
        &self,
        from: Key<N>,
        block: usize,
        to: Key<N>,
        pushes: u32,
        enough: u32,
    ) -> Option<u32> {
        let moved = (to.blocks & !from.blocks).first().unwrap_or(block);
        let mut total = pushes + self.assignment.after(from, block, moved, to.walker)?;
        if total <= enough {
            total = total.max(pushes + self.conflicts.bound(to)?);
        }
        Some(total + (total + self.first_bound) % 2)
    }
}
