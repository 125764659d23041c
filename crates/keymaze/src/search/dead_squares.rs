//! Dead squares: the cells from which no block can reach a target, even by every step that the [`Playfield`] allows.
//!
//! A block on a dead square is no loss in itself, since it may be spare, or something to stop against.
//! A state is hopeless only where fewer blocks than there are targets stand on live squares.

use super::unsolvable::Unsolvable;
use crate::graph::{Playfield, flood_fill};
use crate::level::{Level, Position, Spot};
use crate::limits::{Budget, Limits, Stop};
use crate::play::{Facts, Game, WideFacts};

pub(super) struct DeadSquares {
    is_live: Vec<bool>,
    targets: usize,
}

impl DeadSquares {
    /// `None` where the level has no targets.
    pub fn new(game: Game<'_>, budget: &Budget) -> Result<Option<Self>, Stop> {
        if game.level.wiring.targets.is_empty() {
            return Ok(None);
        }
        let dead_squares = budget.scoped(|| DeadSquares::of(&Playfield::new(game, budget)?, budget))?;
        budget.charge(dead_squares.is_live.len())?;
        Ok(Some(dead_squares))
    }

    fn of(field: &Playfield<'_>, budget: &Budget) -> Result<Self, Stop> {
        let (game, targets) = (&field.game, &field.game.level.wiring.targets);
        let came_from = |to: Spot| {
            let behind = game.rules.moves().iter().map(move |&way| (game.ahead(to, way.opposite()), way));
            behind.filter(|&(from, way)| field.at(from).block_leaves.has(way)).map(|(from, _)| from)
        };
        let is_live = flood_fill(game.grid.bytes().len(), targets.iter().copied(), came_from, budget)?;
        Ok(DeadSquares { is_live, targets: targets.len() })
    }

    /// Whether the `facts` have too few blocks left that can reach a target.
    pub fn is_hopeless(&self, facts: &WideFacts) -> bool {
        facts.blocks().iter().filter(|&&block| self.is_live[block as usize]).count() < self.targets
    }
}

/// The proof that the targets cannot all be covered, where the dead squares give one.
pub(super) fn too_few_in_reach(field: &Playfield<'_>, budget: &Budget) -> Result<Option<Unsolvable>, Stop> {
    let (blocks, targets) = (field.game.grid.blocks(), &field.game.level.wiring.targets);
    let Some(spare) = blocks.len().checked_sub(targets.len()).filter(|_| !targets.is_empty()) else {
        return Ok(None);
    };
    if let Some(&target) = targets.iter().find(|&&target| !field.at(target).block_enters) {
        return Ok(Some(Unsolvable::TargetUnreachable(target)));
    }
    let DeadSquares { is_live, .. } = budget.scoped(|| DeadSquares::of(field, budget))?;
    Ok(blocks
        .iter()
        .filter(|&&block| !is_live[block as usize])
        .nth(spare)
        .map(|&block| Unsolvable::DeadBlock(block)))
}

/// The dead squares that a block might be pushed onto, in reading order. There are none where a block is spare.
pub fn block_traps(level: &Level, limits: &Limits) -> Result<Vec<Position>, Stop> {
    let (grid, budget) = (&level.grid, &Budget::new(limits));
    if grid.blocks().is_empty() || grid.blocks().len() != level.wiring.targets.len() {
        return Ok(Vec::new());
    }
    let field = Playfield::new(Game::new(level), budget)?;
    let DeadSquares { is_live, .. } = DeadSquares::of(&field, budget)?;
    let traps = grid.spots().filter(|&spot| field.at(spot).block_rests && !is_live[spot as usize]);
    Ok(traps.map(|spot| grid.position(spot)).collect())
}
