//! The moves of a level in which no barrier changes, as a graph of its resting cells.
//!
//! Where no tile's blocking depends on what is held, a move from a cell always ends in the same
//! place. A *port* is a way to pass over a pickup or an exit: its cell and the heading there. The
//! rest of a move after a port is the same wherever the move began, so each port is followed once.

use fearless_simd::dispatch;
use rustc_hash::FxHashMap;

use crate::level::{Cell, Direction, Held, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{End, Game, Progress, Tally, Walker, ignore_events};
use crate::search::branchless_vec::{Appender, BATCH, BranchlessVec};
use crate::state::Slider;

/// An index of a resting cell.
pub(super) type Node = u32;

/// Where moves that lose lead.
pub(super) const DEAD: Node = 0;

const UNMET: Node = Node::MAX;

pub(super) struct Port {
    pub spot: Spot,
    /// The next port that the same move passes.
    pub next: Option<usize>,
    /// Where the move ends.
    pub end: Node,
}

/// A move that passes ports.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub from: Node,
    pub direction: Direction,
    pub first_port: usize,
}

/// The part of a level that its start can reach. `D` is the number of directions.
pub(super) struct SlideGraph<const D: usize> {
    /// The cell of each node.
    pub spots: BranchlessVec<Spot>,
    /// Where each node's moves end. An illegal move ends where it began.
    pub moves: Vec<[Node; D]>,
    pub ports: Vec<Port>,
    pub entries: Vec<Entry>,
}

impl<const D: usize> SlideGraph<D> {
    pub const START: Node = 1;

    /// Compiles `game`, with ports on the sorted spots `marked`.
    pub fn new(game: Game<'_>, marked: Vec<Spot>, budget: &Budget) -> Result<Self, Stop> {
        // For the processor's instructions that count bits.
        dispatch!(fearless_simd::Level::new(), _ => Self::build(game, marked, budget))
    }

    #[inline(always)]
    fn build(game: Game<'_>, marked: Vec<Spot>, budget: &Budget) -> Result<Self, Stop> {
        let game = game.without_goal();
        let mut ports = Ports {
            game,
            budget,
            slider: Slider::new(game, marked, budget)?,
            known: FxHashMap::default(),
            list: Vec::new(),
            entries: Vec::new(),
        };
        let mut nodes = budget.filled(UNMET, game.grid.bytes().len())?;
        let (mut spots, mut moves) = (BranchlessVec::default(), vec![[DEAD; D]]);
        // Spot 0 is on the frame, and stands for the dead node.
        spots.push(0, budget)?;
        spots.push(game.start(), budget)?;
        (nodes[0], nodes[game.start() as usize]) = (DEAD, Self::START);

        // A batch first crosses bare ice from some nodes, then follows the few moves that do more,
        // then numbers the cells where they all end. Only the second part has branches to mispredict.
        let mut unusual = BranchlessVec::default();
        while moves.len() < spots.len() {
            let (first, sources) = (moves.len(), &spots[moves.len()..spots.len().min(moves.len() + BATCH)]);
            budget.reserve(&mut moves, sources.len())?;
            moves.extend(sources.iter().map(|&from| [from; D]));
            let ends = &mut moves[first..];
            unusual.clear();
            unusual
                .with_room(D * ends.len(), budget, |unusual| coast(&ports.slider, &game, ends, unusual))?;
            for (node, way) in unusual.iter().map(|&index| (index as usize / D, index as usize % D)) {
                ends[node][way] = ports.follow((first + node) as Node, sources[node], Direction::ALL[way])?;
            }
            spots.with_room(D * ends.len(), budget, |spots| {
                number(ends.as_flattened_mut(), &mut nodes, spots)
            })?;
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
    slider: &Slider<'_, Held>,
    game: &Game<'_>,
    ends: &mut [[Spot; D]],
    unusual: &mut Appender<'_, u32>,
) {
    let (cells, steps) = (game.grid.bytes(), game.grid.steps());
    for (node, ends) in ends.iter_mut().enumerate() {
        let from = ends[0];
        if !game.can_leave(from) {
            continue;
        }
        let bare = slider.bare_ice.around(from);
        for (way, end) in ends.iter_mut().enumerate() {
            *end = from.wrapping_add(bare.get(way).unwrap_or(&0).wrapping_mul(steps[way]));
            let next = Cell(cells[end.wrapping_add(steps[way]) as usize]);
            unusual.push_if(next != Cell::plain(Kind::Wall, None), (node * D + way) as u32);
        }
    }
}

/// Turns each of `ends` from a spot into its node, and adds the spots that are new.
#[inline(always)]
fn number(ends: &mut [Spot], nodes: &mut [Node], spots: &mut Appender<'_, Spot>) {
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
    game: Game<'a>,
    budget: &'a Budget,
    slider: Slider<'a, Held>,
    known: FxHashMap<(Spot, Option<Direction>), usize>,
    list: Vec<Port>,
    entries: Vec<Entry>,
}

impl Ports<'_> {
    /// The spot where a move ends.
    #[inline(always)]
    fn follow(&mut self, from: Node, at: Spot, direction: Direction) -> Result<Spot, Stop> {
        let mut walker = Walker { at, heading: direction, facts: 0 };
        let mut tally = Tally::default();
        let progress = self.slider.leg(&mut walker, &mut tally)?;
        if progress != Progress::Sliding {
            return Ok(self.end_of(walker, progress, tally));
        }
        let first_port = self.port_ahead(walker)?;
        self.budget.push(&mut self.entries, Entry { from, direction, first_port })?;
        Ok(self.list[first_port].end)
    }

    #[inline(always)]
    fn end_of(&self, mut walker: Walker<Held>, progress: Progress, tally: Tally) -> Spot {
        let outcome = self.game.conclude(&mut walker, progress, tally, ignore_events);
        if matches!(outcome.end, End::Lost(_)) { 0 } else { walker.at }
    }

    /// The port of the marked cell that `walker` faces. New ports are followed to the end of their move.
    #[cold]
    fn port_ahead(&mut self, mut walker: Walker<Held>) -> Result<usize, Stop> {
        let (first_new, mut tally) = (self.list.len(), Tally::default());
        let (known, end) = loop {
            let progress = self.game.advance(&mut walker, &mut tally, ignore_events);
            let heading = (progress == Progress::Sliding).then_some(walker.heading);
            let index = *self.known.entry((walker.at, heading)).or_insert(self.list.len());
            // Meeting a port of this same move again means that it never ends: its end is still 0.
            if let Some(port) = self.list.get(index) {
                break (Some(index), port.end);
            }
            self.list.push(Port { spot: walker.at, next: Some(index + 1), end: 0 });
            // What is held changes no move. Without it, moves share their checkpoints.
            walker.facts = 0;
            let progress =
                if heading.is_some() { self.slider.leg(&mut walker, &mut tally)? } else { progress };
            if progress != Progress::Sliding {
                break (None, self.end_of(walker, progress, tally));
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
