//! The library's batch, with a progress bar.

use std::ops::ControlFlow;

use keymaze::{Batch, Error, Share};

use crate::input::Source;
use crate::progress::Progress;
use crate::report::Failure;
use crate::settings::Resources;

/// Runs `work` on each job of `source`, and hands the results to `emit` in order, until it breaks.
pub fn run<S: Source, R: Send + 'static>(
    source: S,
    resources: &Resources,
    work: impl Fn(S::Item, &Share) -> R + Send + Sync + 'static,
    mut emit: impl FnMut(Vec<R>) -> Result<ControlFlow<()>, Failure>,
) -> Result<(), Failure> {
    let mut progress = Progress::new(|| source.total());
    // A single worker needs a thread of its own only where this one has a bar to draw.
    let threads = if resources.threads == 1 && !progress.is_watched() { 0 } else { resources.threads };
    let (mut position, mut done) = (0, 0);
    let ended = Batch::new(threads, &resources.limits).run(
        Positioned(source),
        |source| source.0.is_ready(),
        move |(job, position), share| (work(job, share), position),
        |results| {
            if let Some(&(_, last)) = results.last() {
                (position, done) = (last, done + results.len() as u64);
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

/// Each job with the position of its source after it.
struct Positioned<S>(S);

impl<S: Source> Iterator for Positioned<S> {
    type Item = (S::Item, u64);

    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?, self.0.position()))
    }
}
