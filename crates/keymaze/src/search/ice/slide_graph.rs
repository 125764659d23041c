//! The moves of a level in which no barrier changes, as a graph.
//!
//! Where no tile's blocking depends on what is held, a move from a cell always ends in the same place.
//! A node is a resting cell, or a *lane*: a straight run of bare ice, with only the two moves along it,
//! which end in the same places from each of its cells. A walker that has slid along a lane into a wall
//! cannot go on, and going back does only what it could have done at once. So a best route turns there,
//! and such a slide leads to the lane that crosses its end. On ice that leaves a third of the moves.

use fearless_simd::dispatch;
use rustc_hash::FxHashMap;

use super::ports::{LOST, Port, Ports};
use crate::level::{Cell, Direction, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Game;
use crate::search::branchless_vec::BranchlessVec;

/// The index of a node's first [`Pair`].
pub(super) type Node = u32;

/// Where moves that lose lead.
pub(super) const DEAD: Node = 0;

const UNMET: Node = Node::MAX;

/// The directions in opposite pairs.
const AXES: [[Direction; 2]; 4] = {
    use Direction::*;
    [[Up, Down], [Left, Right], [UpLeft, DownRight], [UpRight, DownLeft]]
};
const VERTICAL: usize = 0;
const HORIZONTAL: usize = 1;

const WALL: Cell = Cell::plain(Kind::Wall, None);

/// A node's two moves along one axis. A lane has one pair, and a cell one for each axis, side by side.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    /// Where they lead. A move that is illegal is on no shortest way, wherever it is said to lead.
    pub ends: [Node; 2],
    axis: u8,
    /// How many pairs of the same node come before it.
    rank: u8,
}

impl Pair {
    /// The node of the pair with this index.
    #[inline(always)]
    pub fn node(self, index: usize) -> usize {
        index - usize::from(self.rank)
    }

    pub fn moves(self) -> impl Iterator<Item = (Direction, Node)> {
        AXES[usize::from(self.axis)].into_iter().zip(self.ends)
    }
}

/// A move that passes ports.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub from: Node,
    pub direction: Direction,
    pub first_port: usize,
}

/// The part of a level that its start can reach, in about the order of distance from there.
pub(super) struct SlideGraph {
    pub pairs: BranchlessVec<Pair>,
    pub ports: Vec<Port>,
    /// The node where the move through each port ends.
    pub port_ends: Vec<Node>,
    pub entries: Vec<Entry>,
    /// The exits on which a move ends.
    pub exits: Vec<Node>,
}

impl SlideGraph {
    pub const START: Node = 1;

    /// Compiles `game`, with ports on the sorted spots `marked`.
    pub fn new(game: Game<'_>, marked: Vec<Spot>, budget: &Budget) -> Result<Self, Stop> {
        let mut builder = Builder::new(game, Ports::new(game, marked, budget)?, budget)?;
        // For the processor's instructions that count bits.
        dispatch!(fearless_simd::Level::new(), _ => builder.explore())?;
        builder.finish()
    }

    /// Each move of `node`, with where it leads.
    pub fn moves(&self, node: Node) -> impl Iterator<Item = (Direction, Node)> {
        let pairs = (0..).zip(&self.pairs[node as usize..]).take_while(|(rank, pair)| pair.rank == *rank);
        pairs.flat_map(|(_, pair)| pair.moves())
    }

    /// `port` and the ports that follow it in the same move, each once.
    pub fn onward(&self, port: usize) -> Vec<usize> {
        let mut seen = vec![false; self.ports.len()];
        let chain = std::iter::successors(Some(port), |&port| self.ports[port].next);
        chain.take_while(|&port| !std::mem::replace(&mut seen[port], true)).collect()
    }
}

/// A pair whose moves are yet to be made, and a cell to make them from.
#[derive(Clone, Copy, Default)]
struct Waiting {
    pair: u32,
    spot: Spot,
}

struct Builder<'a> {
    game: Game<'a>,
    budget: &'a Budget,
    ports: Ports<'a>,
    pairs: BranchlessVec<Pair>,
    entries: Vec<Entry>,
    /// By spot: the vertical lane that begins on bare ice there, or else the node of the cell.
    by_spot: Vec<Node>,
    /// The horizontal lanes, by half of their first spot. Two bare cells side by side are in the same one.
    by_half_spot: Vec<Node>,
    /// The nodes of cells of bare ice, where a move ends after it has done more than cross a lane.
    bare_cells: FxHashMap<Spot, Node>,
    /// The pairs that wait on bare ice, for each straight axis.
    on_ice: [BranchlessVec<Waiting>; 2],
    /// The moves that wait to be followed in full, each with its side of its pair.
    unusual: BranchlessVec<(Waiting, u8)>,
}

impl<'a> Builder<'a> {
    fn new(game: Game<'a>, ports: Ports<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let spots = game.grid.bytes().len();
        let mut builder = Builder {
            game,
            budget,
            ports,
            pairs: BranchlessVec::default(),
            entries: Vec::new(),
            by_spot: budget.filled(UNMET, spots)?,
            by_half_spot: budget.filled(UNMET, if game.level.has_slides() { spots / 2 } else { 0 })?,
            bare_cells: FxHashMap::default(),
            on_ice: Default::default(),
            unusual: BranchlessVec::default(),
        };
        builder.pairs.push(Pair::default(), budget)?;
        builder.by_spot[LOST as usize] = DEAD;
        builder.cell_node(game.start())?;
        Ok(builder)
    }

