//! A set of states in about a byte each, which numbers them densely once it is complete.
//!
//! States that differ only in the first walker's cell, within one run of 64 cells, share a *page* and are a
//! bit each in it.

use std::hash::{Hash, Hasher};

use super::situation::Walkers;
use crate::limits::{Budget, Stop};
use crate::state::{Id, Interner};

const PAGE_SIZE: u32 = u64::BITS;

/// So that a slot fits 32 bits, with one value to spare.
const MAX_PAGES: usize = (u32::MAX / PAGE_SIZE) as usize;

/// A state, with its facts packed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node {
    pub walkers: Walkers,
    pub facts: u64,
}

impl Node {
    /// The same, with one walker elsewhere.
    #[inline(always)]
    pub fn with_walker(mut self, walker: usize, at: u32) -> Node {
        self.walkers[walker] = at;
        self
    }

    #[inline(always)]
    fn first_of_page(self) -> Node {
        self.with_walker(0, self.walkers[0] - self.bit())
    }

    #[inline(always)]
    fn bit(self) -> u32 {
        self.walkers[0] % PAGE_SIZE
    }
}

impl Hash for Node {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [first, second, third, fourth] = self.walkers.map(u64::from);
        (first << 32 | second, third << 32 | fourth, self.facts).hash(hasher);
    }
}

/// A state's page, and its bit there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Slot(u32);

impl Slot {
    #[inline(always)]
    pub fn new(page: Id, bit: u32) -> Slot {
        Slot(page * PAGE_SIZE + bit)
    }

    #[inline(always)]
    pub fn page(self) -> Id {
        self.0 / PAGE_SIZE
    }

    #[inline(always)]
    pub fn mask(self) -> u64 {
        1 << (self.0 % PAGE_SIZE)
    }
}

#[derive(Default)]
struct Page {
    present: u64,
    /// How many states the pages before it hold.
    states_before: u32,
}

#[derive(Default)]
pub(super) struct Pages {
    pages: Interner<Node, Page>,
    states: usize,
}

impl Pages {
    /// The number of states.
    pub fn len(&self) -> usize {
        self.states
    }

    /// The slot of `node`, and whether it is new. It is looked for first in the page of `near`.
    #[inline(always)]
    pub fn insert(&mut self, node: Node, near: Option<Slot>, budget: &Budget) -> Result<(Slot, bool), Stop> {
        let page = match self.page_of(node, near) {
            Some(page) => page,
            None if self.pages.len() == MAX_PAGES => return Err(Stop::Memory),
            None => self.pages.insert(node.first_of_page(), Page::default(), budget)?,
        };
        let (slot, present) = (Slot::new(page, node.bit()), &mut self.pages.value_mut(page).present);
        let is_new = *present & slot.mask() == 0;
        *present |= slot.mask();
        self.states += usize::from(is_new);
        Ok((slot, is_new))
    }

    #[inline(always)]
    pub fn find(&self, node: Node, near: Option<Slot>) -> Option<Slot> {
        let slot = Slot::new(self.page_of(node, near)?, node.bit());
        (self.pages.value(slot.page()).present & slot.mask() != 0).then_some(slot)
    }

    #[inline(always)]
    fn page_of(&self, node: Node, near: Option<Slot>) -> Option<Id> {
        let key = node.first_of_page();
        near.map(Slot::page).filter(|&page| *self.pages.key(page) == key).or_else(|| self.pages.find(&key))
    }

    #[inline(always)]
    pub fn node(&self, slot: Slot) -> Node {
        let first = *self.pages.key(slot.page());
        first.with_walker(0, first.walkers[0] + slot.0 % PAGE_SIZE)
    }

    /// Makes [`number`](Self::number) work. No state may be added after it.
    pub fn seal(&mut self) {
        let mut states = 0;
        for page in 0..self.pages.len() as Id {
            let page = self.pages.value_mut(page);
            page.states_before = states;
            states += page.present.count_ones();
        }
    }

    /// A number below [`len`](Self::len), which no other state has.
    #[inline(always)]
    pub fn number(&self, slot: Slot) -> usize {
        let page = self.pages.value(slot.page());
        (page.states_before + (page.present & (slot.mask() - 1)).count_ones()) as usize
    }
}
