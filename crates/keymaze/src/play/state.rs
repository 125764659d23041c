//! The state of a game between two moves.

use super::crowd::GONE;
use super::event::Event;
use super::facts::{Facts, WideFacts};
use super::game::{Game, Walker};
use super::outcome::Outcome;
use super::route::Move;
use crate::level::{AtExit, Kind, Spot};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<F = WideFacts> {
    /// Where the first walker rests.
    pub at: Spot,
    pub facts: F,
}

impl<F: Facts> State<F> {
    /// Where each walker rests, or [`GONE`].
    pub fn walkers(&self) -> impl Iterator<Item = Spot> + Clone {
        [self.at].into_iter().chain(self.facts.other_walkers().iter().copied())
    }

    /// The index and the cell of each walker that has not left.
    pub fn present(&self) -> impl Iterator<Item = (usize, Spot)> + Clone {
        self.walkers().enumerate().filter(|&(_, at)| at != GONE)
    }

    /// The cells of the walkers that have yet to leave. Under the goal `collect` that is all of them.
    pub fn leavers(&self, game: &Game<'_>) -> impl Iterator<Item = Spot> + Clone {
        self.present().filter(|&(walker, _)| game.level.at_exit[walker] == AtExit::Leave).map(|(_, at)| at)
    }

    /// Whether a level that began so would be won in no moves.
    pub fn meets_goal(&self, game: &Game<'_>) -> bool {
        self.leavers(game).all(|at| game.goal_met(at, &self.facts))
    }

    /// What a move comes to, and the state that it leaves, even where it wins or loses.
    #[inline]
    pub fn after(
        &self,
        game: &Game<'_>,
        next: Move,
        mut events: impl FnMut(Event, &Walker<F>),
    ) -> (Outcome, Self) {
        let mut walker = Walker { at: self.at, heading: next.direction, facts: self.facts.clone() };
        let outcome = game.take_turn(&mut walker, next, |_, event, walker| events(event, walker));
        (outcome, State { at: walker.at, facts: walker.facts })
    }
}

impl Game<'_> {
    /// How many [actions](super::Action) a player may try.
    #[inline]
    pub fn actions(&self) -> usize {
        self.rules.actions().len()
    }

    pub fn starting_state(&self) -> State {
        State { at: self.start(), facts: self.starting_facts() }
    }

    pub fn is_won_at_start(&self) -> bool {
        !self.level.head_start.waits_on_exits && self.starting_state().meets_goal(self)
    }

    /// The start, with the first walker that must leave put `at` a cell and holding its pickup, if it could stand there.
    pub fn put_on(&self, at: Spot) -> Option<State> {
        let cell = self.grid.cell(at);
        let index = self.level.at_exit.iter().position(|&at_exit| at_exit == AtExit::Leave)?;
        let mut first = Walker { at: self.start(), heading: cell.direction(), facts: self.starting_facts() };
        let is_blocked = first.in_place_of_first(index as u8, |walker| {
            // Off the map it presses no plate.
            walker.at = GONE;
            let is_blocked = self.blocks_walker(at, cell, walker) || self.has_solid_walker(at, &walker.facts);
            walker.at = at;
            is_blocked
        });
        let is_unsafe = !cell.kind().has_ground() || cell.is_deadly_hole() || !cell.holds();
        if is_unsafe || is_blocked || first.facts.has_block(at) {
            return None;
        }
        if cell.kind().is_pickup() || cell.kind() == Kind::Crumble {
            first.facts.add(self.things_at(at));
        }
        Some(State { at: first.at, facts: first.facts })
    }
}
