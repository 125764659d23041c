//! What can be reached in a graph whose ways need things that lie along others, if nothing is ever spent or undone.
//!
//! The search takes all that it can get to, and goes on through each way that this opens. It runs many *trials* at
//! once, each of which bans some things and has a bit of its own in every word.

use std::collections::VecDeque;

use crate::bits::bits;
use crate::level::{Held, ThingRange};
use crate::limits::{Budget, Stop};

/// A set of trials.
pub(crate) type Trials = u128;

const THINGS: usize = Held::BITS as usize;

/// At least `count` of `things`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Need {
    pub things: Held,
    pub count: u32,
}

impl Need {
    /// Things past the first 64 are taken as held.
    pub fn new(things: ThingRange, count: u32) -> Need {
        let unseen = things.len() as u32 - things.as_held().count_ones();
        Need { things: things.as_held(), count: count.saturating_sub(unseen) }
    }

    pub fn is_met(self, held: Held) -> bool {
        (held & self.things).count_ones() >= self.count
    }
}

/// Its waypoints are numbered from 0.
pub(crate) trait DoorGraph {
    fn len(&self) -> usize;

    /// The waypoints that are entered in every trial, and the things that are held from the start.
    fn start(&self) -> (impl IntoIterator<Item = usize>, Held);

    /// Where each way from a waypoint leads, and what it needs.
    fn ways(&self, from: usize) -> impl Iterator<Item = (usize, Need)>;

    /// What entering the waypoint takes.
    fn gives(&self, waypoint: usize) -> Held;

    /// A win needs all of these, and one of the waypoints where a game can end.
    fn goal(&self) -> (impl IntoIterator<Item = Need>, impl IntoIterator<Item = usize>);
}

pub(crate) struct Reachability {
    /// For each waypoint, the trials in which a walker comes next to it, and those in which it enters.
    pub met: Vec<Trials>,
    pub entered: Vec<Trials>,
    /// For each thing, the trials in which it is taken.
    pub taken: [Trials; THINGS],
    /// The trials that come to where a game can end, and those of them that also take all that the goal needs.
    pub finishes: Trials,
    pub wins: Trials,
}

impl Reachability {
    /// The trial of [`without_each`](Self::without_each) that bans nothing.
    pub const FREE: Trials = 1 << THINGS;

    /// With a trial for each thing, which bans it alone. So the trials that fail are the things needed.
    pub fn without_each(graph: &impl DoorGraph, budget: &Budget) -> Result<Reachability, Stop> {
        Reachability::new(graph, &std::array::from_fn(|thing| 1 << thing), budget)
    }

    /// `banned` has for each thing the trials in which the waypoints that give it are walls.
    pub fn new(
        graph: &impl DoorGraph,
        banned: &[Trials; THINGS],
        budget: &Budget,
    ) -> Result<Reachability, Stop> {
        let (met, entered) = (budget.filled(0, graph.len())?, budget.filled(0, graph.len())?);
        let mut reach = Reachability { met, entered, taken: [0; THINGS], finishes: 0, wins: 0 };
        budget.charge(graph.len() * (2 + 2 * size_of::<usize>()))?;
        // The waypoints whose ways are to be tried, and those with a way that has been shut to some trial.
        let (mut open, mut waiting) = (Queue::new(graph.len()), Queue::new(graph.len()));
        let (starts, held) = graph.start();
        for start in starts {
            (reach.met[start], reach.entered[start]) = (Trials::MAX, Trials::MAX);
            bits(held | graph.gives(start)).for_each(|thing| reach.taken[thing] = Trials::MAX);
            open.push(start);
        }
        let mut has_taken_more = false;
        while let Some(from) = open.pop() {
            for (to, need) in graph.ways(from) {
                budget.work(1)?;
                reach.met[to] |= reach.entered[from];
                let outside = reach.entered[from] & !reach.entered[to];
                let wanting = bits(graph.gives(to)).fold(outside, |wanting, thing| wanting & !banned[thing]);
                let new = if wanting == 0 { continue } else { wanting & reach.meets(need) };
                if new != wanting {
                    waiting.push(from);
                }
                if new != 0 {
                    reach.entered[to] |= new;
                    bits(graph.gives(to)).for_each(|thing| reach.taken[thing] |= new);
                    has_taken_more |= graph.gives(to) != 0;
                    open.push(to);
                }
            }
            if open.items.is_empty() && std::mem::take(&mut has_taken_more) {
                std::mem::swap(&mut open, &mut waiting);
            }
        }
        budget.refund(graph.len() * (2 + 2 * size_of::<usize>()));
        let (needs, finishes) = graph.goal();
        reach.finishes = finishes.into_iter().fold(0, |any, finish| any | reach.entered[finish]);
        reach.wins = needs.into_iter().fold(reach.finishes, |all, need| all & reach.meets(need));
        Ok(reach)
    }

    /// The trials that take what is needed.
    #[inline]
    pub fn meets(&self, Need { things, count }: Need) -> Trials {
        let taken = bits(things).map(|thing| self.taken[thing]);
        match count {
            0 => Trials::MAX,
            1 => taken.fold(0, |any, taken| any | taken),
            _ if count == things.count_ones() => taken.fold(Trials::MAX, |all, taken| all & taken),
            _ => {
                // The trials that have taken at least 0, 1, 2 and so on of the things so far.
                let mut at_least = vec![0; count as usize + 1];
                at_least[0] = Trials::MAX;
                for taken in taken {
                    (1..at_least.len())
                        .rev()
                        .for_each(|count| at_least[count] |= at_least[count - 1] & taken);
                }
                at_least[count as usize]
            }
        }
    }

    /// The things that one of these `trials` takes.
    pub fn taken_in(&self, trials: Trials) -> Held {
        self.taken.iter().rev().fold(0, |things, taken| things << 1 | Held::from(taken & trials != 0))
    }
}

/// The things without any one of which something fails, given the trials of [`Reachability::without_each`] in
/// which it succeeds.
pub(crate) fn needs(succeeds: Trials) -> Held {
    !succeeds as Held
}

/// It holds no waypoint twice.
pub(crate) struct Queue {
    items: VecDeque<usize>,
    holds: Vec<bool>,
}

impl Queue {
    pub fn new(waypoints: usize) -> Self {
        Queue { items: VecDeque::with_capacity(waypoints), holds: vec![false; waypoints] }
    }

    #[inline]
    pub fn push(&mut self, waypoint: usize) {
        if !std::mem::replace(&mut self.holds[waypoint], true) {
            self.items.push_back(waypoint);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        self.items.pop_front().inspect(|&waypoint| self.holds[waypoint] = false)
    }
}
