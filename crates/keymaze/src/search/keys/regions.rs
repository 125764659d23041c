//! The connected regions of free cells in a visited grid, in four directions.
//!
//! The cells of a horizontal run are connected, and two runs are joined exactly where one lies over
//! the other. So a union-find over runs labels the regions in a fraction of the time of a search.

use fearless_simd::dispatch;

use crate::bits::{bits, matching_bytes};
use crate::level::Spot;
use crate::limits::{Budget, Stop};
use crate::search::grid::visited::FREE;

pub(super) struct Regions {
    /// The first spot of each run, and then the spot past its last.
    run_ends: Vec<Spot>,
    parents: Vec<u32>,
}

impl Regions {
    pub fn new(visited: &[u8], stride: u32, budget: &Budget) -> Result<Regions, Stop> {
        let (mut run_ends, mut carry) = (Vec::new(), 0);
        dispatch!(fearless_simd::Level::new(), simd => {
            for (first, cells) in (0..).step_by(64).zip(visited.chunks(64)) {
                let free = matching_bytes(simd, cells, [FREE; 2]);
                budget.reserve(&mut run_ends, 64)?;
                run_ends.extend(bits(free ^ (free << 1 | carry)).map(|bit| first + bit as Spot));
                carry = free >> 63;
            }
            Ok::<_, Stop>(())
        })?;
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

    /// The label of the region of `spot`, if it is free.
    pub fn of(&mut self, spot: Spot) -> Option<u32> {
        let runs = self.run_ends.as_chunks::<2>().0;
        let run = runs.partition_point(|run| run[1] <= spot);
        runs.get(run).filter(|run| run[0] <= spot)?;
        Some(find(&mut self.parents, run as u32))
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
