//! The fewest moves on floor: A* over the order in which pickups are taken.
//!
//! On floor, holding more never closes a way. So a best route is a chain of *trips*, each a shortest
//! path, through doors that are open, to a pickup not yet held. The state is where the walkers stand
//! and what is held. The rest is bounded by the crossings of the branches, by a tree in mazes with
//! loops, and by the Lagrangian bound in open rooms.

use std::hash::{Hash, Hasher};

use super::crossings::CrossingBound;
use super::dead_ends::DeadEnds;
use super::key_graph::KeyGraph;
use super::reach::{Reach, needs};
use super::shortest_paths::ShortestPaths;
use super::waypoint_map::WaypointMap;
use crate::bits::bits;
use crate::level::{Held, MAX_WALKERS};
use crate::limits::{Budget, Stop};
use crate::play::Move;
use crate::search::a_star::{Cost, Guided, Search, Space, Step};
use crate::search::bounds::lagrangian::LagrangianBound;
use crate::search::bounds::tour::{FAR, Tour};
use crate::search::bounds::tree::TreeBound;
use crate::search::incumbent::Incumbent;

/// Where a tree keeps this much of the distances, its bound alone is given a wide first pass.
const MAZE_LIKE: f64 = 0.7;
const MAZE_WIDTH: usize = 2048;
const ROOM_WIDTH: usize = 16;

/// The fewest moves through a graph that can be won. `reach` is that without each thing.
pub(super) fn solve(
    mut graph: KeyGraph,
    reach: &Reach,
    map: &mut WaypointMap<'_>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Vec<Move>, Stop> {
    graph.simplify(reach, budget)?;
    let graph = &graph;

    // The stops are the tiles that every win visits. The other places are pickups and starts.
    let gives = |waypoint: usize| graph.waypoints[waypoint].gives;
    let pickups = graph.indices(|waypoint| waypoint.gives != 0);
    let (_, repeated) = pickups
        .iter()
        .fold((0, 0), |(seen, twice), &pickup| (seen | gives(pickup), twice | seen & gives(pickup)));
    let (mut places, others): (Vec<usize>, Vec<usize>) =
        pickups.iter().partition(|&&pickup| gives(pickup) & needs(reach.wins) & !repeated != 0);
    let stops = places.len();
    let later_than = |&first: &usize| {
        let is_later =
            |stop: usize| places[stop] != first && needs(reach.entered[places[stop]]) & gives(first) != 0;
        (0..stops).fold(0, |set, stop| set | u64::from(is_later(stop)) << stop)
    };
    let later: Vec<u64> = places.iter().map(later_than).collect();
    places.extend(others.into_iter().chain(graph.indices(|waypoint| waypoint.is_start)));
    let starts: Vec<usize> = (pickups.len()..places.len()).collect();
    let exits = graph.indices(|waypoint| waypoint.is_exit);

    let paths = ShortestPaths::new(graph, &places, budget)?;
    let mut tour = Tour::new((0..stops).collect(), places.len());
    for (place, &from) in places.iter().enumerate() {
        let row = tour.costs_from_mut(place);
        row.iter_mut().zip(&places).for_each(|(cost, &to)| *cost = paths.length(from, to));
        row[stops] = exits.iter().map(|&exit| paths.length(from, exit)).min().unwrap_or(0);
    }
    let length = |from: usize, to: usize| paths.length(places[from], places[to]);
    let are_apart = starts
        .iter()
        .all(|&first| starts.iter().all(|&second| first == second || length(first, second) == FAR));
    let lone_starts = || starts.iter().copied().filter(|_| are_apart);
    let trees: Vec<_> = lone_starts()
        .filter(|_| !graph.has_small_core())
        .map(|start| TreeBound::new(&tour, start, length, &later))
        .collect();
    let mut crossings: Vec<_> = lone_starts()
        .map(|start| CrossingBound::new(graph, &tour, &places, |place| length(start, place) < FAR, &later))
        .collect();
    if !trees.is_empty() && !crossings.iter().any(CrossingBound::sees_doors) {
        crossings.clear();
    }
    let is_maze = are_apart && trees.iter().all(|tree| tree.fidelity > MAZE_LIKE);

    let dead_ends = DeadEnds::new(graph, &places[..stops]);
    let own =
        |&start: &usize| if are_apart { tour.items_where(|stop| tour.cost(start, stop) < FAR) } else { 0 };
    let own = starts.iter().map(own).collect();

    let walkers = std::array::from_fn(|walker| starts.get(walker).map_or(0, |&start| start as u8));
    let mut search = Search::new(Node { walkers, held: 0, left: tour.all_items(), passed: 0 });
    let mut space = KeyOrders {
        graph,
        tour: &tour,
        places,
        starts,
        exits,
        paths,
        dead_ends,
        own,
        trips: Vec::new(),
        later,
        crossings,
        trees,
        lagrangian: None,
    };
    let ended = search.widen(&mut space, if is_maze { MAZE_WIDTH } else { ROOM_WIDTH }, budget);
    let route = budget.unhurried(|| {
        let (mut route, mut steps) = (Vec::new(), Vec::new());
        for &(Node { walkers, held, .. }, label) in search.best.iter().flat_map(|(_, path)| path) {
            let (walker, to) = (usize::from(label) % MAX_WALKERS, usize::from(label) / MAX_WALKERS);
            let from = space.places[usize::from(walkers[walker])];
            for edge in space.paths.waypoints(from, to, held)?.windows(2) {
                map.trace(edge[0], edge[1], &mut steps)?;
            }
            route.extend(steps.drain(..).map(|direction| Move::new(walker as u8, direction)));
        }
        Ok(route)
    });
    incumbent
        .settle(ended, search.lower_bound, search.best.map(|_| route).transpose())
        .map(Option::unwrap_or_default)
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Node {
    /// The place of each walker.
    walkers: [u8; MAX_WALKERS],
    held: Held,
    /// The stops not yet visited, which follows from `held`.
    left: u64,
    /// The stops that were passed by, each of which must be the last of its walker; see [`DeadEnds`].
    passed: u64,
}

impl Hash for Node {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.held, u32::from_ne_bytes(self.walkers), self.passed).hash(hasher);
    }
}

