//! Levels: reading them, and what can be seen of one.

use std::path::PathBuf;
use std::sync::Arc;

use keymaze::{Error, Mapping, Objective, Picture, Position, ReadOptions, Reader, Route, Writer};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::work::{Allowance, Fault, Fields, from_python};

#[pyclass(frozen, module = "keymaze._native")]
pub struct Level {
    pub inner: Arc<keymaze::Level>,
    /// What its format asks to minimize.
    pub objective: Objective,
}

impl Level {
    pub fn new(level: keymaze::Level, objective: Objective) -> Level {
        Level { inner: Arc::new(level), objective }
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
        Ok(Level::new(serde_json::from_str(text)?, objective.parse()?))
    }

    /// From the JSON of a native level.
    #[staticmethod]
    fn build(py: Python<'_>, fields: &str) -> Result<Level, Fault> {
        let mut options = ReadOptions::default();
        options.format = Some("jsonl".parse()?);
        let level = py.detach(|| keymaze::Level::parse_with(fields, &options));
        Ok(Level::new(level.map_err(Fault::InRows)?, Objective::Moves))
    }

    fn dump(&self) -> Result<(String, String), Fault> {
        Ok((serde_json::to_string(&*self.inner)?, self.objective.to_string()))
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
    format: Option<&str>,
    mapping: Option<PathBuf>,
    start: Option<(usize, usize)>,
    rules: &Bound<'_, PyAny>,
    allowance: Allowance,
) -> Result<Vec<Level>, Fault> {
    let mut options = ReadOptions::default();
    options.format = format.map(str::parse).transpose()?;
    options.mapping = mapping.map(Mapping::open).transpose()?;
    options.start = start.map(|(row, column)| Position::new(row, column));
    options.rules = from_python(rules)?;
    allowance.run(rules.py(), |limits| {
        options.limits = limits.clone();
        let mut reader = match &source {
            Source::Text(bytes) => Reader::new(&bytes[..], "<text>", &options)?,
            Source::File(path) => Reader::open(path, &options)?,
        };
        let objective = reader.format().objective();
        let (skipped, taken) = wanted.map_or((0, usize::MAX), |number| (number.saturating_sub(1), 1));
        let levels = std::iter::from_fn(|| reader.next_pending()).skip(skipped).take(taken);
        levels.map(|level| Ok::<_, Error>(Level::new(level.finish()?, objective))).collect()
    })
}
