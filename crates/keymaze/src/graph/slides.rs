//! The moves of a level in which nothing opens or closes, as a graph of its resting cells.
//!
//! Where no tile's blocking depends on what is held, a move from a cell always ends in the same
//! place. A *port* is a way to pass over a pickup or an exit: its cell and the heading there. The
//! rest of a move after a port is the same wherever the move began, so each port is followed once.

use rustc_hash::FxHashMap;

use super::slider::Leg;
use super::{Pile, Slider};
use crate::level::{Cell, Spot};
use crate::limits::Budget;
use crate::play::{End, Game, Progress, State, Walker};
use crate::{Direction, Kind, Stop};

/// An index of a resting cell.
pub(crate) type Node = u32;

/// Where moves that lose lead.
pub(crate) const DEAD: Node = 0;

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
        let game = &game.without_goal();
        let mut ports = Ports {
            game,
            budget,
            slider: Slider::pausing_at(marked, game, budget)?,
            known: FxHashMap::default(),
            list: Vec::new(),
            entries: Vec::new(),
        };
        let mut nodes = budget.filled(DEAD, game.grid.bytes().len())?;
        let (mut spots, mut moves) = (Pile::default(), vec![[DEAD; D]]);
        // Spot 0 is on the frame, and stands for the dead node until the graph is whole.
        spots.push(0, budget)?;
        spots.push(game.start().at, budget)?;
        (nodes[0], nodes[game.start().at as usize]) = (Node::MAX, Self::START);

        while let Some(&from) = spots.get(moves.len()) {
            budget.work(D)?;
            spots.make_room(D, budget)?;
            let (node, mut ends) = (moves.len() as Node, [from; D]);
            if game.can_leave(from) {
                let mut unusual = 0;
                for (index, end) in ends.iter_mut().enumerate() {
                    let step = game.steps[index];
                    *end = from.wrapping_add(
                        ports.slider.bare_ahead(from, Direction::ALL[index]).wrapping_mul(step),
                    );
                    unusual |=
                        u64::from(game.grid.cell(end.wrapping_add(step)) != Cell::plain(Kind::Wall, None))
                            << index;
                }
                for index in crate::level::bits(unusual) {
                    ends[index] = ports.follow(node, from, Direction::ALL[index])?;
                }
            }
            for end in &mut ends {
                let (spot, known) = (*end, &mut nodes[*end as usize]);
                let is_new = *known == DEAD;
                *known = std::hint::select_unpredictable(is_new, spots.len() as Node, *known);
                *end = if spot == 0 { DEAD } else { *known };
                spots.push_if(is_new, spot);
            }
            budget.push(&mut moves, ends)?;
        }
        nodes[0] = DEAD;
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
    #[inline(never)]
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

    fn end_of(&self, leg: Leg) -> Spot {
        let outcome = self.game.conclude(leg.walker, leg.progress, leg.cells);
        if matches!(outcome.end, End::Lost(_)) { 0 } else { outcome.state.at }
    }

    /// The port at which `leg` has paused. New ports are followed to the end of their move.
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
