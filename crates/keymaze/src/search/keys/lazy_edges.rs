//! The edges between waypoints without a search for each: which ones exist, and a lower bound on their lengths.
//!
//! Two waypoints have an edge exactly where they touch each other or one region of plain floor. It is
//! at least as long as their Manhattan distance, and is measured only on request. In open rooms few
//! edges ever matter, and A* measures one in a fraction of the cells that breadth-first search visits.

use rustc_hash::FxHashMap;

use super::regions::Regions;
use super::waypoints::{Edge, Waypoint};
use crate::graph::visited::{self, CLOSED, FREE};
use crate::level::{Direction, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Game;
use crate::search::grid::bucket_a_star;

pub(super) struct LazyEdges<'a> {
    game: Game<'a>,
    budget: &'a Budget,
    spots: Vec<Spot>,
    /// The visited grid with every waypoint closed, and a copy to search in.
    blank: Vec<u8>,
    scratch: Vec<u8>,
    pub edges: Vec<Vec<Edge>>,
    measured: FxHashMap<(u8, u8), Vec<Direction>>,
}

impl<'a> LazyEdges<'a> {
    /// For a game in four directions.
    pub fn new(game: Game<'a>, waypoints: &[Waypoint], budget: &'a Budget) -> Result<Self, Stop> {
        let spots: Vec<Spot> = waypoints.iter().map(|waypoint| waypoint.spot).collect();
        let mut blank = visited::new(&game, budget)?;
        spots.iter().for_each(|&spot| blank[spot as usize] = CLOSED);
        let mut regions = Regions::new(&blank, game.grid.stride() as u32, budget)?;
        let mut region = |spot: Spot| (blank[spot as usize] == FREE).then(|| regions.of(spot));
        let touched =
            |&spot: &Spot| [0, 1, 2, 3].map(|way| region(spot.wrapping_add(game.grid.steps()[way])));
        let touched: Vec<_> = spots.iter().map(touched).collect();
        let positions: Vec<_> = spots.iter().map(|&spot| game.grid.position(spot)).collect();
        let edge = |from: usize, to: usize| {
            let length = positions[from].row.abs_diff(positions[to].row)
                + positions[from].column.abs_diff(positions[to].column);
            let share = touched[from].iter().any(|region| region.is_some() && touched[to].contains(region));
            (length == 1 || length > 1 && share).then_some(Edge { to, length: length as u32 })
        };
        let edges =
            (0..spots.len()).map(|from| (0..spots.len()).filter_map(|to| edge(from, to)).collect()).collect();
        let scratch = budget.filled(0, blank.len())?;
        Ok(LazyEdges { game, budget, spots, blank, scratch, edges, measured: FxHashMap::default() })
    }

    /// Gives an edge its true length, in both directions, and returns its steps.
    pub fn measure(&mut self, from: u8, to: u8) -> Result<&[Direction], Stop> {
        if !self.measured.contains_key(&(from, to)) {
            let (ends, mut steps) = ([from, to].map(|end| self.spots[usize::from(end)]), Vec::new());
            self.budget.work(self.blank.len() / 64)?;
            self.scratch.copy_from_slice(&self.blank);
            bucket_a_star::search(
                &mut self.scratch,
                self.game.grid.stride() as u32,
                ends,
                self.budget,
                |_, _| true,
            )?;
            visited::trace(&self.game, &self.scratch, ends[1], &mut steps, self.budget)?;
            for (from, to) in [(from, to), (to, from)] {
                let edges = self.edges[usize::from(from)].iter_mut();
                edges
                    .filter(|edge| edge.to == usize::from(to))
                    .for_each(|edge| edge.length = steps.len() as u32);
            }
            self.measured.insert((to, from), steps.iter().rev().map(|step| step.opposite()).collect());
            self.measured.insert((from, to), steps);
        }
        Ok(&self.measured[&(from, to)])
    }
}
