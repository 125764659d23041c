//! A set of packed states in a few bits each, which numbers them without gaps once it is complete.
//!
//! Play mostly reaches many cells with the same facts. The states that differ only in their cell, within one run of
//! 64 cells, share a *page* and are a bit each in it.

use super::interner::{Id, Interner};
use super::packer::PackedState;
use crate::bits::bits;
use crate::limits::{Budget, Stop};

const PAGE_SIZE: u32 = u64::BITS;

/// So that a slot fits 32 bits, with a few values to spare.
const MAX_PAGES: usize = (u32::MAX / PAGE_SIZE) as usize;

/// A state's page and its bit there, as one number.
pub(crate) type Slot = u32;

#[derive(Default)]
struct Page {
    present: u64,
    /// Those of them that have not been [taken](Pages::take_waiting) yet.
    waiting: u64,
    /// How many states the pages before it hold.
    states_before: u32,
}

#[derive(Default)]
pub(crate) struct Pages {
    /// Each by its first state.
    pages: Interner<PackedState, Page>,
    /// The pages in which some state is waiting.
    waiting: Vec<Id>,
    states: usize,
}

impl Pages {
    /// The number of states.
    pub fn len(&self) -> usize {
        self.states
    }

    /// The slot of `state`. It is looked for first in the page of the slot `near`.
    #[inline(always)]
    pub fn insert(&mut self, state: PackedState, near: Option<Slot>, budget: &Budget) -> Result<Slot, Stop> {
        let id = match self.page_of(state, near) {
            Some(id) => id,
            None if self.pages.len() == MAX_PAGES => return Err(Stop::Memory),
            None => self.pages.insert(first_of_page(state), Page::default(), budget)?,
        };
        let (page, bit) = (self.pages.value_mut(id), 1 << (state.at % PAGE_SIZE));
        if page.present & bit == 0 {
            if page.waiting == 0 {
                budget.push(&mut self.waiting, id)?;
            }
            (page.present, page.waiting, self.states) =
                (page.present | bit, page.waiting | bit, self.states + 1);
        }
        Ok(id * PAGE_SIZE + state.at % PAGE_SIZE)
    }

    /// The states of one page that have been inserted and not yet taken; `None` once all have been.
    pub fn take_waiting(&mut self) -> Option<impl Iterator<Item = Slot> + use<>> {
        let id = self.waiting.pop()?;
        Some(slots(id, std::mem::take(&mut self.pages.value_mut(id).waiting)))
    }

    #[inline(always)]
    pub fn find(&self, state: PackedState, near: Option<Slot>) -> Option<Slot> {
        let (id, bit) = (self.page_of(state, near)?, state.at % PAGE_SIZE);
        (self.pages.value(id).present >> bit & 1 == 1).then_some(id * PAGE_SIZE + bit)
    }

    #[inline(always)]
    fn page_of(&self, state: PackedState, near: Option<Slot>) -> Option<Id> {
        let first = first_of_page(state);
        near.map(|slot| slot / PAGE_SIZE)
            .filter(|&id| *self.pages.key(id) == first)
            .or_else(|| self.pages.find(&first))
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> PackedState {
        let first = *self.pages.key(slot / PAGE_SIZE);
        PackedState { at: first.at + slot % PAGE_SIZE, ..first }
    }

    /// Makes [`number`](Self::number) work. No state may be added after it.
    pub fn seal(&mut self) {
        let mut states = 0;
        for id in 0..self.pages.len() as Id {
            let page = self.pages.value_mut(id);
            (page.states_before, states) = (states, states + page.present.count_ones());
        }
    }

    /// A number below [`len`](Self::len), which no other state has.
    #[inline(always)]
    pub fn number(&self, slot: Slot) -> u32 {
        let page = self.pages.value(slot / PAGE_SIZE);
        page.states_before + (page.present & ((1 << (slot % PAGE_SIZE)) - 1)).count_ones()
    }

    /// In the order of their numbers.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        (0..self.pages.len() as Id).flat_map(|id| slots(id, self.pages.value(id).present))
    }
}

#[inline(always)]
fn first_of_page(state: PackedState) -> PackedState {
    PackedState { at: state.at - state.at % PAGE_SIZE, ..state }
}

fn slots(page: Id, set: u64) -> impl Iterator<Item = Slot> {
    bits(set).map(move |bit| page * PAGE_SIZE + bit as u32)
}
