//! The fewest moves on floor: A* over the order in which pickups are taken.
//!
//! On floor, holding more never closes a way. So a best route is a chain of *trips*, each a shortest
//! path, through doors that are open, to a pickup not yet held. The state is where the walkers stand
//! and what is held. The rest is bounded by a [`MazeBound`] in mazes, and the Lagrangian bound in open rooms.
//!
//! Once every door is open, no walker waits for another, so each may make all its trips before the next
//! begins. A walker that moves then *retires* those before it, and where they stand no longer matters.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::dead_ends::DeadEnds;
use super::key_graph::KeyGraph;
use super::maze_bound::MazeBound;
use super::places::Places;
use super::reach::Reach;
use super::shortest_paths::ShortestPaths;
use super::waypoint_map::WaypointMap;
use crate::bits::bits;
use crate::level::{Held, MAX_WALKERS};
use crate::limits::{Budget, Stop};
use crate::play::Move;
use crate::search::a_star::{Cost, Guided, Search, Space, Step};
use crate::search::bounds::lagrangian::LagrangianBound;
use crate::search::bounds::tour::{FAR, Tour};
use crate::search::incumbent::Incumbent;

/// The width of the first pass, in which only the bounds for mazes guide the search.
const MAZE_WIDTH: usize = 2048;
const ROOM_WIDTH: usize = 16;

/// The place of a retired walker. A level with several walkers has far fewer places.
const RETIRED: u8 = u8::MAX;

