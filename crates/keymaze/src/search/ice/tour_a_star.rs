//! Tours of many items: A* over (last site, items left), guided by the [`LagrangianBound`].
//!
//! Sites that cost nothing from one another lie along one slide. Visiting one takes those after it
//! for free, and never loses anything. So a site is skipped where an earlier one on its slide costs
//! no more and brings more.

use rustc_hash::FxHashSet;

use crate::limits::{Budget, Stop};
use crate::search::a_star::{Cost, Guided, Margin, Problem, Search, Step};
use crate::search::bounds::lagrangian::LagrangianBound;
use crate::search::bounds::tour::{FAR, Tour};

/// The states at each depth of the first beam.
const FIRST_WIDTH: usize = 32;

/// Searches from the first start. Whether or not a limit ends it, `search` holds what is known.
pub(super) fn solve(tour: &Tour, search: &mut Search<(u16, u64), u16>, budget: &Budget) -> Result<(), Stop> {
    let is_free = |from: usize, to: usize| tour.cost(from, to) == 0;
    let onward = |from: usize| {
        let mut sites: Vec<usize> = (0..tour.sites()).filter(|&to| to != from && is_free(from, to)).collect();
        // The further along a slide a site is, the fewer destinations are still free from it.
        sites.sort_by_cached_key(|&site| tour.costs_from(site).iter().filter(|&&cost| cost > 0).count());
        sites
    };
    let onward = (0..tour.sites()).map(onward).collect();
    let before = (0..tour.sites())
        .map(|to| (0..tour.sites()).filter(|&from| from != to && is_free(from, to)).collect());
    let reach = (0..tour.sites()).map(|from| tour.items_where(|to| tour.cost(from, to) < FAR)).collect();
    let bound = LagrangianBound::new(tour, vec![tour.sites()], budget)?;
    search.widen(
        &mut Visits { tour, bound, onward, before: before.collect(), reach },
        FIRST_WIDTH,
        budget,
        || Ok(()),
    )
}

struct Visits<'a> {
    tour: &'a Tour,
    bound: LagrangianBound<'a>,
    /// For each site: the sites after it on its slide, in order, those before it, and the items that it can reach.
    onward: Vec<Vec<usize>>,
    before: Vec<Vec<usize>>,
    reach: Vec<u64>,
}

impl Problem for Visits<'_> {
    type State = (u16, u64);
    /// The site that is visited.
    type Label = u16;

    fn expand(
        &mut self,
        (origin, left): (u16, u64),
        _: Margin,
        steps: &mut Vec<Step<(u16, u64), u16>>,
    ) -> Result<(), Stop> {
        let (costs, finish) = (self.tour.costs_from(origin.into()), self.tour.sites());
        if left == 0 && costs[finish] < FAR {
            steps.push(Step { to: None, cost: Cost(costs[finish].into(), 0), label: finish as u16 });
        }
        for site in (0..finish).filter(|&site| left >> self.tour.items[site] & 1 == 1 && costs[site] < FAR) {
            // The tour goes on from the last site that brings something new: an exit before it is no use.
            let (mut last, mut rest) = (site, left & !(1 << self.tour.items[site]));
            for &next in &self.onward[site] {
                if rest >> self.tour.items[next] & 1 == 1 {
                    (last, rest) = (next, rest & !(1 << self.tour.items[next]));
                }
            }
            let is_better =
                |&other: &usize| costs[other] <= costs[site] && rest >> self.tour.items[other] & 1 == 1;
            if rest & !self.reach[site] == 0 && !self.before[site].iter().any(is_better) {
                steps.push(Step {
                    to: Some((last as u16, rest)),
                    cost: Cost(costs[site].into(), 0),
                    label: site as u16,
                });
            }
        }
        Ok(())
    }

    fn estimate(&mut self, (origin, left): (u16, u64)) -> Cost {
        self.bound.estimate(&[origin.into()], left).map_or(Cost::NEVER, |cost| Cost(cost, 0))
    }

    fn depth(&self, (_, left): (u16, u64), _: Cost) -> u32 {
        left.count_ones()
    }
}

impl Guided for Visits<'_> {
    fn tighten(&mut self, ceiling: Option<u64>, rounds: usize, budget: &Budget) -> Result<(), Stop> {
        self.bound.take_subgradient_steps(ceiling, rounds, budget)
    }
}

/// Whether there is a tour at any cost. Sites that can all reach each other can all be visited on
/// one pass, so this search takes their items together and meets few sets.
pub(super) fn exists(tour: &Tour, budget: &Budget) -> Result<bool, Stop> {
    let leads = |from: usize, to: usize| tour.cost(from, to) < FAR;
    let together =
        |site: usize| tour.items_where(|other| other == site || leads(site, other) && leads(other, site));
    let together: Vec<u64> = (0..tour.sites()).map(together).collect();
    let reach: Vec<u64> = (0..tour.sites()).map(|from| tour.items_where(|to| leads(from, to))).collect();
    let (mut open, mut seen) = (vec![(tour.sites(), tour.all_items())], FxHashSet::default());
    while let Some((origin, left)) = open.pop() {
        budget.work(tour.sites())?;
        if left == 0 && leads(origin, tour.sites()) {
            return Ok(true);
        }
        for site in (0..tour.sites()).filter(|&site| left & together[site] != 0 && leads(origin, site)) {
            let next = (site, left & !together[site]);
            if next.1 & !reach[site] == 0 && seen.insert(next) {
                budget.charge(4 * size_of_val(&next))?;
                open.push(next);
            }
        }
    }
    Ok(false)
}
