//! Dead ends: the floor of a level, taken away cell by cell until only its loops are left.
//!
//! A cell with one open neighbour lies on no path between two others. So taking it away changes no distance between
//! the cells that are left, whatever loops the map has. What is left in the end is the *core*. Dead ends with nothing
//! wanted in them are dropped. The others hang from the core in trees, the *branches*.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::branchless_vec::BATCH;
use super::visited::{self, CLOSED, FREE};
use crate::bits::bits;
use crate::level::{Direction, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Game;

/// What an open neighbour adds to a cell's byte, besides the index of its direction. So the byte of a
/// cell with one neighbour is below twice this, and names the way out.
const NEIGHBOUR: u8 = 8;
const PINNED: u8 = 0x80;
/// A pin, and more neighbours than can be taken away.
const ANCHORED: u8 = u8::MAX;

/// The branches of a floor, as the corridors between their pins and forks.
#[derive(Default)]
pub(crate) struct Branches {
    /// From the tips inwards: each comes before the one that it leads to.
    pub stems: Vec<Stem>,
    pub steps: Vec<Direction>,
}

/// The way from a pin or a fork of a branch to the next one towards the core.
pub(crate) struct Stem {
    pub outer: Spot,
    pub inner: Spot,
    /// Its part of [`Branches::steps`].
    pub steps: Range<usize>,
}

/// Its neighbours are those within the map: it knows nothing of edges that wrap.
pub(crate) struct Floor {
    /// For each spot, the sum of its neighbours and its pin; 0 where it is closed, or has neither.
    cells: Vec<u8>,
    steps: [u32; 8],
    /// For each direction, what a cell adds to the neighbour that lies that way.
    added: [u8; 8],
}

/// Whether a cell has exactly one open neighbour, and no pin.
#[inline(always)]
fn is_tip(cell: u8) -> bool {
    cell / NEIGHBOUR == 1
}

impl Floor {
    pub fn new(game: &Game<'_>, budget: &Budget) -> Result<Floor, Stop> {
        let (blank, steps) = (visited::new(game, budget)?, game.grid.steps());
        let (mut cells, margin) =
            (budget.filled(0, blank.len().next_multiple_of(64))?, game.grid.stride() + 1);
        for &direction in game.rules.moves() {
            budget.work(blank.len() / 16)?;
            let neighbours = &blank[game.grid.stepped(margin as Spot, direction, 1) as usize..];
            for ((cell, &own), &neighbour) in cells[margin..].iter_mut().zip(&blank[margin..]).zip(neighbours)
            {
                *cell += if own | neighbour == FREE { NEIGHBOUR + direction as u8 } else { 0 };
            }
        }
        for spot in game.grid.spots().take_while(|_| game.grid.has_thin_walls()) {
            budget.work(1)?;
            for &direction in game.rules.moves() {
                let next = game.grid.stepped(spot, direction, 1);
                if blank[spot as usize] | blank[next as usize] == FREE
                    && game.grid.is_walled(spot, direction, next)
                {
                    cells[spot as usize] -= NEIGHBOUR + direction as u8;
                }
            }
        }
        budget.refund(blank.len());
        Ok(Floor { cells, steps, added: Direction::ALL.map(|way| NEIGHBOUR + way.opposite() as u8) })
    }

    /// Keeps the cell in the core.
    pub fn anchor(&mut self, spot: Spot) {
        self.cells[spot as usize] = ANCHORED;
    }

    /// Keeps the cell from being dropped with a dead end.
    pub fn pin(&mut self, spot: Spot) {
        self.cells[spot as usize] |= PINNED;
    }

    #[inline(always)]
    pub fn is_pinned(&self, spot: Spot) -> bool {
        self.cells[spot as usize] & PINNED != 0
    }

    /// Whether the cell is still there, and has a neighbour or a pin.
    pub fn has(&self, spot: Spot) -> bool {
        self.cells[spot as usize] != 0
    }

    /// Drops every dead end, up to a loop or a pin.
    pub fn fill_dead_ends(&mut self, budget: &Budget) -> Result<(), Stop> {
        let mut tips: Vec<Spot> = Vec::new();
        dispatch!(fearless_simd::Level::new(), simd => {
            for (first, cells) in (0..).step_by(64).zip(self.cells.as_chunks::<64>().0) {
                let found = (u8x64::from_slice(simd, cells) & !(NEIGHBOUR - 1)).simd_eq(NEIGHBOUR).to_bitmask();
                budget.reserve(&mut tips, 64)?;
                bits(found).for_each(|bit| tips.push(first + bit as Spot));
            }
            Ok::<_, Stop>(())
        })?;
        // The dead ends take turns, so that the processor works on several at once.
        while !tips.is_empty() {
            let mut kept = 0;
            for index in 0..tips.len() {
                budget.work(1)?;
                let (tip, cell) = (tips[index], self.cells[tips[index] as usize]);
                // Of two tips that face each other, the second has no neighbour left.
                if cell != 0 {
                    let (next, left) = self.take_away(tip, cell);
                    tips[kept] = next;
                    kept += usize::from(is_tip(left));
                }
            }
            tips.truncate(kept);
        }
        budget.refund(tips.capacity() * size_of::<Spot>());
        Ok(())
    }

    /// Takes away the branches, once the other dead ends are filled, and pins their forks. `pins` are all the pinned
    /// cells. A fork goes once all but one of its corridors have.
    pub fn take_branches(&mut self, pins: &[Spot], budget: &Budget) -> Result<Branches, Stop> {
        let mut branches = Branches::default();
        for &(mut outer) in pins {
            while is_tip(self.cells[outer as usize] & !PINNED) {
                let first = branches.steps.len();
                let inner = self.take_corridor(outer, &mut branches.steps, budget)?;
                self.pin(inner);
                budget
                    .push(&mut branches.stems, Stem { outer, inner, steps: first..branches.steps.len() })?;
                outer = inner;
            }
        }
        Ok(branches)
    }

    /// Takes away a cell with one neighbour and the corridor that leads to it, up to a fork or a pin.
    /// Returns that cell, and appends the steps to it.
    fn take_corridor(
        &mut self,
        mut spot: Spot,
        steps: &mut Vec<Direction>,
        budget: &Budget,
    ) -> Result<Spot, Stop> {
        let mut cell = self.cells[spot as usize];
        loop {
            budget.work(BATCH)?;
            budget.reserve(steps, BATCH)?;
            for _ in 0..BATCH {
                steps.push(Direction::ALL[usize::from(cell % NEIGHBOUR)]);
                (spot, cell) = self.take_away(spot, cell);
                if !is_tip(cell) {
                    return Ok(spot);
                }
            }
        }
    }

    /// Takes away the `cell` at `spot`, which has one neighbour. Returns that one's spot, and its new byte.
    #[inline(always)]
    fn take_away(&mut self, spot: Spot, cell: u8) -> (Spot, u8) {
        let (way, cells) = (usize::from(cell % NEIGHBOUR), self.cells.as_mut_slice());
        let next = spot.wrapping_add(self.steps[way]);
        let left = cells[next as usize] - self.added[way];
        (cells[spot as usize], cells[next as usize]) = (0, left);
        (next, left)
    }

    /// Makes `grid` the visited grid of what is left, before any search.
    pub fn reset(&self, grid: &mut Vec<u8>, spots: usize, budget: &Budget) -> Result<(), Stop> {
        grid.clear();
        budget.work(spots / 64)?;
        budget.reserve(grid, spots)?;
        grid.extend(self.cells[..spots].iter().map(|&cell| if cell == 0 { CLOSED } else { FREE }));
        Ok(())
    }
}
