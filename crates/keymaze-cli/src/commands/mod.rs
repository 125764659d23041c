//! One file for each command, and the loop that most of them share.

mod analyze;
mod check;
mod completions;
mod convert;
mod generate;
pub mod grade;
mod judge;
mod render;
mod replay;
mod solve;
mod studio;

use std::io::Write;
use std::ops::ControlFlow;
use std::process::ExitCode;

use clap::Subcommand;
use keymaze::{Level, Limits};

use crate::args::ReadArgs;
use crate::batch::{self, Memory, Source};
use crate::input::{Job, Origin};
use crate::report::{Exit, Failure, Problem, Report};

#[derive(Subcommand)]
pub enum Command {
    /// Find the best route of each level, and draw it on the map
    Solve(solve::Args),
    /// Find softlocks, count the best routes, and see what can be skipped
    Analyze(analyze::Args),
    /// Hold levels to their `expect`, for a game's CI
    Check(check::Args),
    /// Write a level in another format
    Convert(convert::Args),
    /// Make new levels with proven properties, or test data for a judge
    Generate(generate::Args),
    /// Edit and play levels in a browser
    Studio(studio::Args),
    /// Print exactly what a contest's judge expects
    Judge(judge::Args),
    /// Play a route, and say where and why it fails
    Replay(replay::Args),
    /// Draw a level, its route or a heat map as SVG, PNG or GIF
    Render(render::Args),
    /// Check a contestant's output, as a testlib or Kattis checker
    Grade(grade::Args),
    /// Print the JSON Schema of the native level
    #[command(after_help = "Example:\n  keymaze schema > level.schema.json")]
    Schema,
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<ExitCode, Failure> {
        match self {
            Command::Solve(args) => solve::run(args).map(ExitCode::from),
            Command::Analyze(args) => analyze::run(args).map(ExitCode::from),
            Command::Check(args) => check::run(args).map(ExitCode::from),
            Command::Convert(args) => convert::run(args).map(ExitCode::from),
            Command::Generate(args) => generate::run(args).map(ExitCode::from),
            Command::Studio(args) => studio::run(args).map(ExitCode::from),
            Command::Judge(args) => judge::run(args).map(ExitCode::from),
            Command::Replay(args) => replay::run(args).map(ExitCode::from),
            Command::Render(args) => render::run(args).map(ExitCode::from),
            Command::Grade(args) => Ok(grade::run(&args)),
            Command::Schema => print(format!("{:#}\n", schemars::schema_for!(Level).as_value()).as_bytes()),
            Command::Completions(args) => print(&completions::script(&args)),
        }
    }
}

fn print(text: &[u8]) -> Result<ExitCode, Failure> {
    let mut out = std::io::stdout();
    out.write_all(text).and_then(|()| out.flush())?;
    Ok(ExitCode::SUCCESS)
}

/// The report on one job: the result of `work`, or whatever kept the level from having one.
fn report_on(
    job: Job,
    memory: &Memory,
    as_json: bool,
    work: impl Fn(&Origin, &Level, &Limits) -> Result<Report, Problem>,
) -> Report {
    let (origin, level, began) = job.open();
    let spent = began.elapsed();
    match level {
        Err(problem) => Report::of_problem(&origin, None, &problem, as_json),
        Ok(level) => {
            let failed = |problem| Report::of_problem(&origin, Some(&level), &problem, as_json);
            memory.run(
                |limits| work(&origin, &level, &limits.after(spent)).unwrap_or_else(failed),
                |report| report.lacked_memory,
            )
        }
    }
}

/// How the reports of a run are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// Styled text, with a blank line between levels.
    Paragraphs,
    /// Styled text, one report after another.
    Lines,
    /// Plain text, one report after another.
    Plain,
    /// As `Plain`, up to the first error or limit.
    UntilError,
}

impl Layout {
    fn of(args: &ReadArgs) -> Layout {
        if args.json { Layout::Plain } else { Layout::Paragraphs }
    }
}

/// Prints the report of each job in order, and returns the status that they earn together.
fn print_each<S: Source>(
    source: S,
    args: &ReadArgs,
    layout: Layout,
    work: impl Fn(S::Item, &Memory) -> Report + Send + Sync + 'static,
) -> Result<Exit, Failure> {
    tally_each(source, args, layout, ExitCode::SUCCESS, work).map(|tally| tally.exit())
}

/// How many reports earned each [`Exit`], in its order.
#[derive(Default)]
struct Tally([u64; 4]);

impl Tally {
    fn exit(&self) -> Exit {
        let earned =
            [Exit::BadInput, Exit::Limit, Exit::Failure].into_iter().find(|&exit| self.0[exit as usize] > 0);
        earned.unwrap_or_default()
    }
}

/// A closed pipe ends the run with the status earned so far, or with `if_cut` where that is success.
fn tally_each<S: Source>(
    source: S,
    args: &ReadArgs,
    layout: Layout,
    if_cut: ExitCode,
    work: impl Fn(S::Item, &Memory) -> Report + Send + Sync + 'static,
) -> Result<Tally, Failure> {
    let (mut tally, mut is_first) = (Tally::default(), true);
    let mut out: Box<dyn Write> = match layout {
        Layout::Paragraphs | Layout::Lines => Box::new(anstream::stdout()),
        Layout::Plain | Layout::UntilError => Box::new(std::io::stdout()),
    };
    args.limits.tune_allocator();
    let ended = batch::run(source, args.limits.threads(), args.limits.limits(), work, |reports| {
        let mut text = String::new();
        for report in reports {
            if !report.out.is_empty() && !std::mem::take(&mut is_first) && layout == Layout::Paragraphs {
                text.push('\n');
            }
            text += &report.out;
            tally.0[report.exit as usize] += 1;
            if !report.err.is_empty() {
                out.write_all(std::mem::take(&mut text).as_bytes()).and_then(|()| out.flush())?;
                let _ = anstream::stderr().write_all(report.err.as_bytes());
            }
            if layout == Layout::UntilError && tally.exit() > Exit::Failure {
                break;
            }
        }
        out.write_all(text.as_bytes()).and_then(|()| out.flush())?;
        let stops = layout == Layout::UntilError && tally.exit() > Exit::Failure;
        Ok(if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    });
    match (ended, tally.exit()) {
        (Err(Failure::ClosedPipe(_)), Exit::Success) => Err(Failure::ClosedPipe(if_cut)),
        (Err(Failure::ClosedPipe(_)), earned) => Err(Failure::ClosedPipe(earned.into())),
        (ended, _) => ended.map(|()| tally),
    }
}
