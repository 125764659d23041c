//! The dual simplex method, for small programs whose rows come and go and whose coefficients are 1 and -1.
//!
//! It minimizes costs of at least 0 over columns of at least 0. Its floating point only suggests multipliers for the rows:
//! [`Program::certificate`] turns those into a bound with whole numbers alone. It uses only operations that IEEE 754
//! rounds exactly, in a fixed order, so it takes the same steps on every machine.
//!
//! The `microlp` crate, which solves again after each single row, takes 8 to 14 times as long for the first bound on Inertia.

use std::rc::Rc;

use crate::limits::{Budget, Stop};

/// A value or a pivot nearer to 0 than this is 0.
const TOLERANCE: f64 = 1e-6;

/// An entry of the inverse nearer to 0 than this is left out of sums.
const NEGLIGIBLE: f64 = 1e-11;

/// Each cost is lowered by up to this, so that few pivots are degenerate.
const PERTURBATION: f64 = 2e-4;

/// Exact costs are counted in these parts.
pub(super) const UNIT: i128 = 1 << 32;

/// Some columns, each with its sign, add up to at least `least`, or to exactly that.
struct Row {
    terms: Vec<(u32, i8)>,
    least: i32,
    kind: RowKind,
    /// For each column.
    signs: Vec<i8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowKind {
    Equation,
    Inequality,
    /// An inequality that may be dropped while it is slack.
    Cut,
}

/// A lower bound in [`UNIT`]s, and what each unit of each column adds to it at least.
pub(super) struct Certificate {
    pub bound: i128,
    pub surcharges: Vec<i128>,
}

/// The variables are the columns, and then each row's surplus.
#[derive(Clone)]
pub(super) struct Program {
    costs: Rc<[u32]>,
    rows: Vec<Rc<Row>>,
    /// For each variable: its reduced cost, and whether it may enter the basis.
    reduced: Vec<f64>,
    may_enter: Vec<bool>,
    basis: Vec<Basic>,
    pub objective: f64,
}

/// A variable of the basis, with its row of the basis's inverse and the square of that row's length.
#[derive(Clone)]
struct Basic {
    variable: usize,
    value: f64,
    inverse: Vec<f64>,
    weight: f64,
}

impl Program {
    pub fn new(costs: Rc<[u32]>) -> Self {
        let jitter =
            |column: usize| f64::from((column as u32).wrapping_mul(0x9e37_79b9)) / f64::from(u32::MAX);
        let lowered = |(column, &cost): (usize, &u32)| {
            (f64::from(cost) - PERTURBATION * (1.0 + jitter(column)) / 2.0).max(0.0)
        };
        let (reduced, may_enter) = (costs.iter().enumerate().map(lowered).collect(), vec![true; costs.len()]);
        Program { costs, rows: Vec::new(), reduced, may_enter, basis: Vec::new(), objective: 0.0 }
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// The bytes that a copy takes.
    pub fn heap_size(&self) -> usize {
        // A row of the inverse may have room for twice its entries.
        2 * size_of::<f64>() * (self.rows.len() * (self.rows.len() + 4) + self.reduced.len())
    }

    /// The bytes of its rows, which its copies share.
    pub fn shared_size(&self) -> usize {
        self.rows.iter().map(|row| row.signs.len() + size_of_val(row.terms.as_slice())).sum()
    }

    /// The columns that are not 0, with their values.
    pub fn support(&self) -> impl Iterator<Item = (usize, f64)> {
        let columns =
            self.basis.iter().filter(|basic| basic.variable < self.costs.len() && basic.value > TOLERANCE);
        columns.map(|basic| (basic.variable, basic.value))
    }

    pub fn add_row(&mut self, terms: Vec<(u32, i8)>, least: i32, kind: RowKind) {
        let mut signs = vec![0; self.costs.len()];
        terms.iter().for_each(|&(column, sign)| signs[column as usize] = sign);
        let (mut inverse, mut value) = (vec![0.0; self.rows.len() + 1], -f64::from(least));
        for basic in &mut self.basis {
            basic.inverse.push(0.0);
            if let Some(sign) =
                signs.get(basic.variable).filter(|&&sign| sign != 0).map(|&sign| f64::from(sign))
            {
                value += sign * basic.value;
                add_multiple(&mut inverse, sign, &basic.inverse);
            }
        }
        inverse[self.rows.len()] = -1.0;
        let weight = inverse.iter().map(|entry| entry * entry).sum();
        self.basis.push(Basic { variable: self.reduced.len(), value, inverse, weight });
        self.reduced.push(0.0);
        self.may_enter.push(false);
        self.rows.push(Rc::new(Row { terms, least, kind, signs }));
    }

    pub fn drop_slack_cuts(&mut self) {
        let columns = self.costs.len();
        for place in (0..self.basis.len()).rev() {
            let Basic { variable, value, .. } = self.basis[place];
            let Some(row) = variable
                .checked_sub(columns)
                .filter(|&row| value > TOLERANCE && self.rows[row].kind == RowKind::Cut)
            else {
                continue;
            };
            self.basis.swap_remove(place);
            self.rows.swap_remove(row);
            self.reduced.swap_remove(variable);
            self.may_enter.swap_remove(variable);
            for basic in &mut self.basis {
                basic.inverse.swap_remove(row);
                if basic.variable == self.reduced.len() {
                    basic.variable = variable;
                }
            }
        }
    }

    /// Holds a column at 0 from now on, if it is outside the basis.
    pub fn forbid(&mut self, column: usize) {
        self.may_enter[column] = false;
    }

    /// Pivots until no row is broken, which it then says, or the objective is past the `cutoff`, or the `pivots` are used up.
    pub fn optimize(&mut self, cutoff: f64, pivots: usize, budget: &Budget) -> Result<bool, Stop> {
        for _ in 0..pivots {
            if self.objective > cutoff {
                break;
            }
            let Some(place) = self.most_broken() else { return Ok(true) };
            budget.work(self.rows.len().pow(2) / 16 + self.reduced.len())?;
            self.pivot(place, cutoff);
        }
        Ok(false)
    }

    fn is_equation(&self, variable: usize) -> bool {
        variable.checked_sub(self.costs.len()).is_some_and(|row| self.rows[row].kind == RowKind::Equation)
    }

    /// By the steepest edge.
    fn most_broken(&self) -> Option<usize> {
        let is_broken =
            |it: &Basic| it.value < -TOLERANCE || it.value > TOLERANCE && self.is_equation(it.variable);
        let steepness = self
            .basis
            .iter()
            .enumerate()
            .filter(|(_, it)| is_broken(it))
            .map(|(place, it)| (place, it.value * it.value / it.weight));
        steepness.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(place, _)| place)
    }

