//! Where the walkers and the blocks might ever be, whatever a level contains.
//!
//! Each step is tried, by the one definition of a move, in every [situation](Playfield::situations) that play might
//! bring the next tile into. A block or another walker may be on any cell where one might have come to rest, or on none. When more
//! becomes possible, the steps that it bears on are tried again. So this takes in all that can happen, and what it leaves out
//! never does.

use smallvec::{SmallVec, smallvec};

use super::fixed_moves::Approach;
use super::pose::rests_when_stopped;
use crate::level::{Cell, Direction, Edge, Feature, Held, Kind, Push, Spot, ThingRange};
use crate::limits::{Budget, Stop};
use crate::play::{End, Event, Facts, Game, Progress, State, Tally, Walker, WideFacts, ignore_events};

/// A bit for each direction.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Headings(u8);

impl Headings {
    #[inline]
    pub fn has(self, heading: Direction) -> bool {
        self.0 >> heading as u8 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn add(&mut self, heading: Direction) {
        self.0 |= 1 << heading as u8;
    }
}

/// What might happen on one cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Traffic {
    /// The walker starts here, lands here or enters it, even if that loses.
    pub walker_enters: bool,
    pub walker_rests: bool,
    pub walker_slides: Headings,
    /// A block starts here or enters it, even if it is then gone.
    pub block_enters: bool,
    pub block_rests: bool,
    block_starts: bool,
    /// The ways in which a block is pushed or slides on, and those in which it then leaves the cell.
    block_tries: Headings,
    pub block_leaves: Headings,
    is_open: bool,
}

impl Traffic {
    /// Whether it has a block that never moves.
    pub fn is_jammed(self) -> bool {
        self.block_starts && self.block_leaves.is_empty()
    }
}

/// Facts under which a tile may be met.
pub(crate) struct Situation {
    pub facts: WideFacts,
    /// Whether play must first have touched what the tile asks for, and whether blocks must press its plates.
    pub needs_things: bool,
    pub needs_plates: bool,
}

pub(crate) struct Playfield<'a> {
    /// Without its goal, so that no win cuts a move short.
    pub game: Game<'a>,
    traffic: Vec<Traffic>,
    /// The facts at the start, without any block.
    pub first: WideFacts,
    /// The things that play might change.
    pub changing: WideFacts,
    /// Whether the walker or a block might face the edge of the map.
    pub meets_edge: bool,
    has_several_blocks: bool,
    /// The cells whose steps are to be tried.
    open: Vec<Spot>,
    budget: &'a Budget,
}

impl<'a> Playfield<'a> {
    pub fn new(game: Game<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        Playfield::starting_from(game, &game.starting_state(), budget)
    }

    /// For the rest of a game, with `state` as its start.
    pub fn starting_from(game: Game<'a>, state: &State, budget: &'a Budget) -> Result<Self, Stop> {
        let mut field = Playfield {
            game: game.without_goal(),
            traffic: budget.filled(Traffic::default(), game.grid.bytes().len())?,
            first: state.facts.clone().with_pieces(&[], &[]),
            changing: WideFacts::empty(game.things),
            meets_edge: false,
            has_several_blocks: state.facts.blocks().len() > 1,
            open: Vec::new(),
            budget,
        };
        for &block in state.facts.blocks() {
            field.note(block, |cell| {
                (cell.block_enters, cell.block_rests, cell.block_starts) = (true, true, true)
            })?;
        }
        for (_, start) in state.present() {
            field.rest_at(start)?;
        }
        let (mut known, mut known_plates) = (field.changing.clone(), field.plates_in_use());
        while !field.open.is_empty() {
            while let Some(spot) = field.open.pop() {
                field.try_steps_from(spot)?;
            }
            // The tiles that ask for something which has changed since.
            let plates = field.plates_in_use();
            for (index, mark) in game.grid.marks().iter().enumerate() {
                budget.work(2)?;
                let (kind, things) = (game.grid.cell(mark.spot).kind(), game.things.of_mark(index));
                let is_new = |things: ThingRange| field.changing.count(things) != known.count(things);
                if is_new(things)
                    || kind == Kind::Lock && is_new(game.things.small_keys)
                    || kind == Kind::Gate && plates != known_plates
                {
                    field.reopen_around(mark.spot)?;
                }
            }
            (known, known_plates) = (field.changing.clone(), plates);
        }
        Ok(field)
    }

    #[inline]
    pub fn at(&self, spot: Spot) -> Traffic {
        self.traffic[spot as usize]
    }

    /// Between them, these give every way in which the tile at `spot` might act on the walker. The first needs nothing.
    pub fn situations(&self, spot: Spot) -> SmallVec<[Situation; 2]> {
        self.situations_given(spot, self.game.has_several_walkers())
    }

