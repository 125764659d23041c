//! Which things a search must tell states apart by.
//!
//! A pickup or a switch changes a move only through a barrier or hazard that asks for it. So two states
//! that differ only in pickups and switches that nothing asks for have the same moves, and may be
//! merged unless the goal or the objective counts them.

use crate::level::{Contents, Kind, ThingRange};
use crate::play::{Facts, Game, WideFacts};

/// The levels in which every tile names the things that it depends on.
const HANDLES: Contents = Contents::VERSION_3;

/// The things that can change where a move leads, and those that are `counted`.
pub(crate) fn relevant_things(game: &Game<'_>, counted: &[ThingRange]) -> WideFacts {
    if !HANDLES.covers(game.contents) {
        return every_thing(game);
    }
    let (mut relevant, things) = (no_thing(game), game.things);
    counted.iter().for_each(|&range| relevant.add(range));
    for (index, mark) in game.grid.marks().iter().enumerate() {
        let kind = game.grid.cell(mark.spot).kind();
        if !kind.is_pickup() && kind != Kind::Switch {
            relevant.add(things.of_mark(index));
        }
    }
    if !things.locks.is_empty() {
        relevant.add(things.small_keys);
    }
    relevant
}

/// The things that can change where a move leads or whether it wins, and those that are `counted`.
pub(crate) fn things_to_win(game: &Game<'_>, counted: ThingRange) -> WideFacts {
    let gems = if game.things.gem_quota > 0 { game.things.gems } else { ThingRange::default() };
    relevant_things(game, &[game.things.required, gems, counted])
}

pub(crate) fn every_thing(game: &Game<'_>) -> WideFacts {
    let mut all = no_thing(game);
    all.add(game.things.all());
    all
}

/// A packer unpacks into a copy of this, so it has the level's pieces.
pub(crate) fn no_thing(game: &Game<'_>) -> WideFacts {
    let mut none = game.starting_facts().with_phase(0);
    none.words_mut().fill(0);
    none
}
