//! Waypoints, and the ports through which plain moves lead to them.
//!
//! What a tile does depends only on whether its own things are set. So trying it with none and with all
//! of them shows every pose to which it can lead, and each of those is a waypoint.

use super::pose::{Approach, Arrival, Pose};
use crate::level::Spot;
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game, WideFacts};
use crate::state::{Id, Interner};

/// Where a chain of plain moves ends.
#[derive(Clone, Copy)]
pub(super) struct Port {
    /// How the walker faces a tile. Without one, it simply rests at the first of `leads_to`.
    pub approach: Option<Approach>,
    /// The waypoint that comes next with none of the tile's things set, and with all of them.
    pub leads_to: [Option<Id>; 2],
}

#[derive(Default)]
pub(super) struct Ports {
    pub waypoints: Interner<Pose>,
    /// Approaches to one tile that lead to the same waypoints, as those on floor do, share a port.
    ports: Interner<(Option<Spot>, [Option<Id>; 2]), Port>,
}

impl Ports {
    #[inline]
    pub fn get(&self, port: Id) -> &Port {
        self.ports.value(port)
    }

    /// The tile that the port faces.
    pub fn tile(&self, port: Id) -> Option<Spot> {
        self.ports.key(port).0
    }

    pub fn waypoint(&mut self, pose: Pose, budget: &Budget) -> Result<Id, Stop> {
        self.waypoints.intern(pose, (), budget)
    }

    pub fn resting(&mut self, pose: Pose, budget: &Budget) -> Result<Id, Stop> {
        let leads_to = [Some(self.waypoint(pose, budget)?), None];
        self.ports.intern((None, leads_to), Port { approach: None, leads_to }, budget)
    }

    /// `game` has no goal.
    pub fn facing(&mut self, game: &Game<'_>, approach: Approach, budget: &Budget) -> Result<Id, Stop> {
        let (tile, unset) = (game.ahead(approach.at, approach.heading), WideFacts::empty(game.things));
        let mut set = unset.clone();
        set.add(game.things_at(tile));
        let mut leads_to = [None; 2];
        for (waypoint, facts) in leads_to.iter_mut().zip([unset, set]) {
            if let Some((Arrival { pose, .. }, _)) = approach.step(game, facts) {
                *waypoint = Some(self.waypoint(pose, budget)?);
            }
        }
        self.ports.intern((Some(tile), leads_to), Port { approach: Some(approach), leads_to }, budget)
    }
}
