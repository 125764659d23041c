//! `keymaze replay`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use keymaze::{Error, Level, Objective, Play, Replay, Route, Status, printable};
use serde_json::json;

use super::solve::costs;
use super::{Layout, print_each, report_on};
use crate::args::ReadArgs;
use crate::batch::Source;
use crate::draw;
use crate::input::{Job, Levels, Origin};
use crate::report::{self, BAD, Exit, Failure, GOOD, Problem, Report};

/// The longest line of a file of routes.
const MAX_ROUTE_BYTES: u64 = 128 << 20;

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
    let levels = Levels::from_args(file.into_iter().collect(), &read)?;
    let (as_json, columns) = (read.json, draw::available_columns());
    let source = Paired { levels, routes: routes.as_deref().map(Routes::open).transpose()?, last: None };
    print_each(source, &read, Layout::of(&read), move |(job, line), memory| {
        report_on(job, memory, as_json, |origin, level, limits| {
            let Some(text) = line.as_ref().or(route.as_ref()).or(level.notes().solution.as_ref()) else {
                let name = report::name_of(origin, Some(level));
                let message = format!(
                    "{name}: expected a route to play\nhelp: give one after the file, or use --routes"
                );
                return Err(Problem::new(Exit::BadInput, message));
            };
            let route = Route::parse(text, level.rules())?;
            let played = Play::new(level).follow(&route, limits).map_err(Error::from)?;
            let exit = if played.status == Status::Won { Exit::Success } else { Exit::Failure };
            if !as_json {
                return Ok(Report::text(exit, describe(origin, level, &route, &played, columns)));
            }
            Ok(Report::json(exit, origin, Some(level), json!(played)))
        })
    })
}

fn describe(origin: &Origin, level: &Level, route: &Route, played: &Replay, columns: usize) -> String {
    let (costs, reason) =
        (costs(played.counts, Objective::Moves), played.reason.as_deref().unwrap_or_default());
    let sentence = match (played.status, played.failed_at) {
        (Status::Won, _) => format!("{GOOD}Won{GOOD:#} with {costs}.\n"),
        (Status::Illegal, Some(number)) => format!("{BAD}Illegal{BAD:#} at move {number}: {reason}.\n"),
        (_, Some(number)) => format!("{BAD}Lost{BAD:#} at move {number}: {reason}.\n"),
        (_, None) => format!("{BAD}Unfinished{BAD:#} after {costs}: {reason}.\n"),
    };
    let map = draw::map(level, origin.format.as_ref(), columns, |picture| {
        let end = picture.trace(route);
        if played.status != Status::Won {
            picture.mark(end, '×');
        }
    });
    report::heading(origin, level) + &sentence + &map
}

struct Routes {
    name: String,
    lines: Box<dyn BufRead + Send>,
}

impl Routes {
    fn open(path: &Path) -> Result<Routes, Failure> {
        let name = printable(&path.to_string_lossy()).into_owned();
        let file: Box<dyn Read + Send> = match path == Path::new("-") {
            true => Box::new(io::stdin()),
            false => Box::new(
                File::open(path)
                    .map_err(|error| Failure::usage(format!("{name}: cannot open it: {error}")))?,
            ),
        };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        Ok(Routes { name, lines: Box::new(BufReader::new(text)) })
    }

    fn next_line(&mut self) -> Result<Option<String>, String> {
        let mut line = String::new();
        match self.lines.by_ref().take(MAX_ROUTE_BYTES).read_line(&mut line) {
            Ok(0) => Ok(None),
            Ok(len) if len as u64 == MAX_ROUTE_BYTES => Err("a route is past the limit of 128 MiB".into()),
            Ok(_) => Ok(Some(line)),
            Err(error) => Err(format!("cannot read it: {error}")),
        }
    }

    fn has_more(&mut self) -> bool {
        let mut rest = self.lines.by_ref().take(MAX_ROUTE_BYTES).bytes();
        rest.any(|byte| byte.is_ok_and(|byte| !byte.is_ascii_whitespace()))
    }
}

/// Each level with its line of the file of routes, where there is such a file.
struct Paired {
    levels: Levels,
    routes: Option<Routes>,
    last: Option<Origin>,
}

impl Iterator for Paired {
    type Item = (Job, Option<String>);

    fn next(&mut self) -> Option<Self::Item> {
        let job = self.levels.next();
        let Some(routes) = &mut self.routes else { return job.map(|job| (job, None)) };
        let (origin, fault) = match job {
            Some(job) => match (routes.next_line(), self.last.insert(job.origin.clone())) {
                (Ok(Some(line)), _) => return Some((job, Some(line))),
                (Ok(None), origin) => {
                    (job.origin, format!("expected a line for level {}, but it has ended", origin.index))
                }
                (Err(fault), _) => (job.origin, fault),
            },
            None => {
                let last = self.last.take().filter(|_| routes.has_more())?;
                (Origin { index: last.index + 1, ..last }, "it has more routes than there are levels".into())
            }
        };
        Some((Job::failed(origin, Problem::new(Exit::BadInput, format!("{}: {fault}", routes.name))), None))
    }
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
