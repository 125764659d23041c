//! The walker apart from the facts, at rest or in mid-slide, and its step onto a tile.

use super::fixed_moves::Approach;
use crate::level::{Direction, Feature, Held, Spot};
use crate::play::{End, Facts, Game, Progress, Tally, Walker, ignore_events};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pose {
    pub at: Spot,
    /// The heading, in the middle of a move.
    pub sliding: Option<Direction>,
    /// The direction chosen for the latest move, where turns are counted.
    pub chosen: Option<Direction>,
}

/// What comes of an [`Approach`], unless it loses or is illegal.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub pose: Pose,
    pub wins: bool,
    /// The tile's cell, unless that blocked.
    pub entered: Tally,
}

/// Enters the tile or stops against it, as `facts` decide, and changes them as the tile does.
#[inline]
pub(crate) fn step<F: Facts>(
    game: &Game<'_>,
    Approach { at, heading, has_moved }: Approach,
    chosen: Option<Direction>,
    facts: F,
) -> Option<(Arrival, F)> {
    let before = if has_moved { Tally::ONE_CELL } else { Tally::default() };
    let (mut walker, mut tally) = (Walker { at, heading, facts }, before);
    let (sliding, wins) = match game.advance(&mut walker, &mut tally, ignore_events) {
        Progress::Sliding => (Some(walker.heading), false),
        progress => match game.conclude(&mut walker, progress, tally, ignore_events).end {
            End::Rest => (None, false),
            End::Won => (None, true),
            End::Illegal | End::Lost(_) | End::TooLong => return None,
        },
    };
    let pose = Pose { at: walker.at, sliding, chosen };
    Some((Arrival { pose, wins, entered: tally - before }, walker.facts))
}

/// Where a walker that has entered a cell in this move may come to rest, if something stops it `at` that cell.
pub(crate) fn rests_when_stopped(game: &Game<'_>, at: Spot) -> impl Iterator<Item = Spot> + use<> {
    let mut walker = Walker::<Held> { at, heading: Direction::Up, facts: 0 };
    let outcome = game.without_goal().conclude(&mut walker, Progress::Stays, Tally::ONE_CELL, ignore_events);
    // Another walker may stand on the far end of a portal.
    let may_stay = walker.at != at && game.contents.has(Feature::SolidWalkers);
    (outcome.end == End::Rest).then_some(walker.at).into_iter().chain(may_stay.then_some(at))
}
