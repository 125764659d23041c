//! The level solved for every group of a few blocks, by one search back from the targets.

use std::collections::VecDeque;

use super::bitboard::Bitboard;
use super::pruning::Pruning;
use super::warehouse::{Side, States, Warehouse};
use crate::limits::{Budget, Stop};

pub(super) const MAX_SIZE: usize = 5;

/// Where groups may end.
#[derive(Clone)]
pub(super) struct Ends<const N: usize> {
    /// Each with its price, and the sum of those.
    targets: Vec<(usize, i32)>,
    pub prices: i32,
    /// What the blocks that never move leave of the floor.
    pub floor: Bitboard<N>,
}

impl<const N: usize> Ends<N> {
    /// The blocks on all other targets never move.
    pub fn new(warehouse: &Warehouse<N>, targets: Vec<(usize, i32)>) -> Self {
        let blocks = warehouse.targets() & !targets.iter().map(|target| target.0).collect::<Bitboard<N>>();
        let floor = warehouse.region(States { blocks, ..warehouse.start() });
        Ends { prices: targets.iter().map(|target| target.1).sum(), targets, floor }
    }
}

/// Tells `each` of every set of `size` more of the `cells`, together with those `chosen`.
fn for_each_set<const N: usize>(
    mut cells: Bitboard<N>,
    size: usize,
    chosen: Bitboard<N>,
    each: &mut dyn FnMut(Bitboard<N>) -> Result<(), Stop>,
) -> Result<(), Stop> {
    if size == 0 {
        return each(chosen);
    }
    cells.cells().map(Bitboard::single).try_for_each(|cell| {
        cells = cells & !cell;
        for_each_set(cells, size - 1, chosen | cell, each)
    })
}

/// The number of sets of `size` among so many.
pub(super) fn choose(among: usize, size: usize) -> usize {
    (0..size).fold(1, |sets, chosen| sets * among.saturating_sub(chosen) / (chosen + 1))
}

pub(super) struct GroupSearch<'a, const N: usize> {
    pruning: &'a Pruning<'a, N>,
    floor: Bitboard<N>,
    /// For each cell, its rank among the live ones choose 1, 2 and so on. Those of a group's cells add up to its number.
    terms: Vec<[usize; MAX_SIZE]>,
    /// For each group, the cells of the walker with which it has been met.
    seen: Vec<Bitboard<N>>,
    open: VecDeque<States<N>>,
}

impl<'a, const N: usize> GroupSearch<'a, N> {
    /// Tells `each` of every group of this `size` that the pair table allows, with a region for the walker: its fewest pushes
    /// less the prices of its targets, or `None` where it reaches none.
    pub fn run(
        pruning: &'a Pruning<'a, N>,
        ends: &Ends<N>,
        size: usize,
        budget: &Budget,
        mut each: impl FnMut(States<N>, Option<i32>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (live, mut terms) = (pruning.live & ends.floor, vec![[0; MAX_SIZE]; 64 * N]);
        live.cells()
            .enumerate()
            .for_each(|(rank, cell)| terms[cell] = std::array::from_fn(|lower| choose(rank, lower + 1)));
        let seen = budget.filled(Bitboard::EMPTY, choose(live.len(), size))?;
        // The queue holds a small part of the groups at any time.
        let bytes = size_of_val(seen.as_slice());
        budget.charge(bytes)?;
        let mut search = GroupSearch { pruning, floor: ends.floor, terms, seen, open: VecDeque::new() };
        search.pull_back(ends, size, budget, &mut each)?;
        for_each_set(live, size, Bitboard::EMPTY, &mut |blocks| {
            budget.work(4 * N)?;
            let unseen = search.allowed(blocks) & !search.seen[search.number(blocks)];
            if unseen.is_empty() { Ok(()) } else { each(States { blocks, walkers: unseen }, None) }
        })?;
        budget.refund(2 * bytes);
        Ok(())
    }

    /// In layers of equal pushes less prices.
    fn pull_back(
        &mut self,
        ends: &Ends<N>,
        size: usize,
        budget: &Budget,
        each: &mut impl FnMut(States<N>, Option<i32>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (warehouse, mut roots, mut pulls) = (self.pruning.warehouse, Vec::new(), Vec::new());
        let targets: Bitboard<N> = ends.targets.iter().map(|target| target.0).collect();
        for_each_set(targets & self.pruning.live, size, Bitboard::EMPTY, &mut |blocks| {
            let price: i32 =
                ends.targets.iter().filter(|target| blocks.has(target.0)).map(|target| target.1).sum();
            budget.work(ends.targets.len())?;
            budget.push(&mut roots, (price, blocks))
        })?;
        roots.sort_by_key(|root| root.0);
        let mut cost = roots.last().map_or(0, |root| -root.0);
        while !(roots.is_empty() && self.open.is_empty()) {
            while let Some((_, blocks)) = roots.pop_if(|root| -root.0 == cost) {
                warehouse
                    .parts(self.floor & !blocks)
                    .for_each(|walkers| self.visit(blocks, walkers, || walkers));
            }
            for _ in 0..self.open.len() {
                let Some(group) = self.open.pop_front() else { break };
                each(group, Some(cost))?;
                let walls = warehouse.floor & !self.floor;
                let states = States { blocks: group.blocks | walls, ..group };
                warehouse.shoves(Side::Goal, states, &mut pulls);
                budget.work(4 * N * (4 + pulls.len()))?;
                for &pull in pulls
                    .iter()
                    .filter(|pull| self.pruning.live.has(pull.moved) && !walls.meets(!pull.blocks))
                {
                    self.visit(pull.blocks & !walls, Bitboard::single(pull.walker), || {
                        warehouse.after(states, pull).walkers
                    });
                }
            }
            cost += 1;
        }
        budget.refund(roots.capacity() * size_of::<(i32, Bitboard<N>)>());
        Ok(())
    }

    /// Opens a group with the walker on one of these cells, if that is new and allowed.
    #[inline]
    fn visit(&mut self, blocks: Bitboard<N>, walkers: Bitboard<N>, region: impl FnOnce() -> Bitboard<N>) {
        let number = self.number(blocks);
        if !self.seen[number].meets(walkers) && self.allowed(blocks).meets(walkers) {
            let walkers = region();
            self.seen[number] |= walkers;
            self.open.push_back(States { blocks, walkers });
        }
    }

    #[inline]
    fn number(&self, blocks: Bitboard<N>) -> usize {
        blocks.cells().enumerate().map(|(index, cell)| self.terms[cell][index]).sum()
    }

    /// Where the pair table lets the walker be.
    #[inline]
    fn allowed(&self, mut blocks: Bitboard<N>) -> Bitboard<N> {
        let mut walkers = self.floor;
        for first in blocks.cells() {
            blocks = blocks & !Bitboard::single(first);
            walkers = blocks
                .cells()
                .fold(walkers, |walkers, second| walkers & self.pruning.pairs.get([first, second]));
        }
        walkers
    }
}
