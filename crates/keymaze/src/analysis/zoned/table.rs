//! The table of every zone that play reaches with every set of facts.
//!
//! Exact, because the states of one zone with the same facts share their fate: each entry stands for as
//! many states as its zone has cells.

use super::moves::{Restrictions, ZoneMoves};
use crate::analysis::SoftlockCell;
use crate::graph::Zones;
use crate::limits::Stop;
use crate::play::Action;
use crate::space::{PackedState, StateSpace, Successor, Table};

pub(super) struct ZoneTable {
    /// Its states have the index of a zone in place of a cell, and its actions are the ways out of that zone.
    table: Table,
    pub states: u64,
    pub softlocks: u64,
}

#[inline(always)]
fn entry_of(state: PackedState, zones: &mut Zones<'_>) -> Result<PackedState, Stop> {
    Ok(PackedState { at: zones.index(state.at)? as u32, ..state })
}

impl StateSpace for ZoneMoves<'_> {
    fn actions(&self, zone: u32) -> usize {
        self.zones.ways_out(zone as usize).len()
    }

    #[inline]
    fn successor(&mut self, from: PackedState, action: Action) -> Result<Successor<PackedState>, Stop> {
        let leg = self.zones.ways_out(from.at as usize)[action.index()];
        self.follow(from.facts, leg, &Restrictions::default(), None)?
            .try_map(|to| entry_of(to, &mut self.zones))
    }
}

impl ZoneTable {
    pub fn new(moves: &mut ZoneMoves<'_>) -> Result<Self, Stop> {
        let (budget, start) = (moves.budget, entry_of(moves.start(), &mut moves.zones)?);
        let (table, mut states, mut softlocks) = (Table::new(moves, &[start], u64::MAX, budget)?, 0, 0);
        for row in table.graph.rows() {
            budget.work(1)?;
            let size = moves.zones.size(table.graph.state(row).at as usize);
            (states, softlocks) = (states + size, softlocks + if table.is_stuck(row) { size } else { 0 });
        }
        Ok(ZoneTable { table, states, softlocks })
    }

    /// Whether a state that play can reach is a softlock.
    pub fn is_softlock(&self, state: PackedState, zones: &mut Zones<'_>) -> Result<bool, Stop> {
        Ok(self.table.graph.find(entry_of(state, zones)?).is_some_and(|row| self.table.is_stuck(row)))
    }

    pub fn softlock_cells(&self, moves: &ZoneMoves<'_>) -> Result<Vec<SoftlockCell>, Stop> {
        let ZoneMoves { game, budget, zones, .. } = moves;
        let mut cells = Vec::new();
        if self.softlocks == 0 {
            return Ok(cells);
        }
        // For each zone, the softlocks and the states on any one of its cells.
        let mut counts = budget.filled((0, 0), zones.len())?;
        for row in self.table.graph.rows() {
            budget.work(1)?;
            let (softlocks, states) = &mut counts[self.table.graph.state(row).at as usize];
            (*softlocks, *states) = (*softlocks + u64::from(self.table.is_stuck(row)), *states + 1);
        }
        for spot in game.grid.spots() {
            budget.work(1)?;
            if let Some((softlocks @ 1.., states)) = zones.known_index(spot).map(|zone| counts[zone]) {
                budget.push(
                    &mut cells,
                    SoftlockCell { position: game.grid.position(spot), softlocks, states },
                )?;
            }
        }
        Ok(cells)
    }
}
