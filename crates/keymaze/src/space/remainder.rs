//! The rest of a game in progress, as a level that any solver can take.
//!
//! It has the same routes as the game. A tile that will never again do anything, such as a gem that is taken
//! or a door that is open, becomes bare ground; so a level of keys and doors stays one, and keeps its fast
//! solver. All else that has changed is the level's [head start](crate::level::HeadStart).

use crate::error::Error;
use crate::level::{Cell, Feature, Gems, HeadStart, Kind, Level, Rules, Spot};
use crate::limits::Budget;
use crate::play::{Facts, Game, State};

/// Its walkers are those that have not left, in their order. The `state` may leave out the things that decide nothing. It is charged as any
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
    let (starts, at_exit): (Vec<_>, _) =
        state.present().map(|(walker, at)| (at, game.level.at_exit[walker])).unzip();
    let mut grid = game.level.copy_grid(budget)?;
    grid.clear(&spent);
    grid.place_blocks(
        facts.blocks().iter().enumerate().map(|(index, &block)| (block, facts.block_name(index))),
    );
    grid.share_starts(&[]);
    for &start in &starts {
        if grid.cell(start).kind() == Kind::Ground {
            grid.replace(start, Cell::plain(Kind::Start, grid.cell(start).ground()));
        }
    }
    let rules = Rules { walkers: starts.len() as u8, ..*game.rules };
    let waits_on_exits = game.contents.has(Feature::LeavingWalkers) && state.meets_goal(game);
    let head_start = HeadStart { changed, phase: facts.phase(), waits_on_exits };
    Ok(Level::with_walkers(grid, rules, starts, at_exit)?.with_head_start(head_start))
}