    /// Whether a sliding walker might find a block or another walker in its way on this cell.
    #[inline]
    pub fn may_be_taken(&self, spot: Spot) -> bool {
        self.at(spot).block_rests
            || self.at(spot).walker_rests && self.game.contents.has(Feature::SolidWalkers)
    }

    fn situations_given(&self, spot: Spot, walkers_press_plates: bool) -> SmallVec<[Situation; 2]> {
        let is_pressed = |plate: Traffic| plate.block_enters || walkers_press_plates && plate.walker_enters;
        let (grid, things) = (self.game.grid, self.game.things);
        let free = |facts| Situation { facts, needs_things: false, needs_plates: false };
        let mut all: SmallVec<_> = smallvec![free(self.first.clone())];
        let Some(mark) = grid.mark_at(spot) else { return all };
        let (name, kind) = (grid.marks()[mark].name as usize, grid.cell(spot).kind());
        let small_keys =
            if kind == Kind::Lock { things.small_keys_and_locks(name)[0] } else { ThingRange::default() };
        for range in
            [things.of_mark(mark), small_keys].into_iter().filter(|&range| self.changing.has_any(range))
        {
            let mut facts = self.first.clone();
            for (index, (word, changing)) in
                facts.words_mut().iter_mut().zip(self.changing.words()).enumerate()
            {
                *word ^= changing & range.mask(index);
            }
            all.push(Situation { needs_things: true, ..free(facts) });
        }
        match kind {
            // The small keys in hand at the start may be spent elsewhere.
            Kind::Lock if self.first.has_any(small_keys) => {
                let mut facts = self.first.clone();
                facts.add(small_keys);
                facts.flip(small_keys);
                all.push(free(facts));
            }
            Kind::Hazard => {
                let safe_phase = grid.pattern(grid.marks()[mark]).iter().position(|&live| live == b'0');
                all.extend(safe_phase.map(|phase| free(self.first.clone().with_phase(phase as u16))));
            }
            Kind::Portal | Kind::Warp if self.game.contents.has(Feature::SolidWalkers) => {
                let far_end = self.game.level.far_end(spot);
                all.extend(far_end.map(|taken| free(self.first.clone().with_pieces(&[taken], &[]))));
            }
            Kind::Gate => {
                let plates = self.game.level.wiring.plates(name).iter().copied();
                let pressed: Vec<Spot> = plates.filter(|&plate| is_pressed(self.at(plate))).collect();
                for index in (0..all.len()).filter(|_| !pressed.is_empty()) {
                    let facts = all[index].facts.clone().with_pieces(&[], &pressed);
                    all.push(Situation { facts, needs_plates: true, ..all[index] });
                }
            }
            _ => {}
        }
        all
    }

    /// Whether the step would leave the map, with no thin wall in its way.
    #[inline]
    pub fn faces_edge(&self, at: Spot, heading: Direction) -> bool {
        let grid = self.game.grid;
        grid.cell(grid.stepped(at, heading, 1)) == Cell::OUTSIDE && !grid.has_thin_wall(at, heading)
    }

    /// A count that rises whenever the walker or a block first reaches a plate.
    fn plates_in_use(&self) -> usize {
        let plates = self.game.grid.marks_of(Kind::Plate).map(|plate| self.at(plate.spot));
        plates.map(|plate| usize::from(plate.walker_enters) + usize::from(plate.block_enters)).sum()
    }

    fn try_steps_from(&mut self, at: Spot) -> Result<(), Stop> {
        self.traffic[at as usize].is_open = false;
        let here = self.at(at);
        self.budget.work(16)?;
        for &heading in self.game.rules.moves() {
            if here.walker_rests && self.game.can_leave(at) {
                self.try_step(Approach { at, heading, has_moved: false })?;
            }
            if here.walker_slides.has(heading) {
                self.try_step(Approach { at, heading, has_moved: true })?;
            }
            if here.block_tries.has(heading) {
                self.try_push(at, heading)?;
            }
        }
        Ok(())
    }

    fn try_step(&mut self, approach: Approach) -> Result<(), Stop> {
        let (grid, next) = (self.game.grid, self.game.ahead(approach.at, approach.heading));
        self.meets_edge |= self.faces_edge(approach.at, approach.heading);
        if !grid.cell(next).kind().is_listed() {
            return self.try_step_with::<Held>(approach, next, &0).map(drop);
        }
        self.budget.work(16)?;
        for Situation { facts, .. } in self.situations(next) {
            let Some(after) = self.try_step_with(approach, next, &facts)? else { continue };
            let words = self.changing.words_mut().iter_mut().zip(facts.words()).zip(after.words());
            words.for_each(|((changing, before), after)| *changing |= before ^ after);
        }
        Ok(())
    }

