//! New levels with proven properties.
//!
//! A level starts as a plausible [`candidate`] without an exit, and is then improved one tile at a time
//! by simulated annealing. At each step the [`evaluator`] finds, in one search, where the exit would
//! serve the request best. It only steers: a level leaves this module after the ordinary analysis has
//! proved all that it claims.
//!
//! All arithmetic is on integers, and all chance comes from ChaCha8, so any machine makes the same levels.

mod candidate;
mod evaluator;
mod judge_tests;
mod move_cache;
mod request;
mod rng;

use serde_json::json;

use self::candidate::Candidate;
use self::evaluator::{Evaluator, Score};
pub use self::judge_tests::{JudgeTest, judge_tests};
pub use self::request::Request;
use self::rng::Rng;
use crate::analysis::{RetrogradeTable, Usage};
use crate::error::{Error, counted};
use crate::level::{Level, Range};
use crate::limits::{Budget, Limits};
use crate::play::Game;

/// Steps spent on what is only wished for, once all that is required holds.
const POLISH: u64 = 400;

/// Steps without a new best after which the search starts from a new candidate.
const PATIENCE: u64 = 3000;

/// What came of a search for one level.
#[derive(Clone, Debug)]
pub enum Generated {
    /// A level that is proved to meet the request, with its `expect`, `solution` and `meta`.
    Level(Box<Level>),
    /// The effort ran out. The text says how close the search came.
    Missed(String),
}

/// Makes the level with this `number` in the series of this `request` and `seed`. It depends on nothing else.
///
/// ```
/// use keymaze::{Generated, Ground, Limits, Range, Request, generate};
///
/// let mut request = Request::new(8, 8);
/// (request.rules.ground, request.moves, request.unique) = (Ground::Ice, Some(Range::exactly(9)), true);
/// let Generated::Level(level) = generate(&request, 1, 1, &Limits::default())? else { panic!() };
/// assert_eq!(level.notes().expect.moves, Some(Range::exactly(9)));
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// Where the request cannot fit, or a limit comes first; see [`Error::stop`].
pub fn generate(request: &Request, seed: u64, number: u64, limits: &Limits) -> Result<Generated, Error> {
    request.validate()?;
    let (budget, rng) = (&Budget::new(limits), &mut Rng::new(seed, number));
    let (mut evaluator, mut candidate) = (Evaluator::default(), Candidate::new(request, None, rng, budget)?);
    let (mut current, mut best_of_candidate, mut improved_at) = (Score::WORST, Score::WORST, 0);
    let (mut closest, mut found, mut found_at) = (Score::WORST, None, u64::MAX);

    for step in 0..request.steps() {
        let change = (current != Score::WORST).then(|| candidate.change(request, rng)).transpose()?;
        let (level, moves) = candidate.moves(budget)?;
        let mut score = evaluator.score(level, moves, request, budget)?;
        if score.faults == 0 && score.cost() < closest.cost() {
            match budget.scoped(|| prove(candidate.finish(request, score.exit)?, request, budget))? {
                Some(level) => (found, found_at) = (Some(level), found_at.min(step)),
                None => score.faults = 1,
            }
        }
        closest = std::cmp::min_by_key(closest, score, Score::cost);
        if found.is_some() && !request.hardest && (closest.wishes == 0 || step >= found_at + POLISH) {
            break;
        }
        if score.cost() < best_of_candidate.cost() {
            (best_of_candidate, improved_at) = (score, step);
        }
        if step - improved_at > PATIENCE || score == Score::WORST && change.is_none() {
            (candidate, current, best_of_candidate, improved_at) =
                (Candidate::new(request, Some(candidate), rng, budget)?, Score::WORST, Score::WORST, step);
        } else if rng.accepts(score.cost().saturating_sub(current.cost())) {
            current = score;
        } else if let Some(change) = change {
            candidate.undo(change)?;
        }
    }
    let Some(mut level) = found else { return Ok(Generated::Missed(how_close(closest, request))) };
    let meta = json!({"seed": seed, "number": number, "id": level.id()});
    level.notes_mut().meta = meta.as_object().cloned();
    Ok(Generated::Level(Box::new(level)))
}

/// The level with its figures noted, if it has all that is required.
fn prove(mut level: Level, request: &Request, budget: &Budget) -> Result<Option<Level>, Error> {
    let mut table = RetrogradeTable::new(Game::new(&level), budget)?;
    let (route, softlocks, (best_routes, is_capped)) =
        (table.best_route(false), table.softlocks(), table.best_routes(budget)?);
    let holds = !route.is_empty()
        && request.moves.is_none_or(|range| range.contains(route.len() as u64))
        && (!request.unique || best_routes == 1)
        && (!request.no_softlocks || softlocks == 0)
        && (!request.no_skips || Usage::new(&mut table, budget)?.skips(&table, budget)?.is_empty());
    drop(table);
    let notes = level.notes_mut();
    notes.solution = Some(route.to_string());
    notes.expect.moves = Some(Range::exactly(route.len() as u64));
    notes.expect.softlocks = Some(Range::exactly(softlocks));
    notes.expect.optimal_solutions = (!is_capped).then_some(Range::exactly(best_routes));
    Ok(holds.then_some(level))
}

fn how_close(closest: Score, request: &Request) -> String {
    let steps = request.steps();
    if closest.par == 0 {
        return format!("in {steps} steps no level could be won at all");
    }
    let mut facts = vec![format!("a par of {}", closest.par)];
    facts.extend((request.unique && closest.routes > 1).then(|| format!("{} best routes", closest.routes)));
    facts.extend((closest.softlocks > 0).then(|| counted(closest.softlocks as usize, "softlock")));
    facts.extend(
        (request.no_skips && closest.skips > 0)
            .then(|| counted(closest.skips as usize, "thing") + " to skip"),
    );
    format!("the closest in {steps} steps had {}", facts.join(", "))
}
