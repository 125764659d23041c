//! The solver for the least cost through a plain maze: Dijkstra's search with a bucket for each cost.
//!
//! Entering a cell costs the same from every side. So the first neighbour to be settled gives a cell
//! its least cost, and no cell is ever visited twice. The cheapest routes are then those on which every
//! step adds just its cell's cost; breadth-first search back over such steps finds one with the fewest moves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use super::shut_doors;
use crate::graph::branchless_vec::{Appender, BranchlessVec};
use crate::graph::visited;
use crate::level::{Contents, Direction, Feature, Grid, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Game, Move};
use crate::search::incumbent::Incumbent;
use crate::search::unsolvable::{Answer, Unsolvable};

pub(in crate::search) const HANDLES: Contents =
    Contents::PLAIN_FLOOR.with(&[Feature::Over64Things, Feature::ThinWalls]);

/// All that the search knows of a cell. It is one word because the time goes in fetching it from memory.
#[derive(Clone, Copy, Default)]
struct Label(u32);

impl Label {
    /// Not yet visited, with the cell's own cost in the low bits.
    const FREE: u32 = 1 << 31;
    const FREE_EXIT: u32 = 1 << 30 | Label::FREE;
    /// With the low bits of its least cost, which are enough to compare neighbours.
    const VISITED: u32 = 1 << 29;
    const COST: u32 = (1 << 24) - 1;
    /// On a cheapest route, with the direction that leads on to the exit above the cost.
    const ON_ROUTE: u32 = 1 << 28;

    fn is(self, flags: u32) -> bool {
        self.0 & flags == flags
    }

    fn cost(self) -> u32 {
        self.0 & Label::COST
    }

    fn leading(self, direction: Direction) -> Label {
        Label(Label::ON_ROUTE | (direction as u32) << 24 | self.cost())
    }

    fn direction(self) -> Option<Direction> {
        self.is(Label::ON_ROUTE).then(|| Direction::ALL[(self.0 >> 24 & 7) as usize])
    }
}

pub(in crate::search) fn solve(
    game: Game<'_>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Answer, Stop> {
    let route = budget.scoped(|| {
        let mut labels = unvisited_labels(&game, budget)?;
        let exits = cheapest_exits(&game, &mut labels, budget, incumbent)?;
        (!exits.is_empty()).then(|| fewest_moves_to(&game, exits, &mut labels, budget)).transpose()
    })?;
    Ok(route.ok_or_else(|| shut_doors::with_door(game, Unsolvable::ExitUnreachable { door: None }, budget)))
}

fn unvisited_labels(game: &Game<'_>, budget: &Budget) -> Result<Vec<Label>, Stop> {
    let (cells, mut labels) = (visited::new(game, budget)?, Vec::new());
    budget.reserve(&mut labels, cells.len())?;
    labels.extend(cells.iter().zip(0..).map(|(&cell, spot)| {
        Label(select_unpredictable(cell == visited::FREE, Label::FREE | u32::from(game.grid.cost(spot)), 0))
    }));
    budget.refund(cells.capacity());
    game.grid.marks_of(Kind::Exit).for_each(|exit| labels[exit.spot as usize].0 |= Label::FREE_EXIT);
    Ok(labels)
}

/// Visits every cell that costs no more to reach than the nearest exit, and returns those exits.
fn cheapest_exits(
    game: &Game<'_>,
    labels: &mut [Label],
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Vec<Spot>, Stop> {
    let (grid, directions) = (game.grid, game.rules.moves().len());
    // The costs that wait differ by at most the dearest cell's, so their buckets can form a ring.
    let ring = (usize::from(grid.greatest_cost()) + 1).next_power_of_two();
    let mut buckets = budget.filled(Vec::new(), ring)?;
    let (mut waiting_costs, mut found) = (BinaryHeap::from([Reverse(0u64)]), BranchlessVec::default());
    let (mut exits, mut exit_cost) = (Vec::new(), u64::MAX);
    (labels[game.start() as usize], buckets[0]) = (Label(Label::VISITED), vec![game.start()]);

    while let Some(Reverse(cost)) = waiting_costs.pop().filter(|cost| cost.0 <= exit_cost) {
        incumbent.lower_bound = cost;
        let bucket = &mut buckets[cost as usize & (ring - 1)];
        budget.note_states(|| bucket.len());
        found.clear();
        found.with_room(directions * bucket.len(), budget, |found| match directions {
            4 => visit_neighbours::<4>(grid, bucket, cost as u32, labels, found),
            _ => visit_neighbours::<8>(grid, bucket, cost as u32, labels, found),
        })?;
        bucket.clear();
        for &(spot, label) in found.iter() {
            let total = cost + u64::from(label.cost());
            let bucket = &mut buckets[total as usize & (ring - 1)];
            if bucket.is_empty() {
                waiting_costs.push(Reverse(total));
            }
            budget.push(bucket, spot)?;
            if label.is(Label::FREE_EXIT) && total <= exit_cost {
                exits.truncate(if total < exit_cost { 0 } else { exits.len() });
                exit_cost = total;
                budget.push(&mut exits, spot)?;
            }
        }
    }
    Ok(exits)
}

/// Visits the free cells around `spots`, which are reached at `cost`, and lists them with their old labels.
#[inline(never)]
fn visit_neighbours<const D: usize>(
    grid: &Grid,
    spots: &[Spot],
    cost: u32,
    labels: &mut [Label],
    found: &mut Appender<'_, (Spot, Label)>,
) {
    let steps = grid.steps();
    for &spot in spots {
        for (direction, &step) in Direction::ALL.into_iter().zip(&steps[..D]) {
            let next = spot.wrapping_add(step);
            let old = labels[next as usize];
            let is_new = old.is(Label::FREE) & !grid.is_walled(spot, direction, next);
            let visited = Label(Label::VISITED | cost.wrapping_add(old.0) & Label::COST);
            labels[next as usize] = select_unpredictable(is_new, visited, old);
            found.push_if(is_new, (next, old));
        }
    }
}

/// Of the cheapest routes to any of `exits`, one with the fewest moves.
fn fewest_moves_to(
    game: &Game<'_>,
    exits: Vec<Spot>,
    labels: &mut [Label],
    budget: &Budget,
) -> Result<Vec<Move>, Stop> {
    let (grid, start, mut queue, mut done) = (game.grid, game.start(), exits, 0);
    queue.iter().for_each(|&exit| labels[exit as usize].0 &= Label::COST);
    while let Some(&to) = queue.get(done).filter(|_| !labels[start as usize].is(Label::ON_ROUTE)) {
        budget.work(4)?;
        let cost_before = labels[to as usize].cost().wrapping_sub(grid.cost(to).into()) & Label::COST;
        for &direction in game.rules.moves() {
            let from = grid.stepped(to, direction.opposite(), 1);
            let label = labels[from as usize];
            if label.is(Label::VISITED) && label.cost() == cost_before && !grid.is_walled(from, direction, to)
            {
                labels[from as usize] = label.leading(direction);
                budget.push(&mut queue, from)?;
            }
        }
        done += 1;
    }
    let (mut route, mut at) = (Vec::new(), start);
    while let Some(direction) = labels[at as usize].direction() {
        budget.push(&mut route, direction.into())?;
        at = grid.stepped(at, direction, 1);
    }
    Ok(route)
}
