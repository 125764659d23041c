//! What the jobs in progress have to tell, for the thread that prints.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use keymaze::Progress;

#[derive(Clone, Default)]
pub struct News {
    pub progress: Progress,
    /// The start of the job's report, where that is known long before the rest.
    pub opening: String,
}

/// By the number of the job, from 0.
static NEWS: Mutex<BTreeMap<u64, News>> = Mutex::new(BTreeMap::new());

thread_local! {
    static JOB: Cell<Option<u64>> = const { Cell::new(None) };
}

fn news() -> MutexGuard<'static, BTreeMap<u64, News>> {
    NEWS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs the `work` of a job, which may then [`tell`].
pub fn during<R>(job: u64, work: impl FnOnce() -> R) -> R {
    JOB.set(Some(job));
    let result = work();
    JOB.set(None);
    news().remove(&job);
    result
}

/// Changes the news of this thread's job, if it is watched.
pub fn tell(change: impl FnOnce(&mut News)) {
    if let Some(job) = JOB.get() {
        change(news().entry(job).or_default());
    }
}

pub fn news_of(job: u64) -> News {
    news().get(&job).cloned().unwrap_or_default()
}
