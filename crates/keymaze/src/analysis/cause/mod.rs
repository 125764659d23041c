//! Why a level cannot be won, or a game no longer can. Each cause is found by trying the level without it.

mod barrier;
mod softlock;

use std::fmt;

pub(super) use self::softlock::of_softlock;
use crate::error::Error;
use crate::level::{Grid, Level, Objective, Position, Spot};
use crate::limits::{Budget, Limits, Stop};
use crate::search::{Reason, Verdict, solve_within};

/// A cause is not worth more work than this, some tens of milliseconds.
const EFFORT: usize = 1 << 22;

/// What is to blame. It displays as a sentence that a designer can act on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    text: String,
    cells: Vec<Position>,
}

impl Cause {
    fn new(grid: &Grid, text: String, spots: impl IntoIterator<Item = Spot>) -> Cause {
        Cause { text, cells: spots.into_iter().map(|spot| grid.position(spot)).collect() }
    }

    /// The cells that it is about.
    pub fn cells(&self) -> &[Position] {
        &self.cells
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

/// For a level that cannot be won, the door, lock, gate or one-way that is to blame, if a brief search finds one.
///
/// ```
/// use keymaze::{Level, Limits, why_unsolvable};
///
/// let cause = why_unsolvable(&"@%++$".parse::<Level>()?, &Limits::default()).expect("a lock is in the way");
/// assert_eq!(cause.to_string(), "too few small keys for the lock at 1:4");
/// # Ok::<(), keymaze::Error>(())
/// ```
pub fn why_unsolvable(level: &Level, limits: &Limits) -> Option<Cause> {
    of_unsolvable(level, &Budget::new(limits))
}

pub(super) fn of_unsolvable(level: &Level, budget: &Budget) -> Option<Cause> {
    barrier::to_blame(level, &budget.side_task(EFFORT))
}

/// Why no route wins, or `None` where one does.
fn obstacle(level: &Level, budget: &Budget) -> Result<Option<Reason>, Error> {
    match solve_within(level, Objective::Moves, budget)? {
        Verdict::Solved(_) => Ok(None),
        Verdict::Unsolvable(reason) => Ok(Some(reason)),
        Verdict::Limit(partial) if partial.best_found.is_some() => Ok(None),
        Verdict::Limit(_) => Err(Stop::Effort.into()),
    }
}
