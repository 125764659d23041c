//! The result of `solve`, and what any call gives in place of an answer.

use serde::Serialize;

use crate::contest::lurd;
use crate::error::Error;
use crate::level::Level;
use crate::limits::Stop;
use crate::search::{self, Partial, Reason, Solution};

/// A best route, or why there is none, or what was known when a limit came.
#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub enum Verdict<'a> {
    /// This route wins, and none is better.
    Solved {
        /// The route and its counts.
        #[serde(flatten)]
        best: &'a Solution,
        /// The route in Sokoban's notation, where the level has blocks.
        #[serde(skip_serializing_if = "Option::is_none")]
        lurd: Option<String>,
    },
    /// No route wins.
    Unsolvable(&'a Reason),
    /// A limit came first.
    Limit(Limit<'a>),
}

impl<'a> Verdict<'a> {
    /// As `solve` gives it.
    pub fn new(level: &Level, verdict: &'a search::Verdict) -> Self {
        match verdict {
            search::Verdict::Solved(best) => Verdict::Solved { best, lurd: lurd(level, &best.route) },
            _ => Verdict::without_lurd(verdict),
        }
    }

    /// The same, without Sokoban's notation.
    pub fn without_lurd(verdict: &'a search::Verdict) -> Self {
        match verdict {
            search::Verdict::Solved(best) => Verdict::Solved { best, lurd: None },
            search::Verdict::Unsolvable(reason) => Verdict::Unsolvable(reason),
            search::Verdict::Limit(Partial { stop, lower_bound, best_found }) => Verdict::Limit(Limit {
                lower_bound: *lower_bound,
                best_found: best_found.as_ref(),
                ..Limit::new(*stop, stop.to_string())
            }),
        }
    }
}

/// What was known when a limit ended the work.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Limit<'a> {
    /// A best route, where `analyze` has proved one before the limit.
    #[serde(flatten)]
    pub(super) best: Option<&'a Solution>,
    pub(super) reason: String,
    pub(super) reason_code: Stop,
    /// No route costs less than this.
    pub(super) lower_bound: u64,
    /// A winning route that is not proved best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) best_found: Option<&'a Solution>,
}

impl Limit<'_> {
    pub(super) fn new(stop: Stop, reason: String) -> Self {
        Limit { best: None, reason, reason_code: stop, lower_bound: 0, best_found: None }
    }
}

/// What a call gives where its input is faulty, or a limit came before it knew anything.
#[derive(Serialize)]
pub struct NoAnswer<'a> {
    #[serde(flatten)]
    why: Why<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Why<'a> {
    Limit(Limit<'a>),
    Error { reason: &'a str, reason_code: &'static str },
}

impl<'a> NoAnswer<'a> {
    /// For an error of the library's.
    pub fn new(error: &'a Error) -> Self {
        let why = match error.stop() {
            Some(stop) => Why::Limit(Limit {
                lower_bound: error.lower_bound(),
                ..Limit::new(stop, error.message().into())
            }),
            None => NoAnswer::bad_input(error.message()).why,
        };
        NoAnswer { why, line: error.line(), column: error.column() }
    }

    /// From a message alone.
    pub fn bad_input(reason: &'a str) -> Self {
        NoAnswer { why: Why::Error { reason, reason_code: "bad_input" }, line: None, column: None }
    }
}
