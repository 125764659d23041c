//! A lower bound on what it takes to bring a block of its own to each of some cells, and then to finish.
//!
//! The pushes cost at least the cheapest matching of those cells with blocks, each block taken as alone on the map.
//! Where there is no matching, too many blocks are on dead squares or frozen.
//!
//! The walking between pushes is counted through a *potential*: a height for each cell, which no move lowers by more
//! than it costs. Take off each move's cost the height that it loses. Then no cost is negative, and a route's total
//! changes only by the heights of its ends. But a push uphill now also pays for the walk back down. Distances to or from
//! any cell are potentials, and the bound keeps those that say most at the start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::frozen::frozen;
use super::relaxed_level::{RelaxedLevel, is_stepwise};
use super::survey::Survey;
use crate::level::{Direction, Feature, Kind, Objective, Push, Spot};
use crate::limits::Stop;
use crate::play::{Facts, State, Tally};
use crate::search::a_star::Cost;
use crate::search::bounds::matching::Matching;
use crate::search::bounds::relaxation::{Way, Weight};
use crate::search::bounds::tour::FAR;
use crate::space::Id;

/// The potentials that are kept besides the flat one.
const POTENTIALS: usize = 2;

/// Potentials are tried for up to so many of the cells, and as many of the blocks.
const ANCHORS: usize = 4;

/// What a haul is measured by.
#[derive(Clone, Copy)]
struct Terms<'a> {
    survey: &'a Survey<'a>,
    weight: Weight,
}

pub(super) struct Haul<'a> {
    terms: Terms<'a>,
    /// A hole among them needs no block once it is filled.
    cells: Vec<Spot>,
    /// For each of them, the index of the name that its block must have, or 0.
    names: Vec<u32>,
    /// For each spot, the weight of finishing from there. Empty where it is not known where a last push leaves the walker.
    to_finish: Vec<u32>,
    /// The first is flat.
    tariffs: Vec<Tariff>,
    /// The indices of the cells that need a block, and whether all have one, as last [prepared](Self::prepare).
    open: Vec<usize>,
    is_done: bool,
    /// The cost of the flat matching, which for chains is more than the bound.
    pub matched: u64,
    matching: Matching,
}

/// The costs under one potential.
struct Tariff {
    /// For each spot; empty where it is flat.
    heights: Vec<i32>,
    /// For each stand, the cost to bring a block from there to each of the cells.
    costs: Vec<u32>,
    /// The least cost from a last push on, less the height there.
    afterwards: i64,
    /// That and the matching, as last prepared.
    total: i64,
}

impl Tariff {
    #[inline]
    fn height(&self, spot: Spot) -> i64 {
        self.heights.get(spot as usize).map_or(0, |&height| height.into())
    }
}

impl<'a> Haul<'a> {
    pub fn new(survey: &'a Survey<'a>, weight: Weight, cells: Vec<Spot>) -> Result<Self, Stop> {
        let (terms, game, relaxation) = (Terms { survey, weight }, &survey.game, &survey.level.relaxation);
        let walks_behind = is_stepwise(game) && game.rules.push == Push::Step;
        let is_by_cell = walks_behind && survey.objective != Objective::Turns && !cells.is_empty();
        let to_finish = if is_by_cell { terms.distances(Way::To, &relaxation.finishes)? } else { Vec::new() };
        let (tariffs, open, matching) = Default::default();
        let is_target = |cell: Spot| game.grid.cell(cell).kind() == Kind::Target;
        let names = cells
            .iter()
            .map(|&cell| if is_target(cell) { game.grid.name_at(cell) as u32 } else { 0 })
            .collect();
        let mut haul =
            Haul { terms, cells, names, to_finish, tariffs, open, is_done: true, matched: 0, matching };
        haul.tariffs = vec![haul.tariff(Vec::new())?];
        Ok(haul)
    }

