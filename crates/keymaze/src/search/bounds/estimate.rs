//! A lower bound on one weight of the cost, from any waypoint.
//!
//! A win goes to a site of one of the landmarks left, and from there makes a tour of the others. The
//! relaxation bounds the first trip, and the better of two bounds on tours the rest.

use super::distances::Distances;
use super::lagrangian::LagrangianBound;
use super::landmarks::Landmarks;
use super::precedence::Precedence;
use super::tour::{FAR, Tour};
use super::tree::TreeBound;
use crate::bits::bits;
use crate::limits::{Budget, Stop};
use crate::space::Id;

pub(in crate::search) struct Estimate<'a> {
    distances: &'a Distances,
    landmarks: &'a Landmarks,
    /// It is dropped where the Lagrangian bound leaves it little to add.
    tree: Option<TreeBound>,
    lagrangian: Option<LagrangianBound<'a>>,
    /// The destinations that can come next, each with a bound on the rest of the tour, as last [prepared](Self::prepare).
    pub next: Vec<(usize, u64)>,
}

impl<'a> Estimate<'a> {
    pub fn new(distances: &'a Distances, landmarks: &'a Landmarks) -> Self {
        let tree = best_tree(&distances.tour, &landmarks.precedence);
        Estimate { distances, landmarks, tree, lagrangian: None, next: Vec::new() }
    }

    /// Works out the tours of the items `left` that end with one of `lasts`.
    pub fn prepare(&mut self, left: u64, lasts: u64) {
        let (tour, precedence) = (&self.distances.tour, &self.landmarks.precedence);
        self.next.clear();
        if left == 0 {
            return self.next.push((tour.sites(), 0));
        }
        let multipliers = self.lagrangian.as_ref().map_or(0, |bound| bound.total(left));
        for item in bits(left & !precedence.later_than(left)) {
            let on_tree = self.tree.as_mut().map_or(0, |tree| rest_on_tree(tree, item, left, lasts));
            for site in tour.sites_of(item).filter(|_| on_tree < u64::MAX) {
                let rest =
                    self.lagrangian.as_ref().map_or(Some(0), |bound| bound.after(site, left, multipliers));
                self.next.extend(rest.map(|rest| (site, rest.max(on_tree))));
            }
        }
    }

    /// At most the cost to win from `waypoint`, with the items that were prepared for.
    #[inline]
    pub fn at(&self, waypoint: Id) -> Option<u64> {
        self.distances.by_way_of(waypoint, &self.next)
    }

    /// The same, where the walker has just touched one of those items at `waypoint`.
    #[inline]
    pub fn after_touching(&self, waypoint: Id) -> Option<u64> {
        self.next.iter().find(|&&(site, _)| self.landmarks.sites[site].1 == waypoint).map(|&(_, rest)| rest)
    }

    /// `ceiling` is the weight of a known win.
    pub fn tighten(&mut self, ceiling: Option<u64>, rounds: usize, budget: &Budget) -> Result<(), Stop> {
        let tour = &self.distances.tour;
        self.tree.take_if(|tree| !tree.is_tight && !tree.sees_doors());
        let lagrangian = match &mut self.lagrangian {
            Some(lagrangian) => lagrangian,
            none => none.insert(LagrangianBound::new(tour, vec![tour.sites()], budget)?),
        };
        lagrangian.take_subgradient_steps(ceiling, rounds, budget)
    }
}

/// At most the cost of the tour after it has visited `item`, the first of those `left`.
#[inline]
fn rest_on_tree(tree: &mut TreeBound, item: usize, left: u64, lasts: u64) -> u64 {
    let others = left & !(1 << item);
    tree.estimate(item, left, if others == 0 { left } else { lasts & others })
}

/// Of the trees that hang from each item, the one with the highest bound on the whole tour.
fn best_tree(tour: &Tour, precedence: &Precedence) -> Option<TreeBound> {
    let (gaps, count, all) = (tour.gaps(), tour.item_count(), tour.all_items());
    let later: Vec<u64> = (0..count).map(|item| precedence.later_than(1 << item)).collect();
    let cheapest =
        |item: usize, cost: &dyn Fn(usize) -> u32| tour.sites_of(item).map(cost).fold(FAR, u32::min);
    let finish: Vec<u32> =
        (0..count).map(|item| cheapest(item, &|site| tour.cost(site, tour.sites()))).collect();
    let hung_from = |root: usize| {
        let mut tree = TreeBound::new(count, root, |from, to| gaps[from][to], &later, finish.clone());
        let through = |first: usize| {
            let to_first = cheapest(first, &|site| tour.cost(tour.sites(), site));
            rest_on_tree(&mut tree, first, all, all).saturating_add(to_first.into())
        };
        (bits(all & !precedence.later_than(all)).map(through).min(), tree)
    };
    // Where some item is out of a tree's reach there is no tour at all, which the search will find.
    let whole = (0..count).map(hung_from).filter(|(_, tree)| tree.items == all);
    whole.max_by_key(|&(bound, _)| bound).map(|(_, tree)| tree)
}
