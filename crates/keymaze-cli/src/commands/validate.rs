//! `keymaze validate`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use keymaze::frontend::{printable, printable_json};
use keymaze::{ErrorKind, Format};
use serde::Serialize;

use super::grade::{PolygonArgs, Protocol, open};
use crate::args::LimitArgs;
use crate::outcome::Outcome;
use crate::report::{Failure, counted};
use crate::settings::Resources;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymaze validate swipe-bo levels/contest/swipe-bo.in

Exit status:
  testlib  0 valid, 1 not
  kattis   42 valid, 43 not
  either   2 bad usage, 3 a limit came first")]
pub struct Args {
    /// The problem: a text format such as swipe-bo or pluto, or a .toml file that describes one
    #[arg(value_name = "FORMAT")]
    problem: String,
    /// The judge's input; `-` or none for standard input
    file: Option<PathBuf>,
    /// The contest system's convention
    #[arg(long, value_enum, default_value = "testlib")]
    protocol: Protocol,
    #[command(flatten)]
    polygon: PolygonArgs,
    // These ask testlib's validators for statistics and excerpts, which are optional.
    #[arg(long = "testOverviewLogFileName", hide = true, overrides_with = "report", value_name = "FILE")]
    #[arg(aliases = ["testMarkupFileName", "testCase", "testCaseFileName"])]
    report: Option<String>,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

/// The result as JSON, which is about a whole file.
#[derive(Serialize)]
struct Validated<'a> {
    source: &'a str,
    #[serde(flatten)]
    outcome: Outcome<'a>,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let (format, path): (Format, _) = (args.problem.parse()?, args.file.as_deref().unwrap_or(Path::new("-")));
    let input = open(path).map_err(Failure::usage)?;
    let source = if path == Path::new("-") { "<stdin>".into() } else { path.to_string_lossy() };
    let checked = keymaze::validate(&format, input, &Resources::new(&args.limits).limits);
    let (status, text, outcome) = match &checked {
        &Ok(cases) => (0, format!("valid: {}", counted(cases as u64, "case")), Outcome::Valid { cases }),
        Err(error) if matches!(error.kind(), ErrorKind::Invalid | ErrorKind::Ambiguous) => (
            1,
            format!("invalid: {}:{error}", printable(&source)),
            Outcome::Invalid { reason: error.message(), line: error.line(), column: error.column() },
        ),
        Err(error) => return Err(error.clone().into()),
    };
    let line = if args.json { printable_json(&Validated { source: &source, outcome }) } else { text };
    // The status is the verdict, whether or not anyone reads this.
    let _ = writeln!(std::io::stdout(), "{line}");
    Ok(ExitCode::from(if args.protocol == Protocol::Kattis { 42 + status } else { status }))
}
