//! Breadth-first search in little memory, for the fewest moves where the walker's cell is most of a state.
//!
//! Exact, because states are met in order of their fewest moves, and only hopeless ones are left out.
//!
//! For each different set of facts it keeps a bit for each cell. For each state met it keeps a byte that
//! says which of its moves met a new one. States are numbered in the order met, so those bytes alone
//! are the tree of the search. An [`Exploration`](crate::space::Exploration) would keep about 20 bytes a state.

use super::dead_squares::DeadSquares;
use super::diagnosis;
use super::early_route::EarlyRoute;
use super::incumbent::Incumbent;
use super::unsolvable::{Answer, Unsolvable};
use crate::bits::bits;
use crate::level::{Contents, Direction, Feature, ThingRange, Trigger};
use crate::limits::{Budget, Stop};
use crate::play::{End, Game, Move};
use crate::space::{LevelSpace, no_thing, things_to_win};

pub(super) const HANDLES: Contents = Contents::VERSION_3.without(&[Feature::SeveralWalkers]);

/// The levels in which the cell is the whole state.
const CELL_IS_STATE: Contents = Contents::FIXED_MOVES.with(&[Feature::Over64Things, Feature::ExitEdge]);

/// Among blocks the walker reaches many cells with the same facts, so a bit for each pays on a map up to this size.
const MAX_SPOTS_WITH_BLOCKS: usize = 2048;

/// With more pickups than this, the general solver's tours repay its larger states.
const MAX_PICKUPS_WITH_BLOCKS: usize = 4;

/// Where the walker slides or blocks push each other, an estimate says little of what blocks take.
pub(super) fn suits(game: &Game<'_>) -> bool {
    let is_on_ice = game.level.is_slippery(game.grid.cell(game.start()));
    let has_chains_to_place = game.contents.has(Feature::Chains) && game.level.wiring.targets.len() > 1;
    CELL_IS_STATE.covers(game.contents)
        || (is_on_ice && game.contents.has(Feature::Blocks) || has_chains_to_place)
            && game.things.required.len() <= MAX_PICKUPS_WITH_BLOCKS
            && game.grid.bytes().len() <= MAX_SPOTS_WITH_BLOCKS
}

pub(super) fn solve(game: Game<'_>, budget: &Budget, incumbent: &mut Incumbent) -> Result<Answer, Stop> {
    let cell_is_state = CELL_IS_STATE.covers(game.contents);
    let route = budget.scoped(|| {
        let space = match cell_is_state {
            true => LevelSpace::new(game, no_thing(&game), budget),
            false => {
                LevelSpace::with_numbered_facts(game, things_to_win(&game, ThingRange::default()), budget)
            }
        };
        search(space?, budget, incumbent)
    })?;
    Ok(route.ok_or_else(|| match game.rules.finish {
        _ if !cell_is_state || game.contents.has(Feature::ExitEdge) => {
            diagnosis::plainest(game, Unsolvable::NoOrder, budget)
        }
        Trigger::Stop if game.level.has_slides() => {
            diagnosis::plainest(game, Unsolvable::CannotStopOnExit, budget)
        }
        _ => Unsolvable::ExitUnreachable { door: None },
    }))
}

/// `space` must number its sets of facts from 0.
fn search(
    mut space: LevelSpace<'_>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Option<Vec<Move>>, Stop> {
    let game = &{ space.game };
    let (directions, dead_squares) = (game.rules.moves(), DeadSquares::new(*game, budget)?);
    let row_len = game.grid.bytes().len().div_ceil(64);
    let (mut met, mut children) = (budget.filled(0u64, row_len)?, Vec::new());
    let (mut layer, mut next) = (vec![space.start()?], Vec::new());
    let (mut moves, mut early_route) = (0, EarlyRoute::new(*game, budget));
    met[game.start() as usize / 64] |= 1 << (game.start() % 64);

    while !layer.is_empty() {
        budget.note_states(|| layer.len());
        for &from in &layer {
            budget.work(directions.len())?;
            budget.reserve(&mut next, directions.len())?;
            let mut moves_to_new = 0;
            for &direction in directions {
                let (outcome, to) = space.play(from, direction.into())?;
                if outcome.end == End::Won {
                    return trace(&children, direction, budget).map(Some);
                }
                let row = to.facts as usize * row_len;
                if row == met.len() {
                    // Hopeless facts count as met on every cell.
                    let is_hopeless =
                        dead_squares.as_ref().is_some_and(|dead| dead.is_hopeless(&space.facts(to)));
                    budget.reserve(&mut met, row_len)?;
                    met.resize(row + row_len, if is_hopeless { u64::MAX } else { 0 });
                }
                let (word, bit) = (
                    &mut met[row + to.at as usize / 64],
                    u64::from(outcome.end == End::Rest) << (to.at % 64),
                );
                let is_new = !*word & bit != 0;
                *word |= bit;
                next.extend(is_new.then_some(to));
                moves_to_new |= u8::from(is_new) << direction as u8;
            }
            budget.push(&mut children, moves_to_new)?;
        }
        std::mem::swap(&mut layer, &mut next);
        next.clear();
        moves += 1;
        incumbent.raise(moves + 1, budget)?;
        if !CELL_IS_STATE.covers(game.contents) {
            early_route.seek(budget, incumbent)?;
        }
    }
    Ok(None)
}

/// The moves to the state after the last one in `children`, and then `last`.
fn trace(children: &[u8], last: Direction, budget: &Budget) -> Result<Vec<Move>, Stop> {
    let (mut route, mut wanted) = (vec![last.into()], children.len());
    let mut first_child = 1 + children.iter().map(|moves| moves.count_ones() as usize).sum::<usize>();
    for (state, &moves) in children.iter().enumerate().rev() {
        first_child -= moves.count_ones() as usize;
        if let Some(direction) = wanted.checked_sub(first_child).and_then(|nth| bits(moves.into()).nth(nth)) {
            budget.push(&mut route, Direction::ALL[direction].into())?;
            wanted = state;
        }
    }
    route.reverse();
    Ok(route)
}
