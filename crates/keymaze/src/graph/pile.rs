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

impl<T: Copy + Default> Pile<T> {
    /// Must precede every `more` calls of [`push_if`](Self::push_if).
    #[inline]
    pub fn make_room(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        if self.len + more > self.slots.len() {
            self.slots = grown(std::mem::take(&mut self.slots), more, budget)?;
        }
        Ok(())
    }

    #[inline]
    pub fn push_if(&mut self, keep: bool, item: T) {
        self.slots[self.len] = item;
        self.len += usize::from(keep);
    }

    pub fn push(&mut self, item: T, budget: &Budget) -> Result<(), Stop> {
        self.make_room(1, budget).map(|()| self.push_if(true, item))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

/// Takes the slots by value, so that a pile's fields can stay in registers around the call.
#[cold]
fn grown<T: Copy + Default>(mut slots: Vec<T>, more: usize, budget: &Budget) -> Result<Vec<T>, Stop> {
    budget.reserve(&mut slots, more)?;
    slots.resize(slots.capacity(), T::default());
    Ok(slots)
}

impl<T> std::ops::Deref for Pile<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.slots[..self.len]
    }
}
