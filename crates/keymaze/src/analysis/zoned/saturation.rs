//! What play can reach, exactly, found without telling apart the orders in which things are picked up.
//!
//! A *place* is a zone with all the facts but the [helpful](super::helpful) pickups. Of two states in one
//! place, the one that holds more can do all that the other can. So it is enough to go on from a state
//! once it is *saturated*: it has taken every such pickup that it can fetch and come back from.
//!
//! The search is Gabow's for strongly connected components, over places. A component holds all that
//! was picked up on the cycles that formed it, and before it closes it tries again the ports that
//! were shut. One pass opens each place once. A way into a closed place with more in hand starts a new pass.
//!
//! This is exact for whether the game can be won. It is exact for what else can be reached as long as
//! no helpful pickup decides whether a move wins, which [`queries`](super::queries) sees to.

use super::helpful::helpful_things;
use super::moves::{Restrictions, ZoneMoves};
use crate::graph::Leg;
use crate::level::{Held, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Game;
use crate::space::{Id, Interner, PackedState, Successor};

/// Ends a linked list.
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Query<'r> {
    pub restrictions: Restrictions<'r>,
    /// The helpful things that are taken at once. All other facts are part of a place.
    pub eager: Held,
    /// Whether to report [`Sighting::Entering`], which takes longer.
    pub watches_tiles: bool,
}

/// What a search reports.
#[derive(Clone, Copy)]
pub(super) enum Sighting {
    /// A state that can be reached, as its representative, and the id of its place.
    Rest(PackedState, Id),
    /// A move enters this listed tile.
    Entering(Spot),
    Win,
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// The latest pass that opened it. Passes are numbered from 1, across searches.
    pass: u64,
    /// Its index among the open places, while it is one.
    open_at: Option<u32>,
    /// The first link of its list in [`Saturation::closed_with`], if that pass belongs to this search.
    closed_with: u32,
}

/// Places that can all reach each other, and where its part of each stack begins.
struct Component {
    held: Held,
    open: usize,
    untried: usize,
    tried: usize,
}

/// A way out of a place, what was held when it was tried, and the place and pickups that it led to.
#[derive(Clone, Copy)]
struct Attempt {
    from: Id,
    leg: Leg,
    held: Held,
    led_to: Option<(Id, Held)>,
}

pub(in crate::analysis) struct Saturation<'a> {
    pub(super) moves: ZoneMoves<'a>,
    pub(super) helpful: Held,
    /// They keep their ids from one search to the next.
    places: Interner<PackedState, Place>,
    /// For each place, as a linked list, the sets of pickups with which the search has finished going on from it.
    closed_with: Vec<(Held, u32)>,
    first_pass: u64,
    pass: u64,
    /// Where passes have yet to start.
    entries: Vec<(Id, Held)>,
    components: Vec<Component>,
    open: Vec<Id>,
    untried: Vec<(Id, Leg)>,
    tried: Vec<Attempt>,
}

