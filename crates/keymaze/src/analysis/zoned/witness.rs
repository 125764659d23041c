//! A route to what the saturating search has found. It is short, though not always a shortest one.
//!
//! It takes no helpful thing that it can do without. From each pickup it goes to what is sought or, if that is
//! nearer, to the next pickup after which that can still be reached. One of the two always exists.

use super::dijkstra::{Aim, Dijkstra, WIN};
use super::moves::Restrictions;
use super::queries::{Sought, is_in};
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
    Ok(Route::new(witness(search, query, Sought::Win)?, search.moves.game.rules))
}

/// The moves from the start to what is `sought`, which `query` can reach.
pub(super) fn witness(
    search: &mut Saturation<'_>,
    mut query: Query<'_>,
    sought: Sought,
) -> Result<Vec<Move>, Stop> {
    let (helpful, budget, mut from) = (search.helpful, search.moves.budget, search.moves.start());
    for thing in bits(helpful & !query.restrictions.avoided) {
        let mut stricter = query;
        stricter.restrictions.avoided |= 1 << thing;
        if search.can_reach(from, &stricter, sought)? {
            query = stricter;
        }
    }

    let mut route = Vec::new();
    let mut stage = Dijkstra::new(&search.moves, from, query.restrictions, Aim::Zone)?;
    while let Some((id, state)) = stage.next() {
        let is_end = match sought {
            Sought::Win => state == WIN,
            Sought::Place(_) if state == WIN => continue,
            Sought::Place(place) => is_in(search.moves.zones.representative(state)?, place, helpful),
        };
        if !is_end && (state.facts ^ from.facts) & helpful == 0 {
            stage.expand(id, &mut search.moves)?;
        } else if is_end || search.can_reach(state, &query, sought)? {
            let moves = stage.route(id, &mut search.moves)?;
            budget.reserve(&mut route, moves.len())?;
            budget.refund(moves.capacity() * size_of::<Move>());
            route.extend(moves);
            if is_end {
                return Ok(route);
            }
            (from, stage) = (state, Dijkstra::new(&search.moves, state, query.restrictions, Aim::Zone)?);
        }
    }
    // The caller has proved that it can be reached. Were that wrong, the proof would give up, with no route.
    Err(Stop::Effort)
}
