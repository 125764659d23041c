//! The cells without which the map falls apart, by Tarjan's search for cut vertices.
//!
//! Every step and jump that the walker might ever make is taken as two-way. A *pocket* of a cell is a part of the map
//! that only this cell links to the root of the search.

use std::ops::Range;

use super::adjacency::Adjacency;
use super::playfield::Playfield;
use crate::level::Spot;
use crate::limits::{Budget, Stop};

pub(crate) struct Cuts<'a> {
    budget: &'a Budget,
    links: Adjacency<(Spot, Spot)>,
    /// The cells that the latest search has met, in depth-first order.
    visits: Vec<Visit>,
    /// For each spot, its index among those.
    indices: Vec<Option<u32>>,
}

#[derive(Clone, Copy)]
struct Visit {
    spot: Spot,
    parent: u32,
    links_tried: u32,
    /// The least index that a link leads to, from this cell or one below it; and the index after those cells.
    low: u32,
    end: u32,
}

impl<'a> Cuts<'a> {
    pub fn new(field: &Playfield<'_>, budget: &'a Budget) -> Result<Self, Stop> {
        let (game, grid, mut links) = (&field.game, field.game.grid, Vec::new());
        let is_walked = |spot: Spot| field.at(spot).walker_enters && grid.cell(spot).kind().has_ground();
        for spot in grid.spots().filter(|&spot| is_walked(spot) || game.level.starts.contains(&spot)) {
            budget.work(16)?;
            for &heading in game.rules.moves() {
                let next = game.ahead(spot, heading);
                if is_walked(next) && !grid.is_walled(spot, heading, next) {
                    budget.push(&mut links, (spot, next))?;
                }
            }
            if let Some(far_end) = game.level.far_end(spot) {
                budget.push(&mut links, (spot, far_end))?;
                budget.push(&mut links, (far_end, spot))?;
            }
        }
        let spots = grid.bytes().len();
        let by_spot = Adjacency::new(&links, spots, |link| link.0 as usize, budget)?;
        budget.refund(links.capacity() * size_of::<(Spot, Spot)>());
        Ok(Cuts { budget, links: by_spot, visits: Vec::new(), indices: budget.filled(None, spots)? })
    }

    /// Searches from `root`, over the cells that are not `gone`.
    #[inline]
    pub fn search(&mut self, root: Spot, is_gone: impl Fn(Spot) -> bool) -> Result<(), Stop> {
        self.visits.drain(..).for_each(|visit| self.indices[visit.spot as usize] = None);
        let mut index = self.visit(root, 0)?;
        loop {
            let (met, here) = (self.visits.len() as u32, &mut self.visits[index as usize]);
            if let Some(&(_, next)) = self.links.at(here.spot as usize).get(here.links_tried as usize) {
                here.links_tried += 1;
                match self.indices[next as usize] {
                    Some(earlier) => here.low = here.low.min(earlier),
                    None if is_gone(next) => {}
                    None => index = self.visit(next, index)?,
                }
                continue;
            }
            here.end = met;
            let Visit { parent, low, .. } = *here;
            if index == 0 {
                return Ok(());
            }
            index = parent;
            self.visits[parent as usize].low = self.visits[parent as usize].low.min(low);
        }
    }

    /// The cells that were met, in order.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Spot> {
        self.visits.iter().map(|visit| visit.spot)
    }

    /// Each pocket of the cell, as a range of those cells.
    #[inline]
    pub fn pockets(&self, spot: Spot) -> impl Iterator<Item = Range<usize>> {
        let index = self.indices[spot as usize];
        let end = index.map_or(0, |index| self.visits[index as usize].end);
        let child = move |first: u32| Some((first, *self.visits[..end as usize].get(first as usize)?));
        let children = std::iter::successors(index.and_then(|index| child(index + 1)), move |(_, visit)| {
            child(visit.end)
        });
        children
            .filter(move |(_, visit)| Some(visit.low) >= index)
            .map(|(first, visit)| first as usize..visit.end as usize)
    }

    /// Which side of `cut` another cell lies on: 0 for that of the root, and else the number of its pocket.
    #[inline]
    pub fn side(&self, cut: Spot, spot: Spot) -> usize {
        let has_it = |pocket: Range<usize>| {
            self.indices[spot as usize].is_some_and(|index| pocket.contains(&(index as usize)))
        };
        self.pockets(cut).position(has_it).map_or(0, |pocket| pocket + 1)
    }

    fn visit(&mut self, spot: Spot, parent: u32) -> Result<u32, Stop> {
        let index = self.visits.len() as u32;
        self.budget.work(4)?;
        self.budget.push(&mut self.visits, Visit { spot, parent, links_tried: 0, low: index, end: 0 })?;
        self.indices[spot as usize] = Some(index);
        Ok(index)
    }
}
