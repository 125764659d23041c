//! What has changed in a level since its start, in two widths.

use std::hash::Hash;

use smallvec::{SmallVec, smallvec};

use crate::level::{Held, Spot, ThingRange, Things};

/// All of a state but the walker's cell: a bit for each thing that play has changed, where the blocks
/// stand, and the hazards' phase.
///
/// A move is generic over this trait, so that it compiles to a few instructions where one word is enough.
pub(crate) trait Facts: Clone + Eq + Hash {
    fn words(&self) -> &[u64];

    fn words_mut(&mut self) -> &mut [u64];

    /// In reading order.
    fn blocks(&self) -> &[Spot];

    /// Moves the block at `from`, or removes it.
    fn move_block(&mut self, from: Spot, to: Option<Spot>);

    /// The moves made, modulo the period of the level's patterns.
    fn phase(&self) -> u16;

    fn count_move(&mut self, period: u16);

    #[inline(always)]
    fn has_block(&self, spot: Spot) -> bool {
        self.blocks().contains(&spot)
    }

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

/// The first 64 things. All else is forgotten, so it suits only levels in which that decides nothing.
impl Facts for Held {
    #[inline(always)]
    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }

    #[inline(always)]
    fn blocks(&self) -> &[Spot] {
        &[]
    }

    fn move_block(&mut self, _: Spot, _: Option<Spot>) {}

    #[inline(always)]
    fn phase(&self) -> u16 {
        0
    }

    #[inline(always)]
    fn count_move(&mut self, _: u16) {}
}

/// The facts of any level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WideFacts {
    words: SmallVec<[u64; 4]>,
    blocks: SmallVec<[Spot; 8]>,
    phase: u16,
}

impl WideFacts {
    /// With room for all of `things`, and none of them set.
    pub fn empty(things: &Things) -> Self {
        WideFacts { words: smallvec![0; things.all().len().div_ceil(64)], blocks: SmallVec::new(), phase: 0 }
    }

    #[inline(always)]
    pub fn overwrite(&mut self, words: &[u64], blocks: impl Iterator<Item = Spot>, phase: u16) {
        self.words.iter_mut().zip(words).for_each(|(own, &word)| *own = word);
        self.blocks.clear();
        blocks.for_each(|block| self.blocks.push(block));
        self.phase = phase;
    }

    pub fn with_blocks(self, blocks: &[Spot]) -> Self {
        WideFacts { blocks: SmallVec::from_slice(blocks), ..self }
    }

    pub fn with_phase(self, phase: u16) -> Self {
        WideFacts { phase, ..self }
    }

    /// Forgets the things that are not in `tracked`.
    pub fn keep_only(&mut self, tracked: &WideFacts) {
        self.words.iter_mut().zip(&tracked.words).for_each(|(word, mask)| *word &= mask);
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

    #[inline(always)]
    fn blocks(&self) -> &[Spot] {
        &self.blocks
    }

    fn move_block(&mut self, from: Spot, to: Option<Spot>) {
        if let Ok(index) = self.blocks.binary_search(&from) {
            self.blocks.remove(index);
        }
        if let Some(to) = to {
            self.blocks.insert(self.blocks.partition_point(|&block| block < to), to);
        }
    }

    #[inline(always)]
    fn phase(&self) -> u16 {
        self.phase
    }

    #[inline(always)]
    fn count_move(&mut self, period: u16) {
        self.phase = if self.phase + 1 == period { 0 } else { self.phase + 1 };
    }
}
