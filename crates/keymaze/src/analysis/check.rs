//! Holding a level to what it says of itself.

use std::fmt;

use serde::Serialize;

use super::Census;
use crate::limits::Budget;
use crate::play::Game;
use crate::search::solve_within;
use crate::{Error, Level, Limits, Objective, Range, Route, Verdict, replay};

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
/// first; see [`Error::stop`].
pub fn check(level: &Level, limits: &Limits) -> Result<Vec<Shortfall>, Error> {
    let (budget, expect, mut shortfalls) = (Budget::new(limits), level.notes().expect, Vec::new());
    let in_words = |field, expected: &str, found, route| Shortfall {
        field,
        expected: Finding::Words(expected.into()),
        found: Finding::Words(found),
        route,
    };
    let missed = |range: Option<Range>, found: u64| range.filter(|range| !range.contains(found));
    let in_numbers = |field, range, found, route| Shortfall {
        field,
        expected: Finding::Count(range),
        found: Finding::Count(Range::exactly(found)),
        route,
    };

    for (field, objective, range) in [
        ("moves", Objective::Moves, expect.moves),
        ("keys", Objective::Keys, expect.keys),
        ("cells", Objective::Cells, expect.cells),
        ("turns", Objective::Turns, expect.turns),
    ] {
        if range.is_none() && objective != Objective::Moves {
            continue;
        }
        match solve_within(level, objective, &budget)? {
            Verdict::Limit(partial) => return Err(partial.stop.into()),
            Verdict::Unsolvable(reason) => {
                let no_route = Route::new(Vec::new(), level.rules());
                return Ok(vec![in_words(
                    "solvable",
                    "a winning route",
                    format!("none: {reason}"),
                    no_route,
                )]);
            }
            Verdict::Solved(best) => {
                let found = best.counts.of(objective);
                shortfalls
                    .extend(missed(range, found).map(|range| in_numbers(field, range, found, best.route)));
            }
        }
    }

    if let Some(text) = &level.notes().solution {
        let route = Route::parse(text, level.rules())
            .map_err(|error| Error::new(format!("in `solution`: {}", error.message())))?;
        let played = replay(level, &route);
        let failure = played.reason.map(|reason| format!("{}: {reason}", played.status.code()));
        shortfalls.extend(failure.map(|found| in_words("solution", "won", found, route)));
    }

    if expect.states.or(expect.softlocks).or(expect.optimal_solutions).is_some() {
        level.require_one_walker("counting states")?;
        let census = Census::new(&Game::new(level), &budget)?;
        let (best_routes, _) = census.best_routes(&budget)?;
        // Where the level's own solution is a best route, another one is the news.
        let is_known = level.notes().solution.as_ref().is_some_and(|text| {
            Route::parse(text, level.rules()).is_ok_and(|route| route == census.best_route(true))
        });
        for (field, range, found) in [
            ("states", expect.states, census.states()),
            ("softlocks", expect.softlocks, census.softlocks()),
            ("optimal_solutions", expect.optimal_solutions, best_routes),
        ] {
            if let Some(range) = missed(range, found) {
                let trap = if field == "softlocks" { census.softlock_route(&budget)? } else { None };
                shortfalls.push(in_numbers(
                    field,
                    range,
                    found,
                    trap.unwrap_or_else(|| census.best_route(!is_known)),
                ));
            }
        }
    }
    Ok(shortfalls)
}
