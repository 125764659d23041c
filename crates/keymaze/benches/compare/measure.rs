//! Timing, peak memory, and the rows of a table.

use std::time::Instant;

use keymaze::{Format, Level, Limits, ReadOptions, Verdict};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Work is repeated until it has taken this many seconds, and its best time counts.
const LEAST_SECONDS: f64 = 0.1;

pub struct Measured<T> {
    pub result: T,
    pub seconds: f64,
    pub peak_bytes: usize,
}

pub fn measure<T>(mut work: impl FnMut() -> T) -> Measured<T> {
    let (before, began, mut seconds) = (HEAP.current_usage(), Instant::now(), f64::INFINITY);
    HEAP.reset_peak_usage();
    loop {
        let started = Instant::now();
        let result = work();
        seconds = seconds.min(started.elapsed().as_secs_f64());
        if began.elapsed().as_secs_f64() > LEAST_SECONDS {
            return Measured { result, seconds, peak_bytes: HEAP.peak_usage() - before };
        }
    }
}

/// The least cost of the level in `text`, as its format asks for it.
pub fn keymaze(format: &str, text: &str) -> Option<u64> {
    let (format, mut options): (Format, _) = (format.parse().unwrap(), ReadOptions::default());
    let objective = options.format.insert(format).objective();
    match keymaze::solve(&Level::parse_with(text, &options).unwrap(), objective, &Limits::default()).unwrap()
    {
        Verdict::Limit(partial) => panic!("{partial:?}"),
        verdict => verdict.solution().map(|solution| solution.counts.of(objective)),
    }
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

pub fn time(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.2} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}

pub fn megabytes(bytes: usize) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

pub fn table(columns: &[&str]) {
    row(columns);
    row(&vec!["---"; columns.len()]);
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

pub fn comparison_table() {
    table(&["workload", "keymaze", "pathfinding", "ratio", "keymaze's peak", "pathfinding's peak"]);
}

/// Prints the geometric means of pairs of runs, ours first, and returns the peer's.
pub fn compare<A, B>(name: &str, runs: &[(Measured<A>, Measured<B>)]) -> f64 {
    let ours = geometric_mean(runs.iter().map(|run| run.0.seconds));
    let theirs = geometric_mean(runs.iter().map(|run| run.1.seconds));
    let peaks = runs.iter().fold((0, 0), |(a, b), run| (run.0.peak_bytes.max(a), run.1.peak_bytes.max(b)));
    row(&[
        name,
        &time(ours),
        &time(theirs),
        &format!("{:.0}x", theirs / ours),
        &megabytes(peaks.0),
        &megabytes(peaks.1),
    ]);
    theirs
}
