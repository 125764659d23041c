//! `keymaze hint`.

use std::path::PathBuf;
use std::time::Instant;

use keymaze::calls::report::{Origin, of_hint};
use keymaze::{Advice, Error, HintTable, Level, Limits, Play, Route, Status, Stop};
use serde_json::json;

use super::replay;
use crate::args::ReadArgs;
use crate::draw;
use crate::each_level::{Layout, print_each, report_on};
use crate::report::{self, BAD, Exit, Failure, GOOD, Problem, Report, counted};
use crate::routes::{NOTATION, Paired};
use crate::settings::Settings;

/// A table is held as text that grows, and then once more on its way out.
const COPIES_OF_A_TABLE: usize = 4;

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
    read: ReadArgs,
}

pub fn run(Args { file, route, routes, table, mut read }: Args) -> Result<Exit, Failure> {
    read.json |= table;
    let settings = Settings::new(&read)?;
    let (as_json, columns) = (settings.as_json, draw::available_columns());
    let levels = Paired::new(file, routes.as_deref(), &settings)?;
    print_each(levels, &settings, Layout::of(&settings), move |(job, line), share| {
        report_on(job, share, as_json, |origin, level, limits| {
            if table {
                return table_report(origin, level, limits);
            }
            let started = Instant::now();
            let route = match &line {
                Some(line) => line.parse(level.rules(), limits)?,
                None => Route::parse(route.as_deref().unwrap_or_default(), level.rules())?,
            };
            let mut play = Play::new(level);
            let played = play.follow(&route, &limits.after(started.elapsed())).map_err(Error::from)?;
            let advice = match played.status {
                Status::Illegal => Advice::default(),
                _ => play.advice(&limits.after(started.elapsed()))?,
            };
            let exit = if advice.moves_left.is_some() { Exit::Success } else { Exit::Failure };
            Ok(match played.status {
                _ if as_json => Report::json(exit, origin, Some(level), of_hint(level, &played, &advice)),
                Status::Unfinished => Report::text(exit, describe(origin, level, &route, &advice, columns)),
                _ => Report::text(exit, replay::describe(origin, level, &route, &played, columns)),
            })
        })
    })
}

fn best_moves(level: &Level, advice: &Advice) -> Vec<String> {
    advice.moves().map(|best| best.text(level.rules())).collect()
}

fn describe(origin: &Origin, level: &Level, route: &Route, advice: &Advice, columns: usize) -> String {
    let when = if route.is_empty() {
        "at the start".into()
    } else {
        format!("after {}", counted(route.len() as u64, "move"))
    };
    let sentence = match advice.moves_left {
        Some(left) => {
            let best = best_moves(level, advice).join(" or ");
            format!("{GOOD}Play {best}{GOOD:#} {when}: a win is {} away.\n", counted(left, "move"))
        }
        None => format!("{BAD}Stuck{BAD:#} {when}: no route wins from here.\n"),
    };
    report::heading(origin, level)
        + &sentence
        + &replay::map_with(origin, level, route, (!route.is_empty()).then_some('×'), columns)
}

fn table_report(origin: &Origin, level: &Level, limits: &Limits) -> Result<Report, Problem> {
    let (started, rules) = (Instant::now(), level.rules());
    // The table and its text each get half of the memory.
    let half = limits.shared_by(2);
    let table = HintTable::new(level, &half).map_err(Error::from)?;
    let mut states = Vec::new();
    let mut is_winnable = false;
    for row in table {
        if !half.allows(states.len() * COPIES_OF_A_TABLE) {
            return Err(Error::from(Stop::Memory).into());
        }
        if limits.timeout().is_some_and(|timeout| started.elapsed() > timeout) {
            return Err(Error::from(Stop::Time).into());
        }
        is_winnable |= row.moves_left.is_some();
        states.push(if states.is_empty() { b'[' } else { b',' });
        serde_json::to_writer(&mut states, &row).expect("a row is plain data, written to memory");
    }
    let (status, exit) = if is_winnable { ("solved", Exit::Success) } else { ("unsolvable", Exit::Failure) };
    let moves: Vec<String> = rules.actions().map(|action| action.text(rules)).collect();
    let mut report = Report::json(exit, origin, Some(level), json!({"status": status, "moves": moves}));
    // As a `Value`, the states would take many times the memory of their text.
    report.out.truncate(report.out.len() - "}\n".len());
    report.out.extend([",\"states\":", &String::from_utf8_lossy(&states), "]}\n"]);
    Ok(report)
}
