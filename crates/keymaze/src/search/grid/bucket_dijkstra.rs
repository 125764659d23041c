//! The solver for the least cost through a plain maze: Dijkstra's search with a bucket for each cost.
//!
//! Entering a cell costs the same from every side. So the first neighbour to be settled gives a cell
//! its least cost, and no cell is ever visited twice. The cheapest routes are then those on which every
//! step adds just its cell's cost; breadth-first search back over such steps finds one with the fewest moves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::reachability;
use super::visited::{self, CLOSED, FREE, visit};
use crate::level::{Contents, Direction, Feature, Grid, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Game, Move};
use crate::search::branchless_vec::{Appender, BranchlessVec};
use crate::search::incumbent::Incumbent;
use crate::search::unsolvable::{Answer, Unsolvable};

pub(in crate::search) const HANDLES: Contents =
    Contents::PLAIN_FLOOR.with(&[Feature::Over64Things, Feature::ThinWalls]);

/// In the visited grid, a cell on a cheapest route holds this plus the direction that leads on to the exit.
const ON_ROUTE: u8 = 16;

pub(in crate::search) fn solve(
    game: Game<'_>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Answer, Stop> {
    let route = budget.scoped(|| {
        let (visited, costs) = (visited::new(&game, budget)?, budget.filled(0, game.grid.bytes().len())?);
        let mut search = Search { game, budget, visited, costs };
        let exits = search.cheapest_exits(incumbent)?;
        (!exits.is_empty()).then(|| search.fewest_moves_to(exits)).transpose()
    })?;
    Ok(route.ok_or_else(|| reachability::with_door(game, Unsolvable::ExitUnreachable { door: None }, budget)))
}

struct Search<'a> {
    game: Game<'a>,
    budget: &'a Budget,
    visited: Vec<u8>,
    /// The low bits of each visited cell's least cost, which are enough to compare neighbours.
    costs: Vec<u32>,
}

impl Search<'_> {
    /// Visits every cell that costs no more to reach than the nearest exit, and returns those exits.
    fn cheapest_exits(&mut self, incumbent: &mut Incumbent) -> Result<Vec<Spot>, Stop> {
        let (grid, budget, start) = (self.game.grid, self.budget, self.game.start());
        // The costs that wait differ by at most the dearest cell's, so their buckets can form a ring.
        let ring = (usize::from(grid.greatest_cost()) + 1).next_power_of_two();
        let mut buckets = budget.filled(Vec::new(), ring)?;
        let (mut waiting_costs, mut found) = (BinaryHeap::from([Reverse(0u64)]), BranchlessVec::default());
        let (mut exits, mut exit_cost) = (Vec::new(), u64::MAX);
        (self.visited[start as usize], buckets[0]) = (1, vec![start]);

        while let Some(Reverse(cost)) = waiting_costs.pop().filter(|cost| cost.0 <= exit_cost) {
            incumbent.lower_bound = cost;
            let (bucket, directions) =
                (&mut buckets[cost as usize & (ring - 1)], self.game.rules.moves().len());
            found.clear();
            found.with_room(directions * bucket.len(), budget, |found| match directions {
                4 => visit_neighbours::<4>(grid, bucket, &mut self.visited, found),
                _ => visit_neighbours::<8>(grid, bucket, &mut self.visited, found),
            })?;
            bucket.clear();
            for &spot in found.iter() {
                let total = cost + u64::from(grid.cost(spot));
                self.costs[spot as usize] = total as u32;
                let bucket = &mut buckets[total as usize & (ring - 1)];
                if bucket.is_empty() {
                    waiting_costs.push(Reverse(total));
                }
                budget.push(bucket, spot)?;
                if grid.cell(spot).kind() == Kind::Exit && total <= exit_cost {
                    exits.truncate(if total < exit_cost { 0 } else { exits.len() });
                    exit_cost = total;
                    budget.push(&mut exits, spot)?;
                }
            }
        }
        Ok(exits)
    }

    /// Of the cheapest routes to any of `exits`, one with the fewest moves.
    fn fewest_moves_to(&mut self, exits: Vec<Spot>) -> Result<Vec<Move>, Stop> {
        let (grid, start, mut queue) = (self.game.grid, self.game.start(), exits);
        queue.iter().for_each(|&exit| self.visited[exit as usize] = CLOSED);
        let mut done = 0;
        while let Some(&to) = queue.get(done).filter(|_| self.visited[start as usize] < ON_ROUTE) {
            self.budget.work(4)?;
            for &direction in self.game.rules.moves() {
                let from = grid.stepped(to, direction.opposite(), 1);
                let is_new = (FREE + 1..ON_ROUTE).contains(&self.visited[from as usize]);
                let is_cheapest =
                    self.costs[from as usize].wrapping_add(grid.cost(to).into()) == self.costs[to as usize];
                if is_new && is_cheapest && !grid.is_walled(from, direction, to) {
                    self.visited[from as usize] = ON_ROUTE + direction as u8;
                    self.budget.push(&mut queue, from)?;
                }
            }
            done += 1;
        }
        let (mut route, mut at) = (Vec::new(), start);
        while let Some(&direction) = Direction::ALL.get(usize::from(self.visited[at as usize] - ON_ROUTE)) {
            self.budget.push(&mut route, direction.into())?;
            at = grid.stepped(at, direction, 1);
        }
        Ok(route)
    }
}

#[inline(never)]
fn visit_neighbours<const D: usize>(
    grid: &Grid,
    spots: &[Spot],
    visited: &mut [u8],
    found: &mut Appender<'_, Spot>,
) {
    let steps = grid.steps();
    for &spot in spots {
        for (way, &step) in steps[..D].iter().enumerate() {
            let next = spot.wrapping_add(step);
            if !grid.is_walled(spot, Direction::ALL[way], next) {
                visit(visited, next, way, found);
            }
        }
    }
}
