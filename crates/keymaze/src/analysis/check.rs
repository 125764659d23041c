//! Holding a level to what it says of itself.

use std::fmt;

use serde::Serialize;

use super::counting::{brief_effort, figure_source};
use super::figures::Figures;
use super::figures::{FigureSource, MAX_COUNT};
use super::proofs::Questions;
use crate::error::Error;
use crate::level::{Level, Objective, Range, words};
use crate::limits::{Budget, Limits, Stop};
use crate::play::{Game, Route, Status, replay};
use crate::search::{Partial, Reason, Solution, Verdict};
use crate::space::Tie;

/// With fewer things than this, a best route is about as quick to find as a proof that there is some route.
const MANY_THINGS: usize = 12;

/// The work, some milliseconds of it, that may go into counting softlocks once there are known to be too many.
const SOFTLOCK_EFFORT: usize = 1 << 19;

/// What was expected or found: a count, a range of them, or words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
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

words! {
    /// What a check holds a level to. All but the first two are fields of its `expect`.
    Requirement {
        /// Some route must win.
        #[default]
        Solvable = "solvable",
        /// The level's own `solution` must win.
        Solution = "solution",
        /// Par.
        Moves = "moves",
        /// The fewest keys.
        Keys = "keys",
        /// The fewest cells.
        Cells = "cells",
        /// The fewest turns.
        Turns = "turns",
        /// The fewest pushes.
        Pushes = "pushes",
        /// The least cost.
        Cost = "cost",
        /// The number of states.
        States = "states",
        /// The number of softlocks.
        Softlocks = "softlocks",
        /// The number of best routes.
        OptimalSolutions = "optimal_solutions",
        /// The number of skips.
        Skips = "skips",
    }
}

/// One way in which a level fails its check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema), schemars(rename = "Failure"))]
pub struct Shortfall {
    /// What it fails.
    pub field: Requirement,
    /// What the level should have.
    pub expected: Finding,
    /// What it has.
    pub found: Finding,
    /// A route that shows it; empty where the level is unsolvable.
    pub route: Route,
}

impl Shortfall {
    fn in_words(field: Requirement, expected: &str, found: String, route: Route) -> Self {
        Shortfall { field, expected: Finding::Words(expected.into()), found: Finding::Words(found), route }
    }

    fn unsolvable(level: &Level, reason: &Reason) -> Self {
        let no_route = Route::new(Vec::new(), level.rules());
        Shortfall::in_words(Requirement::Solvable, "a winning route", format!("none: {reason}"), no_route)
    }

    fn in_numbers(field: Requirement, expected: Range, found: Range, route: Route) -> Self {
        Shortfall { field, expected: Finding::Count(expected), found: Finding::Count(found), route }
    }
}

/// Checks that `level` can be won, that its `solution` wins, and that it meets its `expect`.
///
/// It works out only what is expected. So `softlocks = 0` is decided also for many levels whose states
/// are too many to count; what is `found` is then "at least 1", with a route that need not be a shortest one.
///
/// ```
/// use keymaze::{Level, Limits, Requirement, check};
///
/// let level: Level = "map = '@.$'\nexpect.moves = 3".parse()?;
/// let shortfalls = check(&level, &Limits::default())?;
/// assert_eq!((shortfalls[0].field, shortfalls[0].route.to_string()), (Requirement::Moves, "RR".into()));
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// Where `solution` is no route, or a limit comes
/// first; see [`Error::stop`]. Best routes are counted up to 10^15, which is such a limit where
/// nothing else fails and the expectation may or may not hold.
pub fn check(level: &Level, limits: &Limits) -> Result<Vec<Shortfall>, Error> {
    check_within(level, &Budget::new(limits))
}

pub(crate) fn check_within(level: &Level, budget: &Budget) -> Result<Vec<Shortfall>, Error> {
    let (game, expect) = (Game::new(level), level.notes().expect);
    let solution = level.notes().solution.as_ref().map(|text| Route::parse(text, level.rules())).transpose();
    let played = solution.iter().flatten().next().map(|route| (route, replay(level, route)));
    let solution_wins = played.as_ref().is_some_and(|(_, played)| played.status == Status::Won);

    let proved = proofs_for(game, solution_wins, budget);
    budget.charge(proved.reported_size())?;
    let is_solvable = solution_wins || proved.solvable == Some(true);
    let mut shortfalls = Vec::new();
    for (field, objective, expected) in [
        (Requirement::Moves, Objective::Moves, expect.moves),
        (Requirement::Keys, Objective::Keys, expect.keys),
        (Requirement::Cells, Objective::Cells, expect.cells),
        (Requirement::Turns, Objective::Turns, expect.turns),
        (Requirement::Pushes, Objective::Pushes, expect.pushes),
        (Requirement::Cost, Objective::Cost, expect.cost),
    ] {
        let verdict = match objective {
            _ if expected.is_some() => proved.verdict(level, objective, budget)?,
            Objective::Moves if !is_solvable => proved.verdict(level, Objective::None, budget)?,
            _ => continue,
        };
        let (found, best) = match &verdict {
            Verdict::Unsolvable(reason) => return Ok(vec![Shortfall::unsolvable(level, reason)]),
            Verdict::Solved(best) => (Range::exactly(best.counts.of(objective)), best),
            Verdict::Limit(partial) => {
                settled_by(partial, objective, expected).ok_or_else(|| partial.to_error(objective))?
            }
        };
        if let Some(expected) = expected.filter(|expected| !expected.contains(found.max)) {
            shortfalls.push(Shortfall::in_numbers(field, expected, found, best.route.clone()));
        }
    }

    if let Some((route, played)) = played {
        if played.status == Status::Limit {
            return Err(Stop::LongMove.into());
        }
        let failure = played.reason.map(|reason| format!("{}: {reason}", played.status.code()));
        shortfalls.extend(
            failure.map(|found| Shortfall::in_words(Requirement::Solution, "won", found, route.clone())),
        );
    }
    let solution = solution.map_err(|error| Error::new(format!("in `solution`: {}", error.message())))?;

    if expect.states.or(expect.softlocks).or(expect.optimal_solutions).or(expect.skips).is_some() {
        FigureCheck { game, budget, proved, solution, source: None }.check(&mut shortfalls)?;
    }
    Ok(shortfalls)
}

