//! The waypoints on their map: the edges between them, and the steps of each.
//!
//! The map is a core, which holds the starts and every loop, and the branches that hang from it: see [`Floor`]. The
//! forks of the branches become waypoints too, and each waypoint there has one edge towards the core, its *stem*. In the
//! core, one breadth-first search from a waypoint, which halts at the others, finds all its edges.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::waypoints::{Edge, Waypoint, index_of};
use crate::graph::bfs::{self, Flow};
use crate::graph::{Branches, Floor, visited};
use crate::level::{Direction, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Game;

/// Visited grids are kept, to trace routes over, up to this many bytes.
const MAX_KEPT: usize = 4 << 20;

pub(super) struct WaypointMap<'a> {
    pub game: Game<'a>,
    budget: &'a Budget,
    /// The core in reading order, then the branches, each waypoint after the one that its stem leads to.
    pub waypoints: Vec<Waypoint>,
    /// The number of waypoints in the core.
    pub core: usize,
    /// For each waypoint past the core: where its stem leads, and its part of `steps`.
    stems: Vec<(usize, Range<usize>)>,
    steps: Vec<Direction>,
    /// The cells of the core, with a pin on each waypoint.
    floor: Floor,
    /// Visited grids as searches have left them, each with the waypoint where its search began.
    searched: Vec<(usize, Vec<u8>)>,
}

impl<'a> WaypointMap<'a> {
    /// `listed` are the level's own waypoints, in reading order.
    pub fn new(game: Game<'a>, listed: &[Waypoint], budget: &'a Budget) -> Result<Self, Stop> {
        let mut floor = Floor::new(&game, budget)?;
        let (doors, others): (Vec<Waypoint>, Vec<Waypoint>) =
            listed.iter().partition(|waypoint| waypoint.opened_by != 0);
        let mut pins: Vec<Spot> = others.iter().map(|waypoint| waypoint.spot).collect();
        pins.iter().for_each(|&spot| floor.pin(spot));
        game.level.starts.iter().for_each(|&start| floor.anchor(start));
        floor.fill_dead_ends(budget)?;
        pins.extend(doors.iter().map(|door| door.spot).filter(|&door| floor.has(door)));
        pins.iter().for_each(|&spot| floor.pin(spot));
        let Branches { stems, steps } = floor.take_branches(&pins, budget)?;

        let mut spots = pins;
        spots.extend(stems.iter().map(|stem| stem.inner));
        spots.retain(|&spot| floor.has(spot));
        spots.sort_unstable();
        spots.dedup();
        let core = spots.len();
        spots.extend(stems.iter().rev().map(|stem| stem.outer));
        let indices: FxHashMap<Spot, usize> = spots.iter().copied().zip(0..).collect();
        let stems = stems.into_iter().rev().map(|stem| (indices[&stem.inner], stem.steps)).collect();
        let waypoint = |spot: Spot| {
            index_of(listed, spot).map_or(Waypoint { spot, ..Waypoint::default() }, |index| listed[index])
        };
        let waypoints = spots.into_iter().map(waypoint).collect();
        Ok(WaypointMap { game, budget, waypoints, core, stems, steps, floor, searched: Vec::new() })
    }

    /// The stem of each waypoint past the core.
    pub fn stems(&self) -> impl Iterator<Item = Edge> {
        self.stems.iter().map(|(to, steps)| Edge { to: *to, length: steps.len() as u32 })
    }

    /// The edges from a waypoint of the core to the others there.
    pub fn search(&mut self, from: usize) -> Result<Vec<Edge>, Stop> {
        let (core, floor, mut edges) = (&self.waypoints[..self.core], &self.floor, Vec::new());
        if !self
            .game
            .rules
            .moves()
            .iter()
            .any(|&direction| floor.has(self.game.ahead(core[from].spot, direction)))
        {
            return Ok(edges);
        }
        let spots = self.game.grid.bytes().len();
        let is_full = self.searched.len() * spots > MAX_KEPT;
        let mut grid = self.searched.pop_if(|_| is_full).map(|(_, grid)| grid).unwrap_or_default();
        floor.reset(&mut grid, spots, self.budget)?;
        let is_waypoint = |spot| floor.is_pinned(spot);
        bfs::search_for(is_waypoint, &self.game, &mut grid, core[from].spot, self.budget, |spot, length| {
            let to = index_of(core, spot).filter(|_| length > 0);
            edges.extend(to.map(|to| Edge { to, length }));
            if to.is_some() { Flow::Blocked } else { Flow::Onward }
        })?;
        self.searched.push((from, grid));
        Ok(edges)
    }

    /// Appends the steps of an edge to `route`.
    pub fn trace(&mut self, from: usize, to: usize, route: &mut Vec<Direction>) -> Result<(), Stop> {
        if let Some(stem) = from.max(to).checked_sub(self.core) {
            let inwards = &self.steps[self.stems[stem].1.clone()];
            self.budget.reserve(route, inwards.len())?;
            match from > to {
                true => route.extend(inwards),
                false => route.extend(inwards.iter().rev().map(|direction| direction.opposite())),
            }
            return Ok(());
        }
        let index = match self.searched.iter().position(|&(source, _)| source == from) {
            Some(kept) => kept,
            None => self.search(from).map(|_| self.searched.len() - 1)?,
        };
        visited::trace(&self.game, &self.searched[index].1, self.waypoints[to].spot, route, self.budget)
    }
}
