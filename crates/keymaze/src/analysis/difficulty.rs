//! How hard a level is, as the luck that a player needs who never thinks ahead.

use std::fmt;

use serde::{Serialize, Serializer};

use super::decisions::Decisions;
use crate::error::Error;
use crate::level::Level;
use crate::limits::{Budget, Limits, Stop};
use crate::play::Game;

/// The decisions on the way to a win, in bits.
///
/// A *decision* is a push, a slide, or a move that cannot be taken back, such as one that picks something up or wins.
/// A player walks the shortest way from each to the next, and picks it at random among those that *make progress*:
/// that win, or reach a state which no shorter route does. The difficulty is `-log2` of the chance that this player wins
/// at par. One right decision of two adds 1. Walking adds nothing, and nor does a choice between equally good ways.
///
/// It is kept to a hundredth of a bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty(u64);

impl Difficulty {
    /// Its value.
    pub fn bits(self) -> f64 {
        self.0 as f64 / 100.0
    }

    pub(crate) fn from_bits(bits: f64) -> Difficulty {
        Difficulty((bits * 100.0).round() as u64)
    }

    pub(crate) fn hundredths(self) -> u64 {
        self.0
    }

    /// That of a level, or `None` where it cannot be won.
    ///
    /// ```
    /// use keymaze::{Difficulty, Level, Limits};
    ///
    /// let bits = |map: &str| Difficulty::of(&map.parse::<Level>().unwrap(), &Limits::default()).unwrap().unwrap().bits();
    /// assert_eq!((bits("..@..$"), bits("*.@.*$")), (0.0, 1.0));
    /// ```
    ///
    /// # Errors
    /// Where a limit comes first; see [`Error::stop`]. On floor it visits about every state.
    pub fn of(level: &Level, limits: &Limits) -> Result<Option<Difficulty>, Error> {
        Ok(Difficulty::within(Game::new(level), &Budget::new(limits))?)
    }

    /// It adds up the surprise of each state that a best route decides on. Chances themselves would underflow.
    pub(crate) fn within(game: Game<'_>, budget: &Budget) -> Result<Option<Difficulty>, Stop> {
        if game.is_won_at_start() {
            return Ok(Some(Difficulty::default()));
        }
        let decisions = Decisions::new(game, budget)?;
        let is_on_best_route = decisions.on_best_routes();
        let states = is_on_best_route.len();
        let (mut surprises, mut of_winning) = (budget.filled(f64::INFINITY, states)?, f64::INFINITY);
        surprises[0] = 0.0;
        // For each state, the last one from which the player has walked to it.
        let (mut walked_from, mut walked, mut choices) =
            (budget.filled(usize::MAX, states)?, Vec::new(), Vec::new());
        for state in (0..states).filter(|&state| is_on_best_route[state]) {
            if surprises[state].is_infinite() {
                continue;
            }
            let (mut can_win, mut wins_at_par) = (false, false);
            walked.push(state);
            while let Some(at) = walked.pop() {
                budget.work(8)?;
                (can_win, wins_at_par) =
                    (can_win | decisions.can_win[at], wins_at_par | decisions.wins_at_par[at]);
                for next in decisions.moves.at(at) {
                    let to = next.to as usize;
                    if !next.is_walking {
                        budget.push(&mut choices, to)?;
                    } else if std::mem::replace(&mut walked_from[to], state) != state {
                        budget.push(&mut walked, to)?;
                    }
                }
            }
            choices.sort_unstable();
            choices.dedup();
            let surprise = surprises[state] + ((choices.len() + usize::from(can_win)) as f64).log2();
            choices.drain(..).for_each(|choice| surprises[choice] = either(surprises[choice], surprise));
            if wins_at_par {
                of_winning = either(of_winning, surprise);
            }
        }
        Ok(of_winning.is_finite().then(|| Difficulty::from_bits(of_winning)))
    }
}

/// The surprise that one of two exclusive things happens, from that of each.
fn either(first: f64, second: f64) -> f64 {
    let (less, more) = (first.min(second), first.max(second));
    if more.is_infinite() { less } else { less - (1.0 + (less - more).exp2()).log2() }
}

/// In bits, to one decimal place.
impl fmt::Display for Difficulty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.1}", self.bits())
    }
}

impl Serialize for Difficulty {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.bits())
    }
}
