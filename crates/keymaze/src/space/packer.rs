//! Facts of either width as one word, and so a state of any level in twelve bytes.

use smallvec::SmallVec;

use super::interner::Interner;
use super::registry::Key;
use crate::level::{Held, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, WideFacts};

/// Where the first walker rests, and the facts as a [`Packer`] gave them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
pub(crate) struct PackedState {
    pub at: Spot,
    pub facts: u64,
}

impl Key for PackedState {
    #[inline(always)]
    fn index(&self) -> Option<usize> {
        (self.facts == 0).then_some(self.at as usize)
    }
}

/// Turns facts into one word and back. Things that are not tracked are dropped on the way.
pub(crate) trait Packer {
    type Facts: Facts;

    fn pack(&mut self, facts: &impl Facts, budget: &Budget) -> Result<u64, Stop>;

    fn unpack(&self, packed: u64) -> Self::Facts;

    /// The same, into facts that an earlier [`unpack`](Self::unpack) gave.
    #[inline(always)]
    fn unpack_into(&self, packed: u64, facts: &mut Self::Facts) {
        *facts = self.unpack(packed);
    }
}

/// For one walker and up to 64 things, with no blocks and no phase: the word is the set itself.
pub(crate) struct NarrowPacker {
    tracked: Held,
}

impl NarrowPacker {
    pub fn new(tracked: &WideFacts) -> Self {
        NarrowPacker { tracked: tracked.as_held() }
    }
}

impl Packer for NarrowPacker {
    type Facts = Held;

    #[inline(always)]
    fn pack(&mut self, facts: &impl Facts, _: &Budget) -> Result<u64, Stop> {
        Ok(facts.as_held() & self.tracked)
    }

    #[inline(always)]
    fn unpack(&self, packed: u64) -> Held {
        packed
    }
}

/// For any level: each different set of facts is stored once, and the word is its id. Many states
/// differ only in the walker's cell, and share their facts.
pub(crate) struct WidePacker {
    tracked: WideFacts,
    /// As [`flatten`] writes them.
    stored: Interner<Box<[u64]>>,
    scratch: Vec<u64>,
    /// The bytes of the stored facts themselves.
    stored_bytes: usize,
}

/// What an allocator keeps beside each block of memory.
const ALLOCATION_OVERHEAD: usize = 16;

impl WidePacker {
    pub fn new(tracked: WideFacts) -> Self {
        WidePacker { tracked, stored: Interner::default(), scratch: Vec::new(), stored_bytes: 0 }
    }

    /// What [`Packer::pack`] would give, unless it would have to store the facts first.
    #[inline]
    pub fn find(&self, facts: &WideFacts) -> Option<u64> {
        let mut words = SmallVec::<[u64; 16]>::new();
        flatten(facts, &self.tracked, &mut words);
        self.stored.find(words.as_slice()).map(u64::from)
    }

    /// The bytes that it has been charged for.
    pub fn heap_size(&self) -> usize {
        self.stored.heap_size() + self.stored_bytes
    }
}

impl Packer for WidePacker {
    type Facts = WideFacts;

    fn pack(&mut self, facts: &impl Facts, budget: &Budget) -> Result<u64, Stop> {
        self.scratch.clear();
        flatten(facts, &self.tracked, &mut self.scratch);
        let words = self.scratch.as_slice();
        if let Some(id) = self.stored.find(words) {
            return Ok(id.into());
        }
        budget.charge(size_of_val(words) + ALLOCATION_OVERHEAD)?;
        self.stored_bytes += size_of_val(words) + ALLOCATION_OVERHEAD;
        Ok(self.stored.insert(words.into(), (), budget)?.into())
    }

    fn unpack(&self, packed: u64) -> WideFacts {
        let mut facts = self.tracked.clone();
        self.unpack_into(packed, &mut facts);
        facts
    }

    #[inline(always)]
    fn unpack_into(&self, packed: u64, facts: &mut WideFacts) {
        let (words, rest) = self.stored.key(packed as u32).split_at(self.tracked.words().len());
        let halves = (1..2 * rest.len()).map(|half| (rest[half / 2] >> (half % 2 * 32)) as Spot);
        let walkers = self.tracked.other_walkers().len();
        let pieces = halves.enumerate().filter(|&(index, piece)| piece != 0 || index < walkers);
        facts.overwrite(words, pieces.map(|(_, piece)| piece), rest[0] as u16);
    }
}

/// The packer of a finished search, to look states up by.
pub(crate) enum AnyPacker {
    Narrow(NarrowPacker),
    Wide(Box<WidePacker>),
}

impl AnyPacker {
    /// As [`WidePacker::find`].
    #[inline]
    pub fn find(&self, facts: &WideFacts) -> Option<u64> {
        match self {
            AnyPacker::Narrow(packer) => Some(facts.as_held() & packer.tracked),
            AnyPacker::Wide(packer) => packer.find(facts),
        }
    }

    pub fn unpack(&self, packed: u64) -> WideFacts {
        match self {
            AnyPacker::Narrow(_) => packed.into(),
            AnyPacker::Wide(packer) => packer.unpack(packed),
        }
    }
}

/// Writes the words of the things; then the phase, the cell of each piece and any tags, two to a word, padded with 0.
#[inline(always)]
fn flatten(facts: &impl Facts, tracked: &WideFacts, words: &mut impl Extend<u64>) {
    words.extend(facts.words().iter().zip(tracked.words()).map(|(word, mask)| word & mask));
    let pieces = facts.other_walkers().iter().chain(facts.blocks()).chain(facts.block_tags());
    let mut halves = [facts.phase().into()].into_iter().chain(pieces.copied().map(u64::from));
    words.extend(std::iter::from_fn(|| Some(halves.next()? | halves.next().unwrap_or(0) << 32)));
}
