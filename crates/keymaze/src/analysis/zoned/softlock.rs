//! Proving that a level has no softlock, or finding one, without visiting every state.
//!
//! In one place, a state that holds more helpful things can win if one that holds fewer can. A thing is
//! *certain* in a place that cannot be reached without taking it. So a place that can be won with only
//! its certain things has no softlock, and that settles nearly all of them.
//!
//! For any other place, take a state that play reaches there. Either it is a softlock, or some of what it
//! holds is enough to win. A softlock must then lack one of those, so the search branches on which.

use rustc_hash::FxHashMap;

use super::moves::Restrictions;
use super::queries::Sought;
use super::saturation::{Query, Saturation, Sighting};
use super::witness::witness;
use crate::bits::bits;
use crate::level::Held;
use crate::limits::Stop;
use crate::play::{Move, Route};
use crate::space::{Id, PackedState};

/// A route whose last move leads into a softlock, if there is one. The level can be won.
pub(in crate::analysis) fn find_softlock(search: &mut Saturation<'_>) -> Result<Option<Route>, Stop> {
    let mut proof = Proof { search, enough: FxHashMap::default() };
    for (id, certain) in (0..).zip(proof.certain_things()?) {
        let Some(certain) = certain else { continue };
        let place = proof.search.place(id);
        if let Some(query) = proof.softlock_in(place, certain, 0)? {
            let mut moves = witness(proof.search, query, Sought::Place(place))?;
            moves.truncate(proof.moves_until_stuck(&moves)?);
            return Ok(Some(Route::new(moves, proof.search.moves.game.rules)));
        }
    }
    Ok(None)
}

struct Proof<'s, 'a> {
    search: &'s mut Saturation<'a>,
    /// For some places, facts with which the game is known to be won from there.
    enough: FxHashMap<Id, Held>,
}

impl Proof<'_, '_> {
    /// For each place that play might reach, things that every state there holds.
    fn certain_things(&mut self) -> Result<Vec<Option<Held>>, Stop> {
        let (helpful, budget, start) =
            (self.search.helpful, self.search.moves.budget, self.search.moves.start());
        let (mut certain, mut room) = (Vec::new(), Ok(()));
        for avoided in [0].into_iter().chain(bits(helpful).map(|thing| 1 << thing)) {
            let query =
                self.search.query(Restrictions { avoided, ignores_goal: true, ..Restrictions::default() });
            self.search.search(start, &query, &mut |sighting| {
                let Sighting::Rest(state, place) = sighting else { return false };
                while certain.len() <= place as usize && room.is_ok() {
                    room = budget.push(&mut certain, None);
                }
                if let Some(things) = certain.get_mut(place as usize) {
                    *things = Some(things.unwrap_or(helpful) & state.facts);
                }
                room.is_err()
            })?;
            room?;
        }
        Ok(certain)
    }

    /// Looks for a softlock in `place` that lacks all of `avoided`, given that any holds all of `held`.
    /// Gives a query under which the place is reached, and only in softlocks.
    fn softlock_in(
        &mut self,
        place: PackedState,
        mut held: Held,
        avoided: Held,
    ) -> Result<Option<Query<'static>>, Stop> {
        let holding = |things: Held| PackedState { facts: place.facts | things, ..place };
        if self.can_win(holding(held))? {
            return Ok(None);
        }
        let Some((state, mut query)) = self.search.state_in(place, avoided)? else { return Ok(None) };
        if !self.can_win(state)? {
            query.restrictions.avoided = self.search.helpful & !state.facts;
            return Ok(Some(query));
        }
        let mut enough = state.facts & self.search.helpful & !held;
        for thing in bits(enough) {
            if self.can_win(holding(held | enough & !(1 << thing)))? {
                enough &= !(1 << thing);
            }
        }
        for thing in bits(enough) {
            if let Some(query) = self.softlock_in(place, held, avoided | 1 << thing)? {
                return Ok(Some(query));
            }
            held |= 1 << thing;
        }
        Ok(None)
    }

    fn can_win(&mut self, from: PackedState) -> Result<bool, Stop> {
        let (query, mut first_place) = (self.search.query(Restrictions::default()), None);
        let can_win = self.search.search(from, &query, &mut |sighting| match sighting {
            Sighting::Rest(state, place) => {
                first_place.get_or_insert(place);
                self.enough.get(&place).is_some_and(|enough| enough & !state.facts == 0)
            }
            Sighting::Win => true,
            Sighting::Entering(_) => false,
        })?;
        if let Some(place) = first_place.filter(|_| can_win)
            && self.enough.insert(place, from.facts).is_none()
        {
            // A table holds up to twice its entries, and its old self too while it grows.
            self.search.moves.budget.charge(4 * size_of::<(Id, Held)>())?;
        }
        Ok(can_win)
    }

    /// How many of `moves`, which end in a softlock, it takes to be in one.
    fn moves_until_stuck(&mut self, moves: &[Move]) -> Result<usize, Stop> {
        let (mut alive, mut stuck, mut state) = (0, moves.len(), self.search.moves.start());
        while stuck - alive > 1 {
            let (middle, mut later) = (alive.midpoint(stuck), state);
            for next in &moves[alive..middle] {
                self.search.moves.budget.work(4)?;
                later = self.search.moves.space.play(later, *next)?.1;
            }
            if self.can_win(later)? { (alive, state) = (middle, later) } else { stuck = middle }
        }
        Ok(stuck)
    }
}
