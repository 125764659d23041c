//! Zones: sets of cells between which the walker can go to and fro, whatever it holds.
//!
//! A zone is a strongly connected component of the [fixed moves](super::fixed_moves). So the states of one zone with
//! the same facts can all reach each other: play reaches all of them or none, and all are softlocks or none. Here a
//! tile matters also if a route might skip it.
//!
//! Zones are found when they are first asked for, by Gabow's path-based algorithm.

use std::ops::Range;

use super::fixed_moves::{Approach, FixedMoves, Leg, Ports};
use crate::level::{Contents, Direction, Feature, Kind, Objective, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Game;
use crate::space::{Id, Interner, PackedState, is_unchanging};

/// The ports of the zones, each with one move that comes to it.
pub(super) struct ZonePorts<'a> {
    game: Game<'a>,
    moves: Interner<PortKey, (Spot, Direction)>,
}

/// Moves with the same key end alike in every state.
#[derive(PartialEq, Eq, Hash)]
enum PortKey {
    /// The rest of the move is decided by this tile and, on ice, by the heading in which it is entered.
    Through(Spot, Option<Direction>),
    /// The move from this cell in this direction.
    Only(Spot, Direction),
}

impl Ports for ZonePorts<'_> {
    fn facing(
        &mut self,
        from: Spot,
        chosen: Direction,
        approach: Approach,
        budget: &Budget,
    ) -> Result<Id, Stop> {
        use Kind::*;
        let tile = self.game.ahead(approach.at, approach.heading);
        let cell = self.game.grid.cell(tile);
        let is_floor = !self.game.level.is_slippery(cell);
        let key = match cell.kind() {
            Gem | Key | SmallKey | Switch | Exit => {
                PortKey::Through(tile, (!is_floor).then_some(approach.heading))
            }
            Door | GemDoor | Lock if is_floor && !approach.has_moved => PortKey::Through(tile, None),
            _ => PortKey::Only(from, chosen),
        };
        self.moves.intern(key, (from, chosen), budget)
    }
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
    budget: &'a Budget,
    pub(super) moves: FixedMoves<'a, ZonePorts<'a>>,
    /// For each spot, the index of its zone.
    labels: Vec<u32>,
    zones: Vec<Zone>,
    ways_out: Vec<Leg>,
}

impl<'a> Zones<'a> {
    /// Facts must fit one word. Blocks and phases leave no move fixed, and nor may flipping mirrors.
    pub const HANDLES: Contents = {
        use Feature::*;
        Contents::VERSION_3.without(&[
            SeveralWalkers,
            Over64Things,
            Phases,
            FlippingMirrors,
            Blocks,
            Kicks,
            Chains,
            HeadStart,
        ])
    };

    pub fn new(game: Game<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let matters =
            |&spot: &Spot| !is_unchanging(&game, game.grid.cell(spot)) || game.level.far_end(spot).is_some();
        let tiles: Vec<Spot> = game.grid.marks().iter().map(|mark| mark.spot).filter(matters).collect();
        budget.charge(size_of_val(tiles.as_slice()))?;
        let ports = ZonePorts { game, moves: Interner::default() };
        Ok(Zones {
            budget,
            moves: FixedMoves::new(game, Objective::Moves, tiles, ports, budget)?,
            labels: budget.filled(UNSEEN, game.grid.bytes().len())?,
            zones: Vec::new(),
            ways_out: Vec::new(),
        })
    }

    /// How many zones have been found.
    pub fn len(&self) -> usize {
        self.zones.len()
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
    pub fn representative(&mut self, state: PackedState) -> Result<PackedState, Stop> {
        let zone = self.index(state.at)?;
        Ok(PackedState { at: self.zones[zone].representative, ..state })
    }

    /// How many cells the zone with this index has.
    #[inline]
    pub fn size(&self, zone: usize) -> u64 {
        self.zones[zone].cells.into()
    }

    /// The legs to the ports of the zone with this index, and one to each other zone that a
    /// fixed move leads to.
    #[inline]
    pub fn ways_out(&self, zone: usize) -> &[Leg] {
        let Range { start, end } = self.zones[zone].ways_out;
        &self.ways_out[start as usize..end as usize]
    }

    /// A move that ends as every move to this port does.
    #[inline]
    pub fn move_to(&self, port: Id) -> (Spot, Direction) {
        *self.moves.ports.moves.value(port)
    }

    #[inline]
    fn zone(&self, spot: Spot) -> &Zone {
        &self.zones[self.labels[spot as usize] as usize]
    }

    /// Finds the zone of `first`, and of every cell that fixed moves lead to from there.
    #[cold]
    fn discover(&mut self, first: Spot) -> Result<(), Stop> {
        let (budget, directions) = (self.budget, self.moves.game.rules.moves());
        // The open cells; where each zone begins among them; and the path, with the moves tried from each cell.
        let (mut open, mut roots, mut path) = (Vec::new(), Vec::new(), Vec::<(Spot, u32)>::new());
        let mut fresh = Some(first);
        loop {
            if let Some(spot) = fresh.take() {
                budget.work(6 * directions.len())?;
                self.moves.learn(spot)?;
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
            if let Leg::To(to) = self.moves.leg(*spot, directions[*tried as usize]) {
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
            for &direction in self.moves.game.rules.moves() {
                match self.moves.leg(cell, direction) {
                    Leg::To(to) if self.labels[to as usize] != label => {
                        self.budget.push(&mut ways_out, Leg::To(self.zone(to).representative))?
                    }
                    leg @ Leg::Port(_) => self.budget.push(&mut ways_out, leg)?,
                    _ => {}
                }
            }
        }
        ways_out.sort_unstable();
        ways_out.dedup();
        self.budget.reserve(&mut self.ways_out, ways_out.len())?;
        self.budget.refund(ways_out.capacity() * size_of::<Leg>());
        let start = self.ways_out.len() as u32;
        self.ways_out.extend(ways_out);
        let ways_out = start..self.ways_out.len() as u32;
        self.budget
            .push(&mut self.zones, Zone { representative: cells[0], cells: cells.len() as u32, ways_out })
    }
}
