//! An order in which the targets can be filled. It only guides a search.
//!
//! From the goal, take away every block that can be pulled to the start of some block, and do that again until none is
//! left. Where none can, a short search *parks* some blocks on other cells first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bitboard::Bitboard;
use super::macro_moves::MacroMoves;
use super::pruning::Pruning;
use super::trail::Trail;
use super::warehouse::{Side, States};
use crate::limits::{Budget, Stop};
use crate::space::Id;

/// The regions that are tried for the walker at the goal, the largest first.
const MAX_REGIONS: usize = 8;

/// The states that are expanded to park blocks, each time that it is needed.
const MAX_PARKING_STATES: usize = 500;

pub(super) struct PackingOrder<const N: usize> {
    /// From all the targets back to none: the cells that hold blocks, and how often one has been placed by then.
    stages: Vec<(Bitboard<N>, usize)>,
}

pub(super) struct Progress<const N: usize> {
    /// How often a block has been placed as planned.
    pub packed: usize,
    /// The blocks that are where the plan wants them.
    pub in_place: Bitboard<N>,
}

impl<const N: usize> PackingOrder<N> {
    pub fn new(pruning: &Pruning<'_, N>, budget: &Budget) -> Result<Self, Stop> {
        let (warehouse, goal) = (pruning.warehouse, pruning.warehouse.root(Side::Goal));
        let regions = warehouse.parts(warehouse.floor & !goal.blocks).filter(|part| part.meets(goal.walkers));
        let (mut regions, mut best) = (Vec::from_iter(regions), vec![goal.blocks]);
        regions.sort_by_key(|region| Reverse(region.len()));
        let left = |plan: &[Bitboard<N>]| plan.last().map_or(0, |blocks| blocks.len());
        for walkers in regions.into_iter().take(MAX_REGIONS) {
            if left(&best) > 0 {
                let (sources, macro_moves) = (warehouse.start().blocks, MacroMoves::new());
                let plan =
                    Planner { pruning, sources, macro_moves, budget }.unpack(States { walkers, ..goal })?;
                best = std::cmp::min_by_key(best, plan, |plan| left(plan));
            }
        }
        let mut stages = vec![(Bitboard::EMPTY, 0)];
        for cells in best.into_iter().rev().filter(|cells| !cells.is_empty()) {
            let (before, placed) = stages[stages.len() - 1];
            stages.push((cells, placed + (cells & !before).len()));
        }
        stages.reverse();
        Ok(PackingOrder { stages })
    }

    #[inline]
    pub fn progress(&self, blocks: Bitboard<N>) -> Progress<N> {
        let reached = self.stages.iter().take_while(|(cells, _)| cells.meets(!blocks)).count();
        let ((done, placed), (next, _)) = (self.stages[reached], self.stages[reached.saturating_sub(1)]);
        Progress { packed: placed + (next & !done & blocks).len(), in_place: done | next & blocks }
    }
}

struct Planner<'a, const N: usize> {
    pruning: &'a Pruning<'a, N>,
    /// The starts of blocks to which none has been pulled yet.
    sources: Bitboard<N>,
    macro_moves: MacroMoves<N>,
    budget: &'a Budget,
}

impl<const N: usize> Planner<'_, N> {
    /// The blocks at each stage, as far back as a plan is found.
    fn unpack(&mut self, mut states: States<N>) -> Result<Vec<Bitboard<N>>, Stop> {
        let (warehouse, mut stages) = (self.pruning.warehouse, vec![states.blocks]);
        loop {
            let mut removed = Bitboard::EMPTY;
            for block in warehouse.blocks_at_hand(states).cells() {
                if let Some(source) = self.source_for(states, block)? {
                    self.sources = self.sources & !Bitboard::single(source);
                    removed |= Bitboard::single(block);
                }
            }
            if removed.is_empty() {
                let parked = self.park(states)?;
                stages.extend(parked.iter().map(|states| states.blocks));
                if let Some(&last) = parked.last() {
                    states = last;
                    continue;
                }
                // Those that start on a target may never have moved.
                removed = warehouse.blocks_at_hand(states) & self.sources;
                self.sources = self.sources & !removed;
            }
            if removed.is_empty() {
                return Ok(stages);
            }
            let blocks = states.blocks & !removed;
            states = States { blocks, walkers: warehouse.region(States { blocks, ..states }) };
            stages.push(blocks);
        }
    }

    /// The furthest source off the targets to which the block can be pulled.
    fn source_for(&mut self, states: States<N>, block: usize) -> Result<Option<usize>, Stop> {
        let Pruning { warehouse, live, .. } = *self.pruning;
        self.macro_moves.find(warehouse, Side::Goal, states, block, live);
        self.budget.work(16 * N * self.macro_moves.stands.len())?;
        let sources = self.sources & !warehouse.targets();
        Ok(self.macro_moves.stands.iter().map(|stand| stand.block).rfind(|&cell| sources.has(cell)))
    }

    /// The state after each of a few macro moves, after which a block can be pulled to a source. There may be none.
    fn park(&mut self, from: States<N>) -> Result<Vec<States<N>>, Stop> {
        let (warehouse, budget, mut trail) = (self.pruning.warehouse, self.budget, Trail::default());
        if !self.sources.meets(!warehouse.targets()) {
            return Ok(Vec::new());
        }
        trail.insert(from.key(), (0, 0), budget)?;
        let found = self.search(&mut trail)?;
        budget.refund(trail.heap_size());
        let ids = std::iter::successors(found, |&id| Some(trail.value(id).0)).take_while(|&id| id != 0);
        Ok(Vec::from_iter(ids).into_iter().rev().map(|id| trail.key(id).states(warehouse)).collect())
    }

    /// Goes on from the states with few macro moves and few regions first. The trail holds the number of those moves.
    fn search(&mut self, trail: &mut Trail<N, usize>) -> Result<Option<Id>, Stop> {
        let (warehouse, budget) = (self.pruning.warehouse, self.budget);
        let mut open = BinaryHeap::from([(Reverse(0), 0, Reverse(0))]);
        for _ in 0..MAX_PARKING_STATES {
            let Some((.., Reverse(id))) = open.pop() else { break };
            let (states, depth) = (trail.key(id).states(warehouse), trail.value(id).1 + 1);
            for block in warehouse.blocks_at_hand(states).cells() {
                if self.source_for(states, block)?.is_some() {
                    return Ok(Some(id));
                }
                for next in self.macro_moves.after(states) {
                    if trail.find(&next.key()).is_none() {
                        let regions = warehouse.parts(warehouse.floor & !next.blocks).count();
                        let new = trail.insert(next.key(), (id, depth), budget)?;
                        open.push((Reverse(depth + 2 * regions), next.walkers.len(), Reverse(new)));
                    }
                }
            }
        }
        Ok(None)
    }
}
