//! The cheapest chains of plain moves from a waypoint to each port: breadth-first search where every
//! move costs the same, and else Dijkstra's.

use super::frontier::Frontier;
use super::plain_moves::{Leg, PlainMoves};
use super::pose::{Pose, cost_of_move};
use crate::level::{Direction, Objective, Spot};
use crate::limits::{Budget, Stop};
use crate::search::a_star::Cost;
use crate::state::Id;

/// A walker at rest: its spot, and where turns are counted its last direction.
type Node = u32;

/// A search's source goes by a node off the map, since it may have no last direction.
const SOURCE: Node = 0;

/// The node that a move leaves, times 8, plus its direction.
type Link = u32;

const NO_LINK: Link = Link::MAX;

/// So that a link fits its type.
pub(super) const MAX_NODES: usize = 1 << 28;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub port: Id,
    /// Up to the port, without the tile that it faces.
    pub cost: Cost,
    last_move: Link,
}

/// The cheapest edge to each port that a search has met.
#[derive(Default)]
struct BestEdges {
    edges: Vec<Edge>,
    /// For each port the index of its edge, if the edge there does lead to it.
    indexes: Vec<u32>,
}

impl BestEdges {
    #[inline(never)]
    fn offer(&mut self, edge: Edge, budget: &Budget) -> Result<(), Stop> {
        while self.indexes.len() <= edge.port as usize {
            budget.push(&mut self.indexes, 0)?;
        }
        let index = &mut self.indexes[edge.port as usize];
        match self.edges.get_mut(*index as usize).filter(|known| known.port == edge.port) {
            Some(known) if edge.cost < known.cost => *known = edge,
            Some(_) => {}
            None => {
                *index = self.edges.len() as u32;
                budget.push(&mut self.edges, edge)?;
            }
        }
        Ok(())
    }
}

pub(super) struct PlainPaths<'a> {
    pub moves: PlainMoves<'a>,
    /// How many low bits of a node hold its direction.
    direction_bits: u32,
    /// The last move of the best way to each node, and where moves differ in cost, what that way costs.
    links: Vec<Link>,
    costs: Vec<Cost>,
    /// The nodes that the latest search has met, in order.
    seen: Vec<Node>,
    open: Frontier,
    best: BestEdges,
}

impl<'a> PlainPaths<'a> {
    pub fn new(moves: PlainMoves<'a>) -> Result<Self, Stop> {
        let (game, budget) = (moves.game, moves.budget);
        let direction_bits =
            if moves.objective == Objective::Turns { game.rules.moves().len().ilog2() } else { 0 };
        let nodes = game.grid.bytes().len() << direction_bits;
        let is_uniform = matches!(moves.objective, Objective::Moves | Objective::Keys);
        let (mut links, costs) =
            (budget.filled(NO_LINK, nodes)?, budget.filled(Cost::NEVER, if is_uniform { 0 } else { nodes })?);
        // Breadth-first search passes over a useless move as one to a spot that it has seen.
        links[Leg::USELESS.spot() as usize] = 0;
        let (seen, open, best) = Default::default();
        Ok(PlainPaths { moves, direction_bits, links, costs, seen, open, best })
    }

    pub fn edges(&mut self, from: Pose) -> Result<&[Edge], Stop> {
        self.search(from, Cost::NEVER)?;
        Ok(&self.best.edges)
    }

    /// Appends to `route` the moves that begin along an edge.
    pub fn trace(&mut self, from: Pose, edge: Edge, route: &mut Vec<Direction>) -> Result<(), Stop> {
        self.search(from, edge.cost)?;
        let (known, mut link) = (route.len(), edge.last_move);
        while link != NO_LINK {
            self.moves.budget.push(route, Direction::ALL[link as usize % 8])?;
            link = self.links[link as usize / 8];
        }
        route[known..].reverse();
        Ok(())
    }

