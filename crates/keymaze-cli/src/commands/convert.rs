//! `keymaze convert`.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};

use keymaze::{Error, Expect, Format, Level, Stop, TiledMap, Writer};

use crate::args::ReadArgs;
use crate::input::Levels;
use crate::outcome::Outcome;
use crate::output::{self, Output};
use crate::report::{self, Exit, Failure, Report};
use crate::settings::{Settings, add_format_file};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymaze convert levels/contest/swipe-bo.in --level 3 --to native
  keymaze convert levels/contest/pluto.in --to jsonl
  keymaze convert levels/cold-storage.toml --to tiled -o cold-storage.tmx")]
pub struct Args {
    /// The file to read; `-` or none for standard input
    file: Option<PathBuf>,
    /// The format to write. `native` is TOML for one level, and JSON Lines for several
    #[arg(long, value_name = "FORMAT")]
    to: String,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// With `--to tiled`: use the tilesets and layers of this map of your game, as --mapping reads them
    #[arg(long, value_name = "MAP.tmx")]
    like: Option<PathBuf>,
    /// With `--to tiled`: replace the picture of the tileset beside the map, even if it has been changed
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(Args { file, to, output, like, force, read }: Args) -> Result<Exit, Failure> {
    let settings = Settings::new(&read)?;
    let (levels, limits) = (Levels::new(file.into_iter().collect(), &settings), settings.limits());
    let output = output.filter(|path| !output::is_stdout(path));
    add_format_file(&to, settings.inputs());
    output.iter().try_for_each(|path| output::check(path, settings.inputs()))?;
    let ending = output.as_ref().and_then(|path| Some(path.extension()?.to_string_lossy().to_lowercase()));
    if to == "tiled" {
        if matches!(ending.as_deref(), Some("tmj" | "json")) {
            return Err(Failure::usage(
                "a Tiled map is written as XML\nhelp: give -o a name that ends in .tmx",
            ));
        }
        return to_tiled(levels, output.as_deref(), like.as_deref(), force, &settings);
    }
    if like.is_some() {
        return Err(Failure::usage("--like is for Tiled maps\nhelp: give --to tiled"));
    }
    let mut jobs = levels.peekable();
    let first = jobs.next();
    let format: Format = match (to.as_str(), ending.as_deref()) {
        ("native", Some("toml")) => "toml",
        ("native", Some("json" | "jsonl")) => "jsonl",
        ("native", _) if jobs.peek().is_some() => "jsonl",
        (name, _) => name,
    }
    .parse()?;
    let keeps_notes = format.name() == "native" && to != "map";

    let (mut writer, mut kept, mut exit) = (Writer::new(&format), String::new(), Exit::Success);
    let mut dropped = Dropped::default();
    let mut out = std::io::BufWriter::new(std::io::stdout());
    for (origin, level, began) in first.into_iter().chain(jobs).map(|job| job.open()) {
        let report = match level
            .map(|level| (writer.level_within(&level, &limits.after(began.elapsed())), level))
        {
            Ok((Ok(text), level)) => {
                if !keeps_notes {
                    dropped.add(&level, &format);
                }
                kept += if output.is_some() { &text } else { "" };
                match (settings.as_json, &output) {
                    (true, _) => {
                        Report::json(Exit::Success, &origin, Some(&level), Outcome::Converted { text: &text })
                    }
                    (false, None) => Report::text(Exit::Success, text),
                    (false, Some(_)) => Report::default(),
                }
            }
            Ok((Err(error), level)) => {
                Report::of_problem(&origin, Some(&level), &error.into(), settings.as_json)
            }
            Err(problem) => Report::of_problem(&origin, None, &problem, settings.as_json),
        };
        out.write_all(report.out.as_bytes())?;
        let _ = anstream::stderr().write_all(report.err.as_bytes());
        exit = exit.max(report.exit);
        if kept.len() > 1 << 20 && kept.len() > limits.memory() / 2 {
            return Err(Error::from(Stop::Memory).into());
        }
    }
    match output {
        Some(path) if exit == Exit::Success => {
            output::write(&path, kept + writer.ending(), settings.inputs())?
        }
        Some(_) => _ = anstream::stderr().write_all(report::error_text("nothing was written").as_bytes()),
        None if settings.as_json => {}
        None => out.write_all(writer.ending().as_bytes())?,
    }
    out.flush()?;
    dropped.report();
    Ok(exit)
}

/// The names of the notes that a format could not keep.
#[derive(Default)]
struct Dropped(BTreeSet<&'static str>);

impl Dropped {
    /// Adds all the notes of a level that is written in a text `format`.
    fn add(&mut self, level: &Level, format: &Format) {
        let notes = level.notes();
        let present = [
            ("title", notes.title.is_some()),
            ("minimize", notes.minimize.is_some_and(|own| own != format.objective())),
            ("expect", notes.expect != Expect::default()),
            ("solution", notes.solution.is_some()),
            ("meta", notes.meta.is_some()),
        ];
        self.0.extend(present.into_iter().filter_map(|(name, is_present)| is_present.then_some(name)));
    }

    fn report(self) {
        if !self.0.is_empty() {
            let names = Vec::from_iter(self.0).join("`, `");
            let _ = writeln!(std::io::stderr(), "note: dropped `{names}`, which this format cannot keep");
        }
    }
}

fn to_tiled(
    levels: Levels,
    output: Option<&Path>,
    like: Option<&Path>,
    force: bool,
    settings: &Settings,
) -> Result<Exit, Failure> {
    let (origin, level, began) = levels.only()?;
    let (limits, mapping) =
        (settings.limits().after(began.elapsed()), settings.options.mapping.clone().unwrap_or_default());
    // Nothing can lie beside a stream such as `/dev/stdout`, so there the map holds its picture.
    let beside = output.filter(|path| !output::is_stream(path));
    let picture_path = beside.map(|path| path.with_extension("tiles.png"));
    let dropped =
        Dropped(level.iter().filter_map(|level| level.notes().meta.as_ref().map(|_| "meta")).collect());
    let picture_name = picture_path.as_deref().and_then(Path::file_name).map(OsStr::to_string_lossy);
    let map = level.and_then(|level| match like {
        Some(like) => Ok(TiledMap::like(&level, like, &mapping, output.unwrap_or(Path::new("-")), &limits)?),
        None => Ok(TiledMap::new(&level, picture_name.as_deref(), &limits)?),
    });
    let map = match map {
        Ok(map) => map,
        Err(problem) => return Report::of_problem(&origin, None, &problem, settings.as_json).print(),
    };
    map.sources.iter().for_each(|source| settings.inputs().add(source));
    let mut files = Output::new(settings.inputs(), force);
    output.iter().for_each(|path| _ = files.add_chosen(path, map.tmx.clone()));
    picture_path.into_iter().zip(map.picture).for_each(|(path, png)| files.add(path, png));
    files.write()?;
    dropped.report();
    match (settings.as_json, output) {
        (true, _) => Report::json(Exit::Success, &origin, None, Outcome::Converted { text: &map.tmx }),
        (false, None) => Report::text(Exit::Success, map.tmx),
        (false, Some(_)) => Report::default(),
    }
    .print()
}
