//! The strongly connected components of a graph that is held whole, by Kosaraju's two searches.

use super::adjacency::Adjacency;
use crate::limits::{Budget, Stop};

/// For each of so many `nodes`, one node of its component. An edge is its two ends, from and to.
pub(crate) fn components(nodes: usize, edges: &[[u32; 2]], budget: &Budget) -> Result<Vec<u32>, Stop> {
    const NONE: u32 = u32::MAX;
    let forwards = Adjacency::new(edges, nodes, |&[from, _]| from as usize, budget)?;
    let (mut is_seen, mut finished, mut path) = (budget.filled(false, nodes)?, Vec::new(), Vec::new());
    for root in 0..nodes {
        if !std::mem::replace(&mut is_seen[root], true) {
            path.push((root as u32, forwards.at(root).iter()));
        }
        while let Some((node, edges)) = path.last_mut() {
            budget.work(4)?;
            match edges.find(|&&[_, to]| !std::mem::replace(&mut is_seen[to as usize], true)) {
                Some(&[_, to]) => budget.push(&mut path, (to, forwards.at(to as usize).iter()))?,
                None => {
                    budget.push(&mut finished, *node)?;
                    path.pop();
                }
            }
        }
    }

    let backwards = Adjacency::new(edges, nodes, |&[_, to]| to as usize, budget)?;
    let (mut labels, mut open) = (budget.filled(NONE, nodes)?, Vec::new());
    for &root in finished.iter().rev() {
        open.push(root);
        while let Some(node) = open.pop() {
            budget.work(4)?;
            if labels[node as usize] == NONE {
                labels[node as usize] = root;
                backwards.at(node as usize).iter().try_for_each(|&[from, _]| budget.push(&mut open, from))?;
            }
        }
    }
    Ok(labels)
}
