//! Why a level cannot be won, or a game no longer can. Each cause is found by trying the level without it.

mod barrier;
mod softlock;
mod trial;

pub(super) use self::softlock::of_softlock;
pub use self::trial::Cause;
use self::trial::EFFORT;
use crate::level::Level;
use crate::limits::{Budget, Limits};

/// For a level that cannot be won, the door, lock, gate or one-way that is to blame, if a brief search finds one.
///
/// ```
/// use keymaze::{Level, Limits, why_unsolvable};
///
/// let cause = why_unsolvable(&"@%++$".parse::<Level>()?, &Limits::default()).expect("a lock is in the way");
/// assert_eq!(cause.to_string(), "too few small keys for the lock at 1:4");
/// # Ok::<(), keymaze::Error>(())
/// ```
pub fn why_unsolvable(level: &Level, limits: &Limits) -> Option<Cause> {
    of_unsolvable(level, &Budget::new(limits))
}

pub(super) fn of_unsolvable(level: &Level, budget: &Budget) -> Option<Cause> {
    barrier::to_blame(level, &budget.side_task(EFFORT))
}
