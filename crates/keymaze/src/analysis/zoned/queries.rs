//! What the [saturating search](super::saturation) can tell: whether a win, a place or a tile is reached.
//!
//! A win ends the game, so the pickup that completes the goal does not only help to get elsewhere. But
//! every route leaves some needed thing until last, or for good. With that one held back, and with the
//! gems counted one by one where the goal needs only some, no other pickup decides whether a move wins.
//! So one search for each needed thing covers every route.

use super::moves::Restrictions;
use super::saturation::{Query, Saturation, Sighting};
use crate::analysis::skips::{is_sought, unreached};
use crate::bits::bits;
use crate::level::{Held, Position, Spot};
use crate::limits::Stop;
use crate::space::PackedState;

/// Where a route is to end.
#[derive(Clone, Copy)]
pub(super) enum Sought {
    Win,
    /// The place with this representative.
    Place(PackedState),
}

impl Saturation<'_> {
    /// Whether a route from the start wins without using the tiles at the sorted spots `unused`.
    pub fn can_win_without(&mut self, unused: &[Spot]) -> Result<bool, Stop> {
        let query = self.query(Restrictions { unused, ..Restrictions::default() });
        self.can_reach(self.moves.start(), &query, Sought::Win)
    }

    pub(super) fn can_reach(
        &mut self,
        from: PackedState,
        query: &Query<'_>,
        sought: Sought,
    ) -> Result<bool, Stop> {
        let helpful = self.helpful;
        self.search(from, query, &mut |sighting| match (sighting, sought) {
            (Sighting::Win, Sought::Win) => true,
            (Sighting::Rest(state, _), Sought::Place(place)) => is_in(state, place, helpful),
            _ => false,
        })
    }

    /// Some state in `place` that play reaches without taking any of `avoided`, and the query that found it.
    pub(super) fn state_in(
        &mut self,
        place: PackedState,
        avoided: Held,
    ) -> Result<Option<(PackedState, Query<'static>)>, Stop> {
        let (helpful, mut found) = (self.helpful, None);
        for query in self.exact_queries(avoided) {
            let is_found = self.search(self.moves.start(), &query, &mut |sighting| {
                if let Sighting::Rest(state, _) = sighting
                    && is_in(state, place, helpful)
                {
                    found = Some((state, query));
                }
                found.is_some()
            })?;
            if is_found {
                break;
            }
        }
        Ok(found)
    }

    /// The pickups and exits that no move ever enters, in reading order.
    pub fn unreachable(&mut self) -> Result<Vec<Position>, Stop> {
        let (grid, budget, start) = (self.moves.game.grid, self.moves.budget, self.moves.start());
        let mut entered = budget.filled(false, grid.marks().len())?;
        grid.mark_at(start.at).into_iter().for_each(|mark| entered[mark] = true);

        // Play that goes on past a win enters at least as much, and tells when there is no more to find.
        let (mut awaited, mut left) = (budget.filled(false, entered.len())?, 0);
        let query = self.query(Restrictions { ignores_goal: true, ..Restrictions::default() });
        self.search(start, &Query { watches_tiles: true, ..query }, &mut |sighting| {
            if let Sighting::Entering(spot) = sighting
                && let Some(mark) = grid.mark_at(spot).filter(|_| is_sought(grid.cell(spot).kind()))
            {
                left += usize::from(!entered[mark] && !std::mem::replace(&mut awaited[mark], true));
            }
            false
        })?;

        for query in self.exact_queries(0) {
            if left == 0 {
                break;
            }
            self.search(start, &Query { watches_tiles: true, ..query }, &mut |sighting| {
                if let Sighting::Entering(spot) = sighting
                    && let Some(mark) = grid.mark_at(spot)
                {
                    entered[mark] = true;
                    left -= usize::from(std::mem::take(&mut awaited[mark]));
                }
                left == 0
            })?;
        }
        unreached(grid, &entered, budget)
    }

    /// Queries that between them cover just the routes that take none of `avoided`.
    fn exact_queries(&self, avoided: Held) -> Vec<Query<'static>> {
        let things = self.moves.game.things;
        let query = self.query(Restrictions { avoided, ..Restrictions::default() });
        let required = things.required.as_held();
        if required & avoided != 0 {
            return vec![query];
        }
        let eager = query.eager & if things.gem_quota > 0 { !things.gems.as_held() } else { Held::MAX };
        if required & eager == 0 {
            return vec![Query { eager, ..query }];
        }
        let holding_back = |thing: usize| Query {
            restrictions: Restrictions { taken_last: 1 << thing, ..query.restrictions },
            eager: eager & !(1 << thing),
            ..query
        };
        bits(required).map(holding_back).collect()
    }
}

/// Whether `representative` is that of `place`, but for some of the `helpful` things.
pub(super) fn is_in(representative: PackedState, place: PackedState, helpful: Held) -> bool {
    PackedState { facts: representative.facts & !helpful, ..representative } == place
}
