//! Which items of a tour can only be visited after which others.

use super::tour::{FAR, Tour};
use super::union_table::UnionTable;

pub(crate) struct Precedence {
    later: UnionTable,
}

impl Precedence {
    /// `later` gives for each item all those that cannot be visited before it.
    pub fn new(later: &[u64]) -> Self {
        Precedence { later: UnionTable::new(later) }
    }

    /// The items that must wait for one of `items`.
    #[inline]
    pub fn later_than(&self, items: u64) -> u64 {
        self.later.union(items)
    }

    /// Takes out of `tour` each trip that goes back to an earlier item, or past one that must come between.
    pub fn restrict(&self, tour: &mut Tour) {
        let (items, all) = (tour.items.clone(), tour.all_items());
        for origin in 0..tour.origins() {
            let own = items.get(origin).map_or(0, |item| 1 << item);
            let ahead = if own == 0 { all } else { self.later_than(own) };
            let (too_far, costs) = (self.later_than(ahead), tour.costs_from_mut(origin));
            for (cost, item) in costs.iter_mut().zip(&items) {
                if too_far >> item & 1 == 1 || self.later_than(1 << item) & own != 0 {
                    *cost = FAR;
                }
            }
            if ahead != 0 {
                costs[items.len()] = FAR;
            }
        }
    }
}
