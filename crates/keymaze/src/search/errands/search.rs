//! The search over errands, and the bounds that guide it.

use super::branches::Branches;
use super::network::Network;
use super::spurs::Spurs;
use super::ways::Ways;
use crate::graph::Landmarks;
use crate::level::{Held, MAX_WALKERS, bits};
use crate::limits::Budget;
use crate::search::Known;
use crate::search::best_first::{Cost, Guided, Search, Space, Step};
use crate::search::tour::{FAR, Prices, Tour};
use crate::{Move, Stop};

/// Where a tree keeps this much of the distances, its bound alone is given a wide first pass.
const MAZE_LIKE: f64 = 0.7;
const MAZE_WIDTH: usize = 2048;
const ROOM_WIDTH: usize = 16;

/// The fewest moves through a network that can be won.
pub(super) fn solve(
    mut network: Network,
    graph: &mut Landmarks<'_>,
    budget: &Budget,
    known: &mut Known,
) -> Result<Vec<Move>, Stop> {
    network.simplify();
    let network = &network;

    // The stops are the tiles that every win visits. The other places are pickups and starts.
    let pickups: Vec<usize> =
        (0..network.len()).filter(|&index| network.landmarks[index].gives != 0).collect();
    let gives = |landmark: usize| network.landmarks[landmark].gives;
    let (mut places, mut cut_off) = (Vec::new(), Vec::new());
    for &pickup in pickups
        .iter()
        .filter(|&&pickup| pickups.iter().all(|&other| other == pickup || gives(other) != gives(pickup)))
    {
        let without = network.reach(gives(pickup));
        if !without.wins {
            places.push(pickup);
            cut_off.push(!without.held & !gives(pickup));
        }
    }
    let stops = places.len();
    let stops_among = |held: Held| {
        (0..stops).filter(|&stop| gives(places[stop]) & held != 0).fold(0, |set, stop| set | 1 << stop)
    };
    let later: Vec<u64> = cut_off.into_iter().map(stops_among).collect();
    let others: Vec<usize> = pickups.iter().copied().filter(|pickup| !places.contains(pickup)).collect();
    places.extend(others.iter().chain(&network.starts));
    let starts: Vec<usize> = (pickups.len()..places.len()).collect();
    let exits: Vec<usize> = (0..network.len()).filter(|&index| network.landmarks[index].is_exit).collect();

    let ways = Ways::new(network, &places, budget);
    let mut tour = Tour::new((0..stops).collect(), places.len());
    for (place, &from) in places.iter().enumerate() {
        let row = tour.costs_from_mut(place);
        row.iter_mut().zip(&places).for_each(|(cost, &to)| *cost = ways.length(from, to));
        row[stops] = exits.iter().map(|&exit| ways.length(from, exit)).min().unwrap_or(0);
    }
    let length = |from: usize, to: usize| ways.length(places[from], places[to]);
    let are_apart = starts
        .iter()
        .all(|&first| starts.iter().all(|&second| first == second || length(first, second) == FAR));
    let branches: Vec<_> = starts
        .iter()
        .filter(|_| are_apart)
        .map(|&start| Branches::new(&tour, start, length, &later))
        .collect();
    let is_maze = are_apart && branches.iter().all(|tree| tree.fidelity > MAZE_LIKE);

    let spurs = Spurs::new(graph, &ways, &places[..stops], &[others, exits.clone()].concat())?;
    let own =
        |&start: &usize| if are_apart { tour.items_where(|stop| tour.cost(start, stop) < FAR) } else { 0 };
    let own = starts.iter().map(own).collect();

    let walkers = std::array::from_fn(|walker| starts.get(walker).map_or(0, |&start| start as u8));
    let mut search = Search::new(Errand { walkers, held: 0, left: tour.all_items(), kept: 0 });
    let mut space = Errands {
        network,
        tour: &tour,
        places,
        starts,
        exits,
        ways,
        spurs,
        own,
        offers: Vec::new(),
        branches,
        prices: None,
    };
    let ended = search.widen(&mut space, if is_maze { MAZE_WIDTH } else { ROOM_WIDTH }, budget);
    let route = budget.unhurried(|| {
        let mut route = Vec::new();
        for &(Errand { walkers, held, .. }, label) in search.best.iter().flat_map(|(_, path)| path) {
            let ([walker, to], mut steps) = (label.to_be_bytes(), Vec::new());
            let from = space.places[usize::from(walkers[usize::from(walker)])];
            for hop in space.ways.landmarks(from, to.into(), held)?.windows(2) {
                graph.trace(hop[0] as u8, hop[1] as u8, &mut steps)?;
            }
            route.extend(steps.into_iter().map(|direction| Move::new(walker, direction)));
        }
        Ok(route)
    });
    known
        .settle(ended, search.lower_bound, search.best.map(|_| route).transpose())
        .map(Option::unwrap_or_default)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Errand {
    /// The place of each walker.
    walkers: [u8; MAX_WALKERS],
    held: Held,
    /// The stops not yet visited, which follows from `held`.
    left: u64,
    /// The stops that were passed by, each of which must be the last of its walker; see [`Spurs`].
    kept: u64,
}

struct Errands<'a> {
    network: &'a Network,
    tour: &'a Tour,
    /// The landmark of each of the tour's places.
    places: Vec<usize>,
    starts: Vec<usize>,
    exits: Vec<usize>,
    ways: Ways<'a>,
    spurs: Spurs,
    /// For each walker, the stops that only it can reach, where no two can meet.
    own: Vec<u64>,
    offers: Vec<Offer>,
    /// A tree for each walker, where no two can meet.
    branches: Vec<Branches>,
    prices: Option<Prices<'a>>,
}

