//! Running the library for Python: without the GIL, within limits, and until Ctrl-C.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::time::{Duration, Instant};

use keymaze::{Error, Limits, Stop};
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// How often Python is asked whether a signal has come.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// What a call can end in. Each becomes one of the package's exceptions.
pub enum Fault {
    Library(Error),
    /// An error in a level that the caller gave as rows, whose lines and columns are those of the map.
    InRows(Error),
    Value(String),
    /// The generator's effort ran out.
    Missed(String),
    Python(PyErr),
}

pub type Fields<'py> = Result<Bound<'py, PyAny>, Fault>;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Fault::Library(error)
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Fault::Python(error)
    }
}

impl From<pythonize::PythonizeError> for Fault {
    fn from(error: pythonize::PythonizeError) -> Self {
        Fault::Python(error.into())
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Fault::Value(error.to_string())
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> PyErr {
        let raise = |py: Python<'_>| {
            let details = PyDict::new(py);
            let (class, text) = match fault {
                Fault::Python(error) => return Ok(error),
                Fault::Value(text) => ("InputError", text),
                Fault::Missed(text) => ("LimitError", text),
                Fault::InRows(error) => {
                    details.set_item("message", error.message())?;
                    details.set_item("help", error.help())?;
                    details.set_item("line", error.cell().map(|cell| cell.row + 1))?;
                    details.set_item("column", error.cell().map(|cell| cell.column + 1))?;
                    let place = error.cell().map(|cell| format!("{cell}: ")).unwrap_or_default();
                    ("InputError", place + error.message())
                }
                Fault::Library(error) => {
                    details.set_item("message", error.message())?;
                    details.set_item("help", error.help())?;
                    details.set_item("file", error.file())?;
                    details.set_item("line", error.line())?;
                    details.set_item("column", error.column())?;
                    (if error.stop().is_some() { "LimitError" } else { "InputError" }, error.to_string())
                }
            };
            py.import("keymaze._errors")?.getattr(class)?.call((text,), Some(&details)).map(PyErr::from_value)
        };
        Python::attach(raise).unwrap_or_else(|error| error)
    }
}

pub fn from_python<T: serde::de::DeserializeOwned>(value: &Bound<'_, PyAny>) -> Result<T, Fault> {
    Ok(serde_json::from_value(pythonize::depythonize(value)?)?)
}

/// Runs Python's signal handlers now and then, and keeps what they raise.
struct Watch {
    due: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

impl Watch {
    fn new() -> Arc<Watch> {
        Arc::new(Watch { due: Mutex::new(Instant::now() + SIGNAL_INTERVAL), raised: OnceLock::new() })
    }

    /// Whether to stop. Python runs handlers on its main thread only, so the calling thread must ask.
    fn poll(&self) -> bool {
        if let Ok(mut due) = self.due.lock()
            && Instant::now() >= *due
        {
            let _ = Python::attach(|py| py.check_signals()).map_err(|error| self.raised.set(error));
            *due = Instant::now() + SIGNAL_INTERVAL;
        }
        self.raised.get().is_some()
    }

    fn end<T>(&self, py: Python<'_>, result: Result<T, Fault>) -> Result<T, Fault> {
        self.raised.get().map_or(result, |raised| Err(raised.clone_ref(py).into()))
    }
}

/// The seconds for each level and the bytes for the whole call, where the caller gives them.
#[derive(Clone, Copy, Default, FromPyObject)]
pub struct Allowance(Option<f64>, Option<usize>);

impl Allowance {
    fn limits(self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Result<Limits, Fault> {
        let mut limits = Limits::default().with_cancel_when(is_cancelled);
        if let Some(seconds) = self.0.filter(|&seconds| seconds != f64::INFINITY) {
            let refused =
                |_| Fault::Value(format!("expected a `timeout` of 0 or more seconds, found {seconds}"));
            limits = limits.with_timeout(Duration::try_from_secs_f64(seconds).map_err(refused)?);
        }
        Ok(self.1.into_iter().fold(limits, Limits::with_memory))
    }

    pub fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Limits) -> Result<T, Error> + Send,
    ) -> Result<T, Fault> {
        let watch = Watch::new();
        let limits = self.limits({
            let watch = Arc::clone(&watch);
            move || watch.poll()
        })?;
        watch.end(py, py.detach(|| work(&limits)).map_err(Fault::from))
    }

    /// The result of `work` on each job, or the first fault. A job that `lacked` memory among the others
    /// runs again alone, so that no result depends on the number of threads.
    pub fn run_each<J: Sync, T: Send, E: Into<Fault>>(
        self,
        py: Python<'_>,
        jobs: &[J],
        threads: usize,
        work: impl Fn(&J, &Limits) -> Result<T, E> + Sync,
        lacked: impl Fn(&T) -> bool + Sync,
    ) -> Result<Vec<T>, Fault> {
        let (watch, threads) = (Watch::new(), threads.min(jobs.len()).min(256));
        let [polling, waiting] = [(); 2].map(|()| Arc::clone(&watch));
        let alone = self.limits(move || polling.poll())?;
        let shared = self.limits(move || waiting.raised.get().is_some())?.shared_by(threads.max(1));
        let is_final = |result: &Result<T, Fault>| match result {
            Ok(made) => !lacked(made),
            Err(fault) => !matches!(fault, Fault::Library(error) if error.stop() == Some(Stop::Memory)),
        };
        let results = py.detach(|| {
            let mut done: Vec<_> = jobs.iter().map(|_| None).collect();
            if threads > 1 {
                let attempt = |index| Some(work(&jobs[index], &shared).map_err(E::into)).filter(is_final);
                spread(jobs.len(), threads, &watch, attempt)
                    .for_each(|(index, result)| done[index] = Some(result));
            }
            let rest = |job| {
                if watch.poll() {
                    Err(Error::from(Stop::Cancelled).into())
                } else {
                    work(job, &alone).map_err(E::into)
                }
            };
            jobs.iter().zip(done).map(|(job, result)| result.unwrap_or_else(|| rest(job))).collect()
        });
        watch.end(py, results)
    }
}

/// Attempts the jobs numbered below `count` on new threads until one fails, while this thread watches for signals.
fn spread<T: Send>(
    count: usize,
    threads: usize,
    watch: &Watch,
    attempt: impl Fn(usize) -> Option<Result<T, Fault>> + Sync,
) -> impl Iterator<Item = (usize, Result<T, Fault>)> {
    let (next, has_failed, (sender, receiver)) =
        (AtomicUsize::new(0), AtomicBool::new(false), mpsc::channel());
    let serve = || {
        let goes_on = |&index: &usize| {
            index < count && watch.raised.get().is_none() && !has_failed.load(Ordering::Relaxed)
        };
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(goes_on);
        let mut part = Vec::new();
        for (index, result) in indices.filter_map(|index| Some((index, attempt(index)?))) {
            if result.is_err() {
                has_failed.store(true, Ordering::Relaxed);
            }
            part.push((index, result));
        }
        part
    };
    let mut parts = Vec::new();
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads) {
            // Where no thread can be had, the caller does the jobs that are left.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || sender.send(serve()).is_ok());
        }
        loop {
            match receiver.recv_timeout(SIGNAL_INTERVAL) {
                Ok(part) => parts.push(part),
                Err(mpsc::RecvTimeoutError::Timeout) => _ = watch.poll(),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    parts.into_iter().flatten()
}
