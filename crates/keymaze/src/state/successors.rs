//! Moves between packed states. This is where the width of a level's facts is chosen, so that a search
//! need not know it.

use super::packer::{NarrowPacker, Packer, State, WidePacker};
use super::slider::Slider;
use crate::level::{Direction, Feature, Held, Spot, ThingRange};
use crate::limits::{Budget, Stop};
use crate::play::{Event, Facts, Game, Outcome, Walker, WideFacts};

pub(crate) trait Successors {
    fn state(&mut self, at: Spot, facts: &WideFacts) -> Result<State, Stop>;

    /// A move, and the state in which it leaves the walker, even where it wins or loses.
    fn play(&mut self, from: State, direction: Direction) -> Result<(Outcome, State), Stop>;

    /// The same, with the events at every listed tile on the way.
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
}

/// The moves of `game`, between states that keep only the things in `tracked`.
pub(crate) fn successors<'a>(
    game: Game<'a>,
    tracked: WideFacts,
    budget: &'a Budget,
) -> Result<Box<dyn Successors + 'a>, Stop> {
    Ok(if game.contents.has(Feature::Over64Things) {
        Box::new(PackedMoves::new(game, WidePacker::new(tracked), budget)?)
    } else {
        Box::new(PackedMoves::new(game, NarrowPacker::new(&tracked), budget)?)
    })
}

struct PackedMoves<'a, P: Packer> {
    game: Game<'a>,
    budget: &'a Budget,
    packer: P,
    slider: Slider<'a, P::Facts>,
    /// A slider that pauses at every listed tile, made when it is first needed.
    watched_slider: Option<Slider<'a, P::Facts>>,
}

impl<'a, P: Packer> PackedMoves<'a, P> {
    fn new(game: Game<'a>, packer: P, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(PackedMoves {
            game,
            budget,
            packer,
            slider: Slider::new(game, Vec::new(), budget)?,
            watched_slider: None,
        })
    }

    #[inline]
    fn leaving(&self, from: State, heading: Direction) -> Walker<P::Facts> {
        Walker { at: from.at, heading, facts: self.packer.unpack(from.facts) }
    }

    #[inline]
    fn resting(&mut self, walker: &Walker<P::Facts>) -> Result<State, Stop> {
        Ok(State { at: walker.at, facts: self.packer.pack(&walker.facts, self.budget)? })
    }
}

impl<P: Packer> Successors for PackedMoves<'_, P> {
    fn state(&mut self, at: Spot, facts: &WideFacts) -> Result<State, Stop> {
        Ok(State { at, facts: self.packer.pack(facts, self.budget)? })
    }

    fn play(&mut self, from: State, direction: Direction) -> Result<(Outcome, State), Stop> {
        let mut walker = self.leaving(from, direction);
        Ok((self.slider.play(&mut walker, |_| {})?, self.resting(&walker)?))
    }

    fn play_watched(
        &mut self,
        from: State,
        direction: Direction,
        events: &mut dyn FnMut(Event),
    ) -> Result<(Outcome, State), Stop> {
        let mut walker = self.leaving(from, direction);
        let slider = match &mut self.watched_slider {
            Some(slider) => slider,
            none => {
                let marks = self.game.grid.marks();
                self.budget.charge(size_of::<Spot>() * marks.len())?;
                none.insert(Slider::new(
                    self.game,
                    marks.iter().map(|mark| mark.spot).collect(),
                    self.budget,
                )?)
            }
        };
        Ok((slider.play(&mut walker, events)?, self.resting(&walker)?))
    }

    fn count(&self, facts: u64, things: ThingRange) -> u32 {
        self.packer.unpack(facts).count(things)
    }

    fn held(&self, facts: u64) -> Held {
        self.packer.unpack(facts).as_held()
    }
}
