//! Work on a stream of jobs in parallel, with the results in the order of the jobs.
//!
//! A worker locks the stream, queues a channel for the results of a chunk of jobs, and reads that chunk.
//! The channels are therefore queued in the order of the jobs, and the calling thread empties them one by
//! one. The queue is bounded, so the workers never run far ahead of the output. Once the stream has ended,
//! idle workers take jobs from the chunks of the others.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError, RwLock, Weak};
use std::time::Duration;

use std::{iter, thread, vec};
use web_time::Instant;

use crate::error::{Error, ErrorKind};
use crate::limits::Limits;

/// A worker doubles the size of its chunks until one takes about this long.
const CHUNK_TIME: Duration = Duration::from_millis(1);
const MAX_CHUNK: usize = 256;

/// How often the calling thread wakes while it waits for a result.
const TICK: Duration = Duration::from_millis(50);

/// Runs many jobs at once within one memory limit. No result depends on the number of threads.
///
/// ```
/// use keymaze::{Batch, Error, Level, Limits, Objective, solve};
///
/// let levels: Vec<Level> = vec!["@.$".parse()?, "@...$".parse()?];
/// let verdicts = Batch::new(2, &Limits::default()).map(levels, |level, limits| solve(level, Objective::Moves, limits))?;
/// let pars: Vec<_> = verdicts.into_iter().filter_map(|verdict| Some(verdict.solution()?.counts.moves)).collect();
/// assert_eq!(pars, [2, 4]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Batch {
    threads: usize,
    backlog: usize,
    limits: Limits,
}

/// One worker's share of the memory of a [`Batch`].
#[derive(Debug)]
pub struct Share {
    whole: Limits,
    workers: usize,
    /// Held for reading by a job that runs among others, and for writing by one that runs alone.
    turn: Arc<RwLock<()>>,
    /// How many jobs are running. One that runs alone may use the threads of all.
    jobs: Arc<AtomicUsize>,
}

impl Share {
    /// Runs `work` within this share. If it is refused any memory, its result is dropped, whatever that is. It
    /// then waits for the other workers to pause, and runs again with all of the memory and the rest of its time.
    pub fn run<R>(&self, work: impl Fn(&Limits) -> R) -> R {
        if self.workers <= 1 {
            return work(&self.whole);
        }
        let among_others = self.turn.read().unwrap_or_else(PoisonError::into_inner);
        let started = Instant::now();
        self.jobs.fetch_add(1, Ordering::Relaxed);
        let result = self.whole.within_share(self.workers, &work);
        self.jobs.fetch_sub(1, Ordering::Relaxed);
        if let Some(result) = result {
            return result;
        }
        let left = self.whole.after(started.elapsed());
        drop(among_others);
        let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
        work(&left)
    }
}

impl Batch {
    /// A batch that starts this many threads. With none, or where none can be started, the calling
    /// thread does the work. The memory of `limits` is for all jobs together, and the time for each.
    /// A hard level may use the threads that have no job.
    pub fn new(threads: usize, limits: &Limits) -> Batch {
        Batch { threads, backlog: threads.saturating_mul(4), limits: limits.clone() }
    }

    /// The result of `work` on each job, in order. A job that lacks memory among the others runs again alone.
    ///
    /// # Errors
    /// The first error of `work`, or one of the kind [`ErrorKind::Internal`] where it panics on another thread.
    pub fn map<J: Send + 'static, R: Send + 'static>(
        self,
        jobs: Vec<J>,
        work: impl Fn(&J, &Limits) -> Result<R, Error> + Send + Sync + 'static,
    ) -> Result<Vec<R>, Error> {
        let mut done = Vec::with_capacity(jobs.len());
        let work = move |job: J, share: &Share| share.run(|limits| work(&job, limits));
        let keep = |results: Vec<Result<R, Error>>| {
            results.into_iter().try_for_each(|result| result.map(|it| done.push(it)))
        };
        self.with_backlog(jobs.len()).run(jobs.into_iter(), |_| true, work, keep)?;
        Ok(done)
    }

