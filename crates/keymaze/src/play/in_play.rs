//! Levels with more small keys and locks than a state can track, of which play meets only some.
//!
//! Track none of them, and visit every state. At the first move that enters one that is not tracked,
//! track it and start again. When no move does, the rest stay as they are in every game, and need no bit.

use rustc_hash::FxHashSet;

use super::{End, Game};
use crate::level::{Items, Spot};
use crate::{Kind, Level};

/// The most cells entered, over all the starts, before the level is refused after all.
const MAX_WORK: u64 = 4_000_000;

/// Gives `level` the things that play can change, and says whether they fit a state.
pub(crate) fn track_what_play_meets(level: &mut Level) -> bool {
    let (mut met, mut work): (Vec<Spot>, u64) = (Vec::new(), 0);
    loop {
        let Ok(items) = Items::with_only(&level.grid, level.rules().goal, &met) else { return false };
        level.items = items;
        let (game, known) = (Game::new(level), met.len());
        let (mut open, mut seen) = (vec![game.start()], FxHashSet::from_iter([game.start()]));
        while let Some(state) = open.pop().filter(|_| met.len() == known) {
            for &direction in level.rules().moves() {
                let outcome = game.play(state, direction, |spot| {
                    let is_new = matches!(game.grid.cell(spot).kind(), Kind::SmallKey | Kind::Lock)
                        && !met.contains(&spot);
                    met.extend((is_new && met.len() == known).then_some(spot));
                });
                work += u64::from(outcome.cells) + 8;
                open.extend(
                    (outcome.end == End::Rest && seen.insert(outcome.state)).then_some(outcome.state),
                );
            }
            if work > MAX_WORK {
                return false;
            }
        }
        if met.len() == known {
            return true;
        }
    }
}