impl<'a> Saturation<'a> {
    pub fn new(game: Game<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Saturation {
            moves: ZoneMoves::new(game, budget)?,
            helpful: helpful_things(&game, budget)?,
            places: Interner::default(),
            closed_with: Vec::new(),
            first_pass: 0,
            pass: 0,
            entries: Vec::new(),
            components: Vec::new(),
            open: Vec::new(),
            untried: Vec::new(),
            tried: Vec::new(),
        })
    }

    /// The query that takes every helpful thing at once.
    pub(super) fn query<'r>(&self, restrictions: Restrictions<'r>) -> Query<'r> {
        Query { restrictions, eager: self.helpful, watches_tiles: false }
    }

    /// The representative of a place, with no helpful thing held.
    pub(super) fn place(&self, id: Id) -> PackedState {
        *self.places.key(id)
    }

    /// Searches from `from` until a sighting `is_wanted`, and tells whether one was.
    pub(super) fn search(
        &mut self,
        from: PackedState,
        query: &Query<'_>,
        is_wanted: &mut dyn FnMut(Sighting) -> bool,
    ) -> Result<bool, Stop> {
        self.first_pass = self.pass + 1;
        self.closed_with.clear();
        self.entries.clear();
        self.components.clear();
        self.open.clear();
        self.untried.clear();
        self.tried.clear();

        let (from, place) = self.locate(from, query)?;
        if is_wanted(Sighting::Rest(from, place)) {
            return Ok(true);
        }
        self.moves.budget.push(&mut self.entries, (place, from.facts & query.eager))?;
        while let Some((place, held)) = self.entries.pop() {
            self.pass += 1;
            self.arrive(place, held)?;
            while let Some(&Component { held, untried, .. }) = self.components.last() {
                if let Some(&(from, leg)) = self.untried.get(untried..).and_then(<[_]>::last) {
                    self.untried.pop();
                    if self.attempt(Attempt { from, leg, held, led_to: None }, query, is_wanted)? {
                        return Ok(true);
                    }
                } else if !self.retry()? {
                    self.close()?;
                }
            }
        }
        Ok(false)
    }

    /// The representative of `state`, and its place.
    #[inline]
    fn locate(&mut self, state: PackedState, query: &Query<'_>) -> Result<(PackedState, Id), Stop> {
        let state = self.moves.zones.representative(state)?;
        let place = PackedState { facts: state.facts & !query.eager, ..state };
        Ok((state, self.places.intern(place, Place::default(), self.moves.budget)?))
    }

    /// Follows a way out of the last component, and tells whether it showed something wanted.
    #[inline]
    fn attempt(
        &mut self,
        mut attempt: Attempt,
        query: &Query<'_>,
        is_wanted: &mut dyn FnMut(Sighting) -> bool,
    ) -> Result<bool, Stop> {
        let (budget, facts) = (self.moves.budget, self.place(attempt.from).facts | attempt.held);
        budget.work(12)?;
        let mut is_found = false;
        let listener: &mut dyn FnMut(Spot) = &mut |spot| is_found |= is_wanted(Sighting::Entering(spot));
        let listener = query.watches_tiles.then_some(listener);
        match self.moves.follow(facts, attempt.leg, &query.restrictions, listener)? {
            Successor::State(to) => {
                let (to, place) = self.locate(to, query)?;
                is_found |= is_wanted(Sighting::Rest(to, place));
                attempt.led_to = Some((place, to.facts & query.eager));
            }
            Successor::Won => is_found |= is_wanted(Sighting::Win),
            Successor::Lost | Successor::Illegal => {}
        }
        budget.push(&mut self.tried, attempt)?;
        if let Some((place, held)) = attempt.led_to {
            self.arrive(place, held)?;
        }
        Ok(is_found)
    }

    /// Closes a cycle where `id` is open, and opens it where this pass has not.
    #[inline]
    fn arrive(&mut self, id: Id, held: Held) -> Result<(), Stop> {
        let (budget, place) = (self.moves.budget, *self.places.value(id));
        if place.pass == self.pass {
            if let Some(index) = place.open_at {
                while self.components.pop_if(|last| last.open > index as usize).is_some() {}
                self.components.last_mut().into_iter().for_each(|merged| merged.held = held);
            }
        } else if !self.is_covered(id, held)? {
            let closed_with = if place.pass < self.first_pass { END } else { place.closed_with };
            let (open, untried, tried) = (self.open.len(), self.untried.len(), self.tried.len());
            *self.places.value_mut(id) = Place { pass: self.pass, open_at: Some(open as u32), closed_with };
            budget.push(&mut self.components, Component { held, open, untried, tried })?;
            budget.push(&mut self.open, id)?;
            let zone = self.moves.zones.index(self.places.key(id).at)?;
            let ways_out = self.moves.zones.ways_out(zone);
            budget.reserve(&mut self.untried, ways_out.len())?;
            // Fixed moves to other zones come off the stack first, and so a pickup's cell soon joins its room.
            self.untried.extend(ways_out.iter().rev().map(|&leg| (id, leg)));
        }
        Ok(())
    }

    /// Whether this search has closed the place with all of `held`.
    #[inline]
    fn is_covered(&self, id: Id, held: Held) -> Result<bool, Stop> {
        let place = self.places.value(id);
        let mut link = if place.pass < self.first_pass { END } else { place.closed_with };
        while let Some(&(closed_with, next)) = self.closed_with.get(link as usize) {
            if held & !closed_with == 0 {
                return Ok(true);
            }
            self.moves.budget.work(1)?;
            link = next;
        }
        Ok(false)
    }

    /// Puts back the last component's attempts that what it has picked up since may change, and tells
    /// whether there are any. One that led somewhere still does, unless it has come to win.
    fn retry(&mut self) -> Result<bool, Stop> {
        let Some(&Component { held, untried, tried, .. }) = self.components.last() else { return Ok(false) };
        let ZoneMoves { game, budget, .. } = self.moves;
        let is_ready = |place: Id, held: Held| game.is_ready_to_win(&(self.places.key(place).facts | held));
        let may_change = |attempt: &mut Attempt| {
            let may_win = |(to, taken)| is_ready(to, taken | held) && !is_ready(attempt.from, attempt.held);
            attempt.held != held && attempt.led_to.is_none_or(may_win)
        };
        budget.work(self.tried.len() - tried)?;
        budget.reserve(&mut self.untried, self.tried.len() - tried)?;
        let again = self.tried.extract_if(tried.., may_change);
        self.untried.extend(again.map(|attempt| (attempt.from, attempt.leg)));
        Ok(self.untried.len() > untried)
    }

    /// Closes the last component, which is saturated, and notes where passes must go on from it.
    fn close(&mut self) -> Result<(), Stop> {
        let Some(Component { held, open, tried, .. }) = self.components.pop() else { return Ok(()) };
        let budget = self.moves.budget;
        for id in self.open.drain(open..) {
            let link = u32::try_from(self.closed_with.len()).ok().filter(|&link| link != END);
            let place = self.places.value_mut(id);
            budget.push(&mut self.closed_with, (held, place.closed_with))?;
            (place.open_at, place.closed_with) = (None, link.ok_or(Stop::Memory)?);
        }
        for index in tried..self.tried.len() {
            if let Some((to, taken)) = self.tried[index].led_to
                && !self.is_covered(to, taken | held)?
            {
                budget.push(&mut self.entries, (to, taken | held))?;
            }
        }
        self.tried.truncate(tried);
        Ok(())
    }
}