    /// Adds the potentials that raise the bound at the start most.
    pub fn add_potentials(&mut self) -> Result<(), Stop> {
        let terms @ Terms { survey: Survey { game, level, budget, .. }, .. } = self.terms;
        if self.to_finish.is_empty() {
            return Ok(());
        }
        let beside =
            |&spot: &Spot| game.rules.moves().iter().find_map(|&way| level.rest(game.ahead(spot, way), None));
        let anchors = self.cells.iter().take(ANCHORS).chain(game.grid.blocks().iter().take(ANCHORS));
        let anchors =
            anchors.filter_map(beside).map(|anchor| vec![anchor]).chain([level.relaxation.finishes.clone()]);
        for anchor in Vec::from_iter(anchors) {
            for (way, sign) in [(Way::To, 1), (Way::From, -1)] {
                let distances = terms.distances(way, &anchor)?;
                let farthest =
                    distances.iter().copied().filter(|&distance| distance < FAR).max().unwrap_or(0);
                let heights =
                    distances.into_iter().map(|distance| sign * distance.min(farthest) as i32).collect();
                self.tariffs.push(self.tariff(heights)?);
                self.prepare(&game.starting_state())?;
                self.tariffs[1..].sort_by_key(|tariff| Reverse(tariff.total + tariff.height(game.start())));
                for dropped in self.tariffs.split_off(self.tariffs.len().min(1 + POTENTIALS)) {
                    budget.refund(
                        size_of_val(dropped.costs.as_slice()) + size_of_val(dropped.heights.as_slice()),
                    );
                }
            }
        }
        Ok(())
    }

    /// Works out the matchings for this state, and says whether there are any. They hold for all of its walk.
    pub fn prepare(&mut self, State { at, facts }: &State) -> Result<bool, Stop> {
        let (Survey { game, field, stands, budget, .. }, blocks, cells) =
            (self.terms.survey, facts.blocks(), &self.cells);
        let is_filled =
            |cell: Spot| game.grid.cell(cell).kind() == Kind::Hole && game.is_changed(cell, facts);
        self.open.clear();
        self.open.extend((0..cells.len()).filter(|&cell| !is_filled(cells[cell])));
        let fits = |cell: usize, name: u32| self.names[cell] == 0 || self.names[cell] == name;
        self.is_done =
            self.open.iter().all(|&cell| facts.block_on(cells[cell]).is_some_and(|name| fits(cell, name)));
        self.matched = 0;
        if self.is_done {
            return Ok(true);
        }
        let (open, frozen) = (&self.open, frozen(field, blocks));
        let rows: SmallVec<[usize; 16]> =
            blocks.iter().map(|&block| stands.of(block, *at) * cells.len()).collect();
        for tariff in &mut self.tariffs {
            budget.work(open.len() * blocks.len())?;
            let cost = |row: usize, block: usize| {
                let is_held_elsewhere = frozen[block] && blocks[block] != cells[open[row]];
                let may_go = !is_held_elsewhere && fits(open[row], facts.block_name(block));
                if may_go { tariff.costs[rows[block] + open[row]] } else { FAR }
            };
            let Some(mut pushes) = self.matching.least_cost(open.len(), blocks.len(), cost) else {
                return Ok(false);
            };
            if tariff.heights.is_empty() {
                self.matched = pushes;
            }
            if game.contents.has(Feature::Chains) {
                // One push may move them all, but each only once.
                let nearest =
                    |row: usize| (0..blocks.len()).map(|block| cost(row, block)).fold(FAR, u32::min);
                pushes = (0..open.len())
                    .map(|row| nearest(row).into())
                    .fold(pushes.div_ceil(blocks.len() as u64), u64::max);
            }
            tariff.total = pushes as i64 + tariff.afterwards;
        }
        Ok(true)
    }

    /// The bound for a walker `at` a cell, in the walk that was prepared for.
    #[inline]
    pub fn at(&self, at: Spot) -> u64 {
        let bounds =
            self.tariffs.iter().filter(|_| !self.is_done).map(|tariff| tariff.total + tariff.height(at));
        bounds.fold(0, i64::max) as u64
    }

    fn tariff(&self, heights: Vec<i32>) -> Result<Tariff, Stop> {
        let (Survey { game, field, stands, budget, .. }, count) = (self.terms.survey, self.cells.len());
        let costs = budget.filled(FAR, stands.len().saturating_mul(count))?;
        let mut tariff = Tariff { heights, costs, afterwards: 0, total: 0 };
        for (index, &cell) in self.cells.iter().enumerate() {
            let push_cost = |block: Spot, way: Direction| {
                let descent = tariff.height(game.ahead(block, way.opposite())) - tariff.height(block);
                (self.terms.push_cost(block, way) as i64 - descent).max(0) as u64
            };
            let costs = budget.scoped(|| self.terms.costs_to(cell, push_cost))?;
            tariff.costs.chunks_mut(count).zip(costs).for_each(|(row, cost)| row[index] = cost);
        }
        let last_pushes = self.cells.iter().flat_map(|&cell| {
            let before = game.rules.moves().iter().map(move |&way| (game.ahead(cell, way.opposite()), way));
            before.filter(|&(block, way)| field.at(block).block_leaves.has(way))
        });
        let onward = |(at, _): (Spot, Direction)| {
            Some(i64::from(*self.to_finish.get(at as usize)?) - tariff.height(at))
        };
        tariff.afterwards = last_pushes.filter_map(onward).min().unwrap_or(0);
        Ok(tariff)
    }
}

