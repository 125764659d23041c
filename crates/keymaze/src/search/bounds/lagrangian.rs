//! A Lagrangian lower bound on the rest of a tour, with no table over sets of items.
//!
//! Drop the rule that each item is visited once. Ask only for the right *number* of visits, and that
//! a walk does not come back to an item while it stays among that item's nearest neighbours (the
//! ng-routes of Baldacci, Mingozzi and Roberti). The cheapest such walk fits a small table, and every
//! real tour is such a walk, so it is a lower bound.
//!
//! Now give each item a multiplier. Subtract it at each visit of the item, and add it once for each item
//! left. A real tour's cost is unchanged, so the bound holds with any multipliers. Raising those of the
//! items that the cheapest walk misses, and lowering those that it repeats, brings the bound close to
//! the best tour.

use super::tour::{FAR, Tour};
use crate::bits::bits;
use crate::limits::{Budget, Stop};

/// How many neighbours an origin remembers, and the sets of them.
const NEAR: usize = 6;
const MEMORIES: usize = 1 << NEAR;

/// Costs and multipliers are counted in these parts of a move.
const SCALE: i64 = 256;
const NEVER: i64 = 1 << 56;

/// What an origin remembers. The sites of one item share theirs.
#[derive(Clone)]
struct Neighbourhood {
    items: Vec<usize>,
    /// For each neighbour and memory, the memory on arriving there.
    carried: Vec<[u8; MEMORIES]>,
    /// For each other item, the memory on arriving there.
    afar: Vec<Option<u8>>,
}

pub(crate) struct LagrangianBound<'a> {
    tour: &'a Tour,
    /// Where the walkers begin.
    starts: Vec<usize>,
    around: Vec<Neighbourhood>,
    multipliers: Vec<i64>,
    /// By visits left, then origin: the cheapest walk for each memory, less the multipliers of its visits.
    table: Vec<[i64; MEMORIES]>,
    step_size: f64,
}

fn scaled(cost: u32) -> i64 {
    if cost >= FAR { NEVER } else { i64::from(cost) * SCALE }
}

/// The cheapest split of `others.len() - 1` visits between one more walker and the rest. `others` and
/// `walk` give their costs by number of visits.
#[inline(always)]
fn together(others: &[i64], walk: impl Fn(usize) -> i64) -> i64 {
    others.iter().rev().enumerate().map(|(own, others)| others + walk(own)).fold(NEVER, i64::min)
}

fn in_moves(walks: i64, multipliers: i64) -> Option<u64> {
    (walks < NEVER / 2).then(|| ((walks + multipliers).max(0) as u64).div_ceil(SCALE as u64))
}

impl<'a> LagrangianBound<'a> {
    pub fn new(tour: &'a Tour, starts: Vec<usize>, budget: &Budget) -> Result<Self, Stop> {
        let from_others = |item: usize| {
            let others = (0..tour.origins()).filter(move |&origin| tour.items.get(origin) != Some(&item));
            others.flat_map(move |origin| tour.sites_of(item).map(move |site| tour.cost(origin, site)))
        };
        let multipliers = (0..tour.item_count())
            .map(|item| scaled(from_others(item).min().map_or(0, |cost| cost % FAR)))
            .collect();
        let table = budget.filled([NEVER; MEMORIES], (tour.item_count() + 1) * tour.origins())?;
        let mut bound = LagrangianBound {
            tour,
            starts,
            around: neighbourhoods(tour),
            multipliers,
            table,
            step_size: 1.0,
        };
        bound.fill(budget)?;
        Ok(bound)
    }

    /// At most the cost for walkers at `origins` to visit the items `left` and finish; `None` if they cannot.
    #[inline]
    pub fn estimate(&self, origins: &[usize], left: u64) -> Option<u64> {
        in_moves(self.walks(origins, left, left.count_ones() as usize), self.total(left))
    }

    /// The multipliers of the items `left`.
    #[inline]
    pub fn total(&self, left: u64) -> i64 {
        bits(left).map(|item| self.multipliers[item]).sum()
    }

