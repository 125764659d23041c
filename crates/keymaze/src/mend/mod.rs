//! The fewest edits after which a level passes its check.

mod beyond_repair;
mod edit;
mod enclosure;
mod last_edit;
mod options;
mod search;
mod suspects;
mod touch;

use self::beyond_repair::is_beyond_repair;
pub use self::edit::{Edit, Fix};
pub use self::options::{EditKind, MendOptions, Region};
use self::search::Search;
use crate::analysis::{Shortfall, check_within};
use crate::error::Error;
use crate::level::Level;
use crate::limits::{Budget, Limits};

/// The result of [`mend`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mending {
    /// How the level fails its check as it is.
    pub shortfalls: Vec<Shortfall>,
    /// All of the least size that works.
    pub fixes: Vec<Fix>,
    /// Whether `fixes` are all that there are. False where there are more than the [count](MendOptions::count), and
    /// where a limit ended the search for more.
    pub is_complete: bool,
    /// Whether it is proved that no fix exists, with any number of the edits that are allowed.
    pub is_beyond_repair: bool,
    /// Whether some edits were ruled out because they [open the level](MendOptions::open_border).
    pub has_spared_border: bool,
}

/// What came of [`mend`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub enum MendStatus {
    /// There is nothing to mend.
    Passed,
    /// There is a fix.
    Mended,
    /// No fix has so few edits.
    Failed,
}

impl Mending {
    /// Whether the level needs a fix, and has one.
    pub fn status(&self) -> MendStatus {
        match (self.shortfalls.is_empty(), self.fixes.is_empty()) {
            (true, _) => MendStatus::Passed,
            (_, false) => MendStatus::Mended,
            (_, true) => MendStatus::Failed,
        }
    }
}

/// Finds the fewest edits after which `level` passes [`check`](crate::check): it can be won, it meets its `expect`,
/// and its `solution` wins.
///
/// ```
/// use keymaze::{Kind, Level, Limits, MendOptions, Position, mend};
///
/// let level: Level = "@#.$".parse()?;
/// let fix = &mend(&level, MendOptions::default(), &Limits::default())?.fixes[0];
/// assert_eq!((fix.edits[0].at, fix.edits[0].tile, fix.route.len()), (Position::new(0, 1), Kind::Ground, 3));
/// assert_eq!(fix.apply(&level)?, "@..$".parse()?);
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// As for `check`, and where a limit comes before any fix is found; see [`Error::stop`].
pub fn mend(level: &Level, options: MendOptions, limits: &Limits) -> Result<Mending, Error> {
    let budget = &Budget::new(limits);
    let shortfalls = budget.scoped(|| check_within(level, budget))?;
    let mut mending = Mending {
        shortfalls,
        fixes: Vec::new(),
        is_complete: true,
        is_beyond_repair: false,
        has_spared_border: false,
    };
    if mending.shortfalls.is_empty() {
        return Ok(mending);
    }
    if is_beyond_repair(level, budget) {
        return Ok(Mending { is_beyond_repair: true, ..mending });
    }

    let (mut search, count) = (Search::new(level, &options, budget)?, options.count.max(1));
    // One fix more than is wanted shows that there are more.
    match search.run(options.edits, count.saturating_add(1)) {
        Ok(()) => mending.is_complete = search.fixes.len() <= count,
        Err(error) if error.stop().is_some() && !search.fixes.is_empty() => mending.is_complete = false,
        Err(error) => return Err(error),
    }
    mending.is_beyond_repair = search.fixes.is_empty() && matches!(search.can_go_on(), Ok(false));
    (mending.has_spared_border, mending.fixes) = (search.enclosure.has_been_breached(), search.fixes);
    mending.fixes.truncate(count);
    mending.fixes.sort_by_cached_key(|fix| Vec::from_iter(fix.edits.iter().map(|edit| edit.at)));
    Ok(mending)
}
