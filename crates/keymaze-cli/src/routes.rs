//! The routes that `replay` and `hint` play: one for every level, or a line of a file for each.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use keymaze::Limits;
use keymaze::frontend::report::Origin;
use keymaze::frontend::{RouteLine, RouteReader, printable};

use crate::input::{Job, Levels, Source};
use crate::report::{Exit, Failure, Problem};
use crate::settings::Settings;

/// The most blank lines after the last route, so that an endless stream of them ends.
const MAX_BLANK_LINES: usize = 1 << 20;

pub const NOTATION: &str = "\
A route is `RRLD`; with 8 directions `DR DR D`; with several walkers `1:U 3:L`.
Words, arrows, lists and counts are read too: `right, up`, `R -> U`, `['R', 'U']`, `R3 U`.";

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
pub struct Paired {
    levels: Levels,
    routes: Option<Routes>,
    /// The origin of the latest level, until the end of the routes has been checked.
    last: Option<Origin>,
}

impl Paired {
    pub fn new(file: Option<PathBuf>, routes: Option<&Path>, settings: &Settings) -> Result<Paired, Failure> {
        if routes == Some(Path::new("-")) && file.as_deref().is_none_or(|file| file == Path::new("-")) {
            return Err(Failure::usage("the levels and the routes cannot both come from standard input"));
        }
        let levels = Levels::new(file.into_iter().collect(), settings);
        Ok(Paired {
            levels,
            routes: routes.map(|path| open_routes(path, settings.limits())).transpose()?,
            last: None,
        })
    }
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
