//! What the move into a softlock did that cannot be made good.
//!
//! Each thing that the move changed is put back in turn. One is to blame if the game could then be won. Where none
//! is, the blame lies with where the walker now stands.

use super::trial::{Cause, EFFORT, obstacle};
use crate::error::Error;
use crate::level::{Goal, Kind, Level, Spot};
use crate::limits::Budget;
use crate::play::{Facts, Game, Play, Route, State, WideFacts};
use crate::search::{Reason, ReasonCode};
use crate::space::remainder;

/// The last move of `route` must be the one that seals its fate.
pub(in crate::analysis) fn of_softlock(level: &Level, route: &Route, budget: &Budget) -> Option<Cause> {
    let (last, earlier) = route.moves().split_last()?;
    let mut play = Play::new(level);
    earlier.iter().for_each(|&next| _ = play.step(next));
    let before = play.current_state().facts;
    play.step(*last);
    let (game, grid, state) = (Game::new(level), &level.grid, play.current_state());
    let needs_each = !game.has_several_walkers() || game.rules.goal == Goal::Exit;
    if let Some(at) = state.leavers(&game).find(|&at| needs_each && !game.can_leave(at)) {
        return Some(Cause::new(
            grid,
            format!("{} points at what blocks it, and holds the walker", grid.describe(at)),
            [at],
        ));
    }
    Trial { game, at: state.at, before: &before, after: &state.facts, budget: &budget.side_task(EFFORT) }
        .cause()
        .ok()
        .flatten()
}

#[derive(Clone, Copy)]
struct Trial<'a> {
    game: Game<'a>,
    at: Spot,
    before: &'a WideFacts,
    after: &'a WideFacts,
    budget: &'a Budget,
}

impl Trial<'_> {
    /// Why no route wins from here with these facts, or `None` where one does.
    fn obstacle_with(&self, facts: &WideFacts) -> Result<Option<Reason>, Error> {
        let budget = self.budget;
        budget.scoped(|| {
            obstacle(&remainder(&self.game, &State { at: self.at, facts: facts.clone() }, budget)?, budget)
        })
    }

    fn cause(&self) -> Result<Option<Cause>, Error> {
        let (Trial { game, at, before, after, .. }, grid) = (*self, self.game.grid);
        for thing in game.things.all().numbers().filter(|&thing| before.has(thing) != after.has(thing)) {
            let mut undone = after.clone();
            undone.words_mut()[thing / 64] ^= 1 << (thing % 64);
            let spot = game.things.spot(thing);
            if let Some(text) = self.change_in_words(spot)
                && self.obstacle_with(&undone)?.is_none()
            {
                return Ok(Some(Cause::new(grid, text, [spot])));
            }
        }
        let Some(reason) = self.obstacle_with(after)? else { return Ok(None) };
        let only_in = |first: &WideFacts, second: &WideFacts| {
            first.blocks().iter().copied().find(|&block| !second.has_block(block))
        };
        let (lead, spot) = match (only_in(before, after), only_in(after, before)) {
            (_, Some(to)) if reason.code() == ReasonCode::DeadBlock => (String::new(), to),
            (_, Some(to)) => (format!("with a block pushed to {}, ", grid.position(to)), to),
            (Some(from), None) => (format!("the block from {} is gone, and ", grid.position(from)), from),
            (None, None) if game.has_several_walkers() => {
                let cells = reason.cells().iter().filter_map(|&cell| grid.spot(cell));
                return Ok(Some(Cause::new(
                    grid,
                    format!("the last move cannot be taken back, and then {reason}"),
                    cells,
                )));
            }
            (None, None) => (format!("there is no way back from {}, and ", grid.position(at)), at),
        };
        let cells = reason.cells().iter().filter_map(|&cell| grid.spot(cell)).filter(|&cell| cell != spot);
        Ok(Some(Cause::new(grid, format!("{lead}{reason}"), [spot].into_iter().chain(cells))))
    }

    /// What has happened to the tile, if it is the sort of change that can do harm.
    fn change_in_words(&self, spot: Spot) -> Option<String> {
        let (grid, the_tile) = (self.game.grid, self.game.grid.describe(spot));
        Some(match grid.cell(spot).kind() {
            Kind::Lock => {
                let [small_keys, _] = self.game.things.small_keys_and_locks(grid.name_at(spot));
                let which = if self.after.count(small_keys) == 1 {
                    "the only small key"
                } else {
                    "a small key that is needed elsewhere"
                };
                format!("{which} was spent on {the_tile}")
            }
            Kind::Key | Kind::SmallKey | Kind::Gem => {
                format!("{the_tile} opens what was needed to stop against")
            }
            Kind::Switch => format!("{the_tile} has left its gates the wrong way"),
            Kind::Mirror => format!("{the_tile} has flipped the wrong way"),
            Kind::Crumble => format!("{the_tile} is used up, and is needed again"),
            _ => return None,
        })
    }
}