    /// Breadth-first search. Only the unusual moves have branches to mispredict.
    #[inline(always)]
    fn explore(&mut self) -> Result<(), Stop> {
        let mut moves = BranchlessVec::default();
        while !self.unusual.is_empty() || self.on_ice.iter().any(|waiting| !waiting.is_empty()) {
            self.cross_lanes::<VERTICAL>()?;
            self.cross_lanes::<HORIZONTAL>()?;
            std::mem::swap(&mut moves, &mut self.unusual);
            for &(waiting, side) in moves.iter() {
                self.follow(waiting, side.into())?;
            }
            moves.clear();
        }
        Ok(())
    }

    /// Makes the moves that wait on bare ice along this axis, where they end at a wall.
    #[inline(always)]
    fn cross_lanes<const AXIS: usize>(&mut self) -> Result<(), Stop> {
        let Builder { game, budget, ports, pairs, on_ice: [vertical, horizontal], unusual, .. } = self;
        let (sources, found, lanes) = match AXIS {
            VERTICAL => (vertical, horizontal, self.by_half_spot.as_mut_slice()),
            _ => (horizontal, vertical, self.by_spot.as_mut_slice()),
        };
        let (grid, ice, room) = (game.grid, &ports.slider.bare_ice, 2 * sources.len());
        let (mut pairs, mut found) = (pairs.appender(room, budget)?, found.appender(room, budget)?);
        let mut unusual = unusual.appender(room, budget)?;
        let (cross_axis, cross_back) = (1 - AXIS, AXES[1 - AXIS][0]);
        for &source in sources.iter() {
            let mut ends = [DEAD; 2];
            for side in 0..2 {
                let heading = AXES[AXIS][side];
                let end = grid.stepped(source.spot, heading, ice.ahead(source.spot, heading));
                if grid.cell(grid.stepped(end, heading, 1)) != WALL {
                    std::hint::cold_path();
                    unusual.push_if(true, (source, side as u8));
                    continue;
                }
                let first = grid.stepped(end, cross_back, ice.ahead(end, cross_back)) as usize;
                let lane = &mut lanes[if cross_axis == HORIZONTAL { first / 2 } else { first }];
                let is_new = *lane == UNMET;
                *lane = (*lane).min(pairs.len() as Node);
                pairs.push_if(is_new, Pair { axis: cross_axis as u8, ..Pair::default() });
                found.push_if(is_new, Waiting { pair: *lane, spot: end });
                ends[side] = *lane;
            }
            pairs.at(source.pair as usize).ends = ends;
        }
        sources.clear();
        Ok(())
    }

    #[inline(always)]
    fn follow(&mut self, Waiting { pair: index, spot }: Waiting, side: usize) -> Result<(), Stop> {
        let pair = self.pairs[index as usize];
        let direction = AXES[usize::from(pair.axis)][side];
        let (end, first_port) = self.ports.follow(spot, direction)?;
        if let Some(first_port) = first_port {
            let from = pair.node(index as usize) as Node;
            self.budget.push(&mut self.entries, Entry { from, direction, first_port })?;
        }
        self.pairs[index as usize].ends[side] = self.cell_node(end)?;
        self.budget.work(2)
    }

    /// The node of the cell at `spot`. A new one waits for its moves.
    #[inline(always)]
    fn cell_node(&mut self, spot: Spot) -> Result<Node, Stop> {
        let (budget, axes) = (self.budget, self.game.rules.directions / 2);
        let is_in_lanes =
            axes == 2 && spot != LOST && self.ports.slider.bare_ice.ahead(spot - 1, Direction::Right) > 0;
        let known = match is_in_lanes {
            true => self.bare_cells.entry(spot).or_insert(UNMET),
            false => &mut self.by_spot[spot as usize],
        };
        if *known != UNMET {
            return Ok(*known);
        }
        let node = self.pairs.len() as Node;
        *known = node;
        // A table holds up to twice its entries, and its old self too while it grows.
        budget.charge(if is_in_lanes { 3 * size_of::<(Spot, Node)>() } else { 0 })?;
        for axis in 0..axes {
            let waiting = Waiting { pair: node + u32::from(axis), spot };
            self.pairs.push(Pair { ends: [DEAD; 2], axis, rank: axis }, budget)?;
            if is_in_lanes {
                self.on_ice[usize::from(axis)].push(waiting, budget)?;
            } else if self.game.can_leave(spot) {
                (0..2).try_for_each(|side| self.unusual.push((waiting, side), budget))?;
            }
        }
        Ok(node)
    }

    fn finish(mut self) -> Result<SlideGraph, Stop> {
        let ports = std::mem::take(&mut self.ports.list);
        let port_ends = ports.iter().map(|port| self.cell_node(port.end)).collect::<Result<_, _>>()?;
        let mut exits = Vec::new();
        for exit in self.game.grid.marks_of(Kind::Exit).map(|exit| self.by_spot[exit.spot as usize]) {
            if exit != UNMET {
                self.budget.push(&mut exits, exit)?;
            }
        }
        self.budget.refund(size_of::<Node>() * (self.by_spot.len() + self.by_half_spot.len()));
        Ok(SlideGraph { pairs: self.pairs, ports, port_ends, entries: self.entries, exits })
    }
}
