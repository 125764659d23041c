//! The hops between landmarks without their floods: which ones exist, and a floor under each length.
//!
//! Two landmarks have a hop exactly where they touch each other or one region of plain floor. It is
//! at least as long as their Manhattan distance, and is measured only on request. In open rooms few
//! hops ever matter, and a [`beeline`] measures one in a fraction of the cells of a flood.

use rustc_hash::FxHashMap;

use super::field::{self, CLOSED};
use super::regions::Regions;
use super::{Hop, Landmarks, beeline};
use crate::level::Spot;
use crate::limits::Budget;
use crate::play::Game;
use crate::{Direction, Stop};

pub(crate) struct Sketch<'a> {
    game: &'a Game<'a>,
    budget: &'a Budget,
    spots: Vec<Spot>,
    /// The field with every landmark closed, and a copy to search in.
    blank: Vec<u8>,
    scratch: Vec<u8>,
    pub hops: Vec<Vec<Hop>>,
    measured: FxHashMap<(u8, u8), Vec<Direction>>,
}

impl<'a> Sketch<'a> {
    /// For a game in four directions.
    pub fn new(game: &'a Game<'a>, graph: &Landmarks<'_>, budget: &'a Budget) -> Result<Self, Stop> {
        let spots: Vec<Spot> = graph.list.iter().map(|landmark| landmark.spot).collect();
        let mut blank = budget.filled(0, graph.blank.len())?;
        blank.copy_from_slice(&graph.blank);
        spots.iter().for_each(|&spot| blank[spot as usize] = CLOSED);
        let mut regions = Regions::new(&blank, game.grid.stride() as u32, budget)?;
        let touched = |&spot: &Spot| [0, 1, 2, 3].map(|way| regions.of(spot.wrapping_add(game.steps[way])));
        let touched: Vec<_> = spots.iter().map(touched).collect();
        let positions: Vec<_> = spots.iter().map(|&spot| game.grid.position(spot)).collect();
        let hop = |from: usize, to: usize| {
            let length = positions[from].row.abs_diff(positions[to].row)
                + positions[from].column.abs_diff(positions[to].column);
            let share = touched[from].iter().any(|region| region.is_some() && touched[to].contains(region));
            (length == 1 || length > 1 && share).then_some(Hop { to: to as u8, length: length as u32 })
        };
        let hops =
            (0..spots.len()).map(|from| (0..spots.len()).filter_map(|to| hop(from, to)).collect()).collect();
        let scratch = budget.filled(0, blank.len())?;
        Ok(Sketch { game, budget, spots, blank, scratch, hops, measured: FxHashMap::default() })
    }

    /// Gives a hop its true length, in both directions, and returns its steps.
    pub fn measure(&mut self, from: u8, to: u8) -> Result<&[Direction], Stop> {
        if !self.measured.contains_key(&(from, to)) {
            let (ends, mut steps) = ([from, to].map(|end| self.spots[usize::from(end)]), Vec::new());
            self.budget.work(self.blank.len() / 64)?;
            self.scratch.copy_from_slice(&self.blank);
            beeline(&mut self.scratch, self.game.grid.stride() as u32, ends, self.budget, |_, _| true)?;
            field::trace(self.game, &self.scratch, ends[1], &mut steps, self.budget)?;
            for (from, to) in [(from, to), (to, from)] {
                let hops = self.hops[usize::from(from)].iter_mut();
                hops.filter(|hop| hop.to == to).for_each(|hop| hop.length = steps.len() as u32);
            }
            self.measured.insert((from, to), steps);
        }
        Ok(&self.measured[&(from, to)])
    }
}
