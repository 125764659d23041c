//! The moves of a level in which nothing opens or closes, as a graph of its resting cells.
//!
//! Where no tile's blocking depends on what is held, a move from a cell always ends in the same
//! place. A *port* is a way to pass over a pickup or an exit: its cell and the heading there. The
//! rest of a move after a port is the same wherever the move began, so each port is followed once.

use fearless_simd::dispatch;
use rustc_hash::FxHashMap;

use super::slider::Leg;
use super::{Lap, Pile, Slider};
use crate::level::{Cell, Spot};
use crate::limits::Budget;
use crate::play::{End, Game, Progress, State, Walker};
use crate::{Direction, Kind, Stop};

/// An index of a resting cell.
pub(crate) type Node = u32;

/// Where moves that lose lead.
pub(crate) const DEAD: Node = 0;

const UNMET: Node = Node::MAX;

/// The nodes taken at a time.
const LAP: usize = 256;

pub(crate) struct Port {
    pub spot: Spot,
    /// The next port that the same move passes.
    pub next: Option<usize>,
    /// Where the move ends.
    pub end: Node,
}

/// A move that passes ports.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub from: Node,
    pub direction: Direction,
    pub first_port: usize,
}

/// The part of a level that its start can reach. `D` is the number of directions.
pub(crate) struct SlideGraph<const D: usize> {
    /// The cell of each node.
    pub spots: Pile<Spot>,
    /// Where each node's moves end. An illegal move ends where it began.
    pub moves: Vec<[Node; D]>,
    pub ports: Vec<Port>,
    pub entries: Vec<Entry>,
}

impl<const D: usize> SlideGraph<D> {
    pub const START: Node = 1;

    /// Compiles `game`, with ports on the sorted spots `marked`.
    pub fn new(game: &Game<'_>, marked: Vec<Spot>, budget: &Budget) -> Result<Self, Stop> {
        // For the processor's instructions that count bits.
        dispatch!(fearless_simd::Level::new(), _ => Self::build(game, marked, budget))
    }

    #[inline(always)]
    fn build(game: &Game<'_>, marked: Vec<Spot>, budget: &Budget) -> Result<Self, Stop> {
        let game = &game.without_goal();
        let mut ports = Ports {
            game,
            budget,
            slider: Slider::pausing_at(marked, game, budget)?,
            known: FxHashMap::default(),
            list: Vec::new(),
            entries: Vec::new(),
        };
        let mut nodes = budget.filled(UNMET, game.grid.bytes().len())?;
        let (mut spots, mut moves) = (Pile::default(), vec![[DEAD; D]]);
        // Spot 0 is on the frame, and stands for the dead node.
        spots.push(0, budget)?;
        spots.push(game.start().at, budget)?;
        (nodes[0], nodes[game.start().at as usize]) = (DEAD, Self::START);

        // A lap first crosses bare ice from some nodes, then follows the few moves that do more,
        // then numbers the cells where they all end. Only the second part has branches to mispredict.
        let mut unusual = Pile::default();
        while moves.len() < spots.len() {
            let (first, sources) = (moves.len(), &spots[moves.len()..spots.len().min(moves.len() + LAP)]);
            budget.reserve(&mut moves, sources.len())?;
            moves.extend(sources.iter().map(|&from| [from; D]));
            let ends = &mut moves[first..];
            unusual.clear();
            unusual.lap(D * ends.len(), budget, |unusual| coast(&ports.slider, game, ends, unusual))?;
            for (node, way) in unusual.iter().map(|&index| (index as usize / D, index as usize % D)) {
                ends[node][way] = ports.follow((first + node) as Node, sources[node], Direction::ALL[way])?;
            }
            spots.lap(D * ends.len(), budget, |spots| number(ends.as_flattened_mut(), &mut nodes, spots))?;
        }
        budget.refund(size_of_val(nodes.as_slice()));
        let Ports { list, entries, .. } = ports;
        let ports = list.into_iter().map(|port| Port { end: nodes[port.end as usize], ..port }).collect();
        Ok(SlideGraph { spots, moves, ports, entries })
    }

