//! Levels: reading them, and what can be seen of one.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use keymaze::frontend::{Entry, PassedOver, Reading, walk};
use keymaze::{Error, Observer, Picture, Position, Reader, Route, Tile, TiledMap, Writer};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::work::{Allowance, Fault, Fields, from_python};

#[pyclass(frozen, module = "keymaze._native")]
pub struct Level {
    pub inner: Arc<keymaze::Level>,
    /// For observations of its own shape.
    observer: OnceLock<Observer>,
}

impl Level {
    pub fn new(level: keymaze::Level) -> Level {
        Level { inner: Arc::new(level), observer: OnceLock::new() }
    }

    pub fn observer(&self) -> Result<&Observer, Error> {
        if let Some(observer) = self.observer.get() {
            return Ok(observer);
        }
        let observer = Observer::new(&self.inner, self.inner.height(), self.inner.width())?;
        Ok(self.observer.get_or_init(|| observer))
    }
}

pub fn pairs(cells: Vec<Position>) -> Vec<(usize, usize)> {
    cells.into_iter().map(|cell| (cell.row, cell.column)).collect()
}

#[pymethods]
impl Level {
    /// The opposite of `dump`.
    #[staticmethod]
    fn restore(text: &str, objective: &str) -> Result<Level, Fault> {
        let (mut level, objective): (keymaze::Level, _) = (serde_json::from_str(text)?, objective.parse()?);
        // In a pickle of release 0.2 or earlier, the level itself has no objective.
        if level.objective() != objective {
            level.notes_mut().minimize = Some(objective);
        }
        Ok(Level::new(level))
    }

    /// From the JSON of a native level.
    #[staticmethod]
    fn build(py: Python<'_>, fields: &str, reading: &Bound<'_, PyAny>) -> Result<Level, Fault> {
        let mut options = from_python::<Reading>(reading)?.options(None)?;
        (options.format, options.goal_follows_map) = (Some("jsonl".parse()?), true);
        let level = py.detach(|| keymaze::Level::parse_with(fields, &options));
        Ok(Level::new(level.map_err(Fault::InRows)?))
    }

    /// The same level, with the default character for every tile that has one.
    fn respelled(&self) -> Result<Level, Fault> {
        let (level, (height, width)) = (&*self.inner, self.shape());
        let mut builder = keymaze::Level::builder(width, height);
        for at in (0..height).flat_map(|row| (0..width).map(move |column| Position::new(row, column))) {
            builder.tile(at, level.tile(at).expect("it lies in the map"));
        }
        let mut respelled = builder.rules(*level.rules()).build()?;
        respelled.notes_mut().clone_from(level.notes());
        Ok(Level::new(respelled))
    }

    fn id(&self) -> String {
        self.inner.id()
    }

    fn actions(&self) -> Vec<String> {
        self.inner.rules().actions().map(|action| action.text(self.inner.rules())).collect()
    }

    fn prompt(&self, py: Python<'_>, minimize: Option<&str>) -> Result<String, Fault> {
        let objective = minimize.map_or(Ok(self.inner.objective()), str::parse)?;
        Allowance::default().run(py, |limits| self.inner.prompt(objective, limits))
    }

    fn objective(&self) -> String {
        self.inner.objective().to_string()
    }

    fn dump(&self) -> Result<(String, String), Fault> {
        Ok((serde_json::to_string(&*self.inner)?, self.objective()))
    }

    fn shape(&self) -> (usize, usize) {
        (self.inner.height(), self.inner.width())
    }

    fn starts(&self) -> Vec<(usize, usize)> {
        pairs(self.inner.starts())
    }

    fn rules<'py>(&self, py: Python<'py>) -> Fields<'py> {
        Ok(pythonize(py, self.inner.rules())?)
    }

    fn notes<'py>(&self, py: Python<'py>) -> Fields<'py> {
        let notes = self.inner.notes();
        Ok(pythonize(py, &(&notes.title, &notes.expect, &notes.solution, &notes.meta))?)
    }

    fn tile<'py>(&self, py: Python<'py>, row: usize, column: usize) -> Fields<'py> {
        Ok(pythonize(py, &self.inner.tile(Position::new(row, column)))?)
    }

    fn write(&self, py: Python<'_>, format: &str) -> Result<String, Fault> {
        if format == "tiled" {
            return Allowance::default().run(py, |limits| Ok(TiledMap::new(&self.inner, None, limits)?.tmx));
        }
        let mut writer = Writer::new(&format.parse()?);
        Ok(py.detach(|| writer.level(&self.inner))? + writer.ending())
    }

    fn draw(&self, py: Python<'_>, route: &str, cell: Option<u32>, as_png: bool) -> Result<Vec<u8>, Fault> {
        Allowance::default().run(py, |limits| {
            let route = Route::parse(route, self.inner.rules())?;
            let picture = Picture::new(&self.inner).with_route(&route).with_limits(limits);
            let picture = cell.into_iter().fold(picture, Picture::with_cell_size);
            if as_png { picture.png() } else { picture.svg().map(String::into_bytes) }
        })
    }
}

/// What is wrong with an entry of a legend, if anything.
#[pyfunction]
pub fn fault_in_tile(json: &str) -> Result<Option<String>, Fault> {
    let entry: serde_json::Value = serde_json::from_str(json)?;
    Ok(serde_json::from_value::<Tile>(entry).err().map(|error| error.to_string()))
}

#[derive(FromPyObject)]
pub enum Source {
    Text(pyo3::pybacked::PyBackedBytes),
    File(PathBuf),
}

/// Every level of `source`, or only the one with the `wanted` number from 1.
#[pyfunction]
pub fn read(
    source: Source,
    wanted: Option<usize>,
    reading: &Bound<'_, PyAny>,
    allowance: Allowance,
) -> Result<Vec<Level>, Fault> {
    let mut options = from_python::<Reading>(reading)?.options(None)?;
    allowance.run(reading.py(), |limits| {
        options.limits = limits.clone();
        let mut reader = match &source {
            Source::Text(bytes) => Reader::new(&bytes[..], "<text>", &options)?,
            Source::File(path) => Reader::open(path, &options)?,
        };
        let (skipped, taken) = wanted.map_or((0, usize::MAX), |number| (number.saturating_sub(1), 1));
        let levels = std::iter::from_fn(|| reader.next_pending()).skip(skipped).take(taken);
        levels.map(|level| level.finish().map(Level::new)).collect()
    })
}

/// A text file that holds no level, and why.
type OtherText = (PathBuf, String);

/// The level files under `folder`, as the command finds them, and the other text files.
#[pyfunction]
pub fn level_files(
    folder: PathBuf,
    reading: &Bound<'_, PyAny>,
) -> Result<(Vec<PathBuf>, Vec<OtherText>), Fault> {
    let options = from_python::<Reading>(reading)?.options(None)?;
    let (mut files, mut other_texts) = (Vec::new(), Vec::new());
    for entry in walk(&folder, &options, |_| false) {
        reading.py().check_signals()?;
        match entry? {
            Entry::Levels(path) => files.push(path),
            Entry::PassedOver(PassedOver::Text(path, why)) => other_texts.push((path, why)),
            Entry::PassedOver(_) | Entry::Folder => {}
        }
    }
    Ok((files, other_texts))
}
