//! The graph of keys and doors with all its edges, and what in it cannot matter.

use super::waypoint_map::WaypointMap;
use super::waypoints::{Edge, Waypoint};
use crate::bits::bits;
use crate::graph::{Adjacency, DoorGraph, Need, Reachability, flood_fill, needs};
use crate::level::{Goal, Held};
use crate::limits::{Budget, Stop};

/// The waypoints come in the order of their [`WaypointMap`]: the core, and then the branches from it outwards.
#[derive(Clone)]
pub(super) struct KeyGraph {
    pub waypoints: Vec<Waypoint>,
    /// For each waypoint, whether it is never to be entered.
    pub is_wall: Vec<bool>,
    /// For each waypoint of the core, its edges to the others there.
    edges: Vec<Vec<Edge>>,
    /// For each waypoint past the core, its edge towards the core.
    stems: Vec<Edge>,
    /// The same edges the other way, each as its two ends.
    outwards: Adjacency<[usize; 2]>,
    pub required: Held,
    pub needs_exit: bool,
}

impl KeyGraph {
    pub fn new(map: &mut WaypointMap<'_>, budget: &Budget) -> Result<KeyGraph, Stop> {
        let outwards: Vec<_> = map.stems().zip(map.core..).map(|(stem, outer)| [stem.to, outer]).collect();
        Ok(KeyGraph {
            outwards: Adjacency::new(&outwards, map.waypoints.len(), |&[inner, _]| inner, budget)?,
            waypoints: map.waypoints.clone(),
            is_wall: vec![false; map.waypoints.len()],
            edges: (0..map.core).map(|from| map.search(from)).collect::<Result<_, _>>()?,
            stems: map.stems().collect(),
            required: map.game.things.required.as_held(),
            needs_exit: map.game.rules.goal == Goal::Exit,
        })
    }

    pub fn len(&self) -> usize {
        self.waypoints.len()
    }

    /// The number of waypoints in the core.
    pub fn core(&self) -> usize {
        self.edges.len()
    }

    /// The work of one look at every waypoint and edge.
    pub fn size(&self) -> usize {
        self.len() + self.edges.iter().map(Vec::len).sum::<usize>()
    }

    /// The edges within the core. A waypoint of a branch has none.
    #[inline]
    pub fn core_edges(&self, from: usize) -> &[Edge] {
        self.edges.get(from).map_or(&[], Vec::as_slice)
    }

    /// The edge towards the core. A waypoint of the core has none.
    #[inline]
    pub fn stem(&self, from: usize) -> Option<Edge> {
        self.stems.get(from.wrapping_sub(self.core())).copied()
    }

    /// Each waypoint of the branches with its stem, from the core outwards.
    pub fn branches(&self) -> impl DoubleEndedIterator<Item = (usize, Edge)> {
        (self.core()..self.len()).zip(self.stems.iter().copied())
    }

    /// The waypoints that are `wanted`, in order.
    pub fn indices(&self, wanted: impl Fn(&Waypoint) -> bool) -> Vec<usize> {
        let mut indices = Vec::with_capacity(self.len());
        indices.extend((0..self.len()).filter(|&index| wanted(&self.waypoints[index])));
        indices
    }

    /// The same graph, with the tiles that give any of `banned` as walls.
    pub fn without(&self, banned: Held) -> KeyGraph {
        let mut graph = self.clone();
        self.indices(|waypoint| waypoint.gives & banned != 0)
            .into_iter()
            .for_each(|key| graph.is_wall[key] = true);
        graph
    }

