//! Hints without a table. A move is best just where the state that it leads to is one move nearer to a win,
//! and a solver says how near each state is.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::hint::Hint;
use crate::error::Error;
use crate::level::{Level, Objective, ThingRange};
use crate::limits::{Budget, Stop};
use crate::play::{EachWalker, End, Facts, Game, Move, State, WideFacts, ignore_events};
use crate::search::{route_within, solve_within};
use crate::space::{remainder, things_to_win};

/// When what is remembered takes more bytes than this, it is forgotten.
const MAX_REMEMBERED_BYTES: usize = 32 << 20;

/// The states of a best route that are remembered, from its start. A player seldom keeps to it for longer.
const REMEMBERED_OF_A_ROUTE: usize = 256;

/// The moves left in each state that has been solved, or `None` where it is stuck.
type Remembered = FxHashMap<State, Option<u64>>;

pub(super) struct OnDemand {
    tracked: WideFacts,
    remembered: Mutex<Remembered>,
}

impl OnDemand {
    pub fn new(level: &Level) -> Self {
        let tracked = things_to_win(&Game::new(level), ThingRange::default());
        OnDemand { tracked, remembered: Mutex::default() }
    }

    /// For a game of the same level that is not over.
    pub fn hint(&self, level: &Level, now: &State, budget: &Budget) -> Result<Hint, Error> {
        let game = Game::new(level);
        let Some(moves_left) = self.moves_left(&game, now.clone(), None, budget)? else {
            return Ok(Hint::NO_WIN);
        };
        let mut hint = Hint::new(moves_left, game.rules.directions);
        for next in game.rules.actions() {
            let (outcome, to) = now.after(&game, next, ignore_events);
            let is_best = match outcome.end {
                End::Won => true,
                End::Rest if moves_left > 1 => {
                    self.moves_left(&game, to, Some(moves_left - 1), budget)? == Some(moves_left - 1)
                }
                End::TooLong => return Err(Stop::LongMove.into()),
                _ => false,
            };
            if is_best {
                hint = hint.with_best(next);
            }
        }
        Ok(hint)
    }

    /// Where it is known that no win takes fewer than the `least` moves, it looks for none that takes more.
    fn moves_left(
        &self,
        game: &Game<'_>,
        mut from: State,
        least: Option<u64>,
        budget: &Budget,
    ) -> Result<Option<u64>, Error> {
        from.facts.keep_only(&self.tracked);
        if let Some(&known) = self.remembered().get(&from) {
            return Ok(known);
        }
        let best = budget.scoped(|| {
            let rest = &remainder(game, &from, budget)?;
            match least {
                Some(least) => route_within(rest, least, budget),
                None => budget
                    .showing_progress(|| solve_within(rest, Objective::Moves, budget))?
                    .proved(Objective::Moves),
            }
        })?;
        match &best {
            Some(best) => self.remember_route(game, from, best.route.moves()),
            None if least.is_none() => self.remember(from, None),
            None => {}
        }
        Ok(best.map(|best| best.counts.moves))
    }

    /// The rest of a best route is a best route too.
    fn remember_route(&self, game: &Game<'_>, mut from: State, route: &[Move]) {
        // The route numbers only the walkers that are left.
        let walkers: EachWalker<u8> = from.present().map(|(walker, _)| walker as u8).collect();
        for (made, &next) in route.iter().enumerate().take(REMEMBERED_OF_A_ROUTE) {
            let next = Move { walker: walkers[usize::from(next.walker)], ..next };
            let (_, mut to) = from.after(game, next, ignore_events);
            to.facts.keep_only(&self.tracked);
            self.remember(std::mem::replace(&mut from, to), Some((route.len() - made) as u64));
        }
    }

    fn remember(&self, state: State, moves_left: Option<u64>) {
        let (mut remembered, facts) = (self.remembered(), &state.facts);
        // A table holds up to twice its entries.
        let bytes_each = 2 * size_of::<State>() + size_of_val(facts.words()) + size_of_val(facts.blocks());
        if remembered.len() * bytes_each > MAX_REMEMBERED_BYTES {
            remembered.clear();
        }
        remembered.insert(state, moves_left);
    }

    fn remembered(&self) -> MutexGuard<'_, Remembered> {
        self.remembered.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
