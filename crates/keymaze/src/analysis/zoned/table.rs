//! The table of every zone that play reaches with every set of facts.
//!
//! Exact, because the states of one zone with the same facts share their fate: each entry stands for as
//! many states as its zone has cells.

use super::moves::{Arrival, Restrictions, ZoneMoves};
use crate::analysis::SoftlockCell;
use crate::limits::Stop;
use crate::state::{Id, Interner, NOWHERE, State};

pub(super) struct ZoneTable {
    /// The representatives, each with the index of the first of the moves into it.
    entries: Interner<State, u32>,
    /// For each entry, whether it can still be won.
    can_win: Vec<bool>,
    pub states: u64,
    pub softlocks: u64,
}

/// A link in the list of the moves into one entry.
struct MoveInto {
    from: Id,
    next: u32,
}

impl ZoneTable {
    pub fn new(moves: &mut ZoneMoves<'_>) -> Result<Self, Stop> {
        let (budget, start) = (moves.budget, moves.start());
        let (mut entries, mut moves_into, mut winners) = (Interner::default(), Vec::new(), Vec::new());
        entries.insert(moves.zones.representative(start)?, NOWHERE, budget)?;
        let mut from = 0;
        while (from as usize) < entries.len() {
            let State { at, facts } = *entries.key(from);
            for index in 0..moves.zones.ways_out(at).len() {
                budget.work(8)?;
                match moves.follow(facts, moves.zones.ways_out(at)[index], &Restrictions::default(), None)? {
                    Arrival::Rest(to) => {
                        let to = moves.zones.representative(to)?;
                        let to = entries.find(&to).map_or_else(|| entries.insert(to, NOWHERE, budget), Ok)?;
                        let link = u32::try_from(moves_into.len()).ok().filter(|&link| link != NOWHERE);
                        let next = std::mem::replace(entries.value_mut(to), link.ok_or(Stop::Memory)?);
                        budget.push(&mut moves_into, MoveInto { from, next })?;
                    }
                    Arrival::Won => budget.push(&mut winners, from)?,
                    Arrival::Nowhere => {}
                }
            }
            from += 1;
        }

        let mut can_win = budget.filled(false, entries.len())?;
        winners.iter().for_each(|&winner| can_win[winner as usize] = true);
        while let Some(to) = winners.pop() {
            let mut link = *entries.value(to);
            while let Some(&MoveInto { from, next }) = moves_into.get(link as usize) {
                budget.work(2)?;
                if !std::mem::replace(&mut can_win[from as usize], true) {
                    budget.push(&mut winners, from)?;
                }
                link = next;
            }
        }
        budget.refund(moves_into.capacity() * size_of::<MoveInto>() + winners.capacity() * size_of::<Id>());

        let (mut states, mut softlocks) = (0, 0);
        for (id, &can_win) in (0..).zip(&can_win) {
            budget.work(1)?;
            let size = moves.zones.size(entries.key(id).at);
            states += size;
            softlocks += if can_win { 0 } else { size };
        }
        Ok(ZoneTable { entries, can_win, states, softlocks })
    }

    /// Whether the states that `representative` stands for are reached, and are softlocks.
    pub fn is_softlock(&self, representative: State) -> bool {
        self.entries.find(&representative).is_some_and(|id| !self.can_win[id as usize])
    }

    pub fn softlock_cells(&self, moves: &ZoneMoves<'_>) -> Result<Vec<SoftlockCell>, Stop> {
        let ZoneMoves { game, budget, zones, .. } = moves;
        let mut cells = Vec::new();
        if self.softlocks == 0 {
            return Ok(cells);
        }
        // For each zone, the softlocks and the states on any one of its cells.
        let mut counts = budget.filled((0, 0), zones.len())?;
        for (id, &can_win) in (0..).zip(&self.can_win) {
            budget.work(1)?;
            let Some(zone) = zones.index(self.entries.key(id).at) else { continue };
            counts[zone] = (counts[zone].0 + u64::from(!can_win), counts[zone].1 + 1);
        }
        for spot in game.grid.spots() {
            budget.work(1)?;
            if let Some((softlocks @ 1.., states)) = zones.index(spot).map(|zone| counts[zone]) {
                budget.push(
                    &mut cells,
                    SoftlockCell { position: game.grid.position(spot), softlocks, states },
                )?;
            }
        }
        Ok(cells)
    }
}
