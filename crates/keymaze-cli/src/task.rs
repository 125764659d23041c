//! The work of a command on one level, and the report that it ends in.

use std::time::Instant;

use keymaze::frontend::report::Origin;
use keymaze::{Level, Limits};
use serde::Serialize;

use crate::report::{Exit, Problem, Report};

/// How results are given.
#[derive(Clone, Copy)]
pub struct Style {
    pub as_json: bool,
}

/// A level to work on, with what the work may use.
pub struct Task<'a> {
    pub origin: &'a Origin,
    pub level: &'a Level,
    pub style: Style,
    limits: Limits,
    started: Instant,
}

impl<'a> Task<'a> {
    pub fn new(origin: &'a Origin, level: &'a Level, style: Style, limits: Limits) -> Self {
        Task { origin, level, style, limits, started: Instant::now() }
    }

    /// The limits, less the time that the task has taken.
    pub fn left(&self) -> Limits {
        self.limits.after(self.started.elapsed())
    }

    /// Runs the search that the command is about.
    pub fn search<R>(&self, work: impl FnOnce(&Limits) -> R) -> R {
        work(&self.left())
    }

    pub fn json(&self, exit: Exit, result: impl Serialize) -> Report {
        Report::json(exit, self.origin, Some(self.level), result)
    }

    /// The report for what the work came to.
    pub fn finish(&self, ended: Result<Report, Problem>) -> Report {
        ended.unwrap_or_else(|problem| {
            Report::of_problem(self.origin, Some(self.level), &problem, self.style.as_json)
        })
    }
}
