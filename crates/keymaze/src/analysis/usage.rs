//! Skips, and what no move ever enters, from the table of every state.
//!
//! Every move from every state is played once, noting the tiles that it uses. A thing can be skipped
//! exactly where a win can be reached by the moves that do not use it.

use rustc_hash::FxHashSet;

use super::skips::{Skip, skippables};
use crate::level::Spot;
use crate::limits::{Budget, Stop};
use crate::play::{Action, End, Event};
use crate::space::{LevelSpace, Row, Successor, Table, Tie};

/// What a route might do without: see [`Skip`].
struct Skippable {
    spots: Vec<Spot>,
    /// The moves that use it, each by its [`move_index`].
    moves: Vec<usize>,
}

pub(super) struct Usage {
    skippables: Vec<Skippable>,
    /// For each of the grid's marks, whether it is ever entered.
    pub entered: Vec<bool>,
}

impl Usage {
    pub fn new(space: &mut LevelSpace<'_>, table: &Table, budget: &Budget) -> Result<Self, Stop> {
        let (grid, mut used) = (space.game.grid, FxHashSet::default());
        let (groups, mut skippable_at) =
            (skippables(grid, budget)?, budget.filled(None, grid.marks().len())?);
        for (index, spots) in groups.iter().enumerate() {
            budget.work(4 * spots.len())?;
            spots
                .iter()
                .filter_map(|&spot| grid.mark_at(spot))
                .for_each(|mark| skippable_at[mark] = Some(index));
        }
        let mut skippables: Vec<_> =
            groups.into_iter().map(|spots| Skippable { spots, moves: Vec::new() }).collect();
        let mut entered = budget.filled(false, grid.marks().len())?;
        space
            .game
            .level
            .starts
            .iter()
            .filter_map(|&start| grid.mark_at(start))
            .for_each(|start| entered[start] = true);

        for from in table.graph.rows() {
            let state = table.graph.state(from);
            for action in table.graph.actions(from) {
                let (outcome, _) = space.play_watched(state, space.move_of(action), &mut |event| {
                    if let Event::Entering { spot, .. } = event {
                        grid.mark_at(spot).into_iter().for_each(|mark| entered[mark] = true);
                    }
                    used.extend(event.tile_used().and_then(|spot| skippable_at[grid.mark_at(spot)?]));
                })?;
                budget.work(1)?;
                let may_lead_to_win = !table.is_stuck(from) && matches!(outcome.end, End::Rest | End::Won);
                for skippable in used.drain().filter(|_| may_lead_to_win) {
                    budget.push(&mut skippables[skippable].moves, move_index(space, from, action))?;
                }
            }
        }
        Ok(Usage { skippables, entered })
    }

    pub fn skips(&self, space: &LevelSpace<'_>, table: &Table, budget: &Budget) -> Result<Vec<Skip>, Stop> {
        let (mut skips, mut is_banned) =
            (Vec::new(), budget.filled(false, table.moves_left.len() * space.game.actions())?);
        let is_solvable = table.start.is_none_or(|start| !table.is_stuck(start));
        for Skippable { spots, moves } in self.skippables.iter().filter(|_| is_solvable) {
            budget.work(2 * moves.len())?;
            moves.iter().for_each(|&index| is_banned[index] = true);
            let actions = match moves.is_empty() {
                true => Some(table.best_route(Tie::First)),
                false => table.shortest_route(
                    |to| to == Successor::Won,
                    |from, action| !is_banned[move_index(space, from, action)],
                    budget,
                )?,
            };
            moves.iter().for_each(|&index| is_banned[index] = false);
            if let Some(actions) = actions {
                skips.push(Skip::new(space.game.grid, spots, space.route_of(actions), budget)?);
            }
        }
        Ok(skips)
    }
}

/// A small number that stands for this action in this state.
fn move_index(space: &LevelSpace<'_>, from: Row, action: Action) -> usize {
    from.number as usize * space.game.actions() + action.index()
}
