//! Whether edits open a level that is *enclosed*: one whose walls part all its features from the rim of the map.
//!
//! Where a file leaves cells void and they are read as walls, the walls that were drawn may also enclose the level by
//! themselves. They must then go on doing so.

use std::collections::VecDeque;

use crate::level::{Cell, Kind, Level, Spot};
use crate::limits::{Budget, Stop};

#[derive(Default)]
pub(super) struct Enclosure<'a> {
    /// The cells that count as outside, besides the rim. `None` where no edit can open the level.
    outside: Option<&'a [Spot]>,
    has_been_breached: std::cell::Cell<bool>,
}

impl<'a> Enclosure<'a> {
    pub fn of(level: &'a Level, budget: &Budget) -> Result<Self, Stop> {
        for outside in [level.void(), &[]] {
            if way_out(level, outside, budget)?.is_none() {
                return Ok(Enclosure { outside: Some(outside), ..Enclosure::default() });
            }
        }
        Ok(Enclosure::default())
    }

    /// The cells of a way out of the `edited` level, if its edits have opened one. Any more edits that close the level
    /// again must put a wall on it.
    pub fn breach(&self, edited: &Level, budget: &Budget) -> Result<Option<Vec<Spot>>, Stop> {
        let breach = self.outside.map_or(Ok(None), |outside| way_out(edited, outside, budget))?;
        self.has_been_breached.update(|before| before || breach.is_some());
        Ok(breach)
    }

    /// Whether [`breach`](Self::breach) has found a way out of any edited level.
    pub fn has_been_breached(&self) -> bool {
        self.has_been_breached.get()
    }
}

/// A shortest way from a feature to the rim or to the `outside`, through any cells but walls.
fn way_out(level: &Level, outside: &[Spot], budget: &Budget) -> Result<Option<Vec<Spot>>, Stop> {
    const UNSEEN: Spot = Spot::MAX;
    let grid = &level.grid;
    let is_feature = |&spot: &Spot| !matches!(grid.cell(spot).kind(), Kind::Wall | Kind::Ground | Kind::Pit);
    let features = grid.spots().filter(is_feature).chain(level.starts.iter().chain(grid.blocks()).copied());
    budget.scoped(|| {
        budget.work(grid.bytes().len())?;
        budget.charge(grid.bytes().len() * size_of::<Spot>())?;
        let (mut came_from, mut waiting) =
            (budget.filled(UNSEEN, grid.bytes().len())?, VecDeque::from_iter(features));
        waiting.iter().for_each(|&feature| came_from[feature as usize] = feature);
        while let Some(spot) = waiting.pop_front() {
            for step in &grid.steps()[..level.rules().moves().len()] {
                let next = spot.wrapping_add(*step);
                if grid.cell(next) == Cell::OUTSIDE || outside.binary_search(&next).is_ok() {
                    let back = |&spot: &Spot| Some(came_from[spot as usize]).filter(|&before| before != spot);
                    return Ok(Some(std::iter::successors(Some(spot), back).collect()));
                }
                if grid.cell(next).kind() != Kind::Wall && came_from[next as usize] == UNSEEN {
                    came_from[next as usize] = spot;
                    waiting.push_back(next);
                }
            }
        }
        Ok(None)
    })
}
