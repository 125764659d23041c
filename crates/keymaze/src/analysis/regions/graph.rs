//! The regions that play reaches, as a graph that grows where the caller asks.
//!
//! A node is a state by which a region is entered. The first of a region to be expanded stands for it, and each later
//! one leads to that.

use std::ops::Range;

use crate::graph::{Adjacency, flood_fill};
use crate::level::Held;
use crate::limits::{Budget, Stop};
use crate::play::{End, Facts, Game, Move, State, WideFacts, ignore_events};
use crate::search::Guide;
use crate::space::{Departure, Id, Interner, PackedState, Packer, Turnoff, Walking, Walks, WidePacker};

/// A region's cells are kept, as a bit for each spot, only if it has one cell in so many.
const SPOTS_PER_CELL: usize = 128;

/// The node of the start.
pub(super) const ROOT: Id = 0;

#[derive(Clone, Default)]
pub(super) struct Node {
    /// The node from which it was first met.
    pub parent: Id,
    /// Its part of the edges, once it is expanded.
    edges: Option<Range<u32>>,
    /// What the guide says of it. `None` where it is hopeless, and so never expanded.
    pub remoteness: Option<u64>,
    /// Whether it is known to lead to a win.
    pub can_win: bool,
    /// All that is held after any move from its region, tracked or not.
    pub touched: Held,
}

#[derive(Clone, Copy)]
struct Edge {
    from: Id,
    to: Id,
    /// `None` within a region.
    turnoff: Option<Turnoff>,
}

/// A region whose cells are kept.
struct Extent {
    node: Id,
    /// The index of the one before it with the same facts.
    earlier: Option<u32>,
}

pub(super) struct Regions<'a> {
    game: Game<'a>,
    budget: &'a Budget,
    guide: Option<Guide<'a>>,
    tracked: WideFacts,
    walks: Walks<'a>,
    packer: WidePacker,
    pub nodes: Interner<PackedState, Node>,
    edges: Vec<Edge>,
    /// For each set of facts its latest extent, and for each extent a row of bits.
    latest_extents: Vec<Option<u32>>,
    extents: Vec<Extent>,
    cells: Vec<u64>,
    departures: Vec<Departure>,
    /// The regions that have been walked, and their states.
    pub walked: usize,
    pub states: usize,
}

impl<'a> Regions<'a> {
    pub fn new(
        game: Game<'a>,
        tracked: WideFacts,
        guide: Option<Guide<'a>>,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let mut packer = WidePacker::new(tracked.clone());
        let State { at, facts } = game.sorted_start();
        let root = PackedState { at, facts: packer.pack(&facts, budget)? };
        let mut nodes = Interner::default();
        nodes.insert(root, Node { remoteness: Some(0), ..Node::default() }, budget)?;
        let walks = Walks::new(game, tracked.clone(), Walking::TwoWay, budget)?;
        let (edges, latest_extents, extents, cells, departures) = Default::default();
        Ok(Regions {
            game,
            budget,
            guide,
            tracked,
            walks,
            packer,
            nodes,
            edges,
            latest_extents,
            extents,
            cells,
            departures,
            walked: 0,
            states: 0,
        })
    }

    pub fn state(&self, id: Id) -> State {
        let PackedState { at, facts } = *self.nodes.key(id);
        State { at, facts: self.packer.unpack(facts) }
    }

    /// Whether the node may lead to more than is known.
    pub fn is_open(&self, id: Id) -> bool {
        self.nodes.value(id).edges.is_none() && self.nodes.value(id).remoteness.is_some()
    }

    /// Whether the node is expanded, and no other stands for it.
    pub fn stands_for_region(&self, id: Id) -> bool {
        self.nodes.value(id).edges.is_some()
            && self.region_of(*self.nodes.key(id)).is_none_or(|first| first == id)
    }

    /// Where the node leads, as far as is known.
    pub fn successors(&self, id: Id) -> impl Iterator<Item = Id> {
        let edges = self.nodes.value(id).edges.clone().unwrap_or_default();
        edges.map(|edge| self.edges[edge as usize].to)
    }

    /// Adds all that the node leads to, if it is open.
    pub fn expand(&mut self, from: Id) -> Result<(), Stop> {
        if !self.is_open(from) {
            return Ok(());
        }
        let first = self.edges.len() as u32;
        self.budget.work(8)?;
        match self.region_of(*self.nodes.key(from)) {
            Some(to) => self.budget.push(&mut self.edges, Edge { from, to, turnoff: None })?,
            None => self.walk_region(from)?,
        }
        self.nodes.value_mut(from).edges = Some(first..self.edges.len() as u32);
        Ok(())
    }

