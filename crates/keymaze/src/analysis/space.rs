//! The exact figures of a level, and the choice of how they are worked out.

use super::retrograde::RetrogradeTable;
use super::skips::Skip;
use super::table_space::TableSpace;
use super::zoned::{self, ZonedSpace};
use super::{Figures, SoftlockCell};
use crate::level::Position;
use crate::limits::{Budget, Stop};
use crate::play::{Game, Route};
use crate::state::Tie;

/// Best routes are counted up to here.
pub(super) const MAX_COUNT: u64 = 1_000_000_000_000_000;

/// A source of [`Figures`], one at a time. After an error, it is of no more use.
pub(super) trait FigureSource {
    fn states(&mut self) -> Result<u64, Stop>;

    fn softlocks(&mut self) -> Result<u64, Stop>;

    fn softlock_route(&mut self) -> Result<Option<Route>, Stop>;

    fn softlock_cells(&mut self) -> Result<Vec<SoftlockCell>, Stop>;

    /// How many best routes there are, or any number over [`MAX_COUNT`] where there are more than that.
    fn best_routes(&mut self) -> Result<u64, Stop>;

    /// One of them. The first and the last differ wherever there are two.
    fn best_route(&mut self, tie: Tie) -> Result<Route, Stop>;

    fn skips(&mut self) -> Result<Vec<Skip>, Stop>;

    fn unreachable(&mut self) -> Result<Vec<Position>, Stop>;

    fn every_figure(&mut self) -> Result<Figures, Stop> {
        let (states, best_routes, softlocks) = (self.states()?, self.best_routes()?, self.softlocks()?);
        Ok(Figures {
            solvable: Some(best_routes > 0),
            states: Some(states),
            softlocks: Some(softlocks),
            softlock_free: Some(softlocks == 0),
            softlock_route: self.softlock_route()?,
            softlock_cells: self.softlock_cells()?,
            optimal_solutions: Some(best_routes.min(MAX_COUNT)),
            optimal_solutions_capped: best_routes > MAX_COUNT,
            skips: Some(self.skips()?),
            unreachable: Some(self.unreachable()?),
        })
    }
}

/// Zones where they suit the level, and else a table of every state.
pub(super) fn space<'a>(game: Game<'a>, budget: &'a Budget) -> Result<Box<dyn FigureSource + 'a>, Stop> {
    budget.charge(game.level.heap_size())?;
    Ok(if zoned::suits(&game) {
        Box::new(ZonedSpace::new(game, budget)?)
    } else {
        Box::new(TableSpace::new(RetrogradeTable::new(game, budget)?, budget))
    })
}

/// The work for a count that should take only a moment: `units`, and enough to walk the map once.
pub(super) fn brief_effort(game: &Game<'_>, units: usize) -> usize {
    units.saturating_add(game.grid.bytes().len().saturating_mul(24 * game.rules.moves().len()))
}
