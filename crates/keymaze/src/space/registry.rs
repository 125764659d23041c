//! The states that a search has met, numbered from 0 in that order.

use std::hash::Hash;

use super::interner::{Id, Interner};
use crate::limits::{Budget, Stop, fill_up};

/// A state, as a registry stores it.
pub(crate) trait Key: Clone + Eq + Hash {
    /// A small number that no other state has. A state with one is found in a plain table, without hashing.
    #[inline(always)]
    fn index(&self) -> Option<usize> {
        None
    }
}

const ABSENT: Id = Id::MAX;

pub(crate) struct Registry<K> {
    states: Interner<K>,
    by_index: Vec<Id>,
}

impl<K> Default for Registry<K> {
    fn default() -> Self {
        Registry { states: Interner::default(), by_index: Vec::new() }
    }
}

impl<K: Key> Registry<K> {
    /// The id of `state`, which is the next one where the state is new.
    #[inline(always)]
    pub fn register(&mut self, state: K, budget: &Budget) -> Result<Id, Stop> {
        let Some(index) = state.index() else { return self.states.intern(state, (), budget) };
        if index >= self.by_index.len() {
            self.grow_past(index, budget)?;
        }
        if self.by_index[index] == ABSENT {
            self.by_index[index] = self.states.append(state, (), budget)?;
        }
        Ok(self.by_index[index])
    }

    #[cold]
    fn grow_past(&mut self, index: usize, budget: &Budget) -> Result<(), Stop> {
        let more = index + 1 - self.by_index.len();
        budget.reserve(&mut self.by_index, more)?;
        let room = self.by_index.capacity();
        fill_up(&mut self.by_index, room, ABSENT);
        Ok(())
    }

    #[inline]
    pub fn find(&self, state: &K) -> Option<Id> {
        match state.index() {
            Some(index) => self.by_index.get(index).copied().filter(|&id| id != ABSENT),
            None => self.states.find(state),
        }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> &K {
        self.states.key(id)
    }

    /// In the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &K> {
        self.states.keys()
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.states.keys().filter_map(Key::index).for_each(|index| self.by_index[index] = ABSENT);
        self.states.clear();
    }

    /// The bytes that it has been charged for.
    pub fn heap_size(&self) -> usize {
        self.states.heap_size() + self.by_index.capacity() * size_of::<Id>()
    }
}
