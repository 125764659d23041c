//! The moves that meet no block, worked out once for each cell and direction.
//!
//! Among a few blocks, most moves touch none. Play a move on the map without its blocks. If every cell
//! that it enters or faces is of a kind that no fact changes, then it has that same outcome in every
//! state with no block on those cells, and changes no fact itself.
//!
//! It is apart from the graph's fixed moves, which no block can meet. Without it, real games of blocks on ice take 2.7
//! times as long.

use crate::level::{Cell, Contents, Direction, Edge, Feature, Held, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Event, Game, Outcome, Walker};

/// With a phase every move changes a fact. Flipping mirrors could make the trial of a move a long one.
const HANDLES: Contents =
    Contents::VERSION_3.without(&[Feature::Phases, Feature::FlippingMirrors, Feature::SeveralWalkers]);

/// Each move keeps a bit for each spot, which is too much on a larger map.
const MAX_SPOTS: usize = 2048;

#[derive(Clone, Copy)]
enum Entry {
    NotYetPlayed,
    DependsOnFacts,
    /// With where the walker ends, and the index of the move's first word in `touched`.
    Clear(Outcome, Spot, u32),
}

pub(super) struct ClearMoves {
    /// For each spot and direction.
    entries: Vec<Entry>,
    /// For each clear move, a bit for each cell that it enters or faces.
    touched: Vec<u64>,
}

impl ClearMoves {
    /// `None` where the level has no blocks, is not handled, or is too large.
    pub fn new(game: &Game<'_>, budget: &Budget) -> Result<Option<Self>, Stop> {
        let (contents, spots) = (game.contents, game.grid.bytes().len());
        if !HANDLES.covers(contents) || !contents.has(Feature::Blocks) || spots > MAX_SPOTS {
            return Ok(None);
        }
        let entries = budget.filled(Entry::NotYetPlayed, spots * Direction::ALL.len())?;
        Ok(Some(ClearMoves { entries, touched: Vec::new() }))
    }

    /// The outcome of a move and where it ends, if it is clear with these `blocks`.
    #[inline(always)]
    pub fn get(
        &mut self,
        game: &Game<'_>,
        (at, heading): (Spot, Direction),
        blocks: &[Spot],
        budget: &Budget,
    ) -> Result<Option<(Outcome, Spot)>, Stop> {
        let index = at as usize * Direction::ALL.len() + heading as usize;
        if matches!(self.entries[index], Entry::NotYetPlayed) {
            self.entries[index] = self.play(game, at, heading, budget)?;
        }
        let Entry::Clear(outcome, end, first) = self.entries[index] else { return Ok(None) };
        let is_touched = |block: Spot| self.touched[(first + block / 64) as usize] >> (block % 64) & 1;
        Ok((blocks.iter().fold(0, |any, &block| any | is_touched(block)) == 0).then_some((outcome, end)))
    }

    #[cold]
    fn play(
        &mut self,
        game: &Game<'_>,
        at: Spot,
        heading: Direction,
        budget: &Budget,
    ) -> Result<Entry, Stop> {
        let (first, words) = (self.touched.len(), game.grid.bytes().len().div_ceil(64));
        budget.reserve(&mut self.touched, words)?;
        self.touched.resize(first + words, 0);
        let (mut walker, mut is_clear) = (Walker::<Held> { at, heading, facts: 0 }, true);
        let outcome = game.without_goal().play(&mut walker, |event, _| {
            if let Event::Entering { spot, .. } | Event::Blocked(spot) = event {
                is_clear &= is_unchanging(game, game.grid.cell(spot));
                self.touched[first + spot as usize / 64] |= 1 << (spot % 64);
            }
        });
        budget.work(outcome.tally.cells as usize)?;
        Ok(if is_clear { Entry::Clear(outcome, walker.at, first as u32) } else { Entry::DependsOnFacts })
    }
}

/// Whether it does the same to the walker in every state, and cannot be where a game is won.
pub(crate) fn is_unchanging(game: &Game<'_>, cell: Cell) -> bool {
    use Kind::*;
    match cell.kind() {
        Wall => cell != Cell::OUTSIDE || game.rules.edge != Edge::Exit,
        kind => {
            matches!(kind, Ground | Pit | Start | Arrow | Mirror | OneWay | Portal | Warp | Target | Plate)
        }
    }
}
