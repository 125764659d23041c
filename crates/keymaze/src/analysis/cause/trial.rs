//! A cause, and the trial that finds one.

use std::fmt;

use crate::error::Error;
use crate::level::{Grid, Level, Objective, Position, Spot};
use crate::limits::Budget;
use crate::search::{Reason, Verdict, solve_within};

/// A cause is not worth more work than this, some tens of milliseconds.
pub(super) const EFFORT: usize = 1 << 22;

/// What is to blame. It displays as a sentence that a designer can act on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    text: String,
    cells: Vec<Position>,
}

impl Cause {
    pub(super) fn new(grid: &Grid, text: String, spots: impl IntoIterator<Item = Spot>) -> Cause {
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

/// Why no route wins, or `None` where one does.
pub(super) fn obstacle(level: &Level, budget: &Budget) -> Result<Option<Reason>, Error> {
    match solve_within(level, Objective::None, budget)? {
        Verdict::Solved(_) => Ok(None),
        Verdict::Unsolvable(reason) => Ok(Some(reason)),
        Verdict::Limit(partial) => Err(partial.stop.into()),
    }
}
