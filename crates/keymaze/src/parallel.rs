//! One step of a search, divided among threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::limits::{Budget, Stop};

/// Less work than this, about a millisecond of it, does not repay a thread.
const WORTH_A_THREAD: usize = 1 << 18;

/// Does `work` on each of the `parts`, the largest first. Each comes with its size, in the budget's units of work.
///
/// A part is worked on by one thread and touches no other, so the result is the same on any number of them.
pub(crate) fn for_each_part<T: Send>(
    mut parts: Vec<(usize, T)>,
    budget: &Budget,
    work: impl Fn(T, &Budget) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let size: usize = parts.iter().map(|part| part.0).sum();
    if size < WORTH_A_THREAD {
        return parts.into_iter().try_for_each(|(_, part)| work(part, budget));
    }
    parts.sort_by_key(|part| part.0);
    let threads = budget.threads().min(parts.len()).min(1 + size / WORTH_A_THREAD);
    // The parts that are left, until a limit ends them all.
    let left = Mutex::new(Ok(parts));
    let lock = || left.lock().unwrap_or_else(PoisonError::into_inner);
    budget.lend(|loan| {
        let next = || lock().as_mut().ok().and_then(Vec::pop);
        let serve = || {
            while let Some((_, part)) = next() {
                if let Err(stop) = loan.part(|budget| work(part, budget)) {
                    *lock() = Err(stop);
                }
            }
        };
        thread::scope(|scope| {
            // Where a thread cannot be started, the others do its share.
            (1..threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, serve));
            serve();
        });
    });
    lock().as_ref().map(drop).map_err(|&stop| stop)
}
