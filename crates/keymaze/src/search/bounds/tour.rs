//! The problem of a tour: visit one site of each of up to 64 items, and then finish, at the least cost.

use std::ops::Range;

/// The cost of what cannot be done. Two of them add up without overflow.
pub(crate) const FAR: u32 = (1 << 30) - 1;

/// A tour goes from *origins* to *destinations*. The sites come first in both lists; the origins go on
/// with the starts, and the destinations end with the finish. Costs obey the triangle inequality,
/// unless [precedence](super::precedence) has taken trips out.
pub(crate) struct Tour {
    /// The item of each site, in rising order from 0.
    pub items: Vec<usize>,
    /// The first site of each item, and then the number of sites.
    first_sites: Vec<usize>,
    costs: Vec<u32>,
}

impl Tour {
    pub fn new(items: Vec<usize>, origins: usize) -> Self {
        let first_sites =
            (0..=items.len()).filter(|&site| site == 0 || items.get(site) != items.get(site - 1)).collect();
        Tour { costs: vec![FAR; origins * (items.len() + 1)], first_sites, items }
    }

    /// The number of sites, which is also the index of the finish and of the first start.
    pub fn sites(&self) -> usize {
        self.items.len()
    }

    pub fn origins(&self) -> usize {
        self.costs.len() / (self.sites() + 1)
    }

    pub fn sites_of(&self, item: usize) -> Range<usize> {
        self.first_sites[item]..self.first_sites[item + 1]
    }

    pub fn items_where(&self, wanted: impl Fn(usize) -> bool) -> u64 {
        (0..self.sites()).filter(|&site| wanted(site)).fold(0, |set, site| set | 1 << self.items[site])
    }

    pub fn item_count(&self) -> usize {
        self.items.last().map_or(0, |last| last + 1)
    }

    pub fn all_items(&self) -> u64 {
        u64::MAX.unbounded_shr(64 - self.item_count() as u32)
    }

    pub fn costs_from(&self, origin: usize) -> &[u32] {
        &self.costs[origin * (self.sites() + 1)..][..self.sites() + 1]
    }

    pub fn costs_from_mut(&mut self, origin: usize) -> &mut [u32] {
        let destinations = self.sites() + 1;
        &mut self.costs[origin * destinations..][..destinations]
    }

    pub fn cost(&self, origin: usize, destination: usize) -> u32 {
        self.costs_from(origin)[destination]
    }

    /// For each two items, at most what it costs to go from either to the other. They obey the triangle inequality.
    pub fn gaps(&self) -> Vec<Vec<u32>> {
        let count = self.item_count();
        let mut gaps = vec![vec![FAR; count]; count];
        for (from, &first) in self.items.iter().enumerate() {
            for (to, &second) in self.items.iter().enumerate() {
                let gap = if first == second { 0 } else { gaps[first][second].min(self.cost(from, to)) };
                (gaps[first][second], gaps[second][first]) = (gap, gap);
            }
        }
        for through in 0..count {
            for (first, second) in (0..count).flat_map(|first| (0..count).map(move |second| (first, second)))
            {
                gaps[first][second] = gaps[first][second].min(gaps[first][through] + gaps[through][second]);
            }
        }
        gaps
    }
}
