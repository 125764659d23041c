//! How well a candidate with several walkers meets a request. An exit takes a walker out of the others' way, so the
//! [`evaluator`](super::evaluator) cannot try every cell for it at once: each candidate has its exit, and is solved.

use super::evaluator::{ANYWHERE, Score, judge};
use super::request::Request;
use crate::error::Error;
use crate::level::{Level, Objective};
use crate::limits::{Budget, Stop};
use crate::search::{Verdict, solve_within};

/// The work, some milliseconds of it for each move of par that is asked for, after which a candidate is dropped.
const EFFORT_PER_MOVE: usize = 1 << 17;

/// Faults for a candidate that cannot be won.
const UNSOLVED: u64 = 1 << 16;

pub(super) fn score(level: &Level, request: &Request, budget: &Budget) -> Result<Score, Error> {
    let par = request.moves.map_or(request.pleasant_par(), |range| range.min).clamp(8, 256) as usize;
    let best = match solve_within(level, Objective::Moves, &budget.with_effort(EFFORT_PER_MOVE * par))? {
        Verdict::Solved(best) if best.counts.moves > 0 => best,
        Verdict::Limit(partial) if partial.stop != Stop::Effort => return Err(partial.stop.into()),
        _ => return Ok(Score { faults: UNSOLVED, ..Score::default() }),
    };
    let mut score = Score { exit: ANYWHERE, par: best.counts.moves, ..Score::default() };
    judge(&mut score, request, None);
    Ok(score)
}
