//! Dead squares: the cells from which no block can reach a target.
//!
//! A block steps onto ground, and only away from ground: that is where the walker or the block that
//! pushes it stands, or where it has slid from. Allowing every such step, whatever else is in the way
//! and whether or not anything would stop the block, takes in all that can happen, on ice too.
//!
//! A block on a dead square is no loss in itself, since it may be spare, or something to stop against.
//! A state is hopeless only where fewer blocks than there are targets stand on live squares.

use crate::graph::flood_fill;
use crate::level::{Contents, Direction, Kind, Level, Position, Spot};
use crate::limits::{Budget, Limits, Stop};
use crate::play::{Facts, Game, WideFacts};
use crate::search::unsolvable::Unsolvable;

const HANDLES: Contents = Contents::VERSION_2;

pub(in crate::search) struct DeadSquares {
    is_live: Vec<bool>,
    targets: usize,
}

impl DeadSquares {
    /// `None` where the level has no targets.
    pub fn new(game: &Game<'_>, budget: &Budget) -> Result<Option<Self>, Stop> {
        let targets = &game.level.wiring.targets;
        if targets.is_empty() || !HANDLES.covers(game.contents) {
            return Ok(None);
        }
        let came_from = |spot: Spot, heading: Direction| {
            Some(game.ahead(spot, heading.opposite())).filter(|&from| can_step(game, from, heading))
        };
        Ok(Some(DeadSquares { is_live: reached(game, targets, came_from, budget)?, targets: targets.len() }))
    }

    /// Whether the `facts` have too few blocks left that can reach a target.
    pub fn is_hopeless(&self, facts: &WideFacts) -> bool {
        facts.blocks().iter().filter(|&&block| self.is_live[block as usize]).count() < self.targets
    }
}

/// The proof that the targets cannot all be covered, where the dead squares give one.
pub(in crate::search) fn out_of_reach(game: &Game<'_>, budget: &Budget) -> Result<Option<Unsolvable>, Stop> {
    let (blocks, targets) = (game.grid.blocks(), &game.level.wiring.targets);
    if blocks.len() < targets.len() {
        return Ok(Some(Unsolvable::TooFewBlocks));
    }
    budget.scoped(|| {
        let Some(DeadSquares { is_live, .. }) = DeadSquares::new(game, budget)? else { return Ok(None) };
        let is_reached = reached_by_blocks(game, budget)?;
        if let Some(&target) = targets.iter().find(|&&target| !is_reached[target as usize]) {
            return Ok(Some(Unsolvable::TargetUnreachable(target)));
        }
        let mut dead = blocks.iter().filter(|&&block| !is_live[block as usize]);
        Ok(dead.nth(blocks.len() - targets.len()).map(|&block| Unsolvable::DeadBlock(block)))
    })
}

/// The dead squares that a block might be pushed onto, in reading order. There are none where a block is spare.
pub fn block_traps(level: &Level, limits: &Limits) -> Result<Vec<Position>, Stop> {
    let (game, grid, budget) = (&Game::new(level), &level.grid, &Budget::new(limits));
    let dead_squares = DeadSquares::new(game, budget)?.filter(|dead| grid.blocks().len() == dead.targets);
    let Some(DeadSquares { is_live, .. }) = dead_squares else { return Ok(Vec::new()) };
    let is_reached = reached_by_blocks(game, budget)?;
    let traps = grid.spots().filter(|&spot| is_reached[spot as usize] && !is_live[spot as usize]);
    Ok(traps.map(|spot| grid.position(spot)).collect())
}

fn reached_by_blocks(game: &Game<'_>, budget: &Budget) -> Result<Vec<bool>, Stop> {
    let goes_to = |spot: Spot, heading| can_step(game, spot, heading).then(|| game.ahead(spot, heading));
    reached(game, game.grid.blocks(), goes_to, budget)
}

/// Whether a block at `spot` could ever step on in this heading, and still be there.
fn can_step(game: &Game<'_>, spot: Spot, heading: Direction) -> bool {
    let grid = game.grid;
    let bears_block = |spot: Spot| {
        let kind = grid.cell(spot).kind();
        kind.has_ground() && !matches!(kind, Kind::Portal | Kind::Warp)
    };
    bears_block(spot) && {
        let (behind, next) = (game.ahead(spot, heading.opposite()), game.ahead(spot, heading));
        bears_block(next)
            && grid.cell(behind).kind().has_ground()
            && !grid.is_walled(behind, heading, spot)
            && !grid.is_walled(spot, heading, next)
    }
}

/// For each spot, whether steps by `neighbour` lead to it from any of `sources`.
fn reached(
    game: &Game<'_>,
    sources: &[Spot],
    neighbour: impl Fn(Spot, Direction) -> Option<Spot>,
    budget: &Budget,
) -> Result<Vec<bool>, Stop> {
    let neighbour = &neighbour;
    let neighbours =
        |spot: Spot| game.rules.moves().iter().filter_map(move |&heading| neighbour(spot, heading));
    flood_fill(game.grid.bytes().len(), sources.iter().copied(), neighbours, budget)
}
