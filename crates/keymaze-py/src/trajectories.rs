//! Best games of many levels, as arrays.

use std::sync::Arc;
use std::time::Instant;

use keymaze::{Error, Hint, Limits, Observer, Oracle, Play};
use pyo3::prelude::*;

use crate::arrays::{Array, Shape, filled, integers, labels};
use crate::level::Level;
use crate::work::{Allowance, Fault};

/// A table is tried for about as long as solving at each move would take, going by the first hint. Later hints are
/// quicker. Both ways give the same game.
const TABLE_STATES_PER_SECOND_OF_HINTS: f64 = 1e6;

/// Each level's par; then, for every step, its observation, its moves left and its best moves.
#[pyfunction]
pub fn trajectories<'py>(
    py: Python<'py>,
    levels: Vec<Py<Level>>,
    shape: Shape,
    actions: usize,
    threads: usize,
    allowance: Allowance,
) -> Result<(Array<'py>, Array<'py>, (Array<'py>, Array<'py>)), Fault> {
    let levels: Vec<_> = levels.iter().map(|level| Arc::clone(&level.get().inner)).collect();
    let games =
        allowance.run_each(py, levels.clone(), threads, |level, limits| Ok(best_game(level, limits)?))?;
    let pars = integers(py, games.iter().map(|game| game.as_ref().map(|hints| hints.len() as u32)))?;
    let hints: Vec<Hint> = games.iter().flatten().flatten().copied().collect();

    let (rows, columns) = shape;
    let step_bytes = rows.saturating_mul(columns).saturating_mul(Observer::CHANNELS.len());
    let bytes = hints.len().saturating_mul(step_bytes);
    allowance.must_hold(bytes, "the observations", "ask for fewer levels at a time")?;
    let mut written: Result<(), Error> = Ok(());
    let observations = filled(py, bytes, |bytes| {
        written = py.detach(|| {
            let mut steps = bytes.chunks_exact_mut(step_bytes);
            for (level, hints) in levels.iter().zip(&games) {
                let (observer, mut play) = (Observer::new(level, rows, columns)?, Play::new(level));
                for (hint, step) in hints.iter().flatten().zip(&mut steps) {
                    observer.write(&play, step);
                    play.step(hint.best_moves().next().expect("the game goes on"));
                }
            }
            Ok(())
        });
    })?;
    written?;
    Ok((pars, observations, labels(py, &hints, actions)?))
}

/// The hint before each move of the game that always takes the first best move, or `None` where no game wins.
fn best_game(level: &Arc<keymaze::Level>, limits: &Limits) -> Result<Option<Vec<Hint>>, Error> {
    let started = Instant::now();
    let on_demand = Oracle::with_table_limit(Arc::clone(level), 0, limits)?;
    let Some(par) = on_demand.hint(&on_demand.play(), limits)?.moves_left() else { return Ok(None) };
    let states = (started.elapsed().as_secs_f64() * par as f64 * TABLE_STATES_PER_SECOND_OF_HINTS) as u64;
    let with_table = Oracle::with_table_limit(
        Arc::clone(level),
        states.min(Oracle::TABLE_LIMIT),
        &limits.after(started.elapsed()),
    )?;
    let oracle = if with_table.states().is_some() { with_table } else { on_demand };
    let (mut play, mut hints) = (oracle.play(), Vec::new());
    loop {
        let hint = match oracle.states() {
            Some(_) => oracle.hint(&play, limits)?,
            None => oracle.hint(&play, &limits.after(started.elapsed()))?,
        };
        let Some(best) = hint.best_moves().next() else { return Ok(hint.moves_left().map(|_| hints)) };
        hints.push(hint);
        play.step(best);
    }
}
