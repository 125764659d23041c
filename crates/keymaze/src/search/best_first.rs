//! A*, over any space of states.
//!
//! Exact, given estimates that never exceed the true cost to go: every winning path then has an open
//! state whose priority is at most that path's cost, so nothing cheaper than the best win so far is
//! left once the least priority reaches it. A state is reopened whenever a cheaper way to it appears,
//! so estimates need not be consistent. States are compared whole, never by hash alone.
//!
//! A pass may be narrowed to a beam. It then proves only what held before it first dropped a state.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{BuildHasher, Hash};
use std::ops::Add;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::Stop;
use crate::limits::Budget;

/// The rounds of the first sharpening.
const FIRST_ROUNDS: usize = 32;

/// What is minimized, then what breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost(pub u64, pub u64);

impl Cost {
    pub const NEVER: Cost = Cost(u64::MAX, 0);

    /// The cost in 96 bits. Both parts have room for more than any search that fits in memory.
    fn packed(self) -> u128 {
        u128::from(self.0.min((1 << 58) - 1)) << 38 | u128::from(self.1.min((1 << 38) - 1))
    }
}

impl Add for Cost {
    type Output = Cost;

    fn add(self, other: Cost) -> Cost {
        Cost(self.0.saturating_add(other.0), self.1 + other.1)
    }
}

pub(super) struct Step<N> {
    /// `None` for a step that wins.
    pub to: Option<N>,
    pub cost: Cost,
    /// Whatever lets the space tell this step from the others of its state.
    pub label: u16,
}

pub(super) trait Space {
    type State: Copy + Eq + Hash;

    fn expand(&mut self, from: Self::State, steps: &mut Vec<Step<Self::State>>) -> Result<(), Stop>;

    /// At most the cost of the cheapest way to win from `state`; [`Cost::NEVER`] where there is none.
    fn estimate(&mut self, _state: Self::State) -> Cost {
        Cost::default()
    }

    /// How many pickups `state` has made, up to 64. A beam keeps as many states at each depth.
    fn depth(&self, state: Self::State) -> u32;
}

/// A space whose estimates improve with work.
pub(super) trait Guided: Space {
    /// `ceiling` is the cost of the best win so far.
    fn sharpen(&mut self, ceiling: Option<u64>, rounds: usize, budget: &Budget) -> Result<(), Stop>;
}

/// A winning path: each state on it, with the label of the step that leaves it.
pub(super) type Path<N> = Vec<(N, u16)>;

/// What the passes of one search have established.
pub(super) struct Search<N> {
    pub best: Option<(Cost, Path<N>)>,
    /// No win costs less.
    pub lower_bound: u64,
    start: N,
}

struct Record<N> {
    state: N,
    cost: Cost,
    parent: u32,
    label: u16,
    is_open: bool,
}

/// The states of one pass, each stored once.
struct Records<N> {
    list: Vec<Record<N>>,
    index: HashTable<u32>,
}

impl<N: Copy + Eq + Hash> Search<N> {
    pub fn new(start: N) -> Self {
        Search { best: None, lower_bound: 0, start }
    }

    pub fn ceiling(&self) -> Cost {
        self.best.as_ref().map_or(Cost::NEVER, |(cost, _)| *cost)
    }

    /// Runs ever wider passes, with sharper estimates between them, until one is exact. The narrow ones
    /// find good wins early, which prune the later ones and are there to report if a limit comes first.
    pub fn widen(
        &mut self,
        space: &mut impl Guided<State = N>,
        mut width: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut rounds = FIRST_ROUNDS;
        while !self.pass(space, width, budget)? {
            space.sharpen(self.best.as_ref().map(|(cost, _)| cost.0), rounds, budget)?;
            (width, rounds) = (width.saturating_mul(6), (rounds + rounds / 2).min(8 * FIRST_ROUNDS));
        }
        Ok(())
    }

