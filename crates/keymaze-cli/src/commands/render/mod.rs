//! `keymaze render`.

mod drawing;
mod sheet;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use keymaze::frontend::printable;
use keymaze::frontend::report::Origin;
use keymaze::{
    Cause, Error, FatalMove, Level, Limits, Objective, Picture, Play, Position, Reach, Route, Verdict,
};

use self::drawing::Drawing;
pub(super) use self::drawing::PictureFormat;
use crate::args::ReadArgs;
use crate::input::Levels;
use crate::outcome::Outcome;
use crate::report::{Exit, Failure, GOOD, Problem, Report, counted};
use crate::settings::Settings;
use crate::task::Task;
use crate::{output, progress};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymaze render levels/cold-storage.toml -o route.svg
  keymaze render levels/cold-storage.toml -o route.gif
  keymaze render levels/cold-storage.toml --heat distance -o distance.png
  keymaze render levels/0*.toml --sheet -o sheet.png")]
pub struct Args {
    /// The file to read, or with --sheet the files and folders; `-` or none for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The picture to write, ending in .svg, .png or .gif; `-` for SVG on standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Draw this route [default: the best one; with `--heat softlocks`, one into a softlock]
    #[arg(long, conflicts_with_all = ["no_route", "minimize"])]
    route: Option<String>,
    /// Draw no route
    #[arg(long, conflicts_with = "minimize")]
    no_route: bool,
    /// What the route has least of [default: the level's own, else moves]
    #[arg(long, value_name = "moves|keys|cells|turns|pushes|cost|none")]
    minimize: Option<Objective>,
    /// Draw every level on one page, each with its par and difficulty
    #[arg(long, conflicts_with_all = ["route", "minimize", "heat", "skip"])]
    sheet: bool,
    /// Draw a route that skips something: the Nth of the skips that `analyze` lists
    #[arg(long, value_name = "N", conflicts_with_all = ["route", "no_route", "minimize", "heat"])]
    skip: Option<NonZeroUsize>,
    /// Mark the moves that seal a game's fate, or shade each cell by its distance from a win
    #[arg(long, value_name = "softlocks|distance", hide_possible_values = true)]
    heat: Option<Heat>,
    /// The side of a cell [default: 48, and less for a large map]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..=256))]
    cell: Option<u32>,
    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Heat {
    Softlocks,
    Distance,
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    let is_piped = output::is_stdout(&args.output) || args.output == Path::new("/dev/stdout");
    let Some(format) = PictureFormat::of(&args.output).or(is_piped.then_some(PictureFormat::Svg)) else {
        return Err(Failure::usage(format!(
            "expected a name that ends in .svg, .png or .gif, but found `{}`\n\
             help: add an ending, or use `-o -` for SVG on standard output",
            printable(&args.output.to_string_lossy())
        )));
    };
    let settings = Settings::new(&args.read)?;
    if is_piped && settings.as_json {
        return Err(Failure::usage(
            "the picture and the JSON cannot share standard output\nhelp: give -o a file",
        ));
    }
    if args.files.len() > 1 && !args.sheet {
        return Err(Failure::usage("expected one file\nhelp: draw several levels on one page with --sheet"));
    }
    let files = if args.files.is_empty() { vec!["-".into()] } else { args.files.clone() };
    files.iter().for_each(|file| settings.inputs().add(file));
    output::check(&args.output, settings.inputs(), None)?;
    let (origin, level, drawing) = if args.sheet {
        let (origin, drawing) = sheet::draw(args.cell, !args.no_route, &files, format, &settings)?;
        (origin, None, Ok(drawing))
    } else {
        match Levels::new(files, &settings).only()? {
            (origin, Err(problem), _) => (origin, None, Err(problem)),
            (origin, Ok(level), began) => {
                let (style, limits) = (settings.style(), settings.limits().after(began.elapsed()));
                let drawing = progress::shown_during(|| {
                    Task::new(&origin, &level, style, limits)
                        .search(|limits| draw(&args, &level, format, limits))
                });
                (origin, Some(level), drawing)
            }
        }
    };
    match drawing {
        Err(problem) => Report::of_problem(&origin, level.as_ref(), &problem, settings.as_json),
        Ok(drawing) if is_piped => {
            std::io::stdout().write_all(&drawing.bytes)?;
            Report { err: drawing.note_line(), ..Report::default() }
        }
        Ok(mut drawing) => {
            output::write(&args.output, std::mem::take(&mut drawing.bytes), settings.inputs())?;
            describe(&args.output, settings.as_json, &origin, level.as_ref(), &drawing)
        }
    }
    .print()
}

/// What is drawn over a level, and what is said of it.
#[derive(Default)]
struct Overlay {
    route: Option<Route>,
    note: Option<String>,
    rings: Vec<Position>,
    reach: Reach,
    fatal_moves: Vec<FatalMove>,
}

fn draw(args: &Args, level: &Level, format: PictureFormat, limits: &Limits) -> Result<Drawing, Problem> {
    let began = Instant::now();
    let mut picture = args.cell.into_iter().fold(Picture::new(level), Picture::with_cell_size);
    // A map that cannot be drawn is refused before it is solved.
    let size = picture.size()?;
    let distances =
        (args.heat == Some(Heat::Distance)).then(|| keymaze::distances(level, limits)).transpose()?;
    // The heat map stays in memory while the route is found and the picture is drawn.
    let held = distances.as_ref().map(|distances| distances.iter().len() * size_of::<u32>());
    let limits = held.into_iter().fold(limits.clone(), |limits, held| {
        let rest = limits.memory().saturating_sub(held);
        limits.with_memory(rest)
    });
    let left = || limits.after(began.elapsed());
    let overlay = match args.skip {
        Some(number) => of_skip(level, number, &left())?,
        None if args.heat == Some(Heat::Softlocks) => of_softlocks(args, level, &left)?,
        None => of_route(args, level, &left)?,
    };
    picture = distances.iter().fold(picture, Picture::with_distances);
    picture = overlay.route.iter().fold(picture, Picture::with_route);
    picture =
        picture.with_reach(&overlay.reach).with_fatal_moves(&overlay.fatal_moves).with_rings(&overlay.rings);
    Ok(Drawing {
        bytes: format.encode(&picture.with_limits(&left()))?,
        size,
        route: overlay.route,
        note: overlay.note,
    })
}

fn of_skip(level: &Level, number: NonZeroUsize, limits: &Limits) -> Result<Overlay, Problem> {
    let analysis = keymaze::analyze(level, limits)?;
    if let (Some(stop), None) = (&analysis.limit, &analysis.figures.skips) {
        return Err(Error::from(*stop).into());
    }
    let skips = analysis.figures.skips.unwrap_or_default();
    let Some(skip) = skips.get(number.get() - 1) else {
        return Err(Problem::new(
            Exit::BadInput,
            format!("there is no skip {number}: the level has {}", counted(skips.len() as u64, "skip")),
        ));
    };
    let shown =
        skips.iter().filter(|other| other.route == skip.route).flat_map(|other| other.positions.clone());
    let note = Some(format!("the route skips the {} at {}", skip.tile, skip.positions[0]));
    Ok(Overlay { route: Some(skip.route.clone()), note, rings: shown.collect(), ..Overlay::default() })
}

fn of_softlocks(args: &Args, level: &Level, left: &dyn Fn() -> Limits) -> Result<Overlay, Error> {
    let analysis = keymaze::analyze(level, &left())?;
    if let (Some(stop), None) = (&analysis.limit, analysis.figures.softlock_free) {
        return Err((*stop).into());
    }
    let Some(fatal_route) = analysis.figures.softlock_route.as_ref().filter(|route| !route.is_empty()) else {
        let overlay = of_route(args, level, left)?;
        let all_clear =
            (analysis.figures.softlock_free == Some(true)).then(|| "the level has no softlocks".into());
        return Ok(Overlay { note: overlay.note.or(all_clear), ..overlay });
    };
    let fatal_moves = keymaze::fatal_moves(level, &left())?;
    if args.no_route || args.route.is_some() || args.minimize.is_some() {
        return Ok(Overlay { fatal_moves, ..of_route(args, level, left)? });
    }
    let why = analysis.cause.as_ref().map(|cause| format!(": {cause}")).unwrap_or_default();
    Ok(Overlay {
        route: Some(fatal_route.clone()),
        note: Some(format!("the route leads into a softlock{why}")),
        rings: analysis.cause.iter().flat_map(|cause| cause.cells().first().copied()).collect(),
        fatal_moves,
        ..Overlay::default()
    })
}

/// The route that was given or else the best; or what can be reached, where none wins.
fn of_route(args: &Args, level: &Level, left: &dyn Fn() -> Limits) -> Result<Overlay, Error> {
    if args.no_route {
        return Ok(Overlay::default());
    }
    if let Some(text) = &args.route {
        let route = Route::parse(text, level.rules())?;
        let note = Play::new(level)
            .follow(&route, &left())?
            .reason
            .map(|reason| format!("the route does not win: {reason}"));
        return Ok(Overlay { route: Some(route), note, ..Overlay::default() });
    }
    let objective = args.minimize.unwrap_or(level.objective());
    match keymaze::solve(level, objective, &left())? {
        Verdict::Solved(solution) => Ok(Overlay { route: Some(solution.route), ..Overlay::default() }),
        Verdict::Limit(partial) => Err(partial.to_error(objective)),
        Verdict::Unsolvable(reason) => {
            let cause = keymaze::why_unsolvable(level, &left());
            let why = cause.as_ref().map(|cause| format!("; {cause}")).unwrap_or_default();
            Ok(Overlay {
                note: Some(format!("the level is unsolvable: {reason}{why}")),
                rings: cause.as_ref().map_or(reason.cells(), Cause::cells).to_vec(),
                reach: keymaze::reach(level, &left()).unwrap_or_default(),
                ..Overlay::default()
            })
        }
    }
}

fn describe(
    output: &Path,
    as_json: bool,
    origin: &Origin,
    level: Option<&Level>,
    drawing: &Drawing,
) -> Report {
    let (name, (width, height)) = (output.to_string_lossy(), drawing.size);
    if as_json {
        let (route, note) = (drawing.route.as_ref(), drawing.note.as_deref());
        let outcome = Outcome::Rendered { output: &name, width, height, route, note };
        return Report::json(Exit::Success, origin, level, outcome);
    }
    let route = drawing
        .route
        .as_ref()
        .map(|route| format!(", with a route of {}", counted(route.len() as u64, "move")));
    let line =
        format!("{GOOD}Wrote{GOOD:#} {} ({width}x{height}){}\n", printable(&name), route.unwrap_or_default());
    Report::text(Exit::Success, line + &drawing.note_line())
}
