//! Storing each value once, behind a number.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::limits::{Budget, Stop};

/// Keys are numbered from 0 in the order in which they arrive.
pub(crate) type Id = u32;

/// So that eight moves from each state can be numbered in 32 bits, with a few values to spare.
const MAX_IDS: usize = (1 << 29) - 2;

/// Distinct keys, each with a value. Keys are compared whole, never by their hashes alone.
pub(crate) struct Interner<K, V = ()> {
    entries: Vec<(K, V)>,
    index: HashTable<Id>,
}

impl<K, V> Default for Interner<K, V> {
    fn default() -> Self {
        Interner { entries: Vec::new(), index: HashTable::new() }
    }
}

impl<K: Eq + Hash, V> Interner<K, V> {
    #[inline]
    pub fn find<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<Id>
    where
        K: Borrow<Q>,
    {
        self.index.find(FxBuildHasher.hash_one(key), |&id| self.key(id).borrow() == key).copied()
    }

    /// The id of `key`, which is added with `value` where it is new.
    #[inline]
    pub fn intern(&mut self, key: K, value: V, budget: &Budget) -> Result<Id, Stop> {
        self.find(&key).map_or_else(|| self.insert(key, value, budget), Ok)
    }

    /// Adds a key that is not there yet.
    #[inline]
    pub fn insert(&mut self, key: K, value: V, budget: &Budget) -> Result<Id, Stop> {
        if self.index.len() == self.index.capacity() {
            self.grow_index(budget)?;
        }
        let id = self.append(key, value, budget)?;
        let hash_of = |&id: &Id| FxBuildHasher.hash_one(&self.entries[id as usize].0);
        self.index.insert_unique(hash_of(&id), id, hash_of);
        Ok(id)
    }

    /// Numbers a key that the caller will find by other means than [`find`](Self::find).
    #[inline]
    pub(super) fn append(&mut self, key: K, value: V, budget: &Budget) -> Result<Id, Stop> {
        if self.len() == MAX_IDS {
            return Err(Stop::Memory);
        }
        budget.push(&mut self.entries, (key, value))?;
        Ok(self.len() as Id - 1)
    }

    /// The old table goes first, so that the two never add up, and the clock is watched while the new one fills.
    #[cold]
    fn grow_index(&mut self, budget: &Budget) -> Result<(), Stop> {
        let old_size = self.index.allocation_size();
        budget.charge(old_size)?;
        self.index = HashTable::new();
        self.index.try_reserve((2 * self.len()).max(112), |_| 0).map_err(|_| budget.allocation_failed())?;
        budget.charge(self.index.allocation_size().saturating_sub(2 * old_size))?;
        let hash_of = |&id: &Id| FxBuildHasher.hash_one(&self.entries[id as usize].0);
        for id in 0..self.entries.len() as Id {
            budget.work(1)?;
            self.index.insert_unique(hash_of(&id), id, hash_of);
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// In the order of their ids.
    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.entries.iter().map(|(key, _)| key)
    }

    #[inline]
    pub fn key(&self, id: Id) -> &K {
        &self.entries[id as usize].0
    }

    #[inline]
    pub fn value(&self, id: Id) -> &V {
        &self.entries[id as usize].1
    }

    #[inline]
    pub fn value_mut(&mut self, id: Id) -> &mut V {
        &mut self.entries[id as usize].1
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.index.clear();
    }

    /// The bytes that it has been charged for.
    pub fn heap_size(&self) -> usize {
        self.entries.capacity() * size_of::<(K, V)>() + self.index.allocation_size()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;

    /// A number whose hash says nothing about it.
    #[derive(PartialEq, Eq)]
    struct Colliding(u32);

    impl Hash for Colliding {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }

    #[test]
    fn equal_hashes_do_not_merge_keys() {
        let (mut interner, budget) = (Interner::default(), Budget::new(&Limits::default()));
        for number in 0..500 {
            assert_eq!(interner.find(&Colliding(number)), None);
            assert_eq!(interner.insert(Colliding(number), (), &budget), Ok(number));
        }
        assert!((0..500).all(|number| interner.find(&Colliding(number)) == Some(number)));
    }
}
