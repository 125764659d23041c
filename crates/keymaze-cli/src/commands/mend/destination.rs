//! Where `keymaze mend` writes its fixes.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use keymaze::frontend::{EDITORS_ENDINGS, Patch, Sources, ending_of, printable};
use keymaze::{
    Error, ErrorKind, Expect, Fix, Format, Level, Limits, MendStatus, Mending, Picture, Position, Reader,
    Writer,
};

use crate::commands::check;
use crate::commands::render::PictureFormat;
use crate::folders::files::{LevelFiles, refuse_clashes};
use crate::output::{self, Obstacle, Output, shown};
use crate::report::{Exit, Failure, Problem, error_text};
use crate::settings::Settings;
use crate::signals;
use crate::task::Task;

/// A level that passes its check, or can be made to.
pub(super) struct Mended {
    source: Arc<str>,
    /// Its number in its file, from 1.
    number: usize,
    /// The level, unless it passes as it is.
    broken: Option<Level>,
    /// What its file expects of it, whatever `--expect` says.
    declared: Expect,
    /// Those that may be written, each with its number.
    fixes: Vec<(usize, Fix)>,
}

impl Mended {
    /// `None` where there is no fix. `chosen` is the number of the one fix to keep.
    pub fn of(
        task: &Task<'_>,
        declared: Expect,
        mending: Mending,
        chosen: Option<u32>,
    ) -> Result<Option<Mended>, Problem> {
        let (status, count) = (mending.status(), mending.fixes.len());
        if let Some(chosen) = chosen.filter(|&chosen| (1..chosen as usize).contains(&count)) {
            let source = shown(Path::new(&*task.origin.source));
            let message = format!("{source}: there is no fix {chosen}: expected a number from 1 to {count}");
            return Err(Problem::new(Exit::BadInput, message));
        }
        let is_wanted = |(number, _): &(usize, Fix)| chosen.is_none_or(|chosen| chosen as usize == *number);
        Ok((status != MendStatus::Failed).then(|| Mended {
            source: Arc::clone(&task.origin.source),
            number: task.origin.index,
            declared,
            broken: (status == MendStatus::Mended).then(|| task.level.clone()),
            fixes: (1..).zip(mending.fixes).filter(is_wanted).collect(),
        }))
    }

    /// Makes the first of its fixes that the file can hold, and says which. An error is that of the first fix.
    fn write_into(&self, patch: &mut Patch, limits: &Limits) -> Result<Option<String>, Error> {
        let (Some(level), mut first_error) = (&self.broken, None) else { return Ok(None) };
        for (number, fix) in &self.fixes {
            let mut mended = fix.apply(level)?;
            if let Err(error) = patch.apply(self.number - 1, level, &mended) {
                first_error.get_or_insert(error);
                continue;
            }
            let is_overridden =
                std::mem::replace(&mut mended.notes_mut().expect, self.declared) != self.declared;
            let missed =
                is_overridden.then(|| keymaze::check(&mended, limits).ok()).flatten().unwrap_or_default();
            let update = check::list(&missed, "  update what the file itself declares for ");
            return Ok(Some(format!("  #{} has fix {number}\n{update}", self.number)));
        }
        first_error.map_or(Ok(None), Err)
    }
}

pub(super) enum Destination {
    /// One level, written anew as a native level or a picture.
    Converted(PathBuf),
    Patched(Places),
}

/// Each file that is read, and where it is written with only the cells of its fixes changed.
pub(super) struct Places {
    places: Vec<(PathBuf, PathBuf)>,
    naming: Naming,
}

#[derive(Clone, Copy, PartialEq)]
enum Naming {
    InPlace,
    ByUser,
    InFolder,
}

impl Destination {
    /// Refuses what can be refused before any level is mended. `has_folder` says whether a folder was given to mend.
    pub fn new(
        output: Option<PathBuf>,
        is_in_place: bool,
        files: &LevelFiles,
        has_folder: bool,
        settings: &Settings,
    ) -> Result<Option<Destination>, Failure> {
        let is_stream = |path: &PathBuf| output::is_stdout(path) || output::is_stream(path);
        let reads_stream = files.paths.is_empty() || files.paths.iter().any(is_stream);
        let has_many = has_folder || files.paths.len() > 1;
        let (places, naming): (Vec<_>, _) = match output {
            None if !is_in_place => return Ok(None),
            None => (files.paths.iter().map(|path| (path.clone(), path.clone())).collect(), Naming::InPlace),
            Some(path) if output::is_stdout(&path) && (settings.as_json || has_many) => {
                let others = if has_many { "several files" } else { "the level and the JSON" };
                return Err(Failure::usage(format!(
                    "{others} cannot share standard output\nhelp: give -o a name"
                )));
            }
            Some(folder) if has_many || output::is_folder(&folder) => (
                files.placed_in(&folder).map(|(path, place)| (path.into(), place)).collect(),
                Naming::InFolder,
            ),
            Some(path) => {
                files.paths.iter().for_each(|input| settings.inputs().add(input));
                output::check(
                    &path,
                    settings.inputs(),
                    Some((Obstacle::Input, "--in-place mends a level in its own file")),
                )?;
                if reads_stream || output::is_stdout(&path) || ending_of(&path) != ending_of(&files.paths[0])
                {
                    native_format(&path)?;
                    return Ok(Some(Destination::Converted(path)));
                }
                (vec![(files.paths[0].clone(), path)], Naming::ByUser)
            }
        };
        if reads_stream {
            return Err(Failure::usage(
                "a stream has no file to mend\nhelp: name the file, or give -o the name of one",
            ));
        }
        refuse_clashes(places.iter().map(|(path, place)| (path.as_path(), place.as_path())))?;
        Ok(Some(Destination::Patched(Places { places, naming })))
    }
}

