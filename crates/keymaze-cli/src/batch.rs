//! Work on a stream of jobs in parallel, with results in the stream's order and in bounded memory.
//!
//! A worker takes a few jobs and, in the same breath, queues a receiver for their results. The
//! calling thread empties those receivers in order. The queue is short, so workers never run far ahead.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use keymaze::Limits;

use crate::progress::Progress;
use crate::report::Failure;

/// Workers take more jobs at a time until those last about this long.
const CHUNK_TIME: Duration = Duration::from_millis(1);
const MAX_CHUNK: usize = 256;
const TICK: Duration = Duration::from_millis(100);

/// A stream of jobs.
pub trait Source: Iterator<Item: Send> + Send + 'static {
    /// Whether the next job can be had without waiting.
    fn is_ready(&self) -> bool;
    /// How far the stream has come, in the unit of [`total`](Self::total).
    fn position(&self) -> u64;
    fn total(&self) -> Option<u64>;
}

/// Shares the memory among workers so that no result depends on how many there are.
pub struct Memory {
    whole: Limits,
    workers: usize,
    turn: RwLock<()>,
}

impl Memory {
    /// Runs `work` within one worker's share, and again with no other running if it says that it `lacked` memory.
    pub fn run<R>(&self, work: impl Fn(&Limits) -> R, lacked: impl Fn(&R) -> bool) -> R {
        if self.workers > 1 {
            let among_others = self.turn.read().unwrap_or_else(PoisonError::into_inner);
            let started = Instant::now();
            let result = work(&self.whole.shared_by(self.workers));
            if !lacked(&result) {
                return result;
            }
            let left = self.whole.after(started.elapsed());
            drop(among_others);
            let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
            return work(&left);
        }
        work(&self.whole)
    }
}

struct Chunk<R> {
    results: Vec<R>,
    position: u64,
}

/// Runs `work` on each job of `source`, and hands the results to `emit`, some at a time, until it breaks.
pub fn run<S: Source, R: Send + 'static>(
    mut source: S,
    threads: usize,
    limits: Limits,
    work: impl Fn(S::Item, &Memory) -> R + Send + Sync + 'static,
    mut emit: impl FnMut(Vec<R>) -> Result<ControlFlow<()>, Failure>,
) -> Result<(), Failure> {
    let mut progress = Progress::new(|| source.total());
    let memory = Memory { whole: limits, workers: threads, turn: RwLock::new(()) };
    if threads == 1 && progress.is_none() {
        let (mut results, mut since) = (Vec::new(), Instant::now());
        while let Some(job) = source.next() {
            results.push(work(job, &memory));
            if !source.is_ready() || since.elapsed() > CHUNK_TIME {
                if emit(std::mem::take(&mut results))?.is_break() {
                    return Ok(());
                }
                since = Instant::now();
            }
        }
        return emit(results).map(|_| ());
    }

    // The workers are not joined: one may be waiting for input, or deep in a level that is no longer wanted.
    let (queue, chunks) = mpsc::sync_channel(4 * threads);
    let shared = Arc::new((Mutex::new(source), work, memory));
    for started in 0..threads {
        let (shared, queue) = (Arc::clone(&shared), queue.clone());
        let spawned = std::thread::Builder::new().spawn(move || {
            let (source, work, memory) = &*shared;
            serve(source, &queue, |job| work(job, memory));
        });
        if let (Err(error), 0) = (spawned, started) {
            return Err(Failure::usage(format!("cannot start a thread: {error}\nhelp: try --threads 1")));
        }
    }
    drop(queue);

    let (mut position, mut done) = (0, 0);
    for receiver in chunks {
        let chunk: Chunk<R> = loop {
            progress.iter_mut().for_each(|progress| progress.update(position, done));
            match receiver.recv_timeout(TICK) {
                Ok(chunk) => break chunk,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Failure::usage("a worker failed; please report this"));
                }
            }
        };
        (position, done) = (chunk.position, done + chunk.results.len() as u64);
        let write = || emit(chunk.results);
        let flow = match &progress {
            Some(progress) => progress.suspend(write),
            None => write(),
        };
        if flow?.is_break() {
            break;
        }
    }
    Ok(())
}

fn serve<S: Source, R>(
    source: &Mutex<S>,
    queue: &SyncSender<Receiver<Chunk<R>>>,
    work: impl Fn(S::Item) -> R,
) {
    let mut size = 1;
    while let Ok(mut source) = source.lock() {
        let (sender, receiver) = mpsc::sync_channel(1);
        if queue.send(receiver).is_err() {
            return;
        }
        let started = Instant::now();
        let mut jobs = Vec::from_iter(source.next());
        while (1..size).contains(&jobs.len()) && source.is_ready() && started.elapsed() < CHUNK_TIME {
            let Some(job) = source.next() else { break };
            jobs.push(job);
        }
        let (position, is_last) = (source.position(), jobs.is_empty());
        drop(source);
        let results = jobs.into_iter().map(&work).collect();
        if sender.send(Chunk { results, position }).is_err() || is_last {
            return;
        }
        size = if started.elapsed() < CHUNK_TIME { 2 * size } else { size / 2 }.clamp(1, MAX_CHUNK);
    }
}
