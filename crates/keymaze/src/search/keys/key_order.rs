//! The fewest moves on floor: A* over the order in which pickups are taken.
//!
//! On floor, holding more never closes a way. So a best route is a chain of *trips*, each a shortest
//! path, through doors that are open, to a pickup not yet held. The state is where the walkers stand
//! and what is held. The rest is bounded by a [`TreeBound`] in mazes, and the Lagrangian bound in open rooms.
//!
//! Once every door is open, no walker waits for another, so each may make all its trips before the next
//! begins. A walker that moves then *retires* those before it, and where they stand no longer matters.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::excursions::DeadEnds;
use super::key_graph::KeyGraph;
use super::origins::Origins;
use super::shortest_paths::ShortestPaths;
use super::waypoint_map::WaypointMap;
use crate::bits::bits;
use crate::graph::Reachability;
use crate::level::Held;
use crate::limits::{Budget, Stop};
use crate::play::Move;
use crate::search::a_star::{Cost, Guided, Margin, Problem, Search, Step};
use crate::search::bounds::lagrangian::LagrangianBound;
use crate::search::bounds::tour::{FAR, Tour};
use crate::search::bounds::tree::TreeBound;
use crate::search::incumbent::Incumbent;

/// The width of the first pass, in which only the bounds for mazes guide the search.
const MAZE_WIDTH: usize = 2048;
const ROOM_WIDTH: usize = 16;

/// A state has a byte for each.
pub(super) const MAX_WALKERS: usize = 4;

/// The origin of a retired walker. A level with several walkers has far fewer origins.
const RETIRED: u8 = u8::MAX;

/// The fewest moves through a graph that can be won. `reach` comes from [`Reachability::without_each`].
pub(super) fn solve(
    mut graph: KeyGraph,
    reach: &Reachability,
    map: &mut WaypointMap<'_>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Vec<Move>, Stop> {
    graph.simplify(reach, budget)?;
    let (graph, origins) = (&graph, &Origins::new(&graph, reach, &map.game.level.starts));
    let (exits, starts) = (graph.indices(|waypoint| waypoint.is_exit), &origins.starts);
    let paths = ShortestPaths::new(graph, &origins.waypoints, budget)?;
    let tour = &origins.tour(&paths, &exits);

    let can_meet = |first: usize, second: usize| {
        first != second && paths.length(origins.waypoints[first], origins.waypoints[second]) < FAR
    };
    let are_apart = !starts.iter().any(|&first| starts.iter().any(|&second| can_meet(first, second)));
    let tree = |&start: &usize| {
        let distance = |from: usize, to: usize| paths.length(origins.waypoints[from], origins.waypoints[to]);
        let finish = (0..tour.sites()).map(|site| tour.cost(site, tour.sites())).collect();
        (TreeBound::new(tour.origins(), start, distance, &origins.later, finish), None)
    };
    let trees: Vec<_> = starts.iter().filter(|_| are_apart).map(tree).collect();
    let width =
        if are_apart && trees.iter().all(|(tree, _)| tree.is_tight) { MAZE_WIDTH } else { ROOM_WIDTH };

    let walkers = std::array::from_fn(|walker| starts.get(walker).map_or(0, |&start| start as u8));
    let mut search =
        Search::new(Order { walkers, held: 0, left: tour.all_items(), passed: 0 }, incumbent.aim);
    let mut orders = KeyOrders {
        graph,
        origins,
        tour,
        exits,
        paths,
        dead_ends: DeadEnds::new(graph, origins.sites()),
        are_apart,
        in_reach: starts.iter().map(|&start| tour.items_where(|site| tour.cost(start, site) < FAR)).collect(),
        trips: Vec::new(),
        trees,
        lagrangian: None,
    };
    let ended = search.widen(&mut orders, width, budget, || Ok(()));
    let route = budget.unhurried(|| search.best.map(|(_, path)| orders.route(&path, map)).transpose());
    incumbent.settle(ended, search.lower_bound, route).map(Option::unwrap_or_default)
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Order {
    /// The origin of each walker.
    walkers: [u8; MAX_WALKERS],
    held: Held,
    /// The sites not yet visited, which follows from `held`.
    left: u64,
    /// The sites that were passed by, each of which must be the last of its walker; see [`DeadEnds`].
    passed: u64,
}

impl Hash for Order {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.held, u32::from_ne_bytes(self.walkers), self.passed).hash(hasher);
    }
}

