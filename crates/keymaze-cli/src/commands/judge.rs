//! `keymaze judge`.

use std::path::PathBuf;

use keymaze::{Format, Objective};
use serde_json::json;

use super::{Layout, print_each, report_on};
use crate::args::ReadArgs;
use crate::input::Levels;
use crate::report::{Exit, Failure, Report};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymaze judge swipe-bo levels/contest/swipe-bo.in

It stops at the first error or limit, so that its lines never shift.")]
pub struct Args {
    /// The problem: a text format such as swipe-bo or pluto, or a .toml file that describes one
    #[arg(value_name = "FORMAT")]
    problem: String,
    /// The judge's input; `-` or none for standard input
    file: Option<PathBuf>,
    /// What to have least of [default: what the problem asks for]
    #[arg(long, value_name = "moves|keys|cells|turns")]
    minimize: Option<Objective>,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(Args { problem, file, minimize, read }: Args) -> Result<Exit, Failure> {
    let format: Format = problem.parse()?;
    let (objective, as_json) = (minimize.unwrap_or(format.objective()), read.json);
    let mut options = read.options()?;
    options.format.get_or_insert_with(|| format.clone());
    options.start_optional = true;
    let levels = Levels::new(file.into_iter().collect(), &read, options);
    print_each(levels, &read, Layout::UntilError, move |job, memory| {
        report_on(job, memory, as_json, |origin, level, limits| {
            let output = keymaze::judge(&format, level, objective, limits)?;
            Ok(match as_json {
                true => Report::json(
                    Exit::Success,
                    origin,
                    Some(level),
                    json!({"status": "answered", "output": output}),
                ),
                false => Report::text(Exit::Success, output),
            })
        })
    })
}
