//! The union of any choice among up to 64 sets, in one look-up for each byte of the choice.

pub(crate) struct UnionTable(Vec<[u64; 256]>);

impl UnionTable {
    pub fn new(sets: &[u64]) -> Self {
        let of_byte = |sets: &[u64]| {
            let mut unions = [0; 256];
            for choice in 1..1usize << sets.len() {
                unions[choice] = unions[choice & (choice - 1)] | sets[choice.trailing_zeros() as usize];
            }
            unions
        };
        UnionTable(sets.chunks(8).map(of_byte).collect())
    }

    /// `choice` has a bit for each set.
    #[inline]
    pub fn union(&self, choice: u64) -> u64 {
        self.0
            .iter()
            .zip(choice.to_le_bytes())
            .fold(0, |union, (unions, byte)| union | unions[usize::from(byte)])
    }
}
