//! The search for fixes.
//!
//! Sets of edits are tried in order of size, and each grows from a smaller one that failed. Whatever else mends that
//! one must edit one of its [`suspects`], or close the breach that it has made, so no fix is missed. Each fix is proved
//! by the check itself.

use smallvec::SmallVec;

use super::edit::{Edit, Fix, edited, is_editable, opposite};
use super::enclosure::Enclosure;
use super::options::MendOptions;
use super::suspects::{Suspect, suspects};
use crate::analysis::check_within;
use crate::error::Error;
use crate::level::{Cell, Level, Objective, Spot};
use crate::limits::Budget;
use crate::search::best_within;
use crate::space::Interner;

/// The sorted spots of some edits. Millions of sets are freed in no time as long as they are inline.
type Edits = SmallVec<[Spot; 4]>;

pub(super) struct Search<'a> {
    level: &'a Level,
    options: &'a MendOptions,
    pub enclosure: Enclosure<'a>,
    budget: &'a Budget,
    /// The sets of the greatest size that has been tried in full.
    tried: Interner<Edits>,
    pub fixes: Vec<Fix>,
}

impl<'a> Search<'a> {
    /// For a level that fails its check.
    pub fn new(level: &'a Level, options: &'a MendOptions, budget: &'a Budget) -> Result<Self, Error> {
        let mut tried = Interner::default();
        tried.insert(Edits::new(), (), budget)?;
        let enclosure =
            if options.open_border { Enclosure::default() } else { Enclosure::of(level, budget)? };
        Ok(Search { level, options, enclosure, budget, tried, fixes: Vec::new() })
    }

    /// Finds the fixes of the least size up to `most_edits`, until it has `enough`. Those found before an error stay.
    pub fn run(&mut self, most_edits: usize, enough: usize) -> Result<(), Error> {
        for _ in 0..most_edits {
            if self.tried.len() == 0 || !self.fixes.is_empty() {
                break;
            }
            let larger = self.add_an_edit(enough)?;
            self.budget.refund(self.tried.heap_size());
            self.tried = larger;
        }
        Ok(())
    }

    /// After a run without a fix, whether any larger set is left to try.
    pub fn can_go_on(&self) -> Result<bool, Error> {
        for edits in self.tried.keys() {
            if !self.suspects_after(edits)?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries each set with one edit more, and gives those larger sets.
    fn add_an_edit(&mut self, enough: usize) -> Result<Interner<Edits>, Error> {
        let (budget, mut larger) = (self.budget, Interner::default());
        for edits in self.tried.keys() {
            let suspects = self.suspects_after(edits)?;
            let bytes_of_suspects = suspects.capacity() * size_of::<Suspect>();
            budget.charge(bytes_of_suspects)?;
            for Suspect { spot, may_suffice } in suspects {
                budget.work(16)?;
                let mut more = edits.clone();
                more.insert(edits.partition_point(|&other| other < spot), spot);
                if larger.find(&more).is_some() {
                    continue;
                }
                if may_suffice && let Some(fix) = budget.scoped(|| self.prove(&more))? {
                    budget.charge(4 * size_of_val(fix.route.moves()))?;
                    self.fixes.push(fix);
                    if self.fixes.len() == enough {
                        return Ok(larger);
                    }
                }
                if more.spilled() {
                    budget.charge(2 * more.capacity() * size_of::<Spot>())?;
                }
                larger.insert(more, (), budget)?;
            }
            budget.refund(bytes_of_suspects);
        }
        Ok(larger)
    }

    /// The other cells of which a fix with these `edits` must edit one.
    fn suspects_after(&self, edits: &[Spot]) -> Result<Vec<Suspect>, Error> {
        let budget = self.budget;
        let mut suspects = budget.scoped(|| {
            let level = edited(self.level, edits, budget)?;
            let Some(breach) = self.breach_by(edits, &level)? else { return suspects(&level, budget) };
            let editable = breach.into_iter().filter(|&spot| is_editable(&level, spot));
            Ok(editable.map(|spot| Suspect { spot, may_suffice: true }).collect())
        })?;
        suspects
            .retain(|&Suspect { spot, .. }| !edits.contains(&spot) && self.options.allow(self.level, spot));
        Ok(suspects)
    }

    /// The way out that `edits` have opened in the `mended` level, if they have.
    fn breach_by(&self, edits: &[Spot], mended: &Level) -> Result<Option<Vec<Spot>>, Error> {
        let removes_a_wall = edits.iter().any(|&spot| opposite(self.level, spot) == Cell::GROUND);
        Ok(if removes_a_wall { self.enclosure.breach(mended, self.budget)? } else { None })
    }

    fn prove(&self, spots: &[Spot]) -> Result<Option<Fix>, Error> {
        let (level, budget) = (self.level, self.budget);
        let mended = edited(level, spots, budget)?;
        if self.breach_by(spots, &mended)?.is_some()
            || !budget.scoped(|| check_within(&mended, budget))?.is_empty()
        {
            return Ok(None);
        }
        let edit = |&spot: &Spot| {
            let at = level.grid.position(spot);
            Edit { at, tile: opposite(level, spot).kind(), in_editor: level.editor_cell(at) }
        };
        let edits = spots.iter().map(edit).collect();
        Ok(best_within(&mended, Objective::Moves, budget)?.map(|best| Fix { edits, route: best.route }))
    }
}
