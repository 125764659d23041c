//! What a designer asks of a level: par, softlocks, and what can be skipped.

mod cause;
mod check;
mod counting;
mod decisions;
mod difficulty;
mod fatal_moves;
mod figures;
mod proofs;
mod reach;
mod regions;
mod skips;
mod table_figures;
mod usage;
mod zoned;

pub use cause::{Cause, why_unsolvable};
pub(crate) use check::check_within;
pub use check::{Finding, Requirement, Shortfall, check};
pub use difficulty::Difficulty;
pub use fatal_moves::{FatalMove, fatal_moves};
pub(crate) use figures::{FigureSource, MAX_COUNT};
pub use figures::{Figures, SoftlockCell};
pub use reach::{Reach, reach};
pub use skips::Skip;
pub(crate) use table_figures::TableFigures;

use self::counting::{brief_effort, figure_source};
use self::proofs::Questions;
use crate::error::Error;
use crate::level::{Level, Objective};
use crate::limits::{Budget, Limits, Stop};
use crate::play::Game;
use crate::search::Verdict;

/// The work, a fraction of a second of it, that may go into counting the states of an unsolvable level.
const UNSOLVABLE_EFFORT: usize = 1 << 24;

/// The most states of a level whose difficulty is worked out with the rest. They take some tens of milliseconds.
const MAX_STATES_FOR_DIFFICULTY: u64 = 500_000;

/// The result of [`analyze`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Par and a best route, or why there is none.
    pub verdict: Verdict,
    /// Its states, softlocks and skips.
    pub figures: Figures,
    /// The limit that came before the states were counted, if one did.
    pub limit: Option<Stop>,
    /// Why the level cannot be won, or else why its [softlock route](Figures::softlock_route) ends stuck, where a
    /// brief search can tell.
    pub cause: Option<Cause>,
    /// Known for a level that can be won and has up to 500,000 states.
    pub difficulty: Option<Difficulty>,
}

/// Solves `level` for the fewest moves, and then counts the states that play can reach.
///
/// Where they are too many, the [`Figures`] often still tell whether a player can get stuck. The states
/// of an unsolvable level are counted only if that takes a moment; else the limit is [`Stop::Effort`].
///
/// ```
/// use keymaze::{Level, Limits, analyze};
///
/// let level: Level = "#<@.$".parse()?;
/// let figures = analyze(&level, &Limits::default())?.figures;
/// assert_eq!((figures.states, figures.softlocks), (Some(3), Some(1)));
/// assert_eq!(figures.softlock_route.unwrap().to_string(), "L");
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// Only for a fault in keymaze itself. A limit is part of the [`Analysis`].
pub fn analyze(level: &Level, limits: &Limits) -> Result<Analysis, Error> {
    analyze_in_stages(level, limits, |_, _| {})
}

/// As [`analyze`]. Before it counts the states of a level that it has solved, `before_count` hears of par and of what is proved.
///
/// # Errors
/// Only for a fault in keymaze itself. A limit is part of the [`Analysis`].
pub fn analyze_in_stages(
    level: &Level,
    limits: &Limits,
    before_count: impl FnOnce(&Verdict, &Figures),
) -> Result<Analysis, Error> {
    let (game, budget) = (Game::new(level), &Budget::new(limits));
    // The proofs come first, because solving and counting may each take all the time there is.
    let mut proved = Figures::proved(game, Questions::ALL, budget);
    let has_room = budget.charge(proved.reported_size());
    let verdict = proved.verdict(level, Objective::Moves, budget)?;
    proved.note(&verdict, game, budget);
    let count = |budget: &Budget| {
        has_room.and_then(|()| budget.scoped(|| figure_source(game, budget)?.every_figure()))
    };
    let counted = match &verdict {
        Verdict::Limit(partial) => Err(partial.stop),
        Verdict::Solved(best) => {
            before_count(&verdict, &proved);
            budget.charge(3 * size_of_val(best.route.moves())).and_then(|()| count(budget))
        }
        Verdict::Unsolvable(_) => count(&budget.side_task(brief_effort(&game, UNSOLVABLE_EFFORT))),
    };
    let limit = counted.as_ref().err().copied();
    let figures = counted.unwrap_or(proved);
    let cause = match &figures.softlock_route {
        Some(route) if route.is_empty() => cause::of_unsolvable(level, budget),
        route => route.as_ref().and_then(|route| cause::of_softlock(level, route, budget)),
    };
    let is_small = figures.states.is_some_and(|states| states <= MAX_STATES_FOR_DIFFICULTY);
    let is_rated = is_small && figures.solvable == Some(true);
    let difficulty = if is_rated { Difficulty::within(game, budget).ok().flatten() } else { None };
    Ok(Analysis { verdict, figures, limit, cause, difficulty })
}
