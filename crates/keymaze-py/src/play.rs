//! A game in progress, which keeps its level alive.

use std::sync::Arc;

use keymaze::{Play as Game, Position, Route};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::level::{Level, pairs};
use crate::work::{Allowance, Fault, Fields};

self_cell::self_cell! {
    struct Owned {
        owner: Arc<keymaze::Level>,
        #[covariant]
        dependent: Game,
    }
}

#[pyclass(module = "keymaze._native")]
pub struct Play(Owned);

#[pymethods]
impl Play {
    #[new]
    fn new(level: &Level) -> Play {
        Play(Owned::new(Arc::clone(&level.inner), |level| Game::new(level)))
    }

    /// Makes one move, and gives the status that it comes to.
    fn step(&mut self, text: &str) -> Result<&'static str, Fault> {
        let &[next] = Route::parse(text, self.0.borrow_owner().rules())?.moves() else {
            return Err(Fault::Value(format!("expected one move, found {text:.20?}")));
        };
        Ok(self.0.with_dependent_mut(|_, game| game.step(next)).code())
    }

    fn status(&self) -> &'static str {
        self.0.borrow_dependent().status().code()
    }

    fn positions(&self) -> Vec<(usize, usize)> {
        pairs(self.0.borrow_dependent().positions())
    }

    fn tile<'py>(&self, py: Python<'py>, row: usize, column: usize) -> Fields<'py> {
        Ok(pythonize(py, &self.0.borrow_dependent().tile(Position::new(row, column)))?)
    }

    fn advice(
        &self,
        py: Python<'_>,
        allowance: Allowance,
    ) -> Result<(Option<u64>, Vec<&'static str>), Fault> {
        let advice = allowance.run(py, |limits| self.0.borrow_dependent().advice(limits))?;
        Ok((advice.moves_left, advice.best_moves.iter().map(|way| way.letters()).collect()))
    }
}
