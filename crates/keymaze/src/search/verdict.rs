//! What a search concludes.

use serde::Serialize;

use super::unsolvable::Reason;
use crate::error::Error;
use crate::level::Objective;
use crate::limits::Stop;
use crate::play::{Counts, Route};

/// The three ways in which a search ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This route wins, and none is better.
    Solved(Solution),
    /// No route wins.
    Unsolvable(Reason),
    /// A limit came first, so the level may or may not be solvable.
    Limit(Partial),
}

impl Verdict {
    /// The best route, or `None` where there is none. A limit is an error, which tells what is known.
    pub(crate) fn proved(self, objective: Objective) -> Result<Option<Solution>, Error> {
        match self {
            Verdict::Limit(partial) => Err(partial.to_error(objective)),
            verdict => Ok(verdict.solution()),
        }
    }

    /// As [`proved`](Self::proved), for a step of a larger task, to whose user the bounds would mean nothing.
    pub(crate) fn proved_or_stop(self) -> Result<Option<Solution>, Stop> {
        match self {
            Verdict::Limit(partial) => Err(partial.stop),
            verdict => Ok(verdict.solution()),
        }
    }

    /// The proved best route, where there is one.
    pub fn solution(self) -> Option<Solution> {
        match self {
            Verdict::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

/// A route that has been replayed to a win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Solution {
    /// What the route costs.
    #[serde(flatten)]
    pub counts: Counts,
    /// The moves.
    #[serde(rename = "solution")]
    pub route: Route,
}

/// What was known when a limit ended a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Partial {
    /// The limit.
    pub stop: Stop,
    /// No route costs less than this, under the objective.
    pub lower_bound: u64,
    /// The best winning route found, which is not proved best.
    pub best_found: Option<Solution>,
}

impl Partial {
    /// For a caller that cannot go on without a best route. Its message tells what is known under the `objective`.
    pub fn to_error(&self, objective: Objective) -> Error {
        let Partial { stop, lower_bound, best_found } = self;
        let found = best_found.as_ref().map(|found| format!(", at most {}", found.counts.of(objective)));
        match (lower_bound, found) {
            (0, None) => Error::from(*stop),
            (_, found) => {
                let known = format!(
                    "fewest {}: at least {lower_bound}{}",
                    objective.word(),
                    found.unwrap_or_default()
                );
                Error::at_limit(*stop, &known, *lower_bound)
            }
        }
    }
}
