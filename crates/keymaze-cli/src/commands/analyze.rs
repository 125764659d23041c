//! `keymaze analyze`.

use std::fmt::Write;
use std::path::PathBuf;

use keymaze::{Analysis, Level, Objective, Outline, Play, PlaySpace, Position, Route, Skip, Stop, Verdict};
use serde_json::json;

use super::solve;
use crate::args::ReadArgs;
use crate::draw;
use crate::each_level::{Layout, print_each, report_on};
use crate::input::Levels;
use crate::origin::Origin;
use crate::report::{self, BAD, DIM, Exit, Failure, Report, UNSURE, counted};
use crate::settings::Settings;

/// The most things listed in one sentence or paragraph.
const MAX_LISTED: usize = 12;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymaze analyze levels/cold-storage.toml")]
pub struct Args {
    /// The files to read; `-` or none for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(Args { files, read }: Args) -> Result<Exit, Failure> {
    let settings = Settings::new(&read)?;
    let (as_json, columns) = (settings.as_json, draw::available_columns());
    print_each(Levels::new(files, &settings), &settings, Layout::of(&settings), move |job, share| {
        report_on(job, share, as_json, |origin, level, limits| {
            let analysis = keymaze::analyze(level, limits)?;
            let is_unsolvable = matches!(analysis.verdict, Verdict::Unsolvable(_));
            let exit = if analysis.play_space.is_ok() || is_unsolvable { Exit::Success } else { Exit::Limit };
            let report = match as_json {
                true => Report::json(exit, origin, Some(level), json!(analysis)),
                false => Report::text(exit, describe(origin, level, &analysis, columns)),
            };
            Ok(Report { lacked_memory: analysis.play_space == Err(Stop::Memory), ..report })
        })
    })
}

fn describe(origin: &Origin, level: &Level, analysis: &Analysis, columns: usize) -> String {
    let mut text = report::heading(origin, level) + &solve::sentence(&analysis.verdict, Objective::Moves);
    let best = analysis.verdict.clone().solution();
    let par = best.as_ref().map(|best| best.counts.moves);
    match &analysis.play_space {
        Ok(space) => findings(&mut text, level, space, par),
        Err(stop) => proved(&mut text, level, &analysis.outline, *stop, par),
    }
    let mut query = None;
    text += &draw::map(level, origin.format.as_ref(), columns, |picture| {
        best.iter().for_each(|best| _ = picture.trace(&best.route));
        for cell in
            analysis.play_space.iter().filter(|_| best.is_some()).flat_map(|space| &space.softlock_cells)
        {
            picture.mark(cell.position, if cell.softlocks == cell.states { '×' } else { picture.query() });
            query = Some(picture.query());
        }
    });
    if let Some(query) = query {
        let _ = writeln!(
            text,
            "{DIM}× a player at rest here is stuck   {query} stuck or not, by what is held{DIM:#}"
        );
    }
    text
}

fn findings(text: &mut String, level: &Level, space: &PlaySpace, par: Option<u64>) {
    let states = counted(space.states, "state");
    let _ = match (space.optimal_solutions, space.optimal_solutions_capped) {
        (0, _) => writeln!(text, "Play can reach {states}, all of them softlocks."),
        (1, _) => writeln!(text, "That is the only best route."),
        (count, capped) => {
            writeln!(text, "There are {}{count} best routes.", if capped { "over " } else { "" })
        }
    };
    if let Some(route) = space.softlock_route.as_ref().filter(|route| !route.is_empty()) {
        let count = counted(space.softlocks, "softlock");
        let _ = writeln!(text, "{BAD}A player can get stuck{BAD:#}: {count} in {states}.");
        let _ = writeln!(text, "The quickest is {route}. {}", sealing_move(level, route));
    } else if par.is_some() {
        let _ = writeln!(text, "A player can never get stuck: no softlocks in {states}.");
    }
    list_skips(text, &space.skips, par);
    list_unreachable(text, level, &space.unreachable);
}

/// What is known where `stop` came before the states were counted.
fn proved(text: &mut String, level: &Level, outline: &Outline, stop: Stop, par: Option<u64>) {
    if outline.solvable == Some(false) {
        let _ = writeln!(text, "The states were not counted. All of them are softlocks.");
    } else {
        let mut unknown = vec!["the number of states", "the number of best routes"];
        unknown.extend(outline.softlock_free.is_none().then_some("softlocks"));
        unknown.extend(outline.skips.is_none().then_some("shortcuts"));
        let _ = writeln!(text, "{UNSURE}Incomplete{UNSURE:#}: {stop}; {}.", report::advice(stop));
        let _ = writeln!(text, "Unknown: {}.", unknown.join(", "));
    }
    if let Some(route) = outline.softlock_route.as_ref().filter(|route| !route.is_empty()) {
        let _ = writeln!(text, "{BAD}A player can get stuck{BAD:#}.");
        let _ = writeln!(text, "One way is {route}. {}", sealing_move(level, route));
    } else if outline.softlock_free == Some(true) {
        let _ = writeln!(text, "A player can never get stuck.");
    }
    list_skips(text, outline.skips.as_deref().unwrap_or_default(), par);
    list_unreachable(text, level, outline.unreachable.as_deref().unwrap_or_default());
}

/// The sentence on the last move of a route into a softlock.
fn sealing_move(level: &Level, route: &Route) -> String {
    let [before @ .., last] = route.moves() else { return String::new() };
    let mut play = Play::new(level);
    before.iter().for_each(|&next| _ = play.step(next));
    let (from, to) = (play.positions()[0], (play.step(*last), play.positions()[0]).1);
    format!("Move {} seals it: {} from {from} to {to}.", route.len(), last.direction.letters())
}

fn list_skips(text: &mut String, skips: &[Skip], par: Option<u64>) {
    for skip in skips.iter().take(MAX_LISTED) {
        let moves = skip.route.len() as u64;
        let cost = match par.map(|par| moves - par) {
            Some(0) => "at par".into(),
            Some(over) => format!("in {} over par", counted(over, "move")),
            None => format!("in {}", counted(moves, "move")),
        };
        let _ = writeln!(
            text,
            "The {} at {} can be skipped, {cost}: {}",
            skip.tile, skip.positions[0], skip.route
        );
    }
    if skips.len() > MAX_LISTED {
        let _ = writeln!(text, "So can {} more, which --json lists.", skips.len() - MAX_LISTED);
    }
}

fn list_unreachable(text: &mut String, level: &Level, cells: &[Position]) {
    let named = |&cell: &Position| Some(format!("the {} at {cell}", level.tile(cell)?));
    let missed: Vec<String> = cells.iter().take(MAX_LISTED).filter_map(named).collect();
    if !missed.is_empty() {
        let more = if cells.len() > MAX_LISTED { ", and more" } else { "" };
        let _ = writeln!(text, "No move ever reaches {}{more}.", missed.join(", "));
    }
}
