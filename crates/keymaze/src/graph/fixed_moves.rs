//! A table of the moves that are the same in every state, each played once, when it is first asked for.
//!
//! The caller names the tiles that *matter*, which must take in all that depend on a fact, change one, or can win. A
//! move that meets none of them is *fixed*. Any other is the same in every state until it first faces one, and that
//! way of facing the tile is a *port*. The table holds the *leg* of each move: all of it, or its part up to the port.

use crate::level::{Cell, Direction, Edge, Goal, Held, Objective, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{End, Game, Progress, Tally, Walker, ignore_events};
use crate::space::{Id, Slider};

/// Where a leg ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Leg {
    /// At rest on this cell.
    To(Spot),
    /// At the port with this number.
    Port(Id),
    /// The move loses, is illegal, or is of no use.
    Nowhere,
}

/// A walker that faces a tile which matters, or an exit edge.
#[derive(Clone, Copy)]
pub(crate) struct Approach {
    pub at: Spot,
    pub heading: Direction,
    /// Whether its move has entered a cell yet.
    pub has_moved: bool,
}

/// Numbers the ports from 0. Approaches that come to the same in every state may share one.
pub(crate) trait Ports {
    /// The port of the move that set off `from` a cell in the direction `chosen`.
    fn facing(
        &mut self,
        from: Spot,
        chosen: Direction,
        approach: Approach,
        budget: &Budget,
    ) -> Result<Id, Stop>;

    /// The leg of a fixed move that comes to rest `at` a cell. It may be given a port, to end paths there.
    fn resting(&mut self, at: Spot, _chosen: Direction, _budget: &Budget) -> Result<Leg, Stop> {
        Ok(Leg::To(at))
    }

    /// Whether a move that begins by entering this cell may be left out.
    fn is_pointless(&self, _ahead: Spot) -> bool {
        false
    }
}

/// A [`Leg`] as a small number: a spot, or the number of spots plus a port.
pub(super) type Slot = u32;

/// Both are spots off the map.
const NOT_YET_PLAYED: Slot = 0;
pub(super) const NOWHERE: Slot = 1;

pub(crate) struct FixedMoves<'a, P> {
    /// It has no goal.
    pub game: Game<'a>,
    pub objective: Objective,
    pub budget: &'a Budget,
    pub ports: P,
    slider: Slider<'a, Held>,
    directions: &'static [Direction],
    spots: Slot,
    /// One more than the greatest slot so far.
    pub(super) slots: usize,
    /// By spot and direction. The second is kept only where the objective counts cells.
    legs: Vec<Slot>,
    costs: Vec<u64>,
}

impl<'a, P: Ports> FixedMoves<'a, P> {
    /// `tiles` are the sorted spots of the tiles that matter.
    pub fn new(
        game: Game<'a>,
        objective: Objective,
        tiles: Vec<Spot>,
        ports: P,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (game, directions, slots) = (game.without_goal(), game.rules.moves(), game.grid.bytes().len());
        let legs = budget.filled(NOT_YET_PLAYED, slots * directions.len())?;
        let costs = budget.filled(0, if Tally::ONE_CELL.of(objective) > 0 { legs.len() } else { 0 })?;
        let (slider, spots) = (Slider::new(game, tiles, budget)?, slots as Slot);
        Ok(FixedMoves { game, objective, budget, ports, slider, directions, spots, slots, legs, costs })
    }

    /// Plays the moves from rest at a cell, unless they are known.
    #[inline(always)]
    pub fn learn(&mut self, at: Spot) -> Result<(), Stop> {
        if self.legs[self.index(at, Direction::Up)] == NOT_YET_PLAYED { self.play_all(at) } else { Ok(()) }
    }

    /// The leg of a move that has been [learnt](Self::learn).
    #[inline(always)]
    pub fn leg(&self, at: Spot, direction: Direction) -> Leg {
        self.leg_in(self.legs[self.index(at, direction)])
    }

    /// What its cells add to the objective.
    #[inline(always)]
    pub fn cost(&self, at: Spot, direction: Direction) -> u64 {
        self.costs.get(self.index(at, direction)).copied().unwrap_or(0)
    }

    /// The next leg of a move that slides on from a tile, and what its cells add to the objective.
    pub fn slide_on(&mut self, at: Spot, heading: Direction, chosen: Direction) -> Result<(Leg, u64), Stop> {
        self.play(Walker { at, heading, facts: 0 }, chosen, Tally::ONE_CELL)
    }

    /// The legs of a cell that has been learnt, by direction.
    #[inline(always)]
    pub(super) fn slots_from(&self, at: Spot) -> &[Slot] {
        &self.legs[self.index(at, Direction::Up)..][..self.directions.len()]
    }

    #[inline(always)]
    pub(super) fn slot_of(&self, leg: Leg) -> Slot {
        match leg {
            Leg::To(spot) => spot,
            Leg::Port(port) => self.spots + port,
            Leg::Nowhere => NOWHERE,
        }
    }

    #[inline(always)]
    pub(super) fn leg_in(&self, slot: Slot) -> Leg {
        match slot.checked_sub(self.spots) {
            Some(port) => Leg::Port(port),
            None if slot == NOWHERE => Leg::Nowhere,
            None => Leg::To(slot),
        }
    }

    #[inline(always)]
    fn index(&self, at: Spot, direction: Direction) -> usize {
        at as usize * self.directions.len() + direction as usize
    }

    #[inline(never)]
    fn play_all(&mut self, at: Spot) -> Result<(), Stop> {
        for &heading in self.directions {
            let is_useless =
                !self.game.can_leave(at) || self.ports.is_pointless(self.game.ahead(at, heading));
            let (leg, cost) = match is_useless {
                true => (Leg::Nowhere, 0),
                false => self.play(Walker { at, heading, facts: 0 }, heading, Tally::default())?,
            };
            let (index, slot) = (self.index(at, heading), self.slot_of(leg));
            (self.legs[index], self.slots) = (slot, self.slots.max(slot as usize + 1));
            self.costs.get_mut(index).into_iter().for_each(|entry| *entry = cost);
        }
        Ok(())
    }

    #[inline(always)]
    fn play(
        &mut self,
        mut walker: Walker<Held>,
        chosen: Direction,
        before: Tally,
    ) -> Result<(Leg, u64), Stop> {
        let (game, from, mut tally) = (&self.game, walker.at, before);
        let progress = self.slider.leg(&mut walker, &mut tally)?;
        let faces_exit_edge = (game.rules.edge, game.rules.goal, progress)
            == (Edge::Exit, Goal::Exit, Progress::Stays)
            && game.grid.cell(game.ahead(walker.at, walker.heading)) == Cell::OUTSIDE;
        let leg = if progress == Progress::Sliding || faces_exit_edge {
            let approach = Approach { at: walker.at, heading: walker.heading, has_moved: tally.cells > 0 };
            Leg::Port(self.ports.facing(from, chosen, approach, self.budget)?)
        } else if game.conclude(&mut walker, progress, tally, ignore_events).end == End::Rest {
            self.ports.resting(walker.at, chosen, self.budget)?
        } else {
            Leg::Nowhere
        };
        Ok((leg, (tally - before).of(self.objective)))
    }
}
