//! What crumbling cells rule out, since each can be entered only once.
//!
//! Whoever goes into a [pocket](Cuts) of a crumbling cell never comes out. So the pockets that hold something which the
//! goal needs must lie one within another, and the game must be able to end in the innermost.

use std::ops::Range;

use super::cuts::Cuts;
use super::playfield::Playfield;
use crate::level::{Edge, Goal, Kind, Spot, ThingRange};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game};

/// Why no route wins, by the pickups that are to blame.
pub(crate) enum Blockage {
    /// A pickup or every exit is cut off already.
    OutOfReach,
    NoWayOn(Spot),
    Exclusive(Spot, Spot),
}

pub(crate) struct CrumblingCuts<'a> {
    game: Game<'a>,
    budget: &'a Budget,
    cuts: Cuts<'a>,
    /// For each spot, the things of its tile, and whether the game can end there.
    cells: Vec<(ThingRange, bool)>,
    /// For each count of the cells that the search has met, what lies on so many.
    sums: Vec<Sum>,
}

#[derive(Clone, Copy, Default)]
struct Sum {
    /// Those that the goal still needs.
    pickups: u32,
    last_pickup: Spot,
    finishes: u32,
}

impl<'a> CrumblingCuts<'a> {
    /// `None` where nothing crumbles, or there are several walkers.
    pub fn new(game: Game<'a>, field: &Playfield<'_>, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        if !game.grid.has(Kind::Crumble) || game.has_several_walkers() {
            return Ok(None);
        }
        let mut cells = budget.filled(Default::default(), game.grid.bytes().len())?;
        for spot in game.grid.spots().filter(|&spot| field.at(spot).walker_enters) {
            budget.work(8)?;
            let can_end = game.rules.goal == Goal::Collect
                || game.grid.cell(spot).kind() == Kind::Exit
                || game.rules.edge == Edge::Exit
                    && game.rules.moves().iter().any(|&way| field.faces_edge(spot, way));
            cells[spot as usize] = (game.things_at(spot), can_end);
        }
        Ok(Some(CrumblingCuts { game, budget, cuts: Cuts::new(field, budget)?, cells, sums: Vec::new() }))
    }

    /// What keeps a walker `at` a cell from winning, if crumbling cells do.
    pub fn blockage(&mut self, at: Spot, facts: &impl Facts) -> Result<Option<Blockage>, Stop> {
        let (grid, required, cells) = (self.game.grid, self.game.things.required, &self.cells);
        let crumbles = |spot: Spot| grid.cell(spot).kind() == Kind::Crumble;
        let is_changed = |spot: Spot| facts.has_any(cells[spot as usize].0);
        self.cuts.search(at, |spot| crumbles(spot) && is_changed(spot))?;

        let mut all = Sum::default();
        self.sums.clear();
        for spot in self.cuts.cells() {
            self.budget.push(&mut self.sums, all)?;
            let (things, can_end) = cells[spot as usize];
            all.finishes += u32::from(can_end);
            if grid.cell(spot).kind().is_pickup()
                && required.numbers().contains(&things.numbers().start)
                && !is_changed(spot)
            {
                (all.pickups, all.last_pickup) = (all.pickups + 1, spot);
            }
        }
        self.budget.push(&mut self.sums, all)?;
        if all.finishes == 0 || all.pickups + facts.count(required) < required.len() as u32 {
            return Ok(Some(Blockage::OutOfReach));
        }

        // A walker that starts on a crumbling cell has yet to enter it.
        let one_time =
            self.cuts.cells().rev().filter(|&spot| crumbles(spot) && (spot != at || is_changed(at)));
        let mut innermost: Option<Range<usize>> = None;
        for pocket in one_time.flat_map(|spot| self.cuts.pockets(spot)) {
            let (before, after) = (self.sums[pocket.start], self.sums[pocket.end]);
            match &innermost {
                _ if after.pickups == before.pickups => {}
                None if after.finishes == before.finishes => {
                    return Ok(Some(Blockage::NoWayOn(after.last_pickup)));
                }
                None => innermost = Some(pocket),
                Some(inner) if pocket.contains(&inner.start) => {}
                Some(other) => {
                    return Ok(Some(Blockage::Exclusive(
                        self.sums[other.end].last_pickup,
                        after.last_pickup,
                    )));
                }
            }
        }
        Ok(None)
    }
}
