//! The `keymaze` command.

mod allocator;
mod args;
mod batch;
mod commands;
mod draw;
mod each_level;
mod folders;
mod hint_table;
mod input;
mod outcome;
mod output;
mod progress;
mod report;
mod routes;
mod settings;
mod signals;
mod studio;
mod task;
mod watch;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use keymaze::frontend::printable;

use crate::commands::Cli;
use crate::report::{Exit, Failure};

fn main() -> ExitCode {
    let arguments = commands::grade::with_testlib_flag(std::env::args_os().collect());
    let command = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli.command,
        Err(usage) => {
            let is_grade = arguments.get(1).is_some_and(|command| command == "grade");
            // The message may quote an argument, and a file's name can hold anything.
            let is_plain =
                arguments.iter().map(|word| word.to_string_lossy()).all(|word| printable(&word) == word);
            let plainly = || {
                usage
                    .to_string()
                    .lines()
                    .try_for_each(|line| writeln!(std::io::stderr(), "{}", printable(line)))
            };
            return match (if is_plain { usage.print() } else { plainly() }, usage.use_stderr()) {
                (_, true) if is_grade => commands::grade::NOT_THE_CONTESTANT.into(),
                (Err(error), _) if error.kind() != ErrorKind::BrokenPipe => Exit::BadInput.into(),
                (_, true) => Exit::BadInput.into(),
                (_, false) => ExitCode::SUCCESS,
            };
        }
    };
    let status = command.run().unwrap_or_else(|failure| match failure {
        Failure::ClosedPipe(status) => status,
        Failure::Error(exit, message) => {
            let _ = anstream::stderr().write_all(report::error_text(&message).as_bytes());
            exit.into()
        }
    });
    signals::obey();
    status
}