/// Who makes a trip, and to which waypoint. It is packed because the search keeps one for each state.
#[derive(Clone, Copy, Default)]
#[repr(C, packed)]
struct Label {
    walker: u8,
    to: u16,
}

/// A walker's origin, and its share of the sites that are left and of those passed by.
type Question = (usize, u64, u64);

struct KeyOrders<'a> {
    graph: &'a KeyGraph,
    origins: &'a Origins,
    tour: &'a Tour,
    exits: Vec<usize>,
    paths: ShortestPaths<'a>,
    dead_ends: DeadEnds,
    /// Whether no two walkers can meet. Only then do the dead ends and the bounds for mazes apply.
    are_apart: bool,
    /// For each walker, the sites that it can reach with every door open.
    in_reach: Vec<u64>,
    trips: Vec<Trip>,
    /// For each walker, its tree and its latest estimate, which stands while the others move.
    trees: Vec<(TreeBound, Option<(Question, u64)>)>,
    lagrangian: Option<LagrangianBound<'a>>,
}

/// A trip that a walker could make.
#[derive(Clone, Copy)]
struct Trip {
    origin: usize,
    length: u32,
    /// How much of it is a dead end.
    dead_end: u32,
}

impl KeyOrders<'_> {
    /// The moves of a path of the search.
    fn route(&mut self, path: &[(Order, Label)], map: &mut WaypointMap<'_>) -> Result<Vec<Move>, Stop> {
        let (mut route, mut edges, mut steps) = (Vec::new(), Vec::new(), Vec::new());
        for &(Order { walkers, held, .. }, Label { walker, to }) in path {
            let from = self.origins.waypoints[usize::from(walkers[usize::from(walker)])];
            edges.extend(self.paths.edges_back(from, to.into(), held)?);
            while let Some([from, to]) = edges.pop() {
                map.trace(from, to, &mut steps)?;
            }
            route.extend(steps.iter().map(|&direction| Move::new(walker, direction)));
            steps.clear();
        }
        Ok(route)
    }

    /// The walkers that have not retired. The last never does.
    fn active(&self, order: Order) -> Range<usize> {
        let walkers = self.origins.starts.len();
        order.walkers[..walkers - 1].iter().take_while(|&&origin| origin == RETIRED).count()..walkers
    }

    /// `ready` holds the sites that wait for no other.
    fn gather_trips(&mut self, from: Order, walker: usize, ready: u64, shut: u64) -> Result<(), Stop> {
        let (here, own) = (self.origins.waypoints[usize::from(from.walkers[walker])], self.in_reach[walker]);
        let waiting = if from.left & own & !from.passed == 0 { 0 } else { from.passed };
        self.trips.clear();
        for origin in bits(ready & !waiting & own).chain(self.tour.sites()..self.origins.starts[0]) {
            let is_new = self.graph.waypoints[self.origins.waypoints[origin]].gives & from.held == 0;
            let path =
                if is_new { self.paths.open(here, self.origins.waypoints[origin], shut)? } else { None };
            // A path over another new pickup is two trips, and the first is among these anyway.
            if let Some((path, _)) = path.filter(|(path, _)| path.passes & !from.held == 0) {
                let dead_end = if self.are_apart { self.dead_ends.length(origin, from.left) } else { 0 };
                self.trips.push(Trip { origin, length: path.length, dead_end });
            }
        }
        // In the order of their dead ends' mouths, so that no two trips pass each other by.
        self.trips
            .sort_unstable_by_key(|trip| (i64::from(trip.length) - i64::from(trip.dead_end), trip.origin));
        Ok(())
    }

    /// Up to two sites whose dead ends the trip with this index passes by.
    fn passed_by(&mut self, index: usize, shut: u64) -> Result<u64, Stop> {
        let (to, mut passed) = (self.trips[index], 0u64);
        for side in self.trips[..index].iter().filter(|side| side.dead_end > 0) {
            let is_on_the_way = |onward: u32| side.length + onward <= to.length + 2 * side.dead_end;
            let ends = (self.origins.waypoints[side.origin], self.origins.waypoints[to.origin]);
            if passed.count_ones() < 2
                && is_on_the_way(self.paths.length(ends.0, ends.1))
                && self.paths.open(ends.0, ends.1, shut)?.is_some_and(|(path, _)| is_on_the_way(path.length))
            {
                passed |= 1 << side.origin;
            }
        }
        Ok(passed)
    }
}

