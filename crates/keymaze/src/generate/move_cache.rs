//! Every move of a candidate, played once whatever gems are held.
//!
//! A gem changes no move, so the cache stays true while gems are moved about, until another tile changes.

use std::ops::Range;

use super::rng::Rng;
use crate::error::{Error, ErrorKind};
use crate::level::{Kind, Level, Spot};
use crate::limits::Budget;
use crate::play::{End, Event, Facts, Game, Walker};
use crate::state::{Id, NarrowPacker, Packer, State, StateInterner, WidePacker, every_thing};

/// A candidate with more states than this is not evaluated.
const MAX_STATES: usize = 2_000_000;

pub(super) fn check_size(states: &StateInterner) -> Result<(), Error> {
    if states.len() <= MAX_STATES {
        return Ok(());
    }
    let message = "levels of this shape are past the generator's limit of 2,000,000 states";
    Err(Error::of_kind(ErrorKind::TooLarge, message)
        .with_help("ask for a smaller size, or fewer gems, keys, locks and switches"))
}

/// A state without its gems.
pub(super) struct Stop {
    pub at: Spot,
    /// Its part of [`MoveCache::moves`].
    pub moves: Range<usize>,
}

/// One legal move.
pub(super) struct CachedMove {
    /// The stop that it leads to, unless it loses.
    pub to: Option<Id>,
    /// Whether every coloured key is held after it.
    pub has_all_keys: bool,
    /// The [skippable things](MoveCache::skippable) that it uses.
    pub uses: u64,
    /// Its part of [`MoveCache::cells`].
    pub cells: Range<usize>,
}

#[derive(Default)]
pub(super) struct MoveCache {
    /// The start is the first.
    pub stops: Vec<Stop>,
    pub moves: Vec<CachedMove>,
    /// The cells entered where a gem or the exit could lie, each with the things used before it.
    pub cells: Vec<(Spot, u64)>,
    /// A bit for each of up to 64 things that could be skipped.
    pub skippable: u64,
    /// For each spot, the bit of the skippable thing there.
    skippable_at: Vec<u64>,
    states: StateInterner,
}

impl MoveCache {
    pub fn fill(&mut self, candidate: &Level, budget: &Budget) -> Result<(), Error> {
        let game = Game::new(candidate).without_goal();
        let mut all_but_gems = every_thing(&game);
        all_but_gems.flip(game.things.gems);
        self.number_skippables(candidate);
        if game.contents.needs_wide_facts() {
            let mut packer = WidePacker::new(all_but_gems);
            self.play_every_move(game, &mut packer, budget)?;
            budget.refund(packer.heap_size());
            Ok(())
        } else {
            self.play_every_move(game, &mut NarrowPacker::new(&all_but_gems), budget)
        }
    }

    fn play_every_move(
        &mut self,
        game: Game<'_>,
        packer: &mut impl Packer,
        budget: &Budget,
    ) -> Result<(), Error> {
        self.stops.clear();
        self.moves.clear();
        self.cells.clear();
        self.states.reset(game.grid.bytes().len(), 0, budget)?;
        self.states.intern(
            State { at: game.start(), facts: packer.pack(&game.starting_facts(), budget)? },
            budget,
        )?;
        while let Some(State { at, facts }) = self.states.get(self.stops.len() as Id) {
            let first_move = self.moves.len();
            for &heading in game.rules.moves() {
                let (first_cell, mut uses) = (self.cells.len(), 0);
                let mut walker = Walker { at, heading, facts: packer.unpack(facts) };
                budget.reserve(&mut self.cells, 256)?;
                let outcome = game.play(&mut walker, |event, _| match event {
                    Event::Entering { spot, .. }
                        if matches!(game.grid.cell(spot).kind(), Kind::Ground | Kind::Gem) =>
                    {
                        self.cells.push((spot, uses));
                    }
                    _ => uses |= event.tile_used().map_or(0, |spot| self.skippable_at[spot as usize]),
                });
                budget.work(4 + outcome.tally.cells as usize)?;
                let to = match outcome.end {
                    End::Illegal => continue,
                    End::Rest => {
                        let state = State { at: walker.at, facts: packer.pack(&walker.facts, budget)? };
                        Some(self.states.intern(state, budget)?)
                    }
                    _ => None,
                };
                let (has_all_keys, cells) =
                    (walker.facts.has_all(game.things.keys), first_cell..self.cells.len());
                budget.push(&mut self.moves, CachedMove { to, has_all_keys, uses, cells })?;
            }
            budget.push(&mut self.stops, Stop { at, moves: first_move..self.moves.len() })?;
            check_size(&self.states)?;
        }
        Ok(())
    }

    /// Gives a bit to each pair of portals, and to each other tile that a route could do without.
    fn number_skippables(&mut self, candidate: &Level) {
        let (grid, mut all) = (&candidate.grid, 0);
        self.skippable_at.resize(grid.bytes().len(), 0);
        for mark in grid.marks() {
            let earlier_twin = candidate.far_end(mark.spot).filter(|&twin| twin < mark.spot);
            let bit = match (grid.cell(mark.spot).kind(), earlier_twin) {
                (Kind::Start | Kind::Gem | Kind::Gate, _) => 0,
                (_, Some(twin)) => self.skippable_at[twin as usize],
                _ => 1u64.unbounded_shl(u64::count_ones(all)),
            };
            (self.skippable_at[mark.spot as usize], all) = (bit, all | bit);
        }
        self.skippable = all;
    }

    /// A cell entered after a random walk, and so likely one that can always be entered again. Of the
    /// walk's last moves it takes the one that lies farthest from the start, which makes for a long par.
    pub fn wander(&self, rng: &mut Rng) -> Option<Spot> {
        let (mut at, mut farthest) = (0, 0);
        for step in 0..32 {
            let ways = &self.stops[at].moves;
            let index = ways.start + rng.below(ways.len());
            let Some(to) = self.moves[..ways.end].get(index).and_then(|next| next.to) else { continue };
            (at, farthest) = (to as usize, if step < 20 { index } else { farthest.max(index) });
        }
        rng.pick(&self.cells[self.moves.get(farthest)?.cells.clone()]).map(|(spot, _)| spot)
    }
}
