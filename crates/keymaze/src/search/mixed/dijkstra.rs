//! Dijkstra's search over fixed moves, for the objectives under which they differ in cost.

use super::frontier::Frontier;
use super::ports::WaypointPorts;
use crate::graph::Pose;
use crate::graph::{FixedMoves, Leg};
use crate::level::{Direction, Objective, Spot};
use crate::limits::{Budget, Stop};
use crate::search::a_star::Cost;
use crate::space::Id;

type Moves<'a> = FixedMoves<'a, WaypointPorts<'a>>;

/// A walker at rest: its spot, and in the low bits, where turns are counted, its last direction.
type Rest = u32;

/// A search's source goes by a spot off the map, since it may have no last direction.
const SOURCE: Rest = 0;

/// So that a [`Link`] fits its type.
pub(super) const MAX_RESTS: usize = 1 << 28;

/// The last move of a path: the rest that it leaves, and its direction.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Link(u32);

impl Link {
    const NONE: Link = Link(u32::MAX);

    #[inline(always)]
    fn new(from: Rest, direction: Direction) -> Link {
        Link(from << 3 | direction as u32)
    }
}

pub(super) struct Dijkstra {
    direction_bits: u32,
    /// The last move of the best way to each rest, and what that way costs.
    links: Vec<Link>,
    costs: Vec<Cost>,
    /// The rests that the latest search has met.
    seen: Vec<Rest>,
    open: Frontier,
    /// The best way to each port that it has met, and for each port its index there, if that entry is its own.
    to_ports: Vec<(Id, Cost, Link)>,
    port_indices: Vec<u32>,
}

impl Dijkstra {
    pub fn new(moves: &Moves<'_>) -> Result<Self, Stop> {
        let (game, budget) = (moves.game, moves.budget);
        let direction_bits =
            if moves.objective == Objective::Turns { game.rules.moves().len().ilog2() } else { 0 };
        let rests = game.grid.bytes().len() << direction_bits;
        let (links, costs) = (budget.filled(Link::NONE, rests)?, budget.filled(Cost::NEVER, rests)?);
        let (seen, open, to_ports, port_indices) = Default::default();
        Ok(Dijkstra { direction_bits, links, costs, seen, open, to_ports, port_indices })
    }

    /// Finds the best ways to the ports that cost at most `ceiling`.
    pub fn search(&mut self, moves: &mut Moves<'_>, from: Pose, ceiling: Cost) -> Result<(), Stop> {
        let (mask, directions) = ((1 << self.direction_bits) - 1, moves.game.rules.moves());
        self.to_ports.clear();
        self.seen.drain(..).for_each(|rest| self.links[rest as usize] = Link::NONE);
        self.open.clear();
        self.relax(moves, SOURCE, (from.at, from.chosen), Cost::default(), directions)?;
        while let Some((cost, rest)) = self.open.pop().filter(|&(cost, _)| cost < ceiling) {
            if cost > self.costs[rest as usize] {
                continue;
            }
            // Only the cheapest way to a spot is worth turning from.
            let is_cheaper =
                |other: Rest| self.links[other as usize] != Link::NONE && self.costs[other as usize] < cost;
            let (at, last) = (rest >> self.direction_bits, (rest & mask) as usize);
            let onward = if (rest & !mask..=rest | mask).any(is_cheaper) {
                &directions[last..=last]
            } else {
                directions
            };
            self.relax(moves, rest, (at, (mask != 0).then_some(directions[last])), cost, onward)?;
        }
        Ok(())
    }

    /// Each port that the search has met, with its cost.
    pub fn ports(&self) -> impl Iterator<Item = (Id, Cost)> {
        self.to_ports.iter().map(|&(port, cost, _)| (port, cost))
    }

    /// The moves to one of them, from the last to the first.
    pub fn trace_back(&self, port: Id) -> impl Iterator<Item = Direction> {
        let (_, _, last) = self.to_ports[self.port_indices[port as usize] as usize];
        let before = |link: &Link| Some(self.links[link.0 as usize >> 3]).filter(|&link| link != Link::NONE);
        std::iter::successors(Some(last), before).map(|link| Direction::ALL[link.0 as usize & 7])
    }

    #[inline(always)]
    fn relax(
        &mut self,
        moves: &mut Moves<'_>,
        rest: Rest,
        (at, chosen): (Spot, Option<Direction>),
        cost: Cost,
        onward: &[Direction],
    ) -> Result<(), Stop> {
        let (budget, mask) = (moves.budget, (1 << self.direction_bits) - 1);
        budget.work(8)?;
        moves.learn(at)?;
        for &direction in onward {
            let (link, is_turn) = (Link::new(rest, direction), chosen.is_some_and(|last| last != direction));
            let cost = cost + Cost::of_move(moves.objective, is_turn) + Cost(moves.cost(at, direction), 0);
            let to = match moves.leg(at, direction) {
                Leg::To(spot) => spot << self.direction_bits | direction as Rest & mask,
                Leg::Port(port) => {
                    self.offer(port, cost, link, budget)?;
                    continue;
                }
                Leg::Nowhere => continue,
            };
            let is_new = self.links[to as usize] == Link::NONE;
            if is_new {
                budget.push(&mut self.seen, to)?;
            }
            if is_new || cost < self.costs[to as usize] {
                (self.links[to as usize], self.costs[to as usize]) = (link, cost);
                self.open.push(cost, to, (mask != 0).then_some(is_turn), budget)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn offer(&mut self, port: Id, cost: Cost, link: Link, budget: &Budget) -> Result<(), Stop> {
        while self.port_indices.len() <= port as usize {
            budget.push(&mut self.port_indices, 0)?;
        }
        let index = &mut self.port_indices[port as usize];
        match self.to_ports.get_mut(*index as usize).filter(|known| known.0 == port) {
            Some(known) if cost < known.1 => *known = (port, cost, link),
            Some(_) => {}
            None => {
                *index = self.to_ports.len() as u32;
                budget.push(&mut self.to_ports, (port, cost, link))?;
            }
        }
        Ok(())
    }
}
