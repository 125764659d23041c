//! `keymaze grade`: a checker that speaks the protocols of testlib and Kattis.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueEnum;
use keymaze::frontend::{Sources, printable, printable_json};
use keymaze::{Format, Grade, Grader, Objective};
use serde::Serialize;

use crate::args::ReadArgs;
use crate::input::Levels;
use crate::output;
use crate::report::{Failure, counted};
use crate::settings::Settings;

/// The exit status for all that is not the contestant's fault.
pub const NOT_THE_CONTESTANT: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Protocol {
    Testlib,
    Kattis,
}

// Which test Polygon is running.
#[derive(clap::Args)]
pub(super) struct PolygonArgs {
    /// Accepted and ignored, as Polygon passes it
    #[arg(long, value_name = "X")]
    testset: Option<String>,
    /// Accepted and ignored, as Polygon passes it
    #[arg(long, value_name = "G")]
    group: Option<String>,
}

#[derive(clap::Args)]
#[command(
    override_usage = "keymaze grade FORMAT [--testset X] [--group G] INPUT OUTPUT [ANSWER [REPORT [-appes]]]
       keymaze grade FORMAT --protocol kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT",
    after_help = "\
Example:
  keymaze grade pluto levels/contest/pluto.in levels/contest/pluto.ans

Exit status:
  testlib  0 accepted, 1 wrong, 2 badly formed output, 3 not the contestant's fault
  kattis   42 accepted, 43 wrong or badly formed, 3 not the contestant's fault"
)]
pub struct Args {
    /// The problem: a text format such as swipe-bo or pluto, or a .toml file that describes one
    #[arg(value_name = "FORMAT")]
    problem: String,
    /// The files, in the order that the protocol gives them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// What an answer must have least of [default: what the problem asks for]
    #[arg(long, value_name = "moves|keys|cells|turns|pushes|cost")]
    minimize: Option<Objective>,
    /// The contest system's convention
    #[arg(long, value_enum, default_value = "testlib")]
    protocol: Protocol,
    #[command(flatten)]
    polygon: PolygonArgs,
    /// Write REPORT as XML; testlib spells it -appes
    #[arg(long)]
    appes: bool,
    #[command(flatten)]
    read: ReadArgs,
}

/// Respells testlib's `-appes`, which would read as five short flags.
pub fn with_testlib_flag(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments.get(1).is_some_and(|command| command == "grade") {
        arguments
            .iter_mut()
            .filter(|word| word.eq_ignore_ascii_case("-appes"))
            .for_each(|word| *word = "--appes".into());
    }
    arguments
}

struct Files<'a> {
    input: &'a Path,
    output: &'a Path,
    answer: Option<&'a Path>,
    report: Option<PathBuf>,
}

pub fn run(args: &Args) -> ExitCode {
    let files = match (args.protocol, args.files.as_slice()) {
        (Protocol::Testlib, [input, output, rest @ ..]) if rest.len() <= 2 => {
            Files { input, output, answer: rest.first().map(PathBuf::as_path), report: rest.get(1).cloned() }
        }
        (Protocol::Kattis, [input, answer, feedback, ..]) => Files {
            input,
            output: Path::new("-"),
            // Kattis allows an empty answer file where the checker needs none.
            answer: Some(answer.as_path()).filter(|path| !is_blank(path)),
            report: Some(feedback.join("judgemessage.txt")),
        },
        (Protocol::Testlib, _) => return fail("expected INPUT OUTPUT [ANSWER [REPORT [-appes]]]"),
        (Protocol::Kattis, _) => {
            return fail("expected INPUT ANSWER FEEDBACK_DIR, with the output on standard input");
        }
    };
    let (status, label, outcome, message) = match grade(args, &files) {
        Ok((Grade::Accepted, levels)) => {
            (0, "ok", "accepted", format!("{} right", counted(levels, "answer")))
        }
        Ok((Grade::Wrong(why), _)) => (1, "wrong answer", "wrong-answer", why),
        Ok((Grade::Malformed(why), _)) => (2, "wrong output format", "presentation-error", why),
        Err(Failure::Error(_, why)) => (NOT_THE_CONTESTANT, "FAIL", "fail", why),
        Err(Failure::ClosedPipe(_)) => return fail("the output was closed"),
    };
    if let Some(path) = &files.report {
        let inputs = Sources::default();
        let named = [Path::new(&args.problem), files.input, files.output].into_iter().chain(files.answer);
        named.for_each(|file| inputs.add(file));
        let text = if args.appes { appes(outcome, &message) } else { format!("{message}\n") };
        if let Err(Failure::Error(_, why)) = output::write(path, text, &inputs) {
            return fail(why.lines().next().unwrap_or_default());
        }
    }
    if !args.read.json {
        let _ = writeln!(io::stderr(), "{label} {message}");
    } else if let Err(error) =
        writeln!(io::stdout(), "{}", printable_json(&Graded { status: outcome, reason: &message }))
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        return fail(&format!("cannot write the output: {error}"));
    }
    ExitCode::from(match (args.protocol, status) {
        (Protocol::Kattis, 0) => 42,
        (Protocol::Kattis, 1 | 2) => 43,
        _ => status,
    })
}

