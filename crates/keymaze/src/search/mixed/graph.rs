//! A mixed level as a directed graph of waypoints.
//!
//! Between two tiles that matter, a route makes [fixed moves](FixedMoves), which do the same in every state. So a best
//! route takes the cheapest path of them. Each such path is an edge, whatever portals, arrows, one-ways and ice lie
//! along it.

use super::dead_ends::DeadEnds;
use super::edges::{Edge, EdgeFinder};
use super::ports::WaypointPorts;
use crate::graph::FixedMoves;
use crate::graph::Pose;
use crate::level::{Direction, Goal, Kind, Objective, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game, WideFacts};
use crate::space::Id;

pub(super) struct WaypointGraph<'a> {
    finder: EdgeFinder<'a>,
    edges: Vec<Edge>,
    /// The index of each waypoint's first edge, and then the number of edges.
    first_edges: Vec<usize>,
}

/// The spots of the tiles that matter, in reading order, where states keep the things in `tracked`.
pub(super) fn tiles_that_matter(game: Game<'_>, tracked: &WideFacts) -> impl Iterator<Item = Spot> {
    game.grid.marks().iter().enumerate().filter_map(move |(index, mark)| {
        let matters = match game.grid.cell(mark.spot).kind() {
            Kind::Exit => game.rules.goal == Goal::Exit,
            _ => tracked.has_any(game.things.of_mark(index)),
        };
        matters.then_some(mark.spot)
    })
}

impl<'a> WaypointGraph<'a> {
    pub fn new(
        game: Game<'a>,
        objective: Objective,
        tracked: &WideFacts,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let mut tiles = Vec::new();
        tiles_that_matter(game, tracked).try_for_each(|spot| budget.push(&mut tiles, spot))?;
        let mut ports = WaypointPorts::new(game, objective, &tiles, budget)?;
        ports.waypoints.intern(Pose { at: game.start(), sliding: None, chosen: None }, (), budget)?;
        let mut finder = EdgeFinder::new(FixedMoves::new(game, objective, tiles, ports, budget)?)?;
        let (mut edges, mut first_edges) = (Vec::new(), vec![0]);
        while first_edges.len() <= finder.moves.ports.waypoints.len() {
            finder.find(*finder.moves.ports.waypoints.key(first_edges.len() as Id - 1), &mut edges)?;
            budget.push(&mut first_edges, edges.len())?;
        }
        Ok(WaypointGraph { finder, edges, first_edges })
    }

    pub fn len(&self) -> usize {
        self.first_edges.len() - 1
    }

    /// Rounded up, and at least 1.
    pub fn mean_degree(&self) -> usize {
        self.edges.len().div_ceil(self.len()).max(1)
    }

    pub fn waypoints(&self) -> impl Iterator<Item = Id> + use<> {
        0..self.len() as Id
    }

    #[inline]
    pub fn ports(&self) -> &WaypointPorts<'a> {
        &self.finder.moves.ports
    }

    pub fn dead_ends(&self) -> &DeadEnds {
        &self.ports().dead_ends
    }

    /// Appends to `route` the moves that begin along the edge with this index.
    pub fn trace(&mut self, from: Id, edge: usize, route: &mut Vec<Direction>) -> Result<(), Stop> {
        self.finder.trace(self.pose(from), self.edges(from)[edge], route)
    }

    #[inline]
    pub fn pose(&self, waypoint: Id) -> Pose {
        *self.ports().waypoints.key(waypoint)
    }

    #[inline]
    pub fn edges(&self, from: Id) -> &[Edge] {
        &self.edges[self.first_edges[from as usize]..self.first_edges[from as usize + 1]]
    }
}
