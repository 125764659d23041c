//! `keymaze mend`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use keymaze::frontend::report::{self as json, Origin};
use keymaze::{
    Fix, Format, Kind, Level, Limits, MendOptions, MendStatus, Mending, Picture, Position, Writer,
};

use super::check;
use super::render::PictureFormat;
use crate::args::{ExpectArgs, ReadArgs, StatsArgs};
use crate::each_level::{Layout, print_each, report_on};
use crate::input::Levels;
use crate::report::{self, BAD, Exit, Failure, GOOD, Problem, Report, counted};
use crate::settings::Settings;
use crate::task::Task;
use crate::{draw, output};

/// The most fixes that get a map of their own.
const MAX_DRAWN: usize = 3;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymaze mend levels/cold-storage.toml --expect softlocks=0
  keymaze mend levels/tiled/cellar.tmx --expect moves=4.. --count 1 -o mended.toml

An edit turns bare ground into a wall, or a wall into ground. Each fix is proved by `keymaze check`.")]
pub struct Args {
    /// The file to read; `-` or none for standard input
    file: Option<PathBuf>,
    /// The most edits in one fix
    #[arg(long, value_name = "N", default_value_t = MendOptions::default().edits)]
    edits: usize,
    /// The most fixes to give; all are of the least size that works
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Write the level with one fix made: a native level, or a picture if it ends in .svg, .png or .gif; `-` for standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The number of the fix to write
    #[arg(long, value_name = "N", default_value_t = 1, requires = "output", value_parser = clap::value_parser!(u32).range(1..))]
    fix: u32,
    #[command(flatten)]
    expect: ExpectArgs,
    #[command(flatten)]
    stats: StatsArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(Args { file, edits, count, output, fix, expect, stats, read }: Args) -> Result<Exit, Failure> {
    let settings = Settings::new(&read)?;
    let (style, columns, mut options) =
        (settings.style().with(stats), draw::available_columns(), MendOptions::default());
    (options.edits, options.count) = (edits, count as usize);
    let mend = move |task: &Task<'_>| {
        let mending = task.search(|limits| keymaze::mend(task.level, options, limits))?;
        let exit = if mending.status() == MendStatus::Failed { Exit::Failure } else { Exit::Success };
        let report = match style.as_json {
            true => task.json(exit, json::Mending::from(&mending)),
            false => Report::text(exit, describe(task.origin, task.level, &mending, options, columns)?),
        };
        Ok((report, mending.fixes))
    };
    let levels = Levels::new(file.into_iter().collect(), &settings);
    let Some(path) = output else {
        return print_each(levels, &settings, Layout::of(&settings), move |job, share| {
            let (origin, level, began) = job.open();
            let opened = (origin, level.map(|level| expect.apply(level)), began);
            report_on(opened, share, style, |task| mend(task).map(|(report, _)| report))
        });
    };
    if output::is_stdout(&path) && style.as_json {
        return Err(Failure::usage(
            "the level and the JSON cannot share standard output\nhelp: give -o a file",
        ));
    }
    output::check(&path, settings.inputs())?;
    let (origin, level, began) = levels.only()?;
    let level = match level {
        Ok(level) => expect.apply(level),
        Err(problem) => return Report::of_problem(&origin, None, &problem, style.as_json).print(),
    };
    let task = Task::new(&origin, &level, style, settings.limits().after(began.elapsed()));
    let (mut report, fixes) = match mend(&task) {
        Ok((report, fixes)) => (task.finish(Ok(report)), fixes),
        Err(problem) => return task.finish(Err(problem)).print(),
    };
    if report.exit == Exit::Success {
        let chosen = fixes.get(fix as usize - 1);
        if chosen.is_none() && !fixes.is_empty() {
            return Err(Failure::usage(format!(
                "there is no fix {fix}: expected a number from 1 to {}",
                fixes.len()
            )));
        }
        output::write(&path, content(&path, level, chosen, settings.limits())?, settings.inputs())?;
        if !output::is_stdout(&path) {
            report.err += &format!("wrote {}\n", output::shown(&path));
        }
    }
    if output::is_stdout(&path) {
        report.err.insert_str(0, &std::mem::take(&mut report.out));
    }
    report.print()
}

/// The file for a level with its fix, if it needs one.
fn content(path: &Path, mut level: Level, fix: Option<&Fix>, limits: &Limits) -> Result<Vec<u8>, Failure> {
    if let Some(fix) = fix {
        level = fix.apply(&level)?;
    }
    if let Some(format) = PictureFormat::of(path) {
        let cells: Vec<Position> = fix.iter().flat_map(|fix| &fix.edits).map(|edit| edit.at).collect();
        let picture = Picture::new(&level).with_rings(&cells).with_limits(limits);
        return Ok(format.encode(&fix.iter().fold(picture, |picture, fix| picture.with_route(&fix.route)))?);
    }
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let format: Format = match ending.as_str() {
        "json" | "jsonl" => "json",
        "tmx" | "tmj" | "ldtk" => {
            return Err(Failure::usage("a fix is written as a native level\nhelp: write a .toml file, and then use `keymaze convert --to tiled`"));
        }
        _ => "toml",
    }
    .parse()?;
    Ok(Writer::new(&format).level_within(&level, limits)?.into_bytes())
}

fn describe(
    origin: &Origin,
    level: &Level,
    mending: &Mending,
    options: MendOptions,
    columns: usize,
) -> Result<String, Problem> {
    let mut text = report::heading(origin, level) + &check::list(&mending.shortfalls, "");
    let _ = match mending.fixes.as_slice() {
        [] if mending.shortfalls.is_empty() => {
            writeln!(text, "{GOOD}Nothing to mend{GOOD:#}: it passes its check.")
        }
        [] if mending.is_beyond_repair => {
            writeln!(text, "{BAD}No fix{BAD:#} exists, however many walls are added or removed.")
        }
        [] => writeln!(
            text,
            "{BAD}No fix{BAD:#} of up to {} exists; allow more with --edits.",
            counted(options.edits as u64, "edit")
        ),
        [first, ..] => {
            let (edits, ways) =
                (counted(first.edits.len() as u64, "edit"), counted(mending.fixes.len() as u64, "way"));
            writeln!(
                text,
                "{GOOD}Mended{GOOD:#} with {edits}, in {ways}{}.",
                if mending.is_complete { "" } else { " or more" }
            )
        }
    };
    for (index, fix) in mending.fixes.iter().enumerate() {
        let edits: Vec<String> = fix
            .edits
            .iter()
            .map(|edit| match edit.tile {
                Kind::Wall => format!("add a wall at {}", edit.at),
                _ => format!("remove the wall at {}", edit.at),
            })
            .collect();
        let gap = if index <= MAX_DRAWN { "\n" } else { "" };
        let _ = writeln!(
            text,
            "{gap}Fix {}: {}. Par is then {}: {}",
            index + 1,
            edits.join(" and "),
            fix.route.len(),
            fix.route
        );
        if index < MAX_DRAWN {
            text += &draw::map(&fix.apply(level)?, origin.format.as_ref(), columns, |picture| {
                picture.trace(&fix.route);
                fix.edits
                    .iter()
                    .for_each(|edit| picture.mark(edit.at, if edit.tile == Kind::Wall { '◂' } else { '○' }));
            });
        }
    }
    Ok(text)
}
