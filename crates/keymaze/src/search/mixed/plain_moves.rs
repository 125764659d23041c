//! A table of the moves, or first parts of moves, that meet no tile which matters. They are the same
//! in every state, so each is played once.

use super::dead_ends::DeadEnds;
use super::ports::Ports;
use super::pose::{Approach, Pose, cost_of_cells};
use crate::level::{Direction, Held, Objective, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{End, Game, Progress, Tally, Walker, ignore_events};
use crate::state::{Id, Slider};

/// Where a move from rest leads: to a spot, or to a port.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Leg(u32);

impl Leg {
    /// Both are spots off the map. A useless move is illegal, loses, or enters a dead end for nothing.
    const UNKNOWN: Leg = Leg(0);
    pub const USELESS: Leg = Leg(1);
    const FIRST_PORT: u32 = 1 << 31;

    fn to_port(port: Id) -> Leg {
        Leg(Leg::FIRST_PORT + port)
    }

    #[inline(always)]
    pub fn port(self) -> Option<Id> {
        self.0.checked_sub(Leg::FIRST_PORT)
    }

    /// For a leg without a port.
    #[inline(always)]
    pub fn spot(self) -> Spot {
        self.0
    }
}

/// The cells at which a walker that comes to rest is at a waypoint.
pub(super) enum Halts {
    Forks,
    Nowhere,
    Everywhere,
}

pub(super) struct PlainMoves<'a> {
    pub game: Game<'a>,
    pub objective: Objective,
    pub budget: &'a Budget,
    pub ports: Ports,
    pub dead_ends: DeadEnds,
    pub directions: &'static [Direction],
    slider: Slider<'a, Held>,
    /// For each spot, whether to rest there is to reach a waypoint.
    is_halt: Vec<bool>,
    /// By spot and direction. The second is kept only where cells count.
    legs: Vec<Leg>,
    costs: Vec<u64>,
}

impl<'a> PlainMoves<'a> {
    /// `tiles` are the sorted spots of the tiles that matter.
    pub fn new(
        game: Game<'a>,
        objective: Objective,
        tiles: Vec<Spot>,
        halts: Halts,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (game, spots) = (game.without_goal(), game.grid.bytes().len());
        let dead_ends = DeadEnds::new(&game, &tiles, budget)?;
        let mut is_halt = budget.filled(matches!(halts, Halts::Everywhere), spots)?;
        if let Halts::Forks = halts {
            dead_ends.forks.iter().for_each(|&fork| is_halt[fork as usize] = true);
        }
        let directions = game.rules.moves();
        let legs = budget.filled(Leg::UNKNOWN, spots * directions.len())?;
        let counts_cells = cost_of_cells(objective, Tally::ONE_CELL) > 0;
        let costs = budget.filled(0, if counts_cells { legs.len() } else { 0 })?;
        let slider = Slider::new(game, tiles, budget)?;
        Ok(PlainMoves {
            game,
            objective,
            budget,
            ports: Ports::default(),
            dead_ends,
            directions,
            slider,
            is_halt,
            legs,
            costs,
        })
    }

    /// The moves from rest at a spot, by direction.
    #[inline(always)]
    pub fn legs(&mut self, at: Spot) -> Result<&[Leg], Stop> {
        let first = at as usize * self.directions.len();
        if self.legs[first] == Leg::UNKNOWN {
            self.learn(at)?;
        }
        Ok(&self.legs[first..][..self.directions.len()])
    }

    /// What the cells of one of those [`legs`](Self::legs) cost.
    #[inline(always)]
    pub fn cost(&self, at: Spot, direction: Direction) -> u64 {
        self.costs.get(at as usize * self.directions.len() + direction as usize).copied().unwrap_or(0)
    }

    /// The port at which a slide ends, and what its cells cost.
    pub fn slide_on(&mut self, pose: Pose, heading: Direction) -> Result<Option<(Id, u64)>, Stop> {
        let (leg, cost) = self.play(pose, heading, Tally::ONE_CELL)?;
        Ok(match leg.port() {
            Some(port) => Some((port, cost)),
            None if leg == Leg::USELESS => None,
            None => {
                Some((self.ports.resting(Pose { at: leg.spot(), sliding: None, ..pose }, self.budget)?, cost))
            }
        })
    }

    #[inline(never)]
    fn learn(&mut self, at: Spot) -> Result<(), Stop> {
        for (index, &direction) in (at as usize * self.directions.len()..).zip(self.directions) {
            let pose =
                Pose { at, sliding: None, chosen: (self.objective == Objective::Turns).then_some(direction) };
            let is_useless =
                !self.game.can_leave(at) || self.dead_ends.is_barren(self.game.ahead(at, direction));
            let (leg, cost) =
                if is_useless { (Leg::USELESS, 0) } else { self.play(pose, direction, Tally::default())? };
            self.legs[index] = leg;
            if let Some(entry) = self.costs.get_mut(index) {
                *entry = cost;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn play(&mut self, pose: Pose, heading: Direction, before: Tally) -> Result<(Leg, u64), Stop> {
        let (mut walker, mut tally) = (Walker { at: pose.at, heading, facts: 0 }, before);
        let progress = self.slider.leg(&mut walker, &mut tally)?;
        let leg = if progress == Progress::Sliding {
            let approach = Approach {
                at: walker.at,
                heading: walker.heading,
                chosen: pose.chosen,
                has_moved: tally.cells > 0,
            };
            Leg::to_port(self.ports.facing(&self.game, approach, self.budget)?)
        } else if self.game.conclude(&mut walker, progress, tally, ignore_events).end != End::Rest {
            Leg::USELESS
        } else if self.is_halt[walker.at as usize] {
            Leg::to_port(self.ports.resting(Pose { at: walker.at, sliding: None, ..pose }, self.budget)?)
        } else {
            Leg(walker.at)
        };
        Ok((leg, cost_of_cells(self.objective, tally - before)))
    }
}
