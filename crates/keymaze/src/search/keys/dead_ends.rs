//! Dead ends with one pickup in them, and the rule that a walker does not pass one by.
//!
//! Say that the last `s` steps to a stop `x` are a dead end with nothing else left to fetch, and that
//! the walker could take in `x` on its way to `j` for `2 s` more moves. A route that leaves `x` for
//! later pays `2 s` then, and holds less meanwhile, so it is no better. The one exception is a route
//! that *ends* in the dead end and need not come back. So a trip may pass by one such stop, which
//! must then be its walker's last. Dead ends are found on the map itself, so loops do no harm.

use super::shortest_paths::ShortestPaths;
use super::waypoints::WaypointMap;
use crate::bits::bits;
use crate::level::Spot;
use crate::limits::{Budget, Stop};
use crate::search::grid::visited::FREE;

pub(super) struct DeadEnds {
    stops: usize,
    /// For two stops, how far back from the first the way to the second branches off, as far as it is a dead end.
    forks: Vec<u32>,
    /// For each stop, the least of that over the exits and the pickups that are not stops.
    longest: Vec<u32>,
}

impl DeadEnds {
    /// `others` are the waypoints of the exits and of the pickups that are not stops.
    pub fn new(
        map: &WaypointMap<'_>,
        paths: &ShortestPaths<'_>,
        stops: &[usize],
        others: &[usize],
        budget: &Budget,
    ) -> Result<DeadEnds, Stop> {
        let mouths = fill_dead_ends(map, stops.iter().chain(others).copied(), budget)?;
        let fork = |from: usize, to: usize, waypoint: usize| {
            let ((mouth, depth), (other_mouth, other_depth)) = (mouths[from], mouths[to]);
            if mouth == other_mouth {
                ((depth + paths.length(stops[from], waypoint) - other_depth) / 2).min(depth)
            } else {
                depth
            }
        };
        let row = |from: usize| stops.iter().enumerate().map(move |(to, &waypoint)| fork(from, to, waypoint));
        let longest = |from: usize| {
            (stops.len()..)
                .zip(others)
                .map(|(to, &waypoint)| fork(from, to, waypoint))
                .fold(mouths[from].1, u32::min)
        };
        Ok(DeadEnds {
            stops: stops.len(),
            forks: (0..stops.len()).flat_map(row).collect(),
            longest: (0..stops.len()).map(longest).collect(),
        })
    }

    /// The length of the dead end that `place` has to itself, with the stops `left`.
    #[inline]
    pub fn length(&self, place: usize, left: u64) -> u32 {
        let Some(&longest) = self.longest.get(place) else { return 0 };
        bits(left & !(1 << place)).map(|other| self.forks[place * self.stops + other]).fold(longest, u32::min)
    }
}

/// Fills in every dead end, cell by cell, up to a loop or a start. For each of `waypoints`, gives the
/// unfilled cell at the mouth of its dead end, and how many steps away that is.
fn fill_dead_ends(
    map: &WaypointMap<'_>,
    waypoints: impl Iterator<Item = usize>,
    budget: &Budget,
) -> Result<Vec<(Spot, u32)>, Stop> {
    const FILLED: u8 = 0x80;
    let (steps, starts) = (&map.game.grid.steps()[..map.game.rules.moves().len()], &map.game.level.starts);
    budget.work(map.blank.len())?;
    // An open cell holds its number of open neighbours; a filled one, the way out of it.
    let mut cells = budget.filled(0u8, map.blank.len())?;
    let margin = map.game.grid.stride() + 1;
    for &step in steps {
        let neighbours = &map.blank[(margin as u32).wrapping_add(step) as usize..];
        cells[margin..]
            .iter_mut()
            .zip(neighbours)
            .for_each(|(count, &cell)| *count += u8::from(cell == FREE));
    }
    cells.iter_mut().zip(&map.blank).for_each(|(count, &cell)| *count |= cell);
    starts.iter().for_each(|&start| cells[start as usize] += 2);
    let mut from = 0;
    while let Some(found) = memchr::memchr(1, &cells[from..]) {
        let mut spot = from + found;
        from = spot + 1;
        while cells[spot] == 1 {
            let next = |way: usize| (spot as Spot).wrapping_add(steps[way]) as usize;
            let open =
                (0..steps.len()).fold(0u32, |open, way| open | u32::from(cells[next(way)] < FILLED) << way);
            let way = open.trailing_zeros() as usize;
            cells[spot] = FILLED | way as u8;
            spot = next(way);
            cells[spot] -= 1;
        }
    }
    let mouth_of = |waypoint: usize| {
        let (mut spot, mut depth) = (map.list[waypoint].spot, 0);
        while let Some(&step) = steps.get(usize::from(cells[spot as usize] ^ FILLED)) {
            (spot, depth) = (spot.wrapping_add(step), depth + 1);
        }
        (spot, depth)
    };
    budget.refund(cells.len());
    Ok(waypoints.map(mouth_of).collect())
}