    /// For each node, whether it leads to one that `is_sought`.
    pub fn leading_to(&self, incoming: &Incoming, is_sought: impl Fn(Id) -> bool) -> Result<Vec<bool>, Stop> {
        let sought = (0..self.nodes.len() as Id).filter(|&id| is_sought(id));
        flood_fill(
            self.nodes.len(),
            sought,
            |to| incoming.0.at(to as usize).iter().map(|edge| edge.from),
            self.budget,
        )
    }

    pub fn incoming(&self) -> Result<Incoming, Stop> {
        Adjacency::new(&self.edges, self.nodes.len(), |edge| edge.to as usize, self.budget).map(Incoming)
    }

    /// The moves along a `path` of nodes from the root.
    pub fn route(&mut self, path: &[Id]) -> Result<Vec<Move>, Stop> {
        let (mut route, mut state) = (Vec::new(), self.state(ROOT));
        for pair in path.windows(2) {
            let edges = self.nodes.value(pair[0]).edges.clone().unwrap_or_default();
            let edge = edges.map(|edge| self.edges[edge as usize]).find(|edge| edge.to == pair[1]);
            let (Some(turnoff), made) = (edge.and_then(|edge| edge.turnoff), route.len()) else { continue };
            self.walks.trace(&state, turnoff, &mut route)?;
            state = route[made..]
                .iter()
                .fold(state, |state, &next| state.after(&self.game, next, ignore_events).1);
            state.facts.keep_only(&self.tracked);
            self.game.sort_walkers(&mut state.at, &mut state.facts);
        }
        Ok(self.game.renumbered(route))
    }

    fn walk_region(&mut self, from: Id) -> Result<(), Stop> {
        let mut departures = std::mem::take(&mut self.departures);
        self.walks.explore(&self.state(from), |_, _| true, &mut departures)?;
        self.budget.note_states(|| 1);
        (self.walked, self.states) = (self.walked + 1, self.states + self.walks.cells().len());
        self.nodes.value_mut(from).touched = self.walks.touched;
        self.keep_extent(from)?;
        for departure in departures.drain(..) {
            if departure.outcome.end == End::Won {
                self.nodes.value_mut(from).can_win = true;
                continue;
            }
            self.budget.work(16)?;
            let state = PackedState {
                at: departure.to.at,
                facts: self.packer.pack(&departure.to.facts, self.budget)?,
            };
            let to = match self.region_of(state).or_else(|| self.nodes.find(&state)) {
                Some(known) => known,
                None => {
                    let remoteness = self.remoteness_after(&departure)?;
                    self.nodes.insert(
                        state,
                        Node { parent: from, remoteness, ..Node::default() },
                        self.budget,
                    )?
                }
            };
            self.budget.push(&mut self.edges, Edge { from, to, turnoff: Some(departure.turnoff) })?;
        }
        self.departures = departures;
        Ok(())
    }

    fn remoteness_after(&mut self, departure: &Departure) -> Result<Option<u64>, Stop> {
        let Some(guide) = &mut self.guide else { return Ok(Some(0)) };
        match guide.remoteness(&departure.to, None)? {
            Some(_) if guide.is_cut_off(departure)? || guide.is_jammed(departure)? => Ok(None),
            remoteness => Ok(remoteness),
        }
    }

    fn row_len(&self) -> usize {
        self.game.grid.bytes().len().div_ceil(64)
    }

    fn keep_extent(&mut self, node: Id) -> Result<(), Stop> {
        if self.walks.cells().len() <= (self.game.grid.bytes().len() / SPOTS_PER_CELL).max(1) {
            return Ok(());
        }
        let (row, row_len, facts) = (self.cells.len(), self.row_len(), self.nodes.key(node).facts as usize);
        self.budget.reserve(&mut self.cells, row_len)?;
        self.cells.resize(row + row_len, 0);
        self.walks.cells().for_each(|spot| self.cells[row + spot as usize / 64] |= 1 << (spot % 64));
        while self.latest_extents.len() <= facts {
            self.budget.push(&mut self.latest_extents, None)?;
        }
        let earlier = self.latest_extents[facts].replace(self.extents.len() as u32);
        self.budget.push(&mut self.extents, Extent { node, earlier })
    }

    /// The node that stands for the state's region, if its cells are kept.
    fn region_of(&self, PackedState { at, facts }: PackedState) -> Option<Id> {
        let latest = *self.latest_extents.get(facts as usize)?;
        let has_cell = |&extent: &u32| {
            self.cells[extent as usize * self.row_len() + at as usize / 64] >> (at % 64) & 1 == 1
        };
        let extent =
            std::iter::successors(latest, |&extent| self.extents[extent as usize].earlier).find(has_cell)?;
        Some(self.extents[extent as usize].node)
    }
}

/// The edges, by the node that they lead to.
pub(super) struct Incoming(Adjacency<Edge>);
