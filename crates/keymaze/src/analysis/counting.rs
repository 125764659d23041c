//! The choice of how a level's states are counted.

use super::figures::FigureSource;
use super::table_figures::TableFigures;
use super::zoned::{self, ZoneFigures};
use crate::limits::{Budget, Stop};
use crate::play::Game;

/// Zones where they suit the level, and else a table of every state.
pub(super) fn figure_source<'a>(
    game: Game<'a>,
    budget: &'a Budget,
) -> Result<Box<dyn FigureSource + 'a>, Stop> {
    budget.charge(game.level.heap_size())?;
    Ok(if zoned::suits(&game) {
        Box::new(ZoneFigures::new(game, budget)?)
    } else {
        Box::new(TableFigures::new(game, budget)?)
    })
}

/// The work for a count that should take only a moment: `units`, and enough to walk the map once.
pub(super) fn brief_effort(game: &Game<'_>, units: usize) -> usize {
    units.saturating_add(game.grid.bytes().len().saturating_mul(24 * game.rules.moves().len()))
}