    /// `port` and the ports that follow it in the same move, each once.
    pub fn onward(&self, port: usize) -> Vec<usize> {
        let mut seen = vec![false; self.ports.len()];
        let chain = std::iter::successors(Some(port), |&port| self.ports[port].next);
        chain.take_while(|&port| !std::mem::replace(&mut seen[port], true)).collect()
    }
}

/// Moves each of `ends` from its node's spot across bare ice, and lists those that do not then face a wall.
#[inline(always)]
fn coast<const D: usize>(
    slider: &Slider<'_>,
    game: &Game<'_>,
    ends: &mut [[Spot; D]],
    unusual: &mut Lap<'_, u32>,
) {
    let (cells, steps) = (game.grid.bytes(), game.steps);
    for (node, ends) in ends.iter_mut().enumerate() {
        let from = ends[0];
        if !game.can_leave(from) {
            continue;
        }
        let bare = slider.bare.around(from);
        for (way, end) in ends.iter_mut().enumerate() {
            *end = from.wrapping_add(bare.get(way).unwrap_or(&0).wrapping_mul(steps[way]));
            let next = Cell(cells[end.wrapping_add(steps[way]) as usize]);
            unusual.push_if(next != Cell::plain(Kind::Wall, None), (node * D + way) as u32);
        }
    }
}

/// Turns each of `ends` from a spot into its node, and adds the spots that are new.
#[inline(always)]
fn number(ends: &mut [Spot], nodes: &mut [Node], spots: &mut Lap<'_, Spot>) {
    for end in ends {
        let (spot, node) = (*end, &mut nodes[*end as usize]);
        let is_new = *node == UNMET;
        *node = (*node).min(spots.len() as Node);
        *end = *node;
        spots.push_if(is_new, spot);
    }
}

/// Follows the moves that do more than cross bare ice to a wall. Until the graph is whole, the end
/// of a port is a spot, and 0 where the move loses.
struct Ports<'a> {
    game: &'a Game<'a>,
    budget: &'a Budget,
    slider: Slider<'a>,
    known: FxHashMap<(Spot, Option<Direction>), usize>,
    list: Vec<Port>,
    entries: Vec<Entry>,
}

impl Ports<'_> {
    /// The spot where a move ends.
    #[inline(always)]
    fn follow(&mut self, from: Node, at: Spot, direction: Direction) -> Result<Spot, Stop> {
        let leg = self.slider.leg(Walker::leaving(State { at, held: 0 }, direction))?;
        if !self.is_at_port(leg) {
            return Ok(self.end_of(leg));
        }
        let first_port = self.port(leg)?;
        self.budget.push(&mut self.entries, Entry { from, direction, first_port })?;
        Ok(self.list[first_port].end)
    }

    fn is_at_port(&self, leg: Leg) -> bool {
        matches!(leg.progress, Progress::Sliding | Progress::Standing) && self.slider.is_pause(leg.walker.at)
    }

    #[inline(always)]
    fn end_of(&self, leg: Leg) -> Spot {
        let outcome = self.game.conclude(leg.walker, leg.progress, leg.cells);
        if matches!(outcome.end, End::Lost(_)) { 0 } else { outcome.state.at }
    }

    /// The port at which `leg` has paused. New ports are followed to the end of their move.
    #[cold]
    fn port(&mut self, mut leg: Leg) -> Result<usize, Stop> {
        let first_new = self.list.len();
        let (known, end) = loop {
            let heading = (leg.progress == Progress::Sliding).then_some(leg.walker.heading);
            let index = *self.known.entry((leg.walker.at, heading)).or_insert(self.list.len());
            // Meeting a port of this same move again means that it never ends: its end is still 0.
            if let Some(port) = self.list.get(index) {
                break (Some(index), port.end);
            }
            self.list.push(Port { spot: leg.walker.at, next: Some(index + 1), end: 0 });
            if heading.is_some() {
                leg = self.slider.leg(Walker { held: 0, ..leg.walker })?;
            }
            if heading.is_none() || !self.is_at_port(leg) {
                break (None, self.end_of(Leg { cells: 1, ..leg }));
            }
        };
        let new = &mut self.list[first_new..];
        new.iter_mut().for_each(|port| port.end = end);
        match new.last_mut() {
            Some(last) => last.next = known,
            None => return Ok(known.unwrap_or(first_new)),
        }
        Ok(first_new)
    }
}
