//! Distances on a slide graph by breadth-first search from each node that is asked about. It takes
//! linear time, on a graph of any size.

use super::destinations::{Destination, DestinationDistances};
use super::slide_graph::{Node, SlideGraph};
use crate::graph::branchless_vec::{BATCH, BranchlessVec};
use crate::level::Direction;
use crate::limits::{Budget, Stop};
use crate::search::bounds::tour::FAR;

pub(super) struct Bfs<'a> {
    graph: &'a SlideGraph,
    destinations: &'a [Destination],
    budget: &'a Budget,
    depths: Vec<u32>,
    queue: BranchlessVec<Node>,
}

impl<'a> Bfs<'a> {
    pub fn new(
        graph: &'a SlideGraph,
        destinations: &'a [Destination],
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        Ok(Bfs {
            graph,
            destinations,
            budget,
            depths: budget.filled(FAR, graph.pairs.len())?,
            queue: BranchlessVec::default(),
        })
    }

    fn search(&mut self, source: Node) -> Result<(), Stop> {
        let (depths, graph, mut done) = (self.depths.as_mut_slice(), self.graph, 0);
        depths.fill(FAR);
        depths[source as usize] = 0;
        self.queue.clear();
        self.queue.push(source, self.budget)?;
        while done < self.queue.len() {
            self.queue.with_room(BATCH * Direction::ALL.len(), self.budget, |queue| {
                let last = done + BATCH;
                while let Some(node) = queue.get(done).filter(|_| done < last) {
                    let depth = depths[node as usize] + 1;
                    graph.moves(node).for_each(|(_, next)| {
                        let old = depths[next as usize];
                        depths[next as usize] = old.min(depth);
                        queue.push_if(old == FAR, next);
                    });
                    done += 1;
                }
            })?;
        }
        Ok(())
    }

    fn nearest(&self, destination: usize) -> Option<(u32, Node, Option<Direction>)> {
        let ways = self.destinations[destination].from.iter();
        ways.map(|&(node, last)| (self.depths[node as usize] + u32::from(last.is_some()), node, last)).min()
    }
}

impl DestinationDistances for Bfs<'_> {
    fn from(&mut self, source: Node, row: &mut [u32]) -> Result<(), Stop> {
        self.search(source)?;
        for (destination, cost) in row.iter_mut().enumerate() {
            *cost = self.nearest(destination).map_or(FAR, |(cost, ..)| cost.min(FAR));
        }
        Ok(())
    }

    fn trace(&mut self, source: Node, destination: usize, route: &mut Vec<Direction>) -> Result<(), Stop> {
        self.search(source)?;
        let Some((cost, mut node, last)) = self.nearest(destination) else { return Ok(()) };
        let first = route.len();
        self.budget.reserve(route, cost as usize)?;
        route.extend(last);
        for &before in self.queue.iter().rev() {
            if self.depths[before as usize] + 1 == self.depths[node as usize]
                && let Some((direction, _)) = self.graph.moves(before).find(|&(_, next)| next == node)
            {
                route.push(direction);
                node = before;
            }
        }
        route[first..].reverse();
        Ok(())
    }
}
