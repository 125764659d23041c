//! A game in progress, which keeps its level alive.

use std::sync::Arc;

use keymaze::{Position, Route};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::level::{Level, pairs};
use crate::work::{Allowance, Fault, Fields};

#[pyclass(module = "keymaze._native")]
pub struct Play(keymaze::Play<'static>);

#[pymethods]
impl Play {
    #[new]
    fn new(level: &Level) -> Play {
        Play(keymaze::Play::owned(Arc::clone(&level.inner)))
    }

    /// Makes one move, and gives the status that it comes to.
    fn step(&mut self, text: &str) -> Result<&'static str, Fault> {
        let &[next] = Route::parse(text, self.0.level().rules())?.moves() else {
            return Err(Fault::Value(format!("expected one move, found {text:.20?}")));
        };
        Ok(self.0.step(next).code())
    }

    fn status(&self) -> &'static str {
        self.0.status().code()
    }

    fn positions(&self) -> Vec<(usize, usize)> {
        pairs(self.0.positions())
    }

    fn tile<'py>(&self, py: Python<'py>, row: usize, column: usize) -> Fields<'py> {
        Ok(pythonize(py, &self.0.tile(Position::new(row, column)))?)
    }

    fn advice(
        &self,
        py: Python<'_>,
        allowance: Allowance,
    ) -> Result<(Option<u64>, Vec<&'static str>), Fault> {
        let advice = allowance.run(py, |limits| self.0.advice(limits))?;
        Ok((advice.moves_left, advice.best_moves.iter().map(|way| way.letters()).collect()))
    }
}
