//! `keymaze check`.

use std::fmt::Write as _;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use keymaze::Shortfall;
use serde_json::json;

use super::{Layout, report_on, tally_each};
use crate::args::ReadArgs;
use crate::folders;
use crate::input::Levels;
use crate::report::{self, BAD, Exit, Failure, GOOD, Report, counted};

/// A check that a closed pipe cut short has not passed. This is what a shell shows for SIGPIPE.
const UNFINISHED: u8 = 141;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymaze check levels

A folder is searched for .toml, .json, .jsonl, .tmx, .tmj and .ldtk files that hold levels.")]
pub struct Args {
    /// The files and folders to check; `-` or none for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(Args { paths, read }: Args) -> Result<Exit, Failure> {
    let mut files = Vec::new();
    for path in paths {
        let found = if path.is_dir() {
            folders::levels_under(&path, read.format.is_some())?
        } else {
            vec![path.clone()]
        };
        if found.is_empty() {
            let name = keymaze::printable(&path.to_string_lossy()).into_owned();
            return Err(Failure::usage(format!(
                "{name}: expected level files in this folder, but there are none"
            )));
        }
        files.extend(found);
    }
    let (as_json, layout) = (read.json, if read.json { Layout::Plain } else { Layout::Lines });
    let tally = tally_each(
        Levels::from_args(files, &read)?,
        &read,
        layout,
        UNFINISHED.into(),
        move |job, memory| {
            report_on(job, memory, as_json, |origin, level, limits| {
                let shortfalls = keymaze::check(level, limits)?;
                let (exit, status) =
                    if shortfalls.is_empty() { (Exit::Success, "passed") } else { (Exit::Failure, "failed") };
                if as_json {
                    return Ok(Report::json(
                        exit,
                        origin,
                        Some(level),
                        json!({"status": status, "failures": shortfalls}),
                    ));
                }
                let style = if shortfalls.is_empty() { GOOD } else { BAD };
                let mut text = format!("{style}{status}{style:#} {}\n", report::name_of(origin, Some(level)));
                for Shortfall { field, expected, found, route, .. } in shortfalls {
                    let shown = if route.is_empty() { String::new() } else { format!("; see {route}") };
                    let _ = writeln!(text, "       {field}: expected {expected}, found {found}{shown}");
                }
                Ok(Report::text(exit, text))
            })
        },
    )?;
    if !as_json {
        let [passed, failed, limit, error] = tally.0;
        let unusual =
            [(limit, "past a limit"), (error, "unreadable")].into_iter().filter(|&(count, _)| count > 0);
        let rest: String = unusual.map(|(count, what)| format!(", {count} {what}")).collect();
        let written = writeln!(
            std::io::stdout(),
            "{}: {passed} passed, {failed} failed{rest}",
            counted(tally.0.iter().sum(), "level")
        );
        written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?;
    }
    Ok(tally.exit())
}
