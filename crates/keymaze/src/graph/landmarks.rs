//! A walking level as a graph of its landmarks: the starts, pickups, doors and exits that matter.
//!
//! Between landmarks lies plain floor, where nothing happens. So any walk is a chain of *hops*, each
//! from a landmark to the next one that it steps on, and a best walk takes a shortest path for each.
//! One flood from a landmark, which stops at the others, finds all its hops.

use super::field::{self, Flow};
use crate::level::{Held, Spot};
use crate::limits::Budget;
use crate::play::Game;
use crate::{Direction, Goal, Kind, Stop};

/// So that an index fits a byte.
const MAX_LANDMARKS: usize = 256;

/// Flooded fields are kept, to trace routes over, up to this many bytes.
const MAX_KEPT: usize = 4 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Landmark {
    pub spot: Spot,
    /// What stepping here picks up.
    pub gives: Held,
    /// The keys, any one of which opens it; 0 unless it is a door.
    pub opened_by: Held,
    pub is_exit: bool,
}

impl Landmark {
    #[inline]
    pub fn admits(&self, held: Held) -> bool {
        self.opened_by == 0 || self.opened_by & held != 0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Hop {
    pub to: u8,
    pub length: u32,
}

pub(crate) struct Landmarks<'a> {
    game: &'a Game<'a>,
    budget: &'a Budget,
    /// In reading order.
    pub list: Vec<Landmark>,
    hops: Vec<Option<Vec<Hop>>>,
    pub(super) blank: Vec<u8>,
    /// Fields as floods have left them, each with the landmark that it was flooded from.
    flooded: Vec<(u8, Vec<u8>)>,
}

impl<'a> Landmarks<'a> {
    /// The graph in which only the pickups in `tracked` count, or `None` where it has too many landmarks.
    pub fn new(game: &'a Game<'a>, tracked: Held, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let (grid, wants_exit) = (game.grid, game.level.rules().goal == Goal::Exit);
        let landmark = |spot: Spot| {
            let kind = grid.cell(spot).kind();
            let gives = if matches!(kind, Kind::Gem | Kind::Key) { game.pickup(spot) & tracked } else { 0 };
            let opened_by = if kind == Kind::Door { game.opened_by(spot) } else { 0 };
            let is_exit = kind == Kind::Exit && wants_exit;
            let matters = gives != 0 || opened_by != 0 || is_exit || game.level.starts.contains(&spot);
            matters.then_some(Landmark { spot, gives, opened_by, is_exit })
        };
        let list: Vec<_> =
            grid.marks().iter().filter_map(|mark| landmark(mark.spot)).take(MAX_LANDMARKS + 1).collect();
        if list.len() > MAX_LANDMARKS
            || game.level.starts.iter().any(|&start| !grid.cell(start).kind().is_listed())
        {
            return Ok(None);
        }
        let (hops, blank) = (vec![None; list.len()], field::new(game, budget)?);
        Ok(Some(Landmarks { game, budget, list, hops, blank, flooded: Vec::new() }))
    }

    /// The landmark of each walker's start.
    pub fn starts(&self) -> Vec<u8> {
        self.game.level.starts.iter().filter_map(|&start| index_of(&self.list, start)).collect()
    }

    /// The hops from a landmark, shortest first.
    pub fn hops(&mut self, from: u8) -> Result<&[Hop], Stop> {
        if self.hops[usize::from(from)].is_none() {
            self.flood(from)?;
        }
        Ok(self.hops[usize::from(from)].as_deref().unwrap_or_default())
    }

    /// Appends the steps of a hop to `route`.
    pub fn trace(&mut self, from: u8, to: u8, route: &mut Vec<Direction>) -> Result<(), Stop> {
        let kept = self.flooded.iter().position(|&(source, _)| source == from);
        let index = kept.map_or_else(|| self.flood(from), Ok)?;
        field::trace(self.game, &self.flooded[index].1, self.list[usize::from(to)].spot, route, self.budget)
    }

    /// Fills in every dead end, cell by cell, up to a loop or a start. For each of `landmarks`, gives the
    /// cell that is left on which it hangs, and how many steps away that is.
    pub fn dead_ends(&self, landmarks: impl Iterator<Item = usize>) -> Result<Vec<(Spot, u32)>, Stop> {
        const FILLED: u8 = 0x80;
        let (steps, starts) =
            (&self.game.steps[..self.game.level.rules().moves().len()], &self.game.level.starts);
        self.budget.work(self.blank.len())?;
        // An open cell holds its number of open neighbours; a filled one, the way out of it.
        let mut cells = self.budget.filled(0u8, self.blank.len())?;
        let margin = self.game.grid.stride() + 1;
        for &step in steps {
            let neighbours = &self.blank[(margin as u32).wrapping_add(step) as usize..];
            cells[margin..]
                .iter_mut()
                .zip(neighbours)
                .for_each(|(count, &cell)| *count += u8::from(cell == field::FREE));
        }
        cells.iter_mut().zip(&self.blank).for_each(|(count, &cell)| *count |= cell);
        starts.iter().for_each(|&start| cells[start as usize] += 2);
        let mut from = 0;
        while let Some(found) = memchr::memchr(1, &cells[from..]) {
            let mut spot = from + found;
            from = spot + 1;
            while cells[spot] == 1 {
                let next = |way: usize| (spot as Spot).wrapping_add(steps[way]) as usize;
                let open = (0..steps.len())
                    .fold(0u32, |open, way| open | u32::from(cells[next(way)] < FILLED) << way);
                let way = open.trailing_zeros() as usize;
                cells[spot] = FILLED | way as u8;
                spot = next(way);
                cells[spot] -= 1;
            }
        }
        let hang = |landmark: usize| {
            let (mut spot, mut depth) = (self.list[landmark].spot, 0);
            while let Some(&step) = steps.get(usize::from(cells[spot as usize] ^ FILLED)) {
                (spot, depth) = (spot.wrapping_add(step), depth + 1);
            }
            (spot, depth)
        };
        self.budget.refund(cells.len());
        Ok(landmarks.map(hang).collect())
    }

    /// A door without a key that a kept flood has met.
    pub fn keyless_door_met(&self) -> Option<Spot> {
        let met = |(from, field): &(u8, Vec<u8>)| {
            field::keyless_door_met(self.game, field, self.list[usize::from(*from)].spot)
        };
        self.flooded.iter().find_map(met)
    }

    /// Finds the hops from a landmark, and returns the index of its field.
    fn flood(&mut self, from: u8) -> Result<usize, Stop> {
        let is_full = self.flooded.len() * self.blank.len() > MAX_KEPT;
        let mut field = self.flooded.pop_if(|_| is_full).map(|(_, field)| field).unwrap_or_default();
        field.clear();
        self.budget.reserve(&mut field, self.blank.len())?;
        field.extend(&self.blank);
        self.budget.work(field.len() / 64)?;
        let (list, mut hops) = (&self.list, Vec::new());
        field::flood(self.game, &mut field, list[usize::from(from)].spot, self.budget, |spot, length| {
            let to = index_of(list, spot).filter(|_| length > 0);
            hops.extend(to.map(|to| Hop { to, length }));
            if to.is_some() { Flow::Blocked } else { Flow::Onward }
        })?;
        self.hops[usize::from(from)] = Some(hops);
        self.flooded.push((from, field));
        Ok(self.flooded.len() - 1)
    }
}

fn index_of(list: &[Landmark], spot: Spot) -> Option<u8> {
    list.binary_search_by_key(&spot, |landmark| landmark.spot).ok().map(|index| index as u8)
}
