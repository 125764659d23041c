//! Tours of few items: a table over every set of items, as Held and Karp proposed.
//!
//! Exact, because the cheapest way on from a place depends only on the set of items still to visit,
//! and the table tries every stop of every such item as the next.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8};

use crate::limits::{Budget, Stop};
use crate::search::bounds::tour::{FAR, Tour};

/// Rows of the table are whole vectors of this many costs.
const LANES: usize = 8;

/// The stops of a best tour, in order.
pub(super) fn solve(tour: &Tour, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
    let (stops, all) = (tour.stops(), tour.all_items() as usize);
    let places = (stops + 1).next_multiple_of(LANES);
    let column = |target: usize| (0..places).map(move |place| tour.cost(place.min(stops), target) as i32);
    let into: Vec<i32> = (0..stops).flat_map(column).collect();

    // `to_go[left * places + place]` is the cost from `place` with the items `left` still to visit.
    let mut to_go = budget.filled(FAR as i32, (all + 1) * places)?;
    budget.note_states(|| (all + 1) * (stops + 1));
    to_go.iter_mut().zip(column(stops)).for_each(|(cost, finish)| *cost = finish);
    // Each stop that may come next, with the cost after it.
    let mut choices = vec![(0, 0); stops];
    dispatch!(fearless_simd::Level::new(), simd => {
        for left in 1..=all {
            budget.work(stops)?;
            let mut count = 0;
            for (stop, &item) in tour.items.iter().enumerate() {
                choices[count] = (stop, to_go[(left & !(1 << item)) * places + stop]);
                count += left >> item & 1;
            }
            for first in (0..places).step_by(LANES) {
                let mut least = i32x8::splat(simd, FAR as i32);
                for &(stop, after) in &choices[..count] {
                    least = least.min(i32x8::from_slice(simd, &into[stop * places + first..][..LANES]) + after);
                }
                least.store_slice(&mut to_go[left * places + first..][..LANES]);
            }
        }
        Ok::<_, Stop>(())
    })?;

    let (mut order, mut left, mut place) = (Vec::new(), all, stops);
    while left != 0 {
        let through =
            |stop: usize| into[stop * places + place] + to_go[(left ^ 1 << tour.items[stop]) * places + stop];
        let next =
            (0..stops).filter(|&stop| left >> tour.items[stop] & 1 == 1).min_by_key(|&stop| through(stop));
        let Some(next) = next.filter(|&next| through(next) < FAR as i32) else { return Ok(None) };
        order.push(next);
        (left, place) = (left ^ 1 << tour.items[next], next);
    }
    Ok(Some(order))
}
