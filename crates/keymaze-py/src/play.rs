//! A game in progress, and the oracle that advises on it.

use std::sync::Arc;

use keymaze::{Advice, Move, Observer, Picture, Position, Route};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use pythonize::pythonize;

use crate::arrays::{Array, Shape, filled};
use crate::level::{Level, pairs};
use crate::work::{Allowance, Fault, Fields};

/// The moves left and the text of each best move.
type AdviceFields = (Option<u64>, Vec<String>);

#[pyclass(module = "keymaze._native")]
pub struct Play {
    pub game: keymaze::Play<'static>,
    pub level: Py<Level>,
}

#[derive(FromPyObject)]
enum Action {
    Number(usize),
    Text(String),
}

impl Play {
    fn text(&self, next: Move) -> String {
        next.text(self.game.level().rules())
    }

    fn fields(&self, advice: &Advice) -> AdviceFields {
        (advice.moves_left, advice.best_moves.iter().map(|&best| self.text(best)).collect())
    }
}

#[pymethods]
impl Play {
    #[new]
    fn new(level: Py<Level>) -> Play {
        Play { game: keymaze::Play::owned(Arc::clone(&level.get().inner)), level }
    }

    fn copy(&self, py: Python<'_>) -> Play {
        Play { game: self.game.clone(), level: self.level.clone_ref(py) }
    }

    /// Makes one move, and gives the status that it comes to and the move's text.
    fn step(&mut self, action: Action) -> Result<(&'static str, String), Fault> {
        let rules = self.game.level().rules();
        let (next, text) = match action {
            Action::Number(number) => {
                let Some(next) = rules.actions().nth(number) else {
                    let last = rules.actions().len() - 1;
                    return Err(Fault::Value(format!("expected an action from 0 to {last}, found {number}")));
                };
                (next, self.text(next))
            }
            Action::Text(text) => match Route::parse(&text, rules)?.moves() {
                &[next] => (next, text),
                _ => return Err(Fault::Value(format!("expected one move, found {text:.20?}"))),
            },
        };
        Ok((self.game.step(next).code(), text))
    }

    fn status(&self) -> &'static str {
        self.game.status().code()
    }

    fn positions(&self) -> Vec<(usize, usize)> {
        pairs(self.game.positions())
    }

    fn have_left(&self) -> Vec<bool> {
        (0..self.game.level().at_exit().len()).map(|walker| self.game.has_left(walker)).collect()
    }

    fn tile<'py>(&self, py: Python<'py>, row: usize, column: usize) -> Fields<'py> {
        Ok(pythonize(py, &self.game.tile(Position::new(row, column)))?)
    }

    fn held<'py>(&self, py: Python<'py>) -> Fields<'py> {
        let held = self.game.inventory();
        Ok(pythonize(py, &(held.gems, Vec::from_iter(held.keys), held.small_keys))?)
    }

    fn legal_moves(&self) -> Vec<String> {
        self.game.legal_moves().into_iter().map(|next| self.text(next)).collect()
    }

    fn state(&self) -> Vec<u8> {
        self.game.state().to_bytes()
    }

    fn observation<'py>(&self, py: Python<'py>, shape: Shape) -> Result<Array<'py>, Fault> {
        let level = self.game.level();
        let observer = if shape == (level.height(), level.width()) {
            self.level.get().observer()?
        } else {
            &Observer::new(level, shape.0, shape.1)?
        };
        filled(py, observer.size(), |bytes| observer.write(&self.game, bytes))
    }

    fn rows(&self, py: Python<'_>) -> Result<Vec<String>, Fault> {
        Allowance::default().run(py, |limits| self.game.rows(limits))
    }

    /// The pixels of a picture, and its height and width.
    fn rgb<'py>(&self, py: Python<'py>, cell: Option<u32>) -> Result<(Array<'py>, Shape), Fault> {
        let (pixels, (width, height)) = Allowance::default().run(py, |limits| {
            let picture = Picture::of_play(&self.game).with_limits(limits);
            let picture = cell.into_iter().fold(picture, Picture::with_cell_size);
            Ok((picture.rgb()?, picture.size()?))
        })?;
        Ok((PyByteArray::new(py, &pixels), (height, width)))
    }

    fn advice(&self, py: Python<'_>, allowance: Allowance) -> Result<AdviceFields, Fault> {
        Ok(self.fields(&allowance.run(py, |limits| self.game.advice(limits))?))
    }
}

#[pyclass(frozen, module = "keymaze._native")]
pub struct Oracle(keymaze::Oracle);

#[pymethods]
impl Oracle {
    #[new]
    fn new(py: Python<'_>, level: &Level, table_limit: u64, allowance: Allowance) -> Result<Oracle, Fault> {
        let level = Arc::clone(&level.inner);
        allowance.run(py, |limits| keymaze::Oracle::with_table_limit(level, table_limit, limits)).map(Oracle)
    }

    fn states(&self) -> Option<u64> {
        self.0.states()
    }

    fn advice(&self, py: Python<'_>, play: &Play, allowance: Allowance) -> Result<AdviceFields, Fault> {
        Ok(play.fields(&allowance.run(py, |limits| self.0.hint(&play.game, limits))?.into()))
    }
}
