//! Holding back the signals that end the process, for as long as a temporary file exists.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

#[derive(Default)]
struct Handlers {
    /// Whether a signal may end the process at once.
    is_open: Arc<AtomicBool>,
    /// The last signal that came, or 0.
    pending: Arc<AtomicUsize>,
}

static HANDLERS: LazyLock<Mutex<Handlers>> = LazyLock::new(|| {
    let handlers = Handlers::default();
    // Errors are ignored: without a handler, a signal may at worst leave a temporary file behind.
    for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| is_fatal(signal)) {
        let _ = flag::register_usize(signal, Arc::clone(&handlers.pending), signal as usize);
        let _ = flag::register_conditional_default(signal, Arc::clone(&handlers.is_open));
    }
    // A write past the limit on a file's size then fails like any other.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    Mutex::new(handlers)
});

/// Whether the signal is known to end the process. One that a parent has had ignored, as a shell does for a job in
/// the background, must stay ignored. Only Linux says which those are.
fn is_fatal(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|mask| mask >> (signal - 1) & 1 == 0)
}

/// Defers SIGINT and SIGTERM until it is dropped.
pub struct Held(MutexGuard<'static, Handlers>);

impl Held {
    pub fn new() -> Held {
        let handlers = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
        handlers.is_open.store(false, SeqCst);
        Held(handlers)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.0.is_open.store(true, SeqCst);
        if let signal @ 1.. = self.0.pending.load(SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}
