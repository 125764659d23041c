//! The loop that most commands share: work on each level in parallel, and print the reports in order.

use std::io::Write;
use std::ops::ControlFlow;
use std::process::ExitCode;

use keymaze::frontend::Share;

use crate::batch;
use crate::input::{Opened, Source};
use crate::report::{Exit, Failure, Problem, Report};
use crate::settings::Settings;
use crate::task::{Style, Task};
use crate::{signals, watch};

/// The report on one job: the result of `work`, or the error in reading the level or working on it.
pub fn report_on(
    (origin, level, began): Opened,
    share: &Share,
    style: Style,
    work: impl Fn(&Task<'_>) -> Result<Report, Problem>,
) -> Report {
    let spent = began.elapsed();
    match level {
        Err(problem) => Report::of_problem(&origin, None, &problem, style.as_json),
        Ok(level) => share.run(|limits| {
            let task = Task::new(&origin, &level, style, limits.after(spent));
            task.finish(work(&task))
        }),
    }
}

/// How the reports of a run are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Styled text, with a blank line between levels.
    Paragraphs,
    /// The same, with the opening of a slow report as soon as it is known.
    Stages,
    /// Styled text, one report after another.
    Lines,
    /// Plain text, one report after another.
    Plain,
    /// As `Plain`, up to the first error or limit.
    UntilError,
}

impl Layout {
    pub fn of(settings: &Settings) -> Layout {
        if settings.as_json { Layout::Plain } else { Layout::Paragraphs }
    }
}

/// Prints the report of each job in order, and returns the status that they earn together.
pub fn print_each<S: Source>(
    source: S,
    settings: &Settings,
    layout: Layout,
    work: impl Fn(S::Item, &Share) -> Report + Send + Sync + 'static,
) -> Result<Exit, Failure> {
    tally_each(source, settings, layout, ExitCode::SUCCESS, work).map(|tally| tally.exit())
}

/// How many reports earned each [`Exit`], in its order.
#[derive(Default)]
pub struct Tally(pub [u64; 5]);

impl Tally {
    pub fn exit(&self) -> Exit {
        let earned =
            [Exit::BadInput, Exit::Limit, Exit::Failure].into_iter().find(|&exit| self.0[exit as usize] > 0);
        earned.unwrap_or_default()
    }
}

/// As [`print_each`], with the count of each status.
///
/// A closed pipe ends the run with the status earned so far, or with `if_cut` where that is success.
pub fn tally_each<S: Source>(
    source: S,
    settings: &Settings,
    layout: Layout,
    if_cut: ExitCode,
    work: impl Fn(S::Item, &Share) -> Report + Send + Sync + 'static,
) -> Result<Tally, Failure> {
    let (mut tally, mut is_first) = (Tally::default(), true);
    let mut out: Box<dyn Write> = match layout {
        Layout::Paragraphs | Layout::Stages | Layout::Lines => Box::new(anstream::stdout()),
        Layout::Plain | Layout::UntilError => Box::new(std::io::stdout()),
    };
    // What has been printed of the next report.
    let mut opening = String::new();
    let ended = batch::run(source, &settings.resources, layout == Layout::Stages, work, |reports| {
        let (mut text, mut stops) = (String::new(), false);
        let mut add = |text: &mut String, out: &str, opening: &str| {
            let is_new = opening.is_empty() && !out.is_empty() && !std::mem::take(&mut is_first);
            text.extend((is_new && matches!(layout, Layout::Paragraphs | Layout::Stages)).then_some('\n'));
            *text += out.strip_prefix(opening).unwrap_or(out);
        };
        if reports.is_empty() && opening.is_empty() {
            opening = watch::news_of(tally.0.iter().sum()).opening;
            add(&mut text, &opening, "");
        }
        for report in reports {
            add(&mut text, &report.out, &std::mem::take(&mut opening));
            tally.0[report.exit as usize] += 1;
            if !report.err.is_empty() {
                out.write_all(std::mem::take(&mut text).as_bytes()).and_then(|()| out.flush())?;
                let _ = anstream::stderr().write_all(report.err.as_bytes());
            }
            // After Ctrl-C, the reports are printed up to the one that it cut short.
            stops = report.exit > Exit::Failure && (layout == Layout::UntilError || signals::is_pending());
            if stops {
                break;
            }
        }
        out.write_all(text.as_bytes()).and_then(|()| out.flush())?;
        Ok(if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    });
    match (ended, tally.exit()) {
        (Err(Failure::ClosedPipe(_)), Exit::Success) => Err(Failure::ClosedPipe(if_cut)),
        (Err(Failure::ClosedPipe(_)), earned) => Err(Failure::ClosedPipe(earned.into())),
        (ended, _) => ended.map(|()| tally),
    }
}
