//! Zones: sets of cells between which the walker can go to and fro, whatever it holds.
//!
//! A move is *fixed* if it meets no tile that depends on a fact, changes one, or can be skipped. It then
//! leads to the same cell in every state. All other moves are *crossings*. A zone is a strongly
//! connected component of the fixed moves, so the states of one zone with the same facts can all reach
//! each other: play reaches all of them or none, and all are softlocks or none.
//!
//! Zones are found when they are first asked for, by Gabow's path-based algorithm.

use std::ops::Range;

use super::clear_moves::is_unchanging;
use super::interner::{Id, Interner};
use super::packed::State;
use super::packer::NarrowPacker;
use super::relevance::every_thing;
use super::successors::{PackedMoves, Successors};
use crate::level::{Contents, Direction, Edge, Feature, Goal, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{End, Event, Game};

/// What a move from some cell is, in every state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Step {
    /// A fixed move that ends on this cell.
    To(Spot),
    /// The crossing with this number.
    Cross(Id),
    /// A fixed move that loses or is illegal.
    Nowhere,
}

/// Crossings with the same key end alike in every state, and are played as one.
#[derive(PartialEq, Eq, Hash)]
enum CrossingKey {
    /// The rest of the move is decided by this tile and, on ice, by the heading in which it is entered.
    Through(Spot, Option<Direction>),
    /// The move from this cell in this direction.
    Only(Spot, Direction),
}

struct Zone {
    /// The cell that stands for all of them.
    representative: Spot,
    cells: u32,
    /// Its part of [`Zones::ways_out`].
    ways_out: Range<u32>,
}

const UNSEEN: u32 = u32::MAX;
/// Marks the label of a cell whose zone is not yet complete. The rest is its index among such cells.
const OPEN: u32 = 1 << 31;

/// After an error, it is of no more use.
pub(crate) struct Zones<'a> {
    game: Game<'a>,
    budget: &'a Budget,
    pub moves: PackedMoves<'a, NarrowPacker>,
    /// For each spot, the index of its zone.
    labels: Vec<u32>,
    /// For each spot that has been met, where its moves begin in `steps`.
    first_steps: Vec<u32>,
    steps: Vec<Step>,
    zones: Vec<Zone>,
    ways_out: Vec<Step>,
    /// One move of each crossing.
    crossings: Interner<CrossingKey, (Spot, Direction)>,
}

impl<'a> Zones<'a> {
    /// Facts must fit one word. Blocks and phases leave no move fixed, and a flip is not among the events.
    pub const HANDLES: Contents = {
        use Feature::*;
        Contents::VERSION_2.without(&[
            SeveralWalkers,
            Over64Things,
            Phases,
            FlippingMirrors,
            Blocks,
            Kicks,
            Chains,
        ])
    };

    pub fn new(game: Game<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let spots = game.grid.bytes().len();
        Ok(Zones {
            game,
            budget,
            moves: PackedMoves::new(game, NarrowPacker::new(&every_thing(&game)), budget)?,
            labels: budget.filled(UNSEEN, spots)?,
            first_steps: budget.filled(0, spots)?,
            steps: Vec::new(),
            zones: Vec::new(),
            ways_out: Vec::new(),
            crossings: Interner::default(),
        })
    }

    /// How many zones have been found.
    pub fn len(&self) -> usize {
        self.zones.len()
    }

    /// How many crossings begin in them.
    pub fn crossings(&self) -> usize {
        self.crossings.len()
    }

    /// The index of the zone of `spot`.
    #[inline]
    pub fn index(&mut self, spot: Spot) -> Result<usize, Stop> {
        if self.labels[spot as usize] == UNSEEN {
            self.discover(spot)?;
        }
        Ok(self.labels[spot as usize] as usize)
    }

    /// The same, only if that zone has been found.
    #[inline]
    pub fn known_index(&self, spot: Spot) -> Option<usize> {
        Some(self.labels[spot as usize]).filter(|&label| label != UNSEEN).map(|label| label as usize)
    }

    /// The state that stands for all those with the zone and the facts of `state`.
    #[inline]
    pub fn representative(&mut self, state: State) -> Result<State, Stop> {
        let zone = self.index(state.at)?;
        Ok(State { at: self.zones[zone].representative, ..state })
    }

    /// How many cells the zone with this index has.
    #[inline]
    pub fn size(&self, zone: usize) -> u64 {
        self.zones[zone].cells.into()
    }

    /// The crossings that begin in the zone of `spot`, which has been found, and a step to each zone that a
    /// fixed move leads to.
    #[inline]
    pub fn ways_out(&self, spot: Spot) -> &[Step] {
        let Range { start, end } = self.zone(spot).ways_out;
        &self.ways_out[start as usize..end as usize]
    }

    /// Each move from a cell whose zone has been found.
    #[inline]
    pub fn steps(&self, spot: Spot) -> impl Iterator<Item = (Direction, Step)> {
        let steps = &self.steps[self.first_steps[spot as usize] as usize..];
        self.game.rules.moves().iter().copied().zip(steps.iter().copied())
    }

    /// A move that ends as every move of this crossing does.
    #[inline]
    pub fn crossing(&self, crossing: Id) -> (Spot, Direction) {
        *self.crossings.value(crossing)
    }

    #[inline]
    fn zone(&self, spot: Spot) -> &Zone {
        &self.zones[self.labels[spot as usize] as usize]
    }

