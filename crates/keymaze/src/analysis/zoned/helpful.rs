//! The pickups that can only help.
//!
//! A pickup changes a move in three ways: a barrier opens, a hazard does no harm, or the game is won. If
//! no slide can stop against the barrier, a move that it blocked was illegal. So with more of these
//! pickups every route can still be played, over the same cells, unless it wins sooner.

use crate::level::{Contents, Feature, Held, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Game;

/// A block, too, can stop against a barrier.
const HANDLES: Contents =
    Contents::VERSION_3.without(&[Feature::Over64Things, Feature::Blocks, Feature::Kicks, Feature::Chains]);

pub(super) fn helpful_things(game: &Game<'_>, budget: &Budget) -> Result<Held, Stop> {
    if !HANDLES.covers(game.contents) {
        return Ok(0);
    }
    let (grid, things) = (game.grid, game.things);
    let mut helpful = things.gems.as_held() | things.keys.as_held() | things.small_keys.as_held();
    for (index, mark) in grid.marks().iter().enumerate() {
        budget.work(4)?;
        let openers = match grid.cell(mark.spot).kind() {
            Kind::Lock => things.small_keys_and_locks(mark.name as usize)[0],
            kind if kind.is_barrier() => things.of_mark(index),
            _ => continue,
        };
        if can_stop_a_slide(game, mark.spot) {
            helpful &= !openers.as_held();
        }
    }
    Ok(helpful)
}

/// Whether a move can face `spot` after its first step.
fn can_stop_a_slide(game: &Game<'_>, spot: Spot) -> bool {
    let mut around = game.rules.moves().iter().map(|&direction| game.grid.cell(game.ahead(spot, direction)));
    around.any(|cell| cell.kind() == Kind::Arrow || cell.kind().has_ground() && game.level.is_slippery(cell))
}
