//! `keymaze analyze`.

use std::fmt::Write;
use std::path::PathBuf;

use keymaze::{Analysis, Level, Objective, Play, PlaySpace, Position, Stop};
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
            let exit = if analysis.play_space.is_ok() { Exit::Success } else { Exit::Limit };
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
    match &analysis.play_space {
        Ok(space) => findings(&mut text, level, space, best.as_ref().map(|best| best.counts.moves)),
        Err(stop) => {
            let missing = "Softlocks, the number of best routes and shortcuts are unknown";
            let _ = writeln!(
                text,
                "{UNSURE}Incomplete{UNSURE:#}: {stop}; {}.\n{missing}.",
                report::advice(*stop)
            );
        }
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
    if let Some((route, [before @ .., last])) =
        space.softlock_route.as_ref().map(|route| (route, route.moves()))
    {
        let mut play = Play::new(level);
        before.iter().for_each(|&next| _ = play.step(next));
        let (from, to) = (play.positions()[0], (play.step(*last), play.positions()[0]).1);
        let (count, number, letters) =
            (counted(space.softlocks, "softlock"), route.len(), last.direction.letters());
        let _ = writeln!(text, "{BAD}A player can get stuck{BAD:#}: {count} in {states}.");
        let _ =
            writeln!(text, "The quickest is {route}. Move {number} seals it: {letters} from {from} to {to}.");
    } else if par.is_some() {
        let _ = writeln!(text, "A player can never get stuck: no softlocks in {states}.");
    }
    for skip in space.skips.iter().take(MAX_LISTED) {
        let over = skip.route.len() as u64 - par.unwrap_or(0);
        let cost = if over == 0 { "at par".into() } else { format!("in {} over par", counted(over, "move")) };
        let _ = writeln!(
            text,
            "The {} at {} can be skipped, {cost}: {}",
            skip.tile, skip.positions[0], skip.route
        );
    }
    if space.skips.len() > MAX_LISTED {
        let _ = writeln!(text, "So can {} more, which --json lists.", space.skips.len() - MAX_LISTED);
    }
    let named = |&cell: &Position| Some(format!("the {} at {cell}", level.tile(cell)?));
    let missed: Vec<String> = space.unreachable.iter().take(MAX_LISTED).filter_map(named).collect();
    if !missed.is_empty() {
        let more = if space.unreachable.len() > MAX_LISTED { ", and more" } else { "" };
        let _ = writeln!(text, "No move ever reaches {}{more}.", missed.join(", "));
    }
}
