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
use crate::play::{Event, Facts, Game, LoopDetector, Loss, Outcome, Progress, Walker, ignore_events};

/// A move that takes more strides than this starts to use checkpoints.
const SHORT_MOVE: usize = 16;

/// A move, or the part of one up to a pause.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    /// Still `Sliding` where the walker faces a pause.
    pub progress: Progress,
    pub cells: u32,
}

pub(crate) struct Slider<'a, F> {
    game: Game<'a>,
    budget: &'a Budget,
    pub bare_ice: BareIce,
    /// The sorted spots of listed tiles before which a leg ends, even though the move goes on.
    pauses: Vec<Spot>,
    /// For a walker at a checkpoint: the rest of its leg, and the walker at the end of that.
    checkpoints: FxHashMap<Walker<F>, (Leg, Walker<F>)>,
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
        let (mut cells, mut loops) = (0u32, LoopDetector::new());
        let mut progress = self.game.begin(walker, &mut events);
        while progress == Progress::Sliding {
            let leg = self.leg(walker)?;
            (progress, cells) = (leg.progress, cells.saturating_add(leg.cells));
            if progress == Progress::Sliding {
                self.budget.work(4)?;
                progress = self.game.advance(walker, &mut cells, &mut events);
            }
            if progress == Progress::Sliding && loops.repeats(walker) {
                progress = Progress::Lost(Loss::Endless);
            }
        }
        Ok(self.game.conclude(walker, progress, cells, events))
    }

    /// Takes the walker on until its move ends or it faces a pause.
    #[inline(always)]
    pub fn leg(&mut self, walker: &mut Walker<F>) -> Result<Leg, Stop> {
        let mut leg = Leg { progress: Progress::Sliding, cells: 0 };
        for _ in 0..SHORT_MOVE {
            if !self.stride(walker, &mut leg) {
                return Ok(leg);
            }
        }
        self.long_leg(walker, leg)
    }

    /// Crosses some bare ice and then one more cell. Says whether the leg goes on.
    #[inline(always)]
    fn stride(&self, walker: &mut Walker<F>, leg: &mut Leg) -> bool {
        let bare = self.bare_ice.ahead(walker.at, walker.heading);
        walker.at = self.game.grid.stepped(walker.at, walker.heading, bare);
        leg.cells = leg.cells.saturating_add(bare);
        if !self.pauses.is_empty() && self.is_pause(self.game.ahead(walker)) {
            return false;
        }
        leg.progress = self.game.advance(walker, &mut leg.cells, ignore_events);
        leg.progress == Progress::Sliding
    }

    #[inline]
    fn is_pause(&self, spot: Spot) -> bool {
        self.game.grid.cell(spot).kind().is_listed() && self.pauses.binary_search(&spot).is_ok()
    }

    #[cold]
    fn long_leg(&mut self, walker: &mut Walker<F>, mut leg: Leg) -> Result<Leg, Stop> {
        let (mut passed, mut loops) = (Vec::new(), LoopDetector::new());
        while self.stride(walker, &mut leg) {
            self.budget.work(1)?;
            if loops.repeats(walker) {
                leg.progress = Progress::Lost(Loss::Endless);
                break;
            }
            if is_checkpoint(walker.at) {
                if let Some((rest, end)) = self.checkpoints.get(walker) {
                    leg = Leg { cells: leg.cells.saturating_add(rest.cells), ..*rest };
                    walker.clone_from(end);
                    break;
                }
                self.budget.push(&mut passed, (walker.clone(), leg.cells))?;
            }
        }
        // A table holds up to twice its entries, and its old self too while it grows.
        let entry_size = 3 * size_of::<(Walker<F>, Leg, Walker<F>)>() + 2 * size_of_val(walker.facts.words());
        self.budget.charge(passed.len() * entry_size)?;
        self.checkpoints.try_reserve(passed.len()).map_err(|_| Stop::Memory)?;
        self.budget.refund(passed.capacity() * size_of::<(Walker<F>, u32)>());
        for (checkpoint, cells_before) in passed {
            self.checkpoints
                .insert(checkpoint, (Leg { cells: leg.cells - cells_before, ..leg }, walker.clone()));
        }
        Ok(leg)
    }
}

/// One spot in 64, scattered so that no path of any length avoids them by its shape.
fn is_checkpoint(spot: Spot) -> bool {
    let mixed = spot.wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 26 == 0
}
