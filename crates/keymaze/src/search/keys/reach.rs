//! What the walkers can reach without some of the pickups, for many such bans at once.
//!
//! Steps can be taken back and doors only ever open. So walkers that take all that they can reach get
//! everywhere that any route does. Each ban is a *trial*, with a bit of its own in every word.

use super::key_graph::KeyGraph;
use crate::bits::bits;
use crate::level::Held;

/// A set of trials.
pub(super) type Trials = u128;

const THINGS: usize = Held::BITS as usize;

/// What comes of taking everything that can be reached, in each trial.
pub(super) struct Reach {
    /// For each waypoint, the trials in which a walker comes next to it, and those in which it enters.
    pub met: Vec<Trials>,
    pub entered: Vec<Trials>,
    /// For each thing, the trials in which it is taken.
    taken: [Trials; THINGS],
    pub wins: Trials,
}

impl Reach {
    /// The trial of [`without_each`](Self::without_each) that bans nothing.
    pub const FREE: Trials = 1 << THINGS;

    /// With a trial for each thing, which bans it alone. So the trials that fail are the things needed.
    pub fn without_each(graph: &KeyGraph) -> Reach {
        Reach::new(graph, &std::array::from_fn(|thing| 1 << thing))
    }

    /// `banned` has for each thing the trials in which its tiles are walls.
    pub fn new(graph: &KeyGraph, banned: &[Trials; THINGS]) -> Reach {
        let met =
            graph.waypoints.iter().map(|waypoint| if waypoint.is_start { Trials::MAX } else { 0 }).collect();
        let mut reach = Reach { met, entered: vec![0; graph.len()], taken: [0; THINGS], wins: 0 };
        while reach.sweep(graph, banned) {}
        let exits = graph.waypoints.iter().zip(&reach.entered).filter(|(waypoint, _)| waypoint.is_exit);
        let leaves =
            if graph.needs_exit { exits.fold(0, |any, (_, entered)| any | entered) } else { Trials::MAX };
        reach.wins = bits(graph.required).fold(leaves, |all, thing| all & reach.taken[thing]);
        reach
    }

    /// Tries to enter each waypoint in turn, and says whether any trial got further.
    fn sweep(&mut self, graph: &KeyGraph, banned: &[Trials; THINGS]) -> bool {
        let mut has_grown = false;
        for (index, waypoint) in graph.waypoints.iter().enumerate() {
            if let Some(stem) = graph.stem(index) {
                self.met[index] = self.entered[stem.to];
            }
            let waiting = self.met[index] & !self.entered[index];
            if waiting == 0 || graph.is_wall[index] {
                continue;
            }
            let admitted = waiting & self.opens(waypoint.opened_by);
            let new = bits(waypoint.gives).fold(admitted, |new, thing| new & !banned[thing]);
            if new != 0 {
                (self.entered[index], has_grown) = (self.entered[index] | new, true);
                bits(waypoint.gives).for_each(|thing| self.taken[thing] |= new);
                graph.core_edges(index).iter().for_each(|edge| self.met[edge.to] |= new);
            }
        }
        has_grown
    }

    /// The trials in which a waypoint that is opened by these keys lets a walker in.
    #[inline]
    pub fn opens(&self, keys: Held) -> Trials {
        bits(keys).fold(if keys == 0 { Trials::MAX } else { 0 }, |any, key| any | self.taken[key])
    }

    /// The trials in which `thing` is taken.
    pub fn takes(&self, thing: usize) -> Trials {
        self.taken[thing]
    }
}

/// The things without any one of which something fails, given the trials of [`Reach::without_each`] in
/// which it succeeds.
pub(super) fn needs(succeeds: Trials) -> Held {
    !succeeds as Held
}
