//! The walker apart from the facts, at rest or in mid-slide, and its step onto a tile.

use crate::level::{Direction, Objective, Spot};
use crate::play::{End, Facts, Game, Progress, Tally, Walker, ignore_events};
use crate::search::a_star::Cost;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pose {
    pub at: Spot,
    /// The heading, in the middle of a move.
    pub sliding: Option<Direction>,
    /// The direction chosen for the latest move, where turns are counted.
    pub chosen: Option<Direction>,
}

/// A walker that faces a tile.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub at: Spot,
    pub heading: Direction,
    pub chosen: Option<Direction>,
    /// Whether its move has entered a cell yet.
    pub has_moved: bool,
}

/// What comes of an [`Approach`], unless it loses or is illegal.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub pose: Pose,
    pub wins: bool,
    /// The tile's cell, unless that blocked.
    pub entered: Tally,
}

impl Approach {
    /// Enters the tile or stops against it, as `facts` decide, and changes them as the tile does.
    #[inline]
    pub fn step<F: Facts>(self, game: &Game<'_>, facts: F) -> Option<(Arrival, F)> {
        let before = if self.has_moved { Tally::ONE_CELL } else { Tally::default() };
        let (mut walker, mut tally) = (Walker { at: self.at, heading: self.heading, facts }, before);
        let (sliding, wins) = match game.advance(&mut walker, &mut tally, ignore_events) {
            Progress::Sliding => (Some(walker.heading), false),
            progress => match game.conclude(&mut walker, progress, tally, ignore_events).end {
                End::Rest => (None, false),
                End::Won => (None, true),
                End::Illegal | End::Lost(_) | End::TooLong => return None,
            },
        };
        let pose = Pose { at: walker.at, sliding, chosen: self.chosen };
        Some((Arrival { pose, wins, entered: tally - before }, walker.facts))
    }
}

/// What the cells of `tally` add to `objective`.
#[inline]
pub(super) fn cost_of_cells(objective: Objective, tally: Tally) -> u64 {
    match objective {
        Objective::Cells => tally.cells.into(),
        Objective::Cost => tally.cost,
        Objective::Moves | Objective::Keys | Objective::Turns | Objective::Pushes => 0,
    }
}

/// What it costs to begin a move, before any cell is entered.
#[inline]
pub(super) fn cost_of_move(objective: Objective, is_turn: bool) -> Cost {
    match objective {
        Objective::Moves => Cost(1, 0),
        _ => Cost(is_turn.into(), 1),
    }
}
