//! A shortest way between two cells, in four directions: A* with two buckets in place of a heap.
//!
//! A step towards the end keeps moves-so-far plus Manhattan distance the same, and any other step
//! raises it by 2. So cells fall into *rounds* by the number of steps away that they need. A round
//! takes every step towards the end that it can; the steps left over start the next. Exact, because
//! each cell is visited in the first round that can reach it, and the round fixes its distance.

use std::hint::select_unpredictable;

use crate::graph::branchless_vec::{Appender, BATCH, BranchlessVec};
use crate::graph::visited::{CLOSED, FREE, visit};
use crate::level::{Direction, Spot};
use crate::limits::{Budget, Stop};

/// Visits cells from `start` until it reaches `end`, and says whether it did. Now and then it asks
/// `go_on`, with a lower bound on the length of the way and the number of cells visited.
pub(crate) fn search(
    visited: &mut [u8],
    stride: u32,
    [start, end]: [Spot; 2],
    budget: &Budget,
    mut go_on: impl FnMut(u64, usize) -> bool,
) -> Result<bool, Stop> {
    let compass = Compass { stride, end_row: end / stride, end_column: end % stride };
    (visited[start as usize], visited[end as usize]) = (CLOSED, FREE);
    let mut at_least: u64 =
        compass.offsets(start).into_iter().map(|offset| u64::from(offset.unsigned_abs())).sum();

    let (mut round, mut next) = (BranchlessVec::default(), BranchlessVec::default());
    next.push(start, budget)?;
    while !next.is_empty() && visited[end as usize] == FREE {
        if !round.is_empty() && !go_on(at_least, round.len()) {
            return Ok(false);
        }
        dive(
            visited,
            compass,
            end,
            &mut next.appender(BATCH + 2, budget)?,
            &mut round.appender(BATCH, budget)?,
        );
    }

    let mut done_before = 0;
    while visited[end as usize] == FREE {
        (at_least, done_before) = (at_least + 2, done_before + round.len());
        if round.is_empty() || !go_on(at_least, done_before) {
            break;
        }
        next.clear();
        for spots in round.chunks(BATCH) {
            next.with_room(4 * BATCH, budget, |next| step_away(visited, stride, spots, next))?;
        }
        let mut done = 0;
        while done < next.len() {
            if done > 0 && !go_on(at_least, done_before + done) {
                return Ok(false);
            }
            done = next.with_room(2 * BATCH, budget, |next| step_towards(visited, compass, done, next))?;
        }
        std::mem::swap(&mut round, &mut next);
    }
    budget.refund(round.heap_size() + next.heap_size());
    Ok(visited[end as usize] != FREE)
}

/// A batch of the first round. It goes depth first and keeps to the diagonal, since on an open map that
/// ends the search.
#[inline(never)]
fn dive(
    visited: &mut [u8],
    compass: Compass,
    end: Spot,
    stack: &mut Appender<'_, Spot>,
    round: &mut Appender<'_, Spot>,
) {
    for _ in 0..BATCH {
        let Some(spot) = stack.pop().filter(|_| visited[end as usize] == FREE) else { return };
        round.push_if(true, spot);
        let ([down, right], [vertical, horizontal]) = (compass.offsets(spot), compass.towards_end(spot));
        let is_steep = down.abs() > right.abs();
        for (to, way) in [
            select_unpredictable(is_steep, horizontal, vertical),
            select_unpredictable(is_steep, vertical, horizontal),
        ] {
            visit(visited, to, way, stack);
        }
    }
}

/// Visits what is still free around `spots`.
#[inline(never)]
fn step_away(visited: &mut [u8], stride: u32, spots: &[Spot], next: &mut Appender<'_, Spot>) {
    for &spot in spots {
        let ends = [spot - stride, spot + stride, spot - 1, spot + 1];
        (0..4).for_each(|way| visit(visited, ends[way], way, next));
    }
}

/// Steps towards the end from a batch of cells of `round`, and returns how many are done then.
#[inline(never)]
fn step_towards(
    visited: &mut [u8],
    compass: Compass,
    mut done: usize,
    round: &mut Appender<'_, Spot>,
) -> usize {
    let last = done + BATCH;
    while let Some(spot) = round.get(done).filter(|_| done < last) {
        for (to, way) in compass.towards_end(spot) {
            visit(visited, to, way, round);
        }
        done += 1;
    }
    done
}

#[derive(Clone, Copy)]
struct Compass {
    stride: u32,
    end_row: u32,
    end_column: u32,
}

impl Compass {
    /// The rows down and the columns right to the end.
    #[inline(always)]
    fn offsets(self, spot: Spot) -> [i32; 2] {
        [
            self.end_row.wrapping_sub(spot / self.stride) as i32,
            self.end_column.wrapping_sub(spot % self.stride) as i32,
        ]
    }

    /// The vertical and the horizontal step towards the end, each as its cell and its direction.
    /// In the end's row or column, one of them stays on `spot`, which is not free.
    #[inline(always)]
    fn towards_end(self, spot: Spot) -> [(Spot, usize); 2] {
        use Direction::*;
        let [down, right] = self.offsets(spot);
        let (down, right) = (down.signum(), right.signum());
        [
            (
                spot.wrapping_add_signed(down * self.stride as i32),
                select_unpredictable(down > 0, Down, Up) as usize,
            ),
            (spot.wrapping_add_signed(right), select_unpredictable(right > 0, Right, Left) as usize),
        ]
    }
}
