//! `keymaze convert -o DIR`: a file for each level, named after the file that it comes from.

use std::io::Write;
use std::path::{Path, PathBuf};

use keymaze::{Error, Format, Level, Stop, Writer};

use super::dropped::Dropped;
use super::tiled::tiled_map;
use crate::folders::files::{LevelFiles, refuse_clashes};
use crate::input::Levels;
use crate::outcome::Outcome;
use crate::output::{self, Output};
use crate::report::{Exit, Failure, Report, counted};
use crate::settings::Settings;

/// A level that cannot be converted is reported and left out. The rest are written together.
pub(super) fn write(
    files: &LevelFiles,
    folder: &Path,
    to: &str,
    like: Option<&Path>,
    is_forced: bool,
    settings: &Settings,
) -> Result<Exit, Failure> {
    if files.paths.is_empty() || files.paths.iter().any(|path| output::is_stdout(path)) {
        return Err(Failure::usage(
            "standard input has no name for a file in a folder\nhelp: give -o a file",
        ));
    }
    let (format, mut written) = (to.parse::<Format>()?, Output::new(settings.inputs(), is_forced));
    let (mut places, mut bytes, mut dropped, mut exit) = (Vec::new(), 0, Dropped::default(), Exit::Success);
    for (path, place) in files.placed_in(folder) {
        let mut jobs = Levels::new(vec![path.into()], settings).peekable();
        while let Some(job) = jobs.next() {
            let (origin, level, began) = job.open();
            let number = (origin.index > 1 || jobs.peek().is_some()).then_some(origin.index);
            let (place, limits) =
                (named(&place, number, output::ending_for(to)), settings.limits().after(began.elapsed()));
            let mut text_of = |level: &Level| {
                if to == "tiled" {
                    dropped.add_for_tiled(level);
                    return tiled_map(level, Some(&place), like, &limits, &mut written, settings);
                }
                dropped.add(level, to, &format);
                let mut writer = Writer::new(&format);
                Ok(writer.level_within(level, &limits)? + writer.ending())
            };
            let report = match level.and_then(|level| Ok(text_of(&level)?)) {
                Ok(text) => {
                    let report = settings.as_json.then(|| {
                        Report::json(Exit::Success, &origin, None, Outcome::Converted { text: &text })
                    });
                    bytes += text.len();
                    written.add(place.clone(), text);
                    places.push((path, place));
                    report.unwrap_or_default()
                }
                Err(problem) => Report::of_problem(&origin, None, &problem, settings.as_json),
            };
            exit = exit.max(report.print()?);
            if !limits.allows(2 * bytes) {
                return Err(Error::from(Stop::Memory).into());
            }
        }
    }
    refuse_clashes(places.iter().map(|(path, place)| (*path, place.as_path())))?;
    written.write()?;
    dropped.report();
    let _ = writeln!(std::io::stderr(), "wrote {}", counted(places.len() as u64, "level"));
    Ok(exit)
}

/// `place` with another `ending`, and with the `number` of a level in its name.
fn named(place: &Path, number: Option<usize>, ending: &str) -> PathBuf {
    let mut name = place.file_stem().unwrap_or_default().to_owned();
    name.push(number.map(|number| format!("-{number}")).unwrap_or_default());
    place.with_file_name(name).with_added_extension(ending)
}
