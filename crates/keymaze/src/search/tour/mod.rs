//! The cheapest way to visit one stop of each item and then finish, given every cost between them.

mod table;

use super::Known;
use crate::Stop;
use crate::level::bits;
use crate::limits::Budget;

/// The cost of what cannot be done. Two of them add up without overflow.
pub(super) const FAR: u32 = (1 << 30) - 1;

/// A tour goes from *places* to *targets*. The stops come first in both lists; the places go on
/// with the starts, and the targets end with the finish. Costs obey the triangle inequality.
pub(super) struct Tour {
    /// The item of each stop, in rising order from 0.
    items: Vec<usize>,
    costs: Vec<u32>,
}

/// Why there is no tour.
pub(super) enum Flaw {
    Exclusive(usize, usize),
    NoWayOn(usize),
    NoOrder,
}

impl Tour {
    pub fn new(items: Vec<usize>, places: usize) -> Self {
        Tour { costs: vec![FAR; places * (items.len() + 1)], items }
    }

    /// The number of stops, which is also the index of the finish and of the first start.
    pub fn stops(&self) -> usize {
        self.items.len()
    }

    fn item_count(&self) -> usize {
        self.items.last().map_or(0, |last| last + 1)
    }

    fn all_items(&self) -> u64 {
        u64::MAX.unbounded_shr(64 - self.item_count() as u32)
    }

    fn costs_from(&self, place: usize) -> &[u32] {
        &self.costs[place * (self.stops() + 1)..][..self.stops() + 1]
    }

    pub fn costs_from_mut(&mut self, place: usize) -> &mut [u32] {
        let targets = self.stops() + 1;
        &mut self.costs[place * targets..][..targets]
    }

    pub fn cost(&self, place: usize, target: usize) -> u32 {
        self.costs_from(place)[target]
    }

    /// The stops of a best tour from the first start, in order.
    pub fn solve(&self, budget: &Budget, _known: &mut Known) -> Result<Result<Vec<usize>, Flaw>, Stop> {
        if let Some(flaw) = self.plain_flaw() {
            return Ok(Err(flaw));
        }
        Ok(table::solve(self, budget)?.ok_or(Flaw::NoOrder))
    }

    /// An item from which nothing finishes, or two items of which neither leads to the other.
    fn plain_flaw(&self) -> Option<Flaw> {
        let (mut leads_to, mut finishes) = (vec![0u64; self.item_count()], 0u64);
        for (stop, &item) in self.items.iter().enumerate() {
            let reached = self.items.iter().zip(self.costs_from(stop)).filter(|&(_, &cost)| cost < FAR);
            leads_to[item] |= reached.fold(1 << item, |set, (&other, _)| set | 1 << other);
            finishes |= u64::from(self.cost(stop, self.stops()) < FAR) << item;
        }
        let rival = |item: usize| {
            bits(self.all_items() & !leads_to[item]).find(|&other| leads_to[other] >> item & 1 == 0)
        };
        let exclusive = || (0..self.item_count()).find_map(|item| Some(Flaw::Exclusive(item, rival(item)?)));
        exclusive().or_else(|| {
            (0..self.item_count()).find(|&item| leads_to[item] & finishes == 0).map(Flaw::NoWayOn)
        })
    }
}