    /// The [`estimate`](Self::estimate) after a visit to `site`, given the [`total`](Self::total) before it.
    #[inline]
    pub fn after(&self, site: usize, left: u64, total: i64) -> Option<u64> {
        let walk = self.walk(left.count_ones() as usize - 1, site, self.memory(site, left));
        in_moves(walk, total - self.multipliers[self.tour.items[site]])
    }

    /// Adjusts the multipliers for some rounds, by subgradient steps towards the cost of a known tour.
    pub fn take_subgradient_steps(
        &mut self,
        ceiling: Option<u64>,
        rounds: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (all, mut best, mut stalled) = (self.tour.all_items(), (i64::MIN, Vec::new()), 0);
        let mut direction = vec![0.0; self.multipliers.len()];
        for _ in 0..rounds {
            let walks = self.walks(&self.starts, all, self.multipliers.len());
            let bound = walks + self.multipliers.iter().sum::<i64>();
            let destination = ceiling.map_or(bound + bound / 8 + SCALE, |cost| cost as i64 * SCALE);
            if walks >= NEVER / 2 || bound > destination - SCALE {
                return Ok(());
            }
            if bound > best.0 {
                (best, stalled) = ((bound, self.multipliers.clone()), 0);
            } else if stalled == 4 {
                (self.step_size, stalled) = (self.step_size * 0.6, 0);
            } else {
                stalled += 1;
            }
            let mut missed = vec![1.0; self.multipliers.len()];
            self.starts
                .iter()
                .zip(self.shares())
                .flat_map(|(&start, visits)| self.visits(start, visits))
                .for_each(|item| missed[item] -= 1.0);
            if missed.iter().all(|&count| count == 0.0) {
                return Ok(());
            }
            direction.iter_mut().zip(missed).for_each(|(along, count)| *along = 0.7 * *along + count);
            let length = direction.iter().map(|along| along * along).sum::<f64>().max(1.0);
            let step = self.step_size * (destination - bound) as f64 / length;
            for (multiplier, along) in self.multipliers.iter_mut().zip(&direction) {
                *multiplier = (*multiplier + (step * along) as i64).clamp(-1 << 44, 1 << 44);
            }
            self.fill(budget)?;
        }
        self.multipliers = best.1;
        self.fill(budget)
    }

    #[inline]
    fn walk(&self, visits: usize, origin: usize, memory: usize) -> i64 {
        self.table[visits * self.around.len() + origin][memory % MEMORIES]
    }

    /// The neighbours of `origin` that have been visited.
    #[inline]
    fn memory(&self, origin: usize, left: u64) -> usize {
        self.around[origin]
            .items
            .iter()
            .rev()
            .fold(0, |memory, &item| memory << 1 | (!left >> item & 1) as usize)
    }

    /// The cheapest walks from all of `origins` that make so many `visits` between them.
    #[inline]
    fn walks(&self, origins: &[usize], left: u64, visits: usize) -> i64 {
        let walks_from = |origin: usize| {
            let memory = self.memory(origin, left);
            move |visits: usize| self.walk(visits, origin, memory)
        };
        let [first, between @ .., last] = origins else { return walks_from(origins[0])(visits) };
        // By visits, for the walkers so far.
        let mut best = [NEVER; 65];
        best.iter_mut().zip((0..=visits).map(walks_from(*first))).for_each(|(best, walk)| *best = walk);
        for walk in between.iter().map(|&origin| walks_from(origin)) {
            for total in (0..=visits).rev() {
                best[total] = together(&best[..=total], walk);
            }
        }
        together(&best[..=visits], walks_from(*last))
    }

    /// How many visits each walker makes on the cheapest walks from the starts.
    fn shares(&self) -> Vec<usize> {
        let (all, mut shares, mut visits) =
            (self.tour.all_items(), vec![0; self.starts.len()], self.multipliers.len());
        for walker in (1..self.starts.len()).rev() {
            let cost = |&own: &usize| {
                self.walks(&self.starts[..walker], all, visits - own) + self.walk(own, self.starts[walker], 0)
            };
            shares[walker] = (0..=visits).min_by_key(cost).unwrap_or(0);
            visits -= shares[walker];
        }
        shares[0] = visits;
        shares
    }

