//! Walking levels with any number of keys, and up to four walkers.
//!
//! On floor, holding more never closes a way. So the fewest moves are a chain of *errands*, each a
//! shortest walk, through doors that are open, to a pickup not yet held. The search is A* over (where
//! the walkers stand, what is held), after [`Network::simplify`] has dropped what cannot matter.
//!
//! For the fewest keys, it first finds every smallest set of key tiles that allows a win, and then
//! the fewest moves with each set, the other key tiles being walls.

mod branches;
mod network;
mod search;
mod spurs;
mod ways;

use rustc_hash::FxHashSet;

use self::network::Network;
use super::{Answer, Known, Why};
use crate::graph::Landmarks;
use crate::level::{Held, bits};
use crate::limits::Budget;
use crate::play::Game;
use crate::{Move, Stop};

/// `counted` holds the key tiles, where the fewest of them are wanted.
pub(super) fn solve(
    game: &Game<'_>,
    graph: &mut Landmarks<'_>,
    counted: Held,
    budget: &Budget,
    known: &mut Known,
) -> Result<Answer, Stop> {
    let network = Network::new(game, graph)?;
    let reach = network.reach(0);
    if !reach.wins {
        let door =
            reach.blocked.first().map(|&door| graph.list[door].spot).or_else(|| graph.keyless_door_met());
        return Ok(Err(match bits(game.required & !reach.held).next() {
            Some(bit) => Why::Unreachable { item: game.items.spots[bit], door },
            None => Why::ExitUnreachable { door },
        }));
    }
    if counted == 0 {
        return search::solve(network, graph, budget, known).map(Ok);
    }
    let mut best: Option<Vec<Move>> = None;
    for keys in smallest_sets(&network, counted, budget, known)? {
        let mut inner = Known::default();
        let route =
            budget.scoped(|| search::solve(network.without(counted & !keys), graph, budget, &mut inner));
        let ended = route.map(|route| inner.best_found = Some(route));
        best = best.into_iter().chain(inner.best_found).min_by_key(Vec::len);
        if let Err(stop) = ended {
            known.best_found = best;
            return Err(stop);
        }
    }
    Ok(best.ok_or(Why::NoOrder))
}

/// Every smallest subset of `counted` with which the level can be won, by adding one key at a time
/// to those that are necessary. A key that opens no new door and leads nowhere new never will, since
/// what has been reached only grows; so it is in no smallest set.
fn smallest_sets(
    network: &Network,
    counted: Held,
    budget: &Budget,
    known: &mut Known,
) -> Result<Vec<Held>, Stop> {
    let necessary = bits(counted).map(|bit| 1 << bit).filter(|&key| !network.reach(key).wins).sum::<Held>();
    let mut sets = vec![necessary];
    while let Some(first) = sets.first() {
        known.lower_bound = first.count_ones().into();
        let (mut winning, mut larger, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        for &keys in &sets {
            budget.work(16 * network.len())?;
            let reach = network.reach(counted & !keys);
            if reach.wins {
                budget.push(&mut winning, keys)?;
            }
            for more in reach.blocked.iter().filter_map(|&landmark| network.gain(landmark, &reach)) {
                if winning.is_empty() && seen.insert(keys | more) {
                    budget.charge(3 * size_of::<Held>())?;
                    budget.push(&mut larger, keys | more)?;
                }
            }
        }
        if !winning.is_empty() {
            return Ok(winning);
        }
        sets = larger;
    }
    Ok(sets)
}
