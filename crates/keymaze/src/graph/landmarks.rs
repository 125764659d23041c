//! A walking level as a graph of its landmarks: the starts, pickups, doors and exits that matter.
//!
//! Between landmarks lies plain floor, where nothing happens. So any walk is a chain of *hops*, each
//! from a landmark to the next one that it steps on, and a best walk takes a shortest path for each.
//! One flood from a landmark, which stops at the others, finds all its hops.

use super::Pile;
use crate::level::{Cell, Held, Spot};
use crate::limits::Budget;
use crate::play::Game;
use crate::{Direction, Edge, Goal, Kind, Level, Stop};

/// Floods are kept, to trace routes from, until they hold this many cells.
const MAX_KEPT_CELLS: usize = 1 << 18;

/// The stamp of a cell that no flood may enter.
const SHUT: u8 = u8::MAX;

/// Whether every move is one step that can be taken back, and only doors ever open.
pub(crate) fn is_walk(level: &Level) -> bool {
    use Kind::*;
    let is_simple =
        |cell: &Cell| matches!(cell.kind(), Ground | Wall | Pit | Start | Exit | Gem | Key | Door);
    !level.has_slides() && level.rules().edge != Edge::Wrap && level.grid.palette().iter().all(is_simple)
}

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
    /// Where the flood that found it met `to`.
    visit: u32,
}

/// A cell that a flood has met, and the index of the visit from which it came.
#[derive(Clone, Copy, Default)]
struct Visit {
    spot: Spot,
    from: u32,
}

pub(crate) struct Landmarks<'a> {
    game: &'a Game<'a>,
    budget: &'a Budget,
    /// In reading order.
    pub list: Vec<Landmark>,
    hops: Vec<Option<Vec<Hop>>>,
    /// For each landmark, whether its flood is still in `visits`.
    traceable: Vec<bool>,
    /// For each spot, the last flood that met it, or [`SHUT`].
    stamps: Vec<u8>,
    stamp: u8,
    visits: Pile<Visit>,
    lengths: Vec<u32>,
}

impl<'a> Landmarks<'a> {
    /// The graph in which only the pickups in `tracked` count, or `None` where it has over 256 landmarks.
    pub fn new(game: &'a Game<'a>, tracked: Held, budget: &'a Budget) -> Result<Option<Self>, Stop> {
        let (grid, wants_exit) = (game.grid, game.level.rules().goal == Goal::Exit);
        let (mut list, mut dead_doors) = (Vec::new(), Vec::new());
        for spot in grid.marks().iter().map(|mark| mark.spot) {
            let kind = grid.cell(spot).kind();
            let gives = if matches!(kind, Kind::Gem | Kind::Key) { game.pickup(spot) & tracked } else { 0 };
            let opened_by = if kind == Kind::Door { game.opened_by(spot) } else { 0 };
            let is_exit = kind == Kind::Exit && wants_exit;
            if kind == Kind::Door && opened_by == 0 {
                budget.push(&mut dead_doors, spot)?;
            } else if gives != 0 || opened_by != 0 || is_exit || kind == Kind::Start {
                list.push(Landmark { spot, gives, opened_by, is_exit });
            }
            if list.len() > 256 {
                return Ok(None);
            }
        }
        if game.level.starts.iter().any(|&start| list.iter().all(|landmark| landmark.spot != start)) {
            return Ok(None);
        }
        let mut stamps = closed_cells(game, SHUT, budget)?;
        dead_doors.into_iter().for_each(|spot| stamps[spot as usize] = SHUT);
        let (hops, traceable) = (vec![None; list.len()], vec![false; list.len()]);
        Ok(Some(Landmarks {
            game,
            budget,
            list,
            hops,
            traceable,
            stamps,
            stamp: 0,
            visits: Pile::default(),
            lengths: Vec::new(),
        }))
    }

    pub fn index_of(&self, spot: Spot) -> Option<u8> {
        self.list.binary_search_by_key(&spot, |landmark| landmark.spot).ok().map(|index| index as u8)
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
        if !self.traceable[usize::from(from)] {
            self.flood(from)?;
        }
        let hop = *self.hops(from)?.iter().find(|hop| hop.to == to).expect("a route is made of hops");
        let (first, mut visit) = (route.len(), self.visits[hop.visit as usize]);
        self.budget.reserve(route, hop.length as usize)?;
        route.resize(first + hop.length as usize, Direction::Up);
        for direction in route[first..].iter_mut().rev() {
            let before = self.visits[visit.from as usize];
            let index = self.game.steps.iter().position(|&step| before.spot.wrapping_add(step) == visit.spot);
            (*direction, visit) = (Direction::ALL[index.unwrap_or(0)], before);
        }
        Ok(())
    }

    fn flood(&mut self, from: u8) -> Result<(), Stop> {
        if self.stamp == SHUT - 1 {
            self.stamps.iter_mut().filter(|stamp| **stamp != SHUT).for_each(|stamp| *stamp = 0);
            self.stamp = 0;
        }
        if self.visits.len() > MAX_KEPT_CELLS {
            self.visits.clear();
            self.traceable.fill(false);
        }
        self.stamp += 1;
        let hops = match self.game.level.rules().directions {
            4 => self.spread::<4>(from)?,
            _ => self.spread::<8>(from)?,
        };
        (self.hops[usize::from(from)], self.traceable[usize::from(from)]) = (Some(hops), true);
        Ok(())
    }

    fn spread<const D: usize>(&mut self, from: u8) -> Result<Vec<Hop>, Stop> {
        let (grid, budget, stamp, steps) = (self.game.grid, self.budget, self.stamp, self.game.steps);
        let (mut visits, mut lengths) = (std::mem::take(&mut self.visits), std::mem::take(&mut self.lengths));
        let (first, source, mut hops) = (visits.len(), self.list[usize::from(from)].spot, Vec::new());
        let stamps = self.stamps.as_mut_slice();
        stamps[source as usize] = stamp;
        visits.push(Visit { spot: source, from: first as u32 }, budget)?;
        lengths.clear();
        let mut index = first;
        while let Some(&Visit { spot, from }) = visits.get(index) {
            let (visit, length) =
                (index as u32, lengths.get(from as usize - first).map_or(0, |before| before + 1));
            index += 1;
            budget.work(1)?;
            budget.push(&mut lengths, length)?;
            if grid.cell(spot) != Cell::plain(Kind::Ground, None)
                && spot != source
                && let Ok(to) = self.list.binary_search_by_key(&spot, |landmark| landmark.spot)
            {
                hops.push(Hop { to: to as u8, length, visit });
                continue;
            }
            visits.make_room(D, budget)?;
            for &step in &steps[..D] {
                let spot = spot.wrapping_add(step);
                let seen = stamps[spot as usize];
                stamps[spot as usize] = seen.max(stamp);
                visits.push_if(seen < stamp, Visit { spot, from: visit });
            }
        }
        (self.visits, self.lengths) = (visits, lengths);
        Ok(hops)
    }
}

/// A byte for each spot: `closed` for walls, pits and the frame, and else 0.
pub(crate) fn closed_cells(game: &Game<'_>, closed: u8, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let [wall, pit] = [Kind::Wall, Kind::Pit].map(|kind| Cell::plain(kind, None).0);
    let is_closed = |byte: u8| (byte == wall) | (byte == pit) | (byte == Cell::OUTSIDE.0);
    let mut cells = Vec::new();
    budget.reserve(&mut cells, game.grid.bytes().len())?;
    cells.extend(game.grid.bytes().iter().map(|&byte| if is_closed(byte) { closed } else { 0 }));
    Ok(cells)
}