struct KeyOrders<'a> {
    graph: &'a KeyGraph,
    tour: &'a Tour,
    /// The waypoint of each of the tour's places.
    places: Vec<usize>,
    starts: Vec<usize>,
    exits: Vec<usize>,
    paths: ShortestPaths<'a>,
    dead_ends: DeadEnds,
    /// For each walker, the stops that only it can reach, where no two can meet.
    own: Vec<u64>,
    trips: Vec<Trip>,
    /// For each stop, those that cannot be visited before it.
    later: Vec<u64>,
    /// Each of these has a bound for each walker, or none. They hold only where no two walkers can meet.
    crossings: Vec<CrossingBound>,
    trees: Vec<TreeBound>,
    lagrangian: Option<LagrangianBound<'a>>,
}

/// A trip that a walker could make.
#[derive(Clone, Copy)]
struct Trip {
    place: usize,
    length: u32,
    /// How much of it is a dead end.
    dead_end: u32,
}

impl KeyOrders<'_> {
    /// `ready` holds the stops that wait for no other.
    fn gather_trips(&mut self, from: Node, walker: usize, ready: u64, shut: u64) -> Result<(), Stop> {
        let (here, own) = (self.places[usize::from(from.walkers[walker])], self.own[walker]);
        let waiting = if from.left & own & !from.passed == 0 { 0 } else { from.passed };
        self.trips.clear();
        for place in bits(ready & !waiting & if own == 0 { u64::MAX } else { own })
            .chain(self.tour.stops()..self.starts[0])
        {
            let is_new = self.graph.waypoints[self.places[place]].gives & from.held == 0;
            let path = if is_new { self.paths.open(here, self.places[place], shut)? } else { None };
            // A path over another new pickup is two trips, and the first is among these anyway.
            if let Some((path, _)) = path.filter(|(path, _)| path.passes & !from.held == 0) {
                let dead_end = if own == 0 { 0 } else { self.dead_ends.length(place, from.left) };
                self.trips.push(Trip { place, length: path.length, dead_end });
            }
        }
        // In the order of their dead ends' mouths, so that no two trips pass each other by.
        self.trips
            .sort_unstable_by_key(|trip| (i64::from(trip.length) - i64::from(trip.dead_end), trip.place));
        Ok(())
    }

    /// Up to two stops whose dead ends the trip with this index passes by.
    fn passed_by(&mut self, index: usize, shut: u64) -> Result<u64, Stop> {
        let (to, mut passed) = (self.trips[index], 0u64);
        for side in self.trips[..index].iter().filter(|side| side.dead_end > 0) {
            let is_on_the_way = |onward: u32| side.length + onward <= to.length + 2 * side.dead_end;
            let ends = (self.places[side.place], self.places[to.place]);
            if passed.count_ones() < 2
                && is_on_the_way(self.paths.length(ends.0, ends.1))
                && self.paths.open(ends.0, ends.1, shut)?.is_some_and(|(path, _)| is_on_the_way(path.length))
            {
                passed |= 1 << side.place;
            }
        }
        Ok(passed)
    }
}

