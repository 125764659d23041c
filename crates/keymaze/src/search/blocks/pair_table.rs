//! Dead squares, frozen blocks and sealed corners, from the level solved for every pair of blocks.
//!
//! Take away all blocks but two. On floor that only clears the way, so any winning route is still
//! played out, and takes those two from their starts to two targets. So in every state of a winning
//! route, each pair of blocks and the walker can be reached from a pair of starts, and can reach a
//! pair of targets. A state with a pair that cannot is pruned, from whichever side it is met.
//!
//! This needs as many targets as blocks, and no ice: there a block can help by being in the way.

use super::bitboard::Bitboard;
use super::warehouse::{Shove, Side, States, Warehouse};
use crate::limits::{Budget, Stop};

pub(super) struct PairTable<const N: usize> {
    /// The index of each cell among the floor's, and the number of those.
    ranks: Vec<u16>,
    floor_cells: usize,
    /// For two cells with blocks, where the walker may be. In a level with one block, the cells are equal.
    walkers: Vec<Bitboard<N>>,
}

impl<const N: usize> PairTable<N> {
    pub fn new(warehouse: &Warehouse<N>, budget: &Budget) -> Result<Self, Stop> {
        let can_win = PairTable::reached(warehouse, Side::Goal, |_, _| true, budget)?;
        let table = PairTable::reached(
            warehouse,
            Side::Start,
            |pair, walkers| can_win.get(pair).meets(walkers),
            budget,
        );
        budget.refund(size_of_val(can_win.walkers.as_slice()));
        table
    }

    /// The states of pairs that a search from one side reaches, by way of those that are `admitted`.
    fn reached(
        warehouse: &Warehouse<N>,
        side: Side,
        is_admitted: impl Fn([usize; 2], Bitboard<N>) -> bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (mut ranks, floor_cells) = (vec![0; 64 * N], warehouse.floor.cells().count());
        warehouse.floor.cells().zip(0..).for_each(|(cell, rank)| ranks[cell] = rank);
        let walkers = budget.filled(Bitboard::EMPTY, floor_cells * floor_cells)?;
        let mut table = PairTable { ranks, floor_cells, walkers };

        let (root, mut open) = (warehouse.root(side), Vec::new());
        let visit = |table: &mut Self, pair: [usize; 2], walkers: Bitboard<N>, open: &mut Vec<States<N>>| {
            if walkers.is_empty() || !is_admitted(pair, walkers) {
                return Ok(());
            }
            let blocks = Bitboard::single(pair[0]) | Bitboard::single(pair[1]);
            let walkers = warehouse.region(States { blocks, walkers });
            for index in [pair, [pair[1], pair[0]]].map(|pair| table.index(pair)) {
                table.walkers[index] |= walkers;
            }
            budget.push(open, States { blocks, walkers })
        };
        for first in root.blocks.cells() {
            for second in partners(root.blocks, first).filter(|&second| first <= second) {
                visit(&mut table, [first, second], root.walkers, &mut open)?;
            }
        }
        while let Some(states) = open.pop() {
            budget.work(8 * N)?;
            warehouse.try_each_shove(
                side,
                states,
                #[cfg_attr(not(target_family = "wasm"), inline(always))]
                |Shove { blocks, walker, moved, .. }| {
                    let pair = [moved, partners(blocks, moved).next().unwrap_or(moved)];
                    match table.allows(pair, walker) {
                        true => Ok(()),
                        false => visit(&mut table, pair, Bitboard::single(walker), &mut open),
                    }
                },
            )?;
        }
        Ok(table)
    }

    #[inline(always)]
    fn index(&self, pair: [usize; 2]) -> usize {
        usize::from(self.ranks[pair[0]]) * self.floor_cells + usize::from(self.ranks[pair[1]])
    }

    #[inline(always)]
    pub fn get(&self, pair: [usize; 2]) -> Bitboard<N> {
        self.walkers[self.index(pair)]
    }

    /// The cells on which a block may ever stand.
    pub fn live_squares(&self, warehouse: &Warehouse<N>) -> Bitboard<N> {
        let floor = warehouse.floor.cells();
        floor.clone().filter(|&cell| floor.clone().any(|other| !self.get([cell, other]).is_empty())).collect()
    }

    /// Whether a winning route may pass through the state after `shove`, given that it may through the
    /// state before. Only the pairs with the moved block have changed.
    #[inline(always)]
    pub fn admits(&self, shove: Shove<N>) -> bool {
        // With no early way out, there is no branch to mispredict.
        let allowed =
            partners(shove.blocks, shove.moved).map(|other| self.allows([shove.moved, other], shove.walker));
        allowed.fold(true, |all, allows| all & allows)
    }

    /// The same for a block that has `moved` among `others`, which need not be all of them.
    #[inline(always)]
    pub fn admits_among(&self, moved: usize, others: Bitboard<N>, walker: usize) -> bool {
        others.cells().all(|other| self.allows([moved, other], walker))
    }

    #[inline(always)]
    fn allows(&self, pair: [usize; 2], walker: usize) -> bool {
        self.walkers[self.index(pair)].has(walker)
    }
}

/// The other blocks; or `block` itself, where it is the only one.
#[inline(always)]
fn partners<const N: usize>(blocks: Bitboard<N>, block: usize) -> impl Iterator<Item = usize> {
    let others = blocks & !Bitboard::single(block);
    if others.is_empty() { blocks } else { others }.cells()
}
