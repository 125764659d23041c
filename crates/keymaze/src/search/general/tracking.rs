//! The things that a search for one objective keeps in its states.

use crate::level::{Objective, ThingRange};
use crate::play::{Game, WideFacts};
use crate::space::things_to_win;

/// The things that `objective` counts.
pub(in crate::search) fn counted_things(game: &Game<'_>, objective: Objective) -> ThingRange {
    if objective == Objective::Keys { game.things.all_keys } else { ThingRange::default() }
}

/// The things by which a search for `objective` tells states apart.
pub(in crate::search) fn tracked_things(game: &Game<'_>, objective: Objective) -> WideFacts {
    things_to_win(game, counted_things(game, objective))
}
