//! The solver for long tours: many pickups, where no barrier changes. Inertia and painting the floor are such.
//!
//! What is picked up changes no move, so a route wins just if its moves collect every item and then finish. Local search
//! finds short ones. Branch and cut proves that none is shorter, or finds one that is.
//!
//! | file | job |
//! | --- | --- |
//! | `move_graph`, `network` | the level as moves, and as the ways between those that collect something |
//! | `local_search` | good tours |
//! | `simplex` | linear programs, with bounds in whole numbers |
//! | `cuts`, `branching`, `branch_and_cut` | the proof |

mod branch_and_cut;
mod branching;
mod cuts;
mod local_search;
mod move_graph;
mod network;
mod simplex;

use self::branch_and_cut::{BranchAndCut, Finding};
use self::local_search::LocalSearch;
use self::move_graph::{MoveGraph, items_of};
use self::network::Network;
use self::simplex::{Certificate, UNIT};
use super::bounds::tour::FAR;
use super::incumbent::Incumbent;
use super::unsolvable::Answer;
use crate::level::{Contents, Direction, Feature, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Facts, Game, Move};

const HANDLES: Contents = Contents::FIXED_MOVES.with_tiles(&[Kind::Gem]).with(&[
    Feature::RequiredPickups,
    Feature::Over64Things,
    Feature::HeadStart,
]);

/// With fewer, a search over the sets of items is faster.
const MIN_ITEMS: usize = 20;

/// It declines a level with more spots, more work to play all its moves, or more nodes.
const MAX_SPOTS: usize = 1 << 18;
const MAX_WORK_ON_MOVES: usize = 1 << 25;
const MAX_NODES: usize = 4096;

/// The changes that the first round of local search tries. Each later round tries half as many again.
const CHANGES_PER_ITEM: usize = 8;

/// A long proof gets so many times the work of the local search.
const PROOF_PER_LOCAL_SEARCH: usize = 16;

pub(super) fn handles(game: &Game<'_>) -> bool {
    let lacks_items = || !game.starting_facts().has_all(game.things.required);
    HANDLES.covers(game.contents) && game.grid.bytes().len() <= MAX_SPOTS && lacks_items()
}

/// A maze of floor with few loops is better left to the solvers that know its dead ends.
pub(super) fn suits(game: &Game<'_>) -> bool {
    let (grid, items) = (game.grid, items_of(game).len());
    let is_open = |spot: &Spot| grid.cell(*spot).kind().has_ground();
    let links = |spot| {
        [Direction::Down, Direction::Right].map(|way| grid.stepped(spot, way, 1)).into_iter().filter(is_open)
    };
    let loops = || grid.spots().filter(is_open).map(|spot| links(spot).count() as isize - 1).sum::<isize>();
    items >= MIN_ITEMS
        && (game.level.has_slides() || game.contents.has(Feature::Over64Things) || loops() > items as isize)
}

/// It declines where it finds no tour, and leaves it to another solver to say why.
pub(super) fn solve(
    game: Game<'_>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Option<Answer>, Stop> {
    let route = budget.scoped(|| {
        let building = budget.with_effort(MAX_WORK_ON_MOVES);
        let graph = match MoveGraph::new(game, &building) {
            Err(Stop::Effort) => return Ok(None),
            graph => graph?,
        };
        budget.charge(graph.heap_size())?;
        let most_in_a_move = graph.item_sets.keys().map(Vec::len).fold(1, usize::max);
        incumbent.raise(graph.item_count.div_ceil(most_in_a_move) as u64, budget)?;
        let Some(network) = &Network::new(&graph, MAX_NODES, budget)? else { return Ok(None) };
        let Some(local) = LocalSearch::new(network, budget)? else { return Ok(None) };
        let changes = CHANGES_PER_ITEM * network.item_count;
        let mut search = Search { network, local, changes, next_round: 0, best: None, budget, incumbent };
        let is_proved = search.run();
        let route =
            budget.unhurried(|| search.best.map(|(visits, _)| network.route(&visits, budget)).transpose());
        let route = route.map(|route| route.map(|route| route.into_iter().map(Move::from).collect()));
        let route = incumbent.settle(is_proved.map(drop), 0, route)?;
        Ok(route.filter(|_| is_proved == Ok(true)))
    });
    match route {
        // Another solver may need less.
        Err(Stop::Memory) if incumbent.route.is_none() => Ok(None),
        route => Ok(route?.map(Ok)),
    }
}

struct Search<'a> {
    network: &'a Network<'a>,
    local: LocalSearch<'a>,
    /// The changes of its next round, and the work after which that interrupts a proof.
    changes: usize,
    next_round: usize,
    /// The visits of the best tour so far, and its moves.
    best: Option<(Vec<usize>, u64)>,
    budget: &'a Budget,
    incumbent: &'a mut Incumbent,
}

impl Search<'_> {
    /// Whether it has proved the best tour.
    fn run(&mut self) -> Result<bool, Stop> {
        let (network, budget) = (self.network, self.budget);
        self.anneal()?;
        let Some(target) = self.best.as_ref().map(|(_, moves)| moves - 1) else { return Ok(false) };
        let Certificate { bound, surcharges } =
            BranchAndCut { network, arcs: &network.arcs, target, budget }.root_certificate()?;
        let least = u64::try_from((bound + UNIT - 1) / UNIT).unwrap_or(0);
        self.incumbent.raise(least.min(target + 1), budget)?;
        loop {
            self.anneal()?;
            let Some(open) = self.ceiling().checked_sub(self.incumbent.lower_bound + 1) else {
                return Ok(true);
            };
            // A low target is soon refuted, and the last costs most. So only a narrow gap is closed at once.
            let target = self.incumbent.lower_bound + if open <= 1 { open } else { open * 2 / 5 };
            let fits = |surcharge: i128| bound + surcharge <= UNIT * i128::from(target);
            let arcs = network.arcs.iter().zip(&surcharges).filter(|&(_, &surcharge)| fits(surcharge));
            let arcs = &Vec::from_iter(arcs.map(|(&arc, _)| arc));
            let mut is_wanted = || {
                if budget.work_done() >= self.next_round {
                    self.anneal()?;
                }
                Ok(self.ceiling() > target)
            };
            match (BranchAndCut { network, arcs, target, budget }).search(&mut is_wanted)? {
                Finding::Abandoned => {}
                Finding::Tour(visits) => self.keep(visits)?,
                Finding::NoTour => self.incumbent.raise(target + 1, budget)?,
                Finding::Unknown => return Ok(false),
            }
        }
    }

    /// A tour must have fewer moves to be of use.
    fn ceiling(&self) -> u64 {
        self.best.as_ref().map_or(FAR.into(), |&(_, moves)| moves)
    }

    fn keep(&mut self, visits: Vec<usize>) -> Result<(), Stop> {
        let moves = self.network.cost_of(&visits);
        self.best = Some((visits, moves));
        self.incumbent.aim.note_win(moves, self.budget)
    }

    /// One round of local search, unless the best tour meets the bound.
    fn anneal(&mut self) -> Result<(), Stop> {
        let before = self.budget.work_done();
        for left in (0..self.changes).rev() {
            let (visits, moves) = self.local.current();
            if moves < self.ceiling() {
                self.keep(visits.to_vec())?;
            }
            if self.ceiling() <= self.incumbent.lower_bound {
                break;
            }
            self.local.try_change(left, self.changes, self.budget)?;
        }
        self.changes += self.changes / 2;
        self.next_round =
            self.budget.work_done() + PROOF_PER_LOCAL_SEARCH * (1 + self.budget.work_done() - before);
        Ok(())
    }
}
