//! Tours of few items: a table over every set of items, as Held and Karp proposed.
//!
//! Exact, because the cheapest way on from a place depends only on the set of items still to visit,
//! and the table tries every stop of every such item as the next.

use crate::limits::{Budget, Stop};
use crate::search::bounds::tour::{FAR, Tour};

/// The stops of a best tour, in order.
pub(super) fn solve(tour: &Tour, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
    let (stops, all) = (tour.stops(), tour.all_items() as usize);
    let places = (stops + 1).next_multiple_of(4);
    let column = |target: usize| (0..places).map(move |place| tour.cost(place.min(stops), target) as i32);
    let into: Vec<i32> = (0..stops).flat_map(column).collect();

    // `to_go[left * places + place]` is the cost from `place` with the items `left` still to visit.
    let mut to_go = budget.filled(FAR as i32, (all + 1) * places)?;
    to_go.iter_mut().zip(column(stops)).for_each(|(cost, finish)| *cost = finish);
    for left in 1..=all {
        budget.work(stops)?;
        let (smaller, row) = to_go.split_at_mut(left * places);
        for (stop, &item) in tour.items.iter().enumerate().filter(|&(_, &item)| left >> item & 1 == 1) {
            let after = smaller[(left ^ 1 << item) * places + stop];
            for (best, &cost) in row[..places].iter_mut().zip(&into[stop * places..]) {
                *best = (cost + after).min(*best);
            }
        }
    }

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
