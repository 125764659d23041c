//! The solver for levels with pickups in which no barrier changes, such as Swipe Bo.
//!
//! Order a route's pickups by when it first passes each; it passes each through one port of the
//! [`SlideGraph`]. From one port to the next it needs no move where the next lies further along the
//! same slide, and else at least the fewest moves from the end of that slide into the next port.
//! So no route beats the best [`Tour`] with those costs. That tour can also be played, since what it
//! picks up by the way blocks nothing. Hence it is a best route.

use smallvec::SmallVec;

use super::best_tour::{self, NoTour, Order};
use super::bfs::Bfs;
use super::destinations::{Destination, DestinationDistances};
use super::exploration::explore;
use super::simd_sweeps::SimdSweeps;
use super::slide_graph::{DEAD, Node, SlideGraph};
use crate::level::{Contents, Feature, Goal, Kind, Spot, Trigger};
use crate::limits::{Budget, Stop};
use crate::play::{Game, Move};
use crate::search::bounds::tour::{FAR, Tour};
use crate::search::diagnosis;
use crate::search::incumbent::Incumbent;
use crate::search::unsolvable::{Answer, Unsolvable};

const HANDLES: Contents = Contents::FIXED_MOVES.with_tiles(&[Kind::Gem]).with(&[Feature::RequiredPickups]);

/// Past this many exits, following each one's ports costs more than it saves.
const MAX_EXITS: usize = 256;

pub(in crate::search) fn handles(game: &Game<'_>) -> bool {
    HANDLES.covers(game.contents) && exits_with_ports(game).nth(MAX_EXITS).is_none()
}

/// The exits that win when they are passed over.
fn exits_with_ports(game: &Game<'_>) -> impl Iterator<Item = Spot> {
    let win_on_touch = (game.rules.goal, game.rules.finish) == (Goal::Exit, Trigger::Touch);
    game.grid.marks_of(Kind::Exit).map(|exit| exit.spot).take_while(move |_| win_on_touch)
}

pub(in crate::search) fn solve(
    game: Game<'_>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Answer, Stop> {
    let mut items: Vec<Spot> = game.things.required.numbers().map(|thing| game.things.spot(thing)).collect();
    let mut marked: Vec<Spot> = items.iter().copied().chain(exits_with_ports(&game)).collect();
    items.sort_unstable();
    marked.sort_unstable();
    let graph = &explore(game, marked, budget)?;

    // The sites are the ports on pickups, item by item. The exit is the destination after them.
    let item_of = |port: usize| items.binary_search(&graph.ports[port].spot).ok();
    let mut sites: Vec<(usize, usize)> =
        (0..graph.ports.len()).filter_map(|port| Some((item_of(port)?, port))).collect();
    sites.sort_unstable();
    if let Some(item) = (0..items.len()).find(|&item| sites.iter().all(|site| site.0 != item)) {
        return Ok(Err(Unsolvable::ItemUnreachable { item: items[item], door: None }));
    }
    let exit = sites.len();
    let mut destination_of = vec![exit; graph.ports.len()];
    sites.iter().enumerate().for_each(|(site, &(_, port))| destination_of[port] = site);
    let passes = |port: usize| {
        let mut destinations: SmallVec<[usize; 4]> =
            graph.onward(port).map(|port| destination_of[port]).collect();
        destinations.sort_unstable();
        destinations.dedup();
        destinations
    };
    let passes: Vec<_> = (0..graph.ports.len()).map(passes).collect();
    let mut destinations: Vec<Destination> = (0..=exit).map(|_| Destination::default()).collect();
    for entry in &graph.entries {
        for &destination in &passes[entry.first_port] {
            budget.push(&mut destinations[destination].from, (entry.from, Some(entry.direction)))?;
        }
    }
    let rules = game.rules;
    if (rules.goal, rules.finish) == (Goal::Exit, Trigger::Stop) {
        graph.exits.iter().try_for_each(|&node| budget.push(&mut destinations[exit].from, (node, None)))?;
    }
    if rules.goal == Goal::Exit && destinations[exit].from.is_empty() {
        return Ok(Err(if rules.finish == Trigger::Stop {
            diagnosis::plainest(game, Unsolvable::CannotStopOnExit, budget)
        } else {
            Unsolvable::ExitUnreachable { door: None }
        }));
    }

    // The tour's origins are the sites, then the start.
    let nodes: Vec<Node> =
        sites.iter().map(|&(_, port)| graph.port_ends[port]).chain([SlideGraph::START]).collect();
    let mut distances: Box<dyn DestinationDistances> = match SimdSweeps::new(graph, &destinations, budget)? {
        Some(sweeps) => Box::new(sweeps),
        None => Box::new(Bfs::new(graph, &destinations, budget)?),
    };
    let mut tour = Tour::new(sites.iter().map(|&(item, _)| item).collect(), nodes.len());
    for (origin, &node) in nodes.iter().enumerate() {
        let row = tour.costs_from_mut(origin);
        distances.from(node, row)?;
        sites
            .get(origin)
            .into_iter()
            .flat_map(|&(_, port)| &passes[port])
            .for_each(|&destination| row[destination] = 0);
        if rules.goal == Goal::Collect {
            row[exit] = if node == DEAD && rules.finish == Trigger::Stop { FAR } else { 0 };
        }
    }

    let mut route_of = |order: &[usize]| {
        let (mut route, mut origin) = (Vec::new(), exit);
        for &destination in order.iter().chain([&exit]) {
            if tour.cost(origin, destination) > 0 {
                distances.trace(nodes[origin], destination, &mut route)?;
            }
            origin = destination;
        }
        Ok::<_, Stop>(route.into_iter().map(Move::from).collect())
    };
    Ok(match best_tour::solve(&tour, incumbent.aim, budget)? {
        Ok(Order { sites, lower_bound, ended }) => {
            let route = budget.unhurried(|| sites.as_deref().map(&mut route_of).transpose());
            incumbent.settle(ended, lower_bound, route)?.ok_or(Unsolvable::NoOrder)
        }
        Err(NoTour::Exclusive(first, second)) => Err(Unsolvable::Exclusive(items[first], items[second])),
        Err(NoTour::NoWayOn(item)) => Err(Unsolvable::NoWayOn(items[item])),
        Err(NoTour::NoOrder) => Err(Unsolvable::NoOrder),
    })
}
