//! The problem of a tour: visit one stop of each of up to 64 items, and then finish, at the least cost.

use std::ops::Range;

/// The cost of what cannot be done. Two of them add up without overflow.
pub(crate) const FAR: u32 = (1 << 30) - 1;

/// A tour goes from *places* to *targets*. The stops come first in both lists; the places go on
/// with the starts, and the targets end with the finish. Costs obey the triangle inequality,
/// unless [precedence](super::precedence) has taken legs out.
pub(crate) struct Tour {
    /// The item of each stop, in rising order from 0.
    pub items: Vec<usize>,
    /// The first stop of each item, and then the number of stops.
    first_stops: Vec<usize>,
    costs: Vec<u32>,
}

impl Tour {
    pub fn new(items: Vec<usize>, places: usize) -> Self {
        let first_stops =
            (0..=items.len()).filter(|&stop| stop == 0 || items.get(stop) != items.get(stop - 1)).collect();
        Tour { costs: vec![FAR; places * (items.len() + 1)], first_stops, items }
    }

    /// The number of stops, which is also the index of the finish and of the first start.
    pub fn stops(&self) -> usize {
        self.items.len()
    }

    pub fn places(&self) -> usize {
        self.costs.len() / (self.stops() + 1)
    }

    pub fn stops_of(&self, item: usize) -> Range<usize> {
        self.first_stops[item]..self.first_stops[item + 1]
    }

    pub fn items_where(&self, wanted: impl Fn(usize) -> bool) -> u64 {
        (0..self.stops()).filter(|&stop| wanted(stop)).fold(0, |set, stop| set | 1 << self.items[stop])
    }

    pub fn item_count(&self) -> usize {
        self.items.last().map_or(0, |last| last + 1)
    }

    pub fn all_items(&self) -> u64 {
        u64::MAX.unbounded_shr(64 - self.item_count() as u32)
    }

    pub fn costs_from(&self, place: usize) -> &[u32] {
        &self.costs[place * (self.stops() + 1)..][..self.stops() + 1]
    }

    pub fn costs_from_mut(&mut self, place: usize) -> &mut [u32] {
        let targets = self.stops() + 1;
        &mut self.costs[place * targets..][..targets]
    }

    pub fn cost(&self, place: usize, target: usize) -> u32 {
        self.costs_from(place)[target]
    }
}
