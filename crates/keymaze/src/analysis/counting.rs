//! The choice of how a level's states are counted.

use super::figures::FigureSource;
use super::table_figures::TableFigures;
use super::zoned::{self, ZoneFigures};
use crate::limits::{Budget, Stop};
use crate::play::Game;

/// So many take some milliseconds, and a level seldom has a tenth of the states that it might.
const FEW_STATES: f64 = 1e6;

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

/// Whether its states are sure to be counted in a moment.
pub(super) fn has_few_states(game: &Game<'_>) -> bool {
    let cells = (game.grid.width() * game.grid.height()) as f64;
    let placements: f64 = (1..=game.grid.blocks().len()).map(|block| cells / block as f64).product();
    let placements = placements * cells.powi(i32::from(game.rules.walkers) - 1);
    let settings = 2f64.powi(game.things.all().len() as i32) * f64::from(game.level.wiring.period);
    placements * settings <= (FEW_STATES / cells).max(1.0)
}
