//! What a winning route can do without, and what no move ever enters.
//!
//! Every move from every state is played once, noting the tiles that it uses. A thing can be skipped
//! exactly where a win can be reached by the moves that do not use it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::retrograde::RetrogradeTable;
use crate::level::{Grid, Kind, Position, Spot, Tile};
use crate::limits::{Budget, Stop};
use crate::play::{End, Event, Route};
use crate::state::{Id, STUCK, WON};

/// Something that a winning route can do without: the keys, doors, portals, warps or switches of one
/// name, or one small key, lock or gem door.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skip {
    /// The first of its tiles.
    pub tile: Tile,
    /// Where all of them are.
    pub positions: Vec<Position>,
    /// A shortest winning route that uses none of them.
    pub route: Route,
}

/// What a tile may take until it is reported, as a skip or as out of reach.
const BYTES_OF_FINDING: usize = 256;

/// What a route might do without: see [`Skip`].
#[derive(Default)]
struct Skippable {
    spots: Vec<Spot>,
    /// The moves that use it, each as 8 times its state plus its direction.
    moves: Vec<u32>,
}

pub(crate) struct Usage<'a> {
    grid: &'a Grid,
    skippables: Vec<Skippable>,
    /// For each of the grid's marks: the index of its skippable, and whether it is ever entered.
    of_marks: Vec<Option<usize>>,
    entered: Vec<bool>,
}

impl<'a> Usage<'a> {
    pub fn new(table: &mut RetrogradeTable<'a>, budget: &Budget) -> Result<Self, Stop> {
        let (grid, mut used) = (&table.level.grid, FxHashSet::default());
        let mut usage = Usage::before_any_move(grid, budget)?;
        grid.mark_at(table.level.starts[0]).into_iter().for_each(|start| usage.entered[start] = true);
        for from in 0..table.graph.len() as Id {
            for &direction in table.level.rules().moves() {
                let state = table.graph.state(from);
                let (outcome, _) = table.graph.successors.play_watched(state, direction, &mut |event| {
                    if let Event::Entering { spot, .. } = event {
                        grid.mark_at(spot).into_iter().for_each(|mark| usage.entered[mark] = true);
                    }
                    used.extend(event.tile_used().and_then(|spot| usage.of_marks[grid.mark_at(spot)?]));
                })?;
                budget.work(1)?;
                let may_lead_to_win =
                    table.to_go[from as usize] != STUCK && matches!(outcome.end, End::Rest | End::Won);
                for skippable in used.drain().filter(|_| may_lead_to_win) {
                    budget.push(&mut usage.skippables[skippable].moves, 8 * from + direction as u32)?;
                }
            }
        }
        Ok(usage)
    }

    fn before_any_move(grid: &'a Grid, budget: &Budget) -> Result<Self, Stop> {
        use Kind::*;
        let (mut skippables, mut indices, mut of_marks) = (Vec::new(), FxHashMap::default(), Vec::new());
        for mark in grid.marks() {
            budget.work(16)?;
            budget.charge(BYTES_OF_FINDING)?;
            let kind = grid.cell(mark.spot).kind();
            let identity = (kind, if kind.has_name() { mark.name } else { mark.spot });
            let index = (matches!(kind, Key | Door | GemDoor | Portal | Switch | SmallKey | Lock)
                || kind == Warp && mark.destination().is_some())
            .then(|| *indices.entry(identity).or_insert(skippables.len()));
            if let Some(index) = index {
                skippables.resize_with(indices.len(), Skippable::default);
                budget.push(&mut skippables[index].spots, mark.spot)?;
            }
            budget.push(&mut of_marks, index)?;
        }
        Ok(Usage { grid, skippables, of_marks, entered: budget.filled(false, grid.marks().len())? })
    }

    pub fn skips(&self, table: &RetrogradeTable<'_>, budget: &Budget) -> Result<Vec<Skip>, Stop> {
        let (mut skips, mut banned) = (Vec::new(), budget.filled(0u8, table.to_go.len())?);
        for Skippable { spots, moves } in
            self.skippables.iter().filter(|_| table.to_go.first() != Some(&STUCK))
        {
            budget.work(banned.len() / 64 + moves.len())?;
            banned.fill(0);
            moves.iter().for_each(|&next| banned[next as usize / 8] |= 1 << (next % 8));
            let may_take = |from: Id, direction| banned[from as usize] >> direction as u8 & 1 == 0;
            let route = if moves.is_empty() {
                Some(table.best_route(false))
            } else {
                table.shortest(|to| to == WON, may_take, budget)?
            };
            if let Some(route) = route {
                // A report holds each route again, as text and as JSON.
                budget.charge(8 * BYTES_OF_FINDING + 4 * size_of_val(route.moves()))?;
                budget.work(512 + 4 * route.len())?;
                let positions = spots.iter().map(|&spot| self.grid.position(spot)).collect();
                skips.push(Skip { tile: self.grid.tile(spots[0]), positions, route });
            }
        }
        Ok(skips)
    }

    pub fn unreachable(&self) -> Vec<Position> {
        let missed = self
            .grid
            .marks()
            .iter()
            .zip(&self.entered)
            .filter(|&(_, &entered)| !entered)
            .map(|(mark, _)| mark.spot);
        let is_wanted = |&spot: &Spot| {
            matches!(self.grid.cell(spot).kind(), Kind::Gem | Kind::Key | Kind::SmallKey | Kind::Exit)
        };
        missed.filter(is_wanted).map(|spot| self.grid.position(spot)).collect()
    }
}
