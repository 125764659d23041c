//! A level as a [`StateSpace`]. This is where the width of its facts is chosen, so that a search need not know it.

use super::clear_moves::ClearMoves;
use super::packer::{AnyPacker, NarrowPacker, PackedState, Packer, WidePacker};
use super::slider::Slider;
use super::state_space::{StateSpace, Successor};
use super::table::Table;
use crate::level::{Direction, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Action, Event, Facts, Game, Move, Outcome, Route, State, Walker, WideFacts};

pub(crate) struct LevelSpace<'a> {
    pub game: Game<'a>,
    budget: &'a Budget,
    width: Width<'a>,
}

enum Width<'a> {
    Narrow(Box<PackedMoves<'a, NarrowPacker>>),
    Wide(Box<PackedMoves<'a, WidePacker>>),
}

/// Does the same with the moves of either width.
macro_rules! either {
    ($width:expr, $moves:ident => $work:expr) => {
        match $width {
            Width::Narrow($moves) => $work,
            Width::Wide($moves) => $work,
        }
    };
}

impl<'a> LevelSpace<'a> {
    /// Its states keep only the things in `tracked`. They are [sorted](Game::sort_walkers), so its moves make a route
    /// only through [`route_of`](Self::route_of).
    pub fn new(game: Game<'a>, tracked: WideFacts, budget: &'a Budget) -> Result<Self, Stop> {
        if game.contents.needs_wide_facts() {
            return LevelSpace::with_numbered_facts(game, tracked, budget);
        }
        let moves = PackedMoves::new(game, NarrowPacker::new(&tracked), budget)?;
        Ok(LevelSpace { game, budget, width: Width::Narrow(Box::new(moves)) })
    }

    /// The same, with the sets of facts numbered from 0 in the order met.
    pub fn with_numbered_facts(game: Game<'a>, tracked: WideFacts, budget: &'a Budget) -> Result<Self, Stop> {
        let moves = PackedMoves::new(game, WidePacker::new(tracked), budget)?;
        Ok(LevelSpace { game, budget, width: Width::Wide(Box::new(moves)) })
    }

    /// The same space with states that are not sorted, so that each walker keeps its number.
    pub fn unsorted(mut self) -> Self {
        either!(&mut self.width, moves => moves.is_sorted = false);
        self
    }

    pub fn pack(&mut self, mut state: State) -> Result<PackedState, Stop> {
        if either!(&self.width, moves => moves.is_sorted) {
            self.game.sort_walkers(&mut state.at, &mut state.facts);
        }
        let facts = either!(&mut self.width, moves => moves.packer.pack(&state.facts, self.budget))?;
        Ok(PackedState { at: state.at, facts })
    }

    pub fn start(&mut self) -> Result<PackedState, Stop> {
        self.pack(self.game.starting_state())
    }

    pub fn unpack(&self, state: PackedState) -> State {
        State { at: state.at, facts: self.facts(state) }
    }

    pub fn facts(&self, state: PackedState) -> WideFacts {
        match &self.width {
            Width::Narrow(_) => WideFacts::from(state.facts),
            Width::Wide(moves) => moves.packer.unpack(state.facts),
        }
    }

    /// What a move comes to, and the state that it leaves, even where it wins or loses.
    #[inline(always)]
    pub fn play(&mut self, from: PackedState, next: Move) -> Result<(Outcome, PackedState), Stop> {
        either!(&mut self.width, moves => moves.play(from, next))
    }

    /// The same, with the events at every listed tile on the way but mirrors.
    pub fn play_watched(
        &mut self,
        from: PackedState,
        next: Move,
        events: &mut dyn FnMut(Event),
    ) -> Result<(Outcome, PackedState), Stop> {
        either!(&mut self.width, moves => moves.play_watched(from, next, events))
    }

    #[inline(always)]
    pub fn move_of(&self, action: Action) -> Move {
        action.to_move(self.game.rules.directions)
    }

    pub fn route_of(&self, actions: Vec<Action>) -> Route {
        let moves = actions.into_iter().map(|action| self.move_of(action)).collect();
        Route::new(self.game.renumbered(moves), self.game.rules)
    }

    /// The table of the states that play reaches from the start, unless there are more than `most_states`. A level that
    /// is won at its start has none.
    pub fn table(&mut self, most_states: u64) -> Result<Table, Stop> {
        let (start, budget) = ((!self.game.is_won_at_start()).then_some(self.start()?), self.budget);
        Table::new(self, start.as_slice(), most_states, budget)
    }

    pub fn into_packer(self) -> AnyPacker {
        match self.width {
            Width::Narrow(moves) => AnyPacker::Narrow(moves.packer),
            Width::Wide(moves) => AnyPacker::Wide(Box::new(moves.packer)),
        }
    }
}

impl StateSpace for LevelSpace<'_> {
    #[inline]
    fn actions(&self, _: Spot) -> usize {
        self.game.actions()
    }

    #[inline]
    fn successor(&mut self, from: PackedState, action: Action) -> Result<Successor<PackedState>, Stop> {
        let (outcome, to) = self.play(from, self.move_of(action))?;
        Successor::of_move(outcome.end, to)
    }
}

