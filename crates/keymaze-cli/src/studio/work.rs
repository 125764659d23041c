//! Running the library for a request: off the server's thread, within limits, and until the page aborts it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::http::StatusCode;
use keymaze::Limits;

use super::refusal::Refusal;
use crate::settings::Resources;

const TIME: Duration = Duration::from_secs(3);
const MEMORY: usize = 1 << 30;

/// The most requests worked on at once.
pub const AT_ONCE: usize = 4;

/// The server drops a request's future when the page aborts it, as a newer edit does.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// What each request may use.
#[derive(Clone)]
pub struct Work(Limits);

impl Work {
    /// With the caller's limits where they are given. The memory is shared by the requests that run at once.
    pub fn new(resources: &Resources) -> Work {
        let given = resources.limits.clone();
        let timeout = given.timeout().unwrap_or(TIME);
        let shared = if resources.is_memory_given {
            given
        } else {
            given.clone().with_memory(MEMORY.min(given.memory()))
        };
        Work(shared.shared_by(AT_ONCE).with_timeout(timeout))
    }

    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&Limits) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let flag = CancelOnDrop(Arc::default());
        let limits = self.0.with_cancel(Arc::clone(&flag.0));
        let failed = |_| {
            Refusal(
                StatusCode::INTERNAL_SERVER_ERROR,
                "keymaze failed on this level; please report it".into(),
            )
        };
        tokio::task::spawn_blocking(move || work(&limits)).await.map_err(failed)?
    }
}
