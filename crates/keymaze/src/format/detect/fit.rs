//! How well each built-in format fits the census of a file.

use std::cmp::Reverse;
use std::sync::Arc;

use super::census::Census;
use crate::error::Error;
use crate::format::description::{Description, Starts, built_in};
use crate::format::settings::Settings;
use crate::level::{Goal, Kind, Rules};

/// The formats that are told apart by their header and characters. Of two that play alike, the earlier is named.
const CANDIDATES: [&str; 9] =
    ["maze", "swipe-bo", "pluto", "binary", "vault", "key-task", "pokemon-ice", "westminster", "map"];

pub(super) struct Fit<'a> {
    census: &'a Census,
    /// With the caller's tiles.
    pub format: Arc<Description>,
    pub rules: Rules,
    /// The characters that the format does not know.
    pub unknown: Vec<char>,
    pub lacks_start: bool,
    pub lacks_exit: bool,
    /// Whether its goal is to collect, and there is nothing to collect.
    pub lacks_pickups: bool,
    /// Whether its goal is to collect, though there is an exit.
    ignores_exit: bool,
    has_other_case: bool,
    /// Whether the format itself supplies the start and the exit, without the caller.
    has_own_start: bool,
    pub has_own_exit: bool,
}

impl<'a> Fit<'a> {
    pub fn all(census: &'a Census, settings: &Settings) -> Result<Vec<Fit<'a>>, Error> {
        CANDIDATES.into_iter().filter_map(built_in).map(|format| Fit::new(format, census, settings)).collect()
    }

    fn new(plain: &Arc<Description>, census: &'a Census, settings: &Settings) -> Result<Fit<'a>, Error> {
        let (format, characters) = (plain.with_tiles(&settings.tiles)?, || census.characters.iter().copied());
        let in_either_case = |c| format.legend.exact(c).or_else(|| format.legend.other_case(c));
        let has = |kind| characters().filter_map(in_either_case).any(|tile| tile.kind == kind);
        let has_corners = format.start == Starts::Corner;
        let own = || characters().filter(|&c| !settings.has_tile(c));
        let has_own = |kind| has_corners || own().any(|c| plain.legend.kind(c) == Some(kind));
        let has_start = characters().filter_map(in_either_case).any(|tile| tile.is_start());
        let rules = format.rules_for(has, settings);
        let collects = format.rules.goal == Goal::Collect && settings.rules.goal != Some(Goal::Collect);
        Ok(Fit {
            census,
            rules,
            unknown: characters().filter(|&c| in_either_case(c).is_none()).collect(),
            lacks_start: !(has_start || has_corners || format.start == Starts::None)
                && settings.start.is_none()
                && !settings.is_template,
            lacks_exit: rules.goal == Goal::Exit
                && !(has(Kind::Exit) || has_corners || settings.gives_exit()),
            lacks_pickups: collects && ![Kind::Key, Kind::Gem, Kind::Target].into_iter().any(has),
            ignores_exit: collects && (has(Kind::Exit) || settings.needs_exit()),
            has_other_case: characters()
                .any(|c| format.legend.exact(c).is_none() && in_either_case(c).is_some()),
            has_own_start: has_own(Kind::Start),
            has_own_exit: has_own(Kind::Exit),
            format,
        })
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.census.characters.iter().any(|&c| self.format.legend.kind(c) == Some(kind))
    }

    /// Whether the file is a whole puzzle in this format.
    pub fn is_sound(&self) -> bool {
        self.faults() == 0
    }

    /// How much is wrong. An unknown character and a missing end count once, since it may mark that end.
    fn faults(&self) -> usize {
        let has_wrong_header = match self.census.has_header {
            Some(true) => !self.format.has_header(),
            Some(false) => self.format.needs_header(),
            None => false,
        };
        let has_lost_case = self.has_other_case && !self.format.legend.ignores_case();
        let others =
            [has_lost_case, self.lacks_pickups, self.ignores_exit].into_iter().filter(|&is| is).count();
        2 * (self.unknown.len().max(self.missing_ends()) + others) + 3 * usize::from(has_wrong_header)
    }

    fn missing_ends(&self) -> usize {
        usize::from(self.lacks_start) + usize::from(self.lacks_exit)
    }

    /// Ranks the unsound formats. The reader of the nearest gives the most useful error.
    pub fn distance(&self) -> impl Ord + use<> {
        let knows_nothing = self.unknown.len() == self.census.characters.len();
        let may_be_ends = self.unknown.len().min(self.missing_ends());
        let has_both_ends = self.has(Kind::Start) && self.has(Kind::Exit);
        (
            knows_nothing,
            self.faults(),
            Reverse((has_both_ends, may_be_ends)),
            self.lacks_start,
            self.unknown.len(),
        )
    }

    /// Ranks the sound formats. The best supplies the start and the exit itself, and needs no excuse for letter case
    /// or a missing header.
    pub fn leniency_needed(&self) -> impl Ord + use<> {
        let lacks_header = self.census.has_header.is_none() && self.format.needs_header();
        (
            Reverse(u8::from(self.has_own_start) + u8::from(self.has_own_exit)),
            self.has_other_case,
            lacks_header,
        )
    }

    /// A character that is another tile in `other`.
    pub fn character_unlike(&self, other: &Fit<'_>) -> Option<char> {
        self.census
            .characters
            .iter()
            .copied()
            .find(|&c| self.format.legend.tile(c) != other.format.legend.tile(c))
    }

    pub fn plays_like(&self, other: &Fit<'_>) -> bool {
        self.rules == other.rules && self.character_unlike(other).is_none()
    }
}
