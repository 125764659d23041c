//! Distances to 32 destinations at once, a byte each, by Bellman and Ford's method on vectors.
//!
//! Every byte starts at 255 and is only ever lowered to one more than a successor's, so it is always
//! 255 or the length of a real way. Once a sweep changes nothing, no shorter way exists. A distance
//! past 254 would need a node at exactly 254 on its way, so where there is none, 255 means no way.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::destinations::{Destination, DestinationDistances};
use super::slide_graph::{Node, Pair, SlideGraph};
use crate::level::Direction;
use crate::limits::{Budget, Stop};
use crate::search::bounds::tour::FAR;

const LANES: usize = 32;
const UNKNOWN: u8 = u8::MAX;

/// On a larger graph the distances outgrow a byte, and the table the cache.
const MAX_PAIRS: usize = 1 << 18;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Row([u8; LANES]);

pub(super) struct SimdSweeps<'a> {
    graph: &'a SlideGraph,
    destinations: &'a [Destination],
    /// For each 32 destinations, a row for each pair. That of a node is the row of its first.
    tables: Vec<Vec<Row>>,
}

impl<'a> SimdSweeps<'a> {
    /// `None` where a distance does not fit a byte.
    pub fn new(
        graph: &'a SlideGraph,
        destinations: &'a [Destination],
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let pairs = graph.pairs.len();
        if pairs > MAX_PAIRS {
            return Ok(None);
        }
        let mut tables = Vec::new();
        for group in destinations.chunks(LANES) {
            let mut rows = budget.filled(Row([UNKNOWN; LANES]), pairs)?;
            for (lane, destination) in group.iter().enumerate() {
                destination
                    .from
                    .iter()
                    .for_each(|&(node, last)| rows[node as usize].0[lane] = last.is_some().into());
            }
            if !dispatch!(fearless_simd::Level::new(), simd => converge(simd, &graph.pairs, &mut rows, budget))?
            {
                budget.refund((tables.len() + 1) * pairs * LANES);
                return Ok(None);
            }
            tables.push(rows);
        }
        Ok(Some(SimdSweeps { graph, destinations, tables }))
    }

    fn distance(&self, node: Node, destination: usize) -> u8 {
        self.tables[destination / LANES][node as usize].0[destination % LANES]
    }
}

/// Sweeps to and fro until nothing changes, and says whether every distance fits a byte.
#[inline(always)]
fn converge<S: Simd>(simd: S, pairs: &[Pair], rows: &mut [Row], budget: &Budget) -> Result<bool, Stop> {
    let rows = &mut rows[..pairs.len()];
    while sweep(simd, (0..pairs.len()).rev(), pairs, rows) && sweep(simd, 0..pairs.len(), pairs, rows) {
        budget.work(pairs.len())?;
    }
    // `UNKNOWN` wraps round to 0.
    let mut furthest = u8x32::splat(simd, 0);
    for row in rows {
        furthest = furthest.max(u8x32::from_slice(simd, &row.0) + 1);
    }
    Ok(furthest.reduce_max() < UNKNOWN)
}

/// Says whether anything changed.
#[inline(always)]
fn sweep<S: Simd>(simd: S, order: impl Iterator<Item = usize>, pairs: &[Pair], rows: &mut [Row]) -> bool {
    let mut changed = u8x32::splat(simd, 0);
    for index in order {
        let pair = &pairs[index];
        let first = u8x32::from_slice(simd, &rows[pair.ends[0] as usize].0);
        let second = u8x32::from_slice(simd, &rows[pair.ends[1] as usize].0);
        let distances = first.min(second).saturating_add(u8x32::splat(simd, 1));
        // On ice nearly every pair is a lane, whose row needs no looking up.
        if pair.rank == 0 {
            changed |= lower(simd, &mut rows[index], distances);
        } else {
            std::hint::cold_path();
            changed |= lower(simd, &mut rows[pair.node(index)], distances);
        }
    }
    changed.reduce_max() != 0
}

/// Lowers `row` to `distances`, and returns the bits that this changes.
#[inline(always)]
fn lower<S: Simd>(simd: S, row: &mut Row, distances: u8x32<S>) -> u8x32<S> {
    let old = u8x32::from_slice(simd, &row.0);
    let new = old.min(distances);
    new.store_slice(&mut row.0);
    old ^ new
}

impl DestinationDistances for SimdSweeps<'_> {
    fn from(&mut self, source: Node, row: &mut [u32]) -> Result<(), Stop> {
        for (destination, cost) in row.iter_mut().enumerate() {
            *cost = Some(self.distance(source, destination))
                .filter(|&distance| distance != UNKNOWN)
                .map_or(FAR, u32::from);
        }
        Ok(())
    }

    fn trace(&mut self, mut node: Node, destination: usize, route: &mut Vec<Direction>) -> Result<(), Stop> {
        let closer = |node: Node| {
            let is_closer = |&(_, next): &(Direction, Node)| {
                self.distance(next, destination) < self.distance(node, destination)
            };
            self.graph.moves(node).find(is_closer)
        };
        while let Some((direction, next)) = closer(node) {
            route.push(direction);
            node = next;
        }
        route.extend(
            self.destinations[destination].from.iter().find(|way| way.0 == node).and_then(|way| way.1),
        );
        Ok(())
    }
}
