//! The cheapest way to visit one stop of each item and then finish, given every cost between them.

mod many;
mod prices;
mod table;

use std::ops::Range;

pub(super) use prices::Prices;

use super::best_first::Search;
use crate::Stop;
use crate::level::bits;
use crate::limits::Budget;

/// The cost of what cannot be done. Two of them add up without overflow.
pub(super) const FAR: u32 = (1 << 30) - 1;

/// The most items for which a table over their sets is faster than a search.
const TABLE_ITEMS: usize = 13;

/// A tour goes from *places* to *targets*. The stops come first in both lists; the places go on
/// with the starts, and the targets end with the finish. Costs obey the triangle inequality.
pub(super) struct Tour {
    /// The item of each stop, in rising order from 0.
    items: Vec<usize>,
    /// The first stop of each item, and then the number of stops.
    first_stops: Vec<usize>,
    costs: Vec<u32>,
}

/// The stops of the best tour found, which is a best one unless a limit `ended` the search.
pub(super) struct Order {
    pub stops: Option<Vec<usize>>,
    pub lower_bound: u64,
    pub ended: Result<(), Stop>,
}

/// Why there is no tour.
pub(super) enum Flaw {
    Exclusive(usize, usize),
    NoWayOn(usize),
    NoOrder,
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

    fn item_count(&self) -> usize {
        self.items.last().map_or(0, |last| last + 1)
    }

    pub fn all_items(&self) -> u64 {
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

    /// Looks for a best tour from the first start.
    pub fn solve(&self, budget: &Budget) -> Result<Result<Order, Flaw>, Stop> {
        if let Some(flaw) = self.plain_flaw() {
            return Ok(Err(flaw));
        }
        if self.item_count() <= TABLE_ITEMS {
            let order = |stops| Order { stops: Some(stops), lower_bound: 0, ended: Ok(()) };
            return Ok(table::solve(self, budget)?.map(order).ok_or(Flaw::NoOrder));
        }
        if !many::exists(self, budget)? {
            return Ok(Err(Flaw::NoOrder));
        }
        let mut search = Search::new((self.stops() as u16, self.all_items()));
        let ended = many::solve(self, &mut search, budget);
        let visits = |pair: &[((u16, u64), u16)]| [pair[0].1, pair[1].0.0].map(usize::from);
        let stops = search.best.map(|(_, path)| path.windows(2).flat_map(visits).collect());
        Ok(Ok(Order { stops, lower_bound: search.lower_bound, ended }))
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
