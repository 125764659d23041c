//! The solver for Sokoban: floor, with as many blocks as targets and nothing else that changes.
//!
//! Every block must end on a target. So the goal is one placement of the blocks, from which a search
//! can run backwards; and a pit or a deadly edge, where a block is lost, is as good as a wall.

use fearless_simd::dispatch;

use super::bidirectional_bfs::Unit;
use super::bitboard::Bitboard;
use super::warehouse::{States, Warehouse};
use super::{best_route, race};
use crate::graph::joined_floor;
use crate::level::{Contents, Direction, Feature, Goal, Kind, Objective, Position, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Game, Move};
use crate::search::diagnosis;
use crate::search::incumbent::Incumbent;
use crate::search::unsolvable::{Answer, Unsolvable};

const HANDLES: Contents = {
    use Kind::*;
    Contents::NOTHING
        .with_tiles(&[Ground, Wall, Pit, Start, Exit, Target])
        .with(&[Feature::Blocks, Feature::Costs])
};

/// The most cells, and the most columns, in the rectangle around the floor.
pub(crate) const MAX_CELLS: usize = 512;
pub(crate) const MAX_WIDTH: usize = 63;

/// The search is compiled for each size of bitboard. WebAssembly has only two, to keep its download small.
const HAS_EVERY_SIZE: bool = cfg!(not(target_family = "wasm"));

/// A map may be much larger than its floor, but not past this.
const MAX_SPOTS: usize = 1 << 16;

pub(in crate::search) fn handles(game: &Game<'_>) -> bool {
    HANDLES.covers(game.contents)
        && game.rules.directions == 4
        && game.grid.bytes().len() <= MAX_SPOTS
        && game.grid.blocks().len() == game.level.wiring.targets.len()
}

/// For the objectives `Moves` and `Pushes`. It declines a floor that is too large.
pub(in crate::search) fn solve(
    game: Game<'_>,
    objective: Objective,
    is_guided_only: bool,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Option<Answer>, Stop> {
    let unit = if objective == Objective::Pushes { Unit::Push } else { Unit::Move };
    let Some(floor) = Floor::new(&game, budget)? else { return Ok(None) };
    // For the processor's instructions that count bits.
    let directions = dispatch!(fearless_simd::Level::new(), _ => match (floor.width * floor.height).div_ceil(64) {
        1 if HAS_EVERY_SIZE => race::solve(&floor.warehouse::<1>(&game), unit, is_guided_only, budget, incumbent),
        1 | 2 => race::solve(&floor.warehouse::<2>(&game), unit, is_guided_only, budget, incumbent),
        3 | 4 if HAS_EVERY_SIZE => race::solve(&floor.warehouse::<4>(&game), unit, is_guided_only, budget, incumbent),
        _ => race::solve(&floor.warehouse::<8>(&game), unit, is_guided_only, budget, incumbent),
    })?;
    let route = directions.map(|directions| directions.into_iter().map(Move::from).collect());
    Ok(Some(route.ok_or_else(|| diagnosis::plainest(game, Unsolvable::NoOrder, budget))))
}

/// Every best move at each step of the game that always takes the first of them; an inner `None` where no game wins.
/// It declines what is not Sokoban, and a floor that is too large.
pub(crate) fn best_game(
    game: Game<'_>,
    budget: &Budget,
) -> Result<Option<Option<Vec<Vec<Direction>>>>, Stop> {
    if !handles(&game) || game.grid.blocks().is_empty() || !game.grid.cell(game.start()).kind().has_ground() {
        return Ok(None);
    }
    let Some(floor) = Floor::new(&game, budget)? else { return Ok(None) };
    dispatch!(fearless_simd::Level::new(), _ => match (floor.width * floor.height).div_ceil(64) {
        1 => best_route::best_game(&floor.warehouse::<1>(&game), budget),
        2 => best_route::best_game(&floor.warehouse::<2>(&game), budget),
        _ => best_route::best_game(&floor.warehouse::<8>(&game), budget),
    })
    .map(Some)
}

/// The cells that are connected to the start, and the rectangle around them.
pub(super) struct Floor {
    spots: Vec<Spot>,
    corner: Position,
    width: usize,
    height: usize,
}

impl Floor {
    /// `None` where it is too large, or a block or target lies outside it without the other.
    pub fn new(game: &Game<'_>, budget: &Budget) -> Result<Option<Floor>, Stop> {
        Ok(Floor::of(game, &joined_floor(game.level, budget)?))
    }

    fn of(game: &Game<'_>, is_floor: &[bool]) -> Option<Floor> {
        let grid = game.grid;
        let spots: Vec<Spot> =
            (0..).zip(is_floor).filter_map(|(spot, &is_floor)| is_floor.then_some(spot)).collect();
        let is_outside = |spot: &&Spot| !is_floor[**spot as usize];
        let is_settled =
            grid.blocks().iter().filter(is_outside).eq(game.level.wiring.targets.iter().filter(is_outside));

        let positions = || spots.iter().map(|&spot| grid.position(spot));
        let corner =
            Position::new(positions().map(|at| at.row).min()?, positions().map(|at| at.column).min()?);
        let height = positions().map(|at| at.row).max()? + 1 - corner.row;
        let width = positions().map(|at| at.column).max()? + 1 - corner.column;
        (is_settled && width <= MAX_WIDTH && width * height <= MAX_CELLS).then_some(Floor {
            spots,
            corner,
            width,
            height,
        })
    }

    pub fn warehouse<const N: usize>(&self, game: &Game<'_>) -> Warehouse<N> {
        let cell = |at: Position| (at.row - self.corner.row) * self.width + at.column - self.corner.column;
        let cells_where = |is_wanted: &dyn Fn(Spot) -> bool| -> Bitboard<N> {
            self.spots
                .iter()
                .filter(|&&spot| is_wanted(spot))
                .map(|&spot| cell(game.grid.position(spot)))
                .collect()
        };
        let of_kind = |kind: Kind| cells_where(&|spot| game.grid.cell(spot).kind() == kind);
        let (floor, targets) = (cells_where(&|_| true), of_kind(Kind::Target));
        let start = States {
            blocks: cells_where(&|spot| game.grid.blocks().contains(&spot)),
            walkers: cells_where(&|spot| spot == game.start()),
        };
        let ends = if game.rules.goal == Goal::Exit { of_kind(Kind::Exit) } else { floor & !targets };
        Warehouse::new(self.width, floor, start, States { blocks: targets, walkers: ends })
    }
}
