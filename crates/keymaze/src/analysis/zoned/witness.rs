//! A route to what the saturating search has found. It is short, though not always a shortest one.
//!
//! It takes no helpful thing that it can do without. From each pickup it goes to the target or, if that is
//! nearer, to the next pickup after which the target can still be reached. One of the two always exists.

use super::dijkstra::{Aim, Dijkstra, WIN};
use super::moves::Restrictions;
use super::reach::{Target, is_in};
use super::saturation::{Query, Saturation};
use crate::bits::bits;
use crate::level::Spot;
use crate::limits::Stop;
use crate::play::{Move, Route};

/// A winning route that uses none of the tiles at the sorted spots `unused`. There is one.
pub(in crate::analysis) fn route_without(
    search: &mut Saturation<'_>,
    unused: &[Spot],
) -> Result<Route, Stop> {
    let query = search.query(Restrictions { unused, ..Restrictions::default() });
    Ok(Route::new(witness(search, query, Target::Win)?, search.moves.game.rules))
}

/// The moves from the start to `target`, which `query` can reach.
pub(super) fn witness(
    search: &mut Saturation<'_>,
    mut query: Query<'_>,
    target: Target,
) -> Result<Vec<Move>, Stop> {
    let (helpful, budget, mut from) = (search.helpful, search.moves.budget, search.moves.start());
    for thing in bits(helpful & !query.restrictions.avoided) {
        let mut stricter = query;
        stricter.restrictions.avoided |= 1 << thing;
        if search.can_reach(from, &stricter, target)? {
            query = stricter;
        }
    }

    let mut route = Vec::new();
    let mut leg = Dijkstra::new(&search.moves, from, query.restrictions, Aim::Zone)?;
    while let Some((id, state)) = leg.next() {
        let is_end = match target {
            Target::Win => state == WIN,
            Target::Place(_) if state == WIN => continue,
            Target::Place(place) => is_in(search.moves.zones.representative(state)?, place, helpful),
        };
        if !is_end && (state.facts ^ from.facts) & helpful == 0 {
            leg.expand(id, &mut search.moves)?;
        } else if is_end || search.can_reach(state, &query, target)? {
            let moves = leg.route(id, &mut search.moves)?;
            budget.reserve(&mut route, moves.len())?;
            budget.refund(moves.capacity() * size_of::<Move>());
            route.extend(moves);
            if is_end {
                return Ok(route);
            }
            (from, leg) = (state, Dijkstra::new(&search.moves, state, query.restrictions, Aim::Zone)?);
        }
    }
    // The caller has proved that the target can be reached. Were that wrong, no route would be given.
    Err(Stop::Effort)
}
