//! The solver for levels in which nothing is collected and no barrier changes: breadth-first search
//! in little memory.
//!
//! Exact, because the cell is then the whole state, and cells are met in order of their fewest moves.
//!
//! It keeps a bit for each cell, and a byte for each cell met that says which of its moves met a new
//! one. Cells are numbered in the order met, so those bytes alone are the tree of the search.

use crate::bits::bits;
use crate::level::{Contents, Direction, Feature, Held, Trigger};
use crate::limits::{Budget, Stop};
use crate::play::{End, Game, Move, Walker};
use crate::search::diagnosis;
use crate::search::incumbent::Incumbent;
use crate::search::unsolvable::{Answer, Unsolvable};
use crate::state::Slider;

pub(in crate::search) const HANDLES: Contents = Contents::FIXED_MOVES.with(&[Feature::Over64Things]);

pub(in crate::search) fn solve(
    game: Game<'_>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Answer, Stop> {
    let (mut slider, directions) = (Slider::new(game, Vec::new(), budget)?, game.rules.moves());
    let mut met = budget.filled(0u64, game.grid.bytes().len().div_ceil(64))?;
    let (mut layer, mut next, mut children) = (Vec::new(), Vec::new(), Vec::new());
    let start = game.start();
    met[start as usize / 64] |= 1 << (start % 64);
    layer.push(start);

    while !layer.is_empty() {
        for &at in &layer {
            budget.work(directions.len())?;
            budget.reserve(&mut next, directions.len())?;
            let mut moves_to_new = 0;
            for &direction in directions {
                let mut walker = Walker::<Held> { at, heading: direction, facts: 0 };
                let outcome = slider.play(&mut walker, |_| {})?;
                if outcome.end == End::Won {
                    return Ok(Ok(trace(&children, direction, budget)?));
                }
                let to = if outcome.end == End::Rest { walker.at } else { at };
                let (word, bit) = (&mut met[to as usize / 64], 1 << (to % 64));
                let is_new = *word & bit == 0;
                *word |= bit;
                next.extend(is_new.then_some(to));
                moves_to_new |= u8::from(is_new) << direction as u8;
            }
            budget.push(&mut children, moves_to_new)?;
        }
        std::mem::swap(&mut layer, &mut next);
        next.clear();
        incumbent.lower_bound += 1;
    }
    Ok(Err(if game.rules.finish == Trigger::Stop && game.level.has_slides() {
        diagnosis::plainest(game, Unsolvable::CannotStopOnExit, budget)
    } else {
        Unsolvable::ExitUnreachable { door: None }
    }))
}

/// The moves to the cell after the last one in `children`, and then `last`.
fn trace(children: &[u8], last: Direction, budget: &Budget) -> Result<Vec<Move>, Stop> {
    let (mut route, mut wanted) = (vec![last.into()], children.len());
    let mut first_child = 1 + children.iter().map(|moves| moves.count_ones() as usize).sum::<usize>();
    for (cell, &moves) in children.iter().enumerate().rev() {
        first_child -= moves.count_ones() as usize;
        if let Some(direction) = wanted.checked_sub(first_child).and_then(|nth| bits(moves.into()).nth(nth)) {
            budget.push(&mut route, Direction::ALL[direction].into())?;
            wanted = cell;
        }
    }
    route.reverse();
    Ok(route)
}
