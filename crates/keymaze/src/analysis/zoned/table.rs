//! The table of every zone that play reaches with every set of facts.
//!
//! Exact, because the states of one zone with the same facts share their fate: each entry stands for as
//! many states as its zone has cells.

use super::moves::{Arrival, Restrictions, ZoneMoves};
use crate::analysis::SoftlockCell;
use crate::bits::bits;
use crate::level::Held;
use crate::limits::{Budget, Stop};
use crate::state::{Id, Interner, NOWHERE, State, Zones};

/// Play mostly reaches many zones with the same facts, so entries are bits, in pages of 64 zones. A page
/// is known by its facts and its first zone.
type PageKey = (Held, u32);

#[derive(Default)]
struct Page {
    reached: u64,
    can_win: u64,
}

/// 64 times the id of a page, plus the index of a bit.
type Entry = u32;

#[derive(Default)]
pub(super) struct ZoneTable {
    pages: Interner<PageKey, Page>,
    pub states: u64,
    pub softlocks: u64,
}

impl ZoneTable {
    pub fn new(moves: &mut ZoneMoves<'_>) -> Result<Self, Stop> {
        let (budget, mut table) = (moves.budget, ZoneTable::default());
        let (mut pending, mut edges, mut winners) = (Vec::new(), Vec::new(), Vec::new());
        let start = moves.start();
        table.reach(start, &mut moves.zones, &mut pending, budget)?;
        while let Some((from, State { at, facts })) = pending.pop() {
            for index in 0..moves.zones.ways_out(at).len() {
                budget.work(8)?;
                match moves.follow(facts, moves.zones.ways_out(at)[index], &Restrictions::default(), None)? {
                    Arrival::Rest(to) => {
                        let to = table.reach(to, &mut moves.zones, &mut pending, budget)?;
                        budget.push(&mut edges, (from, to))?;
                    }
                    Arrival::Won => budget.push(&mut winners, from)?,
                    Arrival::Nowhere => {}
                }
            }
        }
        let scratch = pending.capacity() * size_of::<(Entry, State)>()
            + (2 * edges.capacity() + winners.capacity()) * size_of::<Entry>();
        budget.scoped(|| table.spread_wins(winners, edges, budget))?;
        budget.refund(scratch);

        for id in 0..table.pages.len() as Id {
            let (&(_, first), page) = (table.pages.key(id), table.pages.value(id));
            budget.work(page.reached.count_ones() as usize)?;
            let states = |set: u64| bits(set).map(|bit| moves.zones.size(first as usize + bit)).sum::<u64>();
            table.states += states(page.reached);
            table.softlocks += states(page.reached & !page.can_win);
        }
        Ok(table)
    }

    /// The entry of `state`, which becomes `pending` if it is new.
    #[inline(always)]
    fn reach(
        &mut self,
        state: State,
        zones: &mut Zones<'_>,
        pending: &mut Vec<(Entry, State)>,
        budget: &Budget,
    ) -> Result<Entry, Stop> {
        let (key, bit) = position(state, zones)?;
        let id = self.pages.intern(key, Page::default(), budget)?;
        let (entry, page) = (id.checked_mul(64).ok_or(Stop::Memory)? + bit, self.pages.value_mut(id));
        if page.reached >> bit & 1 == 0 {
            page.reached |= 1 << bit;
            budget.push(pending, (entry, state))?;
        }
        Ok(entry)
    }

    /// Marks every entry from which `edges` lead to one of the `winners`.
    fn spread_wins(
        &mut self,
        mut winners: Vec<Entry>,
        mut edges: Vec<(Entry, u32)>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        // The entries are ranked without gaps, and the edges into each become a linked list.
        let (mut first_ranks, mut entries) = (Vec::new(), 0);
        for id in 0..self.pages.len() as Id {
            budget.push(&mut first_ranks, entries)?;
            entries += self.pages.value(id).reached.count_ones() as usize;
        }
        let rank = |pages: &Interner<PageKey, Page>, entry: Entry| {
            let earlier = pages.value(entry / 64).reached & ((1 << (entry % 64)) - 1);
            first_ranks[entry as usize / 64] + earlier.count_ones() as usize
        };
        let mut first_links = budget.filled(NOWHERE, entries)?;
        for link in 0..u32::try_from(edges.len()).map_err(|_| Stop::Memory)? {
            budget.work(1)?;
            let (_, to) = &mut edges[link as usize];
            *to = std::mem::replace(&mut first_links[rank(&self.pages, *to)], link);
        }

        winners.retain(|&winner| self.note_win(winner));
        while let Some(to) = winners.pop() {
            let mut link = first_links[rank(&self.pages, to)];
            while let Some(&(from, next)) = edges.get(link as usize) {
                budget.work(1)?;
                if self.note_win(from) {
                    budget.push(&mut winners, from)?;
                }
                link = next;
            }
        }
        Ok(())
    }

    /// Marks an entry as one that can be won, and tells whether that is news.
    #[inline]
    fn note_win(&mut self, entry: Entry) -> bool {
        let can_win = &mut self.pages.value_mut(entry / 64).can_win;
        std::mem::replace(can_win, *can_win | 1 << (entry % 64)) != *can_win
    }

    /// Whether a state that play can reach is a softlock.
    pub fn is_softlock(&self, state: State, zones: &mut Zones<'_>) -> Result<bool, Stop> {
        let (key, bit) = position(state, zones)?;
        Ok(self.pages.find(&key).is_some_and(|id| self.pages.value(id).can_win >> bit & 1 == 0))
    }

    pub fn softlock_cells(&self, moves: &ZoneMoves<'_>) -> Result<Vec<SoftlockCell>, Stop> {
        let ZoneMoves { game, budget, zones, .. } = moves;
        let mut cells = Vec::new();
        if self.softlocks == 0 {
            return Ok(cells);
        }
        // For each zone, the softlocks and the states on any one of its cells.
        let mut counts = budget.filled((0, 0), zones.len())?;
        for id in 0..self.pages.len() as Id {
            let (&(_, first), page) = (self.pages.key(id), self.pages.value(id));
            for bit in bits(page.reached) {
                budget.work(1)?;
                let (softlocks, states) = &mut counts[first as usize + bit];
                (*softlocks, *states) = (*softlocks + (!page.can_win >> bit & 1), *states + 1);
            }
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

/// The page and the bit of a state.
#[inline(always)]
fn position(state: State, zones: &mut Zones<'_>) -> Result<(PageKey, u32), Stop> {
    let zone = zones.index(state.at)? as u32;
    Ok(((state.facts, zone - zone % 64), zone % 64))
}
