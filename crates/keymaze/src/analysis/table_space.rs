//! Every figure of an analysis from the table of every state.

use std::collections::BTreeMap;

use super::SoftlockCell;
use super::retrograde::RetrogradeTable;
use super::skips::Skip;
use super::space::FigureSource;
use super::usage::Usage;
use crate::level::Position;
use crate::limits::{Budget, Stop};
use crate::play::Route;
use crate::state::Tie;

pub(super) struct TableSpace<'a> {
    table: RetrogradeTable<'a>,
    budget: &'a Budget,
    usage: Option<Usage<'a>>,
}

impl<'a> TableSpace<'a> {
    pub fn new(table: RetrogradeTable<'a>, budget: &'a Budget) -> Self {
        TableSpace { table, budget, usage: None }
    }

    fn usage(&mut self) -> Result<(&Usage<'a>, &RetrogradeTable<'a>), Stop> {
        let usage = self.usage.take().map_or_else(|| Usage::new(&mut self.table, self.budget), Ok)?;
        Ok((self.usage.insert(usage), &self.table))
    }
}

impl FigureSource for TableSpace<'_> {
    fn states(&mut self) -> Result<u64, Stop> {
        Ok(self.table.states())
    }

    fn softlocks(&mut self) -> Result<u64, Stop> {
        Ok(self.table.softlocks())
    }

    fn softlock_route(&mut self) -> Result<Option<Route>, Stop> {
        self.table.softlock_route(self.budget)
    }

    fn softlock_cells(&mut self) -> Result<Vec<SoftlockCell>, Stop> {
        let (table, budget, mut cells) = (&self.table, self.budget, BTreeMap::new());
        for (state, _) in table.each_state().filter(|&(_, is_stuck)| is_stuck) {
            budget.work(8)?;
            let new = SoftlockCell { position: table.level.grid.position(state.at), softlocks: 0, states: 0 };
            let cell = cells.entry(state.at).or_insert(new);
            budget.charge(if cell.softlocks == 0 { 3 * size_of::<SoftlockCell>() } else { 0 })?;
            cell.softlocks += 1;
        }
        for (state, _) in table.each_state() {
            budget.work(4)?;
            cells.get_mut(&state.at).into_iter().for_each(|cell| cell.states += 1);
        }
        Ok(cells.into_values().collect())
    }

    fn best_routes(&mut self) -> Result<u64, Stop> {
        self.table.best_routes(self.budget).map(|(count, is_capped)| count + u64::from(is_capped))
    }

    fn best_route(&mut self, tie: Tie) -> Result<Route, Stop> {
        Ok(self.table.best_route(tie))
    }

    fn skips(&mut self) -> Result<Vec<Skip>, Stop> {
        let budget = self.budget;
        self.usage().and_then(|(usage, table)| usage.skips(table, budget))
    }

    fn unreachable(&mut self) -> Result<Vec<Position>, Stop> {
        let budget = self.budget;
        self.usage()?.0.unreachable(budget)
    }
}
