//! Distances to 16 or 32 destinations at once, a byte each, by Bellman and Ford's method on vectors.
//!
//! Every byte starts at 255 and is only ever lowered to the length of a real way. Once a sweep changes nothing, no
//! shorter way exists. A distance past 254 would need a row at 253 or 254 on its way, so where there is none, 255 means no way.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16, u8x32};

use super::contraction::{Contraction, KeptPair, Shortcut};
use super::destinations::{Destination, DestinationDistances};
use super::slide_graph::{Node, SlideGraph};
use crate::level::Direction;
use crate::limits::{Budget, Stop};
use crate::search::bounds::tour::FAR;

const UNKNOWN: u8 = u8::MAX;

/// On a larger graph the distances outgrow a byte, and the table the cache.
const MAX_PAIRS: usize = 1 << 18;

/// Bytes, from the `first` that begins a cache line on. No row then lies in two.
struct Table {
    bytes: Vec<u8>,
    first: usize,
}

const CACHE_LINE: usize = 64;

pub(super) struct SimdSweeps<'a> {
    graph: &'a SlideGraph,
    contraction: Contraction<'a>,
    destinations: &'a [Destination],
    /// For each `width` destinations, a row of so many bytes for each pair that is kept.
    tables: Vec<Table>,
    width: usize,
}

impl<'a> SimdSweeps<'a> {
    /// `None` where a distance does not fit a byte.
    pub fn new(
        graph: &'a SlideGraph,
        destinations: &'a [Destination],
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        if graph.pairs.len() > MAX_PAIRS {
            return Ok(None);
        }
        let contraction = Contraction::new(graph, destinations, budget)?;
        let (pairs, width, mut tables) =
            (&contraction.kept, if destinations.len() <= 16 { 16 } else { 32 }, Vec::new());
        let is_ice = 3 * pairs.len() < 2 * graph.pairs.len();
        for group in destinations.chunks(width) {
            let mut bytes = budget.filled(UNKNOWN, pairs.len() * width + CACHE_LINE)?;
            let first = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
            let table = &mut bytes[first..];
            for (column, destination) in group.iter().enumerate() {
                for &(node, last) in &destination.from {
                    table[contraction.shortcut(node).rows[0] as usize * width + column] =
                        last.is_some().into();
                }
            }
            let fits = dispatch!(fearless_simd::Level::new(), simd => match width {
                16 => converge::<_, u8x16<_>, 16>(simd, pairs, is_ice, table.as_chunks_mut().0, budget),
                _ => converge::<_, u8x32<_>, 32>(simd, pairs, is_ice, table.as_chunks_mut().0, budget),
            })?;
            if !fits {
                budget.refund((tables.len() + 1) * bytes.len());
                return Ok(None);
            }
            tables.push(Table { bytes, first });
        }
        Ok(Some(SimdSweeps { graph, contraction, destinations, tables, width }))
    }

    #[inline]
    fn distance(&self, node: Node, destination: usize) -> u8 {
        let Shortcut { rows, moves } = self.contraction.shortcut(node);
        let (table, column) =
            (&self.tables[destination >> self.width.ilog2()], destination & (self.width - 1));
        let [first, second] = rows.map(|row| table.bytes[table.first + row as usize * self.width + column]);
        first.min(second).saturating_add(moves)
    }
}

/// Sweeps until nothing changes, and says whether every distance fits a byte. `V` is a row as a vector. On ice, where most
/// pairs are lanes, sweeps towards the start gain most. On floor they must go to and fro.
#[inline(always)]
fn converge<S: Simd, V: SimdInt<S, Element = u8>, const WIDTH: usize>(
    simd: S,
    pairs: &[KeptPair],
    is_ice: bool,
    rows: &mut [[u8; WIDTH]],
    budget: &Budget,
) -> Result<bool, Stop> {
    let rows = &mut rows[..pairs.len()];
    for count in 1.. {
        budget.work(pairs.len())?;
        let has_changed = match count % if is_ice { 8 } else { 2 } {
            0 => sweep::<S, V, WIDTH>(simd, 0..pairs.len(), pairs, rows),
            _ => sweep::<S, V, WIDTH>(simd, (0..pairs.len()).rev(), pairs, rows),
        };
        if !has_changed {
            break;
        }
    }
    // `UNKNOWN` wraps round to 0.
    let mut furthest = V::splat(simd, 0);
    for row in rows {
        furthest = furthest.max(V::from_slice(simd, row) + 1);
    }
    Ok(furthest.reduce_max() < UNKNOWN - 1)
}

/// Says whether anything changed.
#[inline(always)]
fn sweep<S: Simd, V: SimdInt<S, Element = u8>, const WIDTH: usize>(
    simd: S,
    order: impl Iterator<Item = usize>,
    pairs: &[KeptPair],
    rows: &mut [[u8; WIDTH]],
) -> bool {
    let mut changed = V::splat(simd, 0);
    for index in order {
        let pair = &pairs[index];
        let distances =
            by_move::<S, V, WIDTH>(simd, pair, 0, rows).min(by_move::<S, V, WIDTH>(simd, pair, 1, rows));
        // On ice nearly every pair is a lane, whose row needs no looking up.
        if pair.rank == 0 {
            changed |= lower(simd, &mut rows[index], distances);
        } else {
            std::hint::cold_path();
            changed |= lower(simd, &mut rows[index - usize::from(pair.rank)], distances);
        }
    }
    changed.reduce_max() != 0
}

/// The distances by way of one of a pair's moves.
#[inline(always)]
fn by_move<S: Simd, V: SimdInt<S, Element = u8>, const WIDTH: usize>(
    simd: S,
    pair: &KeptPair,
    side: usize,
    rows: &[[u8; WIDTH]],
) -> V {
    let [first, second] = pair.rows[side];
    let lesser = V::from_slice(simd, &rows[first as usize]).min(V::from_slice(simd, &rows[second as usize]));
    lesser.saturating_add(V::splat(simd, pair.moves[side]))
}

/// Lowers `row` to `distances`, and returns the bits that this changes.
#[inline(always)]
fn lower<S: Simd, V: SimdInt<S, Element = u8>>(simd: S, row: &mut [u8], distances: V) -> V {
    let old = V::from_slice(simd, row);
    let new = old.min(distances);
    new.store_slice(row);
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
