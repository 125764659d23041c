//! The work of a command on one level, and the report that it ends in.

use std::cell::Cell;
use std::time::Instant;

use bytesize::ByteSize;
use keymaze::frontend::report::{Frame, Origin};
use keymaze::{Level, Limits, Stats};
use serde::Serialize;

use crate::args::StatsArgs;
use crate::report::{Exit, Problem, Report, counted, name_of};
use crate::signals::{Held, Reason};
use crate::watch;

/// How results are given.
#[derive(Clone, Copy)]
pub struct Style {
    pub as_json: bool,
    pub has_stats: bool,
}

impl Style {
    pub fn with(self, stats: StatsArgs) -> Style {
        Style { has_stats: stats.is_wanted, ..self }
    }
}

/// A level to work on, with what the work may use.
pub struct Task<'a> {
    pub origin: &'a Origin,
    pub level: &'a Level,
    pub style: Style,
    limits: Limits,
    started: Instant,
    stats: Cell<Option<Stats>>,
}

impl<'a> Task<'a> {
    pub fn new(origin: &'a Origin, level: &'a Level, style: Style, limits: Limits) -> Self {
        Task { origin, level, style, limits, started: Instant::now(), stats: Cell::new(None) }
    }

    /// The limits, less the time that the task has taken.
    pub fn left(&self) -> Limits {
        self.limits.after(self.started.elapsed())
    }

    /// Runs the search that the command is about, which Ctrl-C cancels. `--stats` and the progress bar tell of this, and not of reading or drawing.
    pub fn search<R>(&self, work: impl FnOnce(&Limits) -> R) -> R {
        let _held = Held::new(Reason::Search);
        let limits = self.left().with_progress(|progress| watch::tell(|news| news.progress = progress));
        if !self.style.has_stats {
            return work(&limits);
        }
        let (result, stats) = Stats::measure(&limits, work);
        self.stats.set(Some(stats));
        result
    }

    pub fn json(&self, exit: Exit, result: impl Serialize) -> Report {
        let mut frame = Frame::new(self.origin, Some(self.level), result);
        frame.stats = self.stats.get();
        Report::framed(exit, &frame)
    }

    /// The report for what the work came to.
    pub fn finish(&self, ended: Result<Report, Problem>) -> Report {
        let mut report = ended.unwrap_or_else(|problem| {
            let mut report = Report::of_problem(self.origin, Some(self.level), &problem, false);
            if self.style.as_json {
                report.out = self.json(problem.exit, problem.as_json()).out;
            }
            report
        });
        if let Some(stats) = self.stats.get().filter(|_| !self.style.as_json) {
            report.err +=
                &format!("stats: {}: {}\n", name_of(self.origin, Some(self.level)), in_words(stats));
        }
        report
    }
}

/// "solver key-order, 1204 states, 0.310 ms, 48.2 KiB".
fn in_words(Stats { solver, states, seconds, memory, .. }: Stats) -> String {
    let solver = solver.map_or("no solver".into(), |solver| format!("solver {solver}"));
    let time = if seconds < 1.0 { format!("{:.3} ms", seconds * 1000.0) } else { format!("{seconds:.3} s") };
    format!("{solver}, {}, {time}, {}", counted(states, "state"), ByteSize(memory as u64))
}
