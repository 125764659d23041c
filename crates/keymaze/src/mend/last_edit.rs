//! Whether one more edit can give a win in time, to a level that has none.
//!
//! Take such a win, and the last state on its way that the unedited level reaches as soon. The move from there must
//! touch the edited cell: else the next state would be another such, or the unedited level would win. So it is enough
//! to play the moves that touch the cell, and to go on only through states that are new, or are reached sooner. Those
//! are few, since most slides end where older ones did.
//!
//! That makes it no plain exploration. Without it, the benchmark `mend` takes 1.4 to 2.7 times as long.
//!
//! The same argument decides whether one more edit can bring cells into reach that the unedited level never touches.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::edit::opposite;
use super::touch::{Touch, touched};
use crate::level::{Level, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Action, Facts, Game, State, ignore_events};
use crate::space::{Successor, WatchedExploration, watched_successor};

/// Past this many new states, a solver will decide sooner.
const MAX_NEW_STATES: usize = 1 << 12;

pub(super) struct LastEdit<'a, F> {
    /// A copy in which each edit is made and taken back.
    level: Level,
    unedited: &'a WatchedExploration<F>,
    most_moves: u64,
    /// Groups of cells that are out of reach. If there are any, touching a cell of every group counts as a win.
    sought: &'a [Vec<Spot>],
    /// The new states, each with the fewest moves known to reach it.
    met: FxHashMap<State<F>, u32>,
    /// Moves to play: the state, the action, and the moves made before.
    waiting: VecDeque<(State<F>, Action, u32)>,
}

impl<'a, F: Facts> LastEdit<'a, F> {
    pub fn new(
        level: Level,
        unedited: &'a WatchedExploration<F>,
        most_moves: u64,
        sought: &'a [Vec<Spot>],
    ) -> Self {
        LastEdit { level, unedited, most_moves, sought, met: FxHashMap::default(), waiting: VecDeque::new() }
    }

    /// `touches` are all those of the cell to edit. It may err towards true, since the edit can cut off the way to one.
    pub fn may_win(&mut self, touches: &[Touch], budget: &Budget) -> Result<bool, Stop> {
        let (spot, found) = (touches[0].0, &self.unedited.found);
        let (old, new) = (self.level.grid.cell(spot), opposite(&self.level, spot));
        self.met.clear();
        self.waiting.clear();
        self.waiting.extend(
            touches
                .iter()
                .map(|&(_, (from, action))| (found.states.get(from).clone(), action, found.moves_to(from))),
        );
        self.level.grid.replace(spot, new);
        let may_win = self.search(budget);
        self.level.grid.replace(spot, old);
        may_win
    }

    fn search(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let (game, is_timed) = (Game::new(&self.level), self.most_moves < u64::MAX);
        let WatchedExploration { found, tracked, .. } = self.unedited;
        let mut unreached: SmallVec<[&Vec<Spot>; 8]> = self.sought.iter().collect();
        while let Some((from, action, made)) = self.waiting.pop_front() {
            let to = match unreached.is_empty() {
                true => watched_successor(&game, tracked, (&from, action), budget, ignore_events),
                false => watched_successor(&game, tracked, (&from, action), budget, |event, walker| {
                    touched(&game, event, walker, |spot| unreached.retain(|group| !group.contains(&spot)))
                }),
            };
            let to = match to {
                Ok(_) if unreached.is_empty() && !self.sought.is_empty() => return Ok(true),
                Ok(Successor::Won) | Err(Stop::LongMove) => return Ok(true),
                Ok(Successor::State(to)) if u64::from(made) + 1 < self.most_moves => to,
                Ok(_) => continue,
                Err(stop) => return Err(stop),
            };
            let is_no_sooner = |known: u32| !is_timed || known <= made + 1;
            if found.states.find(&to).is_some_and(|id| !is_timed || is_no_sooner(found.moves_to(id)))
                || self.met.get(&to).is_some_and(|&known| is_no_sooner(known))
            {
                continue;
            }
            if self.met.len() == MAX_NEW_STATES {
                return Ok(true);
            }
            self.waiting.extend(Action::all(game.actions()).map(|action| (to.clone(), action, made + 1)));
            self.met.insert(to, made + 1);
        }
        Ok(false)
    }
}
