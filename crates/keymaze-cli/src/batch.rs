//! The library's batch, with a progress bar.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender};

use keymaze::frontend::Share;
use keymaze::{Batch, Error, Limits};

use crate::input::Source;
use crate::progress::Progress;
use crate::report::Failure;
use crate::settings::Resources;
use crate::watch;

/// A job is large if fewer than so many like it fit a thread's share of the memory.
const SMALL_JOBS_PER_SHARE: usize = 8;

/// Runs `work` on each job of `source`, and hands the results to `emit` in order, until it breaks. Where a
/// person `is_waiting`, it also calls `emit` with no results while a job is long.
pub fn run<S: Source, R: Send + 'static>(
    source: S,
    resources: &Resources,
    is_waiting: bool,
    work: impl Fn(S::Item, &Share) -> R + Send + Sync + 'static,
    mut emit: impl FnMut(Vec<R>) -> Result<ControlFlow<()>, Failure>,
) -> Result<(), Failure> {
    let mut progress = Progress::new(|| source.total());
    // A single worker needs a thread of its own only where this one has news to show.
    let shows_news = is_waiting || progress.is_watched();
    let threads = if resources.threads == 1 && !shows_news { 0 } else { resources.threads };
    let (mut position, mut done) = (0, 0);
    let ended = Batch::new(threads, &resources.limits).run(
        Intake::new(source, resources),
        Intake::is_ready,
        move |Taken { job, number, position, done }, share| {
            let result =
                if shows_news { watch::during(number, || work(job, share)) } else { work(job, share) };
            drop(done);
            (result, position)
        },
        |results| {
            if let Some(&(_, last)) = results.last() {
                (position, done) = (last, done + results.len() as u64);
            }
            if is_waiting || !results.is_empty() {
                let results = results.into_iter().map(|(result, _)| result).collect();
                if progress.suspend(|| emit(results)).map_err(Halt::Failed)?.is_break() {
                    return Err(Halt::Asked);
                }
            }
            progress.update(position, done);
            Ok(())
        },
    );
    match ended {
        Ok(()) | Err(Halt::Asked) => Ok(()),
        Err(Halt::Failed(failure)) => Err(failure),
    }
}

/// Why a batch ends before its jobs do.
enum Halt {
    Asked,
    Failed(Failure),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Halt::Failed(error.into())
    }
}

/// A job on its way to a worker.
struct Taken<J> {
    job: J,
    number: u64,
    /// The position of its source after it.
    position: u64,
    /// For a large job, a channel to close once it is done.
    done: Option<Sender<()>>,
}

/// The jobs of a source. A level takes its memory before any share can refuse it, so after a large one nothing more
/// is read until that one is done.
struct Intake<S> {
    source: S,
    taken: u64,
    /// A job is large if its input does not fit these.
    small: Limits,
    large_job_done: Option<Receiver<()>>,
}

impl<S: Source> Intake<S> {
    fn new(source: S, resources: &Resources) -> Self {
        let small = resources.limits.shared_by(resources.threads * SMALL_JOBS_PER_SHARE);
        Intake { source, taken: 0, small, large_job_done: None }
    }

    fn is_ready(&self) -> bool {
        self.large_job_done.is_none() && self.source.is_ready()
    }
}

impl<S: Source> Iterator for Intake<S> {
    type Item = Taken<S::Item>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(done) = self.large_job_done.take() {
            let _closed = done.recv();
        }
        let before = self.source.position();
        let (job, position) = (self.source.next()?, self.source.position());
        let bytes = usize::try_from(position.saturating_sub(before)).unwrap_or(usize::MAX);
        let is_large = !self.small.allows(bytes);
        let (done, large_job_done) = is_large.then(mpsc::channel).unzip();
        self.large_job_done = large_job_done;
        self.taken += 1;
        Some(Taken { job, number: self.taken - 1, position, done })
    }
}
