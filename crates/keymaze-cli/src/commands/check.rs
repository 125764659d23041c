//! `keymaze check`.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use keymaze::Shortfall;
use keymaze::frontend::report::{Check, Origin};
use keymaze::frontend::{ENDINGS, printable};

use crate::args::{ExpectArgs, ReadArgs, StatsArgs};
use crate::each_level::{Layout, Tally, report_on, tally_each};
use crate::folders::exclude::Exclude;
use crate::folders::search::{Entry, PassedOver, Search};
use crate::input::Levels;
use crate::outcome::Outcome;
use crate::report::{self, BAD, Exit, Failure, GOOD, Problem, Report, UNSURE, counted};
use crate::settings::Settings;
use crate::task::Task;

/// A check that a closed pipe cut short has not passed. This is what a shell shows for SIGPIPE.
const UNFINISHED: u8 = 141;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymaze check levels/*.toml
  keymaze check levels/tiled --expect softlocks=0 --expect skips=0
  keymaze check levels --exclude contest --exclude 'draft*'

A folder is searched for files that hold levels: native ones, editors' maps, Sokoban collections and text maps.")]
pub struct Args {
    /// The files and folders to check; `-` or none for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Leave out the files and folders with this name or path, which may have *, ** and ?; may be repeated
    #[arg(long, value_name = "PATTERN", value_parser = Exclude::parse)]
    exclude: Vec<Exclude>,
    #[command(flatten)]
    expect: ExpectArgs,
    #[command(flatten)]
    stats: StatsArgs,
    #[command(flatten)]
    read: ReadArgs,
}

/// How many files were passed over for each reason.
type Omissions = BTreeMap<PassedOver, u64>;

pub fn run(Args { paths, exclude, expect, stats, read }: Args) -> Result<Exit, Failure> {
    let settings = Settings::new(&read)?;
    let (options, as_json, style) = (&settings.options, settings.as_json, settings.style().with(stats));
    let search = Search { options, excludes: &exclude };
    let (files, omissions) = level_files(&paths, &search)?;
    let layout = if as_json { Layout::Plain } else { Layout::Lines };
    let tally = tally_each(
        Levels::new(files, &settings),
        &settings,
        layout,
        UNFINISHED.into(),
        move |job, share| {
            let (origin, level, began) = job.open();
            let opened = (origin, level.map(|level| expect.apply(level)), began);
            match opened.1.as_ref().err().and_then(Problem::reason_to_skip) {
                Some(reason) => skipped(&opened.0, reason, as_json),
                None => report_on(opened, share, style, check),
            }
        },
    )?;
    if !omissions.is_empty() {
        let _ = writeln!(std::io::stderr(), "{}", describe(&omissions));
    }
    if tally.exit() == Exit::BadInput && paths.iter().any(|path| path.is_dir()) {
        let _ = writeln!(
            std::io::stderr(),
            "help: if a file is not meant to hold levels, leave it out with --exclude"
        );
    }
    if !as_json {
        let written = writeln!(std::io::stdout(), "{}", summary(&tally));
        written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?;
    }
    Ok(tally.exit())
}

/// The files among `paths`, with each folder replaced by the level files under it.
pub(super) fn level_files(
    paths: &[PathBuf],
    search: &Search<'_>,
) -> Result<(Vec<PathBuf>, Omissions), Failure> {
    let (mut files, mut omissions) = (Vec::new(), Omissions::new());
    for path in paths {
        if path.is_dir() {
            let before = files.len();
            let mut own = Omissions::new();
            for entry in search.walk(path) {
                match entry.map_err(|error| Failure::usage(printable(&error.to_string())))? {
                    Entry::Levels(file) => files.push(file),
                    Entry::PassedOver(reason) => *own.entry(reason).or_default() += 1,
                    Entry::Folder => {}
                }
            }
            if files.len() == before && !search.is_excluded(path, path) {
                return Err(no_levels(&path.to_string_lossy(), &own));
            }
            own.into_iter().for_each(|(reason, count)| *omissions.entry(reason).or_default() += count);
        } else if search.excludes.iter().any(|exclude| exclude.matches(path)) {
            *omissions.entry(PassedOver::Excluded).or_default() += 1;
        } else {
            files.push(path.clone());
        }
    }
    if files.is_empty() && !paths.is_empty() {
        return Err(Failure::usage("expected a file to check, but --exclude leaves none"));
    }
    Ok((files, omissions))
}

fn no_levels(folder: &str, omissions: &Omissions) -> Failure {
    let mut message =
        format!("{}: expected level files in this folder, but there are none", printable(folder));
    if !omissions.is_empty() {
        message += &format!("\n{}", describe(omissions));
    }
    Failure::usage(format!("{message}\nhelp: the endings looked for are .{}", ENDINGS.join(", .")))
}

/// A note for each text file, and one such as "passed over 3 files: 1 with no level, 2 excluded" for the rest.
fn describe(omissions: &Omissions) -> String {
    let (mut notes, mut parts, mut total) = (Vec::new(), Vec::new(), 0);
    for (reason, &count) in omissions {
        parts.push(match reason {
            PassedOver::Text(path, why) => {
                notes.push(format!("note: passed over {}: {why}", printable(&path.to_string_lossy())));
                continue;
            }
            PassedOver::NoLevel => format!("{count} with no level"),
            PassedOver::OtherEnding => format!("{count} with another ending"),
            PassedOver::NotRegular => format!("{count} not a regular file"),
            PassedOver::LdtkBackup => counted(count, "LDtk backup"),
            PassedOver::Excluded => format!("{count} excluded"),
        });
        total += count;
    }
    notes.extend(
        (total > 0).then(|| format!("note: passed over {}: {}", counted(total, "file"), parts.join(", "))),
    );
    notes.join("\n")
}

fn check(task: &Task<'_>) -> Result<Report, Problem> {
    let shortfalls = task.search(|limits| keymaze::check(task.level, limits))?;
    let (exit, status, style) =
        if shortfalls.is_empty() { (Exit::Success, "passed", GOOD) } else { (Exit::Failure, "failed", BAD) };
    if task.style.as_json {
        return Ok(task.json(exit, Check::from(&shortfalls[..])));
    }
    let head = format!("{style}{status}{style:#} {}\n", report::name_of(task.origin, Some(task.level)));
    Ok(Report::text(exit, head + &list(&shortfalls, "       ")))
}

/// A line for each shortfall.
pub(super) fn list(shortfalls: &[Shortfall], indent: &str) -> String {
    let mut text = String::new();
    for Shortfall { field, expected, found, route, .. } in shortfalls {
        let shown = if route.is_empty() { String::new() } else { format!("; see {route}") };
        let _ = writeln!(text, "{indent}{field}: expected {expected}, found {found}{shown}");
    }
    text
}

fn skipped(origin: &Origin, reason: &str, as_json: bool) -> Report {
    match as_json {
        true => Report::json(Exit::Skipped, origin, None, Outcome::Skipped { reason }),
        false => Report::text(
            Exit::Skipped,
            format!("{UNSURE}skipped{UNSURE:#} {}: {reason}\n", report::name_of(origin, None)),
        ),
    }
}

fn summary(tally: &Tally) -> String {
    let [passed, skipped, failed, limit, error] = tally.0;
    let unusual = [(skipped, "skipped"), (limit, "past a limit"), (error, "unreadable")]
        .into_iter()
        .filter(|&(count, _)| count > 0);
    let rest: String = unusual.map(|(count, what)| format!(", {count} {what}")).collect();
    format!("{}: {passed} passed, {failed} failed{rest}", counted(tally.0.iter().sum(), "level"))
}
