//! `keymaze prompt`.

use std::path::PathBuf;

use keymaze::Objective;

use crate::args::ReadArgs;
use crate::each_level::{Layout, print_each, report_on};
use crate::input::Levels;
use crate::outcome::Outcome;
use crate::report::{Exit, Failure, Report};
use crate::settings::Settings;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymaze prompt levels/cold-storage.toml

`keymaze replay` reads the answers as they are written.")]
pub struct Args {
    /// The files or folders to read; `-` or none for standard input
    files: Vec<PathBuf>,
    /// What to ask for the least of [default: what the format asks, or moves]
    #[arg(long, value_name = "moves|keys|cells|turns|pushes|cost|none")]
    minimize: Option<Objective>,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(Args { files, minimize, read }: Args) -> Result<Exit, Failure> {
    let settings = Settings::new(&read)?;
    let style = settings.style();
    print_each(Levels::new(files, &settings), &settings, Layout::of(&settings), move |job, share| {
        report_on(job.open(), share, style, |task| {
            let prompt = task.level.prompt(minimize.unwrap_or(task.level.objective()), &task.left())?;
            Ok(match style.as_json {
                true => task.json(Exit::Success, Outcome::Written { prompt: &prompt }),
                false => Report::text(Exit::Success, prompt),
            })
        })
    })
}
