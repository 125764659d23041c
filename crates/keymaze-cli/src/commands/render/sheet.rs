//! `keymaze render --sheet`.

use std::path::PathBuf;

use keymaze::frontend::ContactSheet;
use keymaze::frontend::report::Origin;
use keymaze::{Difficulty, Error, Level, Limits, Objective, Picture, Route, Verdict};

use super::drawing::{Drawing, PictureFormat};
use crate::commands::check::level_files;
use crate::folders::search::Search;
use crate::input::Levels;
use crate::report::Failure;
use crate::settings::Settings;

/// A level's longer side takes about this many pixels, unless a cell size is given.
const SIDE: usize = 288;

/// A caption leaves out a difficulty whose states would take more bytes than this.
const MEMORY_FOR_DIFFICULTY: usize = 64 << 20;

/// The sheet, and the origin of its last level.
pub(super) fn draw(
    cell: Option<u32>,
    has_routes: bool,
    paths: &[PathBuf],
    format: PictureFormat,
    settings: &Settings,
) -> Result<(Origin, Drawing), Failure> {
    if format == PictureFormat::Gif {
        return Err(Failure::usage("a sheet does not move\nhelp: give -o a name that ends in .svg or .png"));
    }
    let (options, limits) = (&settings.options, settings.limits());
    let (files, _) = level_files(paths, &Search { options, excludes: &[] })?;
    let (mut levels, mut last) = (Vec::new(), None);
    for job in Levels::new(files, settings).take(ContactSheet::LIMIT + 1) {
        let (origin, level, _) = job.open();
        let level = level?;
        Picture::new(&level).size()?;
        levels.push(level);
        last = Some(origin);
    }
    let longest = levels.iter().map(|level| level.width().max(level.height())).max().unwrap_or(1);
    let cell = cell.unwrap_or((SIDE / longest).clamp(2, 32) as u32);
    let findings: Vec<_> = levels
        .iter()
        .take(ContactSheet::LIMIT)
        .map(|level| route_and_caption(level, limits))
        .collect::<Result<_, _>>()?;
    let pictures = levels.iter().enumerate().map(|(index, level)| {
        let (route, caption) =
            findings.get(index).map_or((None, ""), |(route, caption)| (route.as_ref(), caption));
        let picture = route.filter(|_| has_routes).into_iter().fold(Picture::new(level), Picture::with_route);
        (picture.with_cell_size(cell), format!("{}. {caption}", index + 1))
    });
    let sheet = ContactSheet::new(pictures)?;
    let bytes =
        if format == PictureFormat::Png { sheet.png(limits)? } else { sheet.svg(limits)?.into_bytes() };
    Ok((last.expect("a sheet has a level"), Drawing { bytes, size: sheet.size(), route: None, note: None }))
}

fn route_and_caption(level: &Level, limits: &Limits) -> Result<(Option<Route>, String), Error> {
    Ok(match keymaze::solve(level, Objective::Moves, limits)? {
        Verdict::Solved(best) => {
            let limits = limits.clone().with_memory(limits.memory().min(MEMORY_FOR_DIFFICULTY));
            let bits = Difficulty::of(level, &limits).ok().flatten().map(|bits| format!("   {bits} bits"));
            (Some(best.route), format!("par {}{}", best.counts.moves, bits.unwrap_or_default()))
        }
        Verdict::Unsolvable(_) => (None, "unsolvable".into()),
        Verdict::Limit(_) => (None, "undecided".into()),
    })
}
