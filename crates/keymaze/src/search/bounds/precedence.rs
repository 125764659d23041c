//! Which items of a tour can only be visited after which others.

use super::tour::{FAR, Tour};

pub(crate) struct Precedence {
    /// By byte of a set of items and its value: the items that come later than one of them.
    later: Vec<[u64; 256]>,
}

impl Precedence {
    /// `later` gives for each item all those that cannot be visited before it.
    pub fn new(later: &[u64]) -> Self {
        let table = |items: &[u64]| {
            let mut table = [0; 256];
            for value in 1..1usize << items.len() {
                table[value] = table[value & (value - 1)] | items[value.trailing_zeros() as usize];
            }
            table
        };
        Precedence { later: later.chunks(8).map(table).collect() }
    }

    /// The items that must wait for one of `items`.
    #[inline]
    pub fn later_than(&self, items: u64) -> u64 {
        self.later
            .iter()
            .zip(items.to_le_bytes())
            .fold(0, |set, (table, byte)| set | table[usize::from(byte)])
    }

    /// Takes out of `tour` each leg that goes back to an earlier item, or past one that must come between.
    pub fn restrict(&self, tour: &mut Tour) {
        let (items, all) = (tour.items.clone(), tour.all_items());
        for place in 0..tour.places() {
            let own = items.get(place).map_or(0, |item| 1 << item);
            let ahead = if own == 0 { all } else { self.later_than(own) };
            let (too_far, costs) = (self.later_than(ahead), tour.costs_from_mut(place));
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
