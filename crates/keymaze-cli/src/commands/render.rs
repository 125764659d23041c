//! `keymaze render`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use keymaze::{Error, Format, Level, Limits, Objective, Picture, Play, Route, Verdict, printable};
use serde_json::json;

use crate::args::ReadArgs;
use crate::input::Levels;
use crate::origin::Origin;
use crate::output;
use crate::report::{Exit, Failure, GOOD, Problem, Report, counted};
use crate::settings::Settings;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymaze render levels/cold-storage.toml -o route.svg
  keymaze render levels/cold-storage.toml -o route.gif
  keymaze render levels/cold-storage.toml --heat distance -o distance.png")]
pub struct Args {
    /// The file to read; `-` or none for standard input
    file: Option<PathBuf>,
    /// The picture to write, ending in .svg, .png or .gif; `-` for SVG on standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Draw this route [default: the best one; with `--heat softlocks`, one into a softlock]
    #[arg(long, conflicts_with_all = ["no_route", "minimize"])]
    route: Option<String>,
    /// Draw no route
    #[arg(long, conflicts_with = "minimize")]
    no_route: bool,
    /// What the route has least of [default: the format's own, else moves]
    #[arg(long, value_name = "moves|keys|cells|turns|pushes|cost")]
    minimize: Option<Objective>,
    /// Shade and number the cells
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

type Encode = fn(&Picture) -> Result<Vec<u8>, Error>;

struct Drawing {
    bytes: Vec<u8>,
    size: (usize, usize),
    route: Option<Route>,
    note: Option<String>,
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    let (encode, is_piped) = (encoder(&args.output)?, args.output == Path::new("-"));
    let settings = Settings::new(&args.read)?;
    if is_piped && settings.as_json {
        return Err(Failure::usage(
            "the picture and the JSON cannot share standard output\nhelp: give -o a file",
        ));
    }
    let file = args.file.clone().unwrap_or_else(|| "-".into());
    if !is_piped {
        output::spare_inputs(&args.output, &settings.inputs(&file))?;
    }
    let mut levels = Levels::new(vec![file], &settings);
    let job = levels.next().ok_or_else(|| Failure::usage("expected a level to draw, but there is none"))?;
    let (origin, level, began) = job.open();
    let level = level.and_then(|level| match levels.next() {
        None => Ok(level),
        Some(_) => {
            let source = printable(&origin.source);
            let message = format!(
                "{source}: expected one level, but there are several\n\
                 help: choose one with --level N or --level TITLE"
            );
            Err(Problem::new(Exit::BadInput, message))
        }
    });
    let report = match &level {
        Err(problem) => Report::of_problem(&origin, None, problem, settings.as_json),
        Ok(level) => match draw(&args, &origin, level, encode, &settings.limits().after(began.elapsed())) {
            Err(error) => Report::of_problem(&origin, Some(level), &error.into(), settings.as_json),
            Ok(drawing) if is_piped => {
                std::io::stdout().write_all(&drawing.bytes)?;
                Report { err: drawing.note_line(), ..Report::default() }
            }
            Ok(drawing) => {
                output::write(&args.output, &drawing.bytes)?;
                describe(&args.output, settings.as_json, &origin, level, &drawing)
            }
        },
    };
    let mut out = anstream::stdout();
    out.write_all(report.out.as_bytes()).and_then(|()| out.flush())?;
    let _ = anstream::stderr().write_all(report.err.as_bytes());
    Ok(report.exit)
}

fn encoder(path: &Path) -> Result<Encode, Failure> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    match if path == Path::new("-") { "svg" } else { &ending } {
        "svg" => Ok(|picture| picture.svg().map(String::into_bytes)),
        "png" => Ok(|picture| picture.png()),
        "gif" => Ok(|picture| picture.gif()),
        _ => Err(Failure::usage(format!(
            "expected a name that ends in .svg, .png or .gif, but found `{}`\n\
             help: add an ending, or use `-o -` for SVG on standard output",
            printable(&path.to_string_lossy())
        ))),
    }
}

