//! How to split a program whose solution is not whole: by how often a node, a visit or an arc is used.
//!
//! Each use is a whole number in every tour, so the two halves lose none. The splits that have gained most so far are tried
//! for a few pivots each, and the best is taken.

use super::network::{Arc, Network};
use super::simplex::{Program, RowKind};
use crate::limits::{Budget, Stop};

const SPLITS_TRIED: usize = 6;
const PIVOTS_TRIED: usize = 40;

/// The arcs into a node, those into a visit, or one alone.
#[derive(Clone, Default)]
struct Group {
    arcs: Vec<u32>,
    /// What the objective has gained for each unit of rounding down and up, summed over the tries.
    gains: [f64; 2],
    tries: u32,
}

pub(super) struct Branching {
    groups: Vec<Group>,
    /// For each arc.
    groups_of: Vec<[usize; 3]>,
}

pub(super) fn is_whole(value: f64) -> bool {
    (value - value.round()).abs() < 1e-4
}

fn score(gains: [f64; 2]) -> f64 {
    gains[0].max(1e-3) * gains[1].max(1e-3)
}

impl Branching {
    pub fn new(network: &Network<'_>, arcs: &[Arc], budget: &Budget) -> Result<Self, Stop> {
        let (nodes, visits) = (network.nodes(), network.visits.len());
        let own =
            |(index, arc): (usize, &Arc)| [network.head(arc), nodes + arc.visit, nodes + visits + index];
        budget.charge(arcs.len() * 3 * size_of::<[usize; 3]>())?;
        let groups_of = Vec::from_iter(arcs.iter().enumerate().map(own));
        let mut groups = budget.filled(Group::default(), nodes + visits + arcs.len())?;
        (0..)
            .zip(&groups_of)
            .for_each(|(arc, own)| own.iter().for_each(|&group| groups[group].arcs.push(arc)));
        Ok(Branching { groups, groups_of })
    }

    /// The two halves, in the order in which to search them; `None` where every arc is used a whole number of times.
    pub fn split(
        &mut self,
        program: &Program,
        cutoff: f64,
        budget: &Budget,
    ) -> Result<Option<[Program; 2]>, Stop> {
        let mut best: Option<(f64, [Program; 2])> = None;
        for (group, uses) in self.most_promising(program) {
            let (group, below) = (&mut self.groups[group], uses as i32);
            let mut halves = [(-1, -below), (1, below + 1)].map(|(sign, least)| {
                let mut half = program.clone();
                half.add_row(group.arcs.iter().map(|&arc| (arc, sign)).collect(), least, RowKind::Inequality);
                half
            });
            halves.iter_mut().try_for_each(|half| half.optimize(cutoff, PIVOTS_TRIED, budget).map(drop))?;
            let gains = halves.each_ref().map(|half| half.objective.min(cutoff) - program.objective);
            group.gains = [0, 1].map(|side| group.gains[side] + gains[side] / roundings(uses)[side]);
            group.tries += 1;
            halves.sort_by(|one, other| one.objective.total_cmp(&other.objective));
            if halves[1].objective > cutoff {
                halves.reverse();
                return Ok(Some(halves));
            }
            if best.as_ref().is_none_or(|best| score(gains) > best.0) {
                best = Some((score(gains), halves));
            }
        }
        Ok(best.map(|(_, halves)| halves))
    }

    /// A few groups whose uses are not whole, with those uses.
    fn most_promising(&self, program: &Program) -> Vec<(usize, f64)> {
        let mut uses = vec![0.0; self.groups.len()];
        program
            .support()
            .for_each(|(arc, value)| self.groups_of[arc].iter().for_each(|&group| uses[group] += value));
        let mean_gains = |group: &Group| group.gains.map(|gain| gain / f64::from(group.tries));
        let tried = Vec::from_iter(self.groups.iter().filter(|group| group.tries > 0).flat_map(mean_gains));
        let usual = (0.1 + tried.iter().sum::<f64>()) / (1 + tried.len()) as f64;
        let hoped = |&(group, uses): &(usize, f64)| {
            let gains = match &self.groups[group] {
                Group { tries: 0, arcs, .. } => [if arcs.len() == 1 { usual } else { 1.5 * usual }; 2],
                group => mean_gains(group),
            };
            score([0, 1].map(|side| gains[side] * roundings(uses)[side]))
        };
        let mut candidates =
            Vec::from_iter(uses.into_iter().enumerate().filter(|&(_, uses)| !is_whole(uses)));
        candidates.sort_by(|one, other| hoped(other).total_cmp(&hoped(one)));
        candidates.truncate(SPLITS_TRIED);
        candidates
    }
}

/// Down and up.
fn roundings(value: f64) -> [f64; 2] {
    [value.fract(), 1.0 - value.fract()]
}
