//! The hint for every state of a level, kept in about seven bytes a state.

use super::hint::Hint;
use crate::bits::bits;
use crate::level::{Level, Spot, ThingRange};
use crate::limits::{Budget, Stop};
use crate::play::{Action, Game, Move, State, WideFacts};
use crate::space::{AnyPacker, LevelSpace, MovesLeft, PackedState, Pages, things_to_win};

/// States are [sorted](Game::sort_walkers), and told apart only by the things that bear on winning.
pub(super) struct Hints {
    packer: AnyPacker,
    states: Pages,
    /// By the number of each state. The second has so many bytes for each, with a bit for each action.
    moves_left: Vec<MovesLeft>,
    best_actions: Vec<u8>,
    bytes_each: usize,
}

impl Hints {
    /// What a hint needs of the level's retrograde table, unless that has more than `most_states`.
    pub fn new(level: &Level, most_states: u64, budget: &Budget) -> Result<Hints, Stop> {
        budget.charge(level.heap_size())?;
        let game = Game::new(level);
        let mut space = LevelSpace::new(game, things_to_win(&game, ThingRange::default()), budget)?;
        let table = space.table(most_states)?;
        let bytes_each = game.actions().div_ceil(8);
        let mut best_actions = budget.filled(0, table.moves_left.len() * bytes_each)?;
        for row in table.graph.rows().filter(|&row| !table.is_stuck(row)) {
            budget.work(4 * game.actions())?;
            let best = table.graph.actions(row).filter(|&action| table.best_successor(row, action).is_some());
            let own = &mut best_actions[row.number as usize * bytes_each..];
            best.for_each(|action| own[action.index() / 8] |= 1 << (action.index() % 8));
        }
        Ok(Hints {
            packer: space.into_packer(),
            states: table.graph.states,
            moves_left: table.moves_left,
            best_actions,
            bytes_each,
        })
    }

    pub fn len(&self) -> usize {
        self.moves_left.len()
    }

    /// `at` is the first walker's cell.
    #[inline]
    pub fn get(&self, game: &Game<'_>, at: Spot, facts: &WideFacts) -> Option<Hint> {
        if !game.has_several_walkers() {
            return self.of_sorted(game, at, facts, |best| best);
        }
        let state = State { at, facts: facts.clone() };
        let mut sorted = state.clone();
        game.sort_walkers(&mut sorted.at, &mut sorted.facts);
        self.of_sorted(game, sorted.at, &sorted.facts, |best| game.renumbered_move(&state, best))
    }

    #[inline]
    fn of_sorted(
        &self,
        game: &Game<'_>,
        at: Spot,
        facts: &WideFacts,
        renumbered: impl Fn(Move) -> Move,
    ) -> Option<Hint> {
        let slot = self.states.find(PackedState { at, facts: self.packer.find(facts)? }, None)?;
        let (number, directions) = (self.states.number(slot) as usize, game.rules.directions);
        let Some(moves_left) = self.moves_left[number].get() else { return Some(Hint::NO_WIN) };
        let bytes = (0..).step_by(8).zip(&self.best_actions[number * self.bytes_each..][..self.bytes_each]);
        let best =
            bytes.flat_map(|(first, &byte)| bits(byte.into()).map(move |bit| Action(first + bit as u32)));
        let best = best.map(|action| renumbered(action.to_move(directions)));
        Some(best.fold(Hint::new(moves_left.into(), directions), Hint::with_best))
    }
}
