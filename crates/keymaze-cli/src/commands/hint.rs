//! `keymaze hint`.

use std::path::PathBuf;

use keymaze::frontend::report::{Hint, Origin};
use keymaze::{Level, Route, Status};

use super::replay;
use crate::args::{ReadArgs, StatsArgs};
use crate::draw;
use crate::each_level::{Layout, print_each, report_on};
use crate::hint_table::Table;
use crate::outcome::Outcome;
use crate::report::{self, BAD, Exit, Failure, GOOD, Report, counted};
use crate::routes::{NOTATION, Paired};
use crate::settings::Settings;
use crate::task::Task;

#[derive(clap::Args)]
#[command(after_help = format!("\
Examples:
  keymaze hint levels/cold-storage.toml DRD
  keymaze hint levels/cold-storage.toml --table > hints.json

{NOTATION}"))]
pub struct Args {
    /// The file to read; `-` or none for standard input
    file: Option<PathBuf>,
    /// The moves made so far [default: none]
    route: Option<String>,
    /// Take the moves made from this file, one line for each level
    #[arg(long, value_name = "FILE", conflicts_with = "route")]
    routes: Option<PathBuf>,
    /// Give every state, its moves left and where each move leads, as one line of JSON for each level
    #[arg(long, conflicts_with_all = ["route", "routes"])]
    table: bool,
    #[command(flatten)]
    stats: StatsArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(Args { file, route, routes, table, stats, mut read }: Args) -> Result<Exit, Failure> {
    read.json |= table;
    let settings = Settings::new(&read)?;
    let (style, columns) = (settings.style().with(stats), draw::available_columns());
    let levels = Paired::new(file, routes.as_deref(), &settings)?;
    print_each(levels, &settings, Layout::of(&settings), move |(job, line), share| {
        report_on(job.open(), share, style, |task @ &Task { origin, level, .. }| {
            if table {
                let table = task.search(|limits| Table::new(level, limits))?;
                return Ok(match table.is_winnable {
                    true => task.json(Exit::Success, Outcome::Solved(table)),
                    false => task.json(Exit::Failure, Outcome::Unsolvable(table)),
                });
            }
            let route = match &line {
                Some(line) => line.parse(level.rules(), &task.left())?,
                None => Route::parse(route.as_deref().unwrap_or_default(), level.rules())?,
            };
            let (hint, played) = task.search(|limits| Hint::after(level, &route, limits))?;
            let exit = if hint.moves_left.is_some() { Exit::Success } else { Exit::Failure };
            Ok(match played.status {
                _ if style.as_json => task.json(exit, hint),
                Status::Unfinished => Report::text(exit, describe(origin, level, &route, &hint, columns)),
                _ => Report::text(exit, replay::describe(origin, level, &route, &played, columns)),
            })
        })
    })
}

fn describe(origin: &Origin, level: &Level, route: &Route, hint: &Hint, columns: usize) -> String {
    let when = if route.is_empty() {
        "at the start".into()
    } else {
        format!("after {}", counted(route.len() as u64, "move"))
    };
    let sentence = match hint.moves_left {
        Some(left) => {
            let best = hint.best_moves.join(" or ");
            format!("{GOOD}Play {best}{GOOD:#} {when}: a win is {} away.\n", counted(left, "move"))
        }
        None => format!("{BAD}Stuck{BAD:#} {when}: no route wins from here.\n"),
    };
    report::heading(origin, level)
        + &sentence
        + &replay::map_with(origin, level, route, (!route.is_empty()).then_some('×'), columns)
}
