//! A lower bound that is tight in mazes, and sees doors: how often a tour must cross each branch of a tree.
//!
//! Keep each node's distance from a root, and join the ways to two nodes as deep as any chain of nodes suggests
//! (Gromov's tree approximation). No two nodes are further apart on that tree than on the map, loops or not, and a map
//! without loops is its own tree. So a tour costs at least the length of each branch times its crossings.
//!
//! A branch is the only way between what lies beyond it and the rest. Where one item must be visited before another on
//! the other side, the tour crosses the branch between them. So a chain of such items forces a crossing for each change
//! of side. One more is needed where that leaves the walker on the other side from the item that it visits last.

use std::hint::select_unpredictable;

use super::tour::FAR;
use crate::bits::bits;

const LANES: usize = 16;

/// A byte for each of some branches, which the compiler handles as one vector.
type Row = [u8; LANES];

/// A tree that keeps this much of the distances is a close bound.
const MAZE_LIKE: f64 = 0.7;

/// Lengths and depths count half steps, as forks can lie between cells.
#[derive(Clone, Copy, Default)]
struct Branch {
    /// The next towards the root. Branch 0 stands for the root itself.
    inner: usize,
    length: i64,
}

/// A node, in a depth-first order of the tree.
#[derive(Clone, Copy)]
struct Leaf {
    node: usize,
    depth: i64,
    /// The depth at which its way parts from that of the node before.
    fork: i64,
}

/// Where a node lies, for each of some branches.
#[derive(Clone, Copy, Default)]
struct Sides {
    /// 1 where it lies beyond the branch.
    is_beyond: Row,
    /// For an item, the crossings that it and those after it force on a walker this side of the branch, and beyond.
    forced: [Row; 2],
}

pub(crate) struct TreeBound {
    /// From the root outwards.
    branches: Vec<Branch>,
    /// By group of [`LANES`] branches, then by node.
    sides: Vec<Vec<Sides>>,
    /// For each node, the branch that ends at it.
    branch_to: Vec<usize>,
    /// For each item, the cost to finish from it.
    finish: Vec<u32>,
    /// The items that are on the tree, and those of them for which no other waits.
    pub items: u64,
    can_be_last: u64,
    /// Whether the map is enough of a maze for the bound to be close.
    pub is_tight: bool,
    /// For each group of branches, what the items `left` force.
    left: u64,
    forced: Vec<[Row; 2]>,
    /// For each branch, what it costs more to end beyond it than at the root.
    extra: Vec<i64>,
}

impl TreeBound {
    /// The first of the `nodes` are the items. `later` gives for each item all those that must wait for it, and `finish`
    /// the cost to finish from it. `distance` is symmetric, and obeys the triangle inequality. The nodes that are
    /// [`FAR`] from the `root` are left out.
    pub fn new(
        nodes: usize,
        root: usize,
        distance: impl Fn(usize, usize) -> u32,
        later: &[u64],
        finish: Vec<u32>,
    ) -> TreeBound {
        let (leaves, fidelity) = gromov_tree(nodes, root, distance);
        let items = leaves.iter().filter(|leaf| leaf.node < later.len()).map(|leaf| 1 << leaf.node).sum();
        let mut tree = TreeBound {
            branches: vec![Branch::default()],
            sides: vec![vec![Sides::default(); nodes]],
            branch_to: vec![0; nodes],
            finish,
            items,
            can_be_last: bits(items).filter(|&item| later[item] & items == 0).map(|item| 1 << item).sum(),
            is_tight: fidelity > MAZE_LIKE,
            left: 0,
            forced: Vec::new(),
            extra: Vec::new(),
        };
        tree.grow(&leaves, 0, 0);
        (tree.forced, tree.extra) =
            (vec![Default::default(); tree.sides.len()], vec![0; tree.branches.len()]);

        // An item waits for all that its predecessors wait for. So in this order each follows those that wait for it.
        let mut in_order: Vec<usize> = bits(items).collect();
        in_order.sort_unstable_by_key(|&item| later[item].count_ones());
        for sides in &mut tree.sides {
            for &item in &in_order {
                let is_beyond = sides[item].is_beyond;
                let after = on_side(most_forced(sides, later[item] & items), is_beyond);
                sides[item].forced =
                    [0, 1].map(|side| std::array::from_fn(|lane| (side ^ is_beyond[lane]) + after[lane]));
            }
        }
        tree
    }

