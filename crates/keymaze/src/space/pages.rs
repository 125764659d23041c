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
    /// How many states the pages before it hold.
    states_before: u32,
}

#[derive(Default)]
pub(crate) struct Pages {
    /// Each by its first state.
    pages: Interner<PackedState, Page>,
}

/// The first state of the page of `state`, and its bit there.
#[inline(always)]
fn locate(state: PackedState) -> (PackedState, u32) {
    let bit = state.at % PAGE_SIZE;
    (PackedState { at: state.at - bit, ..state }, bit)
}

impl Pages {
    /// The slot of `state`, and whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, state: PackedState, budget: &Budget) -> Result<(Slot, bool), Stop> {
        let (first, bit) = locate(state);
        let page = self.pages.intern(first, Page::default(), budget)?;
        if page as usize == MAX_PAGES {
            return Err(Stop::Memory);
        }
        let present = &mut self.pages.value_mut(page).present;
        let is_new = *present >> bit & 1 == 0;
        *present |= 1 << bit;
        Ok((page * PAGE_SIZE + bit, is_new))
    }

    /// Numbers the states, and says how many there are. None may be added after it.
    pub fn seal(&mut self) -> usize {
        (0..self.pages.len() as Id).fold(0, |states, page| {
            let page = self.pages.value_mut(page);
            page.states_before = states;
            states + page.present.count_ones()
        }) as usize
    }

    /// The number of the state in this slot.
    #[inline(always)]
    pub fn number(&self, slot: Slot) -> Id {
        let page = self.pages.value(slot / PAGE_SIZE);
        page.states_before + (page.present & ((1 << (slot % PAGE_SIZE)) - 1)).count_ones()
    }

    /// The number of `state`, if it is there.
    #[inline]
    pub fn find(&self, state: PackedState) -> Option<Id> {
        let (first, bit) = locate(state);
        let page = self.pages.find(&first)?;
        (self.pages.value(page).present >> bit & 1 == 1).then(|| self.number(page * PAGE_SIZE + bit))
    }

    /// The states in the order of their numbers.
    pub fn iter(&self) -> impl Iterator<Item = PackedState> {
        (0..).zip(self.pages.keys()).flat_map(|(page, &first)| {
            bits(self.pages.value(page).present)
                .map(move |bit| PackedState { at: first.at + bit as u32, ..first })
        })
    }
}
