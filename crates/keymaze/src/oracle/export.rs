//! The table as a list of states and the moves between them, for a game to ship.

use std::fmt;

use super::pages::Slot;
use super::table::Table;
use crate::level::{Level, Position};
use crate::limits::{Budget, Limits, Stop};
use crate::play::{End, Game};

/// Marks a state that no row has led to yet.
const UNNUMBERED: u32 = u32::MAX;

/// Every state of a level in which the game goes on, as rows that are numbered from 0, breadth first from the
/// start. States that play alike are one. A level that is won at its start has one row, with no legal move.
///
/// ```
/// use keymaze::frontend::{HintTable, Next};
/// use keymaze::{Level, Limits};
///
/// let level: Level = "@.$".parse()?;
/// let rows: Vec<_> = HintTable::new(&level, &Limits::default()).expect("it is small").collect();
/// assert_eq!(rows[1].moves_left, Some(1));
/// assert_eq!(rows[1].next, [Next::Illegal, Next::Illegal, Next::State(0), Next::Won]);
/// # Ok::<(), keymaze::Error>(())
/// ```
pub struct HintTable<'a> {
    game: Game<'a>,
    table: Table,
    /// The row of each state, by its number in the table.
    rows: Vec<u32>,
    /// The state of each row that has been led to.
    slots: Vec<Slot>,
    rows_given: usize,
}

/// One state of a [`HintTable`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableRow {
    /// Where each walker is.
    pub at: Vec<Position>,
    /// The fewest moves that win, or `None` where the game is stuck.
    pub moves_left: Option<u64>,
    /// Where each of the rules' [actions](crate::Rules::actions) leads.
    pub next: Vec<Next>,
}

/// Where a move leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// To the row with this number.
    State(u32),
    /// To a win.
    Won,
    /// To a loss.
    Lost,
    /// Nowhere: it cannot be made.
    Illegal,
}

impl<'a> HintTable<'a> {
    /// Visits every state of `level`.
    ///
    /// # Errors
    /// Where a limit comes first.
    pub fn new(level: &'a Level, limits: &Limits) -> Result<Self, Stop> {
        let (game, budget) = (Game::new(level), Budget::new(limits));
        let table = Table::new(level, u64::MAX, &budget)?;
        let (rows, mut slots) = (budget.filled(UNNUMBERED, table.len())?, Vec::new());
        budget.reserve(&mut slots, table.len())?;
        let start = table.find(&level.starts, &game.starting_facts());
        let mut export = HintTable { game, table, rows, slots, rows_given: 0 };
        if let Some(start) = start {
            export.row_of(start);
        }
        Ok(export)
    }

    fn row_of(&mut self, slot: Slot) -> u32 {
        let row = &mut self.rows[self.table.number(slot)];
        if *row == UNNUMBERED {
            *row = self.slots.len() as u32;
            self.slots.push(slot);
        }
        *row
    }

    fn row(&mut self, slot: Slot) -> TableRow {
        let (game, now) = (self.game, self.table.situation(&self.game, slot));
        let next = game.rules.actions().map(|next| match now.after(&game, next) {
            (End::Rest, to) => {
                let slot = self.table.find(&to.walkers, &to.facts).expect("the table has every state");
                Next::State(self.row_of(slot))
            }
            (End::Won, _) => Next::Won,
            (End::Lost(_) | End::TooLong, _) => Next::Lost,
            (End::Illegal, _) => Next::Illegal,
        });
        let next = next.collect();
        let at = now.walkers[..game.level.starts.len()].iter().map(|&spot| game.grid.position(spot));
        TableRow { at: at.collect(), moves_left: self.table.hint(slot).moves_left(), next }
    }

    fn won_start(&self) -> TableRow {
        let next = vec![Next::Illegal; self.game.rules.actions().len()];
        TableRow { at: self.game.level.starts(), moves_left: Some(0), next }
    }
}

impl Iterator for HintTable<'_> {
    type Item = TableRow;

    fn next(&mut self) -> Option<TableRow> {
        let row = match self.slots.get(self.rows_given) {
            Some(&slot) => self.row(slot),
            None if self.rows_given == 0 => self.won_start(),
            None => return None,
        };
        self.rows_given += 1;
        Some(row)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.table.len().max(1) - self.rows_given;
        (left, Some(left))
    }
}

impl ExactSizeIterator for HintTable<'_> {}

impl fmt::Debug for HintTable<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("HintTable").field("rows_left", &self.len()).finish_non_exhaustive()
    }
}
