//! A best tour from the first start: by a table for few items, and by A* for many.

use super::{held_karp, tour_a_star};
use crate::bits::bits;
use crate::limits::{Budget, Stop};
use crate::search::a_star::Search;
use crate::search::bounds::tour::{FAR, Tour};
use crate::search::incumbent::Aim;

/// The most items for which a table over their sets is faster than a search.
const TABLE_ITEMS: usize = 13;

/// The sites of the best tour found, which is a best one unless a limit `ended` the search.
pub(super) struct Order {
    pub sites: Option<Vec<usize>>,
    pub lower_bound: u64,
    pub ended: Result<(), Stop>,
}

/// Why there is no tour.
pub(super) enum NoTour {
    /// Neither of these items leads to the other.
    Exclusive(usize, usize),
    /// Nothing finishes after this item.
    NoWayOn(usize),
    NoOrder,
}

pub(super) fn solve(tour: &Tour, aim: Aim, budget: &Budget) -> Result<Result<Order, NoTour>, Stop> {
    if let Some(obstacle) = plain_obstacle(tour) {
        return Ok(Err(obstacle));
    }
    if tour.item_count() <= TABLE_ITEMS {
        let order = |sites| Order { sites: Some(sites), lower_bound: 0, ended: Ok(()) };
        return Ok(held_karp::solve(tour, budget)?.map(order).ok_or(NoTour::NoOrder));
    }
    if !tour_a_star::exists(tour, budget)? {
        return Ok(Err(NoTour::NoOrder));
    }
    let mut search = Search::new((tour.sites() as u16, tour.all_items()), aim);
    let ended = tour_a_star::solve(tour, &mut search, budget);
    let visits = |pair: &[((u16, u64), u16)]| [pair[0].1, pair[1].0.0].map(usize::from);
    let sites = search.best.map(|(_, path)| path.windows(2).flat_map(visits).collect());
    Ok(Ok(Order { sites, lower_bound: search.lower_bound, ended }))
}

/// What rules out every tour and takes no search to see.
fn plain_obstacle(tour: &Tour) -> Option<NoTour> {
    let (mut leads_to, mut finishes) = (vec![0u64; tour.item_count()], 0u64);
    for (site, &item) in tour.items.iter().enumerate() {
        leads_to[item] |= 1 << item | tour.items_where(|other| tour.cost(site, other) < FAR);
        finishes |= u64::from(tour.cost(site, tour.sites()) < FAR) << item;
    }
    let rival = |item: usize| {
        bits(tour.all_items() & !leads_to[item]).find(|&other| leads_to[other] >> item & 1 == 0)
    };
    let mut items = 0..tour.item_count();
    let exclusive = items.clone().find_map(|item| Some(NoTour::Exclusive(item, rival(item)?)));
    exclusive.or_else(|| items.find(|&item| leads_to[item] & finishes == 0).map(NoTour::NoWayOn))
}