fn is_blank(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() < 64)
        && std::fs::read(path).is_ok_and(|bytes| bytes.trim_ascii().is_empty())
}

fn fail(message: &str) -> ExitCode {
    let _ = writeln!(io::stderr(), "FAIL {message}");
    NOT_THE_CONTESTANT.into()
}

pub(super) fn open(path: &Path) -> Result<Box<dyn Read>, String> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path)
        .map_err(|error| format!("cannot open {}: {error}", printable(&path.to_string_lossy())))?;
    Ok(Box::new(file))
}

/// The grade of the whole output, and the number of levels. A fault of the jury's outweighs the contestant's.
fn grade(args: &Args, files: &Files<'_>) -> Result<(Grade, u64), Failure> {
    let format: Format = args.problem.parse()?;
    let settings = Settings::for_problem(&args.read, &format)?;
    let (limits, objective) = (settings.limits(), args.minimize.unwrap_or(format.objective()));
    let mut jury = files
        .answer
        .map(open)
        .transpose()
        .map_err(Failure::usage)?
        .map(|file| Grader::of_jury(&format, file).minimizing(objective));
    // As in testlib, a missing output is the contestant's fault.
    let mut contestant = open(files.output)
        .map(|file| Grader::new(&format, file).minimizing(objective))
        .map_err(Grade::Malformed);
    let insist = |grade: Grade| match grade {
        Grade::Accepted => Ok(()),
        Grade::Wrong(why) | Grade::Malformed(why) => {
            Err(Failure::usage(format!("the answer file is wrong: {why}")))
        }
    };

    let mut count = 0;
    for job in Levels::new(vec![files.input.into()], &settings) {
        let (origin, level, began) = job.open();
        let level = level?;
        let numbered = |grade| match grade {
            Grade::Accepted => Grade::Accepted,
            Grade::Wrong(why) => Grade::Wrong(format!("level {}: {why}", origin.index)),
            Grade::Malformed(why) => Grade::Malformed(format!("level {}: {why}", origin.index)),
        };
        if let Some(jury) = &mut jury {
            insist(numbered(jury.grade_case(&level, origin.index, &limits.after(began.elapsed()))?))?;
        }
        if let Ok(grader) = &mut contestant {
            match numbered(grader.grade_case(&level, origin.index, &limits.after(began.elapsed()))?) {
                Grade::Accepted => {}
                fault => contestant = Err(fault),
            }
        }
        count += 1;
    }
    insist(jury.map_or(Ok(Grade::Accepted), Grader::finish)?)?;
    Ok((contestant.map_or_else(Ok, Grader::finish)?, count))
}

fn appes(outcome: &str, message: &str) -> String {
    let escape = |c: char| match c {
        ' '..='~' if !"<>&\"".contains(c) => c.to_string(),
        _ => format!("&#{};", u32::from(c)),
    };
    let text: String = message.chars().map(escape).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{text}</result>\n"
    )
}

/// The result as JSON.
#[derive(Serialize)]
struct Graded<'a> {
    /// testlib's name for it.
    status: &'a str,
    reason: &'a str,
}
