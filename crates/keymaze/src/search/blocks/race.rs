//! The search from both ends, which wins on small levels, and the guided searches, which win on large ones, side by side.

use super::best_route;
use super::bidirectional_bfs::Unit;
use super::guide::Guide;
use super::guided::{Guided, Proof};
use super::pair_table::PairTable;
use super::pruning::Pruning;
use super::warehouse::Warehouse;
use crate::limits::{Budget, Stop};
use crate::search::incumbent::Incumbent;
use crate::stats::Solver;

/// The reports of the search from both ends, some milliseconds of it, before the guided ones begin.
const PATIENCE: usize = 64;

/// The turns that they get for every eight reports: few while the other search's bound is within a quarter of theirs.
const TURNS_WHILE_CLOSE: usize = 1;
const TURNS_WHILE_AHEAD: usize = 24;

/// Tests can leave out the search from both ends.
#[inline(always)]
pub(super) fn solve<const N: usize>(
    warehouse: &Warehouse<N>,
    unit: Unit,
    is_guided_only: bool,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Proof, Stop> {
    let pairs = &PairTable::new(warehouse, budget)?;
    let race = || Race { warehouse, pairs, unit, budget, guided: None, proof: None, reports: 0, credit: 0 };
    if !is_guided_only {
        let together = budget.scoped(
            #[inline(always)]
            || {
                let mut race = race();
                let proof =
                    best_route::solve(warehouse, pairs, (unit, incumbent.aim.ties), budget, &mut |bound| {
                        race.keep_up(bound, incumbent)
                    });
                race.proof.map_or(proof, Ok)
            },
        );
        // The search from both ends takes most of the memory, so the others may still do without it.
        if together != Err(Stop::Memory) {
            return together;
        }
    }
    let mut race = race();
    loop {
        if let Some(proof) = race.advance(incumbent)? {
            budget.note_solver(Solver::GuidedSokoban);
            return Ok(proof);
        }
    }
}

struct Race<'a, const N: usize> {
    warehouse: &'a Warehouse<N>,
    pairs: &'a PairTable<N>,
    unit: Unit,
    budget: &'a Budget,
    guided: Option<Guided<'a, N>>,
    proof: Option<Proof>,
    /// How often the search from both ends has reported, and the eighths of a turn that the guided ones are owed.
    reports: usize,
    credit: usize,
}

impl<const N: usize> Race<'_, N> {
    /// Takes a report from the other search. Once there is a proof here, it ends that one with [`Stop::Effort`].
    fn keep_up(&mut self, lower_bound: u64, incumbent: &mut Incumbent) -> Result<(), Stop> {
        incumbent.raise(lower_bound, self.budget)?;
        self.reports += 1;
        let is_close = 4 * lower_bound >= 3 * incumbent.lower_bound && !incumbent.aim.takes_any_route();
        if self.reports > PATIENCE {
            self.credit += if is_close { TURNS_WHILE_CLOSE } else { TURNS_WHILE_AHEAD };
        }
        while let Some(left) = self.credit.checked_sub(8) {
            self.credit = left;
            self.proof = self.advance(incumbent)?;
            if self.proof.is_some() {
                self.budget.note_solver(Solver::GuidedSokoban);
                return Err(Stop::Effort);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn advance(&mut self, incumbent: &mut Incumbent) -> Result<Option<Proof>, Stop> {
        if let Some(guided) = &mut self.guided {
            return guided.advance(self.budget, incumbent);
        }
        let Some(guide) = Guide::new(Pruning::new(self.warehouse, self.pairs), self.budget)? else {
            return Ok(Some(None));
        };
        self.guided = Some(Guided::new(guide, self.unit, self.budget, incumbent)?);
        Ok(None)
    }
}
