//! The waypoints of a level on floor: the starts, pickups, doors and exits that matter.
//!
//! Between waypoints lies plain floor, where nothing happens. So any walk is a chain of edges, each
//! from a waypoint to the next one that it steps on, and a best walk takes a shortest path for each.

use crate::graph::Need;
use crate::level::{Goal, Held, Kind, Mark, Objective, Spot, ThingRange};
use crate::play::{Facts, Game};
use crate::space::things_to_win;

/// The most waypoints that a level may bring, so that the index of one fits a byte.
pub(super) const MAX_WAYPOINTS: usize = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct Waypoint {
    pub spot: Spot,
    /// What stepping here picks up.
    pub gives: Held,
    /// The keys, any one of which opens it; 0 unless it is a door.
    pub opened_by: Held,
    pub is_exit: bool,
    pub is_start: bool,
}

impl Waypoint {
    #[inline]
    pub fn need(&self) -> Need {
        Need { things: self.opened_by, count: (self.opened_by != 0).into() }
    }

    /// Whether a route may have a reason to come here, other than to pass through.
    pub fn is_wanted(&self) -> bool {
        self.gives != 0 || self.is_exit
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: usize,
    pub length: u32,
}

/// The key tiles that `objective` counts.
pub(super) fn counted_keys(game: &Game<'_>, objective: Objective) -> ThingRange {
    if objective == Objective::Keys { game.things.keys } else { ThingRange::default() }
}

/// The waypoints that matter to `objective`, in reading order.
pub(super) fn waypoints_for(game: Game<'_>, objective: Objective) -> Vec<Waypoint> {
    waypoints(game, things_to_win(&game, counted_keys(&game, objective)).as_held()).collect()
}

/// The waypoints in reading order, where only the pickups in `tracked` count.
pub(super) fn waypoints(game: Game<'_>, tracked: Held) -> impl Iterator<Item = Waypoint> {
    let waypoint = move |(index, &Mark { spot, .. }): (usize, &Mark)| {
        let (kind, things) = (game.grid.cell(spot).kind(), game.things.of_mark(index).as_held());
        let gives = if kind.is_pickup() { things & tracked } else { 0 };
        let opened_by = if kind == Kind::Door { things } else { 0 };
        let is_exit = kind == Kind::Exit && game.rules.goal == Goal::Exit;
        let is_start = game.level.starts.contains(&spot);
        let matters = gives != 0 || opened_by != 0 || is_exit || is_start;
        matters.then_some(Waypoint { spot, gives, opened_by, is_exit, is_start })
    };
    game.grid.marks().iter().enumerate().filter_map(waypoint)
}

/// The index of the waypoint at `spot`, in a list in reading order.
pub(super) fn index_of(waypoints: &[Waypoint], spot: Spot) -> Option<usize> {
    waypoints.binary_search_by_key(&spot, |waypoint| waypoint.spot).ok()
}
