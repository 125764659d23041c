//! A* for the fewest moves: among all routes, or among those with the fewest pushes. A step is a walk and a push.
//!
//! Exact, because each push that is left is a move, and the [`Guide`] never overestimates those. Where the fewest pushes
//! are known, a best route comes to each of its states with the fewest pushes too, so only such ways are kept.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bitboard::Bitboard;
use super::guide::Guide;
use super::trail::{Outcome, Trail, improve, last_moved, route_to};
use super::warehouse::{Shove, Side, States};
use crate::limits::{Budget, Stop};
use crate::space::Id;

/// The pushes and the moves so far. Where pushes do not count, only their parity is kept, which is the same on every way.
type Cost = (u32, u32);

/// The greatest goes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    total: Reverse<u32>,
    /// Whether the total is that of a win, with the last walk.
    is_won: bool,
    cost: Cost,
    id: Id,
}

pub(super) struct FewestMoves<const N: usize> {
    fewest_pushes: Option<u32>,
    trail: Trail<N, Cost>,
    open: BinaryHeap<Open>,
    shoves: Vec<Shove<N>>,
    /// No win has fewer moves.
    pub lower_bound: u32,
}

impl<const N: usize> FewestMoves<N> {
    pub fn new(guide: &Guide<'_, N>, fewest_pushes: Option<u32>, budget: &Budget) -> Result<Self, Stop> {
        let (mut trail, open) = (Trail::default(), [Open::default()].into());
        trail.insert(guide.pruning.warehouse.root(Side::Start).key(), (0, (0, 0)), budget)?;
        Ok(FewestMoves { fewest_pushes, trail, open, shoves: Vec::new(), lower_bound: guide.first_bound })
    }

    pub fn step(&mut self, guide: &mut Guide<'_, N>, budget: &Budget) -> Result<Outcome, Stop> {
        let Some(open) = self.open.pop() else { return Ok(Outcome::Exhausted) };
        let (warehouse, key) = (guide.pruning.warehouse, *self.trail.key(open.id));
        self.lower_bound = self.lower_bound.max(open.total.0);
        if self.trail.value(open.id).1 < open.cost {
            return Ok(Outcome::Open);
        }
        if open.is_won {
            return route_to(warehouse, &self.trail, open.id, budget).map(Outcome::Won);
        }
        let states = key.states(warehouse);
        let is_lost = match (guide.pushes_left(states, budget)?, last_moved(&self.trail, open.id)) {
            (None, _) => true,
            (Some(left), _) if self.fewest_pushes.is_some_and(|fewest| open.cost.0 + left > fewest) => true,
            (_, Some(moved)) => guide.corrals.has_deadlock(states, moved, budget)?,
            (_, None) => false,
        };
        if is_lost {
            return Ok(Outcome::Open);
        }
        budget.note_states(|| 1);
        warehouse.shoves(Side::Start, states, &mut self.shoves);
        budget.work(16 * N * (4 + self.shoves.len()))?;
        let ends = if key.blocks == warehouse.targets() {
            warehouse.root(Side::Goal).walkers
        } else {
            Bitboard::EMPTY
        };
        let (mut walkers, mut left) = (Bitboard::single(key.walker), states.walkers);
        for moves in open.cost.1.. {
            if walkers.meets(ends) {
                budget.push_on_heap(&mut self.open, Open { total: Reverse(moves), is_won: true, ..open })?;
            }
            for index in 0..self.shoves.len() {
                if walkers.has(self.shoves[index].walker_before) {
                    self.add(guide, open, self.shoves[index], moves + 1, budget)?;
                }
            }
            left = left & !walkers;
            if left.is_empty() {
                break;
            }
            walkers = warehouse.step(States { walkers, ..states }) & left;
        }
        Ok(Outcome::Open)
    }

    /// Adds the state after a `push`, which ends so many `moves`.
    fn add(
        &mut self,
        guide: &Guide<'_, N>,
        from: Open,
        push: Shove<N>,
        moves: u32,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if !guide.pruning.admits_push(&push) {
            return Ok(());
        }
        let (pushes, most) = (from.cost.0 + 1, self.fewest_pushes.unwrap_or(u32::MAX));
        let total = guide.total_after(*self.trail.key(from.id), push.walker, push.key(), pushes, most);
        let Some(total) = total.filter(|&total| total <= most) else { return Ok(()) };
        let (cost, left) = match self.fewest_pushes {
            Some(fewest) => ((pushes, moves), fewest - pushes),
            None => ((pushes % 2, moves), total - pushes),
        };
        if let Some(id) = improve(&mut self.trail, (from.id, push.key()), cost, budget)? {
            budget.push_on_heap(
                &mut self.open,
                Open { total: Reverse(moves + left), is_won: false, cost, id },
            )?;
        }
        Ok(())
    }
}
