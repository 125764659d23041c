//! Waypoints, and the ports through which fixed moves lead to them.
//!
//! What a tile does depends only on whether its own things are set. So trying it with none and with all
//! of them shows every pose to which it can lead, and each of those is a waypoint.

use super::dead_ends::DeadEnds;
use crate::graph::{Approach, Leg, Ports};
use crate::graph::{Pose, step};
use crate::level::{Direction, Objective, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game, WideFacts};
use crate::space::{Id, Interner};

/// Each waypoint searches the map and may have an edge to every other. With more tiles than this, it is
/// cheaper to make every cell a waypoint and every move an edge.
const MAX_TILES_TO_CONTRACT: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Port {
    /// How the walker faces a tile. Without one, it simply rests at the first of `leads_to`.
    pub approach: Option<Approach>,
    /// The direction chosen for its move, where turns are counted.
    pub chosen: Option<Direction>,
    /// The waypoint that comes next with none of the tile's things set, and with all of them.
    pub leads_to: [Option<Id>; 2],
}

pub(super) struct WaypointPorts<'a> {
    /// It has no goal.
    game: Game<'a>,
    counts_turns: bool,
    pub dead_ends: DeadEnds,
    /// For each spot, whether to rest there is to reach a waypoint.
    is_halt: Vec<bool>,
    pub waypoints: Interner<Pose>,
    /// Approaches to one tile that lead to the same waypoints, as those on floor do, share a port.
    ports: Interner<(Option<Spot>, [Option<Id>; 2]), Port>,
}

impl<'a> WaypointPorts<'a> {
    /// `tiles` are the sorted spots of the tiles that matter.
    pub fn new(game: Game<'a>, objective: Objective, tiles: &[Spot], budget: &Budget) -> Result<Self, Stop> {
        let (game, counts_turns) = (game.without_goal(), objective == Objective::Turns);
        let dead_ends = DeadEnds::new(&game, tiles, budget)?;
        let mut is_halt = budget.filled(tiles.len() > MAX_TILES_TO_CONTRACT, game.grid.bytes().len())?;
        dead_ends.branches.keys().for_each(|&fork| is_halt[fork as usize] |= !counts_turns);
        let (waypoints, ports) = Default::default();
        Ok(WaypointPorts { game, counts_turns, dead_ends, is_halt, waypoints, ports })
    }

    #[inline]
    pub fn get(&self, port: Id) -> &Port {
        self.ports.value(port)
    }

    /// The tile that the port faces.
    pub fn tile(&self, port: Id) -> Option<Spot> {
        self.ports.key(port).0
    }

    /// The port of a walker that comes to rest.
    pub fn halt(&mut self, at: Spot, chosen: Direction, budget: &Budget) -> Result<Id, Stop> {
        let chosen = self.counts_turns.then_some(chosen);
        let leads_to = [Some(self.waypoints.intern(Pose { at, sliding: None, chosen }, (), budget)?), None];
        self.ports.intern((None, leads_to), Port { approach: None, chosen, leads_to }, budget)
    }
}

impl Ports for WaypointPorts<'_> {
    fn facing(
        &mut self,
        _: Spot,
        chosen: Direction,
        approach: Approach,
        budget: &Budget,
    ) -> Result<Id, Stop> {
        let (game, chosen) = (&self.game, self.counts_turns.then_some(chosen));
        let (tile, unset) = (game.ahead(approach.at, approach.heading), WideFacts::empty(game.things));
        let mut set = unset.clone();
        set.add(game.things_at(tile));
        let mut leads_to = [None; 2];
        for (waypoint, facts) in leads_to.iter_mut().zip([unset, set]) {
            if let Some((arrival, _)) = step(game, approach, chosen, facts) {
                *waypoint = Some(self.waypoints.intern(arrival.pose, (), budget)?);
            }
        }
        self.ports.intern((Some(tile), leads_to), Port { approach: Some(approach), chosen, leads_to }, budget)
    }

    #[inline]
    fn resting(&mut self, at: Spot, chosen: Direction, budget: &Budget) -> Result<Leg, Stop> {
        Ok(if self.is_halt[at as usize] { Leg::Port(self.halt(at, chosen, budget)?) } else { Leg::To(at) })
    }

    #[inline]
    fn is_pointless(&self, ahead: Spot) -> bool {
        self.dead_ends.is_barren(ahead)
    }
}
