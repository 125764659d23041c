//! Every figure of an analysis, from the retrograde table. No thing is left out of its states, so they are those of
//! the rules page.

use std::collections::BTreeMap;

use smallvec::smallvec;

use super::SoftlockCell;
use super::figures::FigureSource;
use super::skips::{Skip, unreached};
use super::usage::Usage;
use crate::level::{Position, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{EachWalker, Game, Route};
use crate::space::{LevelSpace, Row, Successor, Table, Tie, every_thing};

pub(crate) struct TableFigures<'a> {
    space: LevelSpace<'a>,
    table: Table,
    budget: &'a Budget,
    usage: Option<Usage>,
}

impl<'a> TableFigures<'a> {
    pub fn new(game: Game<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let mut space = LevelSpace::new(game, every_thing(&game), budget)?;
        Ok(TableFigures { table: space.table(u64::MAX)?, space, budget, usage: None })
    }

    fn usage(&mut self) -> Result<(&Usage, &LevelSpace<'a>, &Table), Stop> {
        let usage =
            self.usage.take().map_or_else(|| Usage::new(&mut self.space, &self.table, self.budget), Ok)?;
        Ok((self.usage.insert(usage), &self.space, &self.table))
    }

    /// The different cells on which a walker rests that must leave.
    fn leavers(&self, row: Row) -> EachWalker<Spot> {
        let (game, state) = (&self.space.game, self.table.graph.state(row));
        if !game.has_several_walkers() {
            return smallvec![state.at];
        }
        let mut cells: EachWalker<Spot> = self.space.unpack(state).leavers(game).collect();
        cells.dedup();
        cells
    }

    fn stuck(&self) -> impl Iterator<Item = Row> {
        self.table.graph.rows().filter(|&row| self.table.is_stuck(row))
    }
}

impl FigureSource for TableFigures<'_> {
    fn states(&mut self) -> Result<u64, Stop> {
        Ok(self.table.moves_left.len() as u64)
    }

    fn softlocks(&mut self) -> Result<u64, Stop> {
        Ok(self.stuck().count() as u64)
    }

    fn softlock_route(&mut self) -> Result<Option<Route>, Stop> {
        let is_stuck = |to: Successor<Row>| to.state().is_some_and(|to| self.table.is_stuck(to));
        let actions = match self.stuck().next() {
            None => None,
            Some(_) if self.table.start.is_some_and(|start| self.table.is_stuck(start)) => Some(Vec::new()),
            Some(_) => self.table.shortest_route(is_stuck, |_, _| true, self.budget)?,
        };
        Ok(actions.map(|actions| self.space.route_of(actions)))
    }

    fn softlock_cells(&mut self) -> Result<Vec<SoftlockCell>, Stop> {
        let (grid, budget, mut cells) = (self.space.game.grid, self.budget, BTreeMap::new());
        for at in self.stuck().flat_map(|row| self.leavers(row)) {
            budget.work(8)?;
            let cell = cells.entry(at).or_insert(SoftlockCell {
                position: grid.position(at),
                softlocks: 0,
                states: 0,
            });
            budget.charge(if cell.softlocks == 0 { 3 * size_of::<SoftlockCell>() } else { 0 })?;
            cell.softlocks += 1;
        }
        for at in self.table.graph.rows().flat_map(|row| self.leavers(row)) {
            budget.work(4)?;
            cells.get_mut(&at).into_iter().for_each(|cell| cell.states += 1);
        }
        Ok(cells.into_values().collect())
    }

    fn best_routes(&mut self) -> Result<u64, Stop> {
        self.table.count_best_routes(self.budget)
    }

    fn best_route(&mut self, tie: Tie) -> Result<Route, Stop> {
        Ok(self.space.route_of(self.table.best_route(tie)))
    }

    fn skips(&mut self) -> Result<Vec<Skip>, Stop> {
        let budget = self.budget;
        self.usage().and_then(|(usage, space, table)| usage.skips(space, table, budget))
    }

    fn unreachable(&mut self) -> Result<Vec<Position>, Stop> {
        let (grid, budget) = (self.space.game.grid, self.budget);
        unreached(grid, &self.usage()?.0.entered, budget)
    }
}
