//! The search for a softlock among [`Regions`], in rounds that each do more than the last.
//!
//! A round goes on breadth first, since most softlocks lie near the start. A region is stuck if the guide finds it
//! hopeless, or if all that it leads to is known and holds no win. The round then dives for a win from the nearest regions
//! that have none yet, which shows up the larger dead ends. With no region left to expand and none stuck, there is no
//! softlock.
//!
//! After the first round it also scouts far afield, by way of the states that have something new, such as a block on a
//! cell that has had none. That is the first step of Lipovetzky and Geffner's iterated width.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::errands::Errands;
use super::graph::{ROOT, Regions};
use crate::level::{Objective, ThingRange};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game, Route};
use crate::search::{Guide, Survey};
use crate::space::{Id, things_to_win};

/// The nodes that the first round expands breadth first. Its dives get half as many, and each of them a quarter of that.
const FIRST_ROUND: usize = 256;

/// Past so many regions it gives up, unless they have so many states each. A table of every state is then quicker.
const MANY_REGIONS: usize = 1 << 15;
const STATES_PER_REGION: usize = 4;

/// A route into a softlock, if there is one. The level can be won. The route's last move seals the game's fate, unless a
/// limit comes before that move is found.
pub(in crate::analysis) fn find_softlock(game: Game<'_>, budget: &Budget) -> Result<Option<Route>, Stop> {
    let survey = Survey::new(game, Objective::Moves, budget)?;
    let guide = survey.as_ref().map(Guide::new).transpose()?;
    let regions = Regions::new(game, things_to_win(&game, ThingRange::default()), guide, budget)?;
    let mut search = Search { regions, budget, nearest: vec![ROOT], is_listed: vec![true], expanded: 0 };
    let (mut errands, mut nodes) = (Errands::new(game, budget)?, FIRST_ROUND);
    let stuck = loop {
        if let Some(stuck) = search.spread(nodes)? {
            break stuck;
        }
        let proof = errands.as_mut().map(|errands| errands.advance(4 * nodes)).transpose()?.flatten();
        if proof == Some(true) || search.expanded == search.nearest.len() {
            return Ok(None);
        }
        errands.take_if(|_| proof == Some(false));
        if let Some(stuck) = (nodes == FIRST_ROUND).then(|| search.scout(&game)).transpose()?.flatten() {
            break stuck;
        }
        if let Some(stuck) = search.dive_from_nearest(nodes / 2)? {
            break stuck;
        }
        let Regions { walked, states, .. } = search.regions;
        if errands.is_none() && walked > MANY_REGIONS.max(states / STATES_PER_REGION) {
            return Err(Stop::Effort);
        }
        nodes = nodes.saturating_mul(2);
    };
    let path = search.path_until_stuck(stuck);
    Ok(Some(Route::new(budget.unhurried(|| search.regions.route(&path))?, game.rules)))
}

struct Search<'a> {
    regions: Regions<'a>,
    budget: &'a Budget,
    /// The nodes in breadth-first order, whether each node is among them, and how many of them are expanded.
    nearest: Vec<Id>,
    is_listed: Vec<bool>,
    expanded: usize,
}

