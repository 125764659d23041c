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
        let table = space.table(most_states)?;
        let mut best_actions = budget.filled(0, table.moves_left.len())?;
        for row in table.graph.rows().filter(|&row| !table.is_stuck(row)) {
            budget.work(16)?;
            let best = table.graph.actions(row).filter(|&action| table.best_successor(row, action).is_some());
            best_actions[row.number as usize] = best.map(|action| 1 << action.index()).sum();
        }
        let (packer, directions) = (space.into_packer(), game.rules.directions);
        Ok(Hints {
            packer,
            states: table.graph.states,
            moves_left: table.moves_left,
            best_actions,
            directions,
        })
    }

    pub fn len(&self) -> usize {
        self.moves_left.len()
    }

    /// `at` is the first walker's cell.
    #[inline]
    pub fn get(&self, at: Spot, facts: &WideFacts) -> Option<Hint> {
        let slot = self.states.find(PackedState { at, facts: self.packer.find(facts)? }, None)?;
        let number = self.states.number(slot) as usize;
        let hint = |moves: u32| Hint::new(moves.into(), self.best_actions[number], self.directions);
        Some(self.moves_left[number].get().map_or(Hint::NO_WIN, hint))
    }
}
