//! Skips, and what no move ever enters, from the table of every state.
//!
//! Every move from every state is played once, noting the tiles that it uses. A thing can be skipped
//! exactly where a win can be reached by the moves that do not use it.

use rustc_hash::FxHashSet;

use super::retrograde::RetrogradeTable;
use super::skips::{Skip, skippables, unreached};
use crate::level::{Grid, Position, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{End, Event};
use crate::state::{Id, STUCK, Tie, WON};

/// What a route might do without: see [`Skip`].
struct Skippable {
    spots: Vec<Spot>,
    /// The moves that use it, each as 8 times its state plus its direction.
    moves: Vec<u32>,
}

pub(crate) struct Usage<'a> {
    grid: &'a Grid,
    skippables: Vec<Skippable>,
    /// For each of the grid's marks: the index of its skippable, and whether it is ever entered.
    of_marks: Vec<Option<usize>>,
    entered: Vec<bool>,
}

impl<'a> Usage<'a> {
    pub fn new(table: &mut RetrogradeTable<'a>, budget: &Budget) -> Result<Self, Stop> {
        let (grid, mut used) = (&table.level.grid, FxHashSet::default());
        let mut usage = Usage::before_any_move(grid, budget)?;
        grid.mark_at(table.level.starts[0]).into_iter().for_each(|start| usage.entered[start] = true);
        for from in 0..table.graph.len() as Id {
            for &direction in table.level.rules().moves() {
                let state = table.graph.state(from);
                let (outcome, _) = table.graph.successors.play_watched(state, direction, &mut |event| {
                    if let Event::Entering { spot, .. } = event {
                        grid.mark_at(spot).into_iter().for_each(|mark| usage.entered[mark] = true);
                    }
                    used.extend(event.tile_used().and_then(|spot| usage.of_marks[grid.mark_at(spot)?]));
                })?;
                budget.work(1)?;
                let may_lead_to_win =
                    table.to_go[from as usize] != STUCK && matches!(outcome.end, End::Rest | End::Won);
                for skippable in used.drain().filter(|_| may_lead_to_win) {
                    budget.push(&mut usage.skippables[skippable].moves, 8 * from + direction as u32)?;
                }
            }
        }
        Ok(usage)
    }

    fn before_any_move(grid: &'a Grid, budget: &Budget) -> Result<Self, Stop> {
        let (groups, mut of_marks) = (skippables(grid, budget)?, budget.filled(None, grid.marks().len())?);
        for (index, spots) in groups.iter().enumerate() {
            budget.work(4 * spots.len())?;
            spots.iter().filter_map(|&spot| grid.mark_at(spot)).for_each(|mark| of_marks[mark] = Some(index));
        }
        let skippables = groups.into_iter().map(|spots| Skippable { spots, moves: Vec::new() }).collect();
        Ok(Usage { grid, skippables, of_marks, entered: budget.filled(false, grid.marks().len())? })
    }

    pub fn skips(&self, table: &RetrogradeTable<'_>, budget: &Budget) -> Result<Vec<Skip>, Stop> {
        let (mut skips, mut banned) = (Vec::new(), budget.filled(0u8, table.to_go.len())?);
        for Skippable { spots, moves } in
            self.skippables.iter().filter(|_| table.to_go.first() != Some(&STUCK))
        {
            budget.work(banned.len() / 64 + moves.len())?;
            banned.fill(0);
            moves.iter().for_each(|&next| banned[next as usize / 8] |= 1 << (next % 8));
            let may_take = |from: Id, direction| banned[from as usize] >> direction as u8 & 1 == 0;
            let route = if moves.is_empty() {
                Some(table.best_route(Tie::First))
            } else {
                table.shortest(|to| to == WON, may_take, budget)?
            };
            if let Some(route) = route {
                skips.push(Skip::new(self.grid, spots, route, budget)?);
            }
        }
        Ok(skips)
    }

    pub fn unreachable(&self, budget: &Budget) -> Result<Vec<Position>, Stop> {
        unreached(self.grid, &self.entered, budget)
    }
}
