//! A lower bound on the pushes: the cheapest way to give each block a target of its own, were it alone among the walls
//! and the frozen blocks.
//!
//! The matching gives each target a *price*. With any prices, the pushes are at least the sum of the prices and of each
//! block's *worth*: its least distance to a target, less that target's price.

use super::bitboard::Bitboard;
use super::pruning::Pruning;
use super::push_distances::{PushDistances, UNREACHABLE};
use super::warehouse::{Key, States};
use crate::limits::{Budget, Stop};
use crate::search::bounds::matching::Matching;
use crate::search::bounds::tour::FAR;
use crate::space::{Id, Interner};

pub(super) struct Assignment<'a, const N: usize> {
    pruning: Pruning<'a, N>,
    /// By the floor that frozen blocks leave to the walker.
    tables: Interner<Bitboard<N>, PushDistances<N>>,
    matching: Matching,
    /// For each target, its price at the start, or 0 until that is known. None is above 0. Beginning from
    /// these spares the matching most of its work.
    first_prices: Vec<i32>,
    /// For the latest state: its bound, its table, the stand of each block there, and the price of each target.
    bound: u32,
    table: Id,
    stands: Vec<usize>,
    prices: Vec<i32>,
}

impl<'a, const N: usize> Assignment<'a, N> {
    pub fn new(pruning: Pruning<'a, N>, budget: &Budget) -> Result<Self, Stop> {
        let (tables, matching, stands, prices) = Default::default();
        let first_prices = vec![0; pruning.warehouse.targets().len()];
        let mut assignment =
            Assignment { pruning, tables, matching, first_prices, bound: 0, table: 0, stands, prices };
        if assignment.bound(pruning.warehouse.start(), budget)?.is_some() {
            let targets = &assignment.tables.value(assignment.table).targets;
            targets
                .iter()
                .zip(&assignment.prices)
                .for_each(|(&rank, &price)| assignment.first_prices[rank] = price);
        }
        Ok(assignment)
    }

    /// `None` where some block or target is left without the other.
    pub fn bound(&mut self, states: States<N>, budget: &Budget) -> Result<Option<u32>, Stop> {
        let Pruning { warehouse, live, .. } = self.pruning;
        let frozen = self.pruning.frozen(states.blocks);
        let floor = match frozen.is_empty() {
            true => warehouse.floor,
            false => warehouse.flood(states.walkers, warehouse.floor & !frozen),
        };
        if (states.blocks ^ warehouse.targets()).meets(!floor) || states.blocks.meets(!live & floor) {
            return Ok(None);
        }
        self.table = match self.tables.find(&floor) {
            Some(known) => known,
            None => self.tables.insert(floor, PushDistances::new(warehouse, floor, live, budget)?, budget)?,
        };
        let (table, walker) = (self.tables.value(self.table), states.key().walker);
        self.stands.clear();
        self.stands.extend((states.blocks & floor).cells().map(|block| table.stand(block, walker)));
        self.prices.clear();
        self.prices.extend(table.targets.iter().map(|&rank| self.first_prices[rank]));

        let (count, stands, prices) = (self.stands.len(), &self.stands, &mut self.prices);
        budget.work(count * count / 2 + 8 * N)?;
        let cost = |row: usize, column: usize| match table.from(stands[row])[column] {
            UNREACHABLE => FAR,
            pushes => (i32::from(pushes) - prices[column]) as u32,
        };
        let Some(total) = self.matching.least_cost(count, count, cost) else { return Ok(None) };
        let total = total as i32 + prices.iter().sum::<i32>();
        prices
            .iter_mut()
            .enumerate()
            .for_each(|(column, price)| *price += self.matching.price(column) as i32);
        self.bound = total as u32;
        Ok(Some(self.bound))
    }

    /// The table and the prices of the latest state.
    pub fn latest(&self) -> (&PushDistances<N>, &[i32]) {
        (self.tables.value(self.table), &self.prices)
    }

    /// A bound by the prices of the latest state, `from`, once one block has moved from there.
    #[inline]
    pub fn after(&self, from: Key<N>, block: usize, moved: usize, walker: usize) -> Option<u32> {
        Some(self.bound.saturating_add_signed(self.worth(moved, walker)? - self.worth(block, from.walker)?))
    }

    /// By the prices of the latest state. `None` where it reaches no target.
    #[inline]
    pub fn worth(&self, block: usize, walker: usize) -> Option<i32> {
        let (table, prices) = self.latest();
        let pushes = table.from(table.stand(block, walker)).iter();
        let least = pushes.zip(prices).map(|(&pushes, price)| i32::from(pushes) - price).min()?;
        (least < i32::from(UNREACHABLE)).then_some(least)
    }
}