/// The fewest moves through a graph that can be won. `reach` comes from [`Reach::without_each`].
pub(super) fn solve(
    mut graph: KeyGraph,
    reach: &Reach,
    map: &mut WaypointMap<'_>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Vec<Move>, Stop> {
    graph.simplify(reach, budget)?;
    let (graph, places) = (&graph, &Places::new(&graph, reach, &map.game.level.starts));
    let (exits, starts) = (graph.indices(|waypoint| waypoint.is_exit), &places.starts);
    let paths = ShortestPaths::new(graph, &places.waypoints, budget)?;
    let tour = &places.tour(&paths, &exits);

    let can_meet = |first: usize, second: usize| {
        first != second && paths.length(places.waypoints[first], places.waypoints[second]) < FAR
    };
    let are_apart = !starts.iter().any(|&first| starts.iter().any(|&second| can_meet(first, second)));
    let maze_bound = |&start: &usize| MazeBound::new(graph, places, &paths, tour, start);
    let maze_bounds: Vec<_> = starts.iter().filter(|_| are_apart).map(maze_bound).collect();
    let width =
        if are_apart && maze_bounds.iter().all(MazeBound::is_tight) { MAZE_WIDTH } else { ROOM_WIDTH };

    let walkers = std::array::from_fn(|walker| starts.get(walker).map_or(0, |&start| start as u8));
    let mut search = Search::new(Node { walkers, held: 0, left: tour.all_items(), passed: 0 });
    let mut space = KeyOrders {
        graph,
        places,
        tour,
        exits,
        paths,
        dead_ends: DeadEnds::new(graph, places.stops()),
        are_apart,
        in_reach: starts.iter().map(|&start| tour.items_where(|stop| tour.cost(start, stop) < FAR)).collect(),
        trips: Vec::new(),
        maze_bounds,
        lagrangian: None,
    };
    let ended = search.widen(&mut space, width, budget);
    let route = budget.unhurried(|| search.best.map(|(_, path)| space.route(&path, map)).transpose());
    incumbent.settle(ended, search.lower_bound, route).map(Option::unwrap_or_default)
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
    places: &'a Places,
    tour: &'a Tour,
    exits: Vec<usize>,
    paths: ShortestPaths<'a>,
    dead_ends: DeadEnds,
    /// Whether no two walkers can meet. Only then do the dead ends and the bounds for mazes apply.
    are_apart: bool,
    /// For each walker, the stops that it can reach with every door open.
    in_reach: Vec<u64>,
    trips: Vec<Trip>,
    maze_bounds: Vec<MazeBound>,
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
    /// The moves of a path of the search. A step's label tells its walker and the waypoint where it ends.
    fn route(&mut self, path: &[(Node, u16)], map: &mut WaypointMap<'_>) -> Result<Vec<Move>, Stop> {
        let (mut route, mut edges, mut steps) = (Vec::new(), Vec::new(), Vec::new());
        for &(Node { walkers, held, .. }, label) in path {
            let (walker, to) = (usize::from(label) % MAX_WALKERS, usize::from(label) / MAX_WALKERS);
            let from = self.places.waypoints[usize::from(walkers[walker])];
            edges.extend(self.paths.edges_back(from, to, held)?);
            while let Some([from, to]) = edges.pop() {
                map.trace(from, to, &mut steps)?;
            }
            route.extend(steps.iter().map(|&direction| Move::new(walker as u8, direction)));
            steps.clear();
        }
        Ok(route)
    }

    /// The walkers that have not retired. The last never does.
    fn active(&self, node: Node) -> Range<usize> {
        let walkers = self.places.starts.len();
        node.walkers[..walkers - 1].iter().take_while(|&&place| place == RETIRED).count()..walkers
    }

    /// `ready` holds the stops that wait for no other.
    fn gather_trips(&mut self, from: Node, walker: usize, ready: u64, shut: u64) -> Result<(), Stop> {
        let (here, own) = (self.places.waypoints[usize::from(from.walkers[walker])], self.in_reach[walker]);
        let waiting = if from.left & own & !from.passed == 0 { 0 } else { from.passed };
        self.trips.clear();
        for place in bits(ready & !waiting & own).chain(self.tour.stops()..self.places.starts[0]) {
            let is_new = self.graph.waypoints[self.places.waypoints[place]].gives & from.held == 0;
            let path = if is_new { self.paths.open(here, self.places.waypoints[place], shut)? } else { None };
            // A path over another new pickup is two trips, and the first is among these anyway.
            if let Some((path, _)) = path.filter(|(path, _)| path.passes & !from.held == 0) {
                let dead_end = if self.are_apart { self.dead_ends.length(place, from.left) } else { 0 };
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
            let ends = (self.places.waypoints[side.place], self.places.waypoints[to.place]);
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
        let ready = bits(from.left).fold(from.left, |ready, stop| ready & !self.places.later[stop]);
        let goes_one_by_one = shut == 0 && !self.are_apart;
        for walker in self.active(from) {
            if goes_one_by_one
                && self.in_reach[walker..].iter().fold(from.left, |left, stops| left & !stops) != 0
            {
                break;
            }
            let label = |waypoint: usize| (waypoint * MAX_WALKERS + walker) as u16;
            self.gather_trips(from, walker, ready, shut)?;
            for index in 0..self.trips.len() {
                let (Trip { place, length, .. }, passed) =
                    (self.trips[index], from.passed | self.passed_by(index, shut)?);
                if (passed & self.in_reach[walker]).count_ones() > u32::from(!needs_exit) {
                    continue;
                }
                let (waypoint, others) = (self.places.waypoints[place], !1u64.unbounded_shl(place as u32));
                let held = from.held | self.graph.waypoints[waypoint].gives;
                let mut to = Node { held, left: from.left & others, passed: passed & others, ..from };
                to.walkers[walker] = place as u8;
                if goes_one_by_one {
                    to.walkers[..walker].fill(RETIRED);
                }
                let wins = held & required == required && !needs_exit;
                steps.push(Step {
                    to: (!wins).then_some(to),
                    cost: Cost(length.into(), 0),
                    label: label(waypoint),
                });
            }
            let here = self.places.waypoints[usize::from(from.walkers[walker])];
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

    fn estimate(&mut self, node @ Node { left, passed, .. }: Node) -> Cost {
        let (places, finish) = (node.walkers.map(usize::from), self.tour.stops());
        let mut in_mazes = 0u64;
        for ((bound, &place), stops) in self.maze_bounds.iter_mut().zip(&places).zip(&self.in_reach) {
            let own = bound
                .estimate(place, left & stops, passed & stops)
                .unwrap_or(self.tour.cost(place, finish).into());
            in_mazes = in_mazes.saturating_add(own);
        }
        let Some(lagrangian) = &self.lagrangian else { return Cost(in_mazes, 0) };
        let on_tour = lagrangian.estimate(&places[self.active(node)], left);
        on_tour.map_or(Cost::NEVER, |on_tour| Cost(on_tour.max(in_mazes), 0))
    }

    fn depth(&self, node: Node) -> u32 {
        node.held.count_ones()
    }
}

impl Guided for KeyOrders<'_> {
    fn tighten(&mut self, ceiling: Option<u64>, rounds: usize, budget: &Budget) -> Result<(), Stop> {
        let lagrangian = match &mut self.lagrangian {
            Some(lagrangian) => lagrangian,
            none => none.insert(LagrangianBound::new(self.tour, self.places.starts.clone(), budget)?),
        };
        lagrangian.take_subgradient_steps(ceiling, rounds, budget)
    }
}
