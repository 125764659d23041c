//! A route in hand, for a solver that is long in finding one of its own.

use super::general;
use super::incumbent::Incumbent;
use crate::limits::{Budget, Stop};
use crate::play::{Game, Move, play_through};

/// A solver is left to itself for so much work, some milliseconds of it, and on a large map for so much for each spot.
const PATIENCE: usize = 1 << 18;
const PATIENCE_PER_SPOT: usize = 1 << 10;

pub(super) struct EarlyRoute<'a> {
    game: Game<'a>,
    /// The work that was done before the solver began, and its own work after which the next try comes.
    before: usize,
    next_try: usize,
    /// A try gets one part in so many of the work that the solver has had.
    share: usize,
}

impl<'a> EarlyRoute<'a> {
    pub fn new(game: Game<'a>, budget: &Budget) -> Self {
        let next_try = PATIENCE.max(PATIENCE_PER_SPOT.saturating_mul(game.grid.bytes().len()));
        EarlyRoute { game, before: budget.work_done(), next_try, share: 2 }
    }

    pub fn with_share(self, share: usize) -> Self {
        EarlyRoute { share, ..self }
    }

    /// Has the general solver look for some route, if there is none and the work has doubled since the last try.
    #[inline]
    pub fn seek(&mut self, budget: &Budget, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let game = self.game;
        self.seek_by(|budget| general::any_route(game, budget), budget, incumbent)
    }

    /// The same by another way to `find` one.
    #[inline]
    pub fn seek_by(
        &mut self,
        find: impl FnOnce(&Budget) -> Option<Vec<Move>>,
        budget: &Budget,
        incumbent: &mut Incumbent,
    ) -> Result<(), Stop> {
        let work = budget.work_done() - self.before;
        if work < self.next_try || incumbent.route.is_some() {
            return Ok(());
        }
        self.next_try = work.saturating_mul(2);
        incumbent.route = find(&budget.side_task(work / self.share));
        let Some(route) = &incumbent.route else { return Ok(()) };
        let (_, counts) = play_through(self.game.level, route, budget)?;
        incumbent.aim.note_win(counts.of(incumbent.aim.shown.unwrap_or_default()), budget)
    }
}
