//! A lower bound that knows which doors are shut: the distance to finish, with any detours for keys.
//!
//! A tour of the landmarks takes a door as open unless every win needs its key. This solves the relaxation once for each
//! set of a few keys, from the full set down, since taking a key leads only to a larger one.

use super::survey::Survey;
use super::tracking::tracked_things;
use crate::bits::bits;
use crate::level::Held;
use crate::limits::Stop;
use crate::play::Facts;
use crate::search::bounds::relaxation::{Way, Weight};
use crate::search::bounds::tour::FAR;
use crate::space::Id;

/// It takes as many keys as fit a table of so many distances, and the rest as held.
const MAX_DISTANCES: usize = 1 << 17;

pub(super) struct Detours {
    keys: Vec<Held>,
    waypoints: usize,
    /// For each set of those keys, a distance for each waypoint.
    distances: Vec<u32>,
    /// Where the row that was last [prepared](Self::prepare) begins.
    row: usize,
}

impl Detours {
    /// `None` where no key opens anything.
    pub fn new(survey: &Survey<'_>, weight: Weight) -> Result<Option<Self>, Stop> {
        let (game, relaxation) = (&survey.game, &survey.level.relaxation);
        let keys = game.things.all_keys.as_held() & tracked_things(game, survey.objective).as_held();
        let (keys, waypoints) = (keys & relaxation.openers() & !relaxation.held, relaxation.gives.len());
        // Those that are no landmarks come first, since the tours say nothing of them.
        let optional = keys & !survey.landmarks.things(!0);
        let most = (MAX_DISTANCES / waypoints).max(2).ilog2() as usize;
        let keys: Vec<Held> =
            bits(optional).chain(bits(keys & !optional)).take(most).map(|key| 1 << key).collect();
        if optional == 0 {
            return Ok(None);
        }
        let mut distances = survey.budget.filled(FAR, waypoints << keys.len())?;
        for set in (0..1 << keys.len()).rev() {
            let (row, larger) = distances[set * waypoints..].split_at_mut(waypoints);
            let lacking = (0..keys.len()).filter(|key| set >> key & 1 == 0);
            let banned: Held = lacking.clone().map(|key| keys[key]).sum();
            if banned & game.things.required.as_held() == 0 {
                relaxation.finishes.iter().for_each(|&finish| row[finish as usize] = 0);
            }
            for key in lacking {
                let with_key = &larger[((1 << key) - 1) * waypoints..];
                let sites = (0..waypoints).filter(|&waypoint| relaxation.gives[waypoint] == keys[key]);
                sites.for_each(|site| row[site] = row[site].min(with_key[site]));
            }
            relaxation.shorten(Way::To, banned, weight, row)?;
        }
        Ok(Some(Detours { keys, waypoints, distances, row: 0 }))
    }

    pub fn prepare(&mut self, held: Held) {
        self.row = self.keys.iter().rev().fold(0, |set, key| set << 1 | usize::from(held & key != 0))
            * self.waypoints;
    }

    #[inline]
    pub fn at(&self, waypoint: Id) -> Option<u64> {
        Some(self.distances[self.row + waypoint as usize]).filter(|&distance| distance < FAR).map(u64::from)
    }
}