impl Terms<'_> {
    /// At most the weight of moving the block on this cell. A move counts only where the walker cannot come sliding.
    fn push_cost(&self, block: Spot, way: Direction) -> u64 {
        let &Survey { ref game, ref field, objective, .. } = self.survey;
        let may_slide = !field.at(game.ahead(block, way.opposite())).walker_slides.is_empty();
        let (is_a_move, cells, cost) = match game.rules.push {
            Push::Kick => (true, 0, 0),
            Push::Chain => (!game.level.has_slides(), 1, 0),
            Push::Step => (!may_slide, 1, game.grid.cost(block).into()),
        };
        let of_move = if is_a_move { Cost::of_move(objective, false) } else { Cost::default() };
        self.weight.of(of_move + Cost(Tally { cells, cost, pushes: 1, block_steps: 0 }.of(objective), 0))
    }

    /// For each stand, the least cost of the pushes that bring a lone block from there to `cell`. On ice it may stop anywhere.
    fn costs_to(&self, cell: Spot, push_cost: impl Fn(Spot, Direction) -> u64) -> Result<Vec<u32>, Stop> {
        let Survey { game, field, level, stands, budget, holes_before, .. } = self.survey;
        // The block that fills a hole is pushed only from this side of it.
        let hole = if game.grid.cell(cell).kind() == Kind::Hole { level.tokens.of_socket(cell) } else { 0 };
        let can_go = |from: Spot, way: Direction| {
            field.at(from).block_leaves.has(way)
                && holes_before
                    .get(game.ahead(from, way.opposite()) as usize)
                    .is_none_or(|holes| holes & hole == 0)
        };
        let mut costs = budget.filled(FAR, stands.len())?;
        let mut open = BinaryHeap::from_iter(stands.all_of(cell).map(|stand| Reverse((0, cell, stand))));
        costs[stands.all_of(cell)].fill(0);
        while let Some(Reverse((rest, to, stand))) = open.pop() {
            if rest > costs[stand] {
                continue;
            }
            for &way in game.rules.moves() {
                let mut from = game.ahead(to, way.opposite());
                // A push leaves the walker on the side that the block has come from.
                while can_go(from, way) && stands.of(to, from) == stand {
                    budget.work(4)?;
                    let behind = game.ahead(from, way.opposite());
                    let cost = (u64::from(rest) + push_cost(from, way)).min(u64::from(FAR) - 1) as u32;
                    let known = &mut costs[stands.of(from, behind)];
                    let may_slide_through = *known > rest && game.grid.cell(from).is_ice(game.rules.ground);
                    if cost < *known {
                        *known = cost;
                        budget.push_on_heap(&mut open, Reverse((cost, from, stands.of(from, behind))))?;
                    }
                    if !may_slide_through {
                        break;
                    }
                    from = behind;
                }
            }
        }
        Ok(costs)
    }

    /// For each spot, the distance between a walker at rest there and the waypoints `ends`.
    fn distances(&self, way: Way, ends: &[Id]) -> Result<Vec<u32>, Stop> {
        let Survey { game, level: level @ RelaxedLevel { relaxation, .. }, budget, .. } = self.survey;
        let mut by_spot = budget.filled(FAR, game.grid.bytes().len())?;
        budget.scoped(|| {
            let mut distances = budget.filled(FAR, relaxation.gives.len())?;
            relaxation.distances(way, ends, 0, self.weight, &mut distances)?;
            for (spot, distance) in (0..).zip(&mut by_spot) {
                *distance = level.rest(spot, None).map_or(FAR, |rest| distances[rest as usize]);
            }
            Ok(by_spot)
        })
    }
}
