//! The hint for every state of a level, in about seven bytes a state.

use super::hint::Hint;
use super::pages::{Node, Pages, Slot};
use super::retrograde::{Answers, fill};
use super::situation::{Situation, padded};
use crate::level::{Level, Spot, ThingRange};
use crate::limits::{Budget, Stop};
use crate::play::{Game, WideFacts};
use crate::state::{NarrowPacker, Packer, STUCK, WidePacker, things_to_win};

/// It holds the states in which a game goes on, told apart only by the things that bear on winning.
pub(super) struct Table {
    packer: AnyPacker,
    pages: Pages,
    answers: Answers,
    directions: u8,
}

enum AnyPacker {
    Narrow(NarrowPacker),
    Wide(Box<WidePacker>),
}

impl Table {
    /// Gives [`Stop::Effort`] past `most_states`.
    pub fn new(level: &Level, most_states: u64, budget: &Budget) -> Result<Table, Stop> {
        if most_states == 0 {
            return Err(Stop::Effort);
        }
        budget.charge(level.heap_size())?;
        let game = Game::new(level);
        let tracked = things_to_win(&game, ThingRange::default());
        let (pages, answers, packer) = if game.contents.needs_wide_facts() {
            let (pages, answers, packer) = fill(game, WidePacker::new(tracked), most_states, budget)?;
            (pages, answers, AnyPacker::Wide(Box::new(packer)))
        } else {
            let (pages, answers, packer) = fill(game, NarrowPacker::new(&tracked), most_states, budget)?;
            (pages, answers, AnyPacker::Narrow(packer))
        };
        Ok(Table { packer, pages, answers, directions: game.rules.directions })
    }

    pub fn len(&self) -> usize {
        self.pages.len()
    }

    #[inline]
    pub fn find(&self, walkers: &[Spot], facts: &WideFacts) -> Option<Slot> {
        let facts = match &self.packer {
            AnyPacker::Narrow(packer) => packer.find(facts),
            AnyPacker::Wide(packer) => packer.find(facts),
        };
        self.pages.find(Node { walkers: padded(walkers), facts: facts? }, None)
    }

    #[inline]
    pub fn hint(&self, slot: Slot) -> Hint {
        let number = self.number(slot);
        match self.answers.moves_left[number] {
            STUCK => Hint::NO_WIN,
            moves => Hint::new(moves.into(), self.answers.best_actions[number], self.directions),
        }
    }

    /// A number below [`len`](Self::len), which no other state has.
    #[inline]
    pub fn number(&self, slot: Slot) -> usize {
        self.pages.number(slot)
    }

    pub fn situation(&self, game: &Game<'_>, slot: Slot) -> Situation {
        let Node { walkers, facts: packed } = self.pages.node(slot);
        let mut facts = WideFacts::empty(game.things);
        match &self.packer {
            AnyPacker::Narrow(_) => facts.overwrite(&[packed], std::iter::empty(), 0),
            AnyPacker::Wide(packer) => packer.unpack_into(packed, &mut facts),
        }
        Situation { walkers, facts }
    }
}
