//! The rest of a game in progress, as a level that any solver can take.
//!
//! It has the same routes as the game. A tile that will never again do anything, such as a gem that is taken
//! or a door that is open, becomes bare ground; so a level of keys and doors stays one, and keeps its fast
//! solver. All else that has changed is the level's [head start](crate::level::HeadStart).

use crate::error::Error;
use crate::level::{Cell, Gems, Kind, Level, Spot};
use crate::limits::Budget;
use crate::play::{Facts, Game, State};

/// Its walkers keep their order. The `state` may leave out the things that decide nothing. It is charged as any
/// [copy](Level::copy_grid) is.
pub(crate) fn remainder(game: &Game<'_>, state: &State, budget: &Budget) -> Result<Level, Error> {
    let facts = &state.facts;
    let counts_gems = game.rules.gems != Gems::All || game.grid.has(Kind::GemDoor);
    let (mut spent, mut changed): (Vec<Spot>, Vec<Spot>) = Default::default();
    for (index, mark) in game.grid.marks().iter().enumerate() {
        let is_set = facts.has_any(game.things.of_mark(index));
        match game.grid.cell(mark.spot).kind() {
            Kind::Start => spent.push(mark.spot),
            Kind::Key | Kind::Door | Kind::Hazard | Kind::Hole if is_set => spent.push(mark.spot),
            Kind::Gem if is_set && !counts_gems => spent.push(mark.spot),
            // These have no things of their own.
            Kind::GemDoor | Kind::Gate => {}
            _ if is_set => changed.push(mark.spot),
            _ => {}
        }
    }
    let (mut grid, starts) = (game.level.copy_grid(budget)?, Vec::from_iter(state.walkers()));
    grid.clear(&spent);
    grid.place_blocks(facts.blocks());
    grid.share_start(None);
    for &start in &starts {
        if grid.cell(start).kind() == Kind::Ground {
            grid.replace(start, Cell::plain(Kind::Start, grid.cell(start).ground()));
        }
    }
    Ok(Level::starting_at(grid, *game.rules, starts)?.with_head_start(changed, facts.phase()))
}
