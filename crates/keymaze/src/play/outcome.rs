//! What a move comes to, and what it costs.

use std::ops::{Add, Sub};

/// The most steps, of the walker and of blocks, in a move that changes the map as it goes. Flipping
/// mirrors can count in binary, and so make a move that ends, but only after an age.
pub(super) const MAX_STEPS: u32 = 1 << 24;

/// How a game is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The walker entered a pit.
    Pit,
    /// The walker crossed a deadly edge.
    Edge,
    /// The move would never end.
    Endless,
    /// The walker entered a deadly hole.
    Hole,
    /// The walker entered a live hazard.
    Hazard,
    /// The move ended on a crumbling cell that does not hold.
    Collapse,
    /// A walker that must keep away from the exit came to it.
    Exit,
}

/// What one step of a move came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// The next cell blocks, or the walker has kicked a block.
    Stays,
    /// The walker goes on.
    Sliding,
    /// The walker entered a cell and stands on floor.
    Standing,
    Won,
    Lost(Loss),
    /// It was given up after [`MAX_STEPS`].
    TooLong,
}

/// What a whole move came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Illegal,
    Rest,
    Won,
    Lost(Loss),
    /// It was given up after [`MAX_STEPS`].
    TooLong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub end: End,
    pub tally: Tally,
}

/// What a move, or a part of one, has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// The cells entered, and the sum of their costs.
    pub cells: u32,
    pub cost: u64,
    pub pushes: u32,
    pub block_steps: u32,
}

impl Tally {
    /// Enough to make a move legal.
    pub const ONE_CELL: Tally = Tally { cells: 1, cost: 1, pushes: 0, block_steps: 0 };

    #[inline(always)]
    pub fn enter(&mut self, cells: u32, cost: u64) {
        (self.cells, self.cost) = (self.cells.saturating_add(cells), self.cost + cost);
    }

    #[inline(always)]
    pub fn steps(self) -> u32 {
        self.cells.saturating_add(self.block_steps)
    }
}

impl Add for Tally {
    type Output = Tally;

    fn add(self, more: Tally) -> Tally {
        Tally {
            cells: self.cells.saturating_add(more.cells),
            cost: self.cost + more.cost,
            pushes: self.pushes + more.pushes,
            block_steps: self.block_steps + more.block_steps,
        }
    }
}

impl Sub for Tally {
    type Output = Tally;

    fn sub(self, less: Tally) -> Tally {
        Tally {
            cells: self.cells - less.cells,
            cost: self.cost - less.cost,
            pushes: self.pushes - less.pushes,
            block_steps: self.block_steps - less.block_steps,
        }
    }
}
