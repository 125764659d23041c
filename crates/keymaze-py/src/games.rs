//! Many games that step together, for the vector environment.

use std::sync::Arc;

use keymaze::{Hint, Move, Observer, Oracle, Status};
use pyo3::prelude::*;

use crate::arrays::{Array, Shape, filled, integers, labels};
use crate::level::Level;
use crate::play::Play;
use crate::work::{Allowance, Fault};

/// What is prepared once for each level.
struct Stage {
    level: Py<Level>,
    oracle: Oracle,
    observer: Observer,
    start: keymaze::Play<'static>,
}

struct Episode {
    stage: usize,
    play: keymaze::Play<'static>,
    steps: u64,
    is_over: bool,
}

#[pyclass(module = "keymaze._native")]
pub struct Games {
    stages: Vec<Stage>,
    episodes: Vec<Episode>,
    actions: Vec<Move>,
    max_steps: u64,
    dice: fastrand::Rng,
    allowance: Allowance,
}

impl Episode {
    /// On the stage with this `number`, or on one drawn at random.
    fn new(stages: &[Stage], number: Option<usize>, dice: &mut fastrand::Rng) -> Episode {
        let stage = number.unwrap_or_else(|| dice.u32(..stages.len() as u32) as usize);
        Episode { stage, play: stages[stage].start.clone(), steps: 0, is_over: false }
    }
}

#[pymethods]
impl Games {
    /// There is at least one level, and all have the same actions. Each oracle has a table of at most
    /// `table_limit` states.
    #[new]
    fn new(
        py: Python<'_>,
        levels: Vec<Py<Level>>,
        count: usize,
        shape: Shape,
        max_steps: Option<u64>,
        table_limit: u64,
        allowance: Allowance,
    ) -> Result<Games, Fault> {
        let (rows, columns) = shape;
        let cells = levels.len().saturating_add(count).saturating_mul(rows).saturating_mul(columns);
        let bytes = cells
            .saturating_mul(Observer::CHANNELS.len())
            .saturating_add(count.saturating_mul(size_of::<Episode>()));
        allowance.must_hold(bytes, "the games and their observations", "use fewer levels or games")?;
        let prepare = |level: Py<Level>| {
            let inner = Arc::clone(&level.get().inner);
            let observer = Observer::new(&inner, rows, columns)?;
            let oracle = allowance.run(py, |limits| Oracle::with_table_limit(inner, table_limit, limits))?;
            py.check_signals()?;
            Ok(Stage { level, start: oracle.play(), oracle, observer })
        };
        let stages = levels.into_iter().map(prepare).collect::<Result<Vec<_>, Fault>>()?;
        let mut dice = fastrand::Rng::with_seed(0);
        Ok(Games {
            episodes: (0..count).map(|_| Episode::new(&stages, None, &mut dice)).collect(),
            actions: stages[0].oracle.level().rules().actions().collect(),
            max_steps: max_steps.unwrap_or(u64::MAX),
            stages,
            dice,
            allowance,
        })
    }

    fn seed(&mut self, seed: u64) {
        self.dice.seed(seed);
    }

    /// Begins anew each game whose byte in `mask` is set.
    fn reset(&mut self, mask: &[u8], level: Option<usize>) {
        for (episode, _) in self.episodes.iter_mut().zip(mask).filter(|&(_, &is_set)| is_set != 0) {
            *episode = Episode::new(&self.stages, level, &mut self.dice);
        }
    }

    /// Takes an `int64` for each game; one that is over begins anew instead. Gives three rows of flags: won by
    /// this step, terminated and truncated.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> Result<Array<'py>, Fault> {
        let actions = actions.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes));
        let known = 0..self.actions.len() as i64;
        if let Some(unknown) = actions.clone().find(|action| !known.contains(action)) {
            return Err(Fault::Value(format!(
                "expected an action from 0 to {}, found {unknown}",
                known.end - 1
            )));
        }
        let count = self.episodes.len();
        filled(py, 3 * count, |flags| {
            for (index, (episode, action)) in self.episodes.iter_mut().zip(actions).enumerate() {
                if episode.is_over {
                    *episode = Episode::new(&self.stages, None, &mut self.dice);
                    continue;
                }
                let won = episode.play.step(self.actions[action as usize]) == Status::Won;
                episode.steps += 1;
                let terminated = episode.play.status() != Status::Unfinished;
                let truncated = episode.steps >= self.max_steps;
                episode.is_over = terminated || truncated;
                flags[index] = won.into();
                flags[count + index] = terminated.into();
                flags[2 * count + index] = truncated.into();
            }
        })
    }

    fn observations<'py>(&self, py: Python<'py>) -> Result<Array<'py>, Fault> {
        let size = self.stages[0].observer.size();
        filled(py, size * self.episodes.len(), |bytes| {
            for (episode, bytes) in self.episodes.iter().zip(bytes.chunks_exact_mut(size)) {
                self.stages[episode.stage].observer.write(&episode.play, bytes);
            }
        })
    }

    /// For each game: the number of its level, its moves left and its best moves.
    fn labels<'py>(&self, py: Python<'py>) -> Result<(Array<'py>, (Array<'py>, Array<'py>)), Fault> {
        let hints: Vec<Hint> = self.allowance.run(py, |limits| {
            self.episodes
                .iter()
                .map(|episode| self.stages[episode.stage].oracle.hint(&episode.play, limits))
                .collect()
        })?;
        let levels = integers(py, self.episodes.iter().map(|episode| Some(episode.stage as u32)))?;
        Ok((levels, labels(py, &hints, self.actions.len())?))
    }

    fn plays(&self, py: Python<'_>) -> Vec<Play> {
        let play = |episode: &Episode| Play {
            game: episode.play.clone(),
            level: self.stages[episode.stage].level.clone_ref(py),
        };
        self.episodes.iter().map(play).collect()
    }
}