/// What is known at a limit, and its route, where all of that is `expected` or none of it is.
fn settled_by(
    partial: &Partial,
    objective: Objective,
    expected: Option<Range>,
) -> Option<(Range, &Solution)> {
    let (expected, best) = (expected?, partial.best_found.as_ref()?);
    let found = Range { min: partial.lower_bound, max: best.counts.of(objective) };
    let is_met = expected.contains(found.min) && expected.contains(found.max);
    (is_met || found.max < expected.min || expected.max < found.min).then_some((found, best))
}

/// The proofs that may spare the check a count, or a search for a best route.
fn proofs_for(game: Game<'_>, is_solvable: bool, budget: &Budget) -> Figures {
    let expect = game.level.notes().expect;
    // Counting the states counts the softlocks too.
    let softlocks = expect.softlocks.is_some() && expect.states.is_none();
    let questions = Questions { softlocks, skips: expect.skips.is_some(), unreachable: false };
    if questions.softlocks || questions.skips || !is_solvable && game.things.all().len() >= MANY_THINGS {
        Figures::proved(game, questions, budget)
    } else {
        Figures::default()
    }
}

/// Checks the figures of a solvable level that concern all of its states.
struct FigureCheck<'a> {
    game: Game<'a>,
    budget: &'a Budget,
    proved: Figures,
    solution: Option<Route>,
    /// Made when what is proved first falls short.
    source: Option<Box<dyn FigureSource + 'a>>,
}

impl<'a> FigureCheck<'a> {
    fn check(&mut self, shortfalls: &mut Vec<Shortfall>) -> Result<(), Stop> {
        let expect = self.game.level.notes().expect;
        if let Some(expected) = expect.skips {
            let skips = self.proved.skips.take().map_or_else(|| self.source()?.skips(), Ok)?;
            let found = Range::exactly(skips.len() as u64);
            let route = skips.into_iter().next().map(|skip| skip.route);
            shortfalls.extend(self.compare(Requirement::Skips, expected, found, route)?);
        }
        if let Some(expected) = expect.states {
            let found = Range::exactly(self.source()?.states()?);
            shortfalls.extend(self.compare(Requirement::States, expected, found, None)?);
        }
        if let Some(expected) = expect.softlocks {
            let (found, route) = self.softlocks(expected)?;
            shortfalls.extend(self.compare(Requirement::Softlocks, expected, found, route)?);
        }
        if let Some(expected) = expect.optimal_solutions {
            let found = match self.source()?.best_routes()? {
                count @ ..=MAX_COUNT => Range::exactly(count),
                _ => Range { min: MAX_COUNT + 1, max: u64::MAX },
            };
            shortfalls.extend(self.compare(Requirement::OptimalSolutions, expected, found, None)?);
            if shortfalls.is_empty() && !(expected.contains(found.min) && expected.contains(found.max)) {
                return Err(Stop::Count);
            }
        }
        Ok(())
    }

    fn source(&mut self) -> Result<&mut (dyn FigureSource + 'a), Stop> {
        let source = self.source.take().map_or_else(|| figure_source(self.game, self.budget), Ok)?;
        Ok(self.source.insert(source).as_mut())
    }

    /// How many softlocks there are, as exactly as `expected` calls for, and a route to one if that fails.
    fn softlocks(&mut self, expected: Range) -> Result<(Range, Option<Route>), Stop> {
        const SOME: Range = Range { min: 1, max: u64::MAX };
        let count = |source: &mut dyn FigureSource| {
            let found = source.softlocks()?;
            Ok((
                Range::exactly(found),
                if expected.contains(found) { None } else { source.softlock_route()? },
            ))
        };
        match self.proved.softlock_free {
            Some(true) => Ok((Range::exactly(0), None)),
            Some(false) if expected.contains(SOME.min) && expected.contains(SOME.max) => Ok((SOME, None)),
            Some(false) if expected.max == 0 => {
                let budget = &self.budget.side_task(brief_effort(&self.game, SOFTLOCK_EFFORT));
                match figure_source(self.game, budget).and_then(|mut source| count(source.as_mut())) {
                    Err(Stop::Cancelled) => Err(Stop::Cancelled),
                    counted => Ok(counted.unwrap_or_else(|_| (SOME, self.proved.softlock_route.take()))),
                }
            }
            _ => count(self.source()?),
        }
    }

    /// The shortfall, where nothing that is `found` is `expected`. Without a `route`, it shows a best one.
    fn compare(
        &mut self,
        field: Requirement,
        expected: Range,
        found: Range,
        route: Option<Route>,
    ) -> Result<Option<Shortfall>, Stop> {
        if expected.min <= found.max && found.min <= expected.max {
            return Ok(None);
        }
        let route = route.map_or_else(|| self.best_route(), Ok)?;
        Ok(Some(Shortfall::in_numbers(field, expected, found, route)))
    }

    /// Where the level's own solution is a best route, another one tells the designer more.
    fn best_route(&mut self) -> Result<Route, Stop> {
        let last = self.source()?.best_route(Tie::Last)?;
        if self.solution.as_ref() == Some(&last) { self.source()?.best_route(Tie::First) } else { Ok(last) }
    }
}
