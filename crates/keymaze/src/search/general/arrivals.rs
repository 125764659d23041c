//! How cheaply the walks of one pass have come to each cell, for each set of facts.
//!
//! Pushes in another order lead to the same facts with the walker on another cell. Its walk then soon comes to cells that
//! an earlier one has reached as cheaply, and all that follows from those has been seen.

use crate::level::Spot;
use crate::limits::{Budget, Stop};
use crate::play::Game;
use crate::search::a_star::Cost;

/// It takes a byte for each cell, which pays on a map up to this size.
const MAX_CELLS: usize = 1024;

/// Moves are kept as so many more than those of the first walk's start, in a byte whose greatest value stands for none.
const OFFSET: u64 = 32;

pub(super) struct Arrivals {
    /// For each spot, its index in a row. Empty where no rows are kept.
    columns: Vec<u16>,
    width: usize,
    /// For each set of facts that has been walked, its row, and the cost at the start of its first walk.
    rows: Vec<Option<(u32, Cost)>>,
    moves: Vec<u8>,
}

impl Arrivals {
    /// `rests` are the cells that a walk can come to. Without blocks, few walks share their facts.
    pub fn new(
        game: &Game<'_>,
        rests: impl Iterator<Item = Spot> + Clone,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (width, mut columns) = (rests.clone().take(MAX_CELLS + 1).count(), Vec::new());
        if (1..=MAX_CELLS).contains(&width) && !game.grid.blocks().is_empty() && game.level.wiring.period == 1
        {
            columns = budget.filled(0, game.grid.bytes().len())?;
            rests.zip(0..).for_each(|(spot, column)| columns[spot as usize] = column);
        }
        Ok(Arrivals { columns, width, rows: Vec::new(), moves: Vec::new() })
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.moves.clear();
    }

    /// Makes room for a walk with these `facts`. A cost here has its moves as its second part.
    pub fn begin(&mut self, facts: u64, cost: Cost, budget: &Budget) -> Result<(), Stop> {
        if self.columns.is_empty() {
            return Ok(());
        }
        while self.rows.len() <= facts as usize {
            budget.push(&mut self.rows, None)?;
        }
        if self.rows[facts as usize].is_none() {
            budget.reserve(&mut self.moves, self.width)?;
            self.rows[facts as usize] = Some(((self.moves.len() / self.width) as u32, cost));
            self.moves.resize(self.moves.len() + self.width, u8::MAX);
        }
        Ok(())
    }

    /// Whether a walk has come to the cell as cheaply.
    #[inline]
    pub fn is_known(&self, facts: u64, at: Spot, cost: Cost) -> bool {
        self.entry(facts, at, cost).is_some_and(|(index, moves)| self.moves[index] <= moves)
    }

    /// Notes an arrival, and says whether it is the cheapest yet.
    #[inline]
    pub fn improves(&mut self, facts: u64, at: Spot, cost: Cost) -> bool {
        let Some((index, moves)) = self.entry(facts, at, cost) else { return true };
        let is_better = moves < self.moves[index];
        self.moves[index] = self.moves[index].min(moves);
        is_better
    }

    /// Where the arrival belongs, and as what, if its cost fits the row.
    #[inline]
    fn entry(&self, facts: u64, at: Spot, Cost(objective, moves): Cost) -> Option<(usize, u8)> {
        let (row, first) = (*self.rows.get(facts as usize)?)?;
        let moves = u8::try_from((moves + OFFSET).checked_sub(first.1)?).ok()?;
        (objective == first.0 && moves < u8::MAX)
            .then(|| (row as usize * self.width + usize::from(self.columns[at as usize]), moves))
    }
}