    /// Lets at least this many results wait behind a slow job. The default is four for each thread.
    #[doc(hidden)]
    pub fn with_backlog(self, results: usize) -> Batch {
        Batch { backlog: self.backlog.max(results), ..self }
    }

    /// Runs `work` on each job, and hands the results to `emit` in order, some at a time.
    ///
    /// `is_ready` says whether the next job can be read without waiting; no result is held back for a
    /// job that cannot. `emit` runs on the calling thread. While that thread waits for the others, it
    /// calls `emit` with no results 20 times a second, so that it can show progress or stop the batch.
    ///
    /// # Errors
    /// The first error of `emit`, or one of the kind [`ErrorKind::Internal`] where a worker panics. The
    /// jobs in progress are then cancelled and not waited for, since a worker may be blocked on input.
    #[doc(hidden)]
    pub fn run<J, R, E>(
        self,
        jobs: J,
        is_ready: fn(&J) -> bool,
        work: impl Fn(J::Item, &Share) -> R + Send + Sync + 'static,
        mut emit: impl FnMut(Vec<R>) -> Result<(), E>,
    ) -> Result<(), E>
    where
        J: Iterator<Item: Send> + Send + 'static,
        R: Send + 'static,
        E: From<Error>,
    {
        if self.threads == 0 {
            return self.run_here(jobs, is_ready, work, emit);
        }
        let (queue, channels) = mpsc::sync_channel(self.backlog);
        let pool = Arc::new(Pool {
            stream: Mutex::new(Some(Stream { jobs, is_ready, queue })),
            chunks: Mutex::new(iter::repeat_with(Weak::new).take(self.threads).collect()),
            work,
        });
        let (is_over, turn, jobs) = (SetOnDrop(Arc::default()), Arc::default(), Arc::default());
        let start = |worker| {
            let (pool, is_over) = (Arc::clone(&pool), Arc::clone(&is_over.0));
            let limits = self.limits.clone();
            let is_cancelled = move || is_over.load(Ordering::Relaxed) || limits.is_cancelled();
            let whole = self.limits.clone().with_cancel_when(is_cancelled);
            let whole = whole.with_shared_threads(self.threads, Arc::clone(&jobs));
            let share =
                Share { whole, workers: self.threads, turn: Arc::clone(&turn), jobs: Arc::clone(&jobs) };
            thread::Builder::new().spawn(move || pool.serve(worker, &share)).ok()
        };
        let workers: Vec<_> = (0..self.threads).map_while(start).collect();
        if workers.is_empty() {
            let stream = pool.stream.lock().unwrap_or_else(PoisonError::into_inner).take();
            return self.run_here(stream.ok_or_else(failed)?.jobs, is_ready, &pool.work, emit);
        }
        // The workers now hold the only senders, so the loop ends when the stream or the last of them does.
        drop(pool);
        for channel in channels {
            let results = gather(&channel, || emit(Vec::new()))?;
            emit(results)?;
        }
        workers.into_iter().try_for_each(|worker| worker.join().map_err(|_| failed().into()))
    }

