//! The cheapest path of fixed moves from a waypoint to each port: by breadth-first search where every move costs the
//! same, and else by [Dijkstra's](super::dijkstra).

use super::dijkstra::Dijkstra;
use super::ports::WaypointPorts;
use crate::graph::Pose;
use crate::graph::{FixedMoves, Leg, Paths};
use crate::level::{Direction, Objective};
use crate::limits::Stop;
use crate::search::a_star::Cost;
use crate::space::Id;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub port: Id,
    /// Up to the port, without the tile that it faces.
    pub cost: Cost,
}

pub(super) struct EdgeFinder<'a> {
    pub moves: FixedMoves<'a, WaypointPorts<'a>>,
    paths: Paths,
    dijkstra: Option<Dijkstra>,
}

impl<'a> EdgeFinder<'a> {
    pub fn new(moves: FixedMoves<'a, WaypointPorts<'a>>) -> Result<Self, Stop> {
        let is_uniform = matches!(moves.objective, Objective::Moves | Objective::Keys | Objective::Pushes);
        let dijkstra = (!is_uniform).then(|| Dijkstra::new(&moves)).transpose()?;
        Ok(EdgeFinder { moves, paths: Paths::default(), dijkstra })
    }

    /// Appends the edges from a waypoint to `edges`.
    pub fn find(&mut self, from: Pose, edges: &mut Vec<Edge>) -> Result<(), Stop> {
        let (budget, moves) = (self.moves.budget, &mut self.moves);
        let mut add = |port: Id, cost: Cost| budget.push(edges, Edge { port, cost });
        if let Some(heading) = from.sliding {
            let chosen = from.chosen.unwrap_or(heading);
            return match moves.slide_on(from.at, heading, chosen)? {
                (Leg::Port(port), cost) => add(port, Cost(cost, 0)),
                (Leg::To(at), cost) => add(moves.ports.halt(at, chosen, budget)?, Cost(cost, 0)),
                (Leg::Nowhere, _) => Ok(()),
            };
        }
        if let Some(dijkstra) = &mut self.dijkstra {
            dijkstra.search(moves, from, Cost::NEVER)?;
            return dijkstra.ports().try_for_each(|(port, cost)| add(port, cost));
        }
        self.breadth_first(from, u32::MAX)?;
        let Cost(objective, ties) = Cost::of_move(self.moves.objective, false);
        self.paths.iter(&self.moves).try_for_each(|(leg, moves)| match leg {
            Leg::Port(port) => add(port, Cost(objective * u64::from(moves), ties * u64::from(moves))),
            _ => Ok(()),
        })
    }

    /// Appends to `route` the moves that begin along an edge.
    pub fn trace(&mut self, from: Pose, edge: Edge, route: &mut Vec<Direction>) -> Result<(), Stop> {
        let (known, budget) = (route.len(), self.moves.budget);
        let mut add = |direction: Direction| budget.push(route, direction);
        match &mut self.dijkstra {
            _ if from.sliding.is_some() => {}
            Some(dijkstra) => {
                dijkstra.search(&mut self.moves, from, edge.cost)?;
                dijkstra.trace_back(edge.port).try_for_each(&mut add)?;
            }
            None => {
                self.breadth_first(from, (edge.cost.0 + edge.cost.1) as u32)?;
                self.paths.trace_back(&self.moves, Leg::Port(edge.port)).try_for_each(&mut add)?;
            }
        }
        route[known..].reverse();
        Ok(())
    }

    fn breadth_first(&mut self, from: Pose, most_moves: u32) -> Result<(), Stop> {
        self.paths.search(&mut self.moves, from.at, most_moves, None)
    }
}
