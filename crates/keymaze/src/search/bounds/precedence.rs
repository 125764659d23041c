//! Which items of a tour can only be visited after which others.

pub(crate) struct Precedence {
    /// By byte of a set of items and its value: the items that come later than one of them.
    later: Vec<[u64; 256]>,
}

impl Precedence {
    /// `later` gives for each item all those that cannot be visited before it.
    pub fn new(later: &[u64]) -> Self {
        let table = |items: &[u64]| {
            let mut table = [0; 256];
            for value in 1..1usize << items.len() {
                table[value] = table[value & (value - 1)] | items[value.trailing_zeros() as usize];
            }
            table
        };
        Precedence { later: later.chunks(8).map(table).collect() }
    }

    /// The items that must wait for one of `items`.
    #[inline]
    pub fn later_than(&self, items: u64) -> u64 {
        self.later
            .iter()
            .zip(items.to_le_bytes())
            .fold(0, |set, (table, byte)| set | table[usize::from(byte)])
    }

    /// Whether only `first` can come first.
    pub fn is_before(&self, first: usize, second: usize) -> bool {
        self.later_than(1 << first) >> second & 1 == 1
    }
}
