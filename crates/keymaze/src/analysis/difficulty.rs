//! How hard a level is, as the luck that a player needs who never thinks ahead.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::error::Error;
use crate::level::Level;
use crate::limits::{Budget, Limits, Stop};
use crate::play::Game;
use crate::space::{Expansion, Exploration, Id, LevelSpace, StateSpace, Successor, every_thing};

/// The choices and false leads on the way to a win, in bits.
///
/// A player picks at random among the moves that *make progress*: those that win, or that reach a state which no
/// shorter route does. The difficulty is `-log2` of the chance that this player wins, at par. A fork with one right
/// way of two adds 1. A corridor adds nothing, and nor does a choice between equally good ways.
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
    /// assert_eq!((bits("@....$"), bits("..@..$")), (0.0, 1.0));
    /// ```
    ///
    /// # Errors
    /// Where a limit comes before every state within par of the start is visited.
    pub fn of(level: &Level, limits: &Limits) -> Result<Option<Difficulty>, Error> {
        Ok(Difficulty::within(Game::new(level), &Budget::new(limits))?)
    }

    /// Breadth first, with the surprise of reaching each state of the last layer. Chances themselves would underflow.
    pub(crate) fn within(game: Game<'_>, budget: &Budget) -> Result<Option<Difficulty>, Stop> {
        if game.is_won_at_start() {
            return Ok(Some(Difficulty::default()));
        }
        let mut space = LevelSpace::new(game, every_thing(&game), budget)?;
        let (mut search, mut surprises, mut of_winning) =
            (Exploration::new(space.start()?, budget)?, vec![0.0], f64::INFINITY);
        while let Some(Expansion { from, successors, next_layer }) =
            search.expand(game.actions(), budget, |_, &from, action| space.successor(from, action))?
        {
            let makes_progress =
                |to: &&Successor<Id>| **to == Successor::Won || to.state() >= Some(next_layer);
            let choices = successors.iter().filter(makes_progress);
            let surprise = surprises[from as usize] + (choices.clone().count() as f64).log2();
            for choice in choices {
                if choice.state() == Some(surprises.len() as Id) {
                    budget.push(&mut surprises, f64::INFINITY)?;
                }
                let known = choice.state().map_or(&mut of_winning, |to| &mut surprises[to as usize]);
                *known = either(*known, surprise);
            }
            if from + 1 == next_layer && of_winning.is_finite() {
                break;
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
