//! A lower bound on a tour with precedence: how often it must cross each branch of a tree.
//!
//! Put the items on a tree that makes no two further apart than they are on the map (Gromov's tree
//! approximation). A tour then costs at least the length of each branch times its crossings. Where
//! a key on one side of a branch opens the way to a key on the other, and so on back and forth, the
//! tour must cross each time. It crosses least if it takes all that it can on one side before it
//! changes sides.

use super::precedence::Precedence;
use super::tour::{FAR, Tour};
use crate::bits::bits;

const NEVER: i64 = 1 << 60;

/// A branch of the tree, with all that hangs from it. Lengths count half steps, as forks can lie between cells.
#[derive(Clone, Copy)]
struct Branch {
    items: u64,
    length: i64,
    /// The two branches that it forks into, unless it ends at an item.
    fork: Option<[usize; 2]>,
}

/// What a branch adds to a tour, by whether that starts outside or inside it.
#[derive(Clone, Copy)]
struct Toll {
    /// For a tour that ends outside the branch.
    ending_outside: [i64; 2],
    /// What ending inside adds to that.
    to_end_inside: [i64; 2],
    /// For a tour that starts outside: the least that it adds to end at an item inside, and finish from there.
    best_end: i64,
}

impl Toll {
    /// That of a branch with no item left: a tour neither enters it nor ends there.
    const EMPTY: Toll = Toll { ending_outside: [0; 2], to_end_inside: [0; 2], best_end: NEVER };
}

pub(crate) struct CrossingBound {
    /// One for each item in order, and then each fork after its two branches.
    branches: Vec<Branch>,
    /// The least cost to finish from each item.
    finish: Vec<i64>,
}

impl CrossingBound {
    /// The bound on the best of the trees that hang from each item. The tour has at least one.
    pub fn new(tour: &Tour, precedence: &Precedence) -> Self {
        let gaps = gaps(tour);
        let finish_from = |item| tour.stops_of(item).map(|stop| tour.cost(stop, tour.stops())).min();
        let finish: Vec<i64> = (0..gaps.len()).map(|item| finish_from(item).unwrap_or(FAR).into()).collect();
        let hung_from = |root| CrossingBound { branches: gromov_tree(&gaps, root), finish: finish.clone() };
        let from_start = |bound: &CrossingBound| {
            let (mut rests, all) = ([0; 64], tour.all_items());
            bound.fill(&mut rests, precedence, all, all);
            let through = |(stop, &item): (usize, &usize)| {
                rests[item].saturating_add(tour.cost(tour.stops(), stop).into())
            };
            let firsts = all & !precedence.later_than(all);
            tour.items.iter().enumerate().filter(|&(_, item)| firsts >> item & 1 == 1).map(through).min()
        };
        (0..gaps.len()).map(hung_from).max_by_key(from_start).unwrap_or_else(|| hung_from(0))
    }

    /// For each item `left`: at most the cost to visit the others after it, with one of `lasts` last, and
    /// finish. It is `u64::MAX` where that cannot be done.
    pub fn fill(&self, rests: &mut [u64; 64], precedence: &Precedence, left: u64, lasts: u64) {
        let mut tolls = [Toll::EMPTY; 128];
        for (index, branch) in self.branches.iter().enumerate().filter(|(_, branch)| branch.items & left != 0)
        {
            let can_be_last = || lasts & branch.items != 0 && precedence.later_than(branch.items) & left == 0;
            let end = match branch.fork {
                Some([first, second]) => tolls[first].best_end.min(tolls[second].best_end),
                None if can_be_last() => 2 * self.finish[index],
                None => NEVER,
            };
            let [from_outside, from_inside] = match branch.length {
                0 => [0, 0],
                _ => [!branch.items, branch.items].map(|side| crossings(precedence, left, side)),
            };
            let even = |crossings: i64| branch.length * (crossings + crossings % 2);
            let odd = |crossings: i64| branch.length * (crossings | 1);
            let to_end_inside =
                [odd(from_outside) - even(from_outside), even(from_inside) - odd(from_inside)];
            tolls[index] = Toll {
                ending_outside: [even(from_outside), odd(from_inside)],
                to_end_inside,
                best_end: end + to_end_inside[0],
            };
        }

        // For a tour that starts inside each branch: the tolls of the branches down to it if it ends outside
        // them all, what ending inside it adds, and the least that ending elsewhere adds.
        let mut above = [(0, 0, NEVER); 128];
        above[self.branches.len() - 1].0 = tolls.iter().map(|toll| toll.ending_outside[0]).sum();
        for (index, branch) in self.branches.iter().enumerate().rev() {
            let (toll, (total, inside, elsewhere)) = (tolls[index], above[index]);
            let total = total + toll.ending_outside[1] - toll.ending_outside[0];
            let inside = inside + toll.to_end_inside[1];
            let Some([first, second]) = branch.fork else {
                let half_steps =
                    if left == branch.items { 2 * self.finish[index] } else { total + elsewhere };
                rests[index] =
                    if half_steps > NEVER / 2 { u64::MAX } else { (half_steps as u64).div_ceil(2) };
                continue;
            };
            for (own, other) in [(first, second), (second, first)] {
                above[own] = (total, inside, elsewhere.min(inside + tolls[other].best_end));
            }
        }
    }
}

