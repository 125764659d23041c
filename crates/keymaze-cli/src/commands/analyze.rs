//! `keymaze analyze`.

use std::fmt::Write;
use std::path::PathBuf;

use keymaze::frontend::analyze_in_stages;
use keymaze::frontend::report::{self as json, Origin};
use keymaze::{Analysis, Direction, Figures, Level, Limits, Objective, Play, Position, Route, Skip, Verdict};

use super::solve;
use crate::args::{ReadArgs, StatsArgs};
use crate::draw;
use crate::each_level::{Layout, print_each, report_on};
use crate::input::Levels;
use crate::report::{self, BAD, Exit, Failure, Report, UNSURE, counted};
use crate::settings::Settings;
use crate::task::Task;
use crate::watch;

/// The most things listed in one sentence or paragraph.
const MAX_LISTED: usize = 12;

/// The most skips that get a map of their own.
const MAX_DRAWN: usize = 3;

/// Past this many states, only the fatal move of one route is marked: finding all would take seconds.
const MAX_STATES_FOR_FATAL_MOVES: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  keymaze analyze levels/cold-storage.toml")]
pub struct Args {
    /// The files to read; `-` or none for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    stats: StatsArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(Args { files, stats, read }: Args) -> Result<Exit, Failure> {
    let settings = Settings::new(&read)?;
    let (style, columns) = (settings.style().with(stats), draw::available_columns());
    let layout = if settings.as_json { Layout::Plain } else { Layout::Stages };
    print_each(Levels::new(files, &settings), &settings, layout, move |job, share| {
        report_on(job.open(), share, style, |task @ &Task { origin, level, .. }| {
            let mut opening = None;
            let tell = |verdict: &Verdict, proved: &Figures| {
                watch::tell(|news| {
                    news.opening = opening.insert(head(origin, level, verdict) + &proofs(proved)).clone()
                });
            };
            let analysis = &task.search(|limits| analyze_in_stages(level, limits, tell))?;
            let is_unsolvable = matches!(analysis.verdict, Verdict::Unsolvable(_));
            let exit = if analysis.limit.is_none() || is_unsolvable { Exit::Success } else { Exit::Limit };
            Ok(match style.as_json {
                true => task.json(exit, json::Analysis::from(analysis)),
                false => Report::text(
                    exit,
                    Account { origin, level, analysis, columns, limits: &task.left() }.text(opening),
                ),
            })
        })
    })
}

fn head(origin: &Origin, level: &Level, verdict: &Verdict) -> String {
    report::heading(origin, level) + &solve::sentence(verdict, Objective::Moves)
}

/// What is known of softlocks before the count.
fn proofs(proved: &Figures) -> String {
    match (proved.softlock_free, &proved.softlock_route) {
        (Some(true), _) => "Proved without a count: there is no softlock.\n".into(),
        (_, Some(route)) => format!("Proved without a count: {route} ends in a softlock.\n"),
        _ => String::new(),
    }
}

/// An analysis in words and maps.
struct Account<'a> {
    origin: &'a Origin,
    level: &'a Level,
    analysis: &'a Analysis,
    columns: usize,
    limits: &'a Limits,
}