impl Search<'_> {
    /// Expands so many more of the nearest nodes. Gives the nearest that is then known to be stuck.
    fn spread(&mut self, nodes: usize) -> Result<Option<Id>, Stop> {
        let (regions, budget, last) = (&mut self.regions, self.budget, self.expanded.saturating_add(nodes));
        while let Some(&from) = self.nearest.get(self.expanded).filter(|_| self.expanded < last) {
            regions.expand(from)?;
            let more = regions.nodes.len() - self.is_listed.len();
            budget.reserve(&mut self.is_listed, more)?;
            self.is_listed.resize(regions.nodes.len(), false);
            for to in regions.successors(from) {
                if !std::mem::replace(&mut self.is_listed[to as usize], true) {
                    budget.push(&mut self.nearest, to)?;
                }
                if regions.nodes.value(to).remoteness.is_none() {
                    return Ok(Some(to));
                }
            }
            self.expanded += 1;
        }
        budget.scoped(|| {
            let incoming = &regions.incoming()?;
            let can_win = regions.leading_to(incoming, |id| regions.nodes.value(id).can_win)?;
            let has_hope = regions.leading_to(incoming, |id| can_win[id as usize] || regions.is_open(id))?;
            (0..).zip(can_win).for_each(|(id, can_win)| regions.nodes.value_mut(id).can_win = can_win);
            Ok((0..).zip(has_hope).find(|&(_, has_hope)| !has_hope).map(|(id, _)| id))
        })
    }

    /// Expands each node that is the first to have the walker or a block on some cell, or to have changed some thing.
    /// Gives one that is hopeless.
    fn scout(&mut self, game: &Game<'_>) -> Result<Option<Id>, Stop> {
        let (regions, budget, spots) = (&mut self.regions, self.budget, game.grid.bytes().len());
        let (mut is_met, mut changed) = (budget.filled(false, 2 * spots)?, game.starting_facts());
        let (mut novel, mut expanded) = (vec![ROOT], 0);
        while let Some(&from) = novel.get(expanded) {
            regions.expand(from)?;
            for to in regions.successors(from) {
                budget.work(8)?;
                if regions.nodes.value(to).remoteness.is_none() {
                    return Ok(Some(to));
                }
                let (state, before) = (regions.state(to), changed.clone());
                let facts = &state.facts;
                changed.words_mut().iter_mut().zip(facts.words()).for_each(|(all, word)| *all |= word);
                let cells = facts
                    .blocks()
                    .iter()
                    .map(|&block| spots + block as usize)
                    .chain(state.walkers().map(|at| at as usize));
                let new_cells = cells.filter(|&cell| !std::mem::replace(&mut is_met[cell], true)).count();
                if new_cells > 0 || changed != before || !regions.stands_for_region(from) {
                    budget.push(&mut novel, to)?;
                }
            }
            expanded += 1;
        }
        Ok(None)
    }

    /// Dives from the nearest nodes, through so many `nodes` in all. Gives one that proves stuck.
    fn dive_from_nearest(&mut self, nodes: usize) -> Result<Option<Id>, Stop> {
        let mut left = nodes;
        for index in 0..self.nearest.len() {
            let mut share = left.min(nodes / 4);
            left -= share;
            if self.dive(self.nearest[index], &mut share)? == Some(false) {
                return Ok(Some(self.nearest[index]));
            }
            left += share;
            if left == 0 {
                break;
            }
        }
        Ok(None)
    }

    /// Whether a node leads to a win, always going on from the least remote. `None` once no nodes are `left` to visit.
    fn dive(&mut self, from: Id, left: &mut usize) -> Result<Option<bool>, Stop> {
        let (regions, budget) = (&mut self.regions, self.budget);
        let (mut before, mut open) =
            (FxHashMap::from_iter([(from, None)]), BinaryHeap::from([(Reverse(Some(0)), from)]));
        // A table holds up to twice its entries, and its old self too while it grows.
        let bytes_each = 4 * size_of::<(Id, Option<Id>)>() + 2 * size_of::<(Option<u64>, Id)>();
        let can_win = loop {
            let Some((_, id)) = open.pop() else { break Some(false) };
            regions.expand(id)?;
            if regions.nodes.value(id).can_win {
                let path = std::iter::successors(Some(id), |id| before[id]);
                path.for_each(|id| regions.nodes.value_mut(id).can_win = true);
                break Some(true);
            }
            let Some(fewer) = left.checked_sub(1) else { break None };
            *left = fewer;
            for to in regions.successors(id) {
                budget.work(4)?;
                let node = regions.nodes.value(to);
                if node.remoteness.is_some() && !before.contains_key(&to) {
                    budget.charge(bytes_each)?;
                    before.insert(to, Some(id));
                    open.push((Reverse(node.remoteness.filter(|_| !node.can_win)), to));
                }
            }
        };
        budget.refund(bytes_each * (before.len() - 1));
        Ok(can_win)
    }

    /// The nodes from the root towards a `stuck` one, up to the first that is known to be stuck.
    fn path_until_stuck(&mut self, stuck: Id) -> Vec<Id> {
        let parent = |&id: &Id| (id != ROOT).then(|| self.regions.nodes.value(id).parent);
        let mut path = Vec::from_iter(std::iter::successors(Some(stuck), parent));
        path.reverse();
        while let [_, .., before, _] = *path
            && self.dive(before, &mut { usize::MAX }) == Ok(Some(false))
        {
            path.pop();
        }
        path
    }
}