/// The fewest changes of side with which a tour that starts among the items `side` visits those `left`.
#[inline]
fn crossings(precedence: &Precedence, mut left: u64, mut side: u64) -> i64 {
    let mut count = 0;
    while left & !side != 0 {
        left &= !side | precedence.later_than(left & !side);
        (side, count) = (!side, count + 1);
    }
    count
}

/// For each two items, the least that it costs to visit one straight after the other.
fn gaps(tour: &Tour) -> Vec<Vec<i64>> {
    let count = tour.item_count();
    let mut gaps = vec![vec![i64::from(FAR); count]; count];
    for (from, &first) in tour.items.iter().enumerate() {
        for (to, &second) in tour.items.iter().enumerate() {
            let gap = gaps[first][second].min(tour.cost(from, to).into());
            (gaps[first][second], gaps[second][first]) = (gap, gap);
        }
    }
    // A tree needs the triangle inequality, which taking the cheapest stop and direction may have broken.
    for through in 0..count {
        for (first, second) in (0..count).flat_map(|first| (0..count).map(move |second| (first, second))) {
            gaps[first][second] = gaps[first][second].min(gaps[first][through] + gaps[through][second]);
        }
    }
    gaps
}

/// Keeps each item's distance from `root`, and joins the ways to two items as deep as any chain of items
/// suggests. Prim's order on the depths of forks is a depth-first order of that tree.
fn gromov_tree(gaps: &[Vec<i64>], root: usize) -> Vec<Branch> {
    let depths = &gaps[root];
    let leaf = |item: usize| Branch { items: 1 << item, length: 2 * depths[item], fork: None };
    let mut branches: Vec<Branch> = (0..gaps.len()).map(leaf).collect();
    // Until a branch is joined to another, its length runs up to the root.
    let mut unjoined: Vec<(usize, i64)> = Vec::new();
    let mut join_below = |unjoined: &mut Vec<(usize, i64)>, least: i64| {
        while let [.., (first, above), (second, depth)] = unjoined[..]
            && depth >= least
        {
            branches[first].length -= depth;
            branches[second].length -= depth;
            let items = branches[first].items | branches[second].items;
            unjoined.truncate(unjoined.len() - 2);
            unjoined.push((branches.len(), above));
            branches.push(Branch { items, length: depth, fork: Some([first, second]) });
        }
    };
    let (mut waiting, mut forks) = (u64::MAX >> (64 - gaps.len()), vec![0; gaps.len()]);
    while let Some(next) = bits(waiting).max_by_key(|&item| forks[item]) {
        waiting &= !(1 << next);
        join_below(&mut unjoined, forks[next]);
        unjoined.push((next, forks[next]));
        bits(waiting)
            .for_each(|item| forks[item] = forks[item].max(depths[next] + depths[item] - gaps[next][item]));
    }
    join_below(&mut unjoined, 0);
    branches
}