impl Account<'_> {
    /// It begins with the `opening`, which may have been printed already.
    fn text(&self, opening: Option<String>) -> String {
        let Account { origin, level, analysis, columns, limits } = *self;
        let head = opening.unwrap_or_else(|| head(origin, level, &analysis.verdict));
        if let Verdict::Unsolvable(reason) = &analysis.verdict {
            let explanation =
                solve::explain_unsolvable(origin, level, reason, analysis.cause.as_ref(), columns, limits);
            return head
                + &explanation
                + &self.unreachable(
                    &[reason.cells(), analysis.cause.as_ref().map_or(&[], |cause| cause.cells())].concat(),
                );
        }
        let best = analysis.verdict.clone().solution().map(|best| best.route);
        let map = self.map(|picture| best.iter().for_each(|route| _ = picture.trace(route)));
        head + &self.figures() + &self.unreachable(&[]) + &map + &self.softlock() + &self.skips(best.as_ref())
    }

    fn map(&self, decorate: impl FnOnce(&mut draw::Picture<'_>)) -> String {
        draw::map(self.level, self.origin.format.as_ref(), self.columns, decorate)
    }

    fn figures(&self) -> String {
        let (Analysis { figures, limit, difficulty, .. }, mut text) = (self.analysis, String::new());
        if let Some(stop) = limit {
            let mut unknown = vec!["the number of states", "the number of best routes"];
            unknown.extend(figures.softlock_free.is_none().then_some("softlocks"));
            unknown.extend(figures.skips.is_none().then_some("shortcuts"));
            let _ = writeln!(text, "{UNSURE}Incomplete{UNSURE:#}: {stop}; {}.", report::advice(*stop));
            let _ = write!(text, "Unknown: {}.", unknown.join(", "));
        } else if figures.optimal_solutions == Some(1) {
            text += "That is the only best route.";
        } else if let Some(routes) = figures.optimal_solutions {
            let over = if figures.optimal_solutions_capped { "over " } else { "" };
            let _ = write!(text, "There are {over}{routes} best routes.");
        }
        text.extend(difficulty.map(|bits| format!(" The difficulty is {bits} bits.")));
        if figures.softlock_free == Some(true) {
            let count =
                figures.states.map(|states| format!(": no softlocks in {}", counted(states, "state")));
            let _ = write!(text, "\nA player can never get stuck{}.", count.unwrap_or_default());
        }
        text + "\n"
    }

    fn softlock(&self) -> String {
        let (level, Analysis { figures, cause, .. }) = (self.level, self.analysis);
        let Some(route) = figures.softlock_route.as_ref().filter(|route| !route.is_empty()) else {
            return String::new();
        };
        let mut text = match figures.softlocks.zip(figures.states) {
            Some((softlocks, states)) => {
                let (softlocks, states) = (counted(softlocks, "softlock"), counted(states, "state"));
                format!(
                    "\n{BAD}A player can get stuck{BAD:#}: {softlocks} in {states}.\nThe quickest is {route}."
                )
            }
            None => format!("\n{BAD}A player can get stuck{BAD:#}.\nOne way is {route}."),
        };
        let (from, direction, to) = last_move(level, route);
        let _ =
            writeln!(text, " Move {} seals it: {} from {from} to {to}.", route.len(), direction.letters());
        text.extend(cause.as_ref().map(|cause| format!("The cause: {cause}.\n")));
        text + &self.map(|picture| {
            picture.trace(route);
            let has_few_states = figures.states.is_some_and(|states| states <= MAX_STATES_FOR_FATAL_MOVES);
            let others = has_few_states
                .then(|| keymaze::fatal_moves(level, self.limits).ok())
                .flatten()
                .unwrap_or_default();
            picture.mark(to, '×');
            for (from, direction) in
                others.iter().map(|fatal| (fatal.from, fatal.direction)).chain([(from, direction)])
            {
                picture.mark(from, arrow(direction));
            }
            picture.explain(arrow(direction), "a move that can seal a game's fate");
            picture.explain('×', "stuck");
        })
    }

    fn skips(&self, best: Option<&Route>) -> String {
        let (skips, mut text) = (self.analysis.figures.skips.as_deref().unwrap_or_default(), String::new());
        // Those that one route shows are told together.
        let groups: Vec<&[Skip]> = skips[..skips.len().min(MAX_LISTED)]
            .chunk_by(|first, second| first.route == second.route)
            .collect();
        for (index, group) in groups.into_iter().enumerate() {
            let route = &group[0].route;
            let cost = match best.map(|best| route.len() - best.len()) {
                Some(0) => "at par".into(),
                Some(over) => format!("in {} over par", counted(over as u64, "move")),
                None => format!("in {}", counted(route.len() as u64, "move")),
            };
            let things: Vec<String> =
                group.iter().map(|skip| format!("{} at {}", skip.tile, skip.positions[0])).collect();
            let _ = writeln!(text, "\nThe {} can be skipped, {cost}: {route}", things.join(" and the "));
            if index < MAX_DRAWN {
                text += &self.map(|picture| {
                    picture.trace(route);
                    group
                        .iter()
                        .flat_map(|skip| &skip.positions)
                        .for_each(|&cell| picture.mark(cell, picture.query()));
                });
            }
        }
        if skips.len() > MAX_LISTED {
            let _ = writeln!(text, "So can {} more, which --json lists.", skips.len() - MAX_LISTED);
        }
        text
    }

    /// What no move reaches, but for the cells that have been `told` of.
    fn unreachable(&self, told: &[Position]) -> String {
        let cells = self.analysis.figures.unreachable.as_deref().unwrap_or_default();
        let named = |&cell: &Position| Some(format!("the {} at {cell}", self.level.tile(cell)?));
        let mut missed = cells.iter().filter(|cell| !told.contains(cell)).filter_map(named);
        let listed: Vec<String> = missed.by_ref().take(MAX_LISTED).collect();
        let more = if missed.next().is_some() { ", and more" } else { "" };
        if listed.is_empty() {
            String::new()
        } else {
            format!("No move ever reaches {}{more}.\n", listed.join(", "))
        }
    }
}

/// Where the last move of a route begins, its direction, and where it ends. Of a tilt, it follows the first walker to move.
fn last_move(level: &Level, route: &Route) -> (Position, Direction, Position) {
    let mut play = Play::new(level);
    let mut last = (play.positions()[0], Direction::Up, play.positions()[0]);
    for &next in route.moves() {
        let (before, mut mover) = (play.positions(), None);
        play.step_pushing(next, |walker, _| _ = mover.get_or_insert(walker), drop);
        let walker = mover.unwrap_or(next.walker.into());
        last = (before[walker], next.direction, play.positions()[walker]);
    }
    last
}

fn arrow(direction: Direction) -> char {
    ['↑', '↓', '←', '→', '↖', '↗', '↙', '↘'][direction as usize]
}
