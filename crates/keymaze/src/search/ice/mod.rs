//! Levels with pickups in which nothing opens or closes, such as Swipe Bo: a tour of the ports.
//!
//! Order a route's pickups by when it first passes each; it passes each through one port of the
//! [`SlideGraph`]. From one port to the next it needs no move where the next lies further along the
//! same slide, and else at least the fewest moves from the end of that slide into the next port.
//! So no route beats the best [`Tour`] with those costs. That tour can also be played, since what it
//! picks up by the way blocks nothing. Hence it is a best route.

mod floods;
mod lanes;

use self::floods::Floods;
use self::lanes::Lanes;
use super::tour::{FAR, Flaw, Order, Tour};
use super::{Answer, Known, Why, walked};
use crate::graph::{DEAD, Node, SlideGraph};
use crate::level::{Spot, bits};
use crate::limits::Budget;
use crate::play::Game;
use crate::{Direction, Goal, Kind, Stop, Trigger};

/// Past this many exits, following each one's ports costs more than it saves.
const MAX_EXITS: usize = 256;

pub(super) fn solve(game: &Game<'_>, budget: &Budget, known: &mut Known) -> Result<Option<Answer>, Stop> {
    let rules = game.level.rules();
    let mut marked: Vec<Spot> = bits(game.required).map(|bit| game.items.spots[bit]).collect();
    let items = marked.clone();
    if (rules.goal, rules.finish) == (Goal::Exit, Trigger::Touch) {
        marked.extend(game.grid.marks_of(Kind::Exit).map(|mark| mark.spot).take(MAX_EXITS + 1));
        marked.sort_unstable();
    }
    if marked.len() > items.len() + MAX_EXITS {
        return Ok(None);
    }
    match rules.directions {
        4 => solve_on(game, &SlideGraph::<4>::new(game, marked, budget)?, &items, budget, known).map(Some),
        _ => solve_on(game, &SlideGraph::<8>::new(game, marked, budget)?, &items, budget, known).map(Some),
    }
}

/// Somewhere to go: the nodes from which one move passes it, or those at which it is met.
#[derive(Default)]
struct Target {
    from: Vec<(Node, Option<Direction>)>,
}

/// The fewest moves from a node to a target.
trait Distances {
    /// Fills `row` with the distance to each target, or [`FAR`].
    fn from(&mut self, source: Node, row: &mut [u32]) -> Result<(), Stop>;

    /// Appends a shortest way to `target`, which can be reached, to `route`.
    fn trace(&mut self, source: Node, target: usize, route: &mut Vec<Direction>) -> Result<(), Stop>;
}

fn solve_on<const D: usize>(
    game: &Game<'_>,
    graph: &SlideGraph<D>,
    items: &[Spot],
    budget: &Budget,
    known: &mut Known,
) -> Result<Answer, Stop> {
    // The stops are the ports on pickups, item by item. The exit is the target after them.
    let item_of = |port: usize| items.binary_search(&graph.ports[port].spot).ok();
    let mut stops: Vec<(usize, usize)> =
        (0..graph.ports.len()).filter_map(|port| Some((item_of(port)?, port))).collect();
    stops.sort_unstable();
    if let Some(item) = (0..items.len()).find(|&item| stops.iter().all(|stop| stop.0 != item)) {
        return Ok(Err(Why::Unreachable { item: items[item], door: None }));
    }
    let exit = stops.len();
    let mut target_of = vec![exit; graph.ports.len()];
    stops.iter().enumerate().for_each(|(stop, &(_, port))| target_of[port] = stop);
    let passes = |port: usize| {
        let mut targets: Vec<usize> = graph.onward(port).into_iter().map(|port| target_of[port]).collect();
        targets.sort_unstable();
        targets.dedup();
        targets
    };
    let passes: Vec<Vec<usize>> = (0..graph.ports.len()).map(passes).collect();
    let mut targets: Vec<Target> = (0..=exit).map(|_| Target::default()).collect();
    for entry in &graph.entries {
        for &target in &passes[entry.first_port] {
            budget.push(&mut targets[target].from, (entry.from, Some(entry.direction)))?;
        }
    }
    let rules = game.level.rules();
    if (rules.goal, rules.finish) == (Goal::Exit, Trigger::Stop) {
        for (node, _) in
            (0..).zip(graph.spots.iter()).filter(|&(_, &spot)| game.grid.cell(spot).kind() == Kind::Exit)
        {
            budget.push(&mut targets[exit].from, (node, None))?;
        }
    }
    if rules.goal == Goal::Exit && targets[exit].from.is_empty() {
        return Ok(Err(if rules.finish == Trigger::Stop {
            Why::CannotStop
        } else {
            Why::ExitUnreachable { door: None }
        }));
    }

    // The tour's places are the stops, then the start.
    let nodes: Vec<Node> =
        stops.iter().map(|&(_, port)| graph.ports[port].end).chain([SlideGraph::<D>::START]).collect();
    let mut distances: Box<dyn Distances> = match Lanes::new(graph, &targets, budget)? {
        Some(lanes) => Box::new(lanes),
        None => Box::new(Floods::new(graph, &targets, budget)?),
    };
    let mut tour = Tour::new(stops.iter().map(|&(item, _)| item).collect(), nodes.len());
    for (place, &node) in nodes.iter().enumerate() {
        let row = tour.costs_from_mut(place);
        distances.from(node, row)?;
        stops.get(place).into_iter().flat_map(|&(_, port)| &passes[port]).for_each(|&target| row[target] = 0);
        if rules.goal == Goal::Collect {
            row[exit] = if node == DEAD && rules.finish == Trigger::Stop { FAR } else { 0 };
        }
    }

    let mut route_of = |order: &[usize]| {
        let (mut route, mut place) = (Vec::new(), exit);
        for &target in order.iter().chain([&exit]) {
            if tour.cost(place, target) > 0 {
                distances.trace(nodes[place], target, &mut route)?;
            }
            place = target;
        }
        Ok::<_, Stop>(walked(route))
    };
    Ok(match tour.solve(budget)? {
        Ok(Order { stops, lower_bound, ended }) => {
            let route = budget.unhurried(|| stops.as_deref().map(&mut route_of).transpose());
            known.settle(ended, lower_bound, route)?.ok_or(Why::NoOrder)
        }
        Err(Flaw::Exclusive(first, second)) => Err(Why::Exclusive(items[first], items[second])),
        Err(Flaw::NoWayOn(item)) => Err(Why::NoWayOn(items[item])),
        Err(Flaw::NoOrder) => Err(Why::NoOrder),
    })
}
