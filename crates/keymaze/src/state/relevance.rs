//! Which things a search must tell states apart by.
//!
//! A thing changes a move only by deciding whether a barrier blocks. So two states that differ only in
//! other things have the same moves, and may be merged unless the goal or the objective counts them.

use crate::level::{Contents, ThingRange};
use crate::play::{Facts, Game, WideFacts};

/// The levels in which nothing but barriers depends on what is held.
const HANDLES: Contents = Contents::VERSION_1;

/// The things that can change a move, and those that are `counted`.
pub(crate) fn relevant_things(game: &Game<'_>, counted: &[ThingRange]) -> WideFacts {
    if !HANDLES.covers(game.contents) {
        return every_thing(game);
    }
    let (mut relevant, things) = (WideFacts::empty(game.things), game.things);
    counted.iter().for_each(|&range| relevant.add(range));
    for (index, mark) in game.grid.marks().iter().enumerate() {
        if game.grid.cell(mark.spot).kind().is_barrier() {
            relevant.add(things.of_mark(index));
        }
    }
    if !things.locks.is_empty() {
        relevant.add(things.small_keys);
    }
    relevant
}

pub(crate) fn every_thing(game: &Game<'_>) -> WideFacts {
    let mut all = WideFacts::empty(game.things);
    all.add(game.things.all());
    all
}
