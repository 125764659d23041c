//! The solver for Ricochet Robots and its kin: solid walkers that go straight, of which one, the *leader*, must leave.
//! The others are *helpers*, and are alike.
//!
//! It is A* in layers. The bound is the leader's moves if it could stop on any cell, as helpers might let it. No move
//! lowers that by more than 1, so a state is first met by its fewest moves, and the first layer with a win has a best one.
//!
//! | file | job |
//! | --- | --- |
//! | `rink` | the slides, and the bound |
//! | `seen` | a set of the helpers' placements |
//! | `post` | the states in which the leader is on one cell |
//! | `layers` | the search, and its route |

mod layers;
mod post;
mod rink;
mod seen;

use self::layers::{MAX_HELPERS, search};
use self::rink::Rink;
use super::early_route::EarlyRoute;
use super::incumbent::Incumbent;
use super::unsolvable::{Answer, Unsolvable};
use crate::level::{AtExit, Contents, Edge, Feature, Kind};
use crate::limits::{Budget, Stop};
use crate::play::{Game, Move};

const HANDLES: Contents = {
    use Feature::*;
    Contents::NOTHING.with_tiles(&[Kind::Ground, Kind::Wall, Kind::Start, Kind::Exit]).with(&[
        Ice,
        ThinWalls,
        Costs,
        SeveralWalkers,
        SolidWalkers,
        LeavingWalkers,
    ])
};

/// The search for some route gets one part in so many of the work, unless any route will do.
const SHARE_OF_EARLY_ROUTE: usize = 16;

pub(super) fn handles(game: &Game<'_>) -> bool {
    let count = |wanted: AtExit| game.level.at_exit.iter().filter(|&&at_exit| at_exit == wanted).count();
    HANDLES.covers(game.contents)
        && game.contents.has(Feature::SolidWalkers)
        && game.contents.has(Feature::LeavingWalkers)
        && (game.rules.edge, game.rules.directions) == (Edge::Wall, 4)
        && (count(AtExit::Leave), count(AtExit::Lose)) == (1, 0)
        && count(AtExit::Ignore) <= MAX_HELPERS
        && game.grid.bytes().len() <= Rink::MAX_CELLS
}

pub(super) fn solve(game: Game<'_>, budget: &Budget, incumbent: &mut Incumbent) -> Result<Answer, Stop> {
    budget.scoped(|| {
        let rink = Rink::new(game, budget)?;
        if rink.bound(rink.leader).is_none() {
            return Ok(Err(Unsolvable::Stranded(rink.spot(rink.leader))));
        }
        let share = if incumbent.aim.takes_any_route() { 1 } else { SHARE_OF_EARLY_ROUTE };
        let mut early_route = EarlyRoute::new(game, budget).with_share(share);
        let route = search(&rink, budget, &mut |lower_bound| {
            incumbent.raise(lower_bound, budget)?;
            early_route.seek_by(|budget| with_fewer_helpers(&rink, budget), budget, incumbent)
        });
        if matches!(route, Err(Stop::Memory)) && incumbent.route.is_none() {
            incumbent.route = with_fewer_helpers(&rink, budget);
        }
        Ok(route?.ok_or(Unsolvable::NoOrder))
    })
}

/// Some route, in which as few helpers move as can be found. That takes far fewer states than a best one.
fn with_fewer_helpers(rink: &Rink, budget: &Budget) -> Option<Vec<Move>> {
    let count = rink.helpers.len();
    for (moving, first) in (1..count).flat_map(|moving| (0..count).map(move |first| (moving, first))) {
        let parked = Vec::from_iter((moving..count).map(|later| rink.helpers[(first + later) % count]));
        let route = budget.scoped(|| search(&rink.with_parked(&parked, budget)?, budget, &mut |_| Ok(())));
        if let Some(route) = route.ok()? {
            return Some(route);
        }
    }
    None
}