impl Space for KeyOrders<'_> {
    type State = Node;

    fn expand(&mut self, from: Node, steps: &mut Vec<Step<Node>>) -> Result<(), Stop> {
        let (required, needs_exit, shut) =
            (self.graph.required, self.graph.needs_exit, self.paths.shut(from.held));
        let ready = bits(from.left).fold(from.left, |ready, stop| ready & !self.later[stop]);
        for walker in 0..self.starts.len() {
            let label = |waypoint: usize| (waypoint * MAX_WALKERS + walker) as u16;
            self.gather_trips(from, walker, ready, shut)?;
            for index in 0..self.trips.len() {
                let (Trip { place, length, .. }, passed) =
                    (self.trips[index], from.passed | self.passed_by(index, shut)?);
                if (passed & self.own[walker]).count_ones() > u32::from(!needs_exit) {
                    continue;
                }
                let (waypoint, others) = (self.places[place], !1u64.unbounded_shl(place as u32));
                let held = from.held | self.graph.waypoints[waypoint].gives;
                let mut to = Node { held, left: from.left & others, passed: passed & others, ..from };
                to.walkers[walker] = place as u8;
                let wins = held & required == required && !needs_exit;
                steps.push(Step {
                    to: (!wins).then_some(to),
                    cost: Cost(length.into(), 0),
                    label: label(waypoint),
                });
            }
            let here = self.places[usize::from(from.walkers[walker])];
            for &exit in self.exits.iter().filter(|_| from.held & required == required) {
                let path = self.paths.open(here, exit, shut)?;
                steps.extend(path.map(|(path, _)| Step {
                    to: None,
                    cost: Cost(path.length.into(), 0),
                    label: label(exit),
                }));
            }
        }
        Ok(())
    }

    fn estimate(&mut self, Node { walkers, left, passed, .. }: Node) -> Cost {
        let (places, finish) = (walkers.map(usize::from), self.tour.stops());
        let mut on_trees = 0u64;
        for (walker, &place) in places.iter().enumerate().take(self.crossings.len().max(self.trees.len())) {
            let crossed =
                self.crossings.get_mut(walker).and_then(|bound| bound.estimate(place, left, passed));
            let on_tree = self.trees.get(walker).and_then(|tree| tree.estimate(place, left, passed));
            on_trees =
                on_trees.saturating_add(crossed.max(on_tree).unwrap_or(self.tour.cost(place, finish).into()));
        }
        let on_tour = self
            .lagrangian
            .as_ref()
            .map_or(Some(0), |lagrangian| lagrangian.estimate(&places[..self.starts.len()], left));
        on_tour.map_or(Cost::NEVER, |on_tour| Cost(on_tour.max(on_trees), 0))
    }

    fn depth(&self, node: Node) -> u32 {
        node.held.count_ones()
    }
}

impl Guided for KeyOrders<'_> {
    fn tighten(&mut self, ceiling: Option<u64>, rounds: usize, budget: &Budget) -> Result<(), Stop> {
        let lagrangian = match &mut self.lagrangian {
            Some(lagrangian) => lagrangian,
            none => none.insert(LagrangianBound::new(self.tour, self.starts.clone(), budget)?),
        };
        lagrangian.take_subgradient_steps(ceiling, rounds, budget)
    }
}
