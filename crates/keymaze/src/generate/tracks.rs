//! Every move of a draft, played once whatever gems are held.
//!
//! A gem changes no move, so these stay true while gems are moved about, until another tile changes.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::dice::Dice;
use crate::level::{Held, Spot};
use crate::limits::Budget;
use crate::play::{End, Game, State};
use crate::{Error, Kind, Level, Trigger};

/// A draft with more states than this is not surveyed.
const MAX_STATES: usize = 2_000_000;

/// Numbers pairs of a place and a set, in the order in which they are met.
#[derive(Default)]
pub(super) struct Numbering {
    /// The sets that fit in this many bits are in `dense`, as their numbers plus 1.
    width: u32,
    dense: Vec<u32>,
    sparse: FxHashMap<(u32, Held), u32>,
    count: u32,
    /// The bytes of `sparse` that the budget knows of.
    charged: usize,
}

impl Numbering {
    pub fn reset(&mut self, places: usize, width: u32, budget: &Budget) -> Result<(), Error> {
        self.sparse.clear();
        self.dense.clear();
        budget.reserve(&mut self.dense, places << width)?;
        self.dense.resize(places << width, 0);
        (self.width, self.count) = (width, 0);
        Ok(())
    }

    #[inline]
    pub fn number(&mut self, place: u32, set: Held) -> u32 {
        let slot = match set >> self.width {
            0 => &mut self.dense[(place as usize) << self.width | set as usize],
            _ => self.sparse.entry((place, set)).or_default(),
        };
        if *slot == 0 {
            self.count += 1;
            *slot = self.count;
        }
        *slot - 1
    }

    pub fn check_size(&mut self, budget: &Budget) -> Result<(), Error> {
        // A table has spare room, and holds its old self too while it doubles.
        let bytes = self.sparse.capacity() * 2 * size_of::<((u32, Held), u32)>();
        if bytes > self.charged {
            budget.charge(bytes - std::mem::replace(&mut self.charged, bytes))?;
        }
        if self.count as usize <= MAX_STATES {
            return Ok(());
        }
        Err(Error::new("levels of this shape are past the generator's limit of 2,000,000 states")
            .with_help("ask for a smaller size, or fewer gems, keys, locks and switches"))
    }
}

/// One legal move.
pub(super) struct Track {
    /// The stop that it leads to, unless it loses.
    pub to: Option<u32>,
    /// What is held after it, but for gems.
    pub held: Held,
    /// The things that it uses.
    pub uses: u64,
    /// Its part of [`Tracks::cells`].
    pub cells: Range<usize>,
}

#[derive(Default)]
pub(super) struct Tracks {
    /// Each state without its gems, and its part of `tracks`. The start is the first.
    pub stops: Vec<(State, Range<usize>)>,
    pub tracks: Vec<Track>,
    /// The cells entered where a gem or the exit could lie, each with the things used before it.
    pub cells: Vec<(Spot, u64)>,
    /// A bit for each of up to 64 things that could be skipped.
    pub things: u64,
    /// The bits of the coloured keys in what is held.
    pub keys: Held,
    /// For each spot, the bit of the thing there.
    thing_at: Vec<u64>,
    numbering: Numbering,
}

impl Tracks {
    pub fn lay(&mut self, draft: &Level, budget: &Budget) -> Result<(), Error> {
        let (game, grid, rules) = (Game::new(draft).without_goal(), &draft.grid, draft.rules());
        self.name_things(draft);
        self.keys = game.items.keys;
        self.stops.clear();
        self.tracks.clear();
        self.cells.clear();
        self.numbering.reset(grid.bytes().len(), 0, budget)?;
        self.numbering.number(game.start().at, 0);
        self.stops.push((game.start(), 0..0));
        let mut from = 0;
        while let Some(&(state, _)) = self.stops.get(from) {
            let first_track = self.tracks.len();
            for &direction in rules.moves() {
                let (first_cell, mut uses, mut portal) = (self.cells.len(), 0, 0);
                budget.reserve(&mut self.cells, 256)?;
                let outcome = game.play(state, direction, |spot| {
                    portal = 0;
                    match grid.cell(spot).kind() {
                        Kind::Ground | Kind::Gem => self.cells.push((spot, uses)),
                        Kind::Portal if rules.portals == Trigger::Stop => {
                            portal = self.thing_at[spot as usize]
                        }
                        kind if kind.is_listed() => uses |= self.thing_at[spot as usize],
                        _ => {}
                    }
                });
                budget.work(4 + outcome.cells as usize)?;
                if outcome.end == End::Illegal {
                    continue;
                }
                let (at, held) = (outcome.state.at, outcome.state.held & !game.items.gems);
                let to = (outcome.end == End::Rest).then(|| self.numbering.number(at, held));
                if to == Some(self.stops.len() as u32) {
                    budget.push(&mut self.stops, (State { at, held }, 0..0))?;
                }
                let track = Track { to, held, uses: uses | portal, cells: first_cell..self.cells.len() };
                budget.push(&mut self.tracks, track)?;
            }
            self.stops[from].1 = first_track..self.tracks.len();
            self.numbering.check_size(budget)?;
            from += 1;
        }
        Ok(())
    }

    fn name_things(&mut self, draft: &Level) {
        let (grid, mut all) = (&draft.grid, 0);
        self.thing_at.resize(grid.bytes().len(), 0);
        for (index, mark) in grid.marks().iter().enumerate() {
            let kind = grid.cell(mark.spot).kind();
            let twin =
                grid.marks()[..index].iter().find(|other| kind == Kind::Portal && other.name == mark.name);
            let is_thing = !matches!(kind, Kind::Start | Kind::Gem | Kind::Gate);
            let own = u64::from(is_thing).unbounded_shl(u64::count_ones(all));
            let bit = twin.map_or(own, |twin| self.thing_at[twin.spot as usize]);
            (self.thing_at[mark.spot as usize], all) = (bit, all | bit);
        }
        self.things = all;
    }

    /// A cell entered after wandering a while, and so likely one that can always be entered again.
    /// Of the last few, it is the one on the track met last from the start, which makes for a long par.
    pub fn wander(&self, dice: &mut Dice) -> Option<Spot> {
        let (mut at, mut farthest) = (0, 0);
        for step in 0..32 {
            let ways = &self.stops[at].1;
            let index = ways.start + dice.below(ways.len());
            let Some(to) = self.tracks[..ways.end].get(index).and_then(|track| track.to) else { continue };
            (at, farthest) = (to as usize, if step < 20 { index } else { farthest.max(index) });
        }
        dice.pick(&self.cells[self.tracks.get(farthest)?.cells.clone()]).map(|(spot, _)| spot)
    }
}