impl Problem for KeyOrders<'_> {
    type State = Order;
    type Label = Label;

    fn expand(&mut self, from: Order, _: Margin, steps: &mut Vec<Step<Order, Label>>) -> Result<(), Stop> {
        let (required, needs_exit, shut) =
            (self.graph.required, self.graph.needs_exit, self.paths.shut(from.held));
        let ready = bits(from.left).fold(from.left, |ready, site| ready & !self.origins.later[site]);
        let goes_one_by_one = shut == 0 && !self.are_apart;
        for walker in self.active(from) {
            if goes_one_by_one
                && self.in_reach[walker..].iter().fold(from.left, |left, sites| left & !sites) != 0
            {
                break;
            }
            let label = |to: usize| Label { walker: walker as u8, to: to as u16 };
            self.gather_trips(from, walker, ready, shut)?;
            for index in 0..self.trips.len() {
                let (Trip { origin, length, .. }, passed) =
                    (self.trips[index], from.passed | self.passed_by(index, shut)?);
                if (passed & self.in_reach[walker]).count_ones() > u32::from(!needs_exit) {
                    continue;
                }
                let (waypoint, others) = (self.origins.waypoints[origin], !1u64.unbounded_shl(origin as u32));
                let held = from.held | self.graph.waypoints[waypoint].gives;
                let mut to = Order { held, left: from.left & others, passed: passed & others, ..from };
                to.walkers[walker] = origin as u8;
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
            let here = self.origins.waypoints[usize::from(from.walkers[walker])];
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

    fn estimate(&mut self, order @ Order { left, passed, .. }: Order) -> Cost {
        let (origins, finish) = (order.walkers.map(usize::from), self.tour.sites());
        let mut in_mazes = 0u64;
        for ((tree, latest), &origin) in self.trees.iter_mut().zip(&origins) {
            let question @ (_, left, passed) = (origin, left & tree.items, passed & tree.items);
            let own = match *latest {
                Some((asked, own)) if asked == question => own,
                _ if left == 0 => self.tour.cost(origin, finish).into(),
                _ => tree.estimate(origin, left, if passed == 0 { left } else { passed }),
            };
            (*latest, in_mazes) = (Some((question, own)), in_mazes.saturating_add(own));
        }
        let Some(lagrangian) = &self.lagrangian else { return Cost(in_mazes, 0) };
        let on_tour = lagrangian.estimate(&origins[self.active(order)], left);
        on_tour.map_or(Cost::NEVER, |on_tour| Cost(on_tour.max(in_mazes), 0))
    }

    fn depth(&self, order: Order, _: Cost) -> u32 {
        order.held.count_ones()
    }
}

impl Guided for KeyOrders<'_> {
    fn tighten(&mut self, ceiling: Option<u64>, rounds: usize, budget: &Budget) -> Result<(), Stop> {
        // In open rooms the Lagrangian bound is the better, and the trees would only take time.
        if self.trees.iter().all(|(tree, _)| !tree.is_tight && !tree.sees_doors()) {
            self.trees.clear();
        }
        let lagrangian = match &mut self.lagrangian {
            Some(lagrangian) => lagrangian,
            none => none.insert(LagrangianBound::new(self.tour, self.origins.starts.clone(), budget)?),
        };
        lagrangian.take_subgradient_steps(ceiling, rounds, budget)
    }
}