/// An errand that a walker could run.
#[derive(Clone, Copy)]
struct Offer {
    place: usize,
    length: u32,
    /// How much of it is a dead end.
    spur: u32,
}

impl Errands<'_> {
    fn gather_offers(&mut self, from: Errand, walker: usize, shut: u64) -> Result<(), Stop> {
        let (here, own) = (self.places[usize::from(from.walkers[walker])], self.own[walker]);
        let waiting = if from.left & own & !from.kept == 0 { 0 } else { from.kept };
        self.offers.clear();
        for place in bits(from.left & !waiting).chain(self.tour.stops()..self.starts[0]) {
            let is_new = self.network.landmarks[self.places[place]].gives & from.held == 0;
            let way = if is_new { self.ways.open(here, self.places[place], shut)? } else { None };
            // A walk over another new pickup is two errands, and the first is offered anyway.
            if let Some((way, _)) = way.filter(|(way, _)| way.passes & !from.held == 0) {
                let spur = if own == 0 { 0 } else { self.spurs.length(place, from.left) };
                self.offers.push(Offer { place, length: way.length, spur });
            }
        }
        // In the order of their dead ends' mouths, so that no two errands pass each other by.
        self.offers
            .sort_unstable_by_key(|offer| (i64::from(offer.length) - i64::from(offer.spur), offer.place));
        Ok(())
    }

    /// Up to two stops whose dead ends the offer with this index passes by.
    fn passed_by(&mut self, index: usize, shut: u64) -> Result<u64, Stop> {
        let (to, mut passed) = (self.offers[index], 0u64);
        for side in self.offers[..index].iter().filter(|side| side.spur > 0) {
            let is_on_the_way = |onward: u32| side.length + onward <= to.length + 2 * side.spur;
            let ends = (self.places[side.place], self.places[to.place]);
            if passed.count_ones() < 2
                && is_on_the_way(self.ways.length(ends.0, ends.1))
                && self.ways.open(ends.0, ends.1, shut)?.is_some_and(|(way, _)| is_on_the_way(way.length))
            {
                passed |= 1 << side.place;
            }
        }
        Ok(passed)
    }
}

impl Space for Errands<'_> {
    type State = Errand;

    fn expand(&mut self, from: Errand, steps: &mut Vec<Step<Errand>>) -> Result<(), Stop> {
        let (required, needs_exit, shut) =
            (self.network.required, self.network.needs_exit, self.ways.shut(from.held));
        for walker in 0..self.starts.len() {
            let label = |landmark: usize| u16::from_be_bytes([walker as u8, landmark as u8]);
            self.gather_offers(from, walker, shut)?;
            for index in 0..self.offers.len() {
                let (Offer { place, length, .. }, kept) =
                    (self.offers[index], from.kept | self.passed_by(index, shut)?);
                if (kept & self.own[walker]).count_ones() > u32::from(!needs_exit) {
                    continue;
                }
                let (landmark, others) = (self.places[place], !1u64.unbounded_shl(place as u32));
                let held = from.held | self.network.landmarks[landmark].gives;
                let mut to = Errand { held, left: from.left & others, kept: kept & others, ..from };
                to.walkers[walker] = place as u8;
                let wins = held & required == required && !needs_exit;
                steps.push(Step {
                    to: (!wins).then_some(to),
                    cost: Cost(length.into(), 0),
                    label: label(landmark),
                });
            }
            let here = self.places[usize::from(from.walkers[walker])];
            for &exit in self.exits.iter().filter(|_| from.held & required == required) {
                let way = self.ways.open(here, exit, shut)?;
                steps.extend(way.map(|(way, _)| Step {
                    to: None,
                    cost: Cost(way.length.into(), 0),
                    label: label(exit),
                }));
            }
        }
        Ok(())
    }

    fn estimate(&mut self, Errand { walkers, left, kept, .. }: Errand) -> Cost {
        let (places, finish) = (walkers.map(usize::from), self.tour.stops());
        let of_walker = |(tree, &place): (&Branches, &usize)| {
            tree.estimate(place, left, kept).unwrap_or(self.tour.cost(place, finish).into())
        };
        let on_trees = self.branches.iter().zip(&places).map(of_walker).fold(0, u64::saturating_add);
        let priced = self
            .prices
            .as_ref()
            .map_or(Some(0), |prices| prices.estimate(&places[..self.starts.len()], left));
        priced.map_or(Cost::NEVER, |priced| Cost(priced.max(on_trees), 0))
    }

    fn depth(&self, errand: Errand) -> u32 {
        errand.held.count_ones()
    }
}

impl Guided for Errands<'_> {
    fn sharpen(&mut self, ceiling: Option<u64>, rounds: usize, budget: &Budget) -> Result<(), Stop> {
        let prices = match &mut self.prices {
            Some(prices) => prices,
            none => none.insert(Prices::new(self.tour, self.starts.clone(), budget)?),
        };
        prices.sharpen(ceiling, rounds, budget)
    }
}