struct PackedMoves<'a, P: Packer> {
    game: Game<'a>,
    budget: &'a Budget,
    packer: P,
    slider: Slider<'a, P::Facts>,
    clear_moves: Option<ClearMoves>,
    /// A slider that pauses at listed tiles, made when it is first needed.
    watched_slider: Option<Slider<'a, P::Facts>>,
    /// The facts that the last move began with, packed and whole. Most moves change no fact, and then
    /// nothing need be packed.
    last_packed: u64,
    last_facts: P::Facts,
    walker: Walker<P::Facts>,
    is_sorted: bool,
}

impl<'a, P: Packer> PackedMoves<'a, P> {
    fn new(game: Game<'a>, mut packer: P, budget: &'a Budget) -> Result<Self, Stop> {
        let last_packed = packer.pack(&game.starting_facts(), budget)?;
        let (slider, last_facts) = (Slider::new(game, Vec::new(), budget)?, packer.unpack(last_packed));
        let walker = Walker { at: game.start(), heading: Direction::Up, facts: last_facts.clone() };
        Ok(PackedMoves {
            game,
            budget,
            packer,
            slider,
            clear_moves: ClearMoves::new(&game, budget)?,
            watched_slider: None,
            last_packed,
            last_facts,
            walker,
            is_sorted: true,
        })
    }

    #[inline(always)]
    fn play(&mut self, from: PackedState, next: Move) -> Result<(Outcome, PackedState), Stop> {
        self.load_facts(from.facts);
        let blocks = self.last_facts.blocks();
        if let Some(moves) = self.clear_moves.as_mut().filter(|_| !blocks.is_empty())
            && let Some((outcome, at)) =
                moves.get(&self.game, (from.at, next.direction), blocks, self.budget)?
        {
            return Ok((outcome, PackedState { at, ..from }));
        }
        self.place_walker(from);
        let outcome =
            self.game.take_turn_by(&mut self.walker, next, |_, walker| self.slider.play(walker, |_| {}))?;
        Ok((outcome, self.state_after_move()?))
    }

    fn play_watched(
        &mut self,
        from: PackedState,
        next: Move,
        events: &mut dyn FnMut(Event),
    ) -> Result<(Outcome, PackedState), Stop> {
        self.place_walker(from);
        let slider = match &mut self.watched_slider {
            Some(slider) => slider,
            none => {
                let grid = self.game.grid;
                self.budget.charge(size_of::<Spot>() * grid.marks().len())?;
                let listed = grid.marks().iter().map(|mark| mark.spot);
                let pauses = listed.filter(|&spot| grid.cell(spot).kind() != Kind::Mirror).collect();
                none.insert(Slider::new(self.game, pauses, self.budget)?)
            }
        };
        let outcome =
            self.game.take_turn_by(&mut self.walker, next, |_, walker| slider.play(walker, &mut *events))?;
        Ok((outcome, self.state_after_move()?))
    }

    #[inline(always)]
    fn load_facts(&mut self, packed: u64) {
        if packed != self.last_packed {
            self.last_packed = packed;
            self.packer.unpack_into(packed, &mut self.last_facts);
        }
    }

    #[inline(always)]
    fn place_walker(&mut self, from: PackedState) {
        self.load_facts(from.facts);
        self.packer.unpack_into(from.facts, &mut self.walker.facts);
        self.walker.at = from.at;
    }

    #[inline(always)]
    fn state_after_move(&mut self) -> Result<PackedState, Stop> {
        if self.is_sorted {
            self.game.sort_walkers(&mut self.walker.at, &mut self.walker.facts);
        }
        let is_unchanged = self.walker.facts == self.last_facts;
        let facts = if is_unchanged {
            self.last_packed
        } else {
            self.packer.pack(&self.walker.facts, self.budget)?
        };
        Ok(PackedState { at: self.walker.at, facts })
    }
}
