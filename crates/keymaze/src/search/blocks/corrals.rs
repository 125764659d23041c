//! Corral deadlocks: parts of the floor that the walker has shut itself out of, and whose blocks can never all be cleared.
//!
//! A short search plays with only the blocks around a corral, and drops each one that leaves it. Fewer blocks are never
//! harder. So if that search ends without opening the corral or bringing its blocks to targets, no route wins.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::bitboard::Bitboard;
use super::pruning::Pruning;
use super::warehouse::{Key, Shove, Side, States};
use crate::limits::{Budget, Stop};
use crate::space::Interner;

/// A search that takes more states than this proves nothing.
const MAX_STATES: usize = 64;

/// Corrals that touch are searched together too, if no more than so many of their blocks can move.
const MAX_BLOCKS_TOGETHER: usize = 10;

pub(super) struct Corrals<'a, const N: usize> {
    pruning: Pruning<'a, N>,
    /// For each few blocks that have been searched, whether they are a deadlock.
    verdicts: Interner<Key<N>, bool>,
    seen: FxHashSet<Key<N>>,
    open: Vec<States<N>>,
    pushes: Vec<Shove<N>>,
}

impl<'a, const N: usize> Corrals<'a, N> {
    pub fn new(pruning: Pruning<'a, N>) -> Self {
        let (verdicts, seen, open, pushes) = Default::default();
        Corrals { pruning, verdicts, seen, open, pushes }
    }

    /// Whether a corral near the block that has `moved` is a deadlock.
    pub fn has_deadlock(&mut self, states: States<N>, moved: usize, budget: &Budget) -> Result<bool, Stop> {
        let (warehouse, frozen) = (self.pruning.warehouse, self.pruning.frozen(states.blocks));
        let with_neighbours = |cells: Bitboard<N>| (cells | warehouse.around(cells)) & states.blocks;
        let unreached = warehouse.floor & !states.blocks & !states.walkers;
        let near = warehouse.around(with_neighbours(Bitboard::single(moved))) & unreached;
        if near.is_empty() {
            return Ok(false);
        }
        for part in warehouse.parts(warehouse.flood(near, unreached)) {
            let blocks = with_neighbours(with_neighbours(part)) | frozen;
            if self.is_deadlock(States { blocks, ..states }, part, budget)? {
                return Ok(true);
            }
        }
        let together = warehouse.flood(near, unreached | states.blocks);
        let blocks = together & states.blocks | frozen;
        Ok((blocks & !frozen).len() <= MAX_BLOCKS_TOGETHER
            && self.is_deadlock(States { blocks, ..states }, together & unreached, budget)?)
    }

    fn is_deadlock(&mut self, few: States<N>, inside: Bitboard<N>, budget: &Budget) -> Result<bool, Stop> {
        let warehouse = self.pruning.warehouse;
        let is_done = !(inside | few.blocks).meets(few.blocks ^ warehouse.targets());
        if is_done || (few.blocks & !self.pruning.frozen(few.blocks)).len() < 2 {
            return Ok(false);
        }
        let few = States { walkers: warehouse.region(few), ..few };
        if let Some(known) = self.verdicts.find(&few.key()) {
            return Ok(*self.verdicts.value(known));
        }
        let is_deadlock = !self.may_be_cleared(few, budget)?;
        self.verdicts.insert(few.key(), is_deadlock, budget)?;
        Ok(is_deadlock)
    }

    fn may_be_cleared(&mut self, few: States<N>, budget: &Budget) -> Result<bool, Stop> {
        let (pruning, warehouse) = (self.pruning, self.pruning.warehouse);
        let corral = warehouse.floor & !few.walkers;
        // A bare target inside needs some block to move, even if all are on targets.
        let must_change = (corral & !few.blocks).meets(warehouse.targets());
        self.seen.clear();
        self.open.clear();
        self.open.push(few);
        for _ in 0..MAX_STATES {
            let Some(states) = self.open.pop() else { return Ok(false) };
            budget.work(64 * N)?;
            let is_open = !(corral & !few.blocks & !states.blocks).meets(!states.walkers);
            let off_targets = states.blocks & !warehouse.targets();
            if is_open || off_targets.is_empty() && !(must_change && states.blocks == few.blocks) {
                return Ok(true);
            }
            let (urgent, first) = (pruning.urgent_blocks_for(states, off_targets), self.open.len());
            warehouse.shoves(Side::Start, states, &mut self.pushes);
            for &push in
                self.pushes.iter().filter(|push| urgent.has(push.walker) && pruning.admits_push(push))
            {
                let next = match corral.has(push.moved) {
                    true => warehouse.after(states, push),
                    false => States {
                        blocks: push.blocks & corral,
                        walkers: warehouse.region_without(states, push.walker),
                    },
                };
                self.open.extend(self.seen.insert(next.key()).then_some(next));
            }
            self.open[first..].sort_by_key(|next| (Reverse(next.blocks.len()), next.walkers.len()));
        }
        Ok(true)
    }
}
