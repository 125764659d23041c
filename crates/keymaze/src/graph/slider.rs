//! Moves at speed: the outcomes of [`Game::play`], without visiting every cell.
//!
//! Exact, because the two shortcuts skip only what is known. Nothing happens on bare ice, so a
//! bitboard carries the walker to the last bare cell before anything else. And the rest of a move
//! depends only on the walker's cell, heading and holdings, so a long move looks those up at
//! checkpoints: a chain of arrows that every move enters is followed once. Every other cell goes
//! through [`Game::advance`].

use rustc_hash::FxHashMap;
use wide::u8x16;

use crate::level::{Cell, Spot};
use crate::limits::Budget;
use crate::play::{Game, LoopWatch, Outcome, Progress, State, Walker};
use crate::{Direction, Ground, Kind, Loss, Stop};

/// A move that takes more strides than this starts to use checkpoints.
const SHORT_MOVE: usize = 16;

/// Lower maps have no vertical bitboard, which would be mostly padding.
const MIN_HEIGHT: usize = 6;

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
    /// A bit for each spot that is not bare ice.
    rows: Vec<u64>,
    /// The same bits, a word for each column of each band of 64 rows.
    columns: Vec<u64>,
    /// Sorted spots at which a leg ends even though the move goes on.
    pauses: Vec<Spot>,
    checkpoints: FxHashMap<Walker, Leg>,
}

impl<'a> Slider<'a> {
    pub fn new(game: &'a Game<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        Slider::pausing_at(Vec::new(), game, budget)
    }

    pub(super) fn pausing_at(
        pauses: Vec<Spot>,
        game: &'a Game<'a>,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (bytes, stride) = (game.grid.bytes(), game.grid.stride());
        let grounds = [Some(Ground::Ice), (game.level.rules().ground != Ground::Ice).then_some(Ground::Ice)];
        let bare = grounds.map(|ground| Cell::plain(Kind::Ground, ground).0);
        let mut rows = budget.filled(u64::MAX, bytes.len().div_ceil(64))?;
        for (word, cells) in rows.iter_mut().zip(bytes.chunks(64)) {
            *word = !bare_bits(cells, bare);
        }
        let bands = if game.grid.height() < MIN_HEIGHT { 0 } else { (game.grid.height() + 2).div_ceil(64) };
        let mut columns = budget.filled(u64::MAX, bands * stride)?;
        for (words, band) in columns.chunks_mut(stride).zip(bytes.chunks(64 * stride)) {
            clear_bare_bits(words, band, bare);
        }
        Ok(Slider { game, budget, rows, columns, pauses, checkpoints: FxHashMap::default() })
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

    /// Takes the walker on until its move ends or it enters a pause.
    #[inline]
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
        let bare = self.bare_ahead(walker.at, walker.heading);
        walker.at = walker.at.wrapping_add(bare.wrapping_mul(self.game.steps[walker.heading as usize]));
        leg.cells += bare;
        leg.progress = self.game.advance(walker, |_| leg.cells += 1);
        leg.progress == Progress::Sliding && !self.is_pause(walker.at)
    }

    #[inline]
    pub(super) fn is_pause(&self, spot: Spot) -> bool {
        self.game.grid.cell(spot).kind().is_listed() && self.pauses.binary_search(&spot).is_ok()
    }

    /// How many cells of bare ice lie ahead, counted only within one word of a bitboard.
    #[inline(always)]
    pub(super) fn bare_ahead(&self, from: Spot, heading: Direction) -> u32 {
        let stride = self.game.grid.stride() as u32;
        let column_word = |row: u32| {
            self.columns.get((row / 64 * stride + from % stride) as usize).map_or(!0, |&word| word)
        };
        // Each shift brings in a set bit, where the count ends if the word does.
        let forward = |word: u64, next: u32| (!(!word >> (next % 64))).trailing_zeros();
        let backward = |word: u64, next: u32| (!(!word << (63 - next % 64))).leading_zeros();
        match heading {
            Direction::Right => forward(self.rows[(from + 1) as usize / 64], from + 1),
            Direction::Left => backward(self.rows[(from - 1) as usize / 64], from - 1),
            Direction::Down => forward(column_word(from / stride + 1), from / stride + 1),
            Direction::Up => backward(column_word(from / stride - 1), from / stride - 1),
            _ => 0,
        }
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

/// A bit for each of up to 64 cells that is one of `bare`.
fn bare_bits(cells: &[u8], bare: [u8; 2]) -> u64 {
    let (whole, rest) = cells.as_chunks::<16>();
    let tail = rest.iter().rev().fold(0, |bits, cell| bits << 1 | u64::from(bare.contains(cell)));
    whole.iter().rev().fold(tail, |bits, &lanes| {
        let [first, second] = bare.map(|byte| u8x16::from_array(lanes).simd_eq(u8x16::splat(byte)));
        bits << 16 | u64::from((first | second).to_bitmask())
    })
}

/// Clears bit `row` of `words[column]` for each bare cell in a band of rows, eight rows at a time.
fn clear_bare_bits(words: &mut [u64], band: &[u8], [first, second]: [u8; 2]) {
    let stride = words.len();
    let mut eighths = vec![0u8; stride];
    for (index, rows) in band.chunks(8 * stride).enumerate() {
        eighths.fill(0);
        for (bit, row) in rows.chunks(stride).enumerate() {
            for (eighth, &cell) in eighths.iter_mut().zip(row) {
                *eighth |= if cell == first || cell == second { 1 << bit } else { 0 };
            }
        }
        words.iter_mut().zip(&eighths).for_each(|(word, &eighth)| *word ^= u64::from(eighth) << (8 * index));
    }
}