    /// Adds the branches to `leaves`, which hang from the end of the branch `inner`, at the depth `above`.
    fn grow(&mut self, leaves: &[Leaf], mut inner: usize, above: i64) {
        let split = (1..leaves.len()).min_by_key(|&index| leaves[index].fork);
        let depth = split.map_or(leaves[0].depth, |split| leaves[split].fork);
        if depth > above {
            self.branches.push(Branch { inner, length: depth - above });
            inner = self.branches.len() - 1;
            self.sides.resize_with(inner / LANES + 1, || vec![Sides::default(); self.branch_to.len()]);
            leaves.iter().for_each(|leaf| self.sides[inner / LANES][leaf.node].is_beyond[inner % LANES] = 1);
        }
        match split {
            Some(split) => [&leaves[..split], &leaves[split..]]
                .into_iter()
                .for_each(|part| self.grow(part, inner, depth)),
            None => self.branch_to[leaves[0].node] = inner,
        }
    }

    /// Whether the order of the items forces more crossings than their cells alone do.
    pub fn sees_doors(&self) -> bool {
        self.sides
            .iter()
            .flatten()
            .any(|item| item.forced.as_flattened().iter().any(|&crossings| crossings > 2))
    }

    /// At most the cost for a walker at `node` to visit the items `left`, the last of them one of `lasts`, and finish.
    /// It is `u64::MAX` where none of those can be last. The node's own item makes no difference among `left`.
    #[inline]
    pub fn estimate(&mut self, node: usize, left: u64, lasts: u64) -> u64 {
        if std::mem::replace(&mut self.left, left) != left {
            self.forced
                .iter_mut()
                .zip(&self.sides)
                .for_each(|(forced, sides)| *forced = most_forced(sides, left));
        }
        let (extra, mut to_root) = (self.extra.as_mut_slice(), 0);
        for (group, branches) in self.branches.chunks(LANES).enumerate() {
            let is_beyond = self.sides[group][node].is_beyond;
            let forced = on_side(self.forced[group], is_beyond);
            // Where the forced crossings leave the walker beyond a branch, it takes one more to end at the root.
            let stays_beyond: Row = std::array::from_fn(|lane| (forced[lane] ^ is_beyond[lane]) & 1);
            for (lane, &Branch { inner, length }) in branches.iter().enumerate().take(LANES) {
                to_root += length * i64::from(forced[lane] + stays_beyond[lane]);
                extra[group * LANES + lane] =
                    extra[inner] + select_unpredictable(stays_beyond[lane] == 1, -length, length);
            }
        }
        let ending_at = |item: usize| {
            ((to_root + extra[self.branch_to[item]]) as u64).div_ceil(2) + u64::from(self.finish[item])
        };
        bits(lasts & left & self.can_be_last).map(ending_at).fold(u64::MAX, u64::min)
    }
}

/// The most crossings that any of `items` forces on a walker this side of each branch, and beyond it.
#[inline(always)]
fn most_forced(sides: &[Sides], items: u64) -> [Row; 2] {
    let mut most = [[0; LANES]; 2];
    for item in bits(items) {
        let lanes = most.as_flattened_mut().iter_mut().zip(sides[item].forced.as_flattened());
        lanes.for_each(|(most, &forced)| *most = forced.max(*most));
    }
    most
}

#[inline(always)]
fn on_side([this_side, beyond]: [Row; 2], is_beyond: Row) -> Row {
    std::array::from_fn(|lane| select_unpredictable(is_beyond[lane] == 1, beyond[lane], this_side[lane]))
}

/// The leaves of the tree, and how much of the distances it keeps, from 0 to 1. Prim's order on the depths of the forks
/// is a depth-first order of that tree.
fn gromov_tree(nodes: usize, root: usize, distance: impl Fn(usize, usize) -> u32) -> (Vec<Leaf>, f64) {
    let leaf = |node: usize| Leaf { node, depth: 2 * i64::from(distance(root, node)), fork: 0 };
    let mut leaves: Vec<Leaf> = (0..nodes).filter(|&node| distance(root, node) < FAR).map(leaf).collect();
    let (mut on_map, mut on_tree) = (1, 1);
    for joined in 0..leaves.len() {
        let deepest = (joined..leaves.len()).max_by_key(|&index| leaves[index].fork).unwrap_or(joined);
        leaves.swap(joined, deepest);
        let new = leaves[joined];
        for waiting in &mut leaves[joined + 1..] {
            let apart = i64::from(distance(new.node, waiting.node));
            waiting.fork = waiting.fork.max((new.depth + waiting.depth) / 2 - apart);
            on_map += apart;
        }
        let mut fork = new.fork;
        for earlier in leaves[..joined].iter().rev() {
            on_tree += (new.depth + earlier.depth) / 2 - fork;
            fork = fork.min(earlier.fork);
        }
    }
    (leaves, on_tree as f64 / on_map as f64)
}
