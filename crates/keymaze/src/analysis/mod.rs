//! What a designer asks of a level: par, softlocks, and what can be skipped.

mod cause;
mod check;
mod difficulty;
mod fatal_moves;
mod outline;
mod reach;
mod retrograde;
mod skips;
mod space;
mod table_space;
mod usage;
mod zoned;

pub use cause::{Cause, why_unsolvable};
pub(crate) use check::check_within;
pub use check::{Finding, Shortfall, check};
pub use difficulty::Difficulty;
pub use fatal_moves::{FatalMove, fatal_moves};
pub use outline::Outline;
pub use reach::{Reach, reach};
pub(crate) use retrograde::RetrogradeTable;
pub use skips::Skip;
pub(crate) use usage::Usage;

use self::outline::Questions;
use self::space::{brief_effort, space};
use crate::error::Error;
use crate::level::{Level, Position};
use crate::limits::{Budget, Limits, Stop};
use crate::play::{Game, Route};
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
    /// What counting every state shows, or the limit that came first.
    pub play_space: Result<PlaySpace, Stop>,
    /// What is proved all the same where a limit came first. It is empty where the states were counted.
    pub outline: Outline,
    /// Why the level cannot be won, or else why its [softlock route](Self::softlock_route) ends stuck, where a
    /// brief search can tell.
    pub cause: Option<Cause>,
    /// Known for a level that can be won and has up to 500,000 states.
    pub difficulty: Option<Difficulty>,
}

impl Analysis {
    /// Whether the goal can still be met from every state that play can reach, if that is known.
    pub fn softlock_free(&self) -> Option<bool> {
        self.play_space.as_ref().map_or(self.outline.softlock_free, |space| Some(space.softlocks == 0))
    }

    /// A route into a softlock, if one is known. It is empty where the level is unsolvable.
    pub fn softlock_route(&self) -> Option<&Route> {
        self.play_space.as_ref().map_or(&self.outline.softlock_route, |space| &space.softlock_route).as_ref()
    }

    /// What a winning route is known to be able to do without.
    pub fn skips(&self) -> &[Skip] {
        self.play_space
            .as_ref()
            .map_or(self.outline.skips.as_deref().unwrap_or_default(), |space| &space.skips)
    }
}

/// What counting every state of a level shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlaySpace {
    /// The states that play can reach, the start included. Won and lost games are not states.
    pub states: u64,
    /// Those from which the goal can no longer be met.
    pub softlocks: u64,
    /// A shortest route into one. Its last move seals it; it is empty where the level is unsolvable.
    pub softlock_route: Option<Route>,
    /// The cells on which a walker can be stuck, in reading order.
    pub softlock_cells: Vec<SoftlockCell>,
    /// The winning routes with the fewest moves, counted up to 10^15.
    pub optimal_solutions: u64,
    /// Whether there are more than that.
    pub optimal_solutions_capped: bool,
    /// What a winning route can do without.
    pub skips: Vec<Skip>,
    /// The pickups and exits that no move ever enters, in reading order.
    pub unreachable: Vec<Position>,
}

/// A cell on which a walker can be stuck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoftlockCell {
    /// The cell.
    pub position: Position,
    /// The softlocks at rest there.
    pub softlocks: u64,
    /// All the states at rest there.
    pub states: u64,
}

/// Solves `level` for the fewest moves, and then counts the states that play can reach.
///
/// Where they are too many, the [`Outline`] often still tells whether a player can get stuck. The states
/// of an unsolvable level are counted only if that takes a moment; else the limit is [`Stop::Effort`].
///
/// ```
/// use keymaze::{Level, Limits, analyze};
///
/// let level: Level = "#<@.$".parse()?;
/// let space = analyze(&level, &Limits::default())?.play_space.expect("it is small");
/// assert_eq!((space.states, space.softlocks), (3, 1));
/// assert_eq!(space.softlock_route.unwrap().to_string(), "L");
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// With several walkers.
pub fn analyze(level: &Level, limits: &Limits) -> Result<Analysis, Error> {
    level.require_one_walker("analysis")?;
    let (game, budget) = (Game::new(level), &Budget::new(limits));
    // The proofs come first, because solving and counting may each take all the time there is.
    let mut outline = Outline::new(game, Questions::ALL, budget);
    let has_room = budget.charge(outline.reported_size());
    let verdict = outline.verdict(level, budget)?;
    outline.note(&verdict, game, budget);
    let count =
        |budget: &Budget| has_room.and_then(|()| budget.scoped(|| space(game, budget)?.every_figure()));
    let play_space = match &verdict {
        Verdict::Limit(partial) => Err(partial.stop),
        Verdict::Solved(best) => {
            budget.charge(3 * size_of_val(best.route.moves())).and_then(|()| count(budget))
        }
        Verdict::Unsolvable(_) => count(&budget.side_task(brief_effort(&game, UNSOLVABLE_EFFORT))),
    };
    let outline = if play_space.is_ok() { Outline::default() } else { outline };
    let mut analysis = Analysis { verdict, play_space, outline, cause: None, difficulty: None };
    analysis.cause = match analysis.softlock_route() {
        Some(route) if route.is_empty() => cause::of_unsolvable(level, budget),
        route => route.and_then(|route| cause::of_softlock(level, route, budget)),
    };
    if analysis
        .play_space
        .as_ref()
        .is_ok_and(|space| space.states <= MAX_STATES_FOR_DIFFICULTY && space.optimal_solutions > 0)
    {
        analysis.difficulty = Difficulty::within(game, budget).ok().flatten();
    }
    Ok(analysis)
}
