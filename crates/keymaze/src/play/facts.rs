//! What has changed in a level since its start, in two widths.

use std::hash::Hash;

use smallvec::{SmallVec, smallvec};

use crate::level::{Held, ThingRange, Things};

/// All of a state but the walker's cell: a bit for each thing taken, opened or flipped.
///
/// A move is generic over this trait, so that it compiles to a few instructions where one word is enough.
pub(crate) trait Facts: Clone + Eq + Hash {
    fn words(&self) -> &[u64];

    fn words_mut(&mut self) -> &mut [u64];

    #[inline(always)]
    fn has_any(&self, things: ThingRange) -> bool {
        self.words().iter().enumerate().any(|(index, word)| word & things.mask(index) != 0)
    }

    #[inline(always)]
    fn has_all(&self, things: ThingRange) -> bool {
        self.words().iter().enumerate().all(|(index, word)| !word & things.mask(index) == 0)
    }

    #[inline(always)]
    fn count(&self, things: ThingRange) -> u32 {
        self.words().iter().enumerate().map(|(index, word)| (word & things.mask(index)).count_ones()).sum()
    }

    #[inline(always)]
    fn add(&mut self, things: ThingRange) {
        self.words_mut().iter_mut().enumerate().for_each(|(index, word)| *word |= things.mask(index));
    }

    #[inline(always)]
    fn flip(&mut self, things: ThingRange) {
        self.words_mut().iter_mut().enumerate().for_each(|(index, word)| *word ^= things.mask(index));
    }

    fn has(&self, thing: usize) -> bool {
        self.words().get(thing / 64).is_some_and(|word| word >> (thing % 64) & 1 == 1)
    }

    /// The first 64 things.
    #[inline(always)]
    fn as_held(&self) -> Held {
        self.words().first().copied().unwrap_or(0)
    }
}

/// The first 64 things. Any others are forgotten, so it suits only levels in which those decide nothing.
impl Facts for Held {
    #[inline(always)]
    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }
}

/// The facts of any level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WideFacts {
    words: SmallVec<[u64; 4]>,
}

impl WideFacts {
    /// With room for all of `things`, and none of them set.
    pub fn empty(things: &Things) -> Self {
        WideFacts { words: smallvec![0; things.all().len().div_ceil(64)] }
    }

    pub fn from_words(words: &[u64]) -> Self {
        WideFacts { words: SmallVec::from_slice(words) }
    }
}

impl Facts for WideFacts {
    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }
}
