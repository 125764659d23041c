//! Chooses the one reading of a file's maps, or refuses where there are two.

use std::sync::Arc;

use super::census::Census;
use super::fit::Fit;
use super::sokoban::{self, Likeness};
use crate::error::{Error, Setting};
use crate::format::description::{Description, built_in};
use crate::format::settings::Settings;
use crate::level::{Ground, Kind, Rules};

/// The format of the maps with this `census`, whose first lines are `opening`. Where none is sound, it is the one
/// whose reader can best say what is wrong, and where.
pub(super) fn choose(
    census: &Census,
    opening: &[String],
    settings: &Settings,
) -> Result<Arc<Description>, Error> {
    let fits = Fit::all(census, settings)?;
    let readings = readings(&fits, settings);
    if let Some(format) = built_in("sokoban") {
        let format = format.with_tiles(&settings.tiles)?;
        match (sokoban::likeness(opening, &format.legend, settings), readings.first()) {
            (Likeness::Unlike, _) => {}
            (Likeness::Possible, Some(maze)) => {
                return Err(two_formats(
                    &maze.format,
                    &format,
                    "`$` is the exit in one, and a box in the other",
                ));
            }
            _ => return Ok(format),
        }
    }
    match readings[..] {
        [] => nearest(&fits, census, opening),
        [only] => refuse_doubtful(only, settings).map(|()| Arc::clone(&only.format)),
        [first, second, ..] => Err(two_formats(&first.format, &second.format, &difference(first, second))),
    }
}

/// The sound fits of the best rank. Of several that play alike, only the first is kept.
pub(super) fn readings<'f, 'c>(fits: &'f [Fit<'c>], settings: &Settings) -> Vec<&'f Fit<'c>> {
    let sound = || fits.iter().filter(|fit| fit.is_sound());
    let has_other_ground =
        |fit: &Fit<'_>| settings.rules.ground.is_some_and(|given| given != fit.format.rules.ground);
    // A format of ice is known by its exit's letter. If the caller supplies the exit, plain rules are more likely.
    let has_unfounded_rules = |fit: &Fit<'_>| {
        let is_plainer =
            |other: &Fit<'_>| other.format.rules == Rules::default() && fit.character_unlike(other).is_none();
        fit.format.rules.ground == Ground::Ice && !fit.has_own_exit && sound().any(is_plainer)
    };
    let rank = |fit: &Fit<'_>| (has_unfounded_rules(fit), fit.leniency_needed(), has_other_ground(fit));
    let best = sound().map(rank).min();
    let mut readings = Vec::<&Fit<'_>>::new();
    for fit in sound().filter(|fit| Some(rank(fit)) == best) {
        if readings.iter().all(|earlier| !earlier.plays_like(fit)) {
            readings.push(fit);
        }
    }
    readings
}

fn two_formats(first: &Description, second: &Description, difference: &str) -> Error {
    let (first, second) = (first.shown_name(), second.shown_name());
    Error::ambiguous(format!(
        "this fits both `{first}` and `{second}`, which could answer differently: {difference}"
    ))
    .with_help("name the file's format")
    .with_setting(Setting::Format(first.into()))
    .with_setting(Setting::Format(second.into()))
}

fn difference(first: &Fit<'_>, second: &Fit<'_>) -> String {
    match first.character_unlike(second) {
        Some(c) => {
            let [one, other] =
                [first, second].map(|fit| fit.format.legend.kind(c).map_or("tile", Kind::word));
            format!("`{c}` is the {one} in one, and the {other} in the other")
        }
        None if first.rules.ground != second.rules.ground => {
            format!("the ground is {} in one, and {} in the other", first.rules.ground, second.rules.ground)
        }
        None => "their rules differ".into(),
    }
}

