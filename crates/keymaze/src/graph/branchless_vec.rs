//! A vector that can be appended to without a branch.
//!
//! In a breadth-first search the processor cannot predict whether a neighbour is new, and a wrong
//! guess costs more than the rest of the step. So this vector always writes the item, and counts it
//! only when told to.

use crate::limits::{Budget, Stop};

/// How many items a search takes from its queue between two looks at its budget.
pub(crate) const BATCH: usize = 256;

#[derive(Default)]
pub(crate) struct BranchlessVec<T> {
    slots: Vec<T>,
    len: usize,
}

/// The vector with room made in it, as a value small enough to stay in registers through a tight loop.
pub(crate) struct Appender<'a, T> {
    slots: &'a mut [T],
    len: usize,
    owners_len: &'a mut usize,
}

impl<T> Drop for Appender<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.owners_len = self.len;
    }
}

impl<T: Copy + Default> BranchlessVec<T> {
    /// Runs `work`, which may push `room` times.
    #[inline(always)]
    pub fn with_room<R>(
        &mut self,
        room: usize,
        budget: &Budget,
        work: impl FnOnce(&mut Appender<'_, T>) -> R,
    ) -> Result<R, Stop> {
        Ok(work(&mut self.appender(room, budget)?))
    }

    /// The vector with room to push `room` times.
    #[inline(always)]
    pub fn appender(&mut self, room: usize, budget: &Budget) -> Result<Appender<'_, T>, Stop> {
        budget.work(room / 4)?;
        if self.len + room > self.slots.len() {
            budget.reserve(&mut self.slots, room)?;
            self.slots.resize(self.slots.len() + room, T::default());
        }
        Ok(Appender { slots: &mut self.slots, len: self.len, owners_len: &mut self.len })
    }

    #[inline]
    pub fn push(&mut self, item: T, budget: &Budget) -> Result<(), Stop> {
        self.with_room(1, budget, |items| items.push_if(true, item))
    }

    pub fn reserve(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        budget.reserve(&mut self.slots, more)
    }

    pub fn push_many(&mut self, item: T, count: usize, budget: &Budget) -> Result<(), Stop> {
        self.slots.truncate(self.len);
        budget.reserve(&mut self.slots, count)?;
        self.len += count;
        self.slots.resize(self.len, item);
        budget.work(count / 4)
    }

    pub fn drop_first(&mut self, count: usize) {
        self.slots.copy_within(count..self.len, 0);
        self.len -= count;
    }

    pub fn heap_size(&self) -> usize {
        self.slots.capacity() * size_of::<T>()
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl<T: Copy> Appender<'_, T> {
    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: T) {
        self.slots[self.len] = item;
        self.len += usize::from(keep);
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<T> {
        (index < self.len).then(|| self.slots[index])
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }
}

impl<T> std::ops::Deref for BranchlessVec<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.slots[..self.len]
    }
}

impl<T> std::ops::DerefMut for BranchlessVec<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.slots[..self.len]
    }
}
