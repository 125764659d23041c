//! The connected regions of free cells in a visited grid, in four directions.
//!
//! The cells of a horizontal run are connected, and two runs are joined exactly where one lies over
//! the other. So a union-find over runs labels the regions in a fraction of the time of a search.
//! Scattered walls make many runs and divide nothing, so most of them are cleared away first.

use fearless_simd::dispatch;

use crate::bits::{bits, matching_bytes};
use crate::graph::visited::FREE;
use crate::level::Spot;
use crate::limits::{Budget, Stop};

/// The cells of the widest wall that counts as scattered.
const WIDEST_CLEARED: usize = 3;

pub(super) struct Regions {
    /// The first spot of each run, and then the spot past its last.
    run_ends: Vec<Spot>,
    parents: Vec<u32>,
}

impl Regions {
    pub fn new(visited: &[u8], stride: u32, budget: &Budget) -> Result<Regions, Stop> {
        let mut board = Bitboard::of_free(visited, stride as usize, budget)?;
        board.clear_scattered_walls(budget)?;
        let (mut run_ends, mut carry) = (Vec::new(), 0);
        for (first, &free) in (0..).step_by(64).zip(&board.words[board.margin..]) {
            budget.reserve(&mut run_ends, 64)?;
            run_ends.extend(bits(free ^ (free << 1 | carry)).map(|bit| first + bit as Spot));
            carry = free >> 63;
        }
        budget.refund(size_of_val(board.words.as_slice()));
        // The frame closes every run.
        let (runs, mut parents) = (run_ends.as_chunks::<2>().0, budget.filled(0, run_ends.len() / 2)?);
        let mut above = 0;
        for (run, &[start, end]) in runs.iter().enumerate() {
            budget.work(1)?;
            while runs[above][1] + stride <= start {
                above += 1;
            }
            let mut root = run as u32;
            parents[run] = root;
            for other in (above..run).take_while(|&other| runs[other][0] + stride < end) {
                let other = find(&mut parents, other as u32);
                parents[other.max(root) as usize] = other.min(root);
                root = other.min(root);
            }
        }
        Ok(Regions { run_ends, parents })
    }

    /// The label of the region of a free cell.
    pub fn of(&mut self, spot: Spot) -> u32 {
        let run = self.run_ends.as_chunks::<2>().0.partition_point(|run| run[1] <= spot);
        find(&mut self.parents, run as u32)
    }
}

/// A bit for each free spot.
struct Bitboard {
    words: Vec<u64>,
    /// The empty words before and after the map, so that every spot has all its neighbours.
    margin: usize,
    stride: usize,
}

impl Bitboard {
    fn of_free(visited: &[u8], stride: usize, budget: &Budget) -> Result<Bitboard, Stop> {
        let margin = stride / 64 + 2;
        let mut words = budget.filled(0, visited.len().div_ceil(64) + 2 * margin)?;
        dispatch!(fearless_simd::Level::new(), simd => {
            for (word, cells) in words[margin..].iter_mut().zip(visited.chunks(64)) {
                *word = matching_bytes(simd, cells, [FREE; 2]);
            }
        });
        Ok(Bitboard { words, margin, stride })
    }

    /// The 64 bits from this one on.
    #[inline(always)]
    fn at(&self, bit: usize) -> u64 {
        ((u128::from(self.words[bit / 64 + 1]) << 64 | u128::from(self.words[bit / 64])) >> (bit % 64)) as u64
    }

    /// Frees closed cells whose free neighbours are already joined by the ring of cells around them, which
    /// joins no two regions. Each needs a free cell above it and one to its left, so no two neighbours go at
    /// once, and the frame stays.
    fn clear_scattered_walls(&mut self, budget: &Budget) -> Result<(), Stop> {
        if self.stride <= 64 {
            // A word would hold cells that lie over each other.
            return Ok(());
        }
        for index in self.margin..self.words.len() - self.margin {
            budget.work(1)?;
            let (above, below) = (64 * index - self.stride, 64 * index + self.stride);
            let (up_left, up, up_right) = (self.at(above - 1), self.at(above), self.at(above + 1));
            let (down_left, down, down_right) = (self.at(below - 1), self.at(below), self.at(below + 1));
            let (before, mut free, after) = (self.words[index - 1], self.words[index], self.words[index + 1]);
            // Each round takes the leftmost cell of a wall.
            for _ in 0..WIDEST_CLEARED {
                let (left, right) = (free << 1 | before >> 63, free >> 1 | after << 63);
                free |= left & up_left & up & (up_right | !right) & (!down | down_left | right & down_right);
            }
            self.words[index] = free;
        }
        Ok(())
    }
}

#[inline]
fn find(parents: &mut [u32], mut run: u32) -> u32 {
    loop {
        let grandparent = parents[parents[run as usize] as usize];
        parents[run as usize] = grandparent;
        if parents[grandparent as usize] == grandparent {
            return grandparent;
        }
        run = grandparent;
    }
}