    /// The items on the cheapest walk from `origin`.
    fn visits(&self, mut origin: usize, count: usize) -> Vec<usize> {
        let mut memory = 0;
        let visit = |after: usize| {
            let around = &self.around[origin];
            let through = |(site, &item): (usize, &usize)| {
                let slot =
                    around.items.iter().position(|&near| near == item).filter(|slot| memory >> slot & 1 == 0);
                let carried =
                    usize::from(slot.map(|slot| around.carried[slot][memory]).or(around.afar[item])?);
                Some((
                    scaled(self.tour.cost(origin, site)) - self.multipliers[item]
                        + self.walk(after, site, carried),
                    site,
                    carried,
                ))
            };
            (_, origin, memory) = self.tour.items.iter().enumerate().filter_map(through).min()?;
            Some(self.tour.items[origin])
        };
        (0..count).rev().map_while(visit).collect()
    }

    fn fill(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (tour, origins) = (self.tour, self.around.len());
        (0..origins)
            .for_each(|origin| self.table[origin] = [scaled(tour.cost(origin, tour.sites())); MEMORIES]);
        for visits in 1..=tour.item_count() {
            budget.work(origins * 64)?;
            let (done, rows) = self.table.split_at_mut(visits * origins);
            let after = &done[(visits - 1) * origins..];
            for (origin, (row, around)) in rows.iter_mut().zip(&self.around).enumerate() {
                let costs = tour.costs_from(origin);
                let step = |site: usize| scaled(costs[site]) - self.multipliers[tour.items[site]];
                let afar = |(site, &item): (usize, &usize)| {
                    Some(step(site) + after[site][usize::from(around.afar[item]?) % MEMORIES])
                };
                row.fill(tour.items.iter().enumerate().filter_map(afar).fold(NEVER, i64::min));
                for (slot, (&item, carried)) in around.items.iter().zip(&around.carried).enumerate() {
                    for site in tour.sites_of(item) {
                        let (step, after) = (step(site), &after[site]);
                        for rest in 0..MEMORIES / 2 {
                            // Each memory without this neighbour.
                            let memory = (rest + (rest >> slot << slot)) % MEMORIES;
                            row[memory] =
                                row[memory].min(step + after[usize::from(carried[memory]) % MEMORIES]);
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

fn neighbourhoods(tour: &Tour) -> Vec<Neighbourhood> {
    let nearest = |origin: usize| {
        let own = tour.items.get(origin).copied();
        let origins = own.map_or(origin..origin + 1, |item| tour.sites_of(item));
        let gap = |item: usize| {
            let pairs =
                origins.clone().flat_map(|origin| tour.sites_of(item).map(move |site| (origin, site)));
            pairs
                .map(|(origin, site)| tour.cost(origin, site) + own.map_or(0, |_| tour.cost(site, origin)))
                .min()
        };
        let mut items: Vec<usize> = (0..tour.item_count()).filter(|&item| Some(item) != own).collect();
        items.sort_by_cached_key(|&item| gap(item));
        items.truncate(NEAR);
        items
    };
    let near: Vec<Vec<usize>> = (0..tour.origins()).map(nearest).collect();
    let neighbourhood = |(origin, items): (usize, &Vec<usize>)| {
        let own = tour.items.get(origin).copied();
        let bit_at = |item: usize, remembered: Option<usize>| {
            near[tour.sites_of(item).start]
                .iter()
                .position(|&near| Some(near) == remembered)
                .map_or(0, |slot| 1u8 << slot)
        };
        let carried = |&to: &usize| {
            let (always, moved): (_, Vec<u8>) =
                (bit_at(to, own), items.iter().map(|&item| bit_at(to, Some(item))).collect());
            std::array::from_fn(|memory| {
                bits(memory as u64).filter_map(|slot| moved.get(slot)).fold(always, |set, bit| set | bit)
            })
        };
        let afar = (0..tour.item_count())
            .map(|to| (Some(to) != own && !items.contains(&to)).then(|| bit_at(to, own)));
        Neighbourhood {
            items: items.clone(),
            carried: items.iter().map(carried).collect(),
            afar: afar.collect(),
        }
    };
    near.iter().enumerate().map(neighbourhood).collect()
}
