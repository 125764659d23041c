//! What has changed in a level since its start, in two widths.

use std::hash::Hash;

use smallvec::{SmallVec, smallvec};

use crate::level::{Held, Spot, ThingRange, Things};

/// All of a state but one walker's cell: a bit for each thing that play has changed, where the other walkers and
/// the blocks stand, and the hazards' phase.
///
/// A move is generic over this trait, so that it compiles to a few instructions where one word is enough.
pub(crate) trait Facts: Clone + Eq + Hash {
    fn words(&self) -> &[u64];

    fn words_mut(&mut self) -> &mut [u64];

    fn other_walkers(&self) -> &[Spot];

    fn other_walkers_mut(&mut self) -> &mut [Spot];

    /// In reading order.
    fn blocks(&self) -> &[Spot];

    /// For each block, 1 more than the index of its name. Empty where no block has one.
    fn block_tags(&self) -> &[u32];

    /// Moves the block at `from`, or removes it.
    fn move_block(&mut self, from: Spot, to: Option<Spot>);

    /// The moves made, modulo the period of the level's patterns.
    fn phase(&self) -> u16;

    fn set_phase(&mut self, phase: u16);

    /// Whether exits do nothing to the walker whose turn it is. It is false between moves.
    fn ignores_exits(&self) -> bool;

    fn set_ignores_exits(&mut self, ignores_exits: bool);

    #[inline(always)]
    fn count_move(&mut self, period: u16) {
        self.set_phase(if self.phase() + 1 == period { 0 } else { self.phase() + 1 });
    }

    /// The index of the name of the block with this index.
    #[inline]
    fn block_name(&self, block: usize) -> u32 {
        self.block_tags().get(block).map_or(0, |tag| tag - 1)
    }

    /// The index of the name of the block on `spot`, if there is a block.
    fn block_on(&self, spot: Spot) -> Option<u32> {
        self.blocks().binary_search(&spot).ok().map(|block| self.block_name(block))
    }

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

    /// Forgets the things that are not in `tracked`.
    #[inline(always)]
    fn keep_only(&mut self, tracked: &WideFacts) {
        self.words_mut().iter_mut().zip(&tracked.words).for_each(|(word, mask)| *word &= mask);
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
    fn other_walkers(&self) -> &[Spot] {
        &[]
    }

    #[inline(always)]
    fn other_walkers_mut(&mut self) -> &mut [Spot] {
        &mut []
    }

    #[inline(always)]
    fn blocks(&self) -> &[Spot] {
        &[]
    }

    #[inline(always)]
    fn block_tags(&self) -> &[u32] {
        &[]
    }

    fn move_block(&mut self, _: Spot, _: Option<Spot>) {}

    #[inline(always)]
    fn phase(&self) -> u16 {
        0
    }

    #[inline(always)]
    fn set_phase(&mut self, _: u16) {}

    #[inline(always)]
    fn ignores_exits(&self) -> bool {
        false
    }

    fn set_ignores_exits(&mut self, _: bool) {}
}

/// The facts of any level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WideFacts {
    words: SmallVec<[u64; 4]>,
    /// The cells of the other walkers, then those of the blocks, and then any tags of the blocks.
    pieces: SmallVec<[Spot; 8]>,
    other_walkers: u8,
    has_tags: bool,
    ignores_exits: bool,
    phase: u16,
}

impl WideFacts {
    /// With room for all of `things`, and none of them set.
    pub fn empty(things: &Things) -> Self {
        WideFacts { words: smallvec![0; things.all().len().div_ceil(64)], ..WideFacts::from(0) }
    }

    pub fn with_pieces(mut self, other_walkers: &[Spot], blocks: &[Spot]) -> Self {
        (self.pieces, self.other_walkers) = (SmallVec::from_slice(other_walkers), other_walkers.len() as u8);
        self.pieces.extend_from_slice(blocks);
        WideFacts { has_tags: false, ..self }
    }

    /// With the index of a name for each of its blocks, which have none yet.
    pub fn with_block_names(mut self, names: &[u32]) -> Self {
        self.has_tags = names.iter().any(|&name| name != 0);
        self.pieces.extend(names.iter().filter(|_| self.has_tags).map(|name| name + 1));
        self
    }

    pub fn with_phase(self, phase: u16) -> Self {
        WideFacts { phase, ..self }
    }

    #[inline(always)]
    fn end_of_blocks(&self) -> usize {
        let first = usize::from(self.other_walkers);
        if self.has_tags { first.midpoint(self.pieces.len()) } else { self.pieces.len() }
    }

    /// `pieces` are as many other walkers as it has, then the blocks, and then their tags if it has those.
    #[inline(always)]
    pub fn overwrite(&mut self, words: &[u64], pieces: impl Iterator<Item = Spot>, phase: u16) {
        self.words.iter_mut().zip(words).for_each(|(own, &word)| *own = word);
        self.pieces.clear();
        pieces.for_each(|piece| self.pieces.push(piece));
        self.phase = phase;
    }
}

impl From<Held> for WideFacts {
    fn from(held: Held) -> Self {
        let (words, pieces) = (smallvec![held], SmallVec::new());
        WideFacts { words, pieces, other_walkers: 0, has_tags: false, ignores_exits: false, phase: 0 }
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
    fn other_walkers(&self) -> &[Spot] {
        &self.pieces[..self.other_walkers.into()]
    }

    #[inline(always)]
    fn other_walkers_mut(&mut self) -> &mut [Spot] {
        &mut self.pieces[..self.other_walkers.into()]
    }

    #[inline(always)]
    fn blocks(&self) -> &[Spot] {
        &self.pieces[self.other_walkers.into()..self.end_of_blocks()]
    }

    #[inline(always)]
    fn block_tags(&self) -> &[u32] {
        &self.pieces[self.end_of_blocks()..]
    }

    fn move_block(&mut self, from: Spot, to: Option<Spot>) {
        let Ok(old) = self.blocks().binary_search(&from) else { return };
        let first = usize::from(self.other_walkers);
        let tag = self.has_tags.then(|| self.pieces.remove(self.end_of_blocks() + old));
        self.pieces.remove(first + old);
        let Some(to) = to else { return };
        let (new, end) = (self.blocks().partition_point(|&block| block < to), self.end_of_blocks());
        tag.into_iter().for_each(|tag| self.pieces.insert(end + new, tag));
        self.pieces.insert(first + new, to);
    }

    #[inline(always)]
    fn phase(&self) -> u16 {
        self.phase
    }

    #[inline(always)]
    fn set_phase(&mut self, phase: u16) {
        self.phase = phase;
    }

    #[inline(always)]
    fn ignores_exits(&self) -> bool {
        self.ignores_exits
    }

    fn set_ignores_exits(&mut self, ignores_exits: bool) {
        self.ignores_exits = ignores_exits;
    }
}
