//! `keymaze replay`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Instant;

use keymaze::{
    Error, Format, Level, Limits, Objective, Play, Replay, Route, RouteLine, RouteReader, Status, Stop,
    printable,
};
use serde_json::json;

use super::solve::costs;
use crate::args::ReadArgs;
use crate::draw;
use crate::each_level::{Layout, print_each, report_on};
use crate::input::{Job, Levels, Source};
use crate::origin::Origin;
use crate::report::{self, BAD, Exit, Failure, GOOD, Problem, Report, UNSURE};
use crate::settings::Settings;

/// A longer route is not drawn: it would cover the map, and drawing is not held to the timeout.
const MAX_DRAWN_MOVES: usize = 1 << 20;

/// The most blank lines after the last route, so that an endless stream of them ends.
const MAX_BLANK_LINES: usize = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymaze replay levels/cold-storage.toml DRDLDLURD

A route is `RRLD`; with 8 directions `DR DR D`; with several walkers `1:U 3:L`.")]
pub struct Args {
    /// The file to read; `-` or none for standard input
    file: Option<PathBuf>,
    /// The route to play on each level [default: the level's own `solution`]
    route: Option<String>,
    /// Play the routes in this file, one line for each level
    #[arg(long, value_name = "FILE", conflicts_with = "route")]
    routes: Option<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(Args { file, route, routes, read }: Args) -> Result<Exit, Failure> {
    if routes.as_deref() == Some(Path::new("-")) && file.as_deref().is_none_or(|file| file == Path::new("-"))
    {
        return Err(Failure::usage("the levels and the routes cannot both come from standard input"));
    }
    let settings = Settings::new(&read)?;
    let levels = Levels::new(file.into_iter().collect(), &settings);
    let (as_json, columns) = (settings.as_json, draw::available_columns());
    let routes = routes.map(|path| open_routes(&path, settings.limits())).transpose()?;
    print_each(
        Paired { levels, routes, last: None },
        &settings,
        Layout::of(&settings),
        move |(job, line), share| {
            report_on(job, share, as_json, |origin, level, limits| {
                let started = Instant::now();
                let route = match (&line, route.as_ref().or(level.notes().solution.as_ref())) {
                    (Some(line), _) => line.parse(level.rules(), limits)?,
                    (None, Some(text)) => Route::parse(text, level.rules())?,
                    (None, None) => {
                        let name = report::name_of(origin, Some(level));
                        let message = format!(
                            "{name}: expected a route to play\nhelp: give one after the file, or use --routes"
                        );
                        return Err(Problem::new(Exit::BadInput, message));
                    }
                };
                let mut played =
                    Play::new(level).follow(&route, &limits.after(started.elapsed())).map_err(Error::from)?;
                let objective = origin.format.as_ref().map(Format::objective).unwrap_or_default();
                played.counts = played.counts.showing(objective);
                let exit = match played.status {
                    Status::Won => Exit::Success,
                    Status::Limit => Exit::Limit,
                    _ => Exit::Failure,
                };
                if !as_json {
                    return Ok(Report::text(exit, describe(origin, level, &route, &played, columns)));
                }
                Ok(Report::json(exit, origin, Some(level), json!(played)))
            })
        },
    )
}

fn describe(origin: &Origin, level: &Level, route: &Route, played: &Replay, columns: usize) -> String {
    let (costs, reason) =
        (costs(played.counts, Objective::Moves), played.reason.as_deref().unwrap_or_default());
    let sentence = match (played.status, played.failed_at) {
        (Status::Won, _) => format!("{GOOD}Won{GOOD:#} with {costs}.\n"),
        (Status::Illegal, Some(number)) => format!("{BAD}Illegal{BAD:#} at move {number}: {reason}.\n"),
        (Status::Limit, Some(number)) => {
            format!(
                "{UNSURE}Undecided{UNSURE:#} at move {number}: {reason}; {}.\n",
                report::advice(Stop::LongMove)
            )
        }
        (_, Some(number)) => format!("{BAD}Lost{BAD:#} at move {number}: {reason}.\n"),
        (_, None) => format!("{BAD}Unfinished{BAD:#} after {costs}: {reason}.\n"),
    };
    if route.len() > MAX_DRAWN_MOVES || played.status == Status::Limit {
        return report::heading(origin, level) + &sentence;
    }
    let map = draw::map(level, origin.format.as_ref(), columns, |picture| {
        let end = picture.trace(route);
        if played.status != Status::Won {
            picture.mark(end, '×');
        }
    });
    report::heading(origin, level) + &sentence + &map
}

type Routes = (String, RouteReader<'static>);

fn open_routes(path: &Path, limits: &Limits) -> Result<Routes, Failure> {
    let name = printable(&path.to_string_lossy()).into_owned();
    let file: Box<dyn Read + Send> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(
            File::open(path).map_err(|error| Failure::usage(format!("{name}: cannot open it: {error}")))?,
        ),
    };
    Ok((name.clone(), RouteReader::new(file, &name, limits)))
}

/// Each level with its line of the file of routes, where there is such a file.
struct Paired {
    levels: Levels,
    routes: Option<Routes>,
    /// The origin of the latest level, until the end of the routes has been checked.
    last: Option<Origin>,
}

impl Iterator for Paired {
    type Item = (Job, Option<RouteLine>);

    fn next(&mut self) -> Option<Self::Item> {
        let job = self.levels.next();
        let Some((name, routes)) = &mut self.routes else { return job.map(|job| (job, None)) };
        let Some(job) = job else {
            let last = self.last.take()?;
            let problem = expect_end(name, routes).err()?;
            return Some((Job::failed(Origin { index: last.index + 1, ..last }, problem), None));
        };
        self.last = Some(job.origin.clone());
        let problem = match routes.next() {
            Some(Ok(line)) => return Some((job, Some(line))),
            Some(Err(error)) => error.into(),
            None => {
                let message =
                    format!("{name}: expected a line for level {}, but it has ended", job.origin.index);
                Problem::new(Exit::BadInput, message)
            }
        };
        Some((Job::failed(job.origin, problem), None))
    }
}

/// Reads the rest of the file of routes, which may hold only blank lines.
fn expect_end(name: &str, routes: &mut RouteReader<'_>) -> Result<(), Problem> {
    for (blank_lines, line) in routes.enumerate() {
        let fault = if !line?.is_blank() {
            "it has more routes than there are levels\nhelp: a blank line counts too, as a route of no moves"
        } else if blank_lines == MAX_BLANK_LINES {
            "it is past the limit of 1,048,576 blank lines after the last route\nhelp: remove them"
        } else {
            continue;
        };
        return Err(Problem::new(Exit::BadInput, format!("{name}: {fault}")));
    }
    Ok(())
}

impl Source for Paired {
    fn is_ready(&self) -> bool {
        self.levels.is_ready()
    }

    fn position(&self) -> u64 {
        self.levels.position()
    }

    fn total(&self) -> Option<u64> {
        self.levels.total()
    }
}