    fn run_here<J: Iterator, R, E>(
        self,
        mut jobs: J,
        is_ready: fn(&J) -> bool,
        work: impl Fn(J::Item, &Share) -> R,
        mut emit: impl FnMut(Vec<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        let share = Share { whole: self.limits, workers: 1, turn: Arc::default(), jobs: Arc::default() };
        let (mut results, mut since) = (Vec::new(), Instant::now());
        while let Some(job) = jobs.next() {
            results.push(work(job, &share));
            if !is_ready(&jobs) || since.elapsed() > CHUNK_TIME {
                emit(std::mem::take(&mut results))?;
                since = Instant::now();
            }
        }
        emit(results)
    }
}

struct SetOnDrop(Arc<AtomicBool>);

impl Drop for SetOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// What the workers have in common.
struct Pool<J, T, R, W> {
    /// `None` once it has ended.
    stream: Mutex<Option<Stream<J, R>>>,
    /// The latest chunk of each worker.
    chunks: Mutex<Vec<Weak<Chunk<T, R>>>>,
    work: W,
}

struct Stream<J, R> {
    jobs: J,
    is_ready: fn(&J) -> bool,
    queue: SyncSender<Receiver<Part<R>>>,
}

/// Consecutive jobs. Their channel closes when no worker holds the chunk any longer.
struct Chunk<T, R> {
    jobs: Mutex<iter::Enumerate<vec::IntoIter<T>>>,
    len: usize,
    channel: Sender<Part<R>>,
}

/// One worker's results for a chunk, each with its job's index in the chunk.
struct Part<R> {
    results: Vec<(usize, R)>,
    chunk_len: usize,
}

impl<J: Iterator<Item = T>, T, R, W: Fn(T, &Share) -> R> Pool<J, T, R, W> {
    fn serve(&self, worker: usize, share: &Share) {
        let mut size = 1;
        while let Some((chunk, started)) = self.read_chunk(worker, size) {
            self.work_on(&chunk, share);
            size = if started.elapsed() < CHUNK_TIME { 2 * size } else { size / 2 }.clamp(1, MAX_CHUNK);
        }
        let others = self.chunks.lock().unwrap_or_else(PoisonError::into_inner).clone();
        others.iter().filter_map(Weak::upgrade).for_each(|chunk| self.work_on(&chunk, share));
    }

    /// Up to `size` jobs, and when reading them began. `None` once the stream or the batch has ended.
    fn read_chunk(&self, worker: usize, size: usize) -> Option<(Arc<Chunk<T, R>>, Instant)> {
        let mut stream = self.stream.lock().ok()?;
        let Stream { jobs, is_ready, queue } = stream.as_mut()?;
        let (channel, receiver) = mpsc::channel();
        queue.send(receiver).ok()?;
        let (started, mut taken) = (Instant::now(), Vec::new());
        while taken.is_empty() || (taken.len() < size && is_ready(jobs) && started.elapsed() < CHUNK_TIME) {
            let Some(job) = jobs.next() else {
                *stream = None;
                break;
            };
            taken.push(job);
        }
        let chunk =
            Arc::new(Chunk { len: taken.len(), jobs: Mutex::new(taken.into_iter().enumerate()), channel });
        self.chunks.lock().ok()?[worker] = Arc::downgrade(&chunk);
        Some((chunk, started))
    }

    fn work_on(&self, chunk: &Chunk<T, R>, share: &Share) {
        let jobs = iter::from_fn(|| chunk.jobs.lock().ok()?.next());
        let results = jobs.map(|(index, job)| (index, (self.work)(job, share))).collect();
        // Nobody is listening once the batch has been stopped.
        let _ = chunk.channel.send(Part { results, chunk_len: chunk.len });
    }
}

/// The results of one chunk, in order. Calls `tick` while it waits.
fn gather<R, E: From<Error>>(
    channel: &Receiver<Part<R>>,
    mut tick: impl FnMut() -> Result<(), E>,
) -> Result<Vec<R>, E> {
    let mut gathered = Vec::new();
    loop {
        match channel.recv_timeout(TICK) {
            Ok(Part { results, chunk_len }) => {
                gathered.extend(results);
                if gathered.len() == chunk_len {
                    gathered.sort_unstable_by_key(|&(index, _)| index);
                    return Ok(gathered.into_iter().map(|(_, result)| result).collect());
                }
            }
            Err(RecvTimeoutError::Timeout) => tick()?,
            Err(RecvTimeoutError::Disconnected) => return Err(failed().into()),
        }
    }
}

fn failed() -> Error {
    Error::of_kind(ErrorKind::Internal, "a worker thread failed").with_help("please report this")
}
