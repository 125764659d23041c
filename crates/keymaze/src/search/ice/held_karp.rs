//! Tours of few items: a table over every set of items, as Held and Karp proposed.
//!
//! Exact, because the cheapest way on from an origin depends only on the set of items still to visit,
//! and the table tries every site of every such item as the next.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8};

use crate::limits::{Budget, Stop};
use crate::search::bounds::tour::{FAR, Tour};

/// Rows of the table are whole vectors of this many costs.
const LANES: usize = 8;

/// The sites of a best tour, in order.
pub(super) fn solve(tour: &Tour, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
    let (sites, all) = (tour.sites(), tour.all_items() as usize);
    let origins = (sites + 1).next_multiple_of(LANES);
    let column =
        |destination: usize| (0..origins).map(move |origin| tour.cost(origin.min(sites), destination) as i32);
    let into: Vec<i32> = (0..sites).flat_map(column).collect();

    // `to_go[left * origins + origin]` is the cost from `origin` with the items `left` still to visit.
    let mut to_go = budget.filled(FAR as i32, (all + 1) * origins)?;
    budget.note_states(|| (all + 1) * (sites + 1));
    to_go.iter_mut().zip(column(sites)).for_each(|(cost, finish)| *cost = finish);
    // Each site that may come next, with the cost after it.
    let mut choices = vec![(0, 0); sites];
    dispatch!(fearless_simd::Level::new(), simd => {
        for left in 1..=all {
            budget.work(sites)?;
            let mut count = 0;
            for (site, &item) in tour.items.iter().enumerate() {
                choices[count] = (site, to_go[(left & !(1 << item)) * origins + site]);
                count += left >> item & 1;
            }
            for first in (0..origins).step_by(LANES) {
                let mut least = i32x8::splat(simd, FAR as i32);
                for &(site, after) in &choices[..count] {
                    least = least.min(i32x8::from_slice(simd, &into[site * origins + first..][..LANES]) + after);
                }
                least.store_slice(&mut to_go[left * origins + first..][..LANES]);
            }
        }
        Ok::<_, Stop>(())
    })?;

    let (mut order, mut left, mut origin) = (Vec::new(), all, sites);
    while left != 0 {
        let through = |site: usize| {
            into[site * origins + origin] + to_go[(left ^ 1 << tour.items[site]) * origins + site]
        };
        let next =
            (0..sites).filter(|&site| left >> tour.items[site] & 1 == 1).min_by_key(|&site| through(site));
        let Some(next) = next.filter(|&next| through(next) < FAR as i32) else { return Ok(None) };
        order.push(next);
        (left, origin) = (left ^ 1 << tour.items[next], next);
    }
    Ok(Some(order))
}
