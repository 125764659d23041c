//! Moves at speed: the outcomes of [`Game::play`], without visiting every cell.
//!
//! Exact, because the two shortcuts skip only what is known. Nothing happens on bare ice, so a
//! bitboard carries the walker to the last bare cell before anything else. And the rest of a move
//! depends only on the walker's cell, heading and holdings, so a long move looks those up at
//! checkpoints: a chain of arrows that every move enters is followed once. Every other cell goes
//! through [`Game::advance`].

use rustc_hash::FxHashMap;

use super::bare_ice::BareIce;
use crate::level::Spot;
use crate::limits::Budget;
use crate::play::{Game, LoopWatch, Outcome, Progress, State, Walker};
use crate::{Direction, Loss, Stop};

/// A move that takes more strides than this starts to use checkpoints.
const SHORT_MOVE: usize = 16;

/// A move, or the part of one up to a pause.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub walker: Walker,
    pub progress: Progress,
    pub cells: u32,
}

pub(crate) struct Slider<'a> {
    game: &'a Game<'a>,
    budget: &'a Budget,
    pub(super) bare: BareIce,
    /// Sorted spots at which a leg ends even though the move goes on.
    pauses: Vec<Spot>,
    checkpoints: FxHashMap<Walker, Leg>,
}

impl<'a> Slider<'a> {
    pub fn new(game: &'a Game<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        Slider::pausing_at(Vec::new(), game, budget)
    }

    /// A slider for [`play_noting`](Self::play_noting).
    pub fn noting_marks(game: &'a Game<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        budget.charge(size_of::<Spot>() * game.grid.marks().len())?;
        Slider::pausing_at(game.grid.marks().iter().map(|mark| mark.spot).collect(), game, budget)
    }

    pub(super) fn pausing_at(
        pauses: Vec<Spot>,
        game: &'a Game<'a>,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        Ok(Slider {
            game,
            budget,
            bare: BareIce::new(game.level, budget)?,
            pauses,
            checkpoints: FxHashMap::default(),
        })
    }

    #[inline]
    pub fn play(&mut self, from: State, direction: Direction) -> Result<Outcome, Stop> {
        let walker = Walker::leaving(from, direction);
        let leg = match self.game.can_leave(from.at) {
            true => self.leg(walker)?,
            false => Leg { walker, progress: Progress::Blocked, cells: 0 },
        };
        Ok(self.game.conclude(leg.walker, leg.progress, leg.cells))
    }

    /// Makes a move, and notes each listed tile that the walker comes to stand on: so a portal's twin in
    /// place of the portal. Also gives the last cell before the move is concluded.
    pub fn play_noting(
        &mut self,
        from: State,
        direction: Direction,
        noted: &mut Vec<Spot>,
    ) -> Result<(Outcome, Spot), Stop> {
        let progress = if self.game.can_leave(from.at) { Progress::Sliding } else { Progress::Blocked };
        let mut whole = Leg { walker: Walker::leaving(from, direction), progress, cells: 0 };
        let mut loops = LoopWatch::new(whole.walker);
        while whole.progress == Progress::Sliding {
            self.budget.work(4)?;
            let leg = self.leg(whole.walker)?;
            whole = Leg { cells: whole.cells.saturating_add(leg.cells), ..leg };
            if leg.cells > 0 && self.is_pause(leg.walker.at) {
                self.budget.push(noted, leg.walker.at)?;
            }
            if whole.progress == Progress::Sliding && loops.repeats(whole.walker) {
                whole.progress = Progress::Lost(Loss::Endless);
            }
        }
        Ok((self.game.conclude(whole.walker, whole.progress, whole.cells), whole.walker.at))
    }

    /// Takes the walker on until its move ends or it enters a pause.
    #[inline(always)]
    pub(super) fn leg(&mut self, walker: Walker) -> Result<Leg, Stop> {
        let mut leg = Leg { walker, progress: Progress::Sliding, cells: 0 };
        for _ in 0..SHORT_MOVE {
            if !self.stride(&mut leg) {
                return Ok(leg);
            }
        }
        self.long_leg(leg)
    }

    /// Crosses some bare ice and then one more cell. Says whether the leg goes on.
    #[inline(always)]
    fn stride(&self, leg: &mut Leg) -> bool {
        let walker = &mut leg.walker;
        let bare = self.bare.ahead(walker.at, walker.heading);
        walker.at = walker.at.wrapping_add(bare.wrapping_mul(self.game.steps[walker.heading as usize]));
        leg.cells += bare;
        leg.progress = self.game.advance(walker, |_| leg.cells += 1);
        leg.progress == Progress::Sliding && !self.is_pause(walker.at)
    }

    #[inline]
    pub(super) fn is_pause(&self, spot: Spot) -> bool {
        self.game.grid.cell(spot).kind().is_listed() && self.pauses.binary_search(&spot).is_ok()
    }

    #[cold]
    fn long_leg(&mut self, mut leg: Leg) -> Result<Leg, Stop> {
        let (mut passed, mut loops) = (Vec::new(), LoopWatch::new(leg.walker));
        while self.stride(&mut leg) {
            self.budget.work(1)?;
            if loops.repeats(leg.walker) {
                leg.progress = Progress::Lost(Loss::Endless);
                break;
            }
            if is_checkpoint(leg.walker.at) {
                if let Some(rest) = self.checkpoints.get(&leg.walker) {
                    leg = Leg { cells: leg.cells.saturating_add(rest.cells), ..*rest };
                    break;
                }
                self.budget.push(&mut passed, (leg.walker, leg.cells))?;
            }
        }
        // A table holds up to twice its entries, and its old self too while it grows.
        self.budget.charge(passed.len() * 3 * size_of::<(Walker, Leg)>())?;
        self.checkpoints.try_reserve(passed.len()).map_err(|_| Stop::Memory)?;
        self.budget.refund(passed.capacity() * size_of::<(Walker, u32)>());
        self.checkpoints.extend(
            passed.into_iter().map(|(walker, before)| (walker, Leg { cells: leg.cells - before, ..leg })),
        );
        Ok(leg)
    }
}

/// One spot in 64, scattered so that no path of any length avoids them by its shape.
fn is_checkpoint(spot: Spot) -> bool {
    let mixed = spot.wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 26 == 0
}
