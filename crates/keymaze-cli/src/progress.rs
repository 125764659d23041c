//! A progress bar on standard error, for a terminal and for work that turns out to be long.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);

pub struct Progress {
    started: Instant,
    total: Option<u64>,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// `None` where nobody is watching.
    pub fn new(total: impl FnOnce() -> Option<u64>) -> Option<Progress> {
        std::io::stderr().is_terminal().then(|| Progress {
            started: Instant::now(),
            total: total(),
            bar: None,
        })
    }

    pub fn update(&mut self, position: u64, levels: u64) {
        if self.started.elapsed() < DELAY {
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
        bar.set_message(format!("{} done", crate::report::counted(levels, "level")));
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
