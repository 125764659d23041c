//! Breadth-first search by the plain move, for a caller that must see every event on every cell.

use super::interner::{Id, Interner};
use super::relevance::things_to_win;
use crate::level::{Direction, Spot, ThingRange};
use crate::limits::{Budget, Stop};
use crate::play::{End, Event, Facts, Game, Walker, WideFacts};

/// The states that one walker can reach, told apart only by the things that bear on winning.
pub(crate) struct Flood<F> {
    /// Each with the fewest moves that reach it.
    states: Interner<(Spot, F), u32>,
    tracked: WideFacts,
    /// The fewest moves that win.
    pub par: Option<u32>,
}

impl<F: Facts> Flood<F> {
    pub fn new(game: &Game<'_>) -> Self {
        Flood { states: Interner::default(), tracked: things_to_win(game, ThingRange::default()), par: None }
    }

    /// Plays every move of every state from `root` on. `watch` sees each event, with the state and the direction
    /// of its move. What was found before an error stays.
    pub fn run(
        &mut self,
        game: &Game<'_>,
        root: (Spot, F),
        budget: &Budget,
        mut watch: impl FnMut((Id, Direction), Event, &Walker<F>),
    ) -> Result<(), Stop> {
        budget.charge(game.level.heap_size())?;
        self.states.intern(self.reduced(root), 0, budget)?;
        let mut from = 0;
        while (from as usize) < self.states.len() {
            let moves = self.moves_to(from) + 1;
            for &heading in game.rules.moves() {
                let (at, facts) = self.state(from).clone();
                let mut walker = Walker { at, heading, facts };
                let outcome = game.play(&mut walker, |event, walker| watch((from, heading), event, walker));
                budget.work(8 + outcome.tally.steps() as usize + walker.facts.blocks().len())?;
                match outcome.end {
                    End::Rest => {
                        _ = self.states.intern(self.reduced((walker.at, walker.facts)), moves, budget)?
                    }
                    End::Won => _ = self.par.get_or_insert(moves),
                    End::TooLong => return Err(Stop::LongMove),
                    End::Illegal | End::Lost(_) => {}
                }
            }
            from += 1;
        }
        Ok(())
    }

    /// The state without the things that are not tracked.
    pub fn reduced(&self, mut state: (Spot, F)) -> (Spot, F) {
        state.1.words_mut().iter_mut().zip(self.tracked.words()).for_each(|(word, mask)| *word &= mask);
        state
    }

    pub fn state(&self, id: Id) -> &(Spot, F) {
        self.states.key(id)
    }

    pub fn moves_to(&self, id: Id) -> u32 {
        *self.states.value(id)
    }

    /// A state must be [`reduced`](Self::reduced) to be found.
    pub fn find(&self, state: &(Spot, F)) -> Option<Id> {
        self.states.find(state)
    }

    /// The bytes that its states have been charged for.
    pub fn heap_size(&self) -> usize {
        self.states.heap_size()
    }

    /// The cell of each state.
    pub fn stops(&self) -> impl Iterator<Item = Spot> {
        (0..self.states.len() as Id).map(|id| self.state(id).0)
    }
}
