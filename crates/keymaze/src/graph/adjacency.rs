//! Graphs whose nodes are numbered from 0.

use crate::limits::{Budget, Stop};

/// Edges, grouped by a node of each.
#[derive(Clone)]
pub(crate) struct Adjacency<E> {
    edges: Vec<E>,
    /// The index of each node's first edge, and then the number of edges.
    first: Vec<usize>,
}

impl<E: Copy> Adjacency<E> {
    pub fn new(
        edges: &[E],
        nodes: usize,
        node_of: impl Fn(&E) -> usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (mut sorted, mut first) = (Vec::new(), budget.filled(0, nodes + 2)?);
        budget.reserve(&mut sorted, edges.len())?;
        budget.work(edges.len())?;
        sorted.extend(edges);
        edges.iter().for_each(|edge| first[node_of(edge) + 2] += 1);
        (2..first.len()).for_each(|index| first[index] += first[index - 1]);
        for edge in edges {
            let next = &mut first[node_of(edge) + 1];
            (sorted[*next], *next) = (*edge, *next + 1);
        }
        Ok(Adjacency { edges: sorted, first })
    }

    #[inline]
    pub fn at(&self, node: usize) -> &[E] {
        &self.edges[self.first[node]..self.first[node + 1]]
    }
}

/// For each of so many `nodes`, whether steps to `neighbours` lead to it from any of `sources`.
pub(crate) fn flood_fill<N: IntoIterator<Item = u32>>(
    nodes: usize,
    sources: impl IntoIterator<Item = u32>,
    neighbours: impl Fn(u32) -> N,
    budget: &Budget,
) -> Result<Vec<bool>, Stop> {
    let (mut is_reached, mut open) = (budget.filled(false, nodes)?, Vec::from_iter(sources));
    open.iter().for_each(|&source| is_reached[source as usize] = true);
    while let Some(node) = open.pop() {
        budget.work(8)?;
        for next in neighbours(node) {
            if !std::mem::replace(&mut is_reached[next as usize], true) {
                budget.push(&mut open, next)?;
            }
        }
    }
    Ok(is_reached)
}
