//! Levels in which nothing is collected and nothing opens: breadth-first search in little memory.
//!
//! Exact, because the cell is then the whole state, and cells are met in order of their fewest moves.
//!
//! It keeps a bit for each cell, and a byte for each cell met that says which of its moves met a new
//! one. Cells are numbered in the order met, so those bytes alone are the tree of the search.

use super::{Answer, Known, Why, walked};
use crate::graph::Slider;
use crate::level::bits;
use crate::limits::Budget;
use crate::play::{End, Game, State};
use crate::{Direction, Stop, Trigger};

pub(super) fn solve(game: &Game<'_>, budget: &Budget, known: &mut Known) -> Result<Answer, Stop> {
    let (mut slider, directions) = (Slider::new(game, budget)?, game.level.rules().moves());
    let mut met = budget.filled(0u64, game.grid.bytes().len().div_ceil(64))?;
    let (mut layer, mut next, mut children) = (Vec::new(), Vec::new(), Vec::new());
    let start = game.start().at;
    met[start as usize / 64] |= 1 << (start % 64);
    layer.push(start);

    while !layer.is_empty() {
        for &at in &layer {
            budget.work(directions.len())?;
            budget.reserve(&mut next, directions.len())?;
            let mut fruitful = 0;
            for &direction in directions {
                let outcome = slider.play(State { at, held: 0 }, direction)?;
                if outcome.end == End::Won {
                    return Ok(Ok(walked(trace(&children, direction, budget)?)));
                }
                let to = if outcome.end == End::Rest { outcome.state.at } else { at };
                let (word, bit) = (&mut met[to as usize / 64], 1 << (to % 64));
                let is_new = *word & bit == 0;
                *word |= bit;
                next.extend(is_new.then_some(to));
                fruitful |= u8::from(is_new) << direction as u8;
            }
            budget.push(&mut children, fruitful)?;
        }
        std::mem::swap(&mut layer, &mut next);
        next.clear();
        known.lower_bound += 1;
    }
    let must_stop = game.level.rules().finish == Trigger::Stop && game.level.has_slides();
    Ok(Err(if must_stop { Why::CannotStop } else { Why::ExitUnreachable { door: None } }))
}

/// The moves to the cell after the last one in `children`, and then `last`.
fn trace(children: &[u8], last: Direction, budget: &Budget) -> Result<Vec<Direction>, Stop> {
    let (mut route, mut wanted) = (vec![last], children.len());
    let mut first_child = 1 + children.iter().map(|moves| moves.count_ones() as usize).sum::<usize>();
    for (cell, &moves) in children.iter().enumerate().rev() {
        first_child -= moves.count_ones() as usize;
        if let Some(direction) = wanted.checked_sub(first_child).and_then(|nth| bits(moves.into()).nth(nth)) {
            budget.push(&mut route, Direction::ALL[direction])?;
            wanted = cell;
        }
    }
    route.reverse();
    Ok(route)
}
