//! A list that can be appended to without a branch.

use crate::Stop;
use crate::limits::Budget;

/// Whether a neighbour is new is a coin toss to a processor, and a wrong guess costs more than the
/// rest of a flood's step. So a pile always writes the item, and only counts it when told to.
#[derive(Default)]
pub(crate) struct Pile<T> {
    slots: Vec<T>,
    len: usize,
}

/// A pile with room made in it: small enough to live in registers for the length of a tight loop.
pub(crate) struct Lap<'a, T> {
    slots: &'a mut [T],
    len: usize,
}

impl<T: Copy + Default> Pile<T> {
    /// Runs `work`, which may push `room` times.
    #[inline(always)]
    pub fn lap<R>(
        &mut self,
        room: usize,
        budget: &Budget,
        work: impl FnOnce(&mut Lap<'_, T>) -> R,
    ) -> Result<R, Stop> {
        budget.work(room / 4)?;
        if self.len + room > self.slots.len() {
            budget.reserve(&mut self.slots, room)?;
            self.slots.resize(self.slots.len() + room, T::default());
        }
        let mut lap = Lap { slots: &mut self.slots, len: self.len };
        let result = work(&mut lap);
        self.len = lap.len;
        Ok(result)
    }

    pub fn push(&mut self, item: T, budget: &Budget) -> Result<(), Stop> {
        self.lap(1, budget, |lap| lap.push_if(true, item))
    }

    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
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

impl<T: Copy> Lap<'_, T> {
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
    pub fn len(&self) -> usize {
        self.len
    }
}

impl<T> std::ops::Deref for Pile<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.slots[..self.len]
    }
}
