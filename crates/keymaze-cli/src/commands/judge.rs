//! `keymaze judge`.

use std::path::PathBuf;

use keymaze::{Format, Objective};

use crate::args::{ReadArgs, StatsArgs};
use crate::each_level::{Layout, print_each, report_on};
use crate::input::Levels;
use crate::outcome::Outcome;
use crate::report::{Exit, Failure, Report};
use crate::settings::Settings;
use crate::task::Task;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymaze judge swipe-bo levels/contest/swipe-bo.in

It stops at the first error or limit, so that each line of output is the answer to its own level.")]
pub struct Args {
    /// The problem: a text format such as swipe-bo or pluto, or a .toml file that describes one
    #[arg(value_name = "FORMAT")]
    problem: String,
    /// The judge's input; `-` or none for standard input
    file: Option<PathBuf>,
    /// What to have least of [default: what the problem asks for]
    #[arg(long, value_name = "moves|keys|cells|turns|pushes|cost")]
    minimize: Option<Objective>,
    #[command(flatten)]
    stats: StatsArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(Args { problem, file, minimize, stats, read }: Args) -> Result<Exit, Failure> {
    let format: Format = problem.parse()?;
    let settings = Settings::for_problem(&read, &format)?;
    let style = settings.style().with(stats);
    let levels = Levels::new(file.into_iter().collect(), &settings);
    print_each(levels, &settings, Layout::UntilError, move |job, share| {
        report_on(job.open(), share, style, |task @ &Task { origin, level, .. }| {
            let objective = minimize.unwrap_or(format.objective_for(level));
            let output = task.search(|limits| {
                keymaze::frontend::judge_case(&format, level, origin.index, objective, limits)
            })?;
            Ok(match style.as_json {
                true => task.json(Exit::Success, Outcome::Answered { output: &output }),
                false => Report::text(Exit::Success, output),
            })
        })
    })
}
