//! The table of every zone that play reaches with every set of facts.
//!
//! Exact, because the states of one zone with the same facts share their fate: each entry stands for as
//! many states as its zone has cells.

use super::moves::{Restrictions, ZoneMoves};
use crate::analysis::SoftlockCell;
use crate::graph::Zones;
use crate::limits::Stop;
use crate::space::{MovesLeft, PackedState, PackedSuccessor, Pages, Successor, search_back};

pub(super) struct ZoneTable {
    /// Each with the index of its zone in place of a cell.
    entries: Pages,
    /// For each entry by its number, the ways out of zones that a win takes at least.
    to_win: Vec<MovesLeft>,
    pub states: u64,
    pub softlocks: u64,
}

#[inline(always)]
fn entry_of(state: PackedState, zones: &mut Zones<'_>) -> Result<PackedState, Stop> {
    Ok(PackedState { at: zones.index(state.at)? as u32, ..state })
}

impl ZoneTable {
    pub fn new(moves: &mut ZoneMoves<'_>) -> Result<Self, Stop> {
        let (budget, start, mut entries) = (moves.budget, moves.start(), Pages::default());
        let mut pending = vec![(entries.insert(entry_of(start, &mut moves.zones)?, budget)?.0, start)];
        // For each move, the slots of the entries that it leaves and leads to.
        let (mut origins, mut successors) = (Vec::new(), Vec::new());
        while let Some((from, PackedState { at, facts })) = pending.pop() {
            budget.note_states(|| 1);
            for index in 0..moves.zones.ways_out(at).len() {
                budget.work(8)?;
                let to =
                    moves.follow(facts, moves.zones.ways_out(at)[index], &Restrictions::default(), None)?;
                let to =
                    to.try_map(|to| match entries.insert(entry_of(to, &mut moves.zones)?, budget)? {
                        (slot, true) => budget.push(&mut pending, (slot, to)).map(|()| slot),
                        (slot, false) => Ok(slot),
                    })?;
                if let Successor::State(_) | Successor::Won = to {
                    budget.push(&mut origins, from)?;
                    budget.push(&mut successors, PackedSuccessor::new(to))?;
                }
            }
        }
        let count = entries.seal();
        for (from, to) in origins.iter_mut().zip(&mut successors) {
            budget.work(1)?;
            (*from, *to) = (
                entries.number(*from),
                PackedSuccessor::new(to.unpack().try_map(|to| Ok(entries.number(to)))?),
            );
        }
        let to_win = search_back(count, &mut successors, |index| origins[index as usize], budget)?;
        budget
            .refund(size_of::<u32>() * (origins.capacity() + successors.capacity() + 4 * pending.capacity()));

        let (mut states, mut softlocks) = (0, 0);
        for (entry, &to_win) in entries.iter().zip(&to_win) {
            budget.work(1)?;
            let size = moves.zones.size(entry.at as usize);
            (states, softlocks) =
                (states + size, softlocks + if to_win == MovesLeft::STUCK { size } else { 0 });
        }
        Ok(ZoneTable { entries, to_win, states, softlocks })
    }

    /// Whether a state that play can reach is a softlock.
    pub fn is_softlock(&self, state: PackedState, zones: &mut Zones<'_>) -> Result<bool, Stop> {
        let number = self.entries.find(entry_of(state, zones)?);
        Ok(number.is_some_and(|number| self.to_win[number as usize] == MovesLeft::STUCK))
    }

    pub fn softlock_cells(&self, moves: &ZoneMoves<'_>) -> Result<Vec<SoftlockCell>, Stop> {
        let ZoneMoves { game, budget, zones, .. } = moves;
        let mut cells = Vec::new();
        if self.softlocks == 0 {
            return Ok(cells);
        }
        // For each zone, the softlocks and the states on any one of its cells.
        let mut counts = budget.filled((0, 0), zones.len())?;
        for (entry, &to_win) in self.entries.iter().zip(&self.to_win) {
            budget.work(1)?;
            let (softlocks, states) = &mut counts[entry.at as usize];
            (*softlocks, *states) = (*softlocks + u64::from(to_win == MovesLeft::STUCK), *states + 1);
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
