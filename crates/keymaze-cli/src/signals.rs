//! Holding back the signals that end the process: both while a temporary file exists, and Ctrl-C during a search, which
//! it cancels instead.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// The last signal that came, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

#[derive(Default)]
struct Handlers {
    /// Whether SIGINT may end the process at once, and whether SIGTERM may.
    are_open: [Arc<AtomicBool>; 2],
    /// How many holds there are of each [`Reason`].
    holds: [usize; 2],
}

static HANDLERS: LazyLock<Mutex<Handlers>> = LazyLock::new(|| {
    let handlers = Handlers::default();
    // Errors are ignored: without a handler, a signal may at worst leave a temporary file behind.
    let fatal = fatal_signals();
    let signals = [SIGINT, SIGTERM].into_iter().zip(&handlers.are_open);
    for (signal, is_open) in signals.filter(|&(signal, _)| fatal >> (signal - 1) & 1 == 1) {
        let _ = flag::register_usize(signal, Arc::clone(&PENDING), signal as usize);
        let _ = flag::register_conditional_default(signal, Arc::clone(is_open));
    }
    // A write past the limit on a file's size then fails like any other.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    Mutex::new(handlers)
});

/// A bit for each signal that is known to end the process. One that a parent has had ignored, as a shell does for a job in
/// the background, must stay ignored. Only Linux says which those are.
fn fatal_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.map_or(0, |ignored| !ignored)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    TemporaryFile,
    Search,
}

/// Defers signals until it is dropped. After a search, the process is left to print what is known, and then to [`obey`].
pub struct Held(Reason);

impl Held {
    pub fn new(reason: Reason) -> Held {
        count(reason, 1);
        Held(reason)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if count(self.0, -1) == 0 && self.0 == Reason::TemporaryFile {
            obey();
        }
    }
}

/// Changes the number of holds for a reason, and gives the new one. A second Ctrl-C waits for no search.
fn count(reason: Reason, change: isize) -> usize {
    let Handlers { are_open, holds } = &mut *HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
    holds[reason as usize] = holds[reason as usize].saturating_add_signed(change);
    let [files, searches] = *holds;
    are_open[0].store(files == 0 && (searches == 0 || is_pending()), SeqCst);
    are_open[1].store(files == 0, SeqCst);
    holds[reason as usize]
}

pub fn is_pending() -> bool {
    PENDING.load(SeqCst) != 0
}

/// Ends the process by the signal that was held back, if one was.
pub fn obey() {
    if let signal @ 1.. = PENDING.load(SeqCst) {
        let _ = low_level::emulate_default_handler(signal as i32);
    }
}
