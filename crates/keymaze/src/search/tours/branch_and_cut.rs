//! Whether some tour costs no more than a target, by branch and cut.
//!
//! The program has a column for how often each arc is used. One more arc leaves the start than enters it, and as many leave
//! each other node as enter it, but for the finish. The [cuts](super::cuts) are added as they are broken. A branch is closed,
//! and an arc forbidden, only by a [`Certificate`].

use super::branching::{Branching, is_whole};
use super::cuts::broken_cuts;
use super::move_graph::{FINISH, START};
use super::network::{Arc, Network};
use super::simplex::{Certificate, Program, RowKind, UNIT};
use crate::limits::{Budget, Stop};

/// Cuts are added until so many rounds of them have gained less than [`SMALL_GAIN`]: at the root, and in a branch.
const PATIENCE_AT_ROOT: usize = 8;
const PATIENCE: usize = 3;
const SMALL_GAIN: f64 = 0.02;

pub(super) enum Finding {
    /// Its visits.
    Tour(Vec<usize>),
    NoTour,
    /// The answer is no longer wanted.
    Abandoned,
    /// Rounding has spoilt the program.
    Unknown,
}

/// Is asked at each branch whether the answer is still wanted.
type IsWanted<'a> = dyn FnMut() -> Result<bool, Stop> + 'a;

/// Tours on some of a network's arcs, of at most a target cost.
pub(super) struct BranchAndCut<'a> {
    pub network: &'a Network<'a>,
    pub arcs: &'a [Arc],
    pub target: u64,
    pub budget: &'a Budget,
}

impl BranchAndCut<'_> {
    /// What holds for all these tours, with no branch.
    pub fn root_certificate(&self) -> Result<Certificate, Stop> {
        let mut program = self.program()?;
        self.tighten(&mut program, PATIENCE_AT_ROOT)?;
        Ok(self.certificate(&program))
    }

    pub fn search(&self, is_wanted: &mut IsWanted<'_>) -> Result<Finding, Stop> {
        self.budget.scoped(|| {
            let mut branching = Branching::new(self.network, self.arcs, self.budget)?;
            self.search_branch(self.program()?, PATIENCE_AT_ROOT, &mut branching, is_wanted)
        })
    }

    fn program(&self) -> Result<Program, Stop> {
        let rows = self.network.nodes();
        self.budget.scoped(|| self.budget.charge(rows * (self.arcs.len() + 2 * size_of::<f64>() * rows)))?;
        let mut balances = vec![Vec::new(); self.network.nodes()];
        for (index, arc) in (0..).zip(self.arcs).filter(|(_, arc)| arc.from != self.network.head(arc)) {
            balances[arc.from].push((index, 1));
            balances[self.network.head(arc)].push((index, -1));
        }
        let mut program = Program::new(self.arcs.iter().map(|arc| arc.cost).collect());
        for (node, terms) in balances.into_iter().enumerate() {
            if node == START || node != FINISH && !terms.is_empty() {
                program.add_row(terms, (node == START).into(), RowKind::Equation);
            }
        }
        Ok(program)
    }

    /// A program whose objective is past this should have a certificate that closes it.
    fn cutoff(&self) -> f64 {
        self.target as f64 + 0.01
    }

    fn certificate(&self, program: &Program) -> Certificate {
        // Only the last arc of a tour can be free.
        program.certificate(self.target.max(1))
    }

    /// Adds cuts until none is broken or they gain little, and says whether the program is then solved.
    fn tighten(&self, program: &mut Program, mut patience: usize) -> Result<bool, Stop> {
        let mut before = -1.0;
        while program.optimize(self.cutoff(), 100 * program.rows() + 1000, self.budget)? {
            patience = patience.saturating_sub((program.objective < before + SMALL_GAIN).into());
            if patience == 0 && !program.support().all(|(_, value)| is_whole(value)) {
                return Ok(true);
            }
            let cuts = self.budget.scoped(|| {
                self.budget.charge(program.heap_size() + program.shared_size())?;
                broken_cuts(self.network, self.arcs, program.support(), self.budget)
            })?;
            // Dropping cuts only after a gain keeps the same ones from coming and going for ever.
            if program.objective > before + 1e-6 || cuts.is_empty() {
                program.drop_slack_cuts();
            }
            before = program.objective;
            if cuts.is_empty() {
                return Ok(true);
            }
            for cut in cuts {
                program.add_row(cut.into_iter().map(|arc| (arc, 1)).collect(), 1, RowKind::Cut);
            }
        }
        Ok(false)
    }

    fn search_branch(
        &self,
        mut program: Program,
        mut patience: usize,
        branching: &mut Branching,
        is_wanted: &mut IsWanted<'_>,
    ) -> Result<Finding, Stop> {
        let (budget, most) = (self.budget, UNIT * i128::from(self.target));
        loop {
            if !is_wanted()? {
                return Ok(Finding::Abandoned);
            }
            budget.note_states(|| 1);
            let is_solved = self.tighten(&mut program, std::mem::replace(&mut patience, PATIENCE))?;
            let Certificate { bound, surcharges } = self.certificate(&program);
            if bound > most || !is_solved {
                return Ok(if bound > most { Finding::NoTour } else { Finding::Unknown });
            }
            (0..surcharges.len())
                .filter(|&arc| bound + surcharges[arc] > most)
                .for_each(|arc| program.forbid(arc));
            // The best split so far, and the one on trial.
            let halves = budget.scoped(|| {
                budget.charge(5 * program.heap_size() + program.shared_size())?;
                branching.split(&program, self.cutoff(), budget)
            })?;
            let Some([first, second]) = halves else { return Ok(self.tour_of(&program)) };
            program = second;
            let finding = budget.scoped(|| {
                budget.charge(program.heap_size() + program.shared_size() / 2)?;
                self.search_branch(first, PATIENCE, branching, is_wanted)
            })?;
            if !matches!(finding, Finding::NoTour) {
                return Ok(finding);
            }
        }
    }

    /// An Euler path through the arcs of a whole solution.
    fn tour_of(&self, program: &Program) -> Finding {
        let (network, mut unused) = (self.network, vec![Vec::new(); self.network.nodes()]);
        for (arc, value) in program.support() {
            unused[self.arcs[arc].from]
                .extend(std::iter::repeat_n(self.arcs[arc].visit, value.round() as usize));
        }
        let (mut path, mut visits) = (Vec::new(), Vec::new());
        loop {
            match unused[network.around_gap(&path, path.len()).0].pop() {
                Some(visit) => path.push(visit),
                None if path.is_empty() => break,
                None => visits.extend(path.pop()),
            }
        }
        visits.reverse();
        let mut is_collected = vec![false; network.item_count];
        visits
            .iter()
            .flat_map(|&visit| network.visits[visit].items)
            .for_each(|&item| is_collected[usize::from(item)] = true);
        let is_tour = !is_collected.contains(&false) && network.cost_of(&visits) <= self.target;
        if is_tour { Finding::Tour(visits) } else { Finding::Unknown }
    }
}
