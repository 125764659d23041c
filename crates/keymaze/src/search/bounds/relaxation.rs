//! A lower bound on the moves left, from a relaxation in which barriers depend on nothing.
//!
//! Let the walker choose, at every door, lock and gate, whether to pass or to stop against it. Every real
//! move is still a move, and now nothing depends on what is held, so distances can be worked out once.
//! Those to each way over a required pickup make a [`Tour`], whose bound holds for the real level too.
//! Pickups past the first 64 things are left out, which can only lower the bound.

use std::collections::VecDeque;

use super::lagrangian::LagrangianBound;
use super::tour::{FAR, Tour};
use crate::bits::bits;
use crate::level::{Contents, Direction, Feature, Goal, Held, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Event, Game, Progress, Tally, Walker, ignore_events};

pub(crate) const HANDLES: Contents = Contents::FIXED_MOVES.with_tiles(&[Kind::Gem]).with(&[
    Feature::RequiredPickups,
    Feature::ChangingBarriers,
    Feature::Over64Things,
]);

/// A walker at a spot: sliding in one of the directions, or at rest.
type Node = u32;

pub(crate) struct Relaxation {
    pub tour: Tour,
    /// The bit of each of the tour's items.
    items: Vec<usize>,
    /// For each spot, the fewest moves from rest there to each of the tour's targets.
    from_rest: Vec<u32>,
}

impl Relaxation {
    /// Or the spot of a required pickup that cannot be reached even in the relaxation.
    pub fn new(game: Game<'_>, budget: &Budget) -> Result<Result<Relaxation, Spot>, Stop> {
        let (grid, ways) = (game.grid, game.rules.moves().len());
        let node = |spot: Spot, way: usize| spot * (ways as u32 + 1) + way as u32;
        let (edges, reached) = explore(game, node, budget)?;
        let nodes_at = |spot: Spot| {
            let ways = if game.level.is_slippery(grid.cell(spot)) { 0..ways } else { ways..ways + 1 };
            ways.map(move |way| node(spot, way)).filter(|&node| reached[node as usize])
        };
        let items: Vec<usize> = bits(game.things.required.as_held()).collect();
        if let Some(spot) = items
            .iter()
            .map(|&bit| game.things.spot(bit))
            .filter(|&spot| nodes_at(spot).next().is_none())
            .min()
        {
            return Ok(Err(spot));
        }
        let stops = items
            .iter()
            .enumerate()
            .flat_map(|(item, &bit)| nodes_at(game.things.spot(bit)).map(move |node| (item, node)));
        let (of_stops, mut places): (Vec<usize>, Vec<Node>) = stops.unzip();
        let finish = places.len();
        places.push(node(game.start(), ways));

        let mut tour = Tour::new(of_stops, places.len());
        let mut from_rest = budget.filled(FAR, grid.bytes().len() * (finish + 1))?;
        let mut first_edge = budget.filled(edges.len() as u32, reached.len())?;
        edges.iter().enumerate().rev().for_each(|(index, &(to, _))| first_edge[to as usize] = index as u32);
        let mut moves = budget.filled(FAR, reached.len())?;
        for target in 0..=finish {
            let exits = grid.marks_of(Kind::Exit).flat_map(|exit| nodes_at(exit.spot));
            let mut open: VecDeque<Node> =
                if target < finish { [places[target]].into() } else { exits.collect() };
            moves.fill(if target == finish && game.rules.goal == Goal::Collect { 0 } else { FAR });
            open.iter().for_each(|&node| moves[node as usize] = 0);
            while let Some(to) = open.pop_front() {
                budget.work(4)?;
                for &(_, from) in
                    edges[first_edge[to as usize] as usize..].iter().take_while(|edge| edge.0 == to)
                {
                    let is_move = from as usize % (ways + 1) == ways;
                    if moves[to as usize] + u32::from(is_move) < moves[from as usize] {
                        moves[from as usize] = moves[to as usize] + u32::from(is_move);
                        if is_move { open.push_back(from) } else { open.push_front(from) }
                    }
                }
            }
            places
                .iter()
                .enumerate()
                .for_each(|(place, &node)| tour.costs_from_mut(place)[target] = moves[node as usize]);
            grid.spots().for_each(|spot| {
                from_rest[spot as usize * (finish + 1) + target] = moves[node(spot, ways) as usize]
            });
        }
        Ok(Ok(Relaxation { tour, items, from_rest }))
    }

    /// At most the moves that win from rest at `spot`; `None` where none do.
    pub fn estimate(&self, bound: &LagrangianBound<'_>, spot: Spot, held: Held) -> Option<u64> {
        let left = self.items.iter().rev().fold(0, |left, bit| left << 1 | !held >> bit & 1);
        let finish = self.tour.stops();
        let moves = &self.from_rest[spot as usize * (finish + 1)..][..=finish];
        if left == 0 {
            return (moves[finish] < FAR).then(|| moves[finish].into());
        }
        let multipliers = bound.total(left);
        let stops = bits(left).flat_map(|item| self.tour.stops_of(item)).filter(|&stop| moves[stop] < FAR);
        stops.filter_map(|stop| Some(u64::from(moves[stop]) + bound.after(stop, left, multipliers)?)).min()
    }
}

/// Edges as (to, from), sorted, and which nodes the start reaches.
type Reached = (Vec<(Node, Node)>, Vec<bool>);

fn explore(game: Game<'_>, node: impl Fn(Spot, usize) -> Node, budget: &Budget) -> Result<Reached, Stop> {
    let (open_game, rest) = (game.without_goal().without_barriers(), game.rules.moves().len());
    let mut reached = budget.filled(false, game.grid.bytes().len() * (rest + 1))?;
    let (mut edges, mut open) = (Vec::new(), vec![(game.start(), rest)]);
    reached[node(game.start(), rest) as usize] = true;
    while let Some((at, way)) = open.pop() {
        budget.work(8)?;
        let headings = if way < rest { way..way + 1 } else { 0..rest * usize::from(game.can_leave(at)) };
        for heading in headings {
            let here = Walker::<Held> { at, heading: Direction::ALL[heading], facts: 0 };
            let (mut walker, mut may_block) = (here, false);
            let progress = open_game.advance(&mut walker, &mut Tally::default(), |event, _| {
                may_block |= matches!(event, Event::Entering { spot, .. } if game.grid.cell(spot).kind().is_barrier());
            });
            let resting = |mut walker: Walker<Held>| {
                open_game.conclude(&mut walker, Progress::Standing, Tally::ONE_CELL, ignore_events);
                (walker.at, rest)
            };
            let onward = match progress {
                Progress::Sliding => Some((walker.at, walker.heading as usize)),
                Progress::Standing => Some(resting(walker)),
                _ => None,
            };
            let stopped = (way < rest && (may_block || progress == Progress::Stays)).then(|| resting(here));
            for (spot, next) in onward.into_iter().chain(stopped) {
                budget.push(&mut edges, (node(spot, next), node(at, way)))?;
                if !std::mem::replace(&mut reached[node(spot, next) as usize], true) {
                    budget.push(&mut open, (spot, next))?;
                }
            }
        }
    }
    edges.sort_unstable();
    Ok((edges, reached))
}
