//! The search forwards: every state that can be reached from a root, breadth first.
//!
//! The caller takes it one state at a time, so it sees every move and may break off where it likes. States are
//! numbered in the order met, and so by *layer*: by the fewest moves that reach them.

use smallvec::SmallVec;

use super::interner::Id;
use super::registry::{Key, Registry};
use super::state_space::Successor;
use crate::limits::{Budget, Stop};
use crate::play::Action;

pub(crate) struct Exploration<K> {
    pub states: Registry<K>,
    /// How many of them have been expanded.
    expanded: Id,
    /// For each layer whose expansion has begun, the id after its last.
    layer_ends: Vec<Id>,
    successors: SmallVec<[Successor<Id>; 8]>,
}

/// A state whose actions have just been tried.
pub(crate) struct Expansion<'a> {
    pub from: Id,
    /// By action.
    pub successors: &'a [Successor<Id>],
    /// The first id of the next layer.
    pub next_layer: Id,
}

impl<K> Default for Exploration<K> {
    fn default() -> Self {
        let (states, layer_ends, successors) = Default::default();
        Exploration { states, expanded: 0, layer_ends, successors }
    }
}

impl<K: Key> Exploration<K> {
    pub fn new(root: K, budget: &Budget) -> Result<Self, Stop> {
        let mut exploration = Exploration::default();
        exploration.states.register(root, budget)?;
        Ok(exploration)
    }

    /// Tries so many `actions` in the next state, and registers the states that they lead to. `None` once no state is
    /// left. The caller makes each move, and so may watch it or forbid it.
    #[inline(always)]
    pub fn expand(
        &mut self,
        actions: usize,
        budget: &Budget,
        mut successor: impl FnMut(Id, &K, Action) -> Result<Successor<K>, Stop>,
    ) -> Result<Option<Expansion<'_>>, Stop> {
        let (from, met) = (self.expanded, self.states.len() as Id);
        let next_layer = match self.layer_ends.last() {
            _ if from == met => return Ok(None),
            Some(&end) if from < end => end,
            _ => budget.push(&mut self.layer_ends, met).map(|()| met)?,
        };
        budget.work(4 * actions)?;
        budget.note_states(|| 1);
        self.successors.clear();
        for action in Action::all(actions) {
            let to = successor(from, self.states.get(from), action)?;
            self.successors.push(to.try_map(|state| self.states.register(state, budget))?);
        }
        self.expanded += 1;
        Ok(Some(Expansion { from, successors: &self.successors, next_layer }))
    }

    /// The fewest moves from the root to this state.
    pub fn moves_to(&self, id: Id) -> u32 {
        self.layer_ends.partition_point(|&end| end <= id) as u32
    }

    /// The bytes that it has been charged for.
    pub fn heap_size(&self) -> usize {
        self.states.heap_size() + self.layer_ends.capacity() * size_of::<Id>()
    }
}
