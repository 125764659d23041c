//! Running the library for Python: without the GIL, within limits, and until Ctrl-C.

use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use keymaze::frontend::{Setting, Share};
use keymaze::{Batch, Error, ErrorKind, Limits, Stop};
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// How often Python is asked whether a signal has come, and told of progress.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

const MAX_THREADS: usize = 256;

/// What a call can end in. Each becomes one of the package's exceptions.
pub enum Fault {
    Library(Error),
    /// An error in a level that the caller gave as rows, whose lines and columns are those of the map.
    InRows(Error),
    Value(String),
    Python(PyErr),
}

pub type Fields<'py> = Result<Bound<'py, PyAny>, Fault>;

impl Fault {
    pub fn limit(stop: Stop, message: &str) -> Fault {
        Fault::Library(keymaze::frontend::error(ErrorKind::Stopped(stop), message, None))
    }
}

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
                Fault::InRows(error) => {
                    details.set_item("message", error.message())?;
                    details.set_item("help", error.help())?;
                    details.set_item("line", error.cell().map(|cell| cell.row + 1))?;
                    details.set_item("column", error.cell().map(|cell| cell.column + 1))?;
                    let place = error.cell().map(|cell| format!("{cell}: ")).unwrap_or_default();
                    ("InputError", place + error.message())
                }
                Fault::Library(error) => {
                    let error = error.spell_settings(keyword_for);
                    details.set_item("message", error.message())?;
                    details.set_item("help", error.help())?;
                    details.set_item("file", error.file())?;
                    details.set_item("line", error.line())?;
                    details.set_item("column", error.column())?;
                    if let Some(stop) = error.stop() {
                        details.set_item("reason_code", pythonize::pythonize(py, &stop)?)?;
                    }
                    (if error.stop().is_some() { "LimitError" } else { "InputError" }, error.to_string())
                }
            };
            py.import("keymaze._errors")?.getattr(class)?.call((text,), Some(&details)).map(PyErr::from_value)
        };
        Python::attach(raise).unwrap_or_else(|error| error)
    }
}

/// The keyword argument that gives a setting which an error asks for.
fn keyword_for(setting: &Setting) -> Option<String> {
    match setting {
        Setting::Start => Some("start=(1, 2)".into()),
        Setting::Exit => Some("exit=(3, 4)".into()),
        Setting::Format(name) => Some(format!("format={name:?}")),
        Setting::Tile(c, tile) => Some(format!("legend={{{:?}: {tile:?}}}", c.to_string())),
        Setting::Mapping => Some(r#"mapping="mapping.toml""#.into()),
        _ => None,
    }
}

pub fn from_python<T: serde::de::DeserializeOwned>(value: &Bound<'_, PyAny>) -> Result<T, Fault> {
    Ok(serde_json::from_value(pythonize::depythonize(value)?)?)
}

/// Runs Python's signal handlers now and then, and keeps what they raise.
struct Watch {
    caller: ThreadId,
    due: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

impl Watch {
    fn new() -> Arc<Watch> {
        let due = Mutex::new(Instant::now() + SIGNAL_INTERVAL);
        Arc::new(Watch { caller: thread::current().id(), due, raised: OnceLock::new() })
    }

    /// Whether to stop. Python runs handlers on its main thread only, so only the calling thread asks it.
    fn poll(&self) -> bool {
        if thread::current().id() == self.caller
            && let Ok(mut due) = self.due.lock()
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

/// A function that is told now and then how many more levels are done.
type Progress = Py<PyAny>;

/// The number of threads for a call on many levels, and where to report on it.
#[derive(FromPyObject)]
pub struct Workers(usize, Option<Progress>);

/// The seconds for each level and the bytes for the whole call, where the caller gives them.
#[derive(Clone, Copy, Default, FromPyObject)]
pub struct Allowance(Option<f64>, Option<usize>);

impl Allowance {
    fn limits(self, watch: &Arc<Watch>) -> Result<Limits, Fault> {
        let watch = Arc::clone(watch);
        let mut limits = Limits::default().with_cancel_when(move || watch.poll());
        if let Some(seconds) = self.0.filter(|&seconds| seconds != f64::INFINITY) {
            let refused =
                |_| Fault::Value(format!("expected a `timeout` of 0 or more seconds, found {seconds}"));
            limits = limits.with_timeout(Duration::try_from_secs_f64(seconds).map_err(refused)?);
        }
        Ok(self.1.into_iter().fold(limits, Limits::with_memory))
    }

    /// Refuses a result of so many `bytes` that would not fit the memory.
    pub fn must_hold(self, bytes: usize, what: &str, remedy: &str) -> Result<(), Fault> {
        let allowed = self.limits(&Watch::new())?.memory();
        if bytes <= allowed {
            return Ok(());
        }
        Err(Fault::limit(
            Stop::Memory,
            &format!(
                "{what} would take {bytes} bytes, past the memory limit of {allowed}: {remedy}, or raise `max_memory`"
            ),
        ))
    }

    pub fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Limits) -> Result<T, Error> + Send,
    ) -> Result<T, Fault> {
        let watch = Watch::new();
        let limits = self.limits(&watch)?;
        watch.end(py, py.detach(|| work(&limits)).map_err(Fault::from))
    }

    /// The result of `work` on each job, or the first fault.
    pub fn run_each<J: Send + 'static, T: Send + 'static>(
        self,
        py: Python<'_>,
        jobs: Vec<J>,
        Workers(threads, progress): Workers,
        work: impl Fn(&J, &Limits) -> Result<T, Fault> + Send + Sync + 'static,
    ) -> Result<Vec<T>, Fault> {
        let (watch, threads) = (Watch::new(), threads.min(MAX_THREADS));
        let (workers, limits) = (threads.min(jobs.len()), self.limits(&watch)?.with_threads(threads));
        // A single worker runs on this thread. Every result is kept, so there is no reason to bound the backlog.
        let batch = Batch::new(if workers > 1 { workers } else { 0 }, &limits).with_backlog(jobs.len());
        let work = move |job: J, share: &Share| share.run(|limits| work(&job, limits));
        let (total, mut done) = (jobs.len(), Vec::with_capacity(jobs.len()));
        let (mut reported, mut due) = (0, Instant::now());
        let keep = |results: Vec<Result<T, Fault>>| {
            for result in results {
                done.push(result?);
            }
            if let Some(progress) = progress.as_ref().filter(|_| done.len() == total || Instant::now() >= due)
            {
                Python::attach(|py| progress.call1(py, (done.len() - reported,)))?;
                (reported, due) = (done.len(), Instant::now() + SIGNAL_INTERVAL);
            }
            if watch.poll() { Err(Fault::from(Error::from(Stop::Cancelled))) } else { Ok(()) }
        };
        let ended = py.detach(|| batch.run(jobs.into_iter(), |_| true, work, keep));
        watch.end(py, ended.map(|()| done))
    }
}