    /// Turns doors and pickups that cannot matter into plain waypoints or walls. `reach` comes from
    /// [`Reachability::without_each`]. Each rule holds in mazes with loops too.
    ///
    /// - A waypoint that no route enters is a wall.
    /// - A door that cannot be met without one of its keys is open whenever it is met.
    /// - A door with nothing wanted behind it, whose other neighbours have edges between them as short
    ///   as the way through it, is never needed. Those edges serve as well whether it is open or not,
    ///   so it may stay shut.
    /// - A pickup that opens no remaining door need not be sought, if the goal does not require it or
    ///   another required pickup cannot be had without it: it is taken on the way there.
    pub fn simplify(&mut self, reach: &Reachability, budget: &Budget) -> Result<(), Stop> {
        for index in 0..self.len() {
            if reach.entered[index] & Reachability::FREE == 0 {
                self.wall_off(index);
            } else if self.waypoints[index].opened_by & needs(reach.met[index]) != 0 {
                self.waypoints[index].opened_by = 0;
            }
        }
        for door in 0..self.core() {
            if self.waypoints[door].opened_by != 0 {
                budget.work(self.size())?;
                if self.is_bypassed(door, budget)? {
                    self.wall_off(door);
                }
            }
        }
        let opening = self.waypoints.iter().fold(0, |keys, door| keys | door.opened_by);
        let on_the_way =
            bits(self.required).fold(0, |set, thing| set | needs(reach.taken[thing]) & !(1 << thing));
        self.required &= opening | !on_the_way;
        self.waypoints.iter_mut().for_each(|pickup| pickup.gives &= opening | self.required);
        Ok(())
    }

    fn wall_off(&mut self, index: usize) {
        self.is_wall[index] = true;
        self.waypoints[index] = Waypoint { spot: self.waypoints[index].spot, ..Waypoint::default() };
    }

    /// Whether every route that passes this door of the core could as well go round it.
    fn is_bypassed(&self, door: usize, budget: &Budget) -> Result<bool, Stop> {
        let neighbours = |from: u32| {
            let all = self.edges[from as usize].iter().map(|edge| edge.to);
            all.filter(|&to| to != door && !self.is_wall[to]).map(|to| to as u32)
        };
        let starts = self.indices(|start| start.is_start).into_iter().map(|start| start as u32);
        let is_before = budget.scoped(|| flood_fill(self.core(), starts, neighbours, budget))?;
        let mut wanted: Vec<bool> = self.waypoints.iter().map(Waypoint::is_wanted).collect();
        self.branches().rev().for_each(|(outer, stem)| wanted[stem.to] |= wanted[outer]);
        if (0..self.core()).any(|index| wanted[index] && !is_before[index]) {
            return Ok(false);
        }
        let before = || self.edges[door].iter().filter(|edge| is_before[edge.to]);
        let (mut through, neighbours) = (vec![0; self.core()], before().count());
        before().for_each(|edge| through[edge.to] = edge.length);
        Ok(before().all(|from| {
            let is_as_short =
                |edge: &&Edge| through[edge.to] > 0 && edge.length <= from.length + through[edge.to];
            self.edges[from.to].iter().filter(is_as_short).count() + 1 == neighbours
        }))
    }
}

/// Steps can be taken back and doors only ever open. So walkers that take all that they can reach get everywhere that
/// any route does, and a [`Reachability`] is exact.
impl DoorGraph for KeyGraph {
    fn len(&self) -> usize {
        self.len()
    }

    fn start(&self) -> (impl IntoIterator<Item = usize>, Held) {
        (self.indices(|waypoint| waypoint.is_start), 0)
    }

    #[inline]
    fn ways(&self, from: usize) -> impl Iterator<Item = (usize, Need)> {
        let in_core = self.core_edges(from).iter().map(|edge| edge.to);
        in_core.chain(self.outwards.at(from).iter().map(|&[_, outer]| outer)).map(|to| {
            (to, if self.is_wall[to] { Need { things: 0, count: 1 } } else { self.waypoints[to].need() })
        })
    }

    #[inline]
    fn gives(&self, waypoint: usize) -> Held {
        self.waypoints[waypoint].gives
    }

    fn goal(&self) -> (impl IntoIterator<Item = Need>, impl IntoIterator<Item = usize>) {
        let finishes =
            self.indices(|waypoint| if self.needs_exit { waypoint.is_exit } else { waypoint.is_start });
        ([Need { things: self.required, count: self.required.count_ones() }], finishes)
    }
}
