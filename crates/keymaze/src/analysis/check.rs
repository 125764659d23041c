//! Holding a level to what it says of itself.

use std::fmt;

use serde::Serialize;

use super::retrograde::{MAX_COUNT, RetrogradeTable};
use super::skips::Usage;
use crate::error::Error;
use crate::level::{Level, Objective, Range};
use crate::limits::{Budget, Limits, Stop};
use crate::play::{Game, Route, Status, replay};
use crate::search::{Verdict, solve_within};

/// What was expected or found: a count, a range of them, or words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Finding {
    /// One count, or a range.
    Count(Range),
    /// A state of affairs, such as `unsolvable`.
    Words(String),
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Finding::Count(range) => range.fmt(out),
            Finding::Words(words) => words.fmt(out),
        }
    }
}

/// One way in which a level fails its check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Shortfall {
    /// A field of `expect`, or `solvable`, or `solution`.
    pub field: &'static str,
    /// What the level should have.
    pub expected: Finding,
    /// What it has.
    pub found: Finding,
    /// A route that shows it; empty where the level is unsolvable.
    pub route: Route,
}

impl Shortfall {
    fn in_words(field: &'static str, expected: &str, found: String, route: Route) -> Self {
        Shortfall { field, expected: Finding::Words(expected.into()), found: Finding::Words(found), route }
    }

    fn in_numbers(field: &'static str, expected: Range, found: Range, route: Route) -> Self {
        Shortfall { field, expected: Finding::Count(expected), found: Finding::Count(found), route }
    }
}

/// Checks that `level` can be won, that its `solution` wins, and that it meets its `expect`.
///
/// ```
/// use keymaze::{Level, Limits, check};
///
/// let level: Level = "map = '@.$'\nexpect.moves = 3".parse()?;
/// let shortfalls = check(&level, &Limits::default())?;
/// assert_eq!((shortfalls[0].field, shortfalls[0].route.to_string()), ("moves", "RR".into()));
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// Where `solution` is no route, an expectation does not apply to several walkers, or a limit comes
/// first; see [`Error::stop`]. Best routes are counted up to 10^15, which is such a limit where
/// nothing else fails and the expectation may or may not hold.
pub fn check(level: &Level, limits: &Limits) -> Result<Vec<Shortfall>, Error> {
    let (budget, expect, mut shortfalls) = (Budget::new(limits), level.notes().expect, Vec::new());
    for (field, objective, expected) in [
        ("moves", Objective::Moves, expect.moves),
        ("keys", Objective::Keys, expect.keys),
        ("cells", Objective::Cells, expect.cells),
        ("turns", Objective::Turns, expect.turns),
        ("pushes", Objective::Pushes, expect.pushes),
        ("cost", Objective::Cost, expect.cost),
    ] {
        if expected.is_none() && objective != Objective::Moves {
            continue;
        }
        match solve_within(level, objective, &budget)? {
            Verdict::Limit(partial) => return Err(partial.stop.into()),
            Verdict::Unsolvable(reason) => {
                let no_route = Route::new(Vec::new(), level.rules());
                return Ok(vec![Shortfall::in_words(
                    "solvable",
                    "a winning route",
                    format!("none: {reason}"),
                    no_route,
                )]);
            }
            Verdict::Solved(best) => {
                let found = best.counts.of(objective);
                if let Some(expected) = expected.filter(|expected| !expected.contains(found)) {
                    shortfalls.push(Shortfall::in_numbers(
                        field,
                        expected,
                        Range::exactly(found),
                        best.route,
                    ));
                }
            }
        }
    }

    let solution = level.notes().solution.as_ref().map(|text| Route::parse(text, level.rules())).transpose();
    let solution = solution.map_err(|error| Error::new(format!("in `solution`: {}", error.message())))?;
    if let Some(route) = &solution {
        let played = replay(level, route);
        if played.status == Status::Limit {
            return Err(Stop::LongMove.into());
        }
        let failure = played.reason.map(|reason| format!("{}: {reason}", played.status.code()));
        shortfalls.extend(failure.map(|found| Shortfall::in_words("solution", "won", found, route.clone())));
    }

    if expect.states.or(expect.softlocks).or(expect.optimal_solutions).or(expect.skips).is_some() {
        check_states(level, solution.as_ref(), &mut shortfalls, &budget)?;
    }
    Ok(shortfalls)
}

/// Adds the shortfalls in the figures that take a visit to every state.
fn check_states(
    level: &Level,
    solution: Option<&Route>,
    shortfalls: &mut Vec<Shortfall>,
    budget: &Budget,
) -> Result<(), Error> {
    level.require_one_walker("counting states")?;
    let (expect, mut table) = (level.notes().expect, RetrogradeTable::new(Game::new(level), budget)?);
    if let Some(expected) = expect.skips {
        let skips = Usage::new(&mut table, budget)?.skips(&table, budget)?;
        let found = skips.len() as u64;
        if !expected.contains(found) {
            let route = skips.into_iter().next().map_or_else(|| table.best_route(false), |skip| skip.route);
            shortfalls.push(Shortfall::in_numbers("skips", expected, Range::exactly(found), route));
        }
    }
    let best_routes = match table.best_routes(budget)? {
        (count, false) => Range::exactly(count),
        (_, true) => Range { min: MAX_COUNT + 1, max: u64::MAX },
    };
    // Where the level's own solution is a best route, another one tells the designer more.
    let example = || table.best_route(solution != Some(&table.best_route(true)));
    for (field, expected, found) in [
        ("states", expect.states, Range::exactly(table.states())),
        ("softlocks", expect.softlocks, Range::exactly(table.softlocks())),
        ("optimal_solutions", expect.optimal_solutions, best_routes),
    ] {
        let Some(expected) = expected else { continue };
        if found.max < expected.min || expected.max < found.min {
            let trap = if field == "softlocks" { table.softlock_route(budget)? } else { None };
            shortfalls.push(Shortfall::in_numbers(field, expected, found, trap.unwrap_or_else(example)));
        } else if shortfalls.is_empty() && !(expected.contains(found.min) && expected.contains(found.max)) {
            return Err(Stop::Count.into());
        }
    }
    Ok(())
}