    /// Runs a pass that expands at most `width` states at each depth. Says whether it was exact:
    /// `best` is then a best win, or there is no win.
    pub fn pass(
        &mut self,
        space: &mut impl Space<State = N>,
        width: usize,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let (mut first_dropped, mut expanded) = (Cost::NEVER, [0; 65]);
        let mut records = Records { list: Vec::new(), index: HashTable::new() };
        let (mut open, mut steps) = (BinaryHeap::new(), Vec::new());
        let entry = |priority: Cost, id: u32| Reverse(priority.packed() << 32 | u128::from(!id));
        let start = Record { state: self.start, cost: Cost::default(), parent: 0, label: 0, is_open: true };
        let priority = space.estimate(self.start);
        if priority < self.ceiling() {
            open.push(entry(priority, records.store(None, start, budget)?));
        }

        // Of equal priorities the newest comes first, which dives towards a win.
        while let Some(Reverse(packed)) = open.pop().filter(|next| next.0 >> 32 < self.ceiling().packed()) {
            let (id, priority) =
                (!(packed as u32), Cost((packed >> 70) as u64, (packed >> 32) as u64 & ((1 << 38) - 1)));
            let record = &mut records.list[id as usize];
            if !std::mem::take(&mut record.is_open) {
                continue;
            }
            let (state, cost) = (record.state, record.cost);
            self.lower_bound = self.lower_bound.max(priority.min(first_dropped).0);
            let at_depth = &mut expanded[space.depth(state) as usize];
            if *at_depth >= width {
                first_dropped = first_dropped.min(priority);
                continue;
            }
            *at_depth += 1;
            space.expand(state, &mut steps)?;
            budget.work(8 * (steps.len() + 1))?;
            for Step { to, cost: more, label } in steps.drain(..) {
                let cost = cost + more;
                let Some(state) = to else {
                    if cost < self.ceiling() {
                        self.best = Some((cost, records.path(id, label)));
                    }
                    continue;
                };
                let known = records.find(state);
                if known.is_some_and(|known| records.list[known as usize].cost <= cost) {
                    continue;
                }
                let priority = cost + space.estimate(state);
                if priority < self.ceiling() {
                    let id = records.store(
                        known,
                        Record { state, cost, parent: id, label, is_open: true },
                        budget,
                    )?;
                    if open.len() == open.capacity() {
                        let more = (open.len() / 8).max(256);
                        budget.charge(more * size_of::<u128>())?;
                        open.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
                    }
                    open.push(entry(priority, id));
                }
            }
        }
        budget.refund(open.capacity() * size_of::<u128>() + records.heap_size());
        Ok(first_dropped >= self.ceiling())
    }
}

impl<N: Copy + Eq + Hash> Records<N> {
    #[inline]
    fn find(&self, state: N) -> Option<u32> {
        self.index.find(FxBuildHasher.hash_one(state), |&id| self.list[id as usize].state == state).copied()
    }

    #[inline]
    fn store(&mut self, known: Option<u32>, record: Record<N>, budget: &Budget) -> Result<u32, Stop> {
        if let Some(id) = known {
            self.list[id as usize] = record;
            return Ok(id);
        }
        let (id, hash) = (self.list.len(), FxBuildHasher.hash_one(record.state));
        let hash_of = |list: &[Record<N>], id: usize| FxBuildHasher.hash_one(list[id].state);
        if id == self.index.capacity() {
            budget.regrow_index(&mut self.index, |id| hash_of(&self.list, id))?;
        }
        budget.push(&mut self.list, record)?;
        self.index.insert_unique(hash, id as u32, |&id| hash_of(&self.list, id as usize));
        Ok(id as u32)
    }

    fn path(&self, mut id: u32, mut label: u16) -> Path<N> {
        let mut path = vec![(self.list[id as usize].state, label)];
        while id != 0 {
            (label, id) = (self.list[id as usize].label, self.list[id as usize].parent);
            path.push((self.list[id as usize].state, label));
        }
        path.reverse();
        path
    }

    fn heap_size(&self) -> usize {
        self.list.capacity() * size_of::<Record<N>>() + self.index.allocation_size()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A number whose hash says nothing about it.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Colliding(u32);

    impl Hash for Colliding {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }

    struct CountTo(u32);

    impl Space for CountTo {
        type State = Colliding;

        fn expand(
            &mut self,
            Colliding(from): Colliding,
            steps: &mut Vec<Step<Colliding>>,
        ) -> Result<(), Stop> {
            steps.push(Step {
                to: (from + 1 < self.0).then_some(Colliding(from + 1)),
                cost: Cost(1, 0),
                label: 0,
            });
            Ok(())
        }

        fn depth(&self, _: Colliding) -> u32 {
            0
        }
    }

    #[test]
    fn equal_hashes_do_not_merge_states() {
        let mut search = Search::new(Colliding(0));
        assert_eq!(
            search.pass(&mut CountTo(500), usize::MAX, &Budget::new(&crate::Limits::default())),
            Ok(true)
        );
        assert_eq!(search.ceiling(), Cost(500, 0));
    }
}
