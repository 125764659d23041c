//! The cells that a move looks at.
//!
//! A move *touches* the cells that it enters and those that stop it, for the walker and for blocks. It looks at no
//! others, so edits elsewhere leave it as it was.

use crate::level::Spot;
use crate::play::{Action, Event, Facts, Game, Walker};
use crate::space::Id;

/// A cell, and the state and action of a move that touches it.
pub(super) type Touch = (Spot, (Id, Action));

/// Gives `touch` the cells that the move looks at in this event, and perhaps a few more.
#[inline]
pub(super) fn touched<F: Facts>(
    game: &Game<'_>,
    event: Event,
    walker: &Walker<F>,
    mut touch: impl FnMut(Spot),
) {
    let first = match event {
        Event::Entering { spot, .. } | Event::Blocked(spot) => spot,
        Event::BlockMoved { from, .. } => game.ahead(from, walker.heading),
        Event::Trapped => walker.at,
        _ => return,
    };
    // A block looks at the cell behind it, and passes a push on to the next block there.
    let behind = |&spot: &Spot| walker.facts.has_block(spot).then(|| game.ahead(spot, walker.heading));
    std::iter::successors(Some(first), behind).take(walker.facts.blocks().len() + 1).for_each(&mut touch);
}