    /// The facts after the step, if the walker enters the `next` cell.
    #[inline(always)]
    fn try_step_with<F: Facts>(
        &mut self,
        approach: Approach,
        next: Spot,
        facts: &F,
    ) -> Result<Option<F>, Stop> {
        let (game, Approach { at, heading, has_moved }) = (self.game, approach);
        let (mut walker, mut tally, mut enters) =
            (Walker { at, heading, facts: facts.clone() }, Tally::default(), false);
        let progress = game
            .advance(&mut walker, &mut tally, |event, _| enters |= matches!(event, Event::Entering { .. }));
        let may_meet_block = enters && self.at(next).block_rests;
        if may_meet_block && !(has_moved && game.rules.push == Push::Kick) {
            self.note(next, |cell| cell.block_tries.add(heading))?;
        }
        if has_moved && (progress == Progress::Stays || enters && self.may_be_taken(next)) {
            rests_when_stopped(&game, at).try_for_each(|rest| self.rest_at(rest))?;
        }
        if !enters || self.at(next).is_jammed() {
            return Ok(None);
        }
        self.traffic[next as usize].walker_enters = true;
        self.traffic[walker.at as usize].walker_enters = true;
        if progress == Progress::Sliding {
            self.note(walker.at, |cell| cell.walker_slides.add(walker.heading))?;
        } else if game.conclude(&mut walker, progress, tally, ignore_events).end == End::Rest {
            self.rest_at(walker.at)?;
        }
        Ok(Some(walker.facts))
    }

    fn try_push(&mut self, at: Spot, heading: Direction) -> Result<(), Stop> {
        let (game, next) = (self.game, self.game.ahead(at, heading));
        let cell = game.grid.cell(next);
        self.meets_edge |= self.faces_edge(at, heading);
        let falls_off = cell == Cell::OUTSIDE && game.rules.edge == Edge::Deadly;
        // The walker may press a plate while it waits for the block.
        let situations = self.situations_given(next, true);
        let stops = |Situation { facts, .. }| {
            game.grid.is_walled(at, heading, next)
                || !falls_off && game.blocks_block(next, cell, &Walker { at: 0, heading, facts })
        };
        let stopped: SmallVec<[bool; 4]> = situations.into_iter().map(stops).collect();
        self.budget.work(16)?;
        // Round a wrapping edge, a block comes to the walker's back.
        if stopped.contains(&true)
            || self.has_several_blocks && self.at(next).block_rests
            || game.has_several_walkers() && self.at(next).walker_rests
            || game.rules.edge == Edge::Wrap
        {
            self.rest_block(at)?;
        }
        if !stopped.contains(&false) {
            return Ok(());
        }
        if game.rules.push == Push::Chain && self.at(next).block_rests {
            self.note(next, |cell| cell.block_tries.add(heading))?;
        }
        if self.at(next).is_jammed() {
            return Ok(());
        }
        if self.at(at).is_jammed() {
            self.reopen_around(at)?;
        }
        self.traffic[at as usize].block_leaves.add(heading);
        if falls_off {
            return Ok(());
        }
        self.traffic[next as usize].block_enters = true;
        if cell.kind() == Kind::Hole && !game.is_changed(next, &self.first) {
            self.changing.add(game.things_at(next));
        }
        match cell.kind().has_ground() {
            true if cell.is_ice(game.rules.ground) => self.note(next, |cell| cell.block_tries.add(heading)),
            true => self.rest_block(next),
            false => Ok(()),
        }
    }

    fn rest_block(&mut self, spot: Spot) -> Result<(), Stop> {
        let is_known = std::mem::replace(&mut self.traffic[spot as usize].block_rests, true);
        if is_known { Ok(()) } else { self.reopen_around(spot) }
    }

    fn rest_at(&mut self, spot: Spot) -> Result<(), Stop> {
        if self.game.has_several_walkers() && !self.at(spot).walker_rests {
            self.reopen_around(spot)?;
        }
        self.note(spot, |cell| (cell.walker_enters, cell.walker_rests) = (true, true))
    }

    /// Changes what is known of a cell. If that is news, its steps are to be tried.
    #[inline(always)]
    fn note(&mut self, spot: Spot, change: impl FnOnce(&mut Traffic)) -> Result<(), Stop> {
        let before = self.at(spot);
        change(&mut self.traffic[spot as usize]);
        if self.at(spot) == before { Ok(()) } else { self.reopen(spot) }
    }

    fn reopen(&mut self, spot: Spot) -> Result<(), Stop> {
        let was_open = std::mem::replace(&mut self.traffic[spot as usize].is_open, true);
        if was_open { Ok(()) } else { self.budget.push(&mut self.open, spot) }
    }

    /// Has the steps onto `spot` tried again.
    fn reopen_around(&mut self, spot: Spot) -> Result<(), Stop> {
        self.game.rules.moves().iter().try_for_each(|&heading| self.reopen(self.game.ahead(spot, heading)))
    }
}
