//! A progress bar on standard error, for a terminal and for work that turns out to be long.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::report::counted;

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
            let template = match self.total {
                Some(_) => "{spinner} {elapsed} [{bar:30}] {percent}%, {msg}",
                None => "{spinner} {elapsed}, {msg}",
            };
            let style =
                ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
            let bar = ProgressBar::new(self.total.unwrap_or(0)).with_style(style.progress_chars("=> "));
            bar.with_elapsed(self.started.elapsed())
        });
        bar.set_position(position);
        bar.set_message(format!("{} done", counted(levels, "level")));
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

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