impl Places {
    /// Writes the files together. A fix that its file cannot hold is reported and left out, and the status says so.
    pub fn write(self, results: Vec<Mended>, is_forced: bool, settings: &Settings) -> Result<Exit, Failure> {
        let (Places { places, naming }, mut by_source) = (self, BTreeMap::<_, Vec<Mended>>::new());
        if signals::is_pending() {
            return Err(Failure::Error(Exit::Limit, "interrupted, and nothing was written".into()));
        }
        for mended in
            results.into_iter().filter(|mended| naming != Naming::InPlace || mended.broken.is_some())
        {
            by_source.entry(Arc::clone(&mended.source)).or_default().push(mended);
        }
        let protected = if naming == Naming::InPlace { &Sources::default() } else { settings.inputs() };
        let (mut files, mut written, mut exit) =
            (Output::new(protected, is_forced), Vec::new(), Exit::Success);
        for (path, place) in places {
            let Some(levels) = by_source.get_mut(&*path.to_string_lossy()) else { continue };
            levels.sort_by_key(|mended| mended.number);
            let (mut patch, mut fixes, mut has_failed) =
                (Patch::open(&path, &settings.options)?, String::new(), false);
            for level in levels {
                match level.write_into(&mut patch, settings.limits()) {
                    Ok(fix) => fixes.extend(fix),
                    Err(error) => {
                        let Problem { exit: own, text, .. } = error.into();
                        let message =
                            format!("the fix of {} #{} was not written: {text}", shown(&path), level.number);
                        let _ = anstream::stderr().write_all(error_text(&message).as_bytes());
                        (exit, has_failed) = (exit.max(own), true);
                    }
                }
            }
            match naming {
                _ if has_failed && fixes.is_empty() => continue,
                Naming::InFolder => files.add(place.clone(), patch.bytes()),
                _ => _ = files.add_chosen(&place, patch.bytes()),
            }
            written.push((place, fixes));
        }
        files.write()?;
        for (place, fixes) in written {
            let _ = write!(
                std::io::stderr(),
                "wrote {}\n{fixes}{}",
                shown(&place),
                missing_file(&place, settings).unwrap_or_default()
            );
        }
        Ok(exit)
    }
}

/// A note, where a copy lies too far from a file that it refers to.
fn missing_file(copy: &Path, settings: &Settings) -> Option<String> {
    let error = Reader::open(copy.is_file().then_some(copy)?, &settings.options).ok()?.next()?.err()?;
    (error.kind() == ErrorKind::Io)
        .then(|| format!("  it keeps its paths, so here it {}\n", printable(error.message())))
}

/// Writes the level with its first fix, if it needs one, and gives a note of that.
pub(super) fn write_converted(
    path: &Path,
    level: &Level,
    mended: &Mended,
    settings: &Settings,
) -> Result<String, Failure> {
    let fix = mended.fixes.first().map(|(_, fix)| fix);
    output::write(path, converted(path, level, fix, settings.limits())?, settings.inputs())?;
    Ok(if output::is_stdout(path) { String::new() } else { format!("wrote {}\n", shown(path)) })
}

fn converted(path: &Path, level: &Level, fix: Option<&Fix>, limits: &Limits) -> Result<Vec<u8>, Failure> {
    let level = &fix.map_or_else(|| Ok(level.clone()), |fix| fix.apply(level))?;
    let Some(format) = PictureFormat::of(path) else {
        return Ok(Writer::new(&native_format(path)?).level_within(level, limits)?.into_bytes());
    };
    let cells: Vec<Position> = fix.iter().flat_map(|fix| &fix.edits).map(|edit| edit.at).collect();
    let picture = Picture::new(level).with_rings(&cells).with_limits(limits);
    Ok(format.encode(&fix.iter().fold(picture, |picture, fix| picture.with_route(&fix.route)))?)
}

fn native_format(path: &Path) -> Result<Format, Failure> {
    Ok(match ending_of(path).as_str() {
        "json" | "jsonl" => "json".parse()?,
        ending if EDITORS_ENDINGS.contains(&ending) => {
            return Err(Failure::usage(
                "a fix is written in its file's own format, or as a native level\nhelp: give -o the file's own ending, or .toml; `keymaze convert --to tiled` makes a map of that",
            ));
        }
        _ => "toml".parse()?,
    })
}
