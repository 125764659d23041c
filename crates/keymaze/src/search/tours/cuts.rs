//! The cuts that tie each item to the start.
//!
//! Take any set of nodes without the start. A route that collects an item either enters that set, or collects the item by an
//! arc that begins outside it. A maximum flow from the start to the item's arcs finds the set for which a solution of the
//! program falls furthest short of that.

use super::move_graph::START;
use super::network::{Arc, Network};
use crate::limits::{Budget, Stop};

/// A cut that is broken by less is not worth its row.
const LEAST_SHORTFALL: f64 = 0.02;

/// Only so many are added at once, those with the fewest arcs.
const MAX_CUTS: usize = 32;

/// An arc with its value in the program, and the flow that it carries.
struct Pipe {
    from: usize,
    to: usize,
    visit: usize,
    capacity: f64,
    flow: f64,
}

/// The arcs of each cut that the `support` breaks.
pub(super) fn broken_cuts(
    network: &Network<'_>,
    arcs: &[Arc],
    support: impl Iterator<Item = (usize, f64)>,
    budget: &Budget,
) -> Result<Vec<Vec<u32>>, Stop> {
    let pipe = |(arc, capacity): (usize, f64)| Pipe {
        from: arcs[arc].from,
        to: network.head(&arcs[arc]),
        visit: arcs[arc].visit,
        capacity,
        flow: 0.0,
    };
    let (mut pipes, mut at_node) = (Vec::from_iter(support.map(pipe)), vec![Vec::new(); network.nodes()]);
    let mut collectors = vec![Vec::new(); network.item_count];
    for (index, pipe) in pipes.iter().enumerate() {
        [pipe.from, pipe.to].into_iter().for_each(|node| at_node[node].push(index));
        network.visits[pipe.visit].items.iter().for_each(|&item| collectors[usize::from(item)].push(index));
    }
    let mut cuts = Vec::new();
    for (item, collectors) in (0..).zip(&collectors) {
        budget.work(2 * pipes.len())?;
        if let Some(inside) = cut_off(&mut pipes, &at_node, collectors) {
            budget.work(arcs.len())?;
            let counts = Vec::from_iter(
                network.visits.iter().map(|visit| inside[visit.end] || visit.items.contains(&item)),
            );
            let cut = (0..).zip(arcs).filter(|(_, arc)| !inside[arc.from] && counts[arc.visit]);
            let cut: Vec<u32> = cut.map(|(index, _)| index).collect();
            budget.charge(cut.capacity() * size_of::<u32>())?;
            cuts.push(cut);
        }
    }
    cuts.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
    cuts.dedup();
    cuts.truncate(MAX_CUTS);
    Ok(cuts)
}

/// If too little can flow from the start into the `sinks`: the nodes from which more could.
fn cut_off(pipes: &mut [Pipe], at_node: &[Vec<usize>], sinks: &[usize]) -> Option<Vec<bool>> {
    pipes.iter_mut().for_each(|pipe| pipe.flow = 0.0);
    let room =
        |pipe: &Pipe, from: usize| if pipe.from == from { pipe.capacity - pipe.flow } else { pipe.flow };
    let other_end = |pipe: &Pipe, node: usize| pipe.from + pipe.to - node;
    let (mut total, mut onward, mut met) = (0.0, vec![None; at_node.len()], Vec::new());
    while total < 1.0 - LEAST_SHORTFALL {
        // Back from the sinks, with the pipe by which each node leads on.
        onward.fill(None);
        met.clear();
        for &sink in sinks {
            let from = pipes[sink].from;
            if room(&pipes[sink], from) > 1e-9 && onward[from].replace(sink).is_none() {
                met.push(from);
            }
        }
        let mut next = 0;
        while let Some(&to) = met.get(next).filter(|_| onward[START].is_none()) {
            for &index in &at_node[to] {
                let from = other_end(&pipes[index], to);
                if onward[from].is_none() && room(&pipes[index], from) > 1e-9 && !sinks.contains(&index) {
                    onward[from] = Some(index);
                    met.push(from);
                }
            }
            next += 1;
        }
        let Some(first) = onward[START] else { return Some(onward.iter().map(Option::is_some).collect()) };
        let step = |&(from, index): &(usize, usize)| {
            let to = other_end(&pipes[index], from);
            onward[to].filter(|_| !sinks.contains(&index)).map(|index| (to, index))
        };
        let path = Vec::from_iter(std::iter::successors(Some((START, first)), step));
        let more = path.iter().map(|&(from, index)| room(&pipes[index], from)).fold(f64::INFINITY, f64::min);
        for (from, index) in path {
            pipes[index].flow += if pipes[index].from == from { more } else { -more };
        }
        total += more;
    }
    None
}
