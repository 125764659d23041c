//! The fewest moves from a node of a slide graph to each target.

use super::Target;
use crate::graph::{Node, Pile, SlideGraph};
use crate::limits::Budget;
use crate::search::tour::FAR;
use crate::{Direction, Stop};

pub(super) struct Distances<'a, const D: usize> {
    graph: &'a SlideGraph<D>,
    targets: &'a [Target],
    budget: &'a Budget,
    depths: Vec<u32>,
    queue: Pile<Node>,
}

impl<'a, const D: usize> Distances<'a, D> {
    pub fn new(graph: &'a SlideGraph<D>, targets: &'a [Target], budget: &'a Budget) -> Result<Self, Stop> {
        let mut queue = Pile::default();
        queue.make_room(graph.moves.len() + 1, budget)?;
        Ok(Distances { graph, targets, budget, depths: budget.filled(FAR, graph.moves.len())?, queue })
    }

    fn flood(&mut self, source: Node) -> Result<(), Stop> {
        let (depths, mut queue) = (self.depths.as_mut_slice(), std::mem::take(&mut self.queue));
        depths.fill(FAR);
        queue.clear();
        depths[source as usize] = 0;
        queue.push_if(true, source);
        let mut index = 0;
        while let Some(&node) = queue.get(index) {
            index += 1;
            self.budget.work(1)?;
            let depth = depths[node as usize] + 1;
            for &next in &self.graph.moves[node as usize] {
                let old = depths[next as usize];
                depths[next as usize] = old.min(depth);
                queue.push_if(old == FAR, next);
            }
        }
        self.queue = queue;
        Ok(())
    }

    fn nearest(&self, target: usize) -> Option<(u32, Node, Option<Direction>)> {
        let ways = self.targets[target].from.iter();
        ways.map(|&(node, last)| (self.depths[node as usize] + u32::from(last.is_some()), node, last)).min()
    }

    pub fn from(&mut self, source: Node, row: &mut [u32]) -> Result<(), Stop> {
        self.flood(source)?;
        for (target, cost) in row.iter_mut().enumerate() {
            *cost = self.nearest(target).map_or(FAR, |(cost, ..)| cost.min(FAR));
        }
        Ok(())
    }

    pub fn trace(&mut self, source: Node, target: usize, route: &mut Vec<Direction>) -> Result<(), Stop> {
        self.flood(source)?;
        let Some((cost, mut node, last)) = self.nearest(target) else { return Ok(()) };
        let first = route.len();
        self.budget.reserve(route, cost as usize)?;
        route.extend(last);
        for &before in self.queue.iter().rev() {
            if self.depths[before as usize] + 1 == self.depths[node as usize]
                && let Some(direction) =
                    self.graph.moves[before as usize].iter().position(|&next| next == node)
            {
                route.push(Direction::ALL[direction]);
                node = before;
            }
        }
        route[first..].reverse();
        Ok(())
    }
}
