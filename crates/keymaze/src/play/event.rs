//! What a move reports as it goes, so that nobody has to work out again what happened.

use crate::level::{Direction, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The walker is about to enter this cell. All that the cell before did has been done.
    Entering {
        spot: Spot,
        heading: Direction,
    },
    /// It has taken the gem or key that lies here, or that did until an earlier visit.
    Took(Spot),
    /// It has passed this door, gem door or lock.
    Passed(Spot),
    /// It has flipped this switch.
    Flipped(Spot),
    Teleported {
        from: Spot,
        to: Spot,
    },
    /// This cell stops it. At the edge of the map, that is a cell of the frame.
    Blocked(Spot),
    /// A thin wall stops it.
    Walled,
    /// A block has made one step. It has no new cell where it has fallen, or filled a hole.
    BlockMoved {
        from: Spot,
        to: Option<Spot>,
    },
    /// It stands on a tile from which no move can begin.
    Trapped,
}

impl Event {
    /// The pickup, door, lock, switch, portal or warp that the move has made use of.
    #[inline]
    pub fn tile_used(self) -> Option<Spot> {
        match self {
            Event::Took(spot) | Event::Passed(spot) | Event::Flipped(spot) => Some(spot),
            Event::Teleported { from, .. } => Some(from),
            Event::Entering { .. }
            | Event::Blocked(_)
            | Event::Walled
            | Event::BlockMoved { .. }
            | Event::Trapped => None,
        }
    }
}

/// The listener of a move that nobody watches.
#[inline(always)]
pub(crate) fn ignore_events<W>(_: Event, _: &W) {}
