//! A level on floor as a graph of its waypoints: the starts, pickups, doors and exits that matter.
//!
//! Between waypoints lies plain floor, where nothing happens. So any walk is a chain of edges, each
//! from a waypoint to the next one that it steps on, and a best walk takes a shortest path for each.
//! One breadth-first search from a waypoint, which stops at the others, finds all its edges.

use crate::level::{Direction, Goal, Held, Kind, Mark, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Game;
use crate::search::grid::bfs::{self, Flow};
use crate::search::grid::visited;

/// So that an index fits a byte.
pub(super) const MAX_WAYPOINTS: usize = 256;

/// Visited grids are kept, to trace routes over, up to this many bytes.
const MAX_KEPT: usize = 4 << 20;

#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub spot: Spot,
    /// What stepping here picks up.
    pub gives: Held,
    /// The keys, any one of which opens it; 0 unless it is a door.
    pub opened_by: Held,
    pub is_exit: bool,
}

impl Waypoint {
    #[inline]
    pub fn admits(&self, held: Held) -> bool {
        self.opened_by == 0 || self.opened_by & held != 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u8,
    pub length: u32,
}

/// The waypoints in reading order, where only the pickups in `tracked` count.
pub(super) fn waypoints(game: Game<'_>, tracked: Held) -> impl Iterator<Item = Waypoint> {
    let waypoint = move |(index, &Mark { spot, .. }): (usize, &Mark)| {
        let (kind, things) = (game.grid.cell(spot).kind(), game.things.of_mark(index).as_held());
        let gives = if kind.is_pickup() { things & tracked } else { 0 };
        let opened_by = if kind == Kind::Door { things } else { 0 };
        let is_exit = kind == Kind::Exit && game.rules.goal == Goal::Exit;
        let matters = gives != 0 || opened_by != 0 || is_exit || game.level.starts.contains(&spot);
        matters.then_some(Waypoint { spot, gives, opened_by, is_exit })
    };
    game.grid.marks().iter().enumerate().filter_map(waypoint)
}

/// The waypoints on their map. Edges are found when they are first asked for.
pub(super) struct WaypointMap<'a> {
    pub game: Game<'a>,
    budget: &'a Budget,
    /// In reading order.
    pub list: Vec<Waypoint>,
    edges: Vec<Option<Vec<Edge>>>,
    /// A visited grid before any search.
    pub blank: Vec<u8>,
    /// Visited grids as searches have left them, each with the waypoint where its search began.
    searched: Vec<(u8, Vec<u8>)>,
}

impl<'a> WaypointMap<'a> {
    /// For a game with at most [`MAX_WAYPOINTS`].
    pub fn new(game: Game<'a>, tracked: Held, budget: &'a Budget) -> Result<Self, Stop> {
        let list: Vec<_> = waypoints(game, tracked).collect();
        let (edges, blank) = (vec![None; list.len()], visited::new(&game, budget)?);
        Ok(WaypointMap { game, budget, list, edges, blank, searched: Vec::new() })
    }

    /// The waypoint of each walker's start.
    pub fn starts(&self) -> Vec<u8> {
        self.game.level.starts.iter().filter_map(|&start| index_of(&self.list, start)).collect()
    }

    /// The edges from a waypoint, shortest first.
    pub fn edges(&mut self, from: u8) -> Result<&[Edge], Stop> {
        if self.edges[usize::from(from)].is_none() {
            self.search(from)?;
        }
        Ok(self.edges[usize::from(from)].as_deref().unwrap_or_default())
    }

    /// Appends the steps of an edge to `route`.
    pub fn trace(&mut self, from: u8, to: u8, route: &mut Vec<Direction>) -> Result<(), Stop> {
        let kept = self.searched.iter().position(|&(source, _)| source == from);
        let index = kept.map_or_else(|| self.search(from), Ok)?;
        visited::trace(
            &self.game,
            &self.searched[index].1,
            self.list[usize::from(to)].spot,
            route,
            self.budget,
        )
    }

    /// Finds the edges from a waypoint, and returns the index of its visited grid.
    fn search(&mut self, from: u8) -> Result<usize, Stop> {
        let is_full = self.searched.len() * self.blank.len() > MAX_KEPT;
        let mut grid = self.searched.pop_if(|_| is_full).map(|(_, grid)| grid).unwrap_or_default();
        grid.clear();
        self.budget.reserve(&mut grid, self.blank.len())?;
        grid.extend(&self.blank);
        self.budget.work(grid.len() / 64)?;
        let (list, mut edges) = (&self.list, Vec::new());
        bfs::search(&self.game, &mut grid, list[usize::from(from)].spot, self.budget, |spot, length| {
            let to = index_of(list, spot).filter(|_| length > 0);
            edges.extend(to.map(|to| Edge { to, length }));
            if to.is_some() { Flow::Blocked } else { Flow::Onward }
        })?;
        self.edges[usize::from(from)] = Some(edges);
        self.searched.push((from, grid));
        Ok(self.searched.len() - 1)
    }
}

fn index_of(list: &[Waypoint], spot: Spot) -> Option<u8> {
    list.binary_search_by_key(&spot, |waypoint| waypoint.spot).ok().map(|index| index as u8)
}
