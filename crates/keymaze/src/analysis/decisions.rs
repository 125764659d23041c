//! The moves that make progress through a level, each as walking or as a decision.
//!
//! A move *makes progress* if it wins, or reaches a state that no shorter route does. A *step* goes one cell, onto
//! floor, and pushes nothing. It is *walking* if other steps can take it back. Any other move is a *decision*.

use crate::graph::{Adjacency, components};
use crate::limits::{Budget, Stop};
use crate::play::Game;
use crate::space::{Expansion, Exploration, Id, LevelSpace, Successor, every_thing};

#[derive(Clone, Copy)]
pub(super) struct Progress {
    from: Id,
    pub to: Id,
    pub is_walking: bool,
}

/// The start is state 0, and each move leads to a state with a higher number.
pub(super) struct Decisions {
    /// Without those that win.
    pub moves: Adjacency<Progress>,
    /// For each state, whether a move wins there, and whether one wins at par.
    pub can_win: Vec<bool>,
    pub wins_at_par: Vec<bool>,
}

impl Decisions {
    /// The level is not won at the start. Past par, it looks only as far as steps lead on.
    pub fn new(game: Game<'_>, budget: &Budget) -> Result<Decisions, Stop> {
        let mut space = LevelSpace::new(game, every_thing(&game), budget)?;
        let mut search = Exploration::new(space.start()?, budget)?;
        let (mut moves, mut steps, mut can_win, mut are_steps) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        // The end of the first layer that has a win, and whether a step leads on from the current layer.
        let (mut par_end, mut steps_lead_on) = (None, false);
        while let Some(Expansion { from, successors, next_layer }) =
            search.expand(game.actions(), budget, |_, &from, action| {
                let (outcome, to) = space.play(from, space.move_of(action))?;
                let is_short = outcome.tally.cells <= 1 && outcome.tally.pushes == 0;
                are_steps.push(is_short && !game.level.is_slippery(game.grid.cell(to.at)));
                Successor::of_move(outcome.end, to)
            })?
        {
            for (successor, is_step) in successors.iter().zip(are_steps.drain(..)) {
                let Some(to) = successor.state() else { continue };
                if is_step {
                    budget.push(&mut steps, [from, to])?;
                }
                if to >= next_layer {
                    budget.push(&mut moves, Progress { from, to, is_walking: is_step })?;
                    steps_lead_on |= is_step;
                }
            }
            budget.push(&mut can_win, successors.contains(&Successor::Won))?;
            par_end = par_end.or(can_win[from as usize].then_some(next_layer));
            if from + 1 == next_layer && !std::mem::take(&mut steps_lead_on) && par_end.is_some() {
                break;
            }
        }
        let states = search.states.len();
        budget.refund(search.heap_size());
        drop(search);

        let zones = budget.scoped(|| components(states, &steps, budget))?;
        moves.iter_mut().for_each(|own| own.is_walking &= zones[own.from as usize] == zones[own.to as usize]);
        budget.charge(6 * states)?;
        can_win.resize(states, false);
        let wins_at_par = (0..).zip(&can_win).map(|(state, &wins)| wins && Some(state) < par_end).collect();
        Ok(Decisions {
            moves: Adjacency::new(&moves, states, |own| own.from as usize, budget)?,
            can_win,
            wins_at_par,
        })
    }

    /// For each state, whether a best route passes it.
    pub fn on_best_routes(&self) -> Vec<bool> {
        let mut is_on = self.wins_at_par.clone();
        for state in (0..is_on.len()).rev() {
            is_on[state] |= self.moves.at(state).iter().any(|own| is_on[own.to as usize]);
        }
        is_on
    }
}