/// Refuses the only sound format, where the map is as likely a plain maze in other characters.
fn refuse_doubtful(fit: &Fit<'_>, settings: &Settings) -> Result<(), Error> {
    let reads_zeros_as_blocks =
        fit.has(Kind::Block) && !settings.has_tile('0') && fit.format.legend.kind('0') == Some(Kind::Block);
    let (doubt, other_reading) = if reads_zeros_as_blocks && !fit.has(Kind::Ground) && !fit.has(Kind::Target)
    {
        ("with no other ground and no target, `0` may be a block or ground", Setting::Tile('0', "ground"))
    } else if fit.format.name == "westminster" && !fit.has(Kind::Wall) && settings.rules.ground.is_none() {
        ("from `S` to `F` with no wall, the ground may be ice or floor", Setting::Tile('F', "exit"))
    } else {
        return Ok(());
    };
    Err(Error::ambiguous(doubt)
        .with_help("name the file's format, or say which tile it is")
        .with_setting(Setting::Format(fit.format.shown_name().into()))
        .with_setting(other_reading))
}

fn nearest(fits: &[Fit<'_>], census: &Census, opening: &[String]) -> Result<Arc<Description>, Error> {
    let is_empty_vault = |fit: &Fit<'_>| fit.lacks_pickups && fit.unknown.is_empty() && !fit.lacks_start;
    let lacks_exit = |fit: &Fit<'_>| fit.format.shown_name() == "native" && fit.lacks_exit;
    if census.has_header != Some(true) && fits.iter().any(is_empty_vault) && fits.iter().any(lacks_exit) {
        let letter = census.characters.iter().copied().rfind(|&c| c.is_alphabetic() && c != 'S');
        return Err(Error::new("the map has no exit, and no key to collect")
            .with_help("mark the exit with `$`, or say where it is")
            .with_setting(Setting::Tile(letter.unwrap_or('E'), "exit"))
            .with_setting(Setting::Exit));
    }
    let fit = fits.iter().min_by_key(|fit| fit.distance()).expect("there are built-in formats");
    let is_vault_with_typo =
        |fit: &&Fit<'_>| fit.format.name == "vault" && fit.unknown.len() == 1 && fit.has(Kind::Key);
    if let Some(vault) = fits.iter().find(is_vault_with_typo).filter(|_| lacks_exit(fit) && !fit.lacks_start)
    {
        let typo = vault.unknown[0];
        return Err(Error::ambiguous(format!(
            "the map has no exit; and as a `vault`, which needs none, it may not have `{typo}`"
        ))
        .with_help("mark the exit with `$`, or name the file's format")
        .with_setting(Setting::Format("native".into()))
        .with_setting(Setting::Format("vault".into())));
    }
    let legend = fit.format.legend.clone().with_likely(likely_tiles(fit, opening));
    Ok(Arc::new(Description { legend, ..Description::clone(&fit.format) }))
}

/// What the unknown characters may be: the rarest a missing end, and the commonest a missing ground or wall.
fn likely_tiles(fit: &Fit<'_>, opening: &[String]) -> Vec<(char, Kind)> {
    let count = |c: char| opening.iter().map(|line| line.matches(c).count()).sum::<usize>();
    let mut unknown: Vec<char> = fit.unknown.iter().copied().take(8).collect();
    unknown.sort_by_cached_key(|&c| count(c));
    // A map has a few rows for each of its ends.
    let rare = unknown.iter().take_while(|&&c| count(c) <= opening.len().div_ceil(3)).count();
    let ends = [(Kind::Start, fit.lacks_start), (Kind::Exit, fit.lacks_exit)];
    let ends: Vec<Kind> = ends.into_iter().filter_map(|(kind, lacks)| lacks.then_some(kind)).collect();
    let has_blank_ground = opening.iter().any(|line| line.trim().contains("  "));
    let lacks = |&kind: &Kind| !(fit.has(kind) || kind == Kind::Ground && has_blank_ground);
    let terrain = [Kind::Ground, Kind::Wall].into_iter().filter(lacks);
    let common = unknown.split_off(ends.len().min(rare));
    unknown.into_iter().zip(ends).chain(common.into_iter().rev().zip(terrain)).collect()
}
