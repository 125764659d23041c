//! The table as a list of states and the moves between them, for a game to ship.

use std::fmt;
use std::ops::Range;

use crate::level::{Level, Position, ThingRange};
use crate::limits::{Budget, Limits, Stop};
use crate::play::{GONE, Game, State};
use crate::space::{
    AnyPacker, Exploration, Id, LevelSpace, PackedState, Registry, Row, Successor, Table, things_to_win,
};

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
    level: &'a Level,
    packer: AnyPacker,
    table: Table,
    /// The rows of the table, in the order of the export.
    order: Registry<Row>,
    rows_left: Range<Id>,
}

/// One state of a [`HintTable`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableRow {
    /// Where each walker is, unless it has left.
    pub at: Vec<Option<Position>>,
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
        let (game, budget) = (Game::new(level), &Budget::new(limits));
        budget.charge(level.heap_size())?;
        let mut space =
            LevelSpace::new(game, things_to_win(&game, ThingRange::default()), budget)?.unsorted();
        let table = space.table(u64::MAX)?;
        let mut search =
            table.start.map_or(Ok(Exploration::default()), |start| Exploration::new(start, budget))?;
        let successor = |_, &from: &Row, action| Ok(table.graph.successor(from, action));
        while search.expand(game.actions(), budget, successor)?.is_some() {}
        let rows_left = 0..search.states.len().max(1) as Id;
        Ok(HintTable { level, packer: space.into_packer(), table, order: search.states, rows_left })
    }

    fn row(&self, id: Id) -> TableRow {
        let HintTable { level, table, order, .. } = self;
        if table.start.is_none() {
            let next = vec![Next::Illegal; level.rules().actions().len()];
            return TableRow {
                at: level.starts().into_iter().map(Some).collect(),
                moves_left: Some(0),
                next,
            };
        }
        let row = *order.get(id);
        let PackedState { at, facts } = table.graph.state(row);
        let next = table.graph.actions(row).map(|action| match table.graph.successor(row, action) {
            Successor::State(to) => Next::State(order.find(&to).expect("every row was met")),
            Successor::Won => Next::Won,
            Successor::Lost => Next::Lost,
            Successor::Illegal => Next::Illegal,
        });
        let state = State { at, facts: self.packer.unpack(facts) };
        let at = state.walkers().map(|spot| (spot != GONE).then(|| level.grid.position(spot))).collect();
        TableRow { at, moves_left: table.moves_left(row).get().map(u64::from), next: next.collect() }
    }
}

impl Iterator for HintTable<'_> {
    type Item = TableRow;

    fn next(&mut self) -> Option<TableRow> {
        self.rows_left.next().map(|id| self.row(id))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows_left.size_hint()
    }
}

impl ExactSizeIterator for HintTable<'_> {}

impl fmt::Debug for HintTable<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("HintTable").field("rows_left", &self.len()).finish_non_exhaustive()
    }
}
