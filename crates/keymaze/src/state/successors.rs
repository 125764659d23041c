//! Moves between packed states. This is where the width of a level's facts is chosen, so that a search
//! need not know it.

use super::clear_moves::ClearMoves;
use super::packed::State;
use super::packer::{NarrowPacker, Packer, WidePacker};
use super::slider::Slider;
use crate::level::{Direction, Held, Kind, Spot, ThingRange};
use crate::limits::{Budget, Stop};
use crate::play::{Event, Facts, Game, Outcome, Walker, WideFacts};

pub(crate) trait Successors {
    fn state(&mut self, at: Spot, facts: &WideFacts) -> Result<State, Stop>;

    /// A move, and the state in which it leaves the walker, even where it wins or loses.
    fn play(&mut self, from: State, direction: Direction) -> Result<(Outcome, State), Stop>;

    /// The same, with the events at every listed tile on the way but mirrors.
    fn play_watched(
        &mut self,
        from: State,
        direction: Direction,
        events: &mut dyn FnMut(Event),
    ) -> Result<(Outcome, State), Stop>;

    /// How many of `things` the packed `facts` hold.
    fn count(&self, facts: u64, things: ThingRange) -> u32;

    /// Which of the first 64 things the packed `facts` hold.
    fn held(&self, facts: u64) -> Held;

    /// How many blocks of the packed `facts` stand on spots that are `wanted`.
    fn count_blocks(&self, facts: u64, wanted: &dyn Fn(Spot) -> bool) -> usize;
}

/// The moves of `game`, between states that keep only the things in `tracked`.
pub(crate) fn successors<'a>(
    game: Game<'a>,
    tracked: WideFacts,
    budget: &'a Budget,
) -> Result<Box<dyn Successors + 'a>, Stop> {
    Ok(if game.contents.needs_wide_facts() {
        Box::new(PackedMoves::new(game, WidePacker::new(tracked), budget)?)
    } else {
        Box::new(PackedMoves::new(game, NarrowPacker::new(&tracked), budget)?)
    })
}

pub(crate) struct PackedMoves<'a, P: Packer> {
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
}

impl<'a, P: Packer> PackedMoves<'a, P> {
    pub fn new(game: Game<'a>, mut packer: P, budget: &'a Budget) -> Result<Self, Stop> {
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
        })
    }

    pub fn into_packer(self) -> P {
        self.packer
    }

    #[inline(always)]
    fn load_facts(&mut self, packed: u64) {
        if packed != self.last_packed {
            self.last_packed = packed;
            self.packer.unpack_into(packed, &mut self.last_facts);
        }
    }

    #[inline(always)]
    fn place_walker(&mut self, from: State, heading: Direction) {
        self.load_facts(from.facts);
        self.packer.unpack_into(from.facts, &mut self.walker.facts);
        (self.walker.at, self.walker.heading) = (from.at, heading);
    }

    #[inline(always)]
    fn state_after_move(&mut self) -> Result<State, Stop> {
        let is_unchanged = self.walker.facts == self.last_facts;
        let facts = if is_unchanged {
            self.last_packed
        } else {
            self.packer.pack(&self.walker.facts, self.budget)?
        };
        Ok(State { at: self.walker.at, facts })
    }
}

impl<P: Packer> Successors for PackedMoves<'_, P> {
    fn state(&mut self, at: Spot, facts: &WideFacts) -> Result<State, Stop> {
        Ok(State { at, facts: self.packer.pack(facts, self.budget)? })
    }

    #[inline(always)]
    fn play(&mut self, from: State, direction: Direction) -> Result<(Outcome, State), Stop> {
        self.load_facts(from.facts);
        let blocks = self.last_facts.blocks();
        if let Some(moves) = self.clear_moves.as_mut().filter(|_| !blocks.is_empty())
            && let Some((outcome, at)) = moves.get(&self.game, (from.at, direction), blocks, self.budget)?
        {
            return Ok((outcome, State { at, ..from }));
        }
        self.place_walker(from, direction);
        Ok((self.slider.play(&mut self.walker, |_| {})?, self.state_after_move()?))
    }

    fn play_watched(
        &mut self,
        from: State,
        direction: Direction,
        events: &mut dyn FnMut(Event),
    ) -> Result<(Outcome, State), Stop> {
        self.place_walker(from, direction);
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
        Ok((slider.play(&mut self.walker, events)?, self.state_after_move()?))
    }

    fn count(&self, facts: u64, things: ThingRange) -> u32 {
        if things.is_empty() { 0 } else { self.packer.unpack(facts).count(things) }
    }

    fn held(&self, facts: u64) -> Held {
        self.packer.unpack(facts).as_held()
    }

    fn count_blocks(&self, facts: u64, wanted: &dyn Fn(Spot) -> bool) -> usize {
        self.packer.unpack(facts).blocks().iter().filter(|&&block| wanted(block)).count()
    }
}
