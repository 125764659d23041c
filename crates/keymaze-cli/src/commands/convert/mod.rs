//! `keymaze convert`.

mod dropped;
mod folder;
mod tiled;

use std::io::Write;
use std::path::{Path, PathBuf};

use keymaze::frontend::ending_of;
use keymaze::{Error, Format, Stop, Writer};

use self::dropped::Dropped;
use self::tiled::to_tiled;
use crate::args::ReadArgs;
use crate::folders::files::LevelFiles;
use crate::folders::paths::PathArgs;
use crate::input::Levels;
use crate::outcome::Outcome;
use crate::output;
use crate::report::{self, Exit, Failure, Report};
use crate::settings::{Settings, add_format_file};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymaze convert levels/contest/swipe-bo.in --level 3 --to native
  keymaze convert levels/contest/pluto.in --to jsonl
  keymaze convert levels/tiled --to native -o converted
  keymaze convert levels/cold-storage.toml --to tiled -o cold-storage.tmx")]
pub struct Args {
    #[command(flatten)]
    given: PathArgs,
    /// The format to write. `native` is TOML for one level, and JSON Lines for several
    #[arg(long, value_name = "FORMAT")]
    to: String,
    /// The file to write, or a folder that gets a file for each level [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// With `--to tiled`: use the tilesets and layers of this map of your game, as --mapping reads them
    #[arg(long, value_name = "MAP.tmx")]
    like: Option<PathBuf>,
    /// Replace the files in that folder, and the picture of the tileset beside a Tiled map, even if they have other content
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(Args { given, to, output, like, force, read }: Args) -> Result<Exit, Failure> {
    let settings = Settings::new(&read)?;
    let files = LevelFiles::among(&given, &settings.options)?;
    files.note_omissions();
    let output = output.filter(|path| !output::is_stdout(path));
    add_format_file(&to, settings.inputs());
    if like.is_some() && to != "tiled" {
        return Err(Failure::usage("--like is for Tiled maps\nhelp: give --to tiled"));
    }
    // Of many files, one whose name has an ending gets all the levels.
    let has_many = given.paths.len() > 1 || given.has_folder();
    let is_folder =
        |path: &&Path| output::is_folder(path) || has_many && path.extension().is_none() && !path.exists();
    if let Some(folder) = output.as_deref().filter(is_folder) {
        return folder::write(&files, folder, &to, like.as_deref(), force, &settings);
    }
    let (levels, limits) = (Levels::new(files.paths, &settings), settings.limits());
    output.iter().try_for_each(|path| output::check(path, settings.inputs(), None))?;
    let ending = output.as_deref().map(ending_of);
    if to == "tiled" {
        if matches!(ending.as_deref(), Some("tmj" | "json")) {
            return Err(Failure::usage(
                "a Tiled map is written as XML\nhelp: give -o a name that ends in .tmx",
            ));
        }
        return to_tiled(levels, output.as_deref(), like.as_deref(), force, &settings);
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

    let (mut writer, mut kept, mut exit) = (Writer::new(&format), String::new(), Exit::Success);
    let mut dropped = Dropped::default();
    let mut out = std::io::BufWriter::new(std::io::stdout());
    for (origin, level, began) in first.into_iter().chain(jobs).map(|job| job.open()) {
        let report = match level
            .map(|level| (writer.level_within(&level, &limits.after(began.elapsed())), level))
        {
            Ok((Ok(text), level)) => {
                dropped.add(&level, &to, &format);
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
