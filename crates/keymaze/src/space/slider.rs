//! Moves at speed: the outcomes of [`Game::play`], without visiting every cell.
//!
//! Exact, because the two shortcuts skip only what is known. Nothing happens on bare ice, so a
//! bitboard carries the walker to the last bare cell before anything else. And the rest of a move
//! depends only on the [`Walker`], so a long move looks that up at checkpoints: a chain of arrows that
//! every move enters is followed once. Every other cell goes through [`Game::advance`].

use rustc_hash::FxHashMap;

use super::bare_ice::BareIce;
use crate::level::Spot;
use crate::limits::{Budget, Stop};
use crate::play::{Event, Facts, Game, LoopDetector, Loss, Outcome, Progress, Tally, Walker, ignore_events};

/// A move that takes more strides than this starts to use checkpoints.
const SHORT_MOVE: usize = 16;

/// The rest of a leg from a checkpoint, and the walker at its end.
struct Remainder<F> {
    progress: Progress,
    tally: Tally,
    walker: Walker<F>,
}

pub(crate) struct Slider<'a, F> {
    game: Game<'a>,
    budget: &'a Budget,
    pub bare_ice: BareIce,
    /// The sorted spots of listed tiles that divide a move into legs.
    pauses: Vec<Spot>,
    checkpoints: FxHashMap<Walker<F>, Remainder<F>>,
}

impl<'a, F: Facts> Slider<'a, F> {
    pub fn new(game: Game<'a>, pauses: Vec<Spot>, budget: &'a Budget) -> Result<Self, Stop> {
        let bare_ice = BareIce::new(game.level, budget)?;
        Ok(Slider { game, budget, bare_ice, pauses, checkpoints: FxHashMap::default() })
    }

    /// Makes a whole move. `events` hears of what happens at the pauses, and of a jump at the move's end.
    #[inline]
    pub fn play(&mut self, walker: &mut Walker<F>, mut events: impl FnMut(Event)) -> Result<Outcome, Stop> {
        let mut events = |event: Event, _: &Walker<F>| events(event);
        let (mut tally, mut loops) = (Tally::default(), LoopDetector::new());
        let mut progress = self.game.begin(walker, &mut events);
        while progress == Progress::Sliding {
            progress = self.leg(walker, &mut tally)?;
            if progress == Progress::Sliding {
                self.budget.work(4)?;
                progress = self.game.advance(walker, &mut tally, &mut events);
            }
            if progress == Progress::Sliding && loops.repeats(walker) {
                progress = Progress::Lost(Loss::Endless);
            }
        }
        if progress == Progress::TooLong {
            return Err(Stop::LongMove);
        }
        if !walker.facts.blocks().is_empty() {
            self.budget.work(tally.block_steps as usize + walker.facts.blocks().len() / 4)?;
        }
        if !walker.facts.other_walkers().is_empty() {
            self.budget.work(tally.cells as usize + walker.facts.other_walkers().len())?;
        }
        Ok(self.game.conclude(walker, progress, tally, events))
    }

    /// Takes the walker on until its move ends, or until it faces a pause and is still `Sliding`.
    #[inline(always)]
    pub fn leg(&mut self, walker: &mut Walker<F>, tally: &mut Tally) -> Result<Progress, Stop> {
        for _ in 0..SHORT_MOVE {
            if let Some(progress) = self.stride(walker, tally) {
                return Ok(progress);
            }
        }
        self.long_leg(walker, tally)
    }

    /// Crosses some bare ice and then one more cell. Gives the leg's end, unless it goes on.
    #[inline(always)]
    fn stride(&self, walker: &mut Walker<F>, tally: &mut Tally) -> Option<Progress> {
        let (grid, heading) = (self.game.grid, walker.heading);
        let mut bare = self.bare_ice.ahead(walker.at, heading);
        if !walker.facts.blocks().is_empty() || !walker.facts.other_walkers().is_empty() {
            let is_free = |&steps: &u32| {
                let spot = grid.stepped(walker.at, heading, steps);
                !walker.facts.has_block(spot) && !self.game.has_solid_walker(spot, &walker.facts)
            };
            bare = (1..=bare).take_while(is_free).count() as u32;
        }
        walker.at = grid.stepped(walker.at, heading, bare);
        tally.enter(bare, bare.into());
        if !self.pauses.is_empty() && self.faces_pause(walker) {
            return Some(Progress::Sliding);
        }
        Some(self.game.advance(walker, tally, ignore_events))
            .filter(|&progress| progress != Progress::Sliding)
    }

    #[inline(always)]
    fn faces_pause(&self, walker: &Walker<F>) -> bool {
        let (grid, next) = (self.game.grid, self.game.ahead(walker.at, walker.heading));
        grid.cell(next).kind().is_listed()
            && self.pauses.binary_search(&next).is_ok()
            && !grid.is_walled(walker.at, walker.heading, next)
    }

    #[cold]
    fn long_leg(&mut self, walker: &mut Walker<F>, tally: &mut Tally) -> Result<Progress, Stop> {
        // A table holds up to twice its entries, and its old self too while it grows.
        let entry_size = 3 * size_of::<(Walker<F>, Remainder<F>)>()
            + 2 * (size_of_val(walker.facts.words()) + size_of_val(walker.facts.blocks()));
        let (mut passed, mut loops) = (Vec::new(), LoopDetector::new());
        let progress = loop {
            if let Some(progress) = self.stride(walker, tally) {
                break progress;
            }
            self.budget.work(1)?;
            if loops.repeats(walker) {
                break Progress::Lost(Loss::Endless);
            }
            if is_checkpoint(walker.at) {
                if let Some(rest) = self.checkpoints.get(walker) {
                    *tally = *tally + rest.tally;
                    walker.clone_from(&rest.walker);
                    break rest.progress;
                }
                self.budget.charge(entry_size)?;
                self.budget.push(&mut passed, (walker.clone(), *tally))?;
            }
        };
        self.checkpoints.try_reserve(passed.len()).map_err(|_| self.budget.allocation_failed())?;
        self.budget.refund(passed.capacity() * size_of::<(Walker<F>, Tally)>());
        for (checkpoint, before) in passed {
            self.checkpoints
                .insert(checkpoint, Remainder { progress, tally: *tally - before, walker: walker.clone() });
        }
        Ok(progress)
    }
}

/// One spot in 64, scattered so that no path of any length avoids them by its shape.
fn is_checkpoint(spot: Spot) -> bool {
    let mixed = spot.wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 26 == 0
}
