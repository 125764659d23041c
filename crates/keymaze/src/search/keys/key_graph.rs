//! The graph of keys and doors with all its edges: what can be reached, and what cannot matter.

use super::waypoints::{Edge, Waypoint, WaypointMap};
use crate::bits::bits;
use crate::level::{Goal, Held};
use crate::limits::Stop;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct WaypointSet([u64; 4]);

impl WaypointSet {
    fn of(waypoints: impl Iterator<Item = usize>) -> WaypointSet {
        let mut set = WaypointSet::default();
        waypoints.for_each(|waypoint| set.0[waypoint / 64] |= 1 << (waypoint % 64));
        set
    }

    pub fn has(self, waypoint: usize) -> bool {
        self.0[waypoint / 64] >> (waypoint % 64) & 1 == 1
    }

    fn with(self, other: WaypointSet) -> WaypointSet {
        WaypointSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn without(self, other: WaypointSet) -> WaypointSet {
        WaypointSet(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    fn iter(self) -> impl Iterator<Item = usize> {
        (0..4).flat_map(move |word| bits(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

#[derive(Clone)]
pub(super) struct KeyGraph {
    pub waypoints: Vec<Waypoint>,
    pub edges: Vec<Vec<Edge>>,
    neighbours: Vec<WaypointSet>,
    pub starts: Vec<usize>,
    pub required: Held,
    pub needs_exit: bool,
}

/// What comes of taking everything that can be reached.
pub(super) struct Reach {
    pub held: Held,
    pub wins: bool,
    /// The waypoints that were met and could not be entered.
    pub blocked: Vec<usize>,
    met: WaypointSet,
}

impl KeyGraph {
    pub fn new(map: &mut WaypointMap<'_>) -> Result<KeyGraph, Stop> {
        let edges = (0..map.list.len())
            .map(|from| Ok(map.edges(from as u8)?.to_vec()))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(KeyGraph {
            waypoints: map.list.clone(),
            neighbours: edges
                .iter()
                .map(|edges| WaypointSet::of(edges.iter().map(|edge| edge.to.into())))
                .collect(),
            edges,
            starts: map.starts().into_iter().map(usize::from).collect(),
            required: map.game.things.required.as_held(),
            needs_exit: map.game.rules.goal == Goal::Exit,
        })
    }

    pub fn len(&self) -> usize {
        self.waypoints.len()
    }

    /// The same graph, with the tiles that give any of `banned` as walls.
    pub fn without(&self, banned: Held) -> KeyGraph {
        let mut graph = self.clone();
        let walls =
            WaypointSet::of((0..self.len()).filter(|&index| self.waypoints[index].gives & banned != 0));
        graph.edges.iter_mut().for_each(|edges| edges.retain(|edge| !walls.has(edge.to.into())));
        graph.neighbours.iter_mut().for_each(|set| *set = set.without(walls));
        graph
    }

    /// All that `from` leads to through waypoints that `admits` lets the walkers enter, and the rest that they meet.
    fn spread(&self, from: WaypointSet, mut admits: impl FnMut(usize) -> bool) -> (WaypointSet, WaypointSet) {
        let (mut met, mut entered) = (from, WaypointSet::default());
        loop {
            let before = entered;
            for waypoint in met.without(entered).iter().filter(|&waypoint| admits(waypoint)) {
                entered.0[waypoint / 64] |= 1 << (waypoint % 64);
                met = met.with(self.neighbours[waypoint]);
            }
            if entered == before {
                return (entered, met);
            }
        }
    }

    /// The waypoints connected to `from` by way of those that are not `shut`.
    pub fn connected(&self, from: usize, shut: impl Fn(&Waypoint) -> bool) -> WaypointSet {
        self.spread(WaypointSet::of([from].into_iter()), |index| !shut(&self.waypoints[index])).0
    }

    /// Takes all that can be reached without stepping on a tile that gives any of `banned`. Steps can
    /// be taken back and doors only ever open, so no route does better.
    pub fn reach(&self, banned: Held) -> Reach {
        let (mut held, mut has_exit) = (0, false);
        let (entered, met) = self.spread(WaypointSet::of(self.starts.iter().copied()), |index| {
            let waypoint = &self.waypoints[index];
            let enters = waypoint.admits(held) && waypoint.gives & banned == 0;
            if enters {
                (held, has_exit) = (held | waypoint.gives, has_exit || waypoint.is_exit);
            }
            enters
        });
        let wins = held & self.required == self.required && (has_exit || !self.needs_exit);
        Reach { held, wins, blocked: met.without(entered).iter().collect(), met }
    }

    /// The key at a blocked waypoint, if taking it would open a new door or lead somewhere new.
    pub fn gain(&self, waypoint: usize, reach: &Reach) -> Option<Held> {
        let key = self.waypoints[waypoint].gives;
        let opens = self.waypoints.iter().any(|door| door.opened_by & key != 0 && !door.admits(reach.held));
        (key != 0 && (opens || self.neighbours[waypoint].without(reach.met) != WaypointSet::default()))
            .then_some(key)
    }

    /// Turns doors and pickups that cannot matter into plain waypoints. A waypoint is *behind* another
    /// if every way to it from a start crosses that one, so each rule holds in mazes with loops too.
    ///
    /// - A door behind one of its keys is open whenever it is met.
    /// - A door with nothing wanted behind it, whose other neighbours have edges between them as short
    ///   as the way through it, is never needed. Those edges serve as well whether it is open or not,
    ///   so it may stay shut.
    /// - A pickup that opens no remaining door need not be sought, if the goal does not require it or a
    ///   required pickup lies behind it: it is taken on the way there.
    pub fn simplify(&mut self) {
        let starts = WaypointSet::of(self.starts.iter().copied());
        let all = self.spread(starts, |_| true).0;
        let behind_of = |cut: usize| {
            all.without(self.spread(starts, |index| index != cut).0)
                .without(WaypointSet::of([cut].into_iter()))
        };
        let behind: Vec<WaypointSet> = (0..self.len()).map(behind_of).collect();
        for (key, behind) in behind.iter().enumerate() {
            let gives = self.waypoints[key].gives & if all.has(key) { !0 } else { 0 };
            self.waypoints[key].gives = gives;
            behind.iter().for_each(|door| {
                self.waypoints[door].opened_by *= u64::from(self.waypoints[door].opened_by & gives == 0)
            });
        }
        for (door, &behind) in behind.iter().enumerate() {
            let is_wanted = |index: usize| self.waypoints[index].gives != 0 || self.waypoints[index].is_exit;
            let is_door = self.waypoints[door].opened_by != 0;
            if is_door && !behind.iter().any(is_wanted) && (!all.has(door) || self.is_bypassed(door, behind))
            {
                self.waypoints[door].opened_by = 0;
                self.edges.iter_mut().for_each(|edges| edges.retain(|edge| usize::from(edge.to) != door));
                self.neighbours
                    .iter_mut()
                    .for_each(|set| *set = set.without(WaypointSet::of([door].into_iter())));
            }
        }
        let opening = self.waypoints.iter().fold(0, |keys, door| keys | door.opened_by);
        for (pickup, behind) in behind.iter().enumerate() {
            let gives = self.waypoints[pickup].gives;
            let on_the_way =
                || behind.iter().any(|further| self.waypoints[further].gives & self.required != 0);
            if gives & opening == 0 && (gives & self.required == 0 || on_the_way()) {
                (self.waypoints[pickup].gives, self.required) = (0, self.required & !gives);
            }
        }
    }

    fn is_bypassed(&self, door: usize, behind: WaypointSet) -> bool {
        let before = || self.edges[door].iter().filter(|edge| !behind.has(edge.to.into()));
        let mut through = [0; 256];
        before().for_each(|edge| through[usize::from(edge.to)] = edge.length);
        before().all(|from| {
            let is_as_short = |edge: &&Edge| {
                through[usize::from(edge.to)] > 0
                    && edge.length <= from.length + through[usize::from(edge.to)]
            };
            self.edges[usize::from(from.to)].iter().filter(is_as_short).count() + 1 == before().count()
        })
    }
}
