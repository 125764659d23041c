//! Good tours, by ruin and recreate: take some visits out of a tour, and put in the cheapest that make up for them.

use super::move_graph::START;
use super::network::{LAST_VISIT, Network};
use crate::limits::{Budget, Stop};
use crate::rng::Rng;
use crate::search::bounds::tour::FAR;

/// The most visits in a run that is taken out.
const MAX_RUN: usize = 8;

/// The temperature at the beginning and the end of annealing, in hundredths of the moves for each item.
const HOT: u64 = 90;
const COLD: u64 = 25;

/// In 64ths of a move: what an insertion gains for each item that it brings, and the chance that blurs its score.
const GAIN_PER_ITEM: i64 = 48;
const NOISE: usize = 64;

/// Some visits in their order, and how often they collect each item.
#[derive(Clone, Default)]
struct Order {
    visits: Vec<usize>,
    cost: u64,
    collected: Vec<u16>,
}

pub(super) struct LocalSearch<'a> {
    network: &'a Network<'a>,
    /// For each item, the visits that collect it.
    collectors: Vec<Vec<usize>>,
    rng: Rng,
    current: Order,
    /// The items that the order at hand lacks.
    lacking: Vec<u16>,
}

impl<'a> LocalSearch<'a> {
    /// `None` where some item has no visit.
    pub fn new(network: &'a Network<'a>, budget: &Budget) -> Result<Option<Self>, Stop> {
        let mut collectors = vec![Vec::new(); network.item_count];
        for (index, visit) in network.visits.iter().enumerate() {
            visit
                .items
                .iter()
                .try_for_each(|&item| budget.push(&mut collectors[usize::from(item)], index))?;
        }
        if collectors.iter().any(Vec::is_empty) {
            return Ok(None);
        }
        let (rng, lacking) = (Rng::new(0, 0), (0..network.item_count as u16).collect());
        let mut search = LocalSearch { network, collectors, rng, current: Order::default(), lacking };
        let mut first = Order { collected: vec![0; network.item_count], ..Order::default() };
        search.recreate(&mut first, budget)?;
        Ok(Some(LocalSearch { current: first, ..search }))
    }

    /// The tour at hand, with its cost.
    pub fn current(&self) -> (&[usize], u64) {
        (&self.current.visits, self.current.cost)
    }

    /// Tries a change. It keeps a worse tour too by chance, and the more rarely the fewer changes are `left` of `all`.
    pub fn try_change(&mut self, left: usize, all: usize, budget: &Budget) -> Result<(), Stop> {
        let mut order = self.current.clone();
        self.ruin(&mut order);
        self.recreate(&mut order, budget)?;
        let heat = COLD + (HOT - COLD) * left as u64 / all as u64;
        let chance = 256 * self.rng.tolerance() + self.rng.below(256) as u64;
        let allowance =
            self.current.cost % u64::from(FAR) * heat * chance / (100 * 256 * self.network.item_count as u64);
        if order.cost <= self.current.cost + allowance {
            self.current = order;
        }
        Ok(())
    }

    /// One of the gaps from which it is not far into the visit after this `gap`.
    fn gap_near(&mut self, visits: &[usize], gap: usize) -> usize {
        let (network, gaps) = (self.network, visits.len() + 1);
        let costs = network.costs_into(network.around_gap(visits, gap).1);
        let samples = (0..=gaps / 3).map(|_| self.rng.below(gaps)).filter(|&other| other != gap);
        samples.min_by_key(|&other| costs[network.around_gap(visits, other).0]).unwrap_or(gap)
    }

    /// Takes out up to three runs of visits that lie near each other. The parts between them may change places, or turn round.
    fn ruin(&mut self, order: &mut Order) {
        let first = self.rng.below(order.visits.len());
        let second = self.gap_near(&order.visits, first);
        let mut gaps = [first, second, self.gap_near(&order.visits, second)];
        let runs = match self.rng.below(10) {
            0..5 => {
                gaps.sort_unstable();
                order.visits[gaps[0]..gaps[2]].rotate_left(gaps[1] - gaps[0]);
                gaps[1] = gaps[0] + gaps[2] - gaps[1];
                3
            }
            5..7 => {
                order.visits[first.min(second)..first.max(second)].reverse();
                2
            }
            more => more - 6,
        };
        let mut is_out = vec![false; order.visits.len()];
        for &gap in &gaps[..runs] {
            let length = 1 + self.rng.below(MAX_RUN);
            let begin = gap.saturating_sub(self.rng.below(length + 1));
            is_out.iter_mut().skip(begin).take(length).for_each(|is_out| *is_out = true);
        }
        let mut is_out = is_out.into_iter();
        for visit in order.visits.extract_if(.., |_| is_out.next() == Some(true)) {
            for &item in self.network.visits[visit].items {
                order.collected[usize::from(item)] -= 1;
                self.lacking.extend((order.collected[usize::from(item)] == 0).then_some(item));
            }
        }
    }

    /// Puts in a visit for each item that is lacking, and then drops those that are no longer needed.
    fn recreate(&mut self, order: &mut Order, budget: &Budget) -> Result<(), Stop> {
        let network = self.network;
        let items_of = |visit: usize| network.visits[visit].items.iter().map(|&item| usize::from(item));
        while let Some(item) = self.rng.take(&mut self.lacking).map(usize::from) {
            if order.collected[item] == 0 {
                budget.work(self.collectors[item].len() * (4 + order.visits.len() / 4))?;
                let (visit, gap) = self.best_insertion(order, item);
                order.visits.insert(gap, visit);
                items_of(visit).for_each(|item| order.collected[item] += 1);
            }
        }
        order.visits.retain(|&visit| {
            let is_spare = items_of(visit).all(|item| order.collected[item] > 1);
            items_of(visit).for_each(|item| order.collected[item] -= u16::from(is_spare));
            !is_spare
        });
        order.cost = network.cost_of(&order.visits);
        budget.work(order.visits.len())
    }

    /// A visit that collects the item, and the gap for it.
    fn best_insertion(&mut self, order: &Order, item: usize) -> (usize, usize) {
        let (network, mut best) = (self.network, (i64::MAX, 0, 0));
        for &visit in &self.collectors[item] {
            let (into, own) = (network.costs_into(visit), &network.visits[visit]);
            let (mut before, mut least) = (START, (i64::MAX, 0));
            for (gap, &next) in order.visits.iter().chain([&LAST_VISIT]).enumerate() {
                let onward = network.costs_into(next);
                least = least.min((
                    i64::from(into[before]) + i64::from(onward[own.end]) - i64::from(onward[before]),
                    gap,
                ));
                before = network.visits[next].end;
            }
            let brought = own.items.iter().filter(|&&item| order.collected[usize::from(item)] == 0).count();
            let score = 64 * least.0 - GAIN_PER_ITEM * brought as i64 + self.rng.below(NOISE) as i64;
            best = best.min((score, visit, least.1));
        }
        (best.1, best.2)
    }
}
