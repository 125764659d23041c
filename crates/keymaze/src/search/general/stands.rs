//! Where a block stands, with the side of it that the walker is on. A block in a doorway has two such *stands*, and the
//! walker cannot change between them while the block stays.

use super::relaxed_level::is_stepwise;
use crate::graph::{Cuts, Playfield};
use crate::level::Spot;
use crate::limits::{Budget, Stop};

pub(super) struct Stands<'a> {
    /// `None` where a push may leave the walker far from the block, so that a cell has only one stand.
    cuts: Option<Cuts<'a>>,
    /// The first stand of each spot, and then their number. A cell that no block can come to has none.
    first: Vec<u32>,
}

impl<'a> Stands<'a> {
    pub fn new(field: &Playfield<'_>, budget: &'a Budget) -> Result<Self, Stop> {
        let game = &field.game;
        let has_sides = is_stepwise(game) && !game.grid.blocks().is_empty();
        let mut cuts = has_sides.then(|| Cuts::new(field, budget)).transpose()?;
        cuts.iter_mut().try_for_each(|cuts| cuts.search(game.start(), |_| false))?;
        let mut first = budget.filled(0, game.grid.bytes().len() + 1)?;
        for spot in 0..game.grid.bytes().len() {
            let pockets = || cuts.as_ref().map_or(0, |cuts| cuts.pockets(spot as Spot).count() as u32);
            first[spot + 1] =
                first[spot] + if field.at(spot as Spot).block_enters { 1 + pockets() } else { 0 };
        }
        Ok(Stands { cuts, first })
    }

    pub fn len(&self) -> usize {
        self.first.last().map_or(0, |&len| len as usize)
    }

    #[inline]
    pub fn all_of(&self, block: Spot) -> std::ops::Range<usize> {
        self.first[block as usize] as usize..self.first[block as usize + 1] as usize
    }

    /// For a cell that a block can come to.
    #[inline]
    pub fn of(&self, block: Spot, walker: Spot) -> usize {
        let all = self.all_of(block);
        all.start + self.cuts.as_ref().filter(|_| all.len() > 1).map_or(0, |cuts| cuts.side(block, walker))
    }
}
