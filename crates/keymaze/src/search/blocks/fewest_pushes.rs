//! A* for the fewest pushes. A state is the blocks and the walker's region.
//!
//! Exact, because the [`Guide`] never overestimates, a state is opened again when a way with fewer pushes appears, and
//! [`urgent_blocks`](super::pruning::Pruning::urgent_blocks) leaves some best route. A push that raises the bound is
//! not stored: its state is expanded again when the search has come that far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::guide::Guide;
use super::trail::{Outcome, Trail, improve, last_moved, route_to};
use super::warehouse::{Shove, Side, States};
use crate::limits::{Budget, Stop};
use crate::space::Id;

/// The greatest goes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    total: Reverse<u32>,
    packed: u32,
    pushes: u32,
    id: Id,
}

pub(super) struct FewestPushes<const N: usize> {
    trail: Trail<N, u32>,
    open: BinaryHeap<Open>,
    shoves: Vec<Shove<N>>,
    /// No win has fewer pushes.
    pub lower_bound: u32,
}

impl<const N: usize> FewestPushes<N> {
    pub fn new(guide: &Guide<'_, N>, budget: &Budget) -> Result<Self, Stop> {
        let (mut trail, lower_bound) = (Trail::default(), guide.first_bound);
        trail.insert(guide.pruning.warehouse.start().key(), (0, 0), budget)?;
        let open = [Open { total: Reverse(lower_bound), ..Open::default() }].into();
        Ok(FewestPushes { trail, open, shoves: Vec::new(), lower_bound })
    }

    pub fn step(&mut self, guide: &mut Guide<'_, N>, budget: &Budget) -> Result<Outcome, Stop> {
        let Some(open @ Open { total: Reverse(total), pushes, id, .. }) = self.open.pop() else {
            return Ok(Outcome::Exhausted);
        };
        self.lower_bound = total;
        if self.trail.value(id).1 < pushes {
            return Ok(Outcome::Open);
        }
        let warehouse = guide.pruning.warehouse;
        let states = self.trail.key(id).states(warehouse);
        if warehouse.is_won(states) {
            return route_to(warehouse, &self.trail, id, budget).map(Outcome::Won);
        }
        let postponed = match (guide.pushes_left(states, budget)?, last_moved(&self.trail, id)) {
            (None, _) => None,
            (Some(left), _) if pushes + left > total => Some(pushes + left),
            (_, Some(moved)) if guide.corrals.has_deadlock(states, moved, budget)? => None,
            _ => self.expand(guide, open, states, budget)?,
        };
        if let Some(total) = postponed {
            budget.push_on_heap(&mut self.open, Open { total: Reverse(total), ..open })?;
        }
        Ok(Outcome::Open)
    }

    /// Adds the pushes that keep the total, and gives the least total of the others.
    fn expand(
        &mut self,
        guide: &Guide<'_, N>,
        open: Open,
        states: States<N>,
        budget: &Budget,
    ) -> Result<Option<u32>, Stop> {
        let (pruning, Reverse(total), pushes) = (guide.pruning, open.total, open.pushes + 1);
        let (from, urgent, mut postponed) = (states.key(), pruning.urgent_blocks(states), None);
        pruning.warehouse.shoves(Side::Start, states, &mut self.shoves);
        budget.note_states(|| 1);
        budget.work(16 * N * (2 + self.shoves.len()))?;
        for &push in self.shoves.iter().filter(|push| urgent.has(push.walker) && pruning.admits_push(push)) {
            let Some(own) = guide.total_after(from, push.walker, push.key(), pushes, total) else { continue };
            if own > total {
                postponed = Some(own.min(postponed.unwrap_or(own)));
                continue;
            }
            let to = pruning.warehouse.after(states, push).key();
            if let Some(id) = improve(&mut self.trail, (open.id, to), pushes, budget)? {
                let packed = guide.order.progress(push.blocks).packed as u32;
                budget.push_on_heap(&mut self.open, Open { total: open.total, packed, pushes, id })?;
            }
        }
        Ok(postponed)
    }
}