    /// Takes the variable at this place out of the basis.
    fn pivot(&mut self, place: usize, cutoff: f64) {
        let Basic { variable: leaving, value, .. } = self.basis[place];
        // How fast each reduced cost falls as the objective rises.
        let mut rates = vec![0.0; self.reduced.len()];
        for (index, (row, &entry)) in self.rows.iter().zip(&self.basis[place].inverse).enumerate() {
            if entry.abs() > NEGLIGIBLE {
                let rate = entry * value.signum();
                row.terms.iter().for_each(|&(column, sign)| rates[column as usize] += rate * f64::from(sign));
                rates[self.costs.len() + index] = -rate;
            }
        }
        let entering = self.entering(&rates);
        // With nothing to enter, no solution is left, and the objective rises without end.
        let step = entering.map_or((cutoff + 1.0 - self.objective) / value.abs(), |it| {
            self.reduced[it].max(0.0) / rates[it]
        });
        add_multiple(&mut self.reduced, -step, &rates);
        self.objective += step * value.abs();
        if let Some(entering) = entering {
            (self.may_enter[entering], self.may_enter[leaving]) = (false, !self.is_equation(leaving));
            self.exchange(place, entering);
        }
    }

    /// Harris's ratio test: of those whose reduced cost is about the first to reach 0, the one with the largest pivot.
    fn entering(&self, rates: &[f64]) -> Option<usize> {
        let candidates =
            Vec::from_iter((0..rates.len()).filter(|&it| rates[it] > TOLERANCE && self.may_enter[it]));
        let first = candidates
            .iter()
            .map(|&it| (self.reduced[it].max(0.0) + 1e-9) / rates[it])
            .fold(f64::INFINITY, f64::min);
        let early = candidates.into_iter().filter(|&it| self.reduced[it] <= first * rates[it]);
        early.max_by(|&one, &other| rates[one].total_cmp(&rates[other]))
    }

    fn exchange(&mut self, place: usize, entering: usize) {
        let column: Vec<(usize, f64)> = match entering.checked_sub(self.costs.len()) {
            Some(row) => vec![(row, -1.0)],
            None => self
                .rows
                .iter()
                .map(|row| f64::from(row.signs[entering]))
                .enumerate()
                .filter(|it| it.1 != 0.0)
                .collect(),
        };
        let share = |basic: &Basic| column.iter().map(|&(row, sign)| sign * basic.inverse[row]).sum::<f64>();
        let (pivot, mut own) = (share(&self.basis[place]), self.basis.swap_remove(place));
        own.inverse.iter_mut().for_each(|entry| *entry /= pivot);
        (own.variable, own.value, own.weight) = (entering, own.value / pivot, own.weight / (pivot * pivot));
        let entries = Vec::from_iter(
            own.inverse.iter().copied().enumerate().filter(|entry| entry.1.abs() > NEGLIGIBLE),
        );
        for other in &mut self.basis {
            let share = share(other);
            if share.abs() > NEGLIGIBLE {
                let mut product = 0.0;
                for &(row, entry) in &entries {
                    product += other.inverse[row] * entry;
                    other.inverse[row] -= share * entry;
                }
                other.value -= share * own.value;
                other.weight = (other.weight + share * (share * own.weight - 2.0 * product)).max(1e-4);
            }
        }
        self.basis.push(own);
    }

    /// By weak duality, for solutions whose columns are at most `most`. It holds whatever the multipliers are.
    pub fn certificate(&self, most: u64) -> Certificate {
        let (mut bound, mut surcharges) =
            (0, Vec::from_iter(self.costs.iter().map(|&cost| UNIT * i128::from(cost))));
        for (row, &multiplier) in self.rows.iter().zip(&self.reduced[self.costs.len()..]) {
            let multiplier = i128::from((multiplier * UNIT as f64) as i64);
            if multiplier > 0 || multiplier < 0 && row.kind == RowKind::Equation {
                bound += multiplier * i128::from(row.least);
                row.terms
                    .iter()
                    .for_each(|&(column, sign)| surcharges[column as usize] -= multiplier * i128::from(sign));
            }
        }
        let in_basis = self.basis.iter().map(|basic| basic.variable).filter(|&it| it < self.costs.len());
        let free = (0..self.costs.len()).filter(|&column| self.may_enter[column]).chain(in_basis);
        bound += free.map(|column| surcharges[column].min(0) * i128::from(most)).sum::<i128>();
        Certificate { bound, surcharges }
    }
}

fn add_multiple(sum: &mut [f64], factor: f64, terms: &[f64]) {
    sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}
