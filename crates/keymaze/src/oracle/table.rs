//! The hint for every state of a level, kept in about seven bytes a state.

use super::hint::Hint;
use crate::level::{Level, Spot, ThingRange};
use crate::limits::{Budget, Stop};
use crate::play::{Game, WideFacts};
use crate::space::{AnyPacker, LevelSpace, MovesLeft, PackedState, Pages, things_to_win};

/// States are told apart only by the things that bear on winning.
pub(super) struct Hints {
    packer: AnyPacker,
    states: Pages,
    /// By the number of each state. The second has a bit for each action.
    moves_left: Vec<MovesLeft>,
    best_actions: Vec<u16>,
    directions: u8,
}

impl Hints {
    /// What a hint needs of the level's retrograde table, unless that has more than `most_states`.
    pub fn new(level: &Level, most_states: u64, budget: &Budget) -> Result<Hints, Stop> {
        budget.charge(level.heap_size())?;
        let game = Game::new(level);
        let mut space = LevelSpace::new(game, things_to_win(&game, ThingRange::default()), budget)?;
        let (table, mut states, mut slots) = (space.table(most_states)?, Pages::default(), Vec::new());
        for &state in &table.states {
            budget.work(2)?;
            budget.push(&mut slots, states.insert(state, budget)?.0)?;
        }
        let count = states.seal();
        let (mut moves_left, mut best_actions) =
            (budget.filled(MovesLeft::STUCK, count)?, budget.filled(0, count)?);
        for (id, slot) in table.ids().zip(slots) {
            budget.work(4)?;
            let number = states.number(slot) as usize;
            moves_left[number] = table.moves_left[id as usize];
            best_actions[number] = table.best_successors(id).map(|(action, _)| 1 << action.index()).sum();
        }
        Ok(Hints {
            packer: space.into_packer(),
            states,
            moves_left,
            best_actions,
            directions: game.rules.directions,
        })
    }

    pub fn len(&self) -> usize {
        self.moves_left.len()
    }

    /// `at` is the first walker's cell.
    #[inline]
    pub fn get(&self, at: Spot, facts: &WideFacts) -> Option<Hint> {
        let number = self.states.find(PackedState { at, facts: self.packer.find(facts)? })? as usize;
        let hint = |moves: u32| Hint::new(moves.into(), self.best_actions[number], self.directions);
        Some(self.moves_left[number].get().map_or(Hint::NO_WIN, hint))
    }
}