fn draw(
    args: &Args,
    origin: &Origin,
    level: &Level,
    encode: Encode,
    limits: &Limits,
) -> Result<Drawing, Error> {
    let began = Instant::now();
    let left = || limits.after(began.elapsed());
    let mut picture = Picture::new(level);
    if let Some(pixels) = args.cell {
        picture = picture.with_cell_size(pixels);
    }
    // A map that cannot be drawn is refused before it is solved.
    let size = picture.size()?;

    let (distances, softlock_cells);
    let (mut softlock_route, mut all_clear, mut held) = (None, None, 0);
    match args.heat {
        None => {}
        Some(Heat::Distance) => {
            distances = keymaze::distances(level, &left())?;
            held = distances.iter().len() * size_of::<u32>();
            picture = picture.with_distances(&distances);
        }
        Some(Heat::Softlocks) => {
            let space = keymaze::analyze(level, &left())?.play_space?;
            softlock_cells = space.softlock_cells;
            held = size_of_val(&*softlock_cells);
            picture = picture.with_softlocks(&softlock_cells);
            all_clear = softlock_cells.is_empty().then(|| "the level has no softlocks".into());
            softlock_route = space.softlock_route.filter(|route| !route.is_empty());
        }
    }
    // The heat map stays in memory while the route is found and the picture is drawn.
    let left = || if held == 0 { left() } else { left().with_memory(limits.memory().saturating_sub(held)) };
    let (route, note) = match softlock_route {
        _ if args.no_route => (None, None),
        Some(route) if args.route.is_none() && args.minimize.is_none() => {
            (Some(route), Some("the route leads into a softlock".into()))
        }
        _ => choose_route(args, origin, level, &left())?,
    };
    if let Some(route) = &route {
        picture = picture.with_route(route);
    }
    Ok(Drawing { bytes: encode(&picture.with_limits(&left()))?, size, route, note: note.or(all_clear) })
}

/// The route that was given or else the best, and why it does not win or there is none.
fn choose_route(
    args: &Args,
    origin: &Origin,
    level: &Level,
    limits: &Limits,
) -> Result<(Option<Route>, Option<String>), Error> {
    if let Some(text) = &args.route {
        let route = Route::parse(text, level.rules())?;
        let reason = Play::new(level).follow(&route, limits)?.reason;
        return Ok((Some(route), reason.map(|reason| format!("the route does not win: {reason}"))));
    }
    let objective = args.minimize.or(origin.format.as_ref().map(Format::objective)).unwrap_or_default();
    match keymaze::solve(level, objective, limits)? {
        Verdict::Solved(solution) => Ok((Some(solution.route), None)),
        Verdict::Unsolvable(reason) => Ok((None, Some(format!("the level is unsolvable: {reason}")))),
        Verdict::Limit(partial) => Err(partial.stop.into()),
    }
}

fn describe(output: &Path, as_json: bool, origin: &Origin, level: &Level, drawing: &Drawing) -> Report {
    let (name, (width, height)) = (output.to_string_lossy(), drawing.size);
    if as_json {
        let mut fields = json!({"status": "rendered", "output": name, "width": width, "height": height});
        if let Some(route) = &drawing.route {
            fields["route"] = json!(route.to_string());
        }
        if let Some(note) = &drawing.note {
            fields["note"] = json!(note);
        }
        return Report::json(Exit::Success, origin, Some(level), fields);
    }
    let route = drawing
        .route
        .as_ref()
        .map(|route| format!(", with a route of {}", counted(route.len() as u64, "move")));
    let line =
        format!("{GOOD}Wrote{GOOD:#} {} ({width}x{height}){}\n", printable(&name), route.unwrap_or_default());
    Report::text(Exit::Success, line + &drawing.note_line())
}

impl Drawing {
    fn note_line(&self) -> String {
        self.note.as_ref().map(|note| format!("note: {note}\n")).unwrap_or_default()
    }
}