    /// Finds the zone of `first`, and of every cell that fixed moves lead to from there.
    #[cold]
    fn discover(&mut self, first: Spot) -> Result<(), Stop> {
        let (budget, directions) = (self.budget, self.game.rules.moves());
        // The open cells; where each zone begins among them; and the path, with the moves tried from each cell.
        let (mut open, mut roots, mut path) = (Vec::new(), Vec::new(), Vec::<(Spot, u32)>::new());
        let mut fresh = Some(first);
        loop {
            if let Some(spot) = fresh.take() {
                budget.work(6 * directions.len())?;
                self.first_steps[spot as usize] = self.steps.len() as u32;
                for &direction in directions {
                    let step = self.classify(spot, direction)?;
                    budget.push(&mut self.steps, step)?;
                }
                self.labels[spot as usize] = OPEN | open.len() as u32;
                budget.push(&mut roots, open.len() as u32)?;
                budget.push(&mut open, spot)?;
                budget.push(&mut path, (spot, 0))?;
            }
            let Some((spot, tried)) = path.last_mut() else { break };
            if *tried as usize == directions.len() {
                let index = self.labels[*spot as usize] & !OPEN;
                path.pop();
                if roots.pop_if(|root| *root == index).is_some() {
                    self.add_zone(&open[index as usize..])?;
                    open.truncate(index as usize);
                }
                continue;
            }
            if let Step::To(to) = self.steps[(self.first_steps[*spot as usize] + *tried) as usize] {
                match self.labels[to as usize] {
                    UNSEEN => fresh = Some(to),
                    label if label >= OPEN => while roots.pop_if(|root| *root > label & !OPEN).is_some() {},
                    _ => {}
                }
            }
            *tried += 1;
        }
        budget.refund(size_of::<u32>() * (open.capacity() + roots.capacity() + 2 * path.capacity()));
        Ok(())
    }

    fn add_zone(&mut self, cells: &[Spot]) -> Result<(), Stop> {
        let (label, mut ways_out) = (self.zones.len() as u32, Vec::new());
        cells.iter().for_each(|&cell| self.labels[cell as usize] = label);
        for &cell in cells {
            self.budget.work(2)?;
            for (_, step) in self.steps(cell) {
                match step {
                    Step::To(to) if self.labels[to as usize] != label => {
                        self.budget.push(&mut ways_out, Step::To(self.zone(to).representative))?
                    }
                    Step::Cross(_) => self.budget.push(&mut ways_out, step)?,
                    _ => {}
                }
            }
        }
        ways_out.sort_unstable();
        ways_out.dedup();
        self.budget.reserve(&mut self.ways_out, ways_out.len())?;
        self.budget.refund(ways_out.capacity() * size_of::<Step>());
        let start = self.ways_out.len() as u32;
        self.ways_out.extend(ways_out);
        let ways_out = start..self.ways_out.len() as u32;
        self.budget
            .push(&mut self.zones, Zone { representative: cells[0], cells: cells.len() as u32, ways_out })
    }

    /// Up to the first tile that makes it a crossing, a move is the same in every state. So one trial tells.
    #[inline]
    fn classify(&mut self, at: Spot, direction: Direction) -> Result<Step, Stop> {
        let (game, mut first) = (self.game, None);
        let (outcome, to) = self.moves.play_watched(State { at, facts: 0 }, direction, &mut |event| {
            let makes_crossing = match event {
                Event::Entering { spot, .. } | Event::Blocked(spot) => {
                    !is_unchanging(&game, game.grid.cell(spot))
                }
                _ => event.tile_used().is_some(),
            };
            first = first.or(makes_crossing.then_some(event));
        })?;
        if first.is_none() && !self.can_leave_map(at, direction)? {
            return Ok(if outcome.end == End::Rest { Step::To(to.at) } else { Step::Nowhere });
        }
        let key = first.and_then(|event| self.shared_key(game.ahead(at, direction), event));
        let key = key.unwrap_or(CrossingKey::Only(at, direction));
        self.crossings.intern(key, (at, direction), self.budget).map(Step::Cross)
    }

    /// Whether the move wins at an exit edge once everything is held.
    #[inline]
    fn can_leave_map(&mut self, at: Spot, direction: Direction) -> Result<bool, Stop> {
        let (rules, facts) = (self.game.rules, self.game.things.all().as_held());
        Ok((rules.edge, rules.goal) == (Edge::Exit, Goal::Exit)
            && self.moves.play(State { at, facts }, direction)?.0.end == End::Won)
    }

    /// The key of a crossing that first faces `ahead`, and that `event` has made one, where others may share it.
    fn shared_key(&self, ahead: Spot, event: Event) -> Option<CrossingKey> {
        use Kind::*;
        let (Event::Entering { spot, .. } | Event::Blocked(spot)) = event else { return None };
        let cell = self.game.grid.cell(spot);
        let is_floor = !self.game.level.is_slippery(cell);
        match (cell.kind(), event) {
            (Gem | Key | SmallKey | Switch | Exit, Event::Entering { heading, .. }) => {
                Some(CrossingKey::Through(spot, (!is_floor).then_some(heading)))
            }
            (Door | GemDoor | Lock, _) if is_floor && spot == ahead => Some(CrossingKey::Through(spot, None)),
            _ => None,
        }
    }
}
