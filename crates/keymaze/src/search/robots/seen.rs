//! A set of the helpers' placements: a hash table while they are few, and then a bit for every placement that there is.

use super::rink::Helpers;
use crate::limits::{Budget, Stop};
use crate::space::Interner;

/// The bits take over once they are no more than so many times the size of the table.
const BITS_PER_TABLE: usize = 8;

/// Numbers the placements without gaps, by the combinatorial number system.
pub(super) struct Ranks<const K: usize> {
    /// For each cell, its number choose 1, 2 and so on up to `K`.
    binomials: Vec<[u32; K]>,
    /// How many placements there are, unless that is too many for a bit each.
    count: Option<usize>,
}

impl<const K: usize> Ranks<K> {
    pub fn new(cells: usize, budget: &Budget) -> Result<Self, Stop> {
        let mut binomials = budget.filled([0u32; K], cells + 1)?;
        for cell in 1..=cells {
            let above = binomials[cell - 1];
            binomials[cell] =
                std::array::from_fn(|k| above[k].saturating_add(if k == 0 { 1 } else { above[k - 1] }));
        }
        let count =
            Some(binomials[cells][K - 1]).filter(|&count| count < u32::MAX).map(|count| count as usize);
        Ok(Ranks { binomials, count })
    }

    #[inline(always)]
    fn of(&self, Helpers(cells): Helpers<K>) -> usize {
        (0..K).map(|k| self.binomials[usize::from(cells[k])][k] as usize).sum()
    }
}

#[derive(Default)]
pub(super) struct Seen<const K: usize> {
    few: Interner<Helpers<K>>,
    /// Empty while they are few.
    bits: Vec<u64>,
}

impl<const K: usize> Seen<K> {
    /// Changes to bits if that is due. The table stays charged.
    pub fn tidy(&mut self, ranks: &Ranks<K>, budget: &Budget) -> Result<(), Stop> {
        let Some(count) = ranks.count.filter(|count| count / 8 <= BITS_PER_TABLE * self.few.heap_size())
        else {
            return Ok(());
        };
        if self.bits.is_empty() {
            self.bits = budget.filled(0, count.div_ceil(64))?;
            let few = std::mem::take(&mut self.few);
            few.keys().for_each(|&helpers| _ = insert_bit(&mut self.bits, ranks, helpers));
        }
        Ok(())
    }

    /// The bits, once it has them.
    #[inline(always)]
    pub fn bits(&mut self) -> Option<&mut [u64]> {
        Some(self.bits.as_mut_slice()).filter(|bits| !bits.is_empty())
    }

    /// Whether the placement is new.
    #[inline]
    pub fn insert(&mut self, helpers: Helpers<K>, ranks: &Ranks<K>, budget: &Budget) -> Result<bool, Stop> {
        if let Some(bits) = self.bits() {
            return Ok(insert_bit(bits, ranks, helpers));
        }
        let before = self.few.len();
        self.few.intern(helpers, (), budget)?;
        Ok(self.few.len() > before)
    }
}

/// Whether the placement is new.
#[inline(always)]
pub(super) fn insert_bit<const K: usize>(bits: &mut [u64], ranks: &Ranks<K>, helpers: Helpers<K>) -> bool {
    let rank = ranks.of(helpers);
    let (word, bit) = (&mut bits[rank / 64], 1 << (rank % 64));
    std::mem::replace(word, *word | bit) & bit == 0
}
