//! `keymaze replay`.

use std::path::PathBuf;

use keymaze::frontend::report::{self as json, Origin};
use keymaze::{Level, Objective, Play, Replay, Route, Status, Stop};

use super::solve::costs;
use crate::args::ReadArgs;
use crate::draw;
use crate::each_level::{Layout, print_each, report_on};
use crate::report::{self, BAD, Exit, Failure, GOOD, Problem, Report, UNSURE};
use crate::routes::{NOTATION, Paired};
use crate::settings::Settings;
use crate::task::Task;

/// A longer route is not drawn: it would cover the map, and drawing is not held to the timeout.
const MAX_DRAWN_MOVES: usize = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = format!("Example:\n  keymaze replay levels/cold-storage.toml DRDLDLURD\n\n{NOTATION}"))]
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
    let settings = Settings::new(&read)?;
    let (style, columns) = (settings.style(), draw::available_columns());
    print_each(
        Paired::new(file, routes.as_deref(), &settings)?,
        &settings,
        Layout::of(&settings),
        move |(job, line), share| {
            report_on(job.open(), share, style, |task @ &Task { origin, level, .. }| {
                let route = match (&line, route.as_ref().or(level.notes().solution.as_ref())) {
                    (Some(line), _) => line.parse(level.rules(), &task.left())?,
                    (None, Some(text)) => Route::parse(text, level.rules())?,
                    (None, None) => {
                        let name = report::name_of(origin, Some(level));
                        let message = format!(
                            "{name}: expected a route to play\nhelp: give one after the file, or use --routes"
                        );
                        return Err(Problem::new(Exit::BadInput, message));
                    }
                };
                let mut played = Play::new(level).follow(&route, &task.left())?;
                played.counts = played.counts.showing(level.objective());
                let exit = match played.status {
                    Status::Won => Exit::Success,
                    Status::Limit => Exit::Limit,
                    _ => Exit::Failure,
                };
                if !style.as_json {
                    return Ok(Report::text(exit, describe(origin, level, &route, &played, columns)));
                }
                Ok(task.json(exit, json::Replay::new(level, &played)))
            })
        },
    )
}

pub fn describe(origin: &Origin, level: &Level, route: &Route, played: &Replay, columns: usize) -> String {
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
    if played.status == Status::Limit {
        return report::heading(origin, level) + &sentence;
    }
    let end_mark = (played.status != Status::Won).then_some('×');
    report::heading(origin, level) + &sentence + &map_with(origin, level, route, end_mark, columns)
}

/// The map with `route` on it, and any mark at its end.
pub fn map_with(
    origin: &Origin,
    level: &Level,
    route: &Route,
    end_mark: Option<char>,
    columns: usize,
) -> String {
    if route.len() > MAX_DRAWN_MOVES {
        return String::new();
    }
    draw::map(level, origin.format.as_ref(), columns, |picture| {
        let end = picture.trace(route);
        end_mark.into_iter().for_each(|mark| picture.mark(end, mark));
    })
}
