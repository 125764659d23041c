//! A line of progress on standard error, for a terminal and for work that turns out to be long.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use indicatif::{ProgressBar, ProgressStyle};

use crate::report::counted;
use crate::watch;

/// Work that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);

pub struct Progress {
    is_watched: bool,
    started: Instant,
    total: Option<u64>,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// `total` gives the position at which the work ends. It is called only where a bar may be drawn.
    pub fn new(total: impl FnOnce() -> Option<u64>) -> Progress {
        let is_watched = std::io::stderr().is_terminal();
        Progress { is_watched, started: Instant::now(), total: is_watched.then(total).flatten(), bar: None }
    }

    /// Whether standard error is a terminal. Where it is not, nothing is ever drawn.
    pub fn is_watched(&self) -> bool {
        self.is_watched
    }

    pub fn update(&mut self, position: u64, levels: u64) {
        if !self.is_watched || self.started.elapsed() < DELAY {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")
                .unwrap_or_else(|_| ProgressStyle::default_spinner());
            ProgressBar::no_length().with_style(style).with_elapsed(self.started.elapsed())
        });
        let share = self.total.and_then(|total| position.saturating_mul(100).checked_div(total));
        let share = share.map(|percent| format!(" ({percent}%)")).unwrap_or_default();
        let done = (levels > 0).then(|| format!("{} done{share}", counted(levels, "level")));
        let parts: Vec<String> = done.into_iter().chain(in_words(watch::news_of(levels).progress)).collect();
        bar.set_message(parts.join("; "));
        bar.tick();
    }

    /// Runs `write` with the bar off the screen.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

/// Does the `work` of a command that has only one job, with its progress on show.
pub fn shown_during<R>(work: impl FnOnce() -> R) -> R {
    let (mut progress, (running, ended)) = (Progress::new(|| None), mpsc::channel::<()>());
    if !progress.is_watched {
        return work();
    }
    thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(DELAY / 5) == Err(RecvTimeoutError::Timeout) {
                progress.update(0, 0);
            }
        });
        let _running = running;
        watch::during(0, work)
    })
}

/// "moves: at least 212, best 232; 20.1 MiB", of the level whose report is next. With the rest, it fits 80 columns.
fn in_words(
    keymaze::Progress { unit, lower_bound, best_found, memory, .. }: keymaze::Progress,
) -> Option<String> {
    let bounds = match best_found {
        _ if unit.is_empty() => String::new(),
        Some(best) => format!("{unit}: at least {lower_bound}, best {best}; "),
        None => format!("{unit}: at least {lower_bound}, no route yet; "),
    };
    (memory > 0).then(|| format!("{bounds}{}", ByteSize(memory as u64)))
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