    /// Finds the edges that cost at most `ceiling`.
    fn search(&mut self, from: Pose, ceiling: Cost) -> Result<(), Stop> {
        self.best.edges.clear();
        self.seen.drain(..).for_each(|node| self.links[node as usize] = NO_LINK);
        match from.sliding {
            Some(heading) => self.moves.slide_on(from, heading)?.map_or(Ok(()), |(port, cost)| {
                self.best.offer(Edge { port, cost: Cost(cost, 0), last_move: NO_LINK }, self.moves.budget)
            }),
            None if self.costs.is_empty() => self.breadth_first(from.at, ceiling),
            None => self.dijkstra(from, ceiling),
        }
    }

    fn breadth_first(&mut self, from: Spot, ceiling: Cost) -> Result<(), Stop> {
        let PlainPaths { moves, links, seen, best, .. } = self;
        let (budget, step, links) =
            (moves.budget, cost_of_move(moves.objective, false), links.as_mut_slice());
        budget.push(seen, SOURCE)?;
        let (mut cost, mut layer) = (Cost::default(), 0..1);
        while cost < ceiling && !layer.is_empty() {
            budget.work(layer.len())?;
            budget.reserve(seen, 8 * layer.len())?;
            cost = cost + step;
            for index in layer.clone() {
                let node = seen[index];
                for (link, leg) in (8 * node..).zip(moves.legs(if node == SOURCE { from } else { node })?) {
                    // A port is past the end of the spots.
                    match (links.get_mut(leg.spot() as usize), leg.port()) {
                        (Some(unseen @ &mut NO_LINK), _) => {
                            *unseen = link;
                            seen.push(leg.spot());
                        }
                        (None, Some(port)) => best.offer(Edge { port, cost, last_move: link }, budget)?,
                        _ => {}
                    }
                }
            }
            layer = layer.end..seen.len();
        }
        Ok(())
    }

    fn dijkstra(&mut self, from: Pose, ceiling: Cost) -> Result<(), Stop> {
        let (mask, directions) = ((1 << self.direction_bits) - 1, self.moves.directions);
        self.open.clear();
        self.relax(SOURCE, from.at, from.chosen, Cost::default(), directions)?;
        while let Some((cost, node)) = self.open.pop().filter(|&(cost, _)| cost < ceiling) {
            if cost > self.costs[node as usize] {
                continue;
            }
            // Only the cheapest way to a spot is worth turning from.
            let is_cheaper =
                |other: Node| self.links[other as usize] != NO_LINK && self.costs[other as usize] < cost;
            let (at, last) = (node >> self.direction_bits, (node & mask) as usize);
            let onward = if (node & !mask..=node | mask).any(is_cheaper) {
                &directions[last..=last]
            } else {
                directions
            };
            self.relax(node, at, (mask != 0).then_some(directions[last]), cost, onward)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn relax(
        &mut self,
        node: Node,
        at: Spot,
        chosen: Option<Direction>,
        cost: Cost,
        onward: &[Direction],
    ) -> Result<(), Stop> {
        let (budget, mask) = (self.moves.budget, (1 << self.direction_bits) - 1);
        budget.work(8)?;
        for &direction in onward {
            let (leg, link) = (self.moves.legs(at)?[direction as usize], 8 * node + direction as Link);
            let is_turn = chosen.is_some_and(|last| last != direction);
            let cost =
                cost + cost_of_move(self.moves.objective, is_turn) + Cost(self.moves.cost(at, direction), 0);
            if let Some(port) = leg.port() {
                self.best.offer(Edge { port, cost, last_move: link }, budget)?;
            } else if leg != Leg::USELESS {
                let to = leg.spot() << self.direction_bits | direction as Node & mask;
                let is_new = self.links[to as usize] == NO_LINK;
                if is_new {
                    budget.push(&mut self.seen, to)?;
                }
                if is_new || cost < self.costs[to as usize] {
                    (self.links[to as usize], self.costs[to as usize]) = (link, cost);
                    self.open.push(cost, to, (mask != 0).then_some(is_turn), budget)?;
                }
            }
        }
        Ok(())
    }
}
